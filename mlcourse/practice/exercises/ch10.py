"""Checks of the exercises on hierarchical clustering, Gaussian mixtures and t-SNE."""

from functools import partial

import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import logsumexp, softmax
from scipy.stats import norm

from helpers import Array
from mlcourse.practice.exercise import Arguments, Exercise, Forbid, Mistake, Problem, Stage

SHAPES = ((4, 1, 2), (12, 2, 3), (30, 4, 2))  # rows, features, components
NO_LESSON = Forbid(lesson=("e_step", "m_step", "fit_mixture"))


def _mixtures(rng: np.random.Generator) -> list[Arguments]:
    return [
        {
            "X": rng.normal(0, 2, (n, d)).round(1),
            "pi": np.array([0.25, 0.75] if k == 2 else [0.2, 0.5, 0.3]),
            "mu": rng.normal(size=(k, d)).round(1),
            "var": rng.uniform(1.5, 4, (k, d)).round(1),
        }
        for n, d, k in SHAPES
    ]


def _log_table(X: Array, pi: Array, mu: Array, var: Array) -> Array:
    return np.asarray(np.log(pi) + norm.logpdf(X[:, np.newaxis], mu, np.sqrt(var)).sum(axis=2))


def _tables_of_logs(rng: np.random.Generator) -> list[Arguments]:
    far = np.array([[-1000.0, -1001.0], [-2002.0, -2000.0], [-5000.0, -900.0]])
    tables = np.array([[-1.0, -2.0]]), rng.normal(-4, 2, (5, 3)).round(1), far
    return [{"A": A} for A in tables]


def _shifted_total(A: Array, shift: float) -> Array:
    with np.errstate(divide="ignore"):
        return np.asarray(shift + np.log(np.exp(A - shift).sum(axis=1)))


def _round(
    X: Array, pi: Array, mu: Array, var: Array, slip: str = ""
) -> tuple[Array, Array, Array]:
    R = softmax(_log_table(X, pi, mu, var), axis=1)
    counts = R.sum(axis=0)
    weights = R / (len(X) if slip == "all_rows" else counts)
    means = weights.T @ X
    squares = (X[:, np.newaxis] - (mu if slip == "old_means" else means)) ** 2
    spread = np.sum(weights[:, :, np.newaxis] * squares, axis=0)
    shares = counts if slip == "counts" else counts / len(X)
    return shares, means, spread + (0 if slip == "no_floor" else 0.01)


def _new_rows(rng: np.random.Generator) -> list[Arguments]:
    cases: list[Arguments] = [
        {
            "X_normal": rng.normal(size=(3 * n, d)).round(2),
            "X_new": rng.normal(0, 2, (n, d)).round(1),
            "mu": rng.normal(size=(k, d)).round(1),
            "steps": steps,
        }
        for (n, d, k), steps in zip(SHAPES, (2, 3, 5), strict=True)
    ]
    # Rows this close together have a density above 1, and so a negative strangeness.
    return [*cases, cases[1] | {name: cases[1][name] / 10 for name in ("X_normal", "X_new")}]


def _fitted_table(X_normal: Array, X_new: Array, mu: Array, steps: int) -> Array:
    pi, var = np.full(len(mu), 1 / len(mu)), np.ones(mu.shape)
    for _ in range(steps):
        pi, mu, var = _round(X_normal, pi, mu, var)
    return _log_table(X_new, pi, mu, var)


def _strangeness(X_normal: Array, X_new: Array, mu: Array, steps: int) -> Array:
    return np.asarray(-logsumexp(_fitted_table(X_normal, X_new, mu, steps), axis=1))


def _cuts(rng: np.random.Generator) -> list[Arguments]:
    heights = np.array([1.0, 2.0, 3.0, 6.0])
    cases: list[Arguments] = [{"heights": heights, "cut": cut} for cut in (4.5, 0.5, 7.0)]
    return [*cases, {"heights": np.sort(rng.uniform(0, 9, 12)), "cut": 3.0}]


