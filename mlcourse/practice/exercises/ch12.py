"""Checks of the exercises on carrying out a project."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from helpers import Array
from mlcourse.practice.exercise import Arguments, Exercise, Forbid, Mistake, Stage


def _starts(n: int, k: int, size: int) -> Array:
    return np.arange(n - k * size, n, size)


def _series(rng: np.random.Generator) -> list[Arguments]:
    """The first column is nearly repeated by the last, so the best pair is not the two best."""
    cases: list[Arguments] = []
    for n, d, k, size in ((14, 3, 2, 3), (40, 4, 3, 6), (80, 5, 4, 10)):
        X = rng.normal(size=(n, d)) * 3
        X[:, -1] = X[:, 0] + rng.normal(size=n) * 0.6
        y = 5 + 2 * X[:, 0] + 2 * X[:, -1] + 1.5 * X[:, 1] + rng.normal(size=n)
        cases.append({"X": X.round(1), "y": y.round(1), "k": k, "size": size})
    return cases


def _series_with(name: str, *values: object) -> Callable[[np.random.Generator], list[Arguments]]:
    def cases(rng: np.random.Generator) -> list[Arguments]:
        pairs = zip(_series(rng), values, strict=True)
        return [{"X": case["X"], "y": case["y"], name: value} | case for case, value in pairs]

    return cases


def _error(X: Array, y: Array, k: int, size: int, slip: str = "") -> float:
    A = X if slip == "no_intercept" else np.column_stack([np.ones(len(y)), X])
    errors = []
    for start in _starts(len(y), k, size):
        end = len(y) if slip == "to_the_end" else start + size
        fitted = {"all_rows": len(y), "own_rows": end}.get(slip, start)
        off = A[start:end] @ np.linalg.lstsq(A[:fitted], y[:fitted])[0] - y[start:end]
        errors.append(np.mean(off**2 if slip == "squared" else np.abs(off)))
    return float(np.mean(errors))


def _addition(X: Array, y: Array, kept: list[int], k: int, size: int, slip: str = "") -> int:
    others = [j for j in range(X.shape[1]) if j not in kept or slip == "again"]
    company = [] if slip == "alone" else kept
    errors = [_error(X[:, [*company, j]], y, k, size) for j in others]
    place = int(np.argmax(errors) if slip == "largest" else np.argmin(errors))
    return place if slip == "place" else others[place]


def _additions(rng: np.random.Generator) -> list[Arguments]:
    """In the last case every new column does harm, so taking a kept one again would score best."""
    cases = _series_with("kept", [], [0], [4])(rng)
    while True:
        X = rng.normal(size=(16, 3)).round(1)
        y = (3 * X[:, 1] + rng.normal(size=16)).round(1)
        if _error(X[:, [1]], y, 2, 4) < min(_error(X[:, [1, j]], y, 2, 4) for j in (0, 2)):
            return [*cases, {"X": X, "y": y, "kept": [1], "k": 2, "size": 4}]


def _selection(X: Array, y: Array, count: int, k: int, size: int, slip: str = "") -> list[int]:
    kept: list[int] = []
    for _ in range(count):
        kept.append(_addition(X, y, [] if slip == "forgets" else kept, k, size, slip))
    return sorted(kept) if slip == "sorted" else kept


def _two_samples(rng: np.random.Generator) -> list[Arguments]:
    by_hand = {"y_train": np.array([10, 20, 90]), "y_test": np.array([15, 30, 40, 75])}
    drawn = (rng.lognormal(3, 1, size=(2, n)).round(1) for n in (8, 25))
    return [by_hand, *({"y_train": old, "y_test": new} for old, new in drawn)]


def _mae(y: Array, predicted: Any) -> float:
    return float(np.mean(np.abs(y - predicted)))


def _trials(q: float, wanted: float, rounding: Any = np.ceil) -> int:
    return int(rounding(np.log(1 - wanted) / np.log(1 - q)))


def _ranges(rng: np.random.Generator) -> list[Arguments]:
    by_hand = {"u": np.array([0, 0.5, 0.75]), "low": 0.01, "high": 100.0}
    ends = ((0.03, 1.0), (2.0, 500.0))
    return [by_hand, *({"u": rng.random(5).round(2), "low": a, "high": b} for a, b in ends)]


def _call_lists(rng: np.random.Generator) -> list[Arguments]:
    y, p = np.array([0, 1, 0, 0, 1, 0, 0, 1]), np.array([0.1, 0.9, 0.7, 0.2, 0.6, 0.3, 0.05, 0.4])
    cases: list[Arguments] = [{"y": y, "p": p, "k": 2}]
    for n, k in ((20, 5), (50, 8)):
        p = (rng.permutation(n) + 0.5) / n
        cases.append({"y": ((p > 0.9) | (rng.random(n) < p / 2)).astype(int), "p": p, "k": k})
    return cases


def _codes(rng: np.random.Generator) -> list[Arguments]:
    pairs = (([7, 3, 7, 5], [5, 9, 3, 5]), ([2, 1, 4, 8, 2], [8]), ([6, 4, 0], [4, 4, 1, 6, 0]))
    return [{"old": np.array(old), "new": np.array(new)} for old, new in pairs]


def _one_hot(codes: Array, new: Array) -> Array:
    return np.asarray(new[:, np.newaxis] == codes, dtype=float)


def _shuffles(rng: np.random.Generator) -> list[Arguments]:
    cases: list[Arguments] = []
    for n, d, columns in ((5, 3, [0, 2]), (12, 4, [1, 2]), (30, 5, [0, 3, 4])):
        X, w = rng.normal(size=(n, d)).round(1) * 3, rng.uniform(0.5, 2, d).round(1)
        y, order = (X @ w + rng.normal(size=n)).round(1), rng.permutation(n)
        cases.append({"X": X, "y": y, "w": w, "columns": columns, "order": order})
    # A shuffle can also lower the error.
    return [*cases, cases[0] | {"X": cases[0]["X"][np.argsort(cases[0]["order"])]}]


def _rise(X: Array, y: Array, w: Array, columns: list[int], order: Array) -> float:
    shuffled = np.where(np.isin(np.arange(X.shape[1]), columns), X[order], X)
    return _mae(y, shuffled @ w) - _mae(y, X @ w)


def _misses(rng: np.random.Generator) -> list[Arguments]:
    y, predicted = np.array([10, 20, 30, 40, 50]), np.array([11, 12, 33, 35, 70])
    cases: list[Arguments] = [{"y": y, "predicted": predicted, "share": 0.7}]
    for n, share in ((12, 0.6), (33, 0.9)):
        y, predicted = rng.normal(100, 20, size=(2, n)).round(2)
        cases.append({"y": y, "predicted": predicted, "share": share})
    # Some errors are equal, and share times n is a whole number.
    y, predicted = np.full(8, 20), np.array([21, 19, 29, 18, 22, 13, 24, 32])
    return [*cases, {"y": y, "predicted": predicted, "share": 0.75}]


def _kth(errors: Array, share: float, shift: int = 0) -> float:
    return float(np.sort(errors)[int(np.ceil(share * len(errors))) - 1 + shift])


EXERCISES = {
    "round_starts": Stage(
        lambda rng: [
            {"n": n, "k": k, "size": size}
            for n, k, size in ((10, 3, 2), (23, 2, 5), (100, 4, 7), (6, 3, 1))
        ],
        _starts,
        {
            "from_the_front": Mistake(
                lambda n, k, size: np.arange(1, k + 1) * size,
                en="These count from the first row. The last stretch must end at row n.",
                ja="先頭の行から数えています。最後の期間が n 行目で終わるようにしてください。",
            ),
            "ends": Mistake(
                lambda n, k, size: _starts(n, k, size) + size,
                en="These are where the stretches end. Each starts size rows earlier.",
                ja="各期間の終わりの位置になっています。開始位置は、その size 行前です。",
            ),
        },
    ),
    "forward_error": Stage(
        _series,
        _error,
        {
            "no_intercept": Mistake(
                partial(_error, slip="no_intercept"),
                en="The intercept is missing. Add a column of ones to X.",
                ja="切片がありません。X に 1 の列を加えてください。",
            ),
            "all_rows": Mistake(
                partial(_error, slip="all_rows"),
                en="The weights were fitted to all rows, the future too. Use only those before the start.",
                ja="未来の行も含めた全体で重みを求めています。開始位置より前の行だけを使ってください。",
            ),
            "own_rows": Mistake(
                partial(_error, slip="own_rows"),
                en="The validation rows are among the training rows. Stop at the start.",
                ja="検証データが訓練データに入っています。学習には、開始位置の手前までを使います。",
            ),
            "to_the_end": Mistake(
                partial(_error, slip="to_the_end"),
                en="Each round is validated on all later rows. Take only size of them.",
                ja="開始位置からあとの全行で検証しています。使うのは size 行だけです。",
            ),
            "squared": Mistake(
                partial(_error, slip="squared"),
                en="This is the squared error. Take absolute values.",
                ja="二乗誤差になっています。絶対値をとってください。",
            ),
        },
    ),
    "best_addition": Stage(
        _additions,
        _addition,
        {
            "largest": Mistake(
                partial(_addition, slip="largest"),
                en="This column has the largest error. Take the smallest.",
                ja="誤差が最大の列を選んでいます。最小の列を選んでください。",
            ),
            "alone": Mistake(
                partial(_addition, slip="alone"),
                en="Each column was tried alone. Try it together with the kept ones.",
                ja="列を単独で試しています。kept の列と組み合わせて試してください。",
            ),
            "place": Mistake(
                partial(_addition, slip="place"),
                en="This is the place among the remaining columns. Return the column's number in X.",
                ja="残りの列の中での順番になっています。X での列の番号を返してください。",
            ),
            "again": Mistake(
                partial(_addition, slip="again"),
                en="This column is in kept already. Try only the others, even if none of them lowers the error.",
                ja="すでに kept にある列を選んでいます。誤差が減らない場合でも、残りの列の中から選んでください。",
            ),
            "error": Mistake(
                lambda X, y, kept, k, size: _error(
                    X[:, [*kept, _addition(X, y, kept, k, size)]], y, k, size
                ),
                en="This is the smallest error. Return the number of the column that gives it.",
                ja="最小の誤差を返しています。その誤差になる列の番号を返してください。",
            ),
        },
    ),
    "select_columns": Stage(
        _series_with("count", 2, 3, 3),
        _selection,
        {
            "forgets": Mistake(
                partial(_selection, slip="forgets"),
                en="The same column is chosen every time. Pass the list so far to best_addition.",
                ja="毎回同じ列を選んでいます。そこまでのリストを best_addition に渡してください。",
            ),
            "alone": Mistake(
                partial(_selection, slip="alone"),
                en="These are the best columns taken singly. Judge each by what it adds to the kept ones.",
                ja="単独での成績がよい順に選んでいます。すでに選んだ列に加えたときの誤差で比べてください。",
            ),
            "sorted": Mistake(
                partial(_selection, slip="sorted"),
                en="The columns are right, but sorted. Keep the order in which they were added.",
                ja="列は合っていますが、番号順になっています。加えた順に返してください。",
            ),
        },
    ),
    "baseline_mae": Exercise(
        _two_samples,
        lambda y_train, y_test: _mae(y_test, np.median(y_train)),
        {
            "mean": Mistake(
                lambda y_train, y_test: _mae(y_test, np.mean(y_train)),
                en="This answers the mean, which suits the RMSE. Use the median.",
                ja="平均を答えています。平均が適しているのは RMSE です。中央値を使ってください。",
            ),
            "test_median": Mistake(
                lambda y_train, y_test: _mae(y_test, np.median(y_test)),
                en="This uses the test rows' median, which is not known in advance.",
                ja="テストデータの中央値を使っています。これは、予測する時点ではわかりません。",
            ),
            "one_middle": Mistake(
                lambda y_train, y_test: _mae(y_test, np.sort(y_train)[len(y_train) // 2]),
                en="With an even number of values, the median is the mean of the middle two. np.median does that.",
                ja="値が偶数個のとき、中央値は真ん中の 2 つの平均です。np.median で求められます。",
            ),
            "training_error": Mistake(
                lambda y_train, y_test: _mae(y_train, np.median(y_train)),
                en="This is the error on the training rows. Measure it on y_test.",
                ja="訓練データでの誤差になっています。y_test で測ってください。",
            ),
        },
    ),
    "trials_needed": Exercise(
        lambda rng: [
            {"q": q, "wanted": wanted}
            for q, wanted in ((0.5, 0.8), (0.05, 0.95), (0.2, 0.99), (0.01, 0.5), (0.5, 0.75))
        ],
        _trials,
        {
            "rounded_down": Mistake(
                partial(_trials, rounding=np.floor),
                en="One trial too few: the probability is still below wanted. Round up.",
                ja="1 回足りず、確率がまだ wanted に届きません。切り上げてください。",
            ),
            "added": Mistake(
                lambda q, wanted: int(np.ceil(wanted / q)),
                en="The chances of a hit do not add up, since several trials may hit. Multiply the chances of a miss.",
                ja="複数の試行が当たることもあるので、当たる確率は足し算できません。外れる確率を掛け合わせてください。",
            ),
            "exactly_enough": Mistake(
                partial(_trials, rounding=lambda trials: np.floor(trials) + 1),
                en="One trial too many where the probability equals wanted, which is enough. Cutting off and adding 1 is not the same as rounding up.",
                ja="確率がちょうど wanted になるときに、1 回多くなっています。等しければ条件を満たします。切り捨てて 1 を足すのと、切り上げは同じではありません。",
            ),
        },
    ),
    "on_log_scale": Exercise(
        _ranges,
        lambda u, low, high: low * (high / low) ** u,
        {
            "uniform": Mistake(
                lambda u, low, high: low + u * (high - low),
                en="This is uniform in the values. Make it uniform in their logarithms.",
                ja="値そのものについて一様になっています。対数について一様にしてください。",
            ),
            "still_log": Mistake(
                lambda u, low, high: np.log(low) + u * np.log(high / low),
                en="These are still logarithms. Undo them with np.exp.",
                ja="対数のままです。np.exp で元に戻してください。",
            ),
            "no_start": Mistake(
                lambda u, low, high: (high / low) ** u,
                en="These start at 1. Add the logarithm of low before np.exp.",
                ja="範囲が 1 から始まっています。np.exp の前に、low の対数を足してください。",
            ),
        },
    ),
    "lift_at": Exercise(
        _call_lists,
        lambda y, p, k: y[np.argsort(-p)[:k]].mean() / y.mean(),
        {
            "lowest": Mistake(
                lambda y, p, k: y[np.argsort(p)[:k]].mean() / y.mean(),
                en="These are the k lowest probabilities. Take the highest.",
                ja="確率が小さいほうの k 行を選んでいます。大きいほうを選んでください。",
            ),
            "precision": Mistake(
                lambda y, p, k: y[np.argsort(-p)[:k]].mean(),
                en="This is the share within the list. Divide it by the share among all rows.",
                ja="リストの中での割合のままです。全体での割合で割ってください。",
            ),
            "recall": Mistake(
                lambda y, p, k: y[np.argsort(-p)[:k]].sum() / y.sum(),
                en="This divides two counts, which gives the recall. Divide two shares.",
                ja="件数どうしを割ると再現率になります。割合どうしを割ってください。",
            ),
            "predicted_share": Mistake(
                lambda y, p, k: np.sort(p)[-k:].mean() / y.mean(),
                en="This averages the probabilities. Use p only to choose the rows, and average their y.",
                ja="予測確率を平均しています。p は行を選ぶためだけに使い、その行の y を平均してください。",
            ),
        },
    ),
    "encode_like": Exercise(
        _codes,
        lambda old, new: _one_hot(np.unique(old), new),
        {
            "own_columns": Mistake(
                lambda old, new: _one_hot(np.unique(new), new),
                en="The columns come from new. The model expects those of old.",
                ja="new から列を作っています。モデルが受け取れるのは、old から作った列です。",
            ),
            "more_columns": Mistake(
                lambda old, new: _one_hot(np.union1d(old, new), new),
                en="An unseen code got a column, for which the model has no weight.",
                ja="old にない番号の列ができています。モデルには、その列の重みがありません。",
            ),
            "unsorted": Mistake(
                lambda old, new: _one_hot(np.array(list(dict.fromkeys(old))), new),
                en="The columns are in the order of first appearance. Sort the codes.",
                ja="列が、番号の現れた順になっています。小さい順に並べてください。",
            ),
        },
        forbid=Forbid(routines=("sklearn",)),
    ),
    "joint_importance": Exercise(
        _shuffles,
        _rise,
        {
            "no_difference": Mistake(
                lambda X, y, w, columns, order: _rise(X, y, w, columns, order) + _mae(y, X @ w),
                en="This is the MAE after shuffling. Subtract the MAE before.",
                ja="シャッフル後の MAE のままです。シャッフル前の MAE を引いてください。",
            ),
            "all_columns": Mistake(
                lambda X, y, w, columns, order: _mae(y, X[order] @ w) - _mae(y, X @ w),
                en="Every column was shuffled. Leave the others in place.",
                ja="すべての列をシャッフルしています。ほかの列は動かさないでください。",
            ),
            "one_by_one": Mistake(
                lambda X, y, w, columns, order: sum(_rise(X, y, w, [j], order) for j in columns),
                en="This adds up single importances. Shuffle the columns at once, and measure once.",
                ja="1 列ずつの重要度を足しています。まとめてシャッフルし、1 回だけ測ってください。",
            ),
        },
    ),
    "error_margin": Exercise(
        _misses,
        lambda y, predicted, share: _kth(np.abs(predicted - y), share),
        {
            "signed": Mistake(
                lambda y, predicted, share: _kth(predicted - y, share),
                en="The errors still have their signs. Take absolute values before sorting.",
                ja="誤差に符号が付いたままです。並べ替える前に絶対値をとってください。",
            ),
            "next_one": Mistake(
                lambda y, predicted, share: _kth(np.abs(predicted - y), share, 1),
                en="This is one too far. The k-th smallest has the index k - 1.",
                ja="1 つ先の値です。k 番目に小さい値の添字は k - 1 です。",
            ),
            "interpolated": Mistake(
                lambda y, predicted, share: np.quantile(np.abs(predicted - y), share),
                en="np.quantile gives a value between two errors, which may cover too few. Take the k-th error itself.",
                ja="np.quantile は 2 つの誤差の間の値を返すので、収まる割合が足りないことがあります。k 番目の誤差そのものを返してください。",
            ),
            "whole_product": Mistake(
                lambda y, predicted, share: np.sort(np.abs(predicted - y))[int(share * len(y))],
                en="This is one too far where share times n is a whole number. Round the product up to get k, and take the index k - 1.",
                ja="share と n の積がちょうど整数のときに、1 つ先の値になっています。積を切り上げて k とし、添字 k - 1 の値を返してください。",
            ),
        },
    ),
}
