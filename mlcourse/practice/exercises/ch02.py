"""Checks of the exercises on nonlinear regression."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.polynomial import Polynomial
from sklearn import preprocessing
from sklearn.metrics import root_mean_squared_error

from helpers import Array, load_dataset
from mlcourse.practice.exercise import Arguments, Exercise, Forbid, Mistake, Stage


def _times(rng: np.random.Generator) -> list[Arguments]:
    return [
        {"x": rng.uniform(0, 2 * period, size=n).round(1), "period": period, "k": k}
        for n, period, k in ((3, 24.0, 1), (5, 7.0, 2), (12, 12.0, 4))
    ]


def _waves(x: Array, period: float, multiples: Iterable[int]) -> Array:
    turns = [np.exp(2j * np.pi * j * x / period) for j in multiples]
    return np.column_stack([part for turn in turns for part in (turn.imag, turn.real)])


def _same_columns(got: Any, expected: Array) -> bool:
    """Compare two matrices whose columns may come in any order."""
    if np.shape(got) != expected.shape:
        return False
    pairs = np.isclose(np.asarray(got)[:, :, None], expected[:, None, :], atol=1e-6).all(axis=0)
    return bool(pairs.any(axis=0).all() and pairs.any(axis=1).all())


def _designs(rng: np.random.Generator) -> list[Arguments]:
    matrices = (rng.normal(size=shape).round(1) for shape in ((4, 2), (10, 4), (6, 9)))
    return [
        {"Phi": Phi - Phi.mean(axis=0), "lam": lam}
        for Phi, lam in zip(matrices, (2.0, 0.3, 5.0), strict=True)
    ]


def _freedom(Phi: Array, lam: float) -> float:
    squares = np.linalg.svd(Phi, compute_uv=False) ** 2
    return float(np.sum(squares / (squares + lam)))


def _freedom_with_lam_everywhere(Phi: Array, lam: float) -> float:
    return float(np.trace(Phi @ np.linalg.pinv(Phi.T @ Phi + lam) @ Phi.T))


def _single_weights(_: np.random.Generator) -> list[Arguments]:
    cases = ((7, 5, 4, 3), (-9, 2, 6, 0.5), (1, 4, 5, 2), (-2, 3, 7, 1), (3, 1.5, 5, 0))
    return [dict(zip(("rho", "z", "lam1", "lam2"), map(float, c), strict=True)) for c in cases]


def _elastic_net(rho: float, z: float, lam1: float, lam2: float) -> float:
    # The minimum is at the corner, or at the bottom of one of the two parabolas that meet there.
    candidates = [0.0, *((rho + side * lam1 / 2) / (z + lam2) for side in (-1, 1))]
    return min(candidates, key=lambda w: (z + lam2) * w**2 - 2 * rho * w + lam1 * abs(w))


def _gram_matrices(rng: np.random.Generator) -> list[Arguments]:
    inputs = (rng.uniform(size=n) for n in (3, 8, 20))
    return [
        {
            "K": np.exp(-5 * np.subtract.outer(x, x) ** 2),
            "y": rng.normal(np.sin(6 * x), 0.3).round(1),
            "lam": lam,
        }
        for x, lam in zip(inputs, (0.5, 0.1, 0.02), strict=True)
    ]


def _kernel_hat(K: Array, lam: float) -> Array:
    return np.linalg.solve(K + lam * np.eye(len(K)), K)


def _leave_one_out(K: Array, y: Array, lam: float) -> float:
    H = _kernel_hat(K, lam)
    return float(np.mean(((y - H @ y) / (1 - np.diag(H))) ** 2))


def _boston_splits(rng: np.random.Generator) -> list[Arguments]:
    boston = load_dataset("boston")
    choices = (("RM", [1, 2]), ("LSTAT", [1, 2, 3]), ("DIS", [3, 2]))
    shuffles = (boston.sample(frac=1, random_state=rng) for _ in choices)
    return [
        {"train": rows[:350], "valid": rows[350:], "column": column, "degrees": degrees}
        for rows, (column, degrees) in zip(shuffles, choices, strict=True)
    ]


def _errors(train: pd.DataFrame, valid: pd.DataFrame, column: str, degrees: list[int]) -> Array:
    curves = (Polynomial.fit(train[column], train["MEDV"], degree) for degree in degrees)
    x = valid[column].to_numpy()
    return np.array([root_mean_squared_error(valid["MEDV"], curve(x)) for curve in curves])


def _errors_of_top_power(
    train: pd.DataFrame, valid: pd.DataFrame, column: str, degrees: list[int]
) -> Array:
    tables = ([t.assign(power=t[column] ** degree) for t in (train, valid)] for degree in degrees)
    return np.concatenate([_errors(old, new, "power", [1]) for old, new in tables])


def _errors_scaled_apart(scale: Callable[[pd.Series], Array]) -> Callable[..., Array]:
    def errors(train: pd.DataFrame, valid: pd.DataFrame, column: str, degrees: list[int]) -> Array:
        train, valid = (rows.assign(**{column: scale(rows[column])}) for rows in (train, valid))
        return _errors(train, valid, column, degrees)

    return errors


def _net_tables(rng: np.random.Generator) -> list[Arguments]:
    """Centered data whose columns are alike, so that a few sweeps do not yet converge."""
    cases = []
    for n, m, alpha, l1_ratio in ((4, 2, 0.5, 0.6), (10, 3, 0.8, 0.3), (25, 5, 0.4, 0.9)):
        C = (rng.normal(size=(n, 1)) * 2 + rng.normal(size=(n, m))).round(1)
        y = (C @ np.resize([3, -2, 0], m) + rng.normal(size=n)).round(1)
        # The last row balances the others, which centers the data and keeps its digits few.
        C[-1], y[-1] = -C[:-1].sum(axis=0).round(1), -y[:-1].sum().round(1)
        cases.append({"C": C, "y": y, "alpha": alpha, "l1_ratio": l1_ratio})
    return cases


def _net_weights(rng: np.random.Generator) -> list[Arguments]:
    return [
        {"C": case["C"], "y": case["y"], "w": np.resize([1.5, -0.5, 0.2], case["C"].shape[1])}
        | case
        for case in _net_tables(rng)
    ]


def _net_updates(rng: np.random.Generator) -> list[Arguments]:
    """The last two cases have a weight that turns negative, and one that is cut to zero."""
    four = {"C": np.array([[-1.5], [-0.5], [0.5], [1.5]]), "y": np.array([2.0, 1.0, -1.0, -2.0])}
    cases = _net_weights(rng)
    cases += [four | {"w": np.ones(1), "alpha": alpha, "l1_ratio": 0.5} for alpha in (1.0, 6.0)]
    return [
        {"C": case["C"], "y": case["y"], "w": case["w"], "j": j} | case
        for case, j in zip(cases, (0, 1, 4, 0, 0), strict=True)
    ]


def _net_trainings(rng: np.random.Generator) -> list[Arguments]:
    return [case | {"sweeps": n} for case, n in zip(_net_tables(rng), (2, 3, 5), strict=True)]


def _net_splits(rng: np.random.Generator) -> list[Arguments]:
    cases = []
    for n, m, alpha, l1_ratio in ((6, 1, 0.5, 0.6), (15, 2, 0.8, 0.3), (30, 4, 0.3, 0.8)):
        Phi = rng.normal(5, 3 * np.arange(1, m + 1), (n + 3, m)).round(1)
        y = (10 + Phi @ np.resize([2, -1], m) + rng.normal(size=n + 3)).round(1)
        tables = {"Phi_train": Phi[:n], "y_train": y[:n], "Phi_test": Phi[n:]}
        cases.append(tables | {"alpha": alpha, "l1_ratio": l1_ratio})
    return cases


def _net_loss(
    C: Array,
    y: Array,
    w: Array,
    alpha: float,
    l1_ratio: float,
    *,
    error: float = 0.5,
    l2: float = 0.5,
    size: Callable[[Array], Array] = np.abs,
) -> float:
    penalty = l1_ratio * size(w).sum() + l2 * (1 - l1_ratio) * (w @ w)
    return float(error * np.mean((y - C @ w) ** 2) + alpha * penalty)


def _net_update(
    C: Array,
    y: Array,
    w: Array,
    j: int,
    alpha: float,
    l1_ratio: float,
    *,
    l1: float = 1,
    l2: float = 1,
) -> float:
    r = y - np.delete(C, j, axis=1) @ np.delete(w, j)
    lam1, lam2 = 2 * len(y) * alpha * l1_ratio, len(y) * alpha * (1 - l1_ratio)
    return _elastic_net(float(C[:, j] @ r), float(C[:, j] @ C[:, j]), l1 * lam1, l2 * lam2)


def _fit_net(
    C: Array, y: Array, alpha: float, l1_ratio: float, sweeps: int, *, at_once: bool = False
) -> Array:
    w = np.zeros(C.shape[1])
    for _ in range(sweeps):
        seen = w.copy() if at_once else w
        for j in range(len(w)):
            w[j] = _net_update(C, y, seen, j, alpha, l1_ratio)
    return w


def _net_predictions(
    Phi_train: Array,
    y_train: Array,
    Phi_test: Array,
    alpha: float,
    l1_ratio: float,
    *,
    scale_test: Callable[[Array], Array] | None = None,
    add_mean: bool = True,
) -> Array:
    scaler = preprocessing.StandardScaler().fit(Phi_train)
    w = _fit_net(scaler.transform(Phi_train), y_train - y_train.mean(), alpha, l1_ratio, 100)
    return np.asarray((scale_test or scaler.transform)(Phi_test) @ w + add_mean * y_train.mean())


NO_LESSON = Forbid(lesson=("fit_lasso", "fit_ridge"))

EXERCISES = {
    "net_loss": Stage(
        _net_weights,
        _net_loss,
        {
            "mean": Mistake(
                partial(_net_loss, error=1),
                en="The squared error is divided by n. Divide it by 2n.",
                ja="二乗誤差を n で割っています。2n で割ってください。",
            ),
            "sum": Mistake(
                lambda C, y, w, alpha, l1_ratio: _net_loss(C, y, w, alpha, l1_ratio, error=len(y)),
                en="The squared error is a plain sum. Divide it by 2n.",
                ja="二乗誤差が合計のままです。2n で割ってください。",
            ),
            "brackets": Mistake(
                lambda C, y, w, alpha, l1_ratio: _net_loss(
                    C, y, w, alpha, l1_ratio, error=len(y) ** 2 / 2
                ),
                en="/ 2 * n multiplies by n. Write / (2 * n).",
                ja="/ 2 * n と書くと、n を掛けてしまいます。/ (2 * n) と書いてください。",
            ),
            "no_half": Mistake(
                partial(_net_loss, l2=1),
                en="The L2 term is twice too large. It has a factor 1/2.",
                ja="L2 の項が 2 倍になっています。この項には 1/2 が掛かります。",
            ),
            "no_abs": Mistake(
                partial(_net_loss, size=np.positive),
                en="The L1 term adds the weights with their signs. Add their absolute values.",
                ja="L1 の項で、重みを符号付きのまま足しています。絶対値を足してください。",
            ),
        },
        forbid=NO_LESSON,
    ),
    "net_update": Stage(
        _net_updates,
        _net_update,
        {
            "full_residual": Mistake(
                lambda C, y, w, j, alpha, l1_ratio: _net_update(
                    C, y - w[j] * C[:, j], w, j, alpha, l1_ratio
                ),
                en="The residual has column j's own share subtracted too. Add w[j] * C[:, j] back.",
                ja="残差から、第 j 列の分まで引いています。w[j] * C[:, j] を足し戻してください。",
            ),
            "no_residual": Mistake(
                lambda C, y, w, j, alpha, l1_ratio: _net_update(C, y, 0 * w, j, alpha, l1_ratio),
                en="ρ was computed from y. Use the residual that the other columns leave.",
                ja="ρ を y から計算しています。ほかの列で予測したときの残差を使ってください。",
            ),
            "no_n": Mistake(
                lambda C, y, w, j, alpha, l1_ratio: _net_update(
                    C, y, w, j, alpha / len(y), l1_ratio
                ),
                en="ρ and z are sums. Divide both by the number of rows.",
                ja="ρ と z が合計のままです。どちらもデータの件数で割ってください。",
            ),
            "half": Mistake(
                partial(_net_update, l1=0.5),
                en="The threshold is halved, as in the lesson. For this loss it is alpha * l1_ratio.",
                ja="本文と同じように、閾値を 2 で割っています。この損失では、閾値は alpha * l1_ratio です。",
            ),
            "no_l2": Mistake(
                partial(_net_update, l2=0),
                en="The L2 penalty is missing. Add alpha * (1 - l1_ratio) to the denominator.",
                ja="L2 のペナルティが抜けています。分母に alpha * (1 - l1_ratio) を足してください。",
            ),
        },
        forbid=NO_LESSON,
    ),
    "fit_net": Stage(
        _net_trainings,
        _fit_net,
        {
            "one_sweep": Mistake(
                lambda C, y, alpha, l1_ratio, sweeps: _fit_net(C, y, alpha, l1_ratio, 1),
                en="This is one sweep only. Make w before both loops, and return after them.",
                ja="1 周しかしていません。w は二重ループの前に作り、return はループの後に置きます。",
            ),
            "not_stored": Mistake(
                lambda C, y, alpha, l1_ratio, sweeps: np.zeros(C.shape[1]),
                en="The weights are still zero. Store each result: w[j] = net_update(…).",
                ja="重みが 0 のままです。w[j] = net_update(…) と代入してください。",
            ),
            "at_once": Mistake(
                partial(_fit_net, at_once=True),
                en="All updates of a sweep use the old weights. Store each in w[j] before computing the next.",
                ja="1 周の間、古い重みを使い続けています。1 つ求めるたびに w[j] に入れてください。",
            ),
            "short": Mistake(
                lambda C, y, alpha, l1_ratio, sweeps: _fit_net(C, y, alpha, l1_ratio, sweeps - 1),
                en="This stops one sweep early. range(sweeps) counts exactly sweeps times.",
                ja="1 周足りません。range(sweeps) で、ちょうど sweeps 回繰り返せます。",
            ),
        },
        forbid=NO_LESSON,
    ),
    "net_predictions": Stage(
        _net_splits,
        _net_predictions,
        {
            "no_mean": Mistake(
                partial(_net_predictions, add_mean=False),
                en="The predictions are still centered. Add the mean of y_train back.",
                ja="予測値が中心化されたままです。y_train の平均を足し戻してください。",
            ),
            "own_scale": Mistake(
                partial(_net_predictions, scale_test=preprocessing.scale),
                en="Phi_test was standardized by its own mean and spread. Use those of Phi_train.",
                ja="Phi_test を、それ自身の平均と標準偏差で標準化しています。Phi_train の値を使います。",
            ),
            "raw": Mistake(
                partial(_net_predictions, scale_test=np.asarray),
                en="Phi_test was not standardized. It needs the same scale as the training rows.",
                ja="Phi_test を標準化していません。訓練データと同じ尺度に直してください。",
                omits=True,
            ),
        },
        forbid=NO_LESSON,
        integers=("Phi_train", "y_train", "Phi_test"),
    ),
    "cubic_basis": Exercise(
        lambda rng: [
            {"x": x}
            for x in (np.array([2.0, -3.0]), *(rng.normal(0, 2, n).round(1) for n in (4, 7)))
        ],
        lambda x: np.vander(x, 4, increasing=True)[:, 1:],
        {
            "ones": Mistake(
                lambda x: np.vander(x, 4, increasing=True),
                en="There is a column of ones. Return only x, x² and x³.",
                ja="1 の列が付いています。x、x²、x³ の 3 列だけを返してください。",
            ),
            "from_zero": Mistake(
                lambda x: np.vander(x, 3, increasing=True),
                en="The powers run from 0 to 2. They should run from 1 to 3.",
                ja="0 乗から 2 乗までになっています。1 乗から 3 乗までにしてください。",
            ),
            "stretched": Mistake(
                lambda x: np.vander(2 * x - 1, 4, increasing=True)[:, 1:],
                en="These are the powers of 2x − 1, as in the lesson. Use x as it is.",
                ja="本文と同じ、2x − 1 のべき乗になっています。x をそのまま使ってください。",
            ),
        },
        integers=("x",),
    ),
    "lp_penalty": Exercise(
        lambda _: [
            {"w": np.array(w), "p": p}
            for w, p in (([3.0, -4.0], 1), ([1.0, -2.0, 2.0], 2), ([0.5, -1.5, 0.0, 2.0], 3))
        ],
        lambda w, p: np.linalg.norm(w, p) ** p,
        {
            "no_abs": Mistake(
                lambda w, p: np.sum(w**p),
                en="Negative weights lower this penalty. Take the absolute values first.",
                ja="負の重みで、ペナルティが減っています。先に絶対値をとってください。",
            ),
            "norm": Mistake(
                lambda w, p: np.linalg.norm(w, p),
                en="This is the Lp norm. The penalty is the sum, without the p-th root.",
                ja="Lp ノルムになっています。ペナルティは、p 乗根をとる前の合計です。",
            ),
            "power_of_sum": Mistake(
                lambda w, p: np.abs(w).sum() ** p,
                en="The sum was raised to the power p. Raise each weight first, and then add.",
                ja="合計を p 乗しています。1 つずつ p 乗してから足してください。",
            ),
        },
        integers=("w",),
    ),
    "bandwidth": Exercise(
        lambda _: [{"gamma": gamma} for gamma in (2.0, 50.0, 0.3)],
        lambda gamma: (2 * gamma) ** -0.5,
        {
            "no_root": Mistake(
                lambda gamma: 1 / (2 * gamma),
                en="This is h². Take the square root.",
                ja="h² になっています。平方根をとってください。",
            ),
            "no_two": Mistake(
                lambda gamma: gamma**-0.5,
                en="The factor 2 is missing: γ = 1 / (2h²).",
                ja="係数 2 が抜けています。γ = 1 / (2h²) です。",
            ),
        },
    ),
    "fourier_basis": Exercise(
        _times,
        lambda x, period, k: _waves(x, period, range(1, k + 1)),
        {
            "from_zero": Mistake(
                lambda x, period, k: _waves(x, period, range(k)),
                en="j runs from 0 to k − 1 here. It should run from 1 to k; j = 0 gives constant columns.",
                ja="j が 0 から k − 1 までになっています。1 から k までにしてください。j = 0 では定数の列になります。",
            ),
            "no_period": Mistake(
                lambda x, period, k: _waves(x, 1, range(1, k + 1)),
                en="These waves have period 1. Divide x by the period.",
                ja="周期が 1 の波になっています。x を周期で割ってください。",
            ),
            "no_two_pi": Mistake(
                lambda x, period, k: _waves(x, 2 * np.pi * period, range(1, k + 1)),
                en="The factor 2π is missing. np.sin and np.cos repeat every 2π, not every 1.",
                ja="2π が抜けています。np.sin と np.cos の周期は、1 ではなく 2π です。",
            ),
            "transposed": Mistake(
                lambda x, period, k: _waves(x, period, range(1, k + 1)).T,
                en="Rows and columns are swapped. A design matrix has one row for each x.",
                ja="行と列が逆です。計画行列では、x の値 1 つが 1 行に対応します。",
            ),
        },
        same=_same_columns,
        integers=("x",),
    ),
    "effective_freedom": Exercise(
        _designs,
        _freedom,
        {
            "no_identity": Mistake(
                _freedom_with_lam_everywhere,
                en="λ has been added to every entry of ΦᵀΦ. Multiply it by np.eye, so that it goes on the diagonal only.",
                ja="ΦᵀΦ のすべての成分に λ を足しています。np.eye を掛けて、対角成分だけに足してください。",
            ),
            "no_penalty": Mistake(
                lambda Phi, lam: np.linalg.matrix_rank(Phi),
                en="This is the trace for least squares: λ has had no effect.",
                ja="最小二乗法の場合のトレースになっています。λ が反映されていません。",
            ),
            "intercept": Mistake(
                lambda Phi, lam: _freedom(Phi, lam) + 1,
                en="This is 1 too large. Leave the intercept out.",
                ja="1 だけ大きくなっています。切片は数えません。",
            ),
        },
    ),
    "elastic_net_weight": Exercise(
        _single_weights,
        _elastic_net,
        {
            "threshold": Mistake(
                lambda rho, z, lam1, lam2: _elastic_net(rho, z, 2 * lam1, lam2),
                en="The threshold is λ₁ / 2, not λ₁, because the loss has −2ρw.",
                ja="閾値は λ₁ ではなく λ₁ / 2 です。損失の一次の項が −2ρw だからです。",
            ),
            "sign": Mistake(
                lambda rho, z, lam1, lam2: abs(_elastic_net(rho, z, lam1, lam2)),
                en="The sign is lost. A negative ρ beyond the threshold gives a negative weight.",
                ja="符号が抜けています。ρ が負で、絶対値が閾値を超えるときは、重みも負になります。",
            ),
            "no_dead_zone": Mistake(
                lambda rho, z, lam1, lam2: (rho - np.sign(rho) * lam1 / 2) / (z + lam2),
                en="A small ρ is pushed past zero. When |ρ| is at most λ₁ / 2, the weight is exactly 0.",
                ja="|ρ| が小さいときに、重みが 0 を通り越して逆の符号になっています。|ρ| が λ₁ / 2 以下なら、重みはちょうど 0 です。",
            ),
            "no_ridge": Mistake(
                lambda rho, z, lam1, lam2: _elastic_net(rho, z, lam1, 0),
                en="This is the lasso's weight: λ₂ has had no effect.",
                ja="ラッソの重みになっています。λ₂ が反映されていません。",
            ),
        },
    ),
    "leave_one_out_mse": Exercise(
        _gram_matrices,
        _leave_one_out,
        {
            "not_left_out": Mistake(
                lambda K, y, lam: np.mean((y - _kernel_hat(K, lam) @ y) ** 2),
                en="This is the training error. Each example must be predicted by a fit that has not seen it.",
                ja="訓練誤差になっています。各データは、それを除いて学習したモデルで予測してください。",
            ),
            "sum": Mistake(
                lambda K, y, lam: len(y) * _leave_one_out(K, y, lam),
                en="This is the sum of the squared errors. Divide by n for their mean.",
                ja="二乗誤差の合計になっています。n で割って平均にしてください。",
            ),
            "root": Mistake(
                lambda K, y, lam: np.sqrt(_leave_one_out(K, y, lam)),
                en="This is the RMSE. Return the MSE, without the square root.",
                ja="RMSE になっています。平方根をとらずに MSE を返してください。",
            ),
        },
        integers=("y",),
    ),
    "degree_errors": Exercise(
        _boston_splits,
        _errors,
        {
            "scored_on_train": Mistake(
                lambda train, valid, column, m: _errors(train, train, column, m),
                en="These are the errors on train, which never rise with the degree. Measure them on valid.",
                ja="train での誤差になっています。訓練誤差は、次数を上げても増えることがありません。valid で測ってください。",
            ),
            "fitted_on_valid": Mistake(
                lambda train, valid, column, m: _errors(valid, valid, column, m),
                en="The model was fitted on valid. Fit on train, and use valid only to measure.",
                ja="valid で学習しています。学習には train を使い、valid は評価だけに使ってください。",
            ),
            "standardized_apart": Mistake(
                _errors_scaled_apart(preprocessing.scale),
                en="The scaler was fitted again on valid. Scale valid with the mean and standard deviation of train.",
                ja="標準化に使う平均と標準偏差を、valid で求め直しています。valid も、train の平均と標準偏差で変換してください。",
            ),
            "rescaled_apart": Mistake(
                _errors_scaled_apart(preprocessing.minmax_scale),
                en="valid was scaled by its own range. Scale it with the minimum and maximum of train.",
                ja="valid を、valid 自身の範囲で変換しています。train の最小値と最大値で変換してください。",
            ),
            "top_power_only": Mistake(
                _errors_of_top_power,
                en="Only the highest power is used. A polynomial of degree 3 needs the columns x, x² and x³.",
                ja="最高次の項しか使っていません。3 次の多項式なら、x、x²、x³ の 3 列が必要です。",
            ),
            "no_root": Mistake(
                lambda train, valid, column, m: _errors(train, valid, column, m) ** 2,
                en="These are MSEs. Take the square root for the RMSE.",
                ja="MSE になっています。平方根をとって RMSE にしてください。",
            ),
        },
    ),
}
