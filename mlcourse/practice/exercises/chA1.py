"""Checks of the exercises on NumPy and pandas."""

import operator
from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd

from helpers import Array, load_dataset
from mlcourse.practice.exercise import Arguments, Exercise, Forbid, Mistake, Problem

NO_LOOPS = Forbid(loops=True)
NO_OVERWRITING = Forbid(overwriting=True)
NAMES = ["Ken", "Aoi", "Ren", "Mio", "Yui", "Jun"]


def _prices(rng: np.random.Generator) -> list[Arguments]:
    lists = ([100.0, 250.0], [198.0, 45.0, 1203.0], rng.uniform(50, 900, 6).round(1))
    return [
        {"prices": np.array(prices), "rate": rate}
        for prices, rate in zip(lists, (0.1, 0.08, 0.25), strict=True)
    ]


def _classes(rng: np.random.Generator) -> list[Arguments]:
    tests = (([6, 3, 5], 5), ([70, 90, 40, 70], 60), ([2, 8, 8, 1, 10, 7], 8))
    return [{"names": NAMES[: len(s)], "scores": s, "cutoff": cutoff} for s, cutoff in tests]


def _who(
    names: list[str],
    scores: list[int],
    cutoff: int,
    passes: Callable[[int, int], bool] = operator.ge,
) -> list[str]:
    return [name for name, score in zip(names, scores, strict=True) if passes(score, cutoff)]


def _ranges(rng: np.random.Generator) -> list[Arguments]:
    return [
        {"x": np.array([1, 3, 4, 6, 9]), "low": 3, "high": 6},
        {"x": rng.integers(0, 10, 16), "low": 2, "high": 5},
        {"x": rng.normal(size=40).round(2), "low": -0.5, "high": 1.25},
    ]


def _inside(x: Array, low: float, high: float) -> Array:
    return np.asarray((x >= low) & (x <= high))


def _rankings(rng: np.random.Generator) -> list[Arguments]:
    return [
        {"X": np.array([[6, 5], [3, 9], [8, 2]]), "j": 1, "k": 2},
        {"X": rng.permutation(15).reshape(5, 3), "j": 0, "k": 3},
        {"X": rng.permutation(32).reshape(8, 4) / 2 - 5, "j": 2, "k": 4},
    ]


def _spending(rng: np.random.Generator) -> list[Arguments]:
    # A square table comes first: only there does a forgotten `keepdims` give no error.
    larger = (rng.uniform(1, 20, shape).round(1) for shape in ((4, 3), (2, 5)))
    return [{"X": X} for X in (np.array([[1.0, 3.0], [6.0, 4.0]]), *larger)]


def _shopping(rng: np.random.Generator) -> list[Arguments]:
    by_hand = {"amounts": np.array([[1, 2], [3, 1]]), "prices": np.array([[10, 20], [30, 50]])}
    larger = (
        {"amounts": rng.integers(1, 6, (n, d)), "prices": 10 * rng.integers(1, 10, (m, d))}
        for n, m, d in ((3, 2, 4), (4, 5, 3))
    )
    return [by_hand, *larger]


def _readings(rng: np.random.Generator) -> list[Arguments]:
    readings = ([1, -1, 2], [4.5, 0.0, -9.0, 2.5, -1.0], [-3, 7, 0, 8, -1, 2])
    return [{"x": np.array(x)} for x in readings]


def _filled(x: Array) -> Array:
    return np.where(x < 0, x[x >= 0].mean(), x)


def _labeled_rows(rng: np.random.Generator) -> list[Arguments]:
    return [
        {"X": rng.integers(0, 10, (n, 2)), "y": 10 * np.arange(n), "seed": seed}
        for n, seed in ((4, 0), (6, 1), (9, 42))
    ]


def _shuffled(X: Array, y: Array, seed: int) -> tuple[Array, Array]:
    order = np.random.default_rng(seed).permutation(len(y))
    return X[order], y[order]


