"""Checks of the exercises on linear regression."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression
from sklearn.metrics import max_error, mean_squared_error, r2_score, root_mean_squared_error

from helpers import Array, load_dataset
from mlcourse.practice.exercise import Arguments, Exercise, Forbid, Mistake, Problem, Stage

SHAPES = ((4, 2), (9, 3), (30, 5))


def _predictions(rng: np.random.Generator) -> list[Arguments]:
    by_hand = {"y": np.array([3.0, 1.0, 4.0]), "y_hat": np.array([2.0, 6.0, 4.5])}
    return [by_hand, *({"y": rng.normal(size=n), "y_hat": rng.normal(size=n)} for n, _ in SHAPES)]


def _features(rng: np.random.Generator) -> list[Array]:
    return [rng.normal(2, 1, size=shape).round(1) for shape in SHAPES]


def _weights_to_try(rng: np.random.Generator) -> list[Arguments]:
    return [
        {
            "X": np.c_[np.ones(len(F)), F],
            "y": rng.normal(size=len(F)).round(1),
            "w": rng.normal(size=F.shape[1] + 1).round(1),
        }
        for F in _features(rng)
    ]


def _gradient(X: Array, y: Array, w: Array) -> Array:
    # Central differences are exact for a quadratic.
    rises = [
        mean_squared_error(y, X @ (w + step)) - mean_squared_error(y, X @ (w - step))
        for step in np.eye(len(w))
    ]
    return np.asarray(np.divide(rises, 2))


def _counted_rows(rng: np.random.Generator) -> list[Arguments]:
    return [
        {"F": F, "y": rng.normal(5, 2, len(F)).round(1), "c": rng.permutation(len(F)) + 1.0}
        for F in _features(rng)
    ]


def _weighted(F: Array, y: Array, c: Array | None) -> Array:
    model = LinearRegression().fit(F, y, sample_weight=c)
    return np.array([model.intercept_, *model.coef_])


def _weighted_but_for_ones(F: Array, y: Array, c: Array) -> Array:
    return _weighted(F * np.sqrt(c)[:, np.newaxis], y * np.sqrt(c), None)


def _weighted_on_the_left(F: Array, y: Array, c: Array) -> Array:
    return _weighted(F, y / c, c)


def _inflation(F: Array, j: int) -> float:
    return float(np.linalg.inv(np.corrcoef(F, rowvar=False))[j, j])


def _inflation_without_intercept(F: Array, j: int) -> float:
    others = np.delete(F, j, axis=1)
    model = LinearRegression(fit_intercept=False).fit(others, F[:, j])
    return float(1 / (1 - r2_score(F[:, j], model.predict(others))))


def _boston_splits(rng: np.random.Generator) -> list[Arguments]:
    boston = load_dataset("boston")
    choices = (["NOX", "AGE"], ["LSTAT", "DIS", "ZN"], ["PTRATIO"])
    shuffles = (boston.sample(frac=1, random_state=rng) for _ in choices)
    return [
        {"train": rows[:350], "valid": rows[350:], "candidates": names}
        for rows, names in zip(shuffles, choices, strict=True)
    ]


def _errors(train: pd.DataFrame, valid: pd.DataFrame, candidates: list[str]) -> Array:
    def error(columns: list[str]) -> float:
        model = LinearRegression().fit(train[columns], train["MEDV"])
        return float(root_mean_squared_error(valid["MEDV"], model.predict(valid[columns])))

    return np.array([error(["CRIM", "RM", name]) for name in candidates])


def _tables(rng: np.random.Generator) -> list[Arguments]:
    by_hand = {"F": np.array([[1.0], [2.0], [3.0], [4.0]]), "y": np.array([2.0, 3.0, 5.0, 6.0])}
    return [
        by_hand,
        *({"F": F, "y": rng.normal(5, 2, len(F)).round(1)} for F in _features(rng)[1:]),
    ]


def _fit(F: Array, y: Array, intercept: bool = True) -> tuple[Array, float]:
    model = LinearRegression(fit_intercept=intercept).fit(F, y)
    return model.coef_, float(model.intercept_)


def _fit_with_intercept(
    intercept: Callable[[float, Array], float | Array], centered: bool = True
) -> Callable[[Array, Array], tuple[Array, float | Array]]:
    """A fit whose intercept is made from the mean of y and each column's mean times its weight."""

    def fit(F: Array, y: Array) -> tuple[Array, float | Array]:
        w, _ = _fit(F, y, centered)
        return w, intercept(y.mean(), F.mean(axis=0) * w)

    return fit


