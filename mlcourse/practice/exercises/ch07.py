"""Checks of the exercises on metrics and distances."""

from functools import partial
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist, cityblock, dice, jaccard
from scipy.stats import gmean
from sklearn.decomposition import PCA
from sklearn.metrics import f1_score, precision_recall_curve, precision_score, recall_score

from helpers import Array, load_dataset
from mlcourse.practice.exercise import (
    LIBRARIES,
    Arguments,
    Exercise,
    Forbid,
    Mistake,
    Problem,
    Stage,
)


def _masks(rng: np.random.Generator) -> list[Arguments]:
    by_hand = {"A": np.array([[1, 1, 0], [1, 0, 0]]) > 0, "B": np.array([[0, 1, 1], [0, 0, 0]]) > 0}
    drawn = ({"A": rng.random((n, n)) < 0.5, "B": rng.random((n, n)) < 0.4} for n in (5, 8, 12))
    return [by_hand, *drawn]


def _confusions(rng: np.random.Generator) -> list[Arguments]:
    drawn = (rng.integers(6, size=(n, n)) + np.diag(rng.integers(1, 40, size=n)) for n in (3, 4, 6))
    return [{"M": M} for M in (np.array([[6, 2], [1, 1]]), *drawn)]


def _f1(M: Array, average: str = "weighted") -> float:
    actual, predicted = np.indices(M.shape).reshape(2, -1)
    return float(f1_score(actual, predicted, average=average, sample_weight=M.ravel()))


def _point_sets(rng: np.random.Generator) -> list[Arguments]:
    return [
        {"Q": rng.integers(-4, 5, (queries, d)) * 1.0, "X": rng.integers(-4, 5, (n, d)) * 1.0}
        # The last is large enough for a three-dimensional array to show in the memory used.
        for queries, n, d in ((2, 3, 2), (4, 4, 3), (6, 9, 5), (120, 130, 140))
    ]


def _sentences(rng: np.random.Generator) -> list[Arguments]:
    by_hand = {"perplexities": np.array([2.0, 16.0]), "lengths": np.array([2, 1])}
    drawn = (
        {"perplexities": rng.uniform(2, 90, n).round(1), "lengths": rng.integers(1, 30, n)}
        for n in (3, 8, 60)
    )
    return [by_hand, *drawn]


def _lists(rng: np.random.Generator) -> list[Arguments]:
    # No N shares a factor with 10, so rounding cannot decide whether a recall reaches a level.
    def hits(length: int, count: int) -> Array:
        return rng.permutation(np.arange(length) < count).astype(int)

    drawn = ({"hits": hits(n, count), "N": N} for n, count, N in ((9, 5, 7), (25, 9, 13)))
    return [{"hits": np.array([1, 0, 0, 1, 1]), "N": 3}, *drawn]


def _sampled_ap(hits: Array, N: int, levels: range = range(11)) -> float:
    # The last point of scikit-learn's curve belongs to no rank.
    precision, recall = (a[:-1] for a in precision_recall_curve(hits, -np.arange(len(hits)))[:2])
    recall = recall * hits.sum() / N
    return float(np.mean([precision[recall >= level / 10].max(initial=0) for level in levels]))


def _digit_searches(rng: np.random.Generator) -> list[Arguments]:
    digits = load_dataset("digits")
    X, y = digits.drop(columns="digit").to_numpy(), digits["digit"].to_numpy()
    cases = []
    for count in (2, 5, 12):
        stored, asked = np.split(rng.permutation(len(y))[:240], [200])
        rows = {"X": X[stored], "y": y[stored], "Q": X[asked], "y_query": y[asked]}
        cases.append({**rows, "n_components": count})
    return cases


