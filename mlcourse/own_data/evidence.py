"""Weigh held-out predictions: do they follow the truth more closely than luck would?

The measure is the correlation between the truth and the ranks of the model's outputs. Any constant
answer gets 0, whatever the classes' shares, and a model that only ranks a rare class high gets
credit. Rows that depend on each other count as the fewer independent rows that they are worth.
"""

from dataclasses import dataclass

import numpy as np
from scipy.signal import fftconvolve
from scipy.stats import pearson3, rankdata
from scipy.stats import t as student

from helpers.arrays import Array
from mlcourse.own_data.splitting import Split


@dataclass(frozen=True)
class Evidence:
    correlation: float
    independent_rows: float
    p_value: float  # the chance of so high a correlation if the features told nothing
    strength: float = 0.0  # the correlation, as a share of what a perfect ranking would reach


def weigh(truths: list[Array], outputs: list[Array], split: Split, positions: Array) -> Evidence:
    """Each list holds a matrix for each part, with one column for each class or one in all.

    `positions` are the table's rows, for all the parts in turn.
    """
    if split.kind != "time":
        truths, outputs = [np.vstack(truths)], [np.vstack(outputs)]
    # In time, each period is compared within itself: that the level drifts earns nothing.
    a, b = (_scaled(np.vstack(list(map(_centered_ranks, side)))) for side in (truths, outputs))
    if not (a * b).any():
        return Evidence(0.0, len(a), 1.0)
    ends = np.cumsum([len(part) for part in truths])[:-1]
    parts = zip(*(np.split(x, ends) for x in (a, b, positions)), strict=True)
    variance = sum(
        np.sum(x**2) * np.sum(y**2) * _inflation(x, y, split, rows) / len(x) for x, y, rows in parts
    )
    rows = min(len(a), 1 / variance)
    r = float(np.clip(np.sum(a * b), -0.999999, 0.999999))
    # Many classes are many chances to be right or wrong.
    dimensions = 1 / max(float(np.sum((a.T @ a) * (b.T @ b))), 1 / a.shape[1])
    freedom = max(rows * dimensions - 2, 1e-3)
    chance = student.sf(r * np.sqrt(freedom / (1 - r**2)), freedom)
    # If a class is rare and seldom predicted, one or two lucky hits make a high correlation.
    skew = np.sum(np.sum(a**3, axis=0) * np.sum(b**3, axis=0)) * len(a) * dimensions**1.5
    skewed = pearson3.sf(r * np.sqrt(rows * dimensions), max(skew, 0) / np.sqrt(rows))
    return Evidence(r, rows, float(max(chance, skewed)), r / _ceiling(a))


def correlation(truth: Array, output: Array) -> float:
    return float(np.sum(_scaled(_centered_ranks(truth)) * _scaled(_centered_ranks(output))))


def rows_worth(truth: Array, split: Split, positions: Array) -> float:
    """How many independent rows these are worth, at worst: to a model as steady as the truth."""
    a = _scaled(_centered_ranks(truth))
    return len(a) / _inflation(a, a, split, positions)


def _inflation(a: Array, b: Array, split: Split, positions: Array) -> float:
    """By how much the rows' dependence raises the variance of a correlation."""
    if split.kind == "random" or not (a.any() and b.any()):
        return 1.0
    if split.kind == "time":
        return max(1.0, _serial(a, b))
    subjects = split.subjects(positions)
    if split.kind != "runs":
        return _clustered(a, b, subjects)
    in_order = np.lexsort((positions, subjects))  # a run may resemble the next one too
    return max(_clustered(a, b, subjects), _serial(a[in_order], b[in_order]))


def _ceiling(a: Array) -> float:
    """The correlation of a perfect ranking: 0.87 for two equal classes, 0.17 for one of 1%."""
    places = np.arange(len(a)) - (len(a) - 1) / 2
    return float(np.sum(np.sort(a, axis=0) * _scaled(np.outer(places, a.any(axis=0)))))


def _centered_ranks(values: Array) -> Array:
    return np.asarray((rankdata(values, axis=0) - (len(values) + 1) / 2) / len(values))


def _scaled(values: Array) -> Array:
    """Give each column that varies the same weight, and all together a length of 1."""
    lengths = np.linalg.norm(values, axis=0)
    varying = max(1, int(np.count_nonzero(lengths)))
    return np.asarray(values / np.where(lengths > 0, lengths, 1) / np.sqrt(varying))


def _clustered(a: Array, b: Array, subjects: Array) -> float:
    """The design effect of rows that share a subject."""
    codes = np.unique(subjects, return_inverse=True)[1]
    sizes = np.bincount(codes)
    mates = np.sum(sizes * (sizes - 1.0)) / len(codes)
    if not mates:
        return 1.0
    shared = [sum(np.sum(np.bincount(codes, x) ** 2) for x in side.T) - 1 for side in (a, b)]
    return float(1 + max(shared[0], 0) * max(shared[1], 0) / mates)


def _serial(a: Array, b: Array) -> float:
    """The same for neighbors in time, by Bartlett's formula."""
    lags = slice(len(a) - 1, len(a) + len(a) // 2)
    first, second = (fftconvolve(x, x[::-1], axes=0)[lags].sum(axis=1) for x in (a, b))
    # Past the first lag at which the truth is no longer alike, the estimates are mostly noise.
    reach = np.logical_and.accumulate(first > 0)
    return float(2 * np.sum((first * second)[reach]) / (first[0] * second[0]) - 1)