def _shuffled_apart(X: Array, y: Array, seed: int) -> tuple[Array, Array]:
    rng = np.random.default_rng(seed)
    return rng.permutation(X), rng.permutation(y)


def _passengers(rng: np.random.Generator) -> list[Arguments]:
    titanic = load_dataset("titanic")
    return [{"table": titanic[rows].copy()} for rows in np.s_[:10, 20:80, 300:600]]


def _columns_with_gaps(rng: np.random.Generator) -> list[Arguments]:
    columns = ("Age", "Cabin", "Age")
    return [case | {"column": c} for case, c in zip(_passengers(rng), columns, strict=True)]


def _ages(table: pd.DataFrame, filler: Callable[[pd.Series], float] = pd.Series.median) -> Array:
    ages = table["Age"].fillna(filler(table["Age"]))
    return np.asarray(ages.groupby(table["Pclass"]).mean())


EXERCISES = {
    "middle_slice": Problem(
        [10, 15, 20],
        {
            "stop_included": Mistake(
                [10, 15, 20, 25],
                en="A slice stops before its end, so position 4 is not taken.",
                ja="スライスは終了位置の手前で止まるので、4 番の要素は含まれません。",
            ),
            "counted_from_one": Mistake(
                [5, 10, 15],
                en="Positions are counted from 0, so position 1 is the second element.",
                ja="番号は 0 から数えるので、1 番は 2 つ目の要素です。",
            ),
            "first_to_fourth": Mistake(
                [5, 10, 15, 20],
                en="These are the first to the fourth. Count from 0, and stop before 4.",
                ja="1 つ目から 4 つ目までを答えています。0 から数え、4 番の手前で止めます。",
            ),
        },
    ),
    "with_tax": Exercise(
        _prices,
        lambda prices, rate: prices * (1 + rate),
        {
            "tax_only": Mistake(
                lambda prices, rate: prices * rate,
                en="This is the tax alone. Add it to the prices.",
                ja="税額だけになっています。元の価格に足してください。",
            ),
            "rate_added": Mistake(
                lambda prices, rate: prices + rate,
                en="The rate itself was added. The tax is the price times the rate.",
                ja="税率をそのまま足しています。税額は、価格に税率を掛けたものです。",
            ),
            "rate_in_percent": Mistake(
                lambda prices, rate: prices * (1 + rate / 100),
                en="The rate is already a fraction, so do not divide it by 100.",
                ja="税率は 0.1 のような小数で渡されるので、100 で割る必要はありません。",
            ),
        },
        forbid=NO_LOOPS,
        integers=("prices",),
    ),
    "who_passed": Exercise(
        _classes,
        _who,
        {
            "cutoff_excluded": Mistake(
                partial(_who, passes=operator.gt),
                en="A score equal to the cutoff passes too. Use >=.",
                ja="ちょうど cutoff の点数も合格です。>= を使ってください。",
            ),
            "failed": Mistake(
                partial(_who, passes=operator.lt),
                en="These are the people who failed. Turn the comparison around.",
                ja="不合格の人を選んでいます。不等号の向きを確かめてください。",
            ),
            "scores": Mistake(
                lambda names, scores, cutoff: [s for s in scores if s >= cutoff],
                en="These are the scores. Return the names that go with them.",
                ja="点数を返しています。その点数の人の名前を返してください。",
            ),
            "first_of_equals": Mistake(
                lambda names, scores, cutoff: [
                    names[scores.index(s)] for s in scores if s >= cutoff
                ],
                en="index finds only the first of equal scores. Go through both lists together, with zip.",
                ja="index では、同じ点数の人のうち最初の 1 人しか見つかりません。zip で、名前と点数を組にして取り出してください。",
            ),
        },
    ),
    "share_between": Exercise(
        _ranges,
        lambda x, low, high: _inside(x, low, high).mean(),
        {
            "count": Mistake(
                lambda x, low, high: _inside(x, low, high).sum(),
                en="This is the count. The share is the mean of the mask.",
                ja="件数になっています。割合は、マスクの平均です。",
            ),
            "ends_excluded": Mistake(
                lambda x, low, high: np.mean((x > low) & (x < high)),
                en="Values equal to low or high count too. Use >= and <=.",
                ja="low や high に等しい値も含めます。>= と <= を使ってください。",
            ),
            "either": Mistake(
                lambda x, low, high: np.mean((x >= low) | (x <= high)),
                en="Every value meets at least one of the conditions. Ask for both, with &.",
                ja="どの値も、少なくとも一方の条件は満たします。& で両方の条件を課してください。",
            ),
            "mean_of_values": Mistake(
                lambda x, low, high: x[_inside(x, low, high)].mean(),
                en="This is the mean of the values inside. Take the mean of the mask itself.",
                ja="範囲内の値の平均になっています。マスクそのものの平均をとってください。",
            ),
        },
        forbid=NO_LOOPS,
    ),
    "best_rows": Exercise(
        _rankings,
        lambda X, j, k: X[np.argsort(-X[:, j])[:k]],
        {
            "smallest": Mistake(
                lambda X, j, k: X[np.argsort(X[:, j])[:k]],
                en="These are the lowest rows: argsort starts from the smallest. Reverse it.",
                ja="値の小さい行を選んでいます。argsort は小さい順なので、逆順にしてください。",
            ),
            "positions": Mistake(
                lambda X, j, k: np.argsort(-X[:, j])[:k],
                en="These are the row numbers. Use them as an index of X.",
                ja="行番号を返しています。これを X のインデックスに使ってください。",
            ),
            "columns_sorted_apart": Mistake(
                lambda X, j, k: np.sort(X, axis=0)[::-1][:k],
                en="Each column was sorted separately, which tears the rows apart. Use argsort.",
                ja="列ごとに並べ替えたため、行の中身がばらばらです。argsort を使ってください。",
            ),
        },
    ),
    "result_shape": Problem(
        [5, 3],
        {
            "other_axis": Mistake(
                [2, 3],
                en="The axis that you name disappears, so axis=1 removes the 2 and keeps the 5.",
                ja="指定した軸が消えるので、axis=1 では 2 が消えて 5 が残ります。",
            ),
            "not_broadcast": Mistake(
                [5, 1],
                en="That is the shape before the subtraction, which repeats the axis of length 1.",
                ja="引き算の前の形状です。引き算では、長さ 1 の軸が繰り返されます。",
            ),
            "sum_only": Mistake(
                [5],
                en="That is the shape of the sums. np.newaxis then adds a second axis.",
                ja="合計した直後の形状です。そのあと、np.newaxis で軸が 1 つ加わります。",
            ),
            "row_for_column": Mistake(
                [3, 5],
                en="[:, np.newaxis] makes a column, so the sums run down the result.",
                ja="[:, np.newaxis] は列を作るので、合計は縦に並びます。",
            ),
        },
    ),
    "row_shares": Exercise(
        _spending,
        lambda X: X / X.sum(axis=1, keepdims=True),
        {
            "no_keepdims": Mistake(
                lambda X: X / X.sum(axis=1),
                en="The totals are lined up with the columns. Add keepdims=True.",
                ja="行の合計が横に並んだまま割っています。keepdims=True を付けてください。",
            ),
            "column_totals": Mistake(
                lambda X: X / X.sum(axis=0),
                en="This divides by the totals of the columns. Those of the rows need axis=1.",
                ja="列の合計で割っています。行の合計は axis=1 で求めます。",
            ),
            "grand_total": Mistake(
                lambda X: X / X.sum(),
                en="This divides by the total of the whole table. Name an axis.",
                ja="表全体の合計で割っています。軸を指定してください。",
            ),
        },
        forbid=NO_LOOPS,
        integers=("X",),
    ),
    "shop_bills": Exercise(
        _shopping,
        lambda amounts, prices: amounts @ prices.T,
        {
            "not_transposed": Mistake(
                lambda amounts, prices: amounts @ prices,
                en="@ takes its weights from the columns, but a shop is a row. Transpose prices.",
                ja="@ は右側の列を重みに使いますが、各店の単価は行です。prices を転置してください。",
            ),
            "elementwise": Mistake(
                lambda amounts, prices: amounts * prices,
                en="* only multiplies. A bill also adds up over the products, as @ does.",
                ja="* は掛けるだけです。商品について足すところまで行う @ を使ってください。",
            ),
        },
        forbid=NO_LOOPS,
    ),
    "fill_negatives": Exercise(
        _readings,
        _filled,
        {
            "still_integers": Mistake(
                lambda x: _filled(x).astype(x.dtype),
                en="An integer array has cut off the mean's decimals. Use x.astype(float).",
                ja="整数の配列なので、平均の小数部分が切り捨てられています。x.astype(float) を使います。",
            ),
            "mean_of_all": Mistake(
                lambda x: np.where(x < 0, x.mean(), x),
                en="The failed readings went into the mean. Average only the others.",
                ja="負の値も平均に含めています。それ以外の値だけで平均をとってください。",
            ),
            "zero_left_out": Mistake(
                lambda x: np.where(x < 0, x[x > 0].mean(), x),
                en="Zero is a valid reading, and belongs in the mean.",
                ja="0 は正常な測定値なので、平均に含めてください。",
            ),
        },
        forbid=NO_OVERWRITING,
    ),
    "shuffle_together": Exercise(
        _labeled_rows,
        _shuffled,
        {
            "two_orders": Mistake(
                _shuffled_apart,
                en="X and y got different orders. Call permutation once, and use it for both.",
                ja="X と y の順序が別々です。permutation は 1 回だけ呼び、両方に使ってください。",
            ),
            "y_not_shuffled": Mistake(
                lambda X, y, seed: (_shuffled(X, y, seed)[0], y),
                en="Only X was shuffled. Put y in the same order.",
                ja="X だけを並べ替えています。y も同じ順序にしてください。",
            ),
            "fixed_seed": Mistake(
                lambda X, y, seed: _shuffled(X, y, 0),
                en="The seed is always 0. Use the argument seed.",
                ja="シードが常に 0 になっています。引数の seed を使ってください。",
            ),
        },
    ),
    "missing_share": Exercise(
        _columns_with_gaps,
        lambda table, column: table[column].isnull().mean(),
        {
            "count": Mistake(
                lambda table, column: table[column].isnull().sum(),
                en="This is the number of gaps. Divide it by the number of rows.",
                ja="欠損値の個数になっています。行数で割ってください。",
            ),
            "over_known": Mistake(
                lambda table, column: table[column].isnull().sum() / table[column].count(),
                en="count() skips the gaps. Divide by all the rows, len(table).",
                ja="count() は欠損値を数えません。全体の行数 len(table) で割ってください。",
            ),
            "compared_with_nan": Mistake(
                lambda table, column: 0.0,
                en="No gap was found. NaN is not equal to anything, so use isnull() and not ==.",
                ja="欠損値が見つかっていません。NaN は == では探せないので、isnull() を使います。",
            ),
        },
    ),
    "age_by_class": Exercise(
        _passengers,
        _ages,
        {
            "not_filled": Mistake(
                lambda table: table.groupby("Pclass")["Age"].mean().to_numpy(),
                en="The gaps are still there. fillna returns a new column, which you must store.",
                ja="欠損値が埋まっていません。fillna は新しい列を返すので、代入してください。",
            ),
            "filled_with_mean": Mistake(
                partial(_ages, filler=pd.Series.mean),
                en="The gaps were filled with the mean. Use the median.",
                ja="平均で埋めています。中央値を使ってください。",
            ),
            "filled_with_zero": Mistake(
                partial(_ages, filler=lambda ages: 0),
                en="The gaps were filled with 0. Use the median of the known ages.",
                ja="0 で埋めています。記録されている年齢の中央値を使ってください。",
            ),
        },
        forbid=NO_OVERWRITING,
    ),
}