def _splits(rng: np.random.Generator, name: str, values: list[object]) -> list[Arguments]:
    """Training and validation rows whose last column nearly copies the second, the most useful."""
    cases = []
    for (n, d), value in zip(((12, 3), (30, 4), (40, 6), (14, 7)), values, strict=True):
        F = rng.normal(10, 4, (2 * n, d))
        F[:, -1] = F[:, 1] + rng.normal(0, 1, 2 * n)
        y = 20 + 3 * F[:, 1] + 1.5 * F[:, 0] + F[:, -2] + rng.normal(0, 4, 2 * n)
        F, y = F.round(1), y.round(1)
        cases.append({"F": F[:n], "y": y[:n], "F_valid": F[n:], "y_valid": y[n:], name: value})
    return cases


def _models_to_extend(rng: np.random.Generator) -> list[Arguments]:
    cases = _splits(rng, "chosen", [[], [1], [0, 1], [0, 6]])
    cases += _splits(rng, "chosen", [[1], [0], [5], [1]])
    # Here every unused column does harm, so that adding a chosen one again would look best.
    cases[-1]["F_valid"][:, [0, 2, 3, 4, 5, 6]] += 5000
    # The best column comes last in one of these and first in the other.
    for order in ([0, 2, 1], [1, 0, 2]):
        tables = {name: cases[1][name][:, order] for name in ("F", "F_valid")}
        cases.append(cases[1] | tables | {"chosen": []})
    return cases


def _columns_rmse(F: Array, y: Array, F_valid: Array, y_valid: Array, columns: list[int]) -> float:
    w, b = _fit(F[:, columns], y)
    return float(root_mean_squared_error(y_valid, F_valid[:, columns] @ w + b))


def _rmse_without_b(
    F: Array, y: Array, F_valid: Array, y_valid: Array, columns: list[int]
) -> float:
    return _columns_rmse(F, y, F_valid, y_valid + _fit(F[:, columns], y)[1], columns)


def _additions(
    F: Array, y: Array, F_valid: Array, y_valid: Array, chosen: list[int], alone: bool = False
) -> "pd.Series[float]":
    """The validation RMSE with each unused column, by that column's number."""
    unused = [j for j in range(F.shape[1]) if j not in chosen]
    kept = [] if alone else chosen
    return pd.Series({j: _columns_rmse(F, y, F_valid, y_valid, [*kept, j]) for j in unused})


def _best_addition(
    F: Array, y: Array, F_valid: Array, y_valid: Array, chosen: list[int], alone: bool = False
) -> int:
    return int(_additions(F, y, F_valid, y_valid, chosen, alone).idxmin())


def _select(
    F: Array, y: Array, F_valid: Array, y_valid: Array, k: int, alone: bool = False
) -> list[int]:
    chosen: list[int] = []
    for _ in range(k):
        chosen.append(_best_addition(F, y, F_valid, y_valid, chosen, alone))
    return chosen


NO_SOLVER = Forbid(
    routines=("numpy.linalg.lstsq", "numpy.polyfit"),
    lesson=("fit_least_squares", "solve_normal_equations"),
)

