"""The one measure of dependence: how much more alike some pairs of rows are than strangers.

It is 1 - (mean squared difference within the pairs) / (that between rows drawn at random), on
ranks. So it is 0 for independent rows and 1 for equal ones. The features are compared within
each class, because rows of one class resemble each other without depending on each other.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.stats import rankdata

from helpers.arrays import Array
from mlcourse.own_data.columns import as_numbers
from mlcourse.own_data.targets import Task

MAX_COLUMNS = 40
STRETCHES, STRETCH_ROWS = 60, 500  # a large table is measured on stretches of adjacent rows
SIGNIFICANT = 3.5  # standard errors; many columns are tried, so luck gets many chances


@dataclass(frozen=True)
class Likeness:
    features: Array  # one value for each feature
    target: float
    pairs: int
    target_noise: float = 1.0  # above 1 with a rare class, which most pairs lack by luck

    @property
    def typical(self) -> float:
        """The features' mean likeness, or 0 if luck explains it."""
        if not len(self.features):
            return 0.0
        mean = float(self.features.mean())
        # Features vary together, so they count as fewer than they are.
        return mean if self._beyond_luck(mean * len(self.features) ** 0.25) else 0.0

    def strongest(self, rank: int = 1) -> float:
        """The likeness of the most alike feature, or the second most, or 0 if luck explains it."""
        value = float(np.sort(self.features)[-rank]) if len(self.features) >= rank else 0.0
        return value if self._beyond_luck(value) else 0.0

    @property
    def in_target(self) -> bool:
        return self._beyond_luck(self.target / self.target_noise)

    def beyond(self, other: "Likeness") -> "Likeness":
        """The same measure, with the `other` pairs in the place of strangers."""
        mine, theirs = (1 - np.append(x.features, x.target) for x in (self, other))
        ratio = np.divide(mine, theirs, out=np.ones_like(mine), where=theirs > 1e-9).clip(max=2)
        return Likeness(
            1 - ratio[:-1], 1 - ratio[-1], min(self.pairs, other.pairs), self.target_noise
        )

    def _beyond_luck(self, value: float) -> bool:
        return bool(value * np.sqrt(self.pairs) > SIGNIFICANT)


class Profile:
    """Some rows of a table as ranks. Pairs of rows are given as positions in `rows`."""

    def __init__(self, features: Mapping[str, pd.Series], y: Array, task: Task, rows: Array):
        self.table_rows, self.table_y = rows, y  # before any sampling
        if len(rows) > STRETCHES * STRETCH_ROWS:
            starts = np.linspace(0, len(rows) - STRETCH_ROWS, STRETCHES).astype(int)
            rows = rows[np.add.outer(starts, np.arange(STRETCH_ROWS)).ravel()]
        self.rows, self.has_classes = rows, task == "classification"
        self.y = pd.factorize(y[rows])[0] if self.has_classes else y[rows]
        self.shuffle = np.random.default_rng(0).permutation(len(rows))
        names = list(features)[:: len(features) // MAX_COLUMNS + 1]
        self.names = np.array(names, dtype=object)
        self.ranks = np.column_stack([_ranks(as_numbers(features[name])[rows]) for name in names])
        if self.has_classes:
            means = pd.DataFrame(self.ranks).groupby(self.y).transform("mean").to_numpy()
            self._features = _standardized(self.ranks - means)
            self._strangers = max(1 - np.sum((np.bincount(self.y) / len(rows)) ** 2), 1e-9)
        else:
            self._features, self._target = _standardized(self.ranks), _standardized(_ranks(self.y))
        self.varying = self._features.any(axis=0)

    def distances(self, first: Array, second: Array, columns: Array) -> tuple[Array, Array]:
        """Each pair's distance in the chosen features and in the target. Strangers average 1."""
        features = (self._features[first] - self._features[second])[:, columns] ** 2 / 2
        if self.has_classes:
            return features, (self.y[first] != self.y[second]) / self._strangers
        return features, (self._target[first] - self._target[second]) ** 2 / 2

    def likeness(
        self, first: Array, second: Array, columns: Array, level: bool = False
    ) -> Likeness:
        """With `level`, a steady rise or fall from the first rows to the second does not count."""
        if not len(first):
            return Likeness(np.zeros(columns.sum()), 0.0, 0)
        features, target = self.distances(first, second, columns)
        alike = 1 - np.append(features.mean(axis=0), target.mean())
        if level:
            alike += self._trend(first, second, columns)
        noise = np.sqrt(max(1, 1 / self._strangers - 1)) if self.has_classes else 1.0
        return Likeness(alike[:-1], float(alike[-1]), len(first), noise)

    def _trend(self, first: Array, second: Array, columns: Array) -> Array:
        """The part of each feature's distance, and the target's, that is a steady rise or fall."""
        rise = (self._features[first] - self._features[second])[:, columns].mean(axis=0)
        target = 0.0 if self.has_classes else np.mean(self._target[first] - self._target[second])
        return np.asarray(np.append(rise, target) ** 2 / 2)

    def apart_from(self, name: str) -> Array:
        """Choose the features other than the column whose values make the pairs."""
        return np.asarray(self.varying & (self.names != name))


class Steps:
    """Rows lined up by a key. Rows with equal keys share a step, and keep their order on it."""

    def __init__(self, keys: Array) -> None:
        self.order = np.argsort(keys, kind="stable")
        _, self._starts, self.step, self.sizes = np.unique(
            keys[self.order], return_index=True, return_inverse=True, return_counts=True
        )

    def together(self) -> tuple[Array, Array]:
        """Pair each row with the next one on its step."""
        same = self.step[1:] == self.step[:-1]
        return self.order[:-1][same], self.order[1:][same]

    def apart(self, lag: int) -> tuple[Array, Array]:
        """Pair each row with the one in the same place `lag` steps on."""
        at = np.flatnonzero(self.step + lag < len(self.sizes))
        here = self.step[at]
        place = (at - self._starts[here]) % self.sizes[here + lag]
        return self.order[at], self.order[self._starts[here + lag] + place]


def _ranks(values: Array) -> Array:
    known = ~np.isnan(values)
    ranks = np.full(len(values), 0.5)
    ranks[known] = (rankdata(values[known]) - 0.5) / max(known.sum(), 1)
    return ranks


def _standardized(values: Array) -> Array:
    spread = values.std(axis=0)
    return np.asarray((values - values.mean(axis=0)) / np.where(spread > 1e-9, spread, np.inf))