def _merges(rng: np.random.Generator) -> list[Arguments]:
    rows = (2.0, 6.0, 3, 1), (5.5, 4.0, 2, 7), (3.0, 8.0, 10, 4)
    return [dict(zip(("d_ac", "d_bc", "n_a", "n_b"), row, strict=True)) for row in rows]


def _lines(rng: np.random.Generator) -> list[Arguments]:
    return [
        {"pi": case["pi"], "mu": 2.0 * rng.permutation(len(case["pi"])), "var": case["var"][:, 0]}
        for case in _mixtures(rng)
    ]


def _fits(rng: np.random.Generator) -> list[Arguments]:
    rows = (50.0, 20, 2, 2), (950.5, 300, 3, 4), (2100.0, 178, 13, 3), (30.0, 15, 1, 1)
    return [dict(zip("Endk", row, strict=True)) for row in rows]


def _bic(E: float, n: int, d: int, k: int) -> float:
    return float(2 * E + (k - 1 + k * d + k * d * (d + 1) / 2) * np.log(n))


def _maps(rng: np.random.Generator) -> list[Arguments]:
    tables = (rng.normal(size=(n, 4)).round(3) for n in (6, 15, 40))
    return [{"X": X, "Y": X[:, :2].copy(), "m": m} for X, m in zip(tables, (2, 4, 7), strict=True)]


def _nearest(X: Array, m: int, first: int = 1) -> Array:
    return np.argsort(cdist(X, X), axis=1)[:, first : first + m]


def _kept(X: Array, Y: Array, m: int, first: int = 1) -> float:
    pairs = zip(_nearest(X, m, first), _nearest(Y, m, first), strict=True)
    return float(np.mean([np.isin(a, b) for a, b in pairs]))