def _search_score(
    X: Array, y: Array, Q: Array, y_query: Array, n_components: int, slip: str = ""
) -> float:
    pca = PCA(n_components).fit(np.vstack([X, Q]) if slip == "fitted_on_both" else X)
    queries = PCA(n_components).fit_transform(Q) if slip == "refitted" else pca.transform(Q)
    hits = y[cdist(queries, pca.transform(X)).argsort(axis=1)] == y_query[:, np.newaxis]
    if slip == "first_only":
        return float(hits[:, 0].mean())
    ranks = (np.flatnonzero(row) + 1 for row in hits)
    return float(np.mean([np.mean(np.arange(1, len(r) + 1) / r) for r in ranks]))


def _pairs(rng: np.random.Generator) -> list[Arguments]:
    drawn = ({"a": rng.normal(size=d).round(1), "b": rng.normal(size=d).round(1)} for d in (4, 9))
    return [{"a": np.array([1, 5]), "b": np.array([4, 1])}, *drawn]


def _rows_and_planes(rng: np.random.Generator) -> list[Arguments]:
    by_hand = {"X": np.array([[2, 3], [-1, -4], [2, 2]]), "planes": np.array([[1, 0], [1, -1]])}
    drawn = (
        {"X": 3 * rng.normal(size=(n, d)), "planes": rng.normal(size=(bits, d))}
        for n, d, bits in ((5, 3, 4), (12, 6, 8))
    )
    return [by_hand, *drawn]


def _codes(X: Array, planes: Array) -> Array:
    return np.asarray(X @ planes.T > 0, dtype=int)


def _code_tables(rng: np.random.Generator) -> list[Arguments]:
    codes = np.array([[0, 1, 1], [1, 0, 1], [0, 1, 0], [0, 0, 0]])
    drawn = (
        {"code": rng.integers(2, size=bits), "codes": rng.integers(2, size=(n, bits)), "size": size}
        for n, bits, size in ((8, 6, 1), (30, 12, 5), (60, 16, 20), (5, 4, 5))
    )
    by_hand = ({"code": codes[1], "codes": codes, "size": size} for size in (2, 1))
    return [*by_hand, *drawn]


def _within_limit(distances: Array, size: int) -> Array:
    return np.flatnonzero(distances <= np.sort(distances)[:size].max())


def _shortlist(code: Array, codes: Array, size: int) -> Array:
    return _within_limit(cdist([code], codes, "hamming")[0], size)


def _hashed_searches(rng: np.random.Generator) -> list[Arguments]:
    return [
        {
            "Q": rng.normal(size=(queries, d)).round(2),
            "X": rng.normal(size=(n, d)).round(2),
            "planes": rng.normal(size=(bits, d)),
            "size": size,
        }
        for queries, n, d, bits, size in ((2, 6, 2, 3, 2), (8, 30, 4, 6, 4), (25, 80, 8, 8, 5))
    ]


def _hashed_search(
    Q: Array, X: Array, planes: Array, size: int, metric: Any = "cosine", slip: str = ""
) -> Array:
    codes, found = _codes(X, planes), []
    for distances, code in zip(cdist(Q, X, metric), _codes(Q, planes), strict=True):
        rows = _shortlist(code, codes, size)
        position = distances[rows].argmax() if slip == "least_similar" else distances[rows].argmin()
        found.append(position if slip == "position" else rows[position])
    return np.array(found)


def _digit_readings(rng: np.random.Generator) -> list[Arguments]:
    return [
        {name: case[name] for name in ("Q", "y_query", "X", "y")}
        | {"planes": rng.normal(size=(bits, 64)), "size": size}
        for case, (bits, size) in zip(_digit_searches(rng), ((6, 3), (8, 5), (12, 2)), strict=True)
    ]


def _hashed_score(
    Q: Array, y_query: Array, X: Array, y: Array, planes: Array, size: int, slip: str = ""
) -> float:
    mean = 0 if slip == "uncentered" else X.mean(axis=0)
    queries = Q - (Q.mean(axis=0) if slip == "own_mean" else mean)
    predicted = y[_hashed_search(queries, X - mean, planes, size)]
    score = precision_score if slip == "precision" else recall_score
    average = "micro" if slip == "micro" else "macro"
    classes = np.unique(y_query)
    return float(score(y_query, predicted, labels=classes, average=average, zero_division=0))


