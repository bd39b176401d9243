"""Checks of the exercises on nearest neighbors and k-means."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.metrics.cluster import contingency_matrix
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.preprocessing import StandardScaler, scale

from helpers import Array, load_dataset
from mlcourse.practice.comparing import any_order, same_grouping
from mlcourse.practice.exercise import (
    LIBRARIES,
    Arguments,
    Exercise,
    Forbid,
    Mistake,
    Problem,
    Stage,
)

SIZES = ((5, 2, 2), (9, 3, 3), (30, 4, 7))  # rows, features and neighbors
# Age, visits and spending. The first two and the last two spend alike, so only scaling parts them.
SEGMENTS = np.array([[25, 4, 40e3], [65, 16, 40e3], [25, 16, 160e3], [65, 4, 160e3]])
SEGMENT_SPREAD = np.array([1.5, 0.5, 500])
DIAGNOSIS = "malignant"
NO_LESSON = Forbid(lesson=("assign", "update", "lloyd", "kmeans"))

Clustering = tuple[Array, Array]  # the assignment and the centers


def _with_gaps(X: Array, share: float, rng: np.random.Generator) -> Array:
    """Erase a share of the values, but leave each row at least one."""
    lost = rng.random(X.shape) < share
    lost[np.arange(len(X)), rng.integers(X.shape[1], size=len(X))] = False
    return np.where(lost, np.nan, X)


def _rows_and_centers(rng: np.random.Generator) -> list[Arguments]:
    by_hand = {"X": np.array([[1, np.nan], [4, 1], [np.nan, 2]]), "mu": np.array([[0, 9], [3, 0]])}
    drawn = [
        {
            "X": _with_gaps(rng.normal(5, 2, (n, d)).round(2), 0.3, rng),
            "mu": rng.normal(5, 2, (k, d)).round(3),
        }
        for n, d, k in ((12, 3, 2), (40, 4, 3), (80, 5, 4))
    ]
    return [by_hand, *drawn]


def _assign(X: Array, mu: Array, add: Any = np.nansum, size: Any = np.square) -> Array:
    return np.asarray(add(size(X[:, np.newaxis] - mu), axis=2).argmin(axis=1))


def _assigned_rows(rng: np.random.Generator) -> list[Arguments]:
    X = np.array([[1, np.nan], [4, 6], [8, 2], [np.nan, 5]])
    plain = {"X": X, "c": np.array([0, 0, 1, 1]), "mu": np.array([[1.0, 5], [7, 3]])}
    no_value = plain | {"c": np.array([0, 1, 1, 1])}
    empty = plain | {"c": np.array([0, 0, 2, 2]), "mu": np.array([[1.0, 5], [20, 30], [7, 3]])}
    drawn = [case | {"c": _assign(**case)} for case in _rows_and_centers(rng)]
    return [plain, no_value, empty, *({key: case[key] for key in plain} for case in drawn)]


def _average(X: Array, c: Array, mu: Array, how: str = "mean") -> Array:
    found = pd.DataFrame(X).groupby(np.asarray(c)).agg(how).reindex(range(len(mu))).to_numpy()
    return np.where(np.isnan(found), mu, found)


def _average_ignoring_old(X: Array, c: Array, mu: Array, fill: float) -> Array:
    return _average(X, c, np.full(mu.shape, fill))


def _average_of_whole_rows(X: Array, c: Array, mu: Array) -> Array:
    whole = ~np.isnan(X).any(axis=1)
    return _average(X[whole], c[whole], mu)


def _average_spoiled_by_gaps(X: Array, c: Array, mu: Array) -> Array:
    spoiled = _average(np.isnan(X), c, np.zeros(mu.shape)) > 0
    return np.where(spoiled, np.nan, _average(X, c, mu))


def _fit(X: Array, mu: Array, rounds: int = 300) -> Clustering:
    for _ in range(rounds):
        c = _assign(X, mu)
        mu = _average(X, c, mu)
        if np.array_equal(c, _assign(X, mu)):
            break
    return c, mu


def _fit_one_round_and_assign(X: Array, mu: Array) -> Clustering:
    mu = _fit(X, mu, rounds=1)[1]
    return _assign(X, mu), mu


def _runs_to_make(rng: np.random.Generator) -> list[Arguments]:
    X = np.array([[1, 2], [3, np.nan], [8, 5], [10, 7]])
    return [{"X": X, "mu": np.array([[1.0, 2], [3, 2]])}, *_rows_and_centers(rng)[1:]]


def _loss(X: Array, c: Array, mu: Array) -> float:
    return float(np.nansum((X - mu[c]) ** 2))


def _best(X: Array, starts: list[Array], sign: int = 1) -> Clustering:
    return min((_fit(X, mu) for mu in starts), key=lambda run: sign * _loss(X, *run))


def _from_best_start(X: Array, starts: list[Array]) -> Clustering:
    return _fit(X, min(starts, key=lambda mu: _loss(X, _assign(X, mu), mu)))


def _several_starts(rng: np.random.Generator) -> list[Arguments]:
    def distinct(X: Array, shape: tuple[int, ...]) -> Arguments:
        # Runs that end at the same loss could number their clusters differently, so keep one.
        drawn = rng.normal(5, 2, (6, *shape)).round(3)
        by_loss = {round(_loss(X, *_fit(X, mu)), 6): mu for mu in drawn}
        return {"X": X, "starts": list(by_loss.values())}

    corners = np.array([[0, 0], [0, 2], [6, 0], [6, 2], [np.nan, 0.5]])
    starts = [corners[[0, 1]], corners[[0, 3]], np.array([[3.0, 1], [20, 20]])]
    drawn = [distinct(case["X"], case["mu"].shape) for case in _rows_and_centers(rng)[1:]]
    return [{"X": corners, "starts": starts}, *drawn]


def _wines_with_gaps(rng: np.random.Generator) -> list[Arguments]:
    wines = load_dataset("wine").drop(columns="cultivar").to_numpy()
    return [
        {
            "X": _with_gaps(rng.permutation(wines)[:n, -d:], 0.25, rng),
            "start_rows": [rng.permutation(n)[:k].tolist() for _ in range(runs)],
        }
        for n, d, k, runs in ((12, 4, 2, 2), (60, 13, 4, 4), (178, 13, 3, 3))
    ]


def _cluster_as_given(Z: Array, start_rows: list[list[int]]) -> Array:
    return _best(Z, [np.nan_to_num(Z[rows]) for rows in start_rows])[0]


def _cluster_wines(X: Array, start_rows: list[list[int]]) -> Array:
    return _cluster_as_given(scale(X), start_rows)


def _point_pairs(rng: np.random.Generator) -> list[Arguments]:
    drawn = [{"a": rng.normal(0, 5, d).round(1), "b": rng.normal(0, 5, d).round(1)} for d in (3, 6)]
    return [{"a": np.array([1.0, 6.0]), "b": np.array([4.0, 2.0])}, *drawn]


def _queries(rng: np.random.Generator) -> list[Arguments]:
    return [
        {"X": rng.normal(size=(n, d)).round(2), "q": rng.normal(size=d).round(2), "k": k}
        for n, d, k in SIZES
    ]


def _kth(X: Array, q: Array, k: int, metric: Any = "euclidean") -> float:
    return float(np.sort(cdist([q], X, metric)[0])[k - 1])


def _queries_with_targets(rng: np.random.Generator) -> list[Arguments]:
    return [
        {"X": case["X"], "y": rng.normal(5, 3, len(case["X"])).round(1)} | case
        for case in _queries(rng)
    ]


def _regress(X: Array, y: Array, q: Array, k: int, weights: Any = "distance") -> float:
    return float(KNeighborsRegressor(k, weights=weights).fit(X, y).predict([q])[0])


def _weighted_sum(X: Array, y: Array, q: Array, k: int) -> float:
    return _regress(X, y, q, k) * sum(1 / _kth(X, q, rank + 1) for rank in range(k))


def _overlapping_classes(rng: np.random.Generator) -> list[Arguments]:
    labels = {k: rng.permutation(n) % 2 for n, k in ((8, 3), (30, 1), (50, 5), (80, 7))}
    return [
        {"X": (rng.normal(size=(len(y), 2)) + y[:, np.newaxis]).round(3), "y": y, "k": k}
        for k, y in labels.items()
    ]


def _left_out(X: Array, y: Array, k: int) -> float:
    # With no queries, scikit-learn predicts each training row from the others.
    return float(np.mean(KNeighborsClassifier(k).fit(X, y).predict(None) == y))


def _groupings(rng: np.random.Generator) -> list[Arguments]:
    by_hand = {"c": np.array([2, 2, 2, 2, 0, 0, 1]), "y": np.array([0, 0, 0, 1, 1, 1, 0])}
    drawn = [
        {"c": rng.integers(clusters, size=n), "y": rng.integers(classes, size=n)}
        for n, clusters, classes in ((12, 2, 2), (30, 5, 3), (60, 3, 4))
    ]
    return [by_hand, *drawn]


def _purity(c: Array, y: Array) -> float:
    return float(contingency_matrix(c, y).max(axis=1).sum() / len(y))


def _mean_of_cluster_purities(c: Array, y: Array) -> float:
    counts = contingency_matrix(c, y)
    return float(np.mean(counts.max(axis=1) / counts.sum(axis=1)))


def _customers(rng: np.random.Generator) -> list[Arguments]:
    def table(n: int, k: int) -> Array:
        turn, segment = np.divmod(rng.permutation(n), k)
        X = SEGMENTS[segment] + SEGMENT_SPREAD * rng.normal(size=(n, 3))
        # Two levels of spending across each pair of segments give unscaled k-means one clear
        # answer, so that this mistake is recognized from any start.
        paired = segment < k - k % 2
        X[paired, 2] += np.where(turn[paired] % 2, 12e3, -12e3)
        return np.asarray(X.round())

    return [{"X": table(n, k), "k": k} for n, k in ((9, 3), (24, 4), (45, 3))]


def _clusters(X: Array, k: int) -> Array:
    return np.asarray(KMeans(k, n_init=50, random_state=0).fit_predict(X))


def _tumor_splits(rng: np.random.Generator) -> list[Arguments]:
    def split(noise_columns: int, ks: list[int]) -> Arguments:
        noise = pd.DataFrame(rng.normal(size=(len(tumors), noise_columns))).add_prefix("noise")
        rows = tumors.join(noise).sample(frac=1, random_state=rng)
        return {"train": rows[:200], "valid": rows[200:], "ks": ks}

    tumors = load_dataset("cancer")
    return [split(0, [1, 5]), split(10, [1, 3, 15]), split(100, [1, 3, 7, 31])]


def _accuracies(
    train: pd.DataFrame,
    valid: pd.DataFrame,
    ks: list[int],
    prepare: Callable[[Array, Array], tuple[Array, Array]],
) -> Array:
    Z_train, Z_valid = prepare(*(t.drop(columns=DIAGNOSIS).to_numpy() for t in (train, valid)))
    models = (KNeighborsClassifier(k).fit(Z_train, train[DIAGNOSIS]) for k in ks)
    return np.array([model.score(Z_valid, valid[DIAGNOSIS]) for model in models])


def _scaled_by_train(train: Array, valid: Array) -> tuple[Array, Array]:
    scaler = StandardScaler().fit(train)
    return scaler.transform(train), scaler.transform(valid)


def _scaled_by_both(train: Array, valid: Array) -> tuple[Array, Array]:
    both = scale(np.vstack([train, valid]))
    return both[: len(train)], both[len(train) :]


EXERCISES = {
    "assign_with_gaps": Stage(
        _rows_and_centers,
        _assign,
        {
            "gaps_added": Mistake(
                partial(_assign, add=np.sum),
                en="Every row with a gap went to center 0, because its distances are all nan. Add up with np.nansum.",
                ja="欠損値のある行は距離がすべて nan になり、0 番の中心に割り当てられています。np.nansum で合計してください。",
            ),
            "gaps_as_zeros": Mistake(
                lambda X, mu: _assign(np.nan_to_num(X), mu),
                en="The gaps were filled with 0, which favors centers near 0. Leave those columns out of the sum.",
                ja="欠損値を 0 で埋めているため、0 に近い中心が有利になっています。その列は、合計から除いてください。",
            ),
            "manhattan": Mistake(
                partial(_assign, size=np.abs),
                en="This adds up absolute differences. Square the differences.",
                ja="差の絶対値を足しています。差は二乗してください。",
            ),
            "furthest": Mistake(
                partial(_assign, size=lambda difference: -(difference**2)),
                en="This is the furthest center. Use argmin.",
                ja="最も遠い中心を選んでいます。argmin を使ってください。",
            ),
            "distances": Mistake(
                lambda X, mu: np.nansum((X[:, np.newaxis] - mu) ** 2, axis=2).min(axis=1),
                en="These are the smallest squared distances. Return their positions, with argmin in place of min.",
                ja="距離の二乗の最小値を返しています。min ではなく argmin で、その位置（中心の番号）を返してください。",
            ),
        },
        forbid=NO_LESSON,
    ),
    "average_with_gaps": Stage(
        _assigned_rows,
        _average,
        {
            "gaps_averaged": Mistake(
                _average_spoiled_by_gaps,
                en="One gap has made a whole mean nan. Drop the gaps before you average.",
                ja="欠損値が 1 つ混ざっただけで、平均が nan になっています。欠損値を除いてから平均してください。",
            ),
            "gaps_as_zeros": Mistake(
                lambda X, c, mu: _average(np.nan_to_num(X), c, mu),
                en="The gaps count as zeros. Divide by the number of values that are there, not by the number of members.",
                ja="欠損値を 0 として数えています。クラスタの行数ではなく、残っている値の個数で割ってください。",
            ),
            "rows_dropped": Mistake(
                _average_of_whole_rows,
                en="Rows with a gap were dropped whole. Use their other values: skip the gaps column by column.",
                ja="欠損値のある行を、丸ごと捨てています。欠損値は列ごとに飛ばし、残っている値は使ってください。",
            ),
            "nan_without_values": Mistake(
                partial(_average_ignoring_old, fill=np.nan),
                en="Where a cluster has no value in a column, the center has become nan. Keep the old center's value there.",
                ja="クラスタに値が 1 つもない列で、中心が nan になっています。そこでは、更新前の中心の値を使ってください。",
            ),
            "zero_without_values": Mistake(
                partial(_average_ignoring_old, fill=0),
                en="Where a cluster has no value in a column, the center has become 0. Start from a copy of mu, not from zeros.",
                ja="クラスタに値が 1 つもない列で、中心が 0 になっています。0 の配列ではなく、mu のコピーから始めてください。",
            ),
            "sum": Mistake(
                partial(_average, how="sum"),
                en="These are sums. Divide each by the number of values in it.",
                ja="合計になっています。足した値の個数で割ってください。",
            ),
        },
        forbid=NO_LESSON,
    ),
    "fit_with_gaps": Stage(
        _runs_to_make,
        _fit,
        {
            "one_round": Mistake(
                partial(_fit, rounds=1),
                en="This is the state after one round. Repeat until the assignment stays the same, and compare the new one with the old before you overwrite it.",
                ja="1 回だけで止まっています。割り当てが変わらなくなるまで繰り返してください。新旧の割り当ては、上書きする前に比べます。",
            ),
            "stopped_early": Mistake(
                _fit_one_round_and_assign,
                en="The loop stopped although rows had just changed cluster. Stop only when np.array_equal says that none has.",
                ja="割り当てが変わったのに、ループが止まっています。止めるのは、np.array_equal ですべての行が前回と一致したときだけです。",
            ),
            "centers_not_moved": Mistake(
                lambda X, mu: (_assign(X, mu), mu),
                en="The centers have not moved. Store what average_with_gaps returns in mu.",
                ja="中心が動いていません。average_with_gaps が返す値を、mu に代入してください。",
            ),
            "gaps_as_zeros": Mistake(
                lambda X, mu: _fit(np.nan_to_num(X), mu),
                en="The gaps were filled with 0. Pass X to your two functions as it is.",
                ja="欠損値を 0 で埋めています。X は、そのまま 2 つの関数に渡してください。",
            ),
            "swapped": Mistake(
                lambda X, mu: _fit(X, mu)[::-1],
                en="The two results are swapped. Return c first, then mu.",
                ja="返す順番が逆です。c、mu の順に返してください。",
            ),
        },
        forbid=NO_LESSON,
    ),
    "best_of_starts": Stage(
        _several_starts,
        _best,
        {
            "first": Mistake(
                lambda X, starts: _fit(X, starts[0]),
                en="This is the first run. Try every start, and compute the loss with np.nansum: a loss of nan cannot be compared.",
                ja="最初の回の結果です。すべての初期値を試し、損失は np.nansum で求めてください。損失が nan だと、大小を比べられません。",
            ),
            "last": Mistake(
                lambda X, starts: _fit(X, starts[-1]),
                en="This is the last run, not the one with the smallest loss. Whenever a run is the best so far, store its loss, c and mu.",
                ja="損失が最小の回ではなく、最後の回の結果です。損失がそれまでで最小になるたびに、その損失と c、mu を覚えておいてください。",
            ),
            "largest": Mistake(
                partial(_best, sign=-1),
                en="This is the run with the largest loss. Keep the smallest.",
                ja="損失が最大の回を選んでいます。最小の回を選んでください。",
            ),
            "loss_at_start": Mistake(
                _from_best_start,
                en="The starts were compared before fitting. Compare the losses at the end of each run.",
                ja="初期値の時点での損失を比べています。fit_with_gaps を実行したあとの損失で比べてください。",
            ),
        },
        forbid=NO_LESSON,
    ),
    "cluster_wines": Stage(
        _wines_with_gaps,
        _cluster_wines,
        {
            "unscaled": Mistake(
                _cluster_as_given,
                en="The columns were not standardized, so proline decides everything. Use np.nanmean and np.nanstd with axis=0.",
                ja="標準化していないため、プロリンだけでクラスタが決まっています。np.nanmean と np.nanstd に axis=0 を付けて使ってください。",
                omits=True,
            ),
            "data_filled": Mistake(
                lambda X, start_rows: _cluster_as_given(np.nan_to_num(scale(X)), start_rows),
                en="The gaps of the whole table were filled. Fill only the starts, and leave the gaps in Z.",
                ja="表全体の欠損値を埋めています。0 に置き換えるのは初期値だけで、Z の欠損値は残してください。",
            ),
            "plain_mean": Mistake(
                lambda X, start_rows: _cluster_as_given((X - X.mean(0)) / X.std(0), start_rows),
                en="With a plain mean, one gap turns its whole column into nan. Standardize with np.nanmean and np.nanstd.",
                ja="普通の平均を使うと、欠損値が 1 つあるだけで、その列全体が nan になります。np.nanmean と np.nanstd で標準化してください。",
            ),
            "no_axis": Mistake(
                lambda X, start_rows: _cluster_as_given(
                    (X - np.nanmean(X)) / np.nanstd(X), start_rows
                ),
                en="One mean and one standard deviation were used for the whole table. Give axis=0, to get one for each column.",
                ja="表全体で 1 つの平均と標準偏差を使っています。axis=0 を付けて、列ごとに求めてください。",
            ),
            "gaps_in_starts": Mistake(
                lambda X, start_rows: _best(scale(X), [scale(X)[rows] for rows in start_rows])[0],
                en="The starts still have gaps, which makes those centers seem too near. Replace their gaps with 0.",
                ja="初期値に欠損値が残っているため、その中心までの距離が短く見積もられています。初期値の欠損値を 0 に置き換えてください。",
            ),
            "first_start": Mistake(
                lambda X, start_rows: _cluster_wines(X, start_rows[:1]),
                en="Only the first start was used. Make a start of every item of start_rows, and pass them all to best_of_starts.",
                ja="最初の初期値しか使っていません。start_rows のすべての要素から初期値を作り、best_of_starts に渡してください。",
            ),
        },
        same=same_grouping,
        forbid=NO_LESSON,
    ),
    "point_distance": Exercise(
        _point_pairs,
        lambda a, b: np.linalg.norm(a - b),
        {
            "squared": Mistake(
                lambda a, b: np.sum((a - b) ** 2),
                en="This is the squared distance. Take the square root.",
                ja="距離の二乗になっています。平方根をとってください。",
            ),
            "root_first": Mistake(
                lambda a, b: np.sum(np.abs(a - b)),
                en="This adds up absolute differences. Add the squares first, and take the root last.",
                ja="差の絶対値の和になっています。先に二乗を合計し、最後に平方根をとってください。",
            ),
            "sum_first": Mistake(
                lambda a, b: abs(np.sum(a - b)),
                en="The differences were added before squaring, so they cancel. Square each one first.",
                ja="二乗する前に足しているため、差が打ち消し合っています。先に、それぞれの差を二乗してください。",
            ),
            "mean": Mistake(
                lambda a, b: np.sqrt(np.mean((a - b) ** 2)),
                en="The squares were averaged. Add them up.",
                ja="二乗を平均しています。合計してください。",
            ),
        },
        forbid=Forbid(routines=(*LIBRARIES, "numpy.linalg")),
        integers=("a", "b"),
    ),
    "centers_after_one_round": Problem(
        [2, 10],
        {
            "not_moved": Mistake(
                [1, 6],
                en="These are the starting centers. Move each to the mean of its members.",
                ja="初期値のままです。各中心を、所属する数の平均に移してください。",
            ),
            "converged": Mistake(
                [3, 12.5],
                en="This is where the second round ends. In the first, 5 is nearer to 6 than to 1.",
                ja="これは 2 回目の更新の結果です。1 回目の割り当てでは、5 は 1 よりも 6 に近いことに注意してください。",
            ),
            "median": Mistake(
                [2, 9],
                en="9 is the middle one of the second cluster, not its mean. Add up its members and divide by 3.",
                ja="9 は 2 つ目のクラスタの中央の値で、平均ではありません。所属する数を合計して、3 で割ってください。",
            ),
            "sums": Mistake(
                [4, 30],
                en="These are the sums. Divide each by the number of members.",
                ja="合計になっています。所属する数の個数で割ってください。",
            ),
        },
        accept=any_order,
    ),
    "kth_distance": Exercise(
        _queries,
        _kth,
        {
            "squared": Mistake(
                lambda X, q, k: _kth(X, q, k) ** 2,
                en="This is the squared distance. Take the square root.",
                ja="距離の二乗になっています。平方根をとってください。",
            ),
            "one_too_far": Mistake(
                lambda X, q, k: _kth(X, q, k + 1),
                en="This is the distance to the next neighbor out. Indices start at 0, so the k-th is at k − 1.",
                ja="1 つ先の近傍までの距離になっています。添字は 0 から始まるので、k 番目の添字は k − 1 です。",
            ),
            "manhattan": Mistake(
                lambda X, q, k: _kth(X, q, k, "cityblock"),
                en="This adds up absolute differences, the Manhattan distance. Square them, add, and take the root.",
                ja="差の絶対値の和、つまりマンハッタン距離になっています。差を二乗して足し、平方根をとってください。",
            ),
            "unsorted": Mistake(
                lambda X, q, k: np.linalg.norm(X[k - 1] - q),
                en="This is the distance to the k-th row of X. Sort the distances first.",
                ja="X の k 行目までの距離になっています。先に距離を小さい順に並べてください。",
            ),
        },
        integers=("X",),
    ),
    "weighted_prediction": Exercise(
        _queries_with_targets,
        _regress,
        {
            "unweighted": Mistake(
                lambda X, y, q, k: _regress(X, y, q, k, "uniform"),
                en="This is the plain mean of the neighbors: the distances have had no effect.",
                ja="近傍の単純な平均になっています。距離による重みが反映されていません。",
            ),
            "not_inverted": Mistake(
                lambda X, y, q, k: _regress(X, y, q, k, lambda d: d),
                en="The distances themselves are the weights, so far rows count more. Use 1 / distance.",
                ja="距離をそのまま重みにしているため、遠い点ほど重くなっています。距離の逆数を使ってください。",
            ),
            "squared": Mistake(
                lambda X, y, q, k: _regress(X, y, q, k, lambda d: d**-2),
                en="The weights are 1 / squared distance. Take the square root first.",
                ja="重みが距離の二乗の逆数になっています。先に平方根をとってください。",
            ),
            "sum": Mistake(
                _weighted_sum,
                en="This is a weighted sum. Divide by the sum of the weights to make it a mean.",
                ja="重み付きの和になっています。重みの合計で割って、平均にしてください。",
            ),
            "divided_by_k": Mistake(
                lambda X, y, q, k: _weighted_sum(X, y, q, k) / k,
                en="The weighted sum is divided by k. Divide by the sum of the weights.",
                ja="重み付きの和を k で割っています。重みの合計で割ってください。",
            ),
            "targets_unsorted": Mistake(
                lambda X, y, q, k: np.average(
                    y[:k], weights=[1 / _kth(X, q, r + 1) for r in range(k)]
                ),
                en="The distances are sorted, but the targets are not. Pick both with the same indices, from argsort.",
                ja="距離だけを並べ替えていて、y との対応が崩れています。argsort で得た同じ添字で、両方を取り出してください。",
            ),
        },
        integers=("y",),
    ),
    "leave_one_out_accuracy": Exercise(
        _overlapping_classes,
        _left_out,
        {
            "own_vote": Mistake(
                lambda X, y, k: KNeighborsClassifier(k).fit(X, y).score(X, y),
                en="This is the training accuracy: each row votes for itself. Leave it out of its own neighbors.",
                ja="各データが自分自身に投票していて、訓練データでの正解率になっています。近傍から自分を除いてください。",
            ),
            "error_rate": Mistake(
                lambda X, y, k: 1 - _left_out(X, y, k),
                en="This is the share of rows that are wrong. Return the share that are right.",
                ja="誤り率になっています。正解した割合を返してください。",
            ),
            "count": Mistake(
                lambda X, y, k: len(y) * _left_out(X, y, k),
                en="This is the number of rows that are right. Divide by the number of rows.",
                ja="正解した件数になっています。データの件数で割ってください。",
            ),
        },
    ),
    "purity": Exercise(
        _groupings,
        _purity,
        {
            "numbers_as_classes": Mistake(
                lambda c, y: np.mean(c == y),
                en="This compares cluster numbers with classes, but the numbers are arbitrary. Find each cluster's most common class.",
                ja="クラスタの番号をクラスと直接比べていますが、番号に意味はありません。クラスタごとに最も多いクラスを調べてください。",
            ),
            "axis": Mistake(
                lambda c, y: _purity(y, c),
                en="This takes each class's most common cluster: the axis is the wrong one. Take each cluster's most common class.",
                ja="集計の軸が逆で、クラスごとに最大の件数をとっています。クラスタごとに、最も多いクラスの件数を数えてください。",
            ),
            "mean_of_clusters": Mistake(
                _mean_of_cluster_purities,
                en="This averages the clusters' shares, so a small cluster counts as much as a large one. Add up the counts, then divide by n.",
                ja="クラスタごとの割合を平均しているため、小さいクラスタも大きいクラスタと同じ重みになっています。件数を合計してから n で割ってください。",
            ),
            "count": Mistake(
                lambda c, y: len(y) * _purity(c, y),
                en="This is a number of rows. Divide by n to get a share.",
                ja="件数になっています。n で割って割合にしてください。",
            ),
        },
    ),
    "segment": Exercise(
        _customers,
        lambda X, k: _clusters(scale(X), k),
        {
            "unscaled": Mistake(
                _clusters,
                en="These clusters are just ranges of spending, whose numbers dwarf the others. Standardize the columns first.",
                ja="購入額の値が桁違いに大きいため、購入額だけでクラスタが決まっています。先に各列を標準化してください。",
                omits=True,
            ),
            "axis": Mistake(
                lambda X, k: _clusters(scale(X, axis=1), k),
                en="Each row has been standardized: the axis is the wrong one. Standardize each column.",
                ja="行ごとに標準化していて、軸が逆です。列ごとに標準化してください。",
            ),
        },
        same=same_grouping,
        integers=("X",),
    ),
    "validation_accuracies": Exercise(
        _tumor_splits,
        lambda train, valid, ks: _accuracies(train, valid, ks, _scaled_by_train),
        {
            "unscaled": Mistake(
                lambda train, valid, ks: _accuracies(train, valid, ks, lambda a, b: (a, b)),
                en="The features have not been standardized, so the columns with the largest numbers decide the distances.",
                ja="標準化していないため、値の大きい列だけで距離が決まっています。",
                omits=True,
            ),
            "scaler_refitted": Mistake(
                lambda train, valid, ks: _accuracies(
                    train, valid, ks, lambda a, b: (scale(a), scale(b))
                ),
                en="The scaler was fitted again on valid, so the two parts are on different scales. Fit on train, and only transform valid.",
                ja="標準化の平均と標準偏差を valid で求め直しているため、2 つのデータの尺度がずれています。train で fit し、valid には transform だけを行ってください。",
            ),
            "scaler_on_both": Mistake(
                lambda train, valid, ks: _accuracies(train, valid, ks, _scaled_by_both),
                en="The scaler was fitted on train and valid together, which is leakage. Fit it on train only.",
                ja="train と valid を合わせて標準化していて、リークになっています。train だけで fit してください。",
            ),
            "scored_on_train": Mistake(
                lambda train, valid, ks: _accuracies(train, train, ks, _scaled_by_train),
                en="These are the accuracies on train, where each row is its own neighbor. Measure them on valid.",
                ja="train での正解率になっていて、各データが自分自身を近傍に数えています。valid で測ってください。",
            ),
            "label_as_feature": Mistake(
                lambda train, valid, ks: _accuracies(
                    train.assign(leak=train[DIAGNOSIS]),
                    valid.assign(leak=valid[DIAGNOSIS]),
                    ks,
                    _scaled_by_train,
                ),
                en="The malignant column is among the features, so the model sees the answer. Drop it first.",
                ja="説明変数に malignant 列が入っていて、モデルに答えが見えています。先にこの列を除いてください。",
            ),
        },
    ),
}