EXERCISES = {
    "log_table": Stage(
        _mixtures,
        _log_table,
        {
            "no_weights": Mistake(
                lambda X, pi, mu, var: _log_table(X, np.ones(len(pi)), mu, var),
                en="The mixing weights are missing. Add log(pi[j]) to column j.",
                ja="混合係数が入っていません。第 j 列に log(pi[j]) を足してください。",
            ),
            "squared_variance": Mistake(
                lambda X, pi, mu, var: _log_table(X, pi, mu, var**2),
                en="var already holds variances. Do not square it.",
                ja="var はすでに分散です。二乗せずに使ってください。",
            ),
            "no_width": Mistake(
                lambda X, pi, mu, var: (
                    _log_table(X, pi, mu, var) + np.log(2 * np.pi * var).sum(axis=1) / 2
                ),
                en="The term log(2πv) is missing. It makes a wide component lower.",
                ja="log(2πv) の項が抜けています。幅の広い成分ほど密度を低くする項です。",
            ),
            "two_pis": Mistake(
                lambda X, pi, mu, var: (
                    _log_table(X, pi, mu, var) - X.shape[1] / 2 * np.log(pi / np.pi)
                ),
                en="The π in 2πv is the constant np.pi, not the mixing weight pi[j].",
                ja="2πv の π は、混合係数の pi[j] ではなく、円周率の np.pi です。",
            ),
        },
        forbid=NO_LESSON,
        integers=("X",),
    ),
    "log_total": Stage(
        _tables_of_logs,
        lambda A: logsumexp(A, axis=1),
        {
            "underflow": Mistake(
                partial(_shifted_total, shift=0),
                en="The exponentials rounded to 0. Subtract each row's largest entry first.",
                ja="指数関数の値が 0 に丸められています。先に各行の最大値を引いてください。",
            ),
            "one_maximum": Mistake(
                lambda A: _shifted_total(A, A.max()),
                en="One maximum for the whole table leaves low rows at 0. Take one for each row.",
                ja="表全体の最大値では、値の小さい行が 0 になります。行ごとに求めてください。",
            ),
            "not_added_back": Mistake(
                lambda A: logsumexp(A, axis=1) - A.max(axis=1),
                en="Add the largest entry back after taking the logarithm.",
                ja="対数をとったあとで、引いておいた最大値を足してください。",
            ),
            "sum_of_logs": Mistake(
                lambda A: A.sum(axis=1),
                en="Adding logarithms multiplies the densities. Here they must be added.",
                ja="対数を足すと、密度の積になります。求めるのは密度の和の対数です。",
            ),
        },
        forbid=NO_LESSON,
    ),
    "diagonal_round": Stage(
        _mixtures,
        _round,
        {
            "old_means": Mistake(
                partial(_round, slip="old_means"),
                en="The variances are measured around the old means. Use the new ones.",
                ja="分散を古い平均で求めています。新しい平均を使ってください。",
            ),
            "no_floor": Mistake(
                partial(_round, slip="no_floor"),
                en="Add 0.01 to each variance.",
                ja="それぞれの分散に 0.01 を足してください。",
            ),
            "all_rows": Mistake(
                partial(_round, slip="all_rows"),
                en="Divide the weighted sums by the component's n_j, not by the number of rows.",
                ja="重み付きの和は、全体の件数ではなく、その成分の n_j で割ります。",
            ),
            "counts": Mistake(
                partial(_round, slip="counts"),
                en="The weights must add up to 1. Divide n_j by the number of rows.",
                ja="混合係数の合計は 1 です。n_j を全体の件数で割ってください。",
            ),
        },
        forbid=NO_LESSON,
        integers=("X",),
    ),
    "strangeness": Stage(
        _new_rows,
        _strangeness,
        {
            "one_round": Mistake(
                lambda X_normal, X_new, mu, steps: _strangeness(X_normal, X_new, mu, 1),
                en="This is one round. Pass each round's pi, mu and var to the next.",
                ja="1 回分しか進んでいません。求めた pi、mu、var を次の回に渡してください。",
            ),
            "fitted_on_new": Mistake(
                lambda X_normal, X_new, mu, steps: _strangeness(X_new, X_new, mu, steps),
                en="The mixture was fitted to X_new. Fit it to X_normal.",
                ja="X_new で学習しています。学習には X_normal を使ってください。",
            ),
            "best_component": Mistake(
                lambda X_normal, X_new, mu, steps: (
                    -_fitted_table(X_normal, X_new, mu, steps).max(axis=1)
                ),
                en="This uses only the likeliest component. Add all of them with log_total.",
                ja="最大の成分しか使っていません。log_total で全成分を足してください。",
            ),
        },
        forbid=NO_LESSON,
    ),
    "complete_heights": Problem(
        [2, 3, 10],
        {
            "single": Mistake(
                [2, 3, 5],
                en="That is single linkage. Take the farthest pair.",
                ja="それは最短距離法の答えです。最も遠い組の距離を使ってください。",
            ),
            "average": Mistake(
                [2, 3, 7.5],
                en="That is average linkage. Take the farthest pair.",
                ja="それは群平均法の答えです。最も遠い組の距離を使ってください。",
            ),
            "in_a_row": Mistake(
                [2, 7, 10],
                en="After the first merge, the houses at 7 and 10 are the closest two clusters.",
                ja="最初の併合のあと、最も近いクラスタは、位置 7 と 10 の家です。",
            ),
        },
    ),
    "clusters_left": Exercise(
        _cuts,
        lambda heights, cut: 1 + np.sum(heights > cut),
        {
            "no_root": Mistake(
                lambda heights, cut: np.sum(heights > cut),
                en="Even with no merge above the cut, there is one cluster. Add 1.",
                ja="切る高さより上に併合がなくても、クラスタは 1 つあります。1 を足してください。",
            ),
            "below": Mistake(
                lambda heights, cut: 1 + np.sum(heights < cut),
                en="The merges below the cut stay merged. Count those above it.",
                ja="切る高さより下の併合は、そのまま残ります。上にある併合を数えてください。",
            ),
            "merges": Mistake(
                lambda heights, cut: np.sum(heights < cut),
                en="This is the number of merges made. Each takes one cluster away from the len(heights) + 1 at the start.",
                ja="済んだ併合の回数になっています。クラスタは len(heights) + 1 個から始まり、併合のたびに 1 つ減ります。",
            ),
        },
    ),
    "merged_average": Exercise(
        _merges,
        lambda d_ac, d_bc, n_a, n_b: np.average([d_ac, d_bc], weights=[n_a, n_b]),
        {
            "unweighted": Mistake(
                lambda d_ac, d_bc, n_a, n_b: (d_ac + d_bc) / 2,
                en="The larger cluster has more pairs with C. Weight by the sizes.",
                ja="大きいクラスタほど、C との組が多くなります。件数で重み付けしてください。",
            ),
            "swapped": Mistake(
                lambda d_ac, d_bc, n_a, n_b: np.average([d_ac, d_bc], weights=[n_b, n_a]),
                en="The weights are swapped: d_ac goes with n_a.",
                ja="重みが逆です。d_ac に掛けるのは n_a です。",
            ),
        },
    ),
    "mixture_variance": Exercise(
        _lines,
        lambda pi, mu, var: pi @ (var + mu**2) - (pi @ mu) ** 2,
        {
            "within_only": Mistake(
                lambda pi, mu, var: pi @ var,
                en="This is only the spread within the components. Their means differ too.",
                ja="成分内のばらつきしか入っていません。成分の平均どうしのばらつきも足します。",
            ),
            "plain_mean": Mistake(
                lambda pi, mu, var: pi @ (var + (mu - mu.mean()) ** 2),
                en="The overall mean must be weighted by pi too.",
                ja="全体の平均も、pi で重み付けして求めてください。",
            ),
            "sum_of_variables": Mistake(
                lambda pi, mu, var: pi**2 @ var,
                en="That is the variance of a weighted sum. A mixture draws from one component.",
                ja="それは重み付きの和の分散です。混合分布では、成分を 1 つ選んで値を取り出します。",
            ),
        },
    ),
    "full_bic": Exercise(
        _fits,
        _bic,
        {
            "all_weights": Mistake(
                lambda E, n, d, k: _bic(E, n, d, k) + np.log(n),
                en="The last weight follows from the others, so only k − 1 are free.",
                ja="最後の混合係数はほかの値から決まるので、自由なのは k − 1 個です。",
            ),
            "whole_matrix": Mistake(
                lambda E, n, d, k: 2 * E + (k - 1 + k * d + k * d * d) * np.log(n),
                en="A covariance matrix is symmetric, so it has d(d + 1)/2 free entries.",
                ja="分散共分散行列は対称なので、自由な要素は d(d + 1)/2 個です。",
            ),
            "single_loss": Mistake(
                lambda E, n, d, k: _bic(E, n, d, k) - E,
                en="BIC starts with 2E, not E.",
                ja="BIC の第 1 項は、E ではなく 2E です。",
            ),
            "every_number": Mistake(
                lambda E, n, d, k: 2 * E + k * (1 + d + d * d) * np.log(n),
                en="This counts every number. The last weight follows from the others, and a covariance matrix is symmetric.",
                ja="すべての値を数えています。最後の混合係数はほかの値から決まり、分散共分散行列は対称です。",
            ),
        },
    ),
    "neighbors_kept": Exercise(
        _maps,
        _kept,
        {
            "itself": Mistake(
                partial(_kept, first=0),
                en="Each row is counted as its own neighbor. Skip the first place.",
                ja="自分自身を近傍に数えています。並べたときの先頭を除いてください。",
            ),
            "same_rank": Mistake(
                lambda X, Y, m: np.mean(_nearest(X, m) == _nearest(Y, m)),
                en="This asks for the same rank too. A neighbor counts in any of the m places.",
                ja="順位まで比べています。m 個の中に入っていれば、順位は問いません。",
            ),
            "count": Mistake(
                lambda X, Y, m: m * _kept(X, Y, m),
                en="This is the number of neighbors kept. Divide by m for the share.",
                ja="保たれた近傍の個数になっています。m で割って、割合にしてください。",
            ),
        },
    ),
}