NO_LESSON = Forbid(lesson=("rank",))

EXERCISES = {
    "hash_codes": Stage(
        _rows_and_planes,
        _codes,
        {
            "dots": Mistake(
                lambda X, planes: X @ planes.T,
                en="These are the dot products themselves. Keep only whether each is positive.",
                ja="内積の値そのものになっています。正かどうかだけを、1 と 0 で表してください。",
            ),
            "signs": Mistake(
                lambda X, planes: np.sign(X @ planes.T),
                en="The negative side is written as −1. Write it as 0.",
                ja="負の側が −1 になっています。0 で表してください。",
            ),
            "zero": Mistake(
                lambda X, planes: 1 - _codes(-X, planes),
                en="A dot product of exactly 0 is not positive, so it gets a 0. Compare with >.",
                ja="内積がちょうど 0 のときは、正ではないので 0 にします。> で比べてください。",
            ),
        },
        forbid=NO_LESSON,
        integers=("X",),
    ),
    "shortlist": Stage(
        _code_tables,
        _shortlist,
        {
            "ties_dropped": Mistake(
                lambda code, codes, size: np.sort(
                    (codes != code).sum(axis=1).argsort(kind="stable")[:size]
                ),
                en="Exactly size rows came back. Keep every row that ties with the limit, too.",
                ja="ちょうど size 件で打ち切っています。上限と同点の行も、すべて残してください。",
            ),
            "one_more": Mistake(
                lambda code, codes, size: _shortlist(code, codes, size + 1),
                en="The limit is one place too far. Positions start at 0, so it is at size - 1.",
                ja="上限が 1 つ後ろにずれています。添字は 0 から始まるので、size 番目の値は size - 1 の位置です。",
            ),
            "agreements": Mistake(
                lambda code, codes, size: _shortlist(1 - code, codes, size),
                en="These are the least similar codes. Count the places that differ, with !=.",
                ja="最も似ていないビット列を選んでいます。!= で、食い違う位置を数えてください。",
            ),
            "signed": Mistake(
                lambda code, codes, size: _within_limit((codes - code).sum(axis=1), size),
                en="Differences of 1 and −1 cancel in this sum. Count the places that differ, with !=.",
                ja="差をそのまま足すと、1 と −1 が打ち消し合います。!= で、食い違う位置を数えてください。",
            ),
            "sorted_distances": Mistake(
                lambda code, codes, size: np.arange(len(_shortlist(code, codes, size))),
                en="These are positions among the sorted distances. Sort only to find the limit, and compare the unsorted distances with it.",
                ja="並べ替えたあとの位置を返しています。並べ替えは上限を求めるためだけに使い、元の順序の距離を上限と比べてください。",
            ),
        },
        forbid=NO_LESSON,
    ),
    "hashed_search": Stage(
        _hashed_searches,
        _hashed_search,
        {
            "position": Mistake(
                partial(_hashed_search, slip="position"),
                en="These are positions in the shortlist. Look each up in it to get the row of X.",
                ja="候補の中での位置を返しています。その位置にある候補の値が、X での行番号です。",
            ),
            "least_similar": Mistake(
                partial(_hashed_search, slip="least_similar"),
                en="This is the least similar row of each shortlist. For a similarity, use argmax.",
                ja="候補の中で最も似ていない行を選んでいます。類似度には argmax を使います。",
            ),
            "euclidean": Mistake(
                partial(_hashed_search, metric="euclidean"),
                en="This picks by Euclidean distance. Pick by cosine similarity.",
                ja="ユークリッド距離で選んでいます。コサイン類似度で選んでください。",
            ),
            "all_rows": Mistake(
                lambda Q, X, planes, size: _hashed_search(Q, X, planes, len(X)),
                en="This searches all of X. Compute the cosines only for the rows on the shortlist.",
                ja="X の全体を探しています。コサイン類似度は、候補の行についてだけ計算してください。",
            ),
        },
        forbid=NO_LESSON,
    ),
    "hashed_macro_recall": Stage(
        _digit_readings,
        _hashed_score,
        {
            "uncentered": Mistake(
                partial(_hashed_score, slip="uncentered"),
                en="The mean was not subtracted. Take X.mean(axis=0) from both X and Q first.",
                ja="平均を引いていません。先に、X と Q の両方から X.mean(axis=0) を引いてください。",
            ),
            "own_mean": Mistake(
                partial(_hashed_score, slip="own_mean"),
                en="The queries were moved by their own mean. Use the mean of X for both.",
                ja="クエリからクエリ自身の平均を引いています。どちらにも X の平均を使ってください。",
            ),
            "micro": Mistake(
                partial(_hashed_score, slip="micro"),
                en="This is the accuracy, the micro average. Find each class's recall, and average those.",
                ja="正解率（マイクロ平均）になっています。クラスごとに再現率を求めてから、平均してください。",
            ),
            "precision": Mistake(
                partial(_hashed_score, slip="precision"),
                en="This is the macro precision. Recall divides by the queries that really are in the class.",
                ja="適合率のマクロ平均になっています。再現率では、実際にそのクラスであるクエリの件数で割ります。",
            ),
        },
        forbid=NO_LESSON,
    ),
    "taxi_distance": Exercise(
        _pairs,
        cityblock,
        {
            "euclidean": Mistake(
                lambda a, b: np.linalg.norm(a - b),
                en="This is the Euclidean distance. Add up the absolute differences, with no squares.",
                ja="ユークリッド距離になっています。二乗はせずに、差の絶対値を足してください。",
            ),
            "signed": Mistake(
                lambda a, b: np.sum(a - b),
                en="Positive and negative differences cancel here. Take absolute values before adding.",
                ja="正の差と負の差が打ち消し合っています。絶対値をとってから足してください。",
            ),
            "late": Mistake(
                lambda a, b: abs(np.sum(a - b)),
                en="The absolute value comes too late. Take it of each difference, before the sum.",
                ja="足したあとで絶対値をとっています。足す前に、それぞれの差の絶対値をとってください。",
            ),
            "largest": Mistake(
                lambda a, b: np.abs(a - b).max(),
                en="This is the Chebyshev distance, the largest difference alone. Add them all up.",
                ja="差の最大値（チェビシェフ距離）になっています。すべて足してください。",
            ),
        },
    ),
    "ap_on_paper": Problem(
        0.65,
        {
            "found_only": Mistake(
                2.6 / 3,
                en="This divides by the three hits. N also counts the item that was not found.",
                ja="見つかった 3 件で割っています。N には、見つからなかった正解も数えます。",
            ),
            "list_length": Mistake(
                2.6 / 5,
                en="This divides by the number of results. Divide by the number of relevant items.",
                ja="検索結果の件数で割っています。正解の総数で割ってください。",
            ),
            "reciprocals": Mistake(
                1.7 / 4,
                en="The precision at a hit is the hits so far over the rank, not 1 over the rank.",
                ja="各順位の適合率は「そこまでの正解数 ÷ 順位」です。「1 ÷ 順位」ではありません。",
            ),
            "whole_list": Mistake(
                3 / 5,
                en="This is the precision of the whole list. AP uses the precision at each hit.",
                ja="リスト全体の適合率になっています。AP では、正解が現れた順位ごとの適合率を使います。",
            ),
        },
        decimals=2,
    ),
    "mask_iou": Exercise(
        _masks,
        lambda A, B: 1 - jaccard(A.ravel(), B.ravel()),
        {
            "counted_twice": Mistake(
                lambda A, B: np.sum(A & B) / (A.sum() + B.sum()),
                en="The denominator counts the overlap twice. The union is A | B, or the two areas minus the overlap.",
                ja="分母で重なりを二重に数えています。和集合は A | B、つまり 2 つの面積の和から重なりを引いたものです。",
            ),
            "dice": Mistake(
                lambda A, B: 1 - dice(A.ravel(), B.ravel()),
                en="This is the Dice coefficient, the F1 of the pixels. IoU divides the overlap by the union.",
                ja="Dice 係数（画素単位の F1）になっています。IoU では、重なりを和集合で割ります。",
            ),
            "accuracy": Mistake(
                lambda A, B: np.mean(A == B),
                en="This is the accuracy over all pixels. IoU leaves out the pixels that both masks leave blank.",
                ja="全画素での正解率になっています。IoU では、両方とも背景である画素は数えません。",
            ),
            "blank_agreement": Mistake(
                lambda A, B: np.sum(A == B) / np.sum(A | B),
                en="A == B is also true where both masks are blank. The overlap is A & B.",
                ja="A == B は、どちらも False の画素でも True になります。重なりは A & B です。",
            ),
            "union_less_overlap": Mistake(
                lambda A, B: np.sum(A & B) / np.sum(A ^ B),
                en="The overlap was subtracted from what is already the union. For masks, A + B is A | B: True + True is True, not 2.",
                ja="すでに和集合になっているものから、さらに重なりを引いています。真偽値の配列では True + True が 2 ではなく True になるので、A + B は A | B と同じです。",
            ),
            "share_of_a": Mistake(
                lambda A, B: np.sum(A & B) / A.sum(),
                en="This divides by the area of A alone. Divide by the union, A | B.",
                ja="A の面積だけで割っています。和集合 A | B の面積で割ってください。",
            ),
            "share_of_b": Mistake(
                lambda A, B: np.sum(A & B) / B.sum(),
                en="This divides by the area of B alone. Divide by the union, A | B.",
                ja="B の面積だけで割っています。和集合 A | B の面積で割ってください。",
            ),
        },
    ),
    "weighted_f1": Exercise(
        _confusions,
        _f1,
        {
            "axis": Mistake(
                lambda M: _f1(M.T),
                en="The weights are the predicted counts: the axis is the wrong one. The actual counts are the row sums, axis=1.",
                ja="合計する軸が逆で、予測の件数で重み付けしています。正解の件数は行の和（axis=1）です。",
            ),
            "macro": Mistake(
                lambda M: _f1(M, "macro"),
                en="This is the macro F1, in which all classes count the same. Weight each by its number of examples.",
                ja="どのクラスも同じ重みのマクロ F1 になっています。クラスごとの件数で重み付けしてください。",
            ),
            "micro": Mistake(
                lambda M: _f1(M, "micro"),
                en="This is the accuracy, which is also the weighted mean of the recalls. Average the classes' F1 scores.",
                ja="正解率（再現率の重み付き平均と同じ値）になっています。クラスごとの F1 を平均してください。",
            ),
            "no_two": Mistake(
                lambda M: _f1(M) / 2,
                en="The factor 2 of the harmonic mean is missing: F1 = 2PR / (P + R).",
                ja="調和平均の係数 2 が抜けています。F1 = 2PR / (P + R) です。",
            ),
        },
    ),
    "squared_distances": Exercise(
        _point_sets,
        lambda Q, X: cdist(Q, X, "sqeuclidean"),
        {
            "root": Mistake(
                lambda Q, X: cdist(Q, X),
                en="These are the distances themselves. Leave out the square root.",
                ja="距離そのものになっています。平方根はとらないでください。",
            ),
            "transposed": Mistake(
                lambda Q, X: cdist(X, Q, "sqeuclidean"),
                en="The table is transposed. It needs one row for each query.",
                ja="表が転置されています。クエリ 1 件を 1 行にしてください。",
            ),
            "sign": Mistake(
                lambda Q, X: cdist(Q, -X, "sqeuclidean"),
                en="The dot product has the wrong sign. Expanding the square of q − x gives −2 times it.",
                ja="内積の項の符号が逆です。q − x の二乗を展開すると、内積の −2 倍が出てきます。",
            ),
            "no_two": Mistake(
                lambda Q, X: cdist(Q, X, "sqeuclidean") + Q @ X.T,
                en="The factor 2 of the dot product is missing.",
                ja="内積の項の係数 2 が抜けています。",
            ),
        },
        forbid=Forbid(routines=LIBRARIES, loops=True, big_arrays=True),
        integers=("Q", "X"),
    ),
    "pooled_perplexity": Exercise(
        _sentences,
        lambda perplexities, lengths: gmean(perplexities, weights=lengths),
        {
            "mean": Mistake(
                lambda values, lengths: np.mean(values),
                en="This is the plain mean of the perplexities. Average their logarithms, weighted by the lengths.",
                ja="パープレキシティの単純な平均になっています。対数をとり、単語数で重み付けして平均してください。",
            ),
            "weighted_mean": Mistake(
                lambda values, lengths: np.average(values, weights=lengths),
                en="The weights are right, but it is the logarithms of the perplexities that must be averaged.",
                ja="重みは合っていますが、平均するのはパープレキシティの対数です。",
            ),
            "unweighted": Mistake(
                lambda values, lengths: gmean(values),
                en="Every sentence counts the same here. Weight each by its number of words.",
                ja="どの文も同じ重みになっています。単語数で重み付けしてください。",
            ),
            "loss": Mistake(
                lambda values, lengths: np.log(gmean(values, weights=lengths)),
                en="This is the cross-entropy. The perplexity is its exponential.",
                ja="交差エントロピーのままです。パープレキシティにするには、この値を指数関数（np.exp）に入れてください。",
            ),
        },
        integers=("perplexities",),
    ),
    "eleven_point_ap": Exercise(
        _lists,
        _sampled_ap,
        {
            "found_only": Mistake(
                lambda hits, N: _sampled_ap(hits, hits.sum()),
                en="The recall divides by the hits in the list. Divide by N, which also counts the items that were missed.",
                ja="再現率を、リストの中の正解数で割って求めています。見逃した正解も含む N で割ってください。",
            ),
            "no_zero": Mistake(
                lambda hits, N: _sampled_ap(hits, N, range(1, 11)),
                en="The level 0 is missing. There are 11 levels, from 0 to 1.",
                ja="再現率 0 の点が抜けています。0 から 1 までの 11 点を使ってください。",
            ),
            "no_one": Mistake(
                lambda hits, N: _sampled_ap(hits, N, range(10)),
                en="The level 1 is missing: np.arange stops before its end. There are 11 levels, from 0 to 1.",
                ja="再現率 1 の点が抜けています（np.arange は終点を含みません）。0 から 1 までの 11 点を使ってください。",
            ),
        },
    ),
    "map_after_pca": Exercise(
        _digit_searches,
        _search_score,
        {
            "refitted": Mistake(
                partial(_search_score, slip="refitted"),
                en="The PCA was fitted again on the queries, which puts them on other axes. Use transform, not fit_transform.",
                ja="クエリで PCA を学習し直しているため、軸が変わっています。fit_transform ではなく transform を使ってください。",
            ),
            "fitted_on_both": Mistake(
                partial(_search_score, slip="fitted_on_both"),
                en="The PCA has seen the queries. Fit it on X alone.",
                ja="PCA の学習にクエリが含まれています。X だけで学習してください。",
            ),
            "first_only": Mistake(
                partial(_search_score, slip="first_only"),
                en="This is how often the first result is right. The mAP scores each query's whole list.",
                ja="1 位の結果の正解率になっています。mAP は、クエリごとのリスト全体を評価します。",
            ),
        },
    ),
}
