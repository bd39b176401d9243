"""Find the rows that sum up other rows.

A label only raises the question, for "total" is also a kind of surgery. The arithmetic or the
layout must confirm it, and then every row with that label goes.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice, takewhile
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .cells import Mask, distinct_cells, is_text
from .column import Column
from .numbers import Floats
from .patterns import pattern
from .report import listed, quoted, say

Groups = NDArray[Any]  # A group's number for each row.
TOTAL = pattern(
    r"""(?i) \W* ( ((grand|sub)\W?)?totals? | sum | summe | gesamt
    | [合小総累]\s*計 | 総合計 | 計 | 総\s*数 | 全\s*国 | 平均値? ) \W*""",
    accepts=["Total", "Grand total:", "合　計", "【小計】", "全国"],
    rejects=["Total War", "時計", "全国紙", "average"],
)
# These are often classes or names, so only the arithmetic can tell.
MAYBE_TOTAL = pattern(
    r"(?i) total | 計\W*$ | 平均"
    r"| ^\W* (sum|summe|gesamt|mean|average|avg|all|総\s*数|全\s*国|全体) \W*$",
    method="search",
    accepts=["South total", "北部計", "時計", "Average", "全体"],
    rejects=["計画", "summer", "all day"],
)
SUM_ONLY = pattern(
    r"(?i) total | sum | 計\W*$",
    method="search",
    accepts=["subtotal", "小計"],
    rejects=["全国", "mean"],
)
STATISTIC = pattern(
    rf"""(?i) {TOTAL.pattern.removeprefix("(?i)")} | \W* ( (最[高低大小]|中央|最頻|平均|合計)[値点]?
    | 標準偏差 | 分散 | [人件個]数 | max(imum)? | min(imum)? | mean | average | median | count
    | s\.?d | std(ev)? ) \W*""",
    accepts=["合計", "最高点", "標準偏差", "Max", "S.D."],
    rejects=["最高級", "Maxim", "中央区"],
)
HINTS = ("total", "sum", "gesamt", "mean", "av", "all", "計", "平", "総", "全")
CHECKED_COLUMNS = 30
CHECKED_CELLS = 500_000  # In a long table, a few columns are proof enough.
KEY_COLUMNS = 6
MOST_STATISTICS = 12
RARE = 1 / 6  # Of the rows. A commoner label is no total by its layout alone.


@dataclass(frozen=True)
class Evidence:
    """For each row, what its numbers are to those of some group of other rows."""

    adds_up: Mask  # It is their sum or their mean.
    exceeds: Mask  # It is at least their sum, as when the file lists only some of the parts.


def totals(
    columns: dict[int, Column], is_class: Callable[[int, str], bool]
) -> tuple[Mask, list[str]]:
    """The rows of totals, and notes. `is_class` tells the labels that are known to be none."""
    index = next(iter(columns.values())).cells.index
    numeric = (column.amounts for column in columns.values() if column.is_numeric)
    numbers = list(islice(numeric, CHECKED_COLUMNS))
    labels = {
        j: own
        for j, column in columns.items()
        if (own := [label for label in _labels(column.cells) if not is_class(j, label)])
    }
    found, kept = np.zeros((2, len(index)), dtype=bool)
    notes = []
    closing = {
        j: rows
        for j, column in islice(columns.items(), KEY_COLUMNS)
        if (rows := _statistics(column.cells, partial(is_class, j)))
    }
    for j in labels | closing:
        sure, doubtful = _confirmed(j, columns, labels, numbers) if j in labels else (found, kept)
        sure = sure | (np.arange(len(index)) >= len(index) - closing.get(j, 0))
        if (sure & ~found).any():
            rows, name = index[sure & ~found], quoted(columns[j].name)
            notes.append(say("total_rows", count=len(rows), rows=listed(rows), name=name))
        found, kept = found | sure, kept | doubtful
    rest = np.flatnonzero(~found)
    if len(rest) > 5:
        ends = rest[_unlabeled_total([c[rest] for c in numbers] if found.any() else numbers)]
        if len(ends):
            found[ends] = True
            notes.append(say("sum_rows", count=len(ends), rows=listed(index[ends])))
    if (kept & ~found).any():
        notes.append(say("total_kept", rows=listed(index[kept & ~found])))
    return found, notes


def _labels(column: pd.Series) -> list[str]:
    if not is_text(column):
        return []
    cells = distinct_cells(column)
    letters = "".join(cells).encode().translate(None, b"0123456789-/:., ").lower()
    if not any(hint.encode() in letters for hint in HINTS):
        return []
    return [cell for cell in cells if len(cell) < 40 and MAYBE_TOTAL.search(cell)]


def _statistics(column: pd.Series, is_class: Callable[[str], bool]) -> int:
    """The number of last rows that are labeled 平均, 最高, 最低 and so on, if there are several."""
    if not is_text(column):
        return 0
    last = map(str, column.iloc[:-MOST_STATISTICS:-1])
    labels = list(takewhile(lambda cell: STATISTIC.fullmatch(cell) and not is_class(cell), last))
    are_several = 1 < len(labels) < len(column) / 2
    return len(labels) if are_several and column.isin(labels).sum() == len(set(labels)) else 0


def _confirmed(
    j: int, columns: dict[int, Column], labels: dict[int, list[str]], numbers: list[NDArray[Any]]
) -> tuple[Mask, Mask]:
    """The rows whose label in column `j` is confirmed, and those with a rare one that is not."""
    cells = columns[j].cells
    codes = cells.array.codes.astype(np.intp) + 1
    counts = np.bincount(codes)
    own = cells.isin(labels[j]).to_numpy()
    anywhere = np.logical_or.reduce([columns[k].cells.isin(some) for k, some in labels.items()])
    strong = cells.isin(list(filter(TOTAL.fullmatch, labels[j]))).to_numpy()
    rare = counts[codes] <= max(2, RARE * len(cells))

    def holds(mask: Mask, share: float = 1) -> Mask:
        """The rows whose label has the property in that share of its rows."""
        found: Mask = own & (np.bincount(codes, mask & own) >= share * counts)[codes]
        return found

    # In place of a row's number or date, the word can be no class.
    sure = own & (j == next(iter(columns)) and columns[j].holds_values)
    sure |= strong & rare & holds(_set_off(j, columns, own, anywhere, numbers))
    sure |= strong & _heads_each_block(codes, counts)
    if numbers:
        table = [values.astype(float) for values in numbers[: max(4, CHECKED_CELLS // len(cells))]]
        may_be_mean = ~cells.isin(list(filter(SUM_ONLY.search, labels[j]))).to_numpy()
        adds_up, exceeds = np.zeros((2, len(cells)), dtype=bool)
        # A class such as 会計 belongs in the sums, and a subtotal does not: try with and without.
        likely = own & (strong | (counts[codes] <= 2))
        ways = chain(
            _blocks(anywhere),
            _blocks(likely) if (likely != anywhere).any() else (),
            ((groups, groups, own) for groups in _keys(j, columns)),
        )
        for of_parts, of_totals, apart in ways:
            if (sure == own).all():
                break
            evidence = _compare(table, of_parts, of_totals, apart, may_be_mean)
            adds_up, exceeds = adds_up | evidence.adds_up, exceeds | evidence.exceeds
            # Among the rows of a class, a few will add up by chance.
            sure |= holds(adds_up, 0.5) | (strong & (counts[codes] > 2) & holds(exceeds, 0.9))
    return sure, strong & rare & ~sure


def _set_off(
    j: int, columns: dict[int, Column], own: Mask, anywhere: Mask, numbers: list[NDArray[Any]]
) -> Mask:
    """Rows that lack what all others have, or stand at the table's edge and are unlike them."""
    lacks, tops = np.zeros((2, len(own)), dtype=bool)
    if anywhere.all():
        return lacks
    for column in islice(columns.values(), CHECKED_COLUMNS):
        empty = column.cells.isna().to_numpy()
        if not empty[~anywhere].any():
            lacks |= empty
    for values in numbers:
        tops |= values > np.fmax.reduce(values[~anywhere])
    edge = np.logical_and.accumulate(anywhere) | np.logical_and.accumulate(anywhere[::-1])[::-1]
    names_rows = columns[j].cells[~own].is_unique
    result: Mask = lacks | (edge & (tops | names_rows))
    return result


