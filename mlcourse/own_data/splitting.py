"""Choose rows: for the test set, for a subsample, and for cross-validation folds."""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

import numpy as np
import pandas as pd
from sklearn.model_selection import KFold, StratifiedKFold, TimeSeriesSplit

from helpers.arrays import Array
from mlcourse.own_data.dependence import Basis, Dependence
from mlcourse.own_data.runs import equal_stretches
from mlcourse.own_data.subjects import Grouping
from mlcourse.own_data.targets import MIN_CLASS_ROWS, Task
from mlcourse.own_data.wording import refusal, short

Folds: TypeAlias = list[tuple[Array, Array]]

MAX_FOLDS = 5
MIN_PART_ROWS = 4
MIN_PART_SUBJECTS = 2


@dataclass(frozen=True, eq=False)
class Split:
    """Which of the table's rows are trained and tested on, and why."""

    kind: Literal["random", "time"] | Grouping
    column: str  # empty if no column decides it
    basis: Basis
    train: Array  # positions in the table; by time, if that decides
    test: Array
    units: Array  # each table row's time or subject; empty if the split is random

    @property
    def is_in_doubt(self) -> bool:
        """Whether a random split might answer the learner's question just as well."""
        return self.kind != "random" and self.basis == "measured"

    def times(self, rows: Array) -> Array:
        return self.units[rows] if self.kind == "time" else np.empty(0)

    def subjects(self, rows: Array) -> Array:
        return np.empty(0) if self.kind in ("random", "time") else self.units[rows]


def split_rows(
    rows: Array, y: Array, task: Task | None, by: Dependence, test_size: float, seed: int
) -> Split:
    """Split the `rows` of a table whose targets are `y`."""
    split = Split("random", "", by.basis, rows, rows[:0], np.empty(0))
    if by.order:
        train, test = (rows[part] for part in split_by_time(by.order.stamps[rows], test_size))
        split = Split("time", by.order.column, by.basis, train, test, by.order.stamps)
        # A guess at time is no reason to refuse a table whose last rows are all of one class.
        if not split.is_in_doubt or _can_be_scored(split, y, task, seed):
            return split
        split = replace(split, kind="runs", column="", units=equal_stretches(split.units))
    elif by.subjects:
        name, codes = by.subjects.column, by.subjects.codes
        split = replace(split, kind=by.subjects.kind, column=name, units=codes)
    groups = strata(take(y, rows), task, len(rows))
    train, test = split_at_random(groups, split.subjects(rows), test_size, seed)
    split = replace(split, train=rows[train], test=rows[test])
    # If only one of a category's values has the rarer class, the category simply decides it.
    is_category = split.kind != "runs" and by.subjects and not by.subjects.is_label
    if is_category and not _can_be_scored(split, y, task, seed):
        return split_rows(rows, y, task, Dependence(), test_size, seed)
    return split


def check_variation(split: Split, y: Array, target: str) -> None:
    for key, values in (("flat_training", y[split.train]), ("flat_test", y[split.test])):
        if (values == values[0]).all():
            raise refusal(key, name=short(target), value=short(values[0]), rows=len(values))


def take(values: Array, rows: Array) -> Array:
    """Select rows of an array that is empty when it does not apply."""
    return values[rows] if len(values) else values


def _can_be_scored(split: Split, y: Array, task: Task | None, seed: int) -> bool:
    folds = make_folds(split, split.train, y[split.train], task, seed)
    return bool(folds) and len(np.unique(y[split.test])) > 1


def strata(y: Array, task: Task | None, rows: int) -> Array:
    """Number the groups that every part of the data should hold in proportion."""
    if task is None:
        return np.zeros(rows, dtype=int)
    codes: Array = pd.factorize(y)[0]
    if task == "classification":
        return codes
    # If a quantity is mostly one value (often 0), each part needs its share of the others.
    counts = np.bincount(codes)
    return np.where(counts.max() > rows / 2, codes != counts.argmax(), 0)


def sample(groups: Array, count: int, seed: int, at_least: int) -> Array:
    """Draw sorted row numbers in proportion to the groups, with `at_least` rows from each."""
    shuffled = np.random.default_rng(seed).permutation(len(groups))
    groups = groups[shuffled]
    rank = pd.Series(groups).groupby(groups).cumcount().to_numpy()
    size = np.bincount(groups)[groups]
    # Low priorities are drawn. A group's last row is drawn last, so the remainder has one too.
    priority = np.where((rank == size - 1) & (size > at_least), size, (rank + 0.5) / size)
    priority = np.where(rank < at_least, rank - at_least, priority)
    return np.sort(shuffled[np.argsort(priority, kind="stable")[:count]])


