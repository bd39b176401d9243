"""Checks of the exercises on principal component analysis."""

from functools import partial

import numpy as np
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

from helpers import Array, load_dataset
from mlcourse.practice.comparing import same_up_to_signs
from mlcourse.practice.exercise import (
    LIBRARIES,
    Arguments,
    Exercise,
    Forbid,
    Mistake,
    Problem,
    Stage,
)

SHAPES = ((5, 2), (12, 3), (40, 5))
GRADES = np.array([[9.0, 7.0], [7.0, 5.0], [5.0, 3.0], [3.0, 5.0]])
BUILD_STEPS = 200
BY_PRODUCTS = Forbid(
    routines=("numpy.linalg.eig", "numpy.linalg.eigh", "numpy.linalg.svd"),
    lesson=("pca_by_eigen", "pca_by_svd"),
)


def _tables(rng: np.random.Generator) -> list[Array]:
    """Correlated columns that differ in mean and in scale."""
    return [
        (rng.normal(size=(n, d)) @ rng.normal(size=(d, d)) * np.arange(1, d + 1) + 5).round(1)
        for n, d in SHAPES
    ]


def _centered(X: Array) -> Array:
    return np.asarray(X - X.mean(axis=0))


def _unit(a: Array, norm: float = 2) -> Array:
    return np.asarray(a / np.linalg.norm(a, norm))


def _directions(rng: np.random.Generator) -> list[Arguments]:
    drawn = [{"X": X, "a": _unit(rng.normal(size=X.shape[1:]))} for X in _tables(rng)]
    return [{"X": GRADES, "a": np.array([0.8, 0.6])}, *drawn]


def _centered_directions(rng: np.random.Generator) -> list[Arguments]:
    cases = [{"X_bar": _centered(case["X"]), "a": case["a"]} for case in _directions(rng)]
    # Whole numbers that are still centered, which rounding a drawn table would not give.
    return [*cases, {"X_bar": _centered(GRADES).astype(int), "a": np.array([0.6, -0.8])}]


def _improved(X_bar: Array, a: Array, norm: float = 2) -> Array:
    return _unit(X_bar.T @ X_bar @ a, norm)


def _rest(X_bar: Array, a: Array) -> Array:
    return np.asarray(X_bar - np.outer(X_bar @ a, a))


def _searches(rng: np.random.Generator) -> list[Arguments]:
    return [
        {"X_bar": _centered(X), "k": k, "steps": steps}
        for X, k, steps in zip((GRADES, *_tables(rng)[1:]), (2, 2, 3), (2, 3, 50), strict=True)
    ]


def _components(X_bar: Array, k: int, steps: int, forget: bool = False) -> Array:
    rest, found = X_bar, []
    for _ in range(k):
        a = np.ones(X_bar.shape[1])
        for _ in range(steps):
            a = _improved(rest, a)
        found.append(a)
        rest = _rest(X_bar if forget else rest, a)
    return np.column_stack(found)


def _normal_and_new(rng: np.random.Generator) -> list[Arguments]:
    """At least three columns: with two, the starting vector is itself an eigenvector."""
    cases = []
    for n, d, k in ((6, 3, 1), (15, 4, 2), (40, 6, 3)):
        X = rng.normal(size=(n + 4, d)) @ rng.normal(size=(d, d)) * np.arange(2, d + 2) + 5
        cases.append({"X_normal": X[:n].round(1), "X_new": X[n:].round(1), "k": k})
    return cases


def _off_plane(fitted: Array, X: Array, k: int) -> Array:
    A = _components(fitted, k, BUILD_STEPS)
    return np.asarray(np.sum((X - X @ A @ A.T) ** 2, axis=1))


def _anomaly(X_normal: Array, X_new: Array, k: int, ddof: int = 0) -> Array:
    normal, new = (_standardized(X, X_normal, ddof) for X in (X_normal, X_new))
    return _off_plane(normal, new, k)