def _heads_each_block(codes: Groups, counts: NDArray[np.intp]) -> Mask:
    """The first and last label of a list that repeats in one order, as regions do for each year."""
    period = np.count_nonzero(counts)
    repeats = 1 / RARE <= period < len(codes) and (codes[period:] == codes[:-period]).all()
    return np.isin(codes, [codes[0], codes[period - 1]]) & repeats


def _blocks(apart: Mask) -> Iterator[tuple[Groups, Groups, Mask]]:
    """Each labeled row with the rows above it, with those below it, and with all rows."""
    if apart.any():
        block = np.cumsum(apart)
        yield block, np.maximum(block - 1, 0), apart
        yield block, block, apart
        yield block * 0, block * 0, apart


def _keys(j: int, columns: dict[int, Column]) -> Iterator[Groups]:
    """Rows that agree in other columns, such as the year: in each one, and in the first few."""
    joint = None
    others = (column.cells for k, column in islice(columns.items(), KEY_COLUMNS) if k != j)
    for cells in others:
        codes, distinct = pd.factorize(cells, use_na_sentinel=False)
        if 1 < len(distinct) <= len(cells) / 3:
            yield codes
            if joint is not None:
                codes = pd.factorize(joint * len(distinct) + codes)[0]
                yield codes
            joint = codes