def split_at_random(
    groups: Array, subjects: Array, test_size: float, seed: int
) -> tuple[Array, Array]:
    """Split the subjects, each with all its rows. If `subjects` is empty, each row is one."""
    groups, subject_of_row = _per_subject(groups, subjects)
    fewest, kept = (MIN_PART_SUBJECTS, 1) if len(subjects) else (MIN_PART_ROWS, MIN_CLASS_ROWS - 1)
    count = len(groups) - max(fewest, round(len(groups) * test_size))
    in_training = np.isin(subject_of_row, sample(groups, count, seed, at_least=kept))
    # Shuffled, so that the first rows of a file sorted by its target are not all alike.
    order = np.random.default_rng([seed, 1]).permutation(len(in_training))
    return order[in_training[order]], order[~in_training[order]]


def split_by_time(stamps: Array, test_size: float) -> tuple[Array, Array]:
    """Cut where the time changes, as near to `test_size` as that allows."""
    rows, order = len(stamps), np.argsort(stamps, kind="stable")
    cuts = np.unique(stamps[order], return_index=True)[1]
    cuts = cuts[(cuts >= 2 * MIN_PART_ROWS) & (cuts <= rows - MIN_PART_ROWS)]
    if not len(cuts):
        raise refusal("no_time_cut")
    cut = cuts[np.abs(rows - cuts - rows * test_size).argmin()]
    return order[:cut], order[cut:]


def make_folds(split: Split, rows: Array, y: Array, task: Task | None, seed: int) -> Folds:
    """Return the folds in which a model can be fitted and scored, as positions in `rows`.

    `rows` are the table's, and `y` holds their targets.
    """
    count = int(np.clip(len(rows) // MIN_PART_ROWS, 2, MAX_FOLDS))
    if split.kind == "time":
        folds = _forward_folds(split.times(rows), count)
    else:
        groups, subject_of_row = _per_subject(strata(y, task, len(rows)), split.subjects(rows))
        count = min(count, max(2, len(groups) // MIN_PART_SUBJECTS))
        parts = _shuffled_folds(groups, count, seed) if len(groups) > 1 else []
        scored = (np.isin(subject_of_row, chosen) for _, chosen in parts)
        folds = [(np.flatnonzero(~mask), np.flatnonzero(mask)) for mask in scored]
    if task is None:
        return folds
    codes = pd.factorize(y)[0]
    return [fold for fold in folds if _is_usable(codes[fold[0]], codes[fold[1]], task)]


def _per_subject(groups: Array, subjects: Array) -> tuple[Array, Array]:
    """Return each subject's rarest group, and each row's subject, numbered from 0."""
    if not len(subjects):
        return groups, np.arange(len(groups))
    rare_first = np.argsort(np.bincount(groups)[groups], kind="stable")
    known, first = np.unique(subjects[rare_first], return_index=True)
    return groups[rare_first[first]], np.searchsorted(known, subjects)


def _forward_folds(stamps: Array, count: int) -> Folds:
    period = pd.factorize(stamps)[0]
    if period[-1] == 0:  # one date only: the order of the rows is all that is known
        period = np.arange(len(stamps))
    splitter = TimeSeriesSplit(max(2, min(count, period[-1])))
    # The splitter needs three periods. With two, the only fold is the first against the second.
    periods = splitter.split(np.arange(period[-1] + 1)) if period[-1] > 1 else [([0], [1])]
    folds = [
        (np.flatnonzero(np.isin(period, past)), np.flatnonzero(np.isin(period, following)))
        for past, following in periods
    ]
    return [fold for fold in folds if len(fold[0]) >= MIN_PART_ROWS]


def _shuffled_folds(groups: Array, count: int, seed: int) -> Folds:
    sizes = np.bincount(groups)
    second = np.sort(sizes)[-2] if len(sizes) > 1 else 0
    if second < 2:
        return list(KFold(count, shuffle=True, random_state=seed).split(groups))
    count = min(count, int(second))
    # A class too rare to appear in every fold is dealt out along with the largest.
    groups = np.where(sizes[groups] < count, sizes.argmax(), groups)
    return list(StratifiedKFold(count, shuffle=True, random_state=seed).split(groups, groups))


def _is_usable(fitted: Array, scored: Array, task: Task) -> bool:
    if task == "regression":
        return bool(np.ptp(fitted) > 0 and np.ptp(scored) > 0)
    # Past 20 rows, scikit-learn takes fewer than two rows per class for a regression target.
    return 2 <= len(np.unique(fitted)) <= (len(fitted) / 2 if len(fitted) > 20 else len(fitted))