def _eigenvalues_and_shares(rng: np.random.Generator) -> list[Arguments]:
    return [
        {"lam": np.array([6.0, 3.0, 1.0]), "share": 0.8},
        {"lam": np.array([4.0, 2.0, 1.0, 1.0]), "share": 0.75},  # reached exactly
        {"lam": np.array([9.0, 1.0]), "share": 0.5},
        *({"lam": np.sort(rng.exponential(3, d))[::-1], "share": 0.9} for d in (8, 20)),
    ]


def _needed(lam: Array, share: float) -> int:
    return next(k for k in range(1, len(lam) + 1) if lam[:k].sum() >= share * lam.sum())


def _two_columns(rng: np.random.Generator) -> list[Arguments]:
    by_hand = np.array([[2.0, 3.0], [0.0, 2.0]])
    drawn = (rng.normal(size=(n, 2)).round(1) for n in (2, 3, 6))
    return [{"M": M} for M in (by_hand, *drawn, np.array([[1, 2], [3, -1], [0, 2]]))]


def _singular(M: Array) -> Array:
    return np.asarray(np.linalg.svd(M, compute_uv=False))


def _starts(rng: np.random.Generator) -> list[Arguments]:
    by_hand = {"S": np.array([[5.0, 2.0], [2.0, 2.0]]), "a": np.array([1.0, 0.0]), "steps": 2}
    drawn = [
        {"S": np.corrcoef(X, rowvar=False), "a": rng.uniform(0.1, 1, X.shape[1]), "steps": steps}
        for X, steps in zip(_tables(rng), (1, 3, 50), strict=True)
    ]
    return [by_hand, *drawn]


def _powered(S: Array, a: Array, steps: int, norm: float = 2) -> Array:
    return _unit(np.linalg.matrix_power(S, steps) @ a, norm)


def _splits(rng: np.random.Generator) -> list[Arguments]:
    return [
        {"X_train": X[:-3], "X_test": X[-3:], "k": k}
        for X, k in zip(
            (np.r_[X, X[:3] + rng.integers(-3, 4, X[:3].shape)] for X in _tables(rng)),
            (1, 2, 2),
            strict=True,
        )
    ]


def _standardized(X: Array, by: Array, ddof: int = 0) -> Array:
    return np.asarray((X - by.mean(axis=0)) / by.std(axis=0, ddof=ddof))


def _scores(fitted: Array, X: Array, k: int | None = None) -> Array:
    return np.asarray(PCA(k, svd_solver="full").fit(fitted).transform(X))


def _new_scores(fitted: Array, X: Array, k: int, ddof: int = 0) -> Array:
    return _scores(_standardized(fitted, fitted, ddof), _standardized(X, fitted, ddof), k)


def _whitened(X: Array) -> Array:
    return np.asarray(StandardScaler().fit_transform(_scores(X, X)))


def _noisy_digits(rng: np.random.Generator) -> list[Arguments]:
    pixels = load_dataset("digits").drop(columns="digit").to_numpy()
    cases = []
    for noise, ks in ((4, [2, 10]), (2, [5, 20, 40]), (8, [12])):
        rows = rng.permutation(pixels)
        train, clean = rows[:700], rows[700:800]
        noisy = clean + rng.normal(scale=noise, size=clean.shape)
        cases.append({"train": train, "noisy": noisy, "clean": clean, "ks": ks})
    return cases


def _errors(train: Array, noisy: Array, clean: Array, ks: list[int]) -> Array:
    models = (PCA(k, svd_solver="full").fit(train) for k in ks)
    return np.array(
        [np.mean((clean - m.inverse_transform(m.transform(noisy))) ** 2) for m in models]
    )


