"""Checks of the exercises on support vector machines."""

from collections.abc import Iterable
from functools import partial
from typing import Any

import numpy as np
from sklearn.metrics import hinge_loss
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.preprocessing import PolynomialFeatures, StandardScaler, scale
from sklearn.svm import SVC

from helpers import Array, load_dataset
from mlcourse.practice.comparing import close
from mlcourse.practice.exercise import Arguments, Exercise, Forbid, Mistake, Problem, Stage

SHAPES = ((4, 2), (9, 3), (30, 5))
# Solvers stop at slightly different points, and any of them is a correct answer.
SOLVER_TOLERANCE = 1e-3
NO_LESSON = Forbid(lesson=("smo",))


def _labeled(rng: np.random.Generator) -> list[tuple[Array, Array]]:
    return [(rng.normal(size=(n, d)).round(1), np.resize([-1, 1], n)) for n, d in SHAPES]


def _boundaries(rng: np.random.Generator) -> list[Arguments]:
    by_hand = {"X": np.array([[4.0, 2.0], [-2.0, -6.0]]), "w": np.array([3.0, 4.0]), "b": 5.0}
    drawn = [
        {"X": X, "w": rng.normal(size=X.shape[1:]).round(1), "b": -0.5} for X, _ in _labeled(rng)
    ]
    return [by_hand, *drawn]


def _nearest(X: Array, w: Array, b: float) -> Array:
    # The pseudoinverse gives the shortest move that cancels the score.
    return np.asarray(X - (X @ w + b)[:, np.newaxis] @ np.linalg.pinv(w[np.newaxis]).T)


def _models(rng: np.random.Generator) -> list[Arguments]:
    # X @ w has two decimals and b has three, so no example is on the hinge's corner.
    return [
        {"X": X, "y": y, "w": rng.normal(size=X.shape[1:]).round(1), "b": 0.125, "C": C}
        for (X, y), C in zip(_labeled(rng), (2.0, 0.5, 10.0), strict=True)
    ]


def _gradient(X: Array, y: Array, w: Array, b: float, C: float, edge: float = 1) -> Array:
    return np.asarray(w - C * (y * (y * (X @ w + b) < edge)) @ X)


def _quadratic(X: Array, factor: float = 2**0.5) -> Array:
    """Return 1, x1, x2, x1², x1 x2 and x2², with `factor` on the terms that occur twice."""
    return np.asarray(PolynomialFeatures().fit_transform(X) * [1, factor, factor, 1, factor, 1])


def _same_dot_products(got: Any, expected: Array) -> bool:
    features = np.asarray(got, dtype=float)
    return close(features @ features.T, expected @ expected.T)


def _solved_duals(rng: np.random.Generator) -> list[Arguments]:
    cases = []
    for X, y in _labeled(rng):
        K, alpha = rbf_kernel(X), np.zeros(len(y))
        model = SVC(kernel="precomputed", C=2).fit(K, y)
        alpha[model.support_] = np.abs(model.dual_coef_[0])
        cases.append({"K": K, "y": y, "alpha": alpha})
    return cases


def _margin(K: Array, y: Array, alpha: Array) -> float:
    return float(np.sum(np.outer(alpha * y, alpha * y) * K) ** -0.5)


def _cancer_splits(rng: np.random.Generator) -> list[Arguments]:
    cancer = load_dataset("cancer")
    X, y = cancer.drop(columns="malignant").to_numpy(), 2 * cancer["malignant"].to_numpy() - 1
    cases = []
    for size, gammas in ((40, [0.01, 0.1]), (80, [0.003, 0.03, 0.3]), (150, [0.02])):
        train, valid = np.split(rng.permutation(len(y))[: size + 60], [size])
        parts = {"X_train": X[train], "y_train": y[train], "X_valid": X[valid], "y_valid": y[valid]}
        cases.append(parts | {"gammas": gammas})
    return cases


def _hinges(
    X: Array, y: Array, V: Array, v: Array, gammas: list[float], method: str = "decision_function"
) -> Array:
    """Fit on (X, y) and measure on (V, v), both as they are given."""
    models = (SVC(gamma=gamma, tol=1e-6).fit(X, y) for gamma in gammas)
    return np.array([hinge_loss(v, getattr(model, method)(V)) for model in models])