def _compare(
    table: list[Floats], of_parts: Groups, of_totals: Groups, apart: Mask, may_be_mean: Mask
) -> Evidence:
    """Compare each row that is `apart` with the other rows of its group, column by column."""
    at, size = np.flatnonzero(apart), of_parts.max() + 1
    votes, rates, stated, above = np.zeros((4, len(at)), dtype=int)
    for column in table:
        is_part = ~apart & np.isfinite(column)
        groups, parts = of_parts[is_part], column[is_part]
        n, total, squares = (
            np.bincount(groups, weights, size)[of_totals[at]] for weights in (None, parts, parts**2)
        )
        own, mean = column[at], total / np.maximum(n, 1)
        deviation = np.sqrt(np.maximum(squares / np.maximum(n, 1) - mean**2, 0))
        # A value that the whole group shares, such as its year, says nothing.
        is_key = (n > 1) & np.isclose(own, mean) & (deviation <= 1e-6 * abs(mean))
        counts = np.isfinite(own) & (own != 0) & ~is_key
        # A second breakdown of the same whole, as into town and country, doubles the sum.
        is_sum = np.isclose(own, total, rtol=1e-3, atol=0)
        is_sum |= (n > 3) & np.isclose(2 * own, total, rtol=1e-3, atol=0)
        is_mean = abs(own - mean) <= np.minimum(5e-3 * abs(mean), 0.05 * deviation)
        agrees = counts & (n > 1) & (is_sum | (is_mean & may_be_mean[at]))
        votes += agrees
        # A column of rates does not add up, but then the total's rate lies among the others.
        rates += counts & ~agrees & (abs(own - mean) <= 2 * deviation)
        above += counts & (n > 2) & (total > 0) & (own >= total)
        stated += counts
    adds_up, exceeds = np.zeros((2, len(apart)), dtype=bool)
    adds_up[at] = (2 * votes > stated) | ((votes > 0) & (votes == rates) & (2 * votes == stated))
    exceeds[at] = (above > 0) & (2 * above >= stated)
    return Evidence(adds_up, exceeds)


def _unlabeled_total(columns: list[NDArray[Any]]) -> list[int]:
    """The first or last row, if it is the sum of the others in most columns."""
    votes, stated = np.zeros((2, 2), dtype=int)
    for column in columns:
        ends = column[[0, -1]]
        finite = np.isfinite(column)
        total = column.sum(dtype=float) if finite.all() else column[finite].sum()
        agrees = np.isclose(ends, total / 2, rtol=1e-6, atol=0) & (ends != 0)
        # In a column of a few ones among zeros, that would be chance.
        if agrees.any() and np.count_nonzero(column[finite]) > 5:
            votes += agrees
        stated += np.isfinite(ends)
    return [end for end in (0, -1) if votes[end] and 2 * votes[end] >= stated[end]]