EXERCISES = {
    "improve_direction": Stage(
        _centered_directions,
        _improved,
        {
            "not_rescaled": Mistake(
                lambda X_bar, a: X_bar.T @ X_bar @ a,
                en="This is b itself. Divide it by its length.",
                ja="b をそのまま返しています。b の長さで割ってください。",
            ),
            "by_rows": Mistake(
                lambda X_bar, a: X_bar.T @ X_bar @ a / len(X_bar),
                en="This is Sa, whose length is not 1. Divide by np.linalg.norm(b); len counts entries.",
                ja="Sa のままで、長さが 1 になっていません。np.linalg.norm(b) で割ってください。len は要素の個数です。",
            ),
            "by_entries": Mistake(
                lambda X_bar, a: X_bar.T @ X_bar @ a / len(a),
                en="len(b) counts the entries of b. Its length as a vector is np.linalg.norm(b).",
                ja="len(b) は要素の個数です。ベクトルの長さは np.linalg.norm(b) で求めます。",
            ),
            "no_root": Mistake(
                lambda X_bar, a: _improved(X_bar, a) / np.linalg.norm(X_bar.T @ X_bar @ a),
                en="This divides by the sum of squares. The length is its square root.",
                ja="二乗和で割っています。長さは、その平方根です。",
            ),
            "scores": Mistake(
                lambda X_bar, a: _unit(X_bar @ a),
                en="These are the scores, one for each row. Multiply them by X_bar.T to get a direction.",
                ja="行ごとの得点を返しています。得点に X_bar.T を掛けて、方向に直してください。",
            ),
        },
        forbid=BY_PRODUCTS,
    ),
    "remove_direction": Stage(
        _centered_directions,
        _rest,
        {
            "projections": Mistake(
                lambda X_bar, a: X_bar - _rest(X_bar, a),
                en="These are the projections. Subtract them from the rows.",
                ja="射影そのものを返しています。元の行から射影を引いてください。",
            ),
            "no_score": Mistake(
                lambda X_bar, a: X_bar - a,
                en="The same a was subtracted from every row. Multiply it by the row's score first.",
                ja="どの行からも同じ a を引いています。a にその行の得点を掛けてから引いてください。",
            ),
            "no_direction": Mistake(
                lambda X_bar, a: X_bar - (X_bar @ a)[:, np.newaxis],
                en="The score itself was subtracted. The projection is the score times a.",
                ja="得点をそのまま引いています。射影は、得点に a を掛けたベクトルです。",
            ),
            "entrywise": Mistake(
                lambda X_bar, a: X_bar - X_bar * a * a,
                en="A score is one number, the dot product of the row and a. Use @ for it, not *.",
                ja="得点は、行と a の内積で、1 つの数です。* ではなく @ で計算してください。",
            ),
        },
        forbid=BY_PRODUCTS,
    ),
    "find_components": Stage(
        _searches,
        _components,
        {
            "not_removed": Mistake(
                lambda X_bar, k, steps: np.tile(_components(X_bar, 1, steps), k),
                en="Every column is the first component. Replace the table by what remove_direction returns before the next search.",
                ja="どの列も第 1 主成分になっています。次の主成分を探す前に、表を remove_direction の結果で置き換えてください。",
            ),
            "one_step": Mistake(
                lambda X_bar, k, steps: _components(X_bar, k, 1),
                en="Each direction was improved only once. Store the result in a, and repeat steps times.",
                ja="方向を 1 回しか改良していません。結果を a に入れ直して、steps 回繰り返してください。",
            ),
            "last_only": Mistake(
                partial(_components, forget=True),
                en="Only the latest component was removed, so an earlier one came back. Remove each from what is already left.",
                ja="直前の主成分しか取り除いていないので、前の主成分がまた現れています。元の表からではなく、残りの表から取り除いてください。",
            ),
        },
        same=same_up_to_signs,
        forbid=BY_PRODUCTS,
    ),
    "anomaly_scores": Stage(
        _normal_and_new,
        _anomaly,
        {
            "own_scale": Mistake(
                lambda normal, new, k: _off_plane(
                    _standardized(normal, normal), _standardized(new, new), k
                ),
                en="X_new was standardized by its own mean and standard deviation, which hides what is unusual. Use those of X_normal.",
                ja="X_new 自身の平均と標準偏差で標準化しているので、異常が隠れてしまいます。X_normal の値を使ってください。",
            ),
            "unscaled": Mistake(
                lambda normal, new, k: _off_plane(_centered(normal), new - normal.mean(axis=0), k),
                en="The tables were centered, but not divided by the standard deviations.",
                ja="中心化はしていますが、標準偏差で割っていません。",
            ),
            "axes_from_new": Mistake(
                lambda normal, new, k: _off_plane(
                    _standardized(new, normal), _standardized(new, normal), k
                ),
                en="The components were found from X_new. Find them from the ordinary rows.",
                ja="主成分を X_new から求めています。正常なデータから求めてください。",
            ),
            "distance": Mistake(
                lambda normal, new, k: np.sqrt(_anomaly(normal, new, k)),
                en="These are distances. Return the sums of squares, without the root.",
                ja="距離になっています。平方根をとらずに、二乗和を返してください。",
            ),
            "mean": Mistake(
                lambda normal, new, k: _anomaly(normal, new, k) / new.shape[1],
                en="The squares were averaged over the columns. Add them up.",
                ja="二乗を列について平均しています。合計してください。",
            ),
            "first_only": Mistake(
                lambda normal, new, k: _anomaly(normal, new, 1),
                en="Only the first component was removed. Remove all k.",
                ja="第 1 主成分しか取り除いていません。k 個すべてを取り除いてください。",
            ),
            "unbiased": Mistake(
                partial(_anomaly, ddof=1),
                en="The standard deviations divide by n − 1. Use NumPy's .std(axis=0), which divides by n.",
                ja="標準偏差を求めるときに n − 1 で割っています。n で割る NumPy の .std(axis=0) を使ってください。",
            ),
        },
        forbid=BY_PRODUCTS,
        integers=("X_normal", "X_new"),
    ),
    "scores_along": Exercise(
        _directions,
        lambda X, a: _centered(X) @ a,
        {
            "uncentered": Mistake(
                lambda X, a: X @ a,
                en="The table was not centered. Subtract each column's mean first.",
                ja="中心化していません。先に、各列からその列の平均を引いてください。",
                omits=True,
            ),
            "one_mean": Mistake(
                lambda X, a: (X - X.mean()) @ a,
                en="One mean of the whole table was subtracted. Each column has its own: use axis=0.",
                ja="表全体の平均を引いています。axis=0 を指定して、列ごとの平均を引いてください。",
            ),
            "standardized": Mistake(
                lambda X, a: _standardized(X, X) @ a,
                en="The table was standardized. Here, only subtract the means.",
                ja="標準化しています。ここでは、平均を引くだけにしてください。",
            ),
        },
        integers=("X",),
    ),
    "ratio_on_paper": Problem(
        7 / 9,
        {
            "diagonal": Mistake(
                6 / 9,
                en="This is the first feature's share. The component's variance is an eigenvalue, not a diagonal entry.",
                ja="1 つ目の変数の割合になっています。主成分の分散は、対角成分ではなく固有値です。",
            ),
            "second": Mistake(
                2 / 9,
                en="This is the second component's ratio. The first has the larger eigenvalue.",
                ja="第 2 主成分の寄与率になっています。第 1 主成分は、固有値が大きいほうです。",
            ),
            "eigenvalue": Mistake(
                7,
                en="This is the eigenvalue. Divide it by the sum of both eigenvalues.",
                ja="固有値のままです。2 つの固有値の和で割ってください。",
            ),
            "squared": Mistake(
                49 / 53,
                en="The eigenvalues were squared. They are variances already.",
                ja="固有値を二乗しています。固有値は、そのままで分散です。",
            ),
        },
        decimals=2,
    ),
    "components_needed": Exercise(
        _eigenvalues_and_shares,
        _needed,
        {
            "index": Mistake(
                lambda lam, share: _needed(lam, share) - 1,
                en="This is one too few. An index starts at 0, and a count of components starts at 1.",
                ja="1 つ足りません。インデックスは 0 から、主成分の個数は 1 から数えます。",
            ),
            "strict": Mistake(
                lambda lam, share: _needed(lam, share + 1e-9),
                en="A cumulative ratio that equals the share exactly is enough. Check the inequality.",
                ja="累積寄与率が share とちょうど等しい場合も、条件を満たします。不等号を見直してください。",
            ),
            "not_a_ratio": Mistake(
                lambda lam, share: np.sum(np.cumsum(lam) < share) + 1,
                en="The running sums of the eigenvalues are not ratios yet. Divide by their total.",
                ja="固有値の累積和のままでは割合になりません。固有値の合計で割ってください。",
            ),
        },
    ),
    "singular_values": Exercise(
        _two_columns,
        _singular,
        {
            "no_root": Mistake(
                lambda M: _singular(M) ** 2,
                en="These are the eigenvalues of MᵀM. The singular values are their square roots.",
                ja="MᵀM の固有値になっています。特異値はその平方根です。",
            ),
            "ascending": Mistake(
                lambda M: _singular(M)[::-1],
                en="The values are right, but the larger must come first.",
                ja="値は合っていますが、順序が逆です。大きい順に返してください。",
            ),
            "no_half": Mistake(
                lambda M: _singular(M) * np.sqrt(2),
                en="The quadratic formula's division by 2 is missing.",
                ja="解の公式の分母の 2 が抜けています。",
            ),
        },
        forbid=Forbid(
            routines=("numpy.linalg", *LIBRARIES), allow=("numpy.roots", "numpy.polynomial")
        ),
    ),
    "power_method": Exercise(
        _starts,
        _powered,
        {
            "not_rescaled": Mistake(
                lambda S, a, steps: np.linalg.matrix_power(S, steps) @ a,
                en="The direction is right, but the vector has not been rescaled to length 1.",
                ja="方向は合っていますが、長さを 1 に直していません。",
            ),
            "one_step": Mistake(
                lambda S, a, steps: _powered(S, a, 1),
                en="This is the result of one round. Each round must start from the previous round's vector.",
                ja="1 回分の結果になっています。毎回、直前の結果に S を掛けてください。",
            ),
            "rescaled_first": Mistake(
                lambda S, a, steps: S @ _powered(S, a, steps - 1),
                en="The last multiplication stretched the vector again. Multiply first, and then rescale.",
                ja="最後の掛け算で、長さが 1 でなくなっています。S を掛けてから長さを直してください。",
            ),
            "largest_entry": Mistake(
                lambda S, a, steps: _powered(S, a, steps, np.inf),
                en="This makes the largest entry 1. Divide by the length, the root of the sum of squares.",
                ja="最大の成分が 1 になっています。長さ（成分の二乗和の平方根）で割ってください。",
            ),
        },
        same=same_up_to_signs,
    ),
    "new_scores": Exercise(
        _splits,
        _new_scores,
        {
            "pca_on_test": Mistake(
                lambda train, test, k: _scores(
                    _standardized(test, train), _standardized(test, train), k
                ),
                en="PCA was fitted on the test rows, so these scores are on other axes. Use the training rows' components.",
                ja="テストデータで主成分分析をしているため、別の座標軸での得点になっています。訓練データの主成分を使ってください。",
            ),
            "axes_from_test": Mistake(
                lambda train, test, k: (
                    _standardized(test, train)
                    @ PCA(k).fit(_standardized(test, train)).components_.T
                ),
                en="The standardization is right, but the components come from the test rows. Compute them from the training rows.",
                ja="標準化は正しいのですが、主成分をテストデータから求めています。訓練データから求めてください。",
            ),
            "scaler_on_test": Mistake(
                lambda train, test, k: _scores(
                    _standardized(train, train), _standardized(test, test), k
                ),
                en="The scaler was fitted on the test rows. Standardize them with the training rows' means and standard deviations.",
                ja="テストデータ自身の平均と標準偏差で標準化しています。訓練データの平均と標準偏差を使ってください。",
            ),
            "both_on_test": Mistake(
                lambda train, test, k: _new_scores(test, test, k),
                en="The scaler and PCA were both fitted on the test rows. Fit them on the training rows, and only apply them to the test rows.",
                ja="標準化と主成分分析の両方を、テストデータで学習しています。訓練データで学習し、テストデータには適用するだけにしてください。",
            ),
            "all_rows": Mistake(
                lambda train, test, k: _new_scores(np.r_[train, test], test, k),
                en="The scaler and PCA were fitted on the training and test rows together, which is leakage. Fit on the training rows only.",
                ja="訓練データとテストデータを合わせて学習しており、リークになっています。学習には訓練データだけを使ってください。",
            ),
            "axes_unscaled": Mistake(
                lambda train, test, k: _standardized(test, train) @ PCA(k).fit(train).components_.T,
                en="The test rows are standardized, but the components come from the raw training rows. Standardize those before PCA too.",
                ja="テストデータは標準化していますが、主成分を標準化前の訓練データから求めています。訓練データも、標準化してから主成分分析にかけてください。",
            ),
            "unscaled": Mistake(
                _scores,
                en="The features were centered but not divided by their standard deviations.",
                ja="中心化はしていますが、標準偏差で割っていません。",
                omits=True,
            ),
            "unbiased": Mistake(
                lambda train, test, k: _new_scores(train, test, k, ddof=1),
                en="The standard deviations divide by n − 1. Here, divide by n, as StandardScaler does.",
                ja="標準偏差を求めるときに n − 1 で割っています。ここでは StandardScaler と同じく n で割ってください。",
            ),
        },
        same=same_up_to_signs,
        forbid=Forbid(routines=LIBRARIES),
        integers=("X_train", "X_test"),
    ),
    "whiten": Exercise(
        lambda rng: [{"X": X} for X in _tables(rng)],
        _whitened,
        {
            "not_rescaled": Mistake(
                lambda X: _scores(X, X),
                en="These are the plain scores, whose variances are the eigenvalues. Rescale each column.",
                ja="主成分得点のままなので、分散は固有値に等しくなっています。各列の尺度を直してください。",
            ),
            "variance": Mistake(
                lambda X: _scores(X, X) / _scores(X, X).var(axis=0),
                en="The scores were divided by their variance. Divide by its square root.",
                ja="得点を分散で割っています。その平方根で割ってください。",
            ),
            "unbiased": Mistake(
                lambda X: _whitened(X) * np.sqrt(1 - 1 / len(X)),
                en="The variances divide by n − 1, as in np.cov and scikit-learn's PCA. Here, divide by n.",
                ja="分散を求めるときに n − 1 で割っています（np.cov や scikit-learn の PCA の流儀です）。ここでは n で割ってください。",
            ),
            "uncentered": Mistake(
                lambda X: X @ PCA().fit(X).components_.T / _scores(X, X).std(axis=0),
                en="The columns' means were not subtracted before projecting.",
                ja="射影する前に、各列の平均を引いていません。",
            ),
            "standardized": Mistake(
                lambda X: _standardized(X, X),
                en="This is standardization, which leaves the columns correlated. Project on the components first.",
                ja="標準化しただけなので、列どうしの相関が残っています。先に主成分へ射影してください。",
            ),
        },
        same=same_up_to_signs,
        integers=("X",),
    ),
    "denoising_errors": Exercise(
        _noisy_digits,
        _errors,
        {
            "against_noisy": Mistake(
                lambda train, noisy, clean, ks: _errors(train, noisy, noisy, ks),
                en="These errors are measured against the noisy images. Compare the reconstruction with clean.",
                ja="ノイズのある画像との誤差になっています。再構成した画像は clean と比べてください。",
            ),
            "from_clean": Mistake(
                lambda train, noisy, clean, ks: _errors(train, clean, clean, ks),
                en="The clean images were reconstructed. Reconstruct noisy, and use clean only to measure.",
                ja="clean を再構成しています。再構成するのは noisy で、clean は評価だけに使います。",
            ),
            "fitted_on_noisy": Mistake(
                lambda train, noisy, clean, ks: _errors(noisy, noisy, clean, ks),
                en="PCA was fitted on the noisy test images. Take the mean and the components from train.",
                ja="ノイズのあるテスト画像で主成分分析をしています。平均と主成分は train から求めてください。",
            ),
            "no_mean": Mistake(
                lambda train, noisy, clean, ks: _errors(
                    train, noisy, clean + train.mean(axis=0), ks
                ),
                en="The mean image was subtracted but never added back.",
                ja="引いた平均画像を、再構成のときに足し戻していません。",
            ),
            "per_image": Mistake(
                lambda train, noisy, clean, ks: clean.shape[1] * _errors(train, noisy, clean, ks),
                en="These are errors per image. Average over the pixels too.",
                ja="画像 1 枚あたりの誤差になっています。画素についても平均してください。",
            ),
        },
    ),
}