def _scaled_hinges(
    X: Array,
    y: Array,
    V: Array,
    v: Array,
    gammas: list[float],
    method: str = "decision_function",
    scaled_by: Array | None = None,
) -> Array:
    scaler = StandardScaler().fit(X if scaled_by is None else scaled_by)
    return _hinges(scaler.transform(X), y, scaler.transform(V), v, gammas, method)


def _single_examples(rng: np.random.Generator) -> list[Arguments]:
    """Multipliers that end between the limits, at 0 and at C, for both labels."""
    cases = (
        ([1.0, 2.0], -1, [0.5, -0.5], 0.25, 1.0),
        ([1.0, -2.0, 2.0], 1, [0.5, 1.0, 0.25], 0.5, 2.0),
        ([1.0, 1.0], 1, [2.0, 1.5], 0.5, 1.0),
        ([1.0, 0.5], -1, [1.0, 2.0], 0.25, 0.75),
        ([1.0, 3.0], 1, [0.5, 0.5], 0.5, 3.0),
    )
    return [
        {"x": np.array(x), "y": y, "w": np.array(w), "alpha": alpha, "C": C}
        for x, y, w, alpha, C in cases
    ]


def _move(x: Array, y: int, w: Array) -> float:
    return float((1 - y * w @ x) / (x @ x))


def _within(alpha: float, C: float) -> float:
    return min(max(alpha, 0.0), C)


def _better(x: Array, y: int, w: Array, alpha: float, C: float) -> float:
    return _within(alpha + _move(x, y, w), C)


def _with_ones(F: Array) -> Array:
    return np.column_stack([np.ones(len(F)), F])


def _sweeps_to_make(rng: np.random.Generator) -> list[Arguments]:
    return [
        {"X": _with_ones(F), "y": y, "alpha": rng.uniform(0, C / 2, len(y)).round(2), "C": C}
        for (F, y), C in zip(_labeled(rng), (1.0, 0.5, 2.0), strict=True)
    ]


def _sweep(X: Array, y: Array, alpha: Array, C: float, rows: Iterable[int] | None = None) -> Array:
    alpha = alpha.copy()  # as the task says, so that integers stay integers
    for i in range(len(y)) if rows is None else rows:
        alpha[i] = _better(X[i], y[i], (alpha * y) @ X, alpha[i], C)
    return alpha


def _sweep_with_old_weights(X: Array, y: Array, alpha: Array, C: float) -> Array:
    w = (alpha * y) @ X
    return np.array([_better(X[i], y[i], w, alpha[i], C) for i in range(len(y))])


def _sweep_without_labels(X: Array, y: Array, alpha: Array, C: float) -> Array:
    alpha = alpha.copy()
    for i in range(len(y)):
        alpha[i] = _better(X[i], y[i], alpha @ X, alpha[i], C)
    return alpha


def _trainings(rng: np.random.Generator) -> list[Arguments]:
    plans = zip(_labeled(rng), (1.0, 0.5, 2.0), (2, 5, 10), strict=True)
    return [{"F": F, "y": y, "C": C, "sweeps": sweeps} for (F, y), C, sweeps in plans]


def _multipliers(X: Array, y: Array, C: float, sweeps: int) -> Array:
    return _sweep(X, y, np.zeros(len(y)), C, rows=list(range(len(y))) * sweeps)


def _weights(X: Array, y: Array, C: float, sweeps: int) -> Array:
    return np.asarray((_multipliers(X, y, C, sweeps) * y) @ X)


def _fit(F: Array, y: Array, C: float, sweeps: int) -> Array:
    return _weights(_with_ones(F), y, C, sweeps)


def _several_classes(rng: np.random.Generator) -> list[Arguments]:
    cases = []
    for rows, classes, new in ((7, 3, 6), (14, 3, 30), (18, 4, 40)):
        labels = rng.permutation(rows) % classes
        # Around a circle, every class has a region where it wins.
        angles = 2 * np.pi * labels / classes
        F = scale(rng.normal(2 * np.column_stack([np.cos(angles), np.sin(angles)]))).round(2)
        F_new = rng.normal(size=(new, 2)).round(2)
        cases.append({"F_train": F, "labels": labels, "F_new": F_new})
    return cases