EXERCISES = {
    "center_columns": Stage(
        lambda rng: [{"F": F} for F in _features(rng)],
        lambda F: F - F.mean(axis=0),
        {
            "overall": Mistake(
                lambda F: F - F.mean(),
                en="This subtracts the mean of the whole table. Use axis=0, for one mean per column.",
                ja="表全体の平均を引いています。axis=0 を付けて、列ごとの平均を求めてください。",
            ),
            "rows": Mistake(
                lambda F: F - F.mean(axis=1, keepdims=True),
                en="This subtracts each row's mean. The columns' means come from axis=0.",
                ja="行ごとの平均を引いています。列ごとの平均は axis=0 で求めます。",
            ),
            "standardized": Mistake(
                lambda F: (F - F.mean(axis=0)) / F.std(axis=0),
                en="This standardizes. Centering only subtracts the mean, and does not divide.",
                ja="標準化になっています。中心化では平均を引くだけで、標準偏差では割りません。",
            ),
            "means": Mistake(
                lambda F: F.mean(axis=0),
                en="These are the means themselves. Subtract them from F.",
                ja="平均そのものを返しています。これを F から引いてください。",
            ),
        },
        forbid=NO_SOLVER,
        integers=("F",),
    ),
    "fit_centered": Stage(
        _tables,
        _fit,
        {
            "uncentered": Mistake(
                _fit_with_intercept(lambda mean, terms: mean - terms.sum(), centered=False),
                en="The normal equations use the raw F and y. Center them first.",
                ja="F と y をそのまま正規方程式に入れています。先に中心化してください。",
            ),
            "centered_means": Mistake(
                _fit_with_intercept(lambda mean, terms: mean),
                en="b is just the mean of y. Subtract the means of the original F times w; the centered table's means are 0.",
                ja="b が y の平均のままです。元の F の平均と w の内積を引いてください。中心化した表の平均は 0 です。",
            ),
            "added": Mistake(
                _fit_with_intercept(lambda mean, terms: mean + terms.sum()),
                en="In b, the means times w are added. Subtract them from the mean of y.",
                ja="b の式で、F の平均と w の内積を足しています。y の平均から引いてください。",
            ),
            "elementwise": Mistake(
                _fit_with_intercept(lambda mean, terms: mean - terms),
                en="b has one value for each column. Use the dot product @, not *, to get one number.",
                ja="b が列の数だけある配列になっています。* ではなく、内積 @ を使ってください。",
            ),
            "swapped": Mistake(
                lambda F, y: _fit(F, y)[::-1],
                en="The order is b, w. Return w first, and then b.",
                ja="b, w の順になっています。w, b の順に返してください。",
            ),
        },
        forbid=NO_SOLVER,
        integers=("F", "y"),
    ),
    "columns_rmse": Stage(
        lambda rng: _splits(rng, "columns", [[1], [2, 0], [0, 4, 1], [6, 3]]),
        _columns_rmse,
        {
            "scored_on_train": Mistake(
                lambda F, y, F_valid, y_valid, columns: _columns_rmse(F, y, F, y, columns),
                en="This is the training error. Predict F_valid, and compare with y_valid.",
                ja="訓練誤差になっています。F_valid について予測し、y_valid と比べてください。",
            ),
            "fitted_on_valid": Mistake(
                lambda F, y, G, z, columns: _columns_rmse(G, z, G, z, columns),
                en="The model was fitted on the validation rows. Fit on F and y.",
                ja="検証データで学習しています。学習には F と y を使ってください。",
            ),
            "all_columns": Mistake(
                lambda F, y, G, z, columns: _columns_rmse(F, y, G, z, list(range(F.shape[1]))),
                en="This uses every column. Pick the given ones with F[:, columns].",
                ja="すべての列を使っています。F[:, columns] で、指定された列だけを取り出してください。",
            ),
            "no_intercept": Mistake(
                _rmse_without_b,
                en="The predictions leave out the intercept. Add b.",
                ja="予測値に切片が入っていません。b を足してください。",
            ),
            "centered_valid": Mistake(
                lambda F, y, G, z, columns: _columns_rmse(F, y, G - G.mean(axis=0), z, columns),
                en="F_valid was centered. b already accounts for the means, so use the rows as they are.",
                ja="F_valid を中心化しています。平均の分は b に含まれているので、そのまま使ってください。",
            ),
            "no_root": Mistake(
                lambda F, y, G, z, columns: _columns_rmse(F, y, G, z, columns) ** 2,
                en="This is the MSE. Take the square root for the RMSE.",
                ja="MSE になっています。平方根をとって RMSE にしてください。",
            ),
        },
        forbid=NO_SOLVER,
        integers=("F", "F_valid"),
    ),
    "best_addition": Stage(
        _models_to_extend,
        _best_addition,
        {
            "position": Mistake(
                lambda F, y, G, z, chosen: _additions(F, y, G, z, chosen).argmin(),
                en="This is a position among the columns that you tried. Return that column's number in F.",
                ja="試した列の中で何番目かを返しています。F での列の番号を返してください。",
            ),
            "alone": Mistake(
                partial(_best_addition, alone=True),
                en="Each column was scored on its own. Score chosen + [j].",
                ja="各列を単独で評価しています。chosen + [j] を評価してください。",
            ),
            "chosen_again": Mistake(
                lambda F, y, G, z, chosen: np.argmin(
                    [_columns_rmse(F, y, G, z, [*chosen, j]) for j in range(F.shape[1])]
                ),
                en="This column is already in chosen. Try only the others.",
                ja="すでに chosen にある列を返しています。まだ選んでいない列だけを試してください。",
            ),
            "largest": Mistake(
                lambda F, y, G, z, chosen: _additions(F, y, G, z, chosen).idxmax(),
                en="This column has the largest RMSE. A smaller error is better.",
                ja="RMSE が最大の列を選んでいます。誤差は小さいほどよいので、最小の列を選びます。",
            ),
            "error": Mistake(
                lambda F, y, G, z, chosen: _additions(F, y, G, z, chosen).min(),
                en="This is the smallest RMSE itself. Return the number of its column.",
                ja="RMSE の最小値そのものを返しています。その列の番号を返してください。",
            ),
        },
        forbid=NO_SOLVER,
    ),
    "select_forward": Stage(
        lambda rng: _splits(rng, "k", [2, 3, 4, 7]),
        _select,
        {
            "sorted": Mistake(
                lambda F, y, G, z, k: sorted(_select(F, y, G, z, k)),
                en="The columns are right, but sorted. Keep the order in which they were chosen.",
                ja="列は合っていますが、番号順に並んでいます。選んだ順のまま返してください。",
            ),
            "repeated": Mistake(
                lambda F, y, G, z, k: _select(F, y, G, z, 1) * k,
                en="The same column is chosen every time. Pass the growing list to best_addition.",
                ja="毎回同じ列を選んでいます。best_addition には、それまでに選んだ列のリストを渡してください。",
            ),
            "one_step": Mistake(
                lambda F, y, G, z, k: _select(F, y, G, z, 1),
                en="Only one column is chosen. Is the return inside the loop?",
                ja="列を 1 つしか選んでいません。return がループの中に入っていませんか。",
            ),
            "alone": Mistake(
                partial(_select, alone=True),
                en="These are the best columns on their own. Choose each one as an addition to those before it.",
                ja="単独で成績のよい列を並べています。それまでに選んだ列に加えたときの成績で選んでください。",
            ),
        },
        forbid=NO_SOLVER,
    ),
    "line_residuals": Exercise(
        lambda rng: [
            {"x": case["F"][:, 0], "y": case["y"], "w0": w0, "w1": w1}
            for case, (w0, w1) in zip(
                _tables(rng), ((1.0, 2.0), (0.5, -1.3), (-2.0, 0.7)), strict=True
            )
        ],
        lambda x, y, w0, w1: y - w0 - w1 * x,
        {
            "backward": Mistake(
                lambda x, y, w0, w1: w0 + w1 * x - y,
                en="This is the prediction minus the target. A residual is y − ŷ.",
                ja="予測値から目的変数を引いています。残差は y − ŷ です。",
            ),
            "brackets": Mistake(
                lambda x, y, w0, w1: y - w0 + w1 * x,
                en="y - w0 + w1 * x subtracts only w0. Put the prediction in brackets.",
                ja="y - w0 + w1 * x では、w0 しか引かれません。予測値全体を括弧で囲んでください。",
            ),
            "predictions": Mistake(
                lambda x, y, w0, w1: w0 + w1 * x,
                en="These are the predictions. Subtract them from y.",
                ja="予測値を返しています。これを y から引いてください。",
            ),
            "swapped": Mistake(
                lambda x, y, w0, w1: y - w1 - w0 * x,
                en="The weights are swapped. w0 is the intercept, and w1 multiplies x.",
                ja="2 つの重みが逆です。w0 が切片で、x に掛けるのは w1 です。",
            ),
            "absolute": Mistake(
                lambda x, y, w0, w1: np.abs(y - w0 - w1 * x),
                en="These are absolute values. A residual keeps its sign.",
                ja="絶対値になっています。残差は、符号を付けたまま返してください。",
            ),
        },
        integers=("x", "y"),
    ),
    "line_by_hand": Problem(
        [-1, 2.5],
        {
            "swapped": Mistake(
                [2.5, -1],
                en="The slope comes first here. Type the intercept, and then the slope.",
                ja="傾きが先になっています。切片、傾きの順に書いてください。",
            ),
            "mean": Mistake(
                [4, 2.5],
                en="The intercept is not the mean of y. Subtract the slope times the mean of x.",
                ja="切片が y の平均のままです。傾きと x の平均の積を引いてください。",
            ),
            "added": Mistake(
                [9, 2.5],
                en="For the intercept, subtract the slope times the mean of x; do not add it.",
                ja="切片を求めるとき、傾きと x の平均の積を足しています。y の平均から引いてください。",
            ),
            "through_a_point": Mistake(
                [-0.5, 2.5],
                en="The slope is right, but this line passes through the first and last points. The best line passes through the point of the means.",
                ja="傾きは合っていますが、両端の点を通る直線になっています。最小二乗法の直線が通るのは、平均の点です。",
            ),
            "upside_down": Mistake(
                [3.2, 0.4],
                en="The slope is upside down. Divide the covariance by the variance of x.",
                ja="傾きの分母と分子が逆です。共分散を x の分散で割ってください。",
            ),
        },
    ),
    "largest_error": Exercise(
        _predictions,
        max_error,
        {
            "signed": Mistake(
                lambda y, y_hat: np.max(y - y_hat),
                en="This is the largest signed residual. Take absolute values first, so that a prediction that is far too high counts too.",
                ja="符号付きの残差の最大値になっています。予測が高すぎた場合も見逃さないように、先に絶対値をとってください。",
            ),
            "mean": Mistake(
                lambda y, y_hat: np.mean(np.abs(y - y_hat)),
                en="This is the mean of the absolute residuals, not the largest.",
                ja="残差の絶対値の最大値ではなく、平均になっています。",
            ),
        },
        integers=("y", "y_hat"),
    ),
    "mse_gradient": Exercise(
        _weights_to_try,
        _gradient,
        {
            "sign": Mistake(
                lambda X, y, w: -_gradient(X, y, w),
                en="The sign is flipped. The derivative of y − Xw with respect to w brings a minus.",
                ja="符号が逆です。y − Xw を w で微分すると、マイナスが付きます。",
            ),
            "sum": Mistake(
                lambda X, y, w: len(y) * _gradient(X, y, w),
                en="This is the gradient of the sum of squares. The MSE is a mean, so divide by n.",
                ja="二乗誤差の合計の勾配になっています。MSE は平均なので、n で割ってください。",
            ),
            "half": Mistake(
                lambda X, y, w: _gradient(X, y, w) / 2,
                en="The factor 2, from differentiating the square, is missing.",
                ja="二乗を微分したときに出る係数 2 が抜けています。",
            ),
        },
        integers=("X", "y"),
    ),
    "covariance_matrix": Exercise(
        lambda rng: [{"F": F} for F in _features(rng)],
        lambda F: np.cov(F, rowvar=False, bias=True),
        {
            "axis": Mistake(
                lambda F: np.cov(F, bias=True),
                en="This compares rows with rows: the axis is the wrong one. The features are the columns.",
                ja="行どうしの共分散になっていて、軸が逆です。説明変数は列に並んでいます。",
            ),
            "unbiased": Mistake(
                lambda F: np.cov(F, rowvar=False),
                en="This divides by n − 1, as np.cov does by default. Here, divide by n.",
                ja="n − 1 で割っています（np.cov のデフォルトです）。ここでは n で割ってください。",
            ),
            "uncentered": Mistake(
                lambda F: F.T @ F / len(F),
                en="The columns' means have not been subtracted.",
                ja="各列の平均を引いていません。",
            ),
            "sum": Mistake(
                lambda F: len(F) * np.cov(F, rowvar=False, bias=True),
                en="These are sums of products. A covariance is their mean, so divide by n.",
                ja="偏差の積の合計になっています。共分散はその平均なので、n で割ってください。",
            ),
            "correlation": Mistake(
                lambda F: np.corrcoef(F, rowvar=False),
                en="This is the correlation matrix. Do not divide by the standard deviations.",
                ja="相関行列になっています。標準偏差では割らないでください。",
            ),
        },
        forbid=Forbid(loops=True),
        integers=("F",),
    ),
    "fit_weighted": Exercise(
        _counted_rows,
        _weighted,
        {
            "no_intercept": Mistake(
                lambda F, y, c: LinearRegression(fit_intercept=False).fit(F, y, c).coef_,
                en="There is no intercept. Add the column of ones to F.",
                ja="切片がありません。F に 1 の列を付けてください。",
            ),
            "squared": Mistake(
                lambda F, y, c: _weighted(F, y, c**2),
                en="Each row counts c² times. A row's factor is squared along with its residual, so multiply by the square root of c.",
                ja="各行が c² 件分として数えられています。行に掛けた数も残差と一緒に二乗されるので、c の平方根を掛けてください。",
            ),
            "ones_unweighted": Mistake(
                _weighted_but_for_ones,
                en="The features and y were weighted, but not the column of ones. Add that column first, and then weight whole rows.",
                ja="説明変数と y には重みが掛かっていますが、1 の列には掛かっていません。先に 1 の列を付けてから、行全体に掛けてください。",
            ),
            "ignored": Mistake(
                lambda F, y, c: _weighted(F, y, None),
                en="This is ordinary least squares: c has had no effect.",
                ja="普通の最小二乗法の解になっています。c が反映されていません。",
            ),
            "one_side": Mistake(
                _weighted_on_the_left,
                en="c is on the left side of the normal equations only. It belongs on the side with y too.",
                ja="c が正規方程式の左辺にしか入っていません。y のある右辺にも必要です。",
            ),
        },
        integers=("F", "y"),
    ),
    "variance_inflation": Exercise(
        lambda rng: [{"F": F, "j": j} for j, F in enumerate(_features(rng))],
        _inflation,
        {
            "r_squared": Mistake(
                lambda F, j: 1 - 1 / _inflation(F, j),
                en="This is R² itself. The VIF is 1 / (1 − R²).",
                ja="R² をそのまま返しています。VIF は 1 / (1 − R²) です。",
            ),
            "no_intercept": Mistake(
                _inflation_without_intercept,
                en="The fit of column j to the others has no intercept. Add the column of ones.",
                ja="第 j 列をほかの列から予測する回帰に、切片が入っていません。1 の列を付けてください。",
            ),
        },
        integers=("F",),
    ),
    "third_feature_errors": Exercise(
        _boston_splits,
        _errors,
        {
            "scored_on_train": Mistake(
                lambda train, valid, names: _errors(train, train, names),
                en="These are the errors on train. Measure them on valid, which the fit has not seen.",
                ja="train での誤差になっています。学習に使っていない valid で測ってください。",
            ),
            "fitted_on_valid": Mistake(
                lambda train, valid, names: _errors(valid, valid, names),
                en="The model was fitted on valid. Fit on train, and use valid only to measure.",
                ja="valid で学習しています。学習には train を使い、valid は評価だけに使ってください。",
            ),
            "no_root": Mistake(
                lambda train, valid, names: _errors(train, valid, names) ** 2,
                en="These are MSEs. Take the square root for the RMSE.",
                ja="MSE になっています。平方根をとって RMSE にしてください。",
            ),
        },
    ),
}