def _class_scores(
    F_train: Array, labels: Array, F_new: Array, rest: int = -1, intercept: bool = True
) -> Array:
    W = [_fit(F_train, np.where(labels == k, 1, rest), 1.0, 50) for k in np.unique(labels)]
    return np.column_stack([intercept * w[0] + F_new @ w[1:] for w in W])


EXERCISES = {
    "better_alpha": Stage(
        _single_examples,
        _better,
        {
            "only_t": Mistake(
                lambda x, y, w, alpha, C: _within(_move(x, y, w), C),
                en="t is only the change. Add it to alpha, and then apply the limits.",
                ja="t は変化量です。alpha に足してから、範囲内に収めてください。",
            ),
            "no_limits": Mistake(
                lambda x, y, w, alpha, C: alpha + _move(x, y, w),
                en="The result is not limited. It must stay between 0 and C.",
                ja="範囲の制限がありません。結果は 0 以上 C 以下に収めます。",
            ),
            "no_cap": Mistake(
                lambda x, y, w, alpha, C: _better(x, y, w, alpha, np.inf),
                en="The upper limit is missing. A multiplier cannot exceed C.",
                ja="上限がありません。乗数は C を超えられません。",
            ),
            "limited_t": Mistake(
                lambda x, y, w, alpha, C: alpha + _within(_move(x, y, w), C),
                en="The limits were applied to t, which may be negative. Apply them to alpha + t.",
                ja="t を範囲内に収めています。t は負でもかまいません。制限するのは alpha + t です。",
            ),
            "no_label": Mistake(
                lambda x, y, w, alpha, C: _better(x, 1, w, alpha, C),
                en="The label is missing. Multiply the score w @ x by y.",
                ja="ラベルが抜けています。スコア w @ x に y を掛けてください。",
            ),
            "unsquared": Mistake(
                lambda x, y, w, alpha, C: _within(alpha + (1 - y * w @ x) / np.linalg.norm(x), C),
                en="This divides by the length of x. Divide by its square, x @ x.",
                ja="x の長さで割っています。長さの二乗 x @ x で割ってください。",
            ),
            "brackets": Mistake(
                lambda x, y, w, alpha, C: _within(alpha + 1 - y * w @ x / (x @ x), C),
                en="Only the score is divided. Put the whole of 1 − y * (w @ x) in brackets.",
                ja="スコアだけを割っています。1 − y * (w @ x) の全体を括弧で囲んでください。",
            ),
        },
        forbid=NO_LESSON,
    ),
    "sweep_rows": Stage(
        _sweeps_to_make,
        _sweep,
        {
            "old_weights": Mistake(
                _sweep_with_old_weights,
                en="Every row sees the same old w. Compute w inside the loop, from the latest multipliers.",
                ja="どの行でも同じ古い w を使っています。w はループの中で、最新の乗数から計算してください。",
            ),
            "no_labels": Mistake(
                _sweep_without_labels,
                en="The labels are missing from w. It is (alpha * y) @ X.",
                ja="w の計算にラベルが抜けています。(alpha * y) @ X です。",
            ),
            "first_row": Mistake(
                partial(_sweep, rows=[0]),
                en="Only the first multiplier was improved. Is the return inside the loop?",
                ja="最初の乗数しか更新されていません。return がループの中に入っていませんか。",
            ),
            "from_zero": Mistake(
                lambda X, y, alpha, C: _multipliers(X, y, C, 1),
                en="This starts from zeros. Start from a copy of the given alpha.",
                ja="乗数を 0 から始めています。渡された alpha のコピーから始めてください。",
            ),
        },
        forbid=NO_LESSON,
        integers=("X",),
    ),
    "fit_by_sweeps": Stage(
        _trainings,
        _fit,
        {
            "no_ones": Mistake(
                _weights,
                en="There is no intercept. Put a column of ones in front of F.",
                ja="切片がありません。F の左端に 1 の列を加えてください。",
            ),
            "ones_last": Mistake(
                lambda F, y, C, sweeps: np.roll(_fit(F, y, C, sweeps), -1),
                en="The intercept comes last. The column of ones goes in front.",
                ja="切片が最後になっています。1 の列は左端に置いてください。",
            ),
            "one_sweep": Mistake(
                lambda F, y, C, sweeps: _fit(F, y, C, 1),
                en="This is the result of one sweep. Each sweep must start from the last one's multipliers.",
                ja="1 巡分の結果になっています。前の一巡で得た乗数を、次の一巡に渡してください。",
            ),
            "multipliers": Mistake(
                lambda F, y, C, sweeps: _multipliers(_with_ones(F), y, C, sweeps),
                en="These are the multipliers. Return the weights, (alpha * y) @ X.",
                ja="乗数を返しています。重み (alpha * y) @ X を返してください。",
            ),
            "no_labels": Mistake(
                lambda F, y, C, sweeps: _multipliers(_with_ones(F), y, C, sweeps) @ _with_ones(F),
                en="The labels are missing from the last line. The weights are (alpha * y) @ X.",
                ja="最後の計算にラベルが抜けています。重みは (alpha * y) @ X です。",
            ),
        },
        forbid=NO_LESSON,
        integers=("F",),
    ),
    "one_versus_rest": Stage(
        _several_classes,
        lambda F_train, labels, F_new: _class_scores(F_train, labels, F_new).argmax(axis=1),
        {
            "zero_one": Mistake(
                lambda F, labels, new: _class_scores(F, labels, new, rest=0).argmax(axis=1),
                en="The other classes have the label 0, and so have no voice. Give them −1.",
                ja="残りのクラスのラベルが 0 なので、学習に反映されません。−1 にしてください。",
            ),
            "no_intercept": Mistake(
                lambda F, labels, new: _class_scores(F, labels, new, intercept=False).argmax(1),
                en="The scores leave out the intercept. They are w[0] + F_new @ w[1:].",
                ja="スコアに切片が入っていません。w[0] + F_new @ w[1:] で計算します。",
            ),
            "three_classes": Mistake(
                lambda F, labels, new: _class_scores(F, labels, new)[:, :3].argmax(axis=1),
                en="Only classes 0, 1 and 2 are tried. Take the number of classes from labels.",
                ja="クラス 0、1、2 しか調べていません。クラスの数は labels から求めてください。",
            ),
            "signs": Mistake(
                lambda F, labels, new: np.sign(_class_scores(F, labels, new)).argmax(axis=1),
                en="Only the signs are compared, and they can tie. Compare the scores themselves.",
                ja="符号だけを比べているので、同点が起こります。スコアそのものを比べてください。",
            ),
            "lowest": Mistake(
                lambda F, labels, new: _class_scores(F, labels, new).argmin(axis=1),
                en="These classes have the lowest scores. Give a class itself +1, and take the highest.",
                ja="スコアが最小のクラスになっています。そのクラス自身を +1 とし、最大のものを選びます。",
            ),
            "axis": Mistake(
                lambda F, labels, new: _class_scores(F, labels, new).argmax(axis=0),
                en="This is the best row for each class. Take argmax along the other axis.",
                ja="クラスごとに、スコアが最大の行を選んでいます。argmax の axis を逆にしてください。",
            ),
        },
        forbid=NO_LESSON,
    ),
    "three_slacks": Problem(
        [0.7, 1.5, 0],
        {
            "negative": Mistake(
                [0.7, 1.5, -1],
                en="A slack is never negative. Where y f is above 1, it is 0.",
                ja="スラック変数は負になりません。y f が 1 を超えていれば 0 です。",
            ),
            "no_labels": Mistake(
                [0.7, 0.5, 3],
                en="The labels are missing. Multiply each score by its label first.",
                ja="ラベルが抜けています。まず、スコアにラベルを掛けてください。",
            ),
            "only_errors": Mistake(
                [0, 1.5, 0],
                en="A correct example has slack too, if it is inside the band.",
                ja="正しく分類されていても、帯の内側にあればスラック変数は正になります。",
            ),
        },
    ),
    "band_width": Exercise(
        lambda rng: [{"w": np.array(w)} for w in ([3.0, 4.0], [0.6, -0.2], [1.0, -2.0, 2.0])],
        lambda w: 2 / np.linalg.norm(w),
        {
            "half": Mistake(
                lambda w: 1 / np.linalg.norm(w),
                en="This is the distance from the boundary to one edge. The band is twice as wide.",
                ja="境界から片側の縁までの距離になっています。帯の幅はその 2 倍です。",
            ),
            "squared": Mistake(
                lambda w: 2 / (w @ w),
                en="This divides by the squared length. Take its square root.",
                ja="長さの二乗で割っています。平方根をとってください。",
            ),
            "multiplied": Mistake(
                lambda w: 2 * np.linalg.norm(w),
                en="A longer w means a narrower band. Divide by the length.",
                ja="w が長いほど、帯は狭くなります。長さは掛けずに、割ってください。",
            ),
        },
    ),
    "gamma_for_reach": Exercise(
        lambda rng: [{"distance": distance} for distance in (2.0, 0.5, 7.0)],
        lambda distance: np.log(2) / distance**2,
        {
            "unsquared": Mistake(
                lambda distance: np.log(2) / distance,
                en="The distance is not squared. The RBF kernel is exp(−γ × distance²).",
                ja="距離を二乗していません。RBF カーネルは exp(−γ × 距離²) です。",
            ),
            "sign": Mistake(
                lambda distance: np.log(0.5) / distance**2,
                en="The sign is flipped. log(1/2) is negative, and the minus in the exponent cancels that.",
                ja="符号が逆です。log(1/2) は負ですが、指数部のマイナスと打ち消し合います。",
            ),
            "width": Mistake(
                lambda distance: 1 / (2 * distance**2),
                en="This takes the distance as the bell's width h, where the kernel is exp(−1/2), about 0.61. Solve for a value of 1/2.",
                ja="距離をカーネルの幅 h とみなしています。その距離でのカーネルの値は exp(−1/2)、約 0.61 です。値が 1/2 になるように解いてください。",
            ),
        },
    ),
    "nearest_on_boundary": Exercise(
        _boundaries,
        _nearest,
        {
            "one_norm": Mistake(
                lambda X, w, b: X - np.outer(X @ w + b, w) / np.linalg.norm(w),
                en="This divides by ‖w‖ only once. The distance is f / ‖w‖, and the direction is w / ‖w‖.",
                ja="‖w‖ で 1 回しか割っていません。距離は f / ‖w‖、向きは w / ‖w‖ です。",
            ),
            "away": Mistake(
                lambda X, w, b: 2 * X - _nearest(X, w, b),
                en="The points move away from the boundary. Subtract the step.",
                ja="点が境界から遠ざかっています。移動量は、足すのではなく引いてください。",
            ),
            "absolute": Mistake(
                lambda X, w, b: X - np.outer(np.abs(X @ w + b), w) / (w @ w),
                en="Points on the negative side move the wrong way. Keep the sign of f(x).",
                ja="負の側の点が逆向きに動いています。f(x) の絶対値をとらず、符号を残してください。",
            ),
            "no_intercept": Mistake(
                lambda X, w, b: _nearest(X, w, 0),
                en="The intercept b is missing from the score.",
                ja="スコアに切片 b が入っていません。",
            ),
        },
        integers=("X",),
    ),
    "primal_gradient": Exercise(
        _models,
        _gradient,
        {
            "misclassified": Mistake(
                partial(_gradient, edge=0),
                en="Only the misclassified examples are counted. The hinge also slopes inside the band, wherever y f(x) is below 1.",
                ja="誤分類されたデータしか数えていません。ヒンジ損失は、y f(x) が 1 未満なら帯の内側でも傾きをもちます。",
            ),
            "all_rows": Mistake(
                partial(_gradient, edge=np.inf),
                en="Every example is counted. Where y f(x) is above 1, the hinge is flat and adds nothing.",
                ja="すべてのデータを数えています。y f(x) が 1 を超える範囲ではヒンジ損失は平らで、勾配に寄与しません。",
            ),
            "sign": Mistake(
                lambda X, y, w, b, C: _gradient(X, y, w, b, -C),
                en="The hinge's term has the wrong sign. The derivative of 1 − y f(x) is −y x.",
                ja="ヒンジ損失の項の符号が逆です。1 − y f(x) を微分すると −y x です。",
            ),
            "mean": Mistake(
                lambda X, y, w, b, C: _gradient(X, y, w, b, C / len(y)),
                en="The hinge losses are averaged. In this chapter's loss, C multiplies their sum.",
                ja="ヒンジ損失を平均しています。この章の損失では、C を掛けるのは合計です。",
            ),
            "no_penalty": Mistake(
                lambda X, y, w, b, C: _gradient(X, y, w, b, C) - w,
                en="The gradient of ½‖w‖², which is w, is missing.",
                ja="½‖w‖² の勾配である w が抜けています。",
            ),
        },
        integers=("X",),
    ),
    "quadratic_features": Exercise(
        lambda rng: [{"X": rng.normal(size=(n, 2)).round(1)} for n in (2, 8, 20)],
        _quadratic,
        {
            "no_factors": Mistake(
                partial(_quadratic, factor=1),
                en="The terms are right, but three of them occur twice in the expansion. Give those features a factor.",
                ja="項の種類は合っていますが、そのうち 3 つは展開すると 2 回ずつ現れます。それらの特徴量に係数を付けてください。",
            ),
            "no_root": Mistake(
                partial(_quadratic, factor=2),
                en="A factor 2 on both sides of the dot product makes 4. Use √2.",
                ja="内積の両側に係数 2 を付けると 4 になってしまいます。√2 を使ってください。",
            ),
            "no_constant": Mistake(
                lambda X: _quadratic(X)[:, 1:],
                en="Every dot product is 1 too small. Add a constant feature.",
                ja="内積がどれも 1 だけ足りません。定数の特徴量を加えてください。",
            ),
        },
        same=_same_dot_products,
        integers=("X",),
    ),
    "kernel_margin": Exercise(
        _solved_duals,
        _margin,
        {
            "no_labels": Mistake(
                lambda K, y, alpha: _margin(K, np.abs(y), alpha),
                en="The labels are missing. Each multiplier enters w as α times y.",
                ja="ラベルが抜けています。w の式では、乗数 α に y を掛けます。",
            ),
            "no_root": Mistake(
                lambda K, y, alpha: _margin(K, y, alpha) ** 2,
                en="This is 1 / ‖w‖². The double sum is the squared length, so take its square root.",
                ja="1 / ‖w‖² になっています。二重和は長さの二乗なので、平方根をとってください。",
            ),
            "width": Mistake(
                lambda K, y, alpha: 2 * _margin(K, y, alpha),
                en="This is the width of the whole band. The margin here is half of it.",
                ja="帯全体の幅になっています。ここでのマージンはその半分です。",
            ),
        },
    ),
    "validation_hinge": Exercise(
        _cancer_splits,
        _scaled_hinges,
        {
            "unscaled": Mistake(
                _hinges,
                en="The features have not been standardized.",
                ja="説明変数を標準化していません。",
                omits=True,
            ),
            "refitted": Mistake(
                lambda X, y, V, v, gammas: _hinges(scale(X), y, scale(V), v, gammas),
                en="The scaler was fitted again on the validation rows. Fit it on the training rows, and only transform the others.",
                ja="標準化の平均と標準偏差を、検証データで求め直しています。fit は訓練データだけで行い、検証データには transform だけを適用してください。",
            ),
            "leaked": Mistake(
                lambda X, y, V, v, gammas: _scaled_hinges(
                    X, y, V, v, gammas, scaled_by=np.r_[X, V]
                ),
                en="The scaler was fitted on both parts together. It must not see the validation rows.",
                ja="標準化の平均と標準偏差を、検証データも含めて求めています。訓練データだけから求めてください。",
            ),
            "labels": Mistake(
                partial(_scaled_hinges, method="predict"),
                en="The hinge was given predicted labels. It needs the scores of decision_function.",
                ja="ヒンジ損失に予測ラベルを渡しています。必要なのは decision_function のスコアです。",
            ),
            "scored_on_train": Mistake(
                lambda X, y, V, v, gammas: _scaled_hinges(X, y, X, y, gammas),
                en="These are the losses on the training rows. Measure them on the validation rows.",
                ja="訓練データでの損失になっています。検証データで測ってください。",
            ),
            "sum": Mistake(
                lambda X, y, V, v, gammas: len(v) * _scaled_hinges(X, y, V, v, gammas),
                en="These are sums. Divide by the number of validation rows.",
                ja="合計になっています。検証データの件数で割ってください。",
            ),
        },
        same=partial(close, tolerance=SOLVER_TOLERANCE),
    ),
}
