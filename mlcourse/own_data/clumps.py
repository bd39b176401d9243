"""Find subjects that nothing marks but their measurements: repeats, or blurred copies of a row.

Among independent rows, the distance to the k-th nearest one grows as a steady power of k, which
the dimension sets. In clumps it leaps where a clump is used up, and then grows slowly again. That
matters only if the target changes at the same place.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import pdist, squareform
from scipy.special import digamma
from scipy.stats import rankdata

from helpers.arrays import Array
from mlcourse.own_data.columns import is_category
from mlcourse.own_data.likeness import MAX_COLUMNS, SIGNIFICANT, Profile
from mlcourse.own_data.subjects import FEWEST, Subjects
from mlcourse.own_data.targets import FEW_VALUES

MATES = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96)  # the clumps' sizes that are tried
LEAP = 1.15  # the growth at a clump's edge, against that beyond it
# What copying from a mate must save: of a stranger's error, or of the next clump's.
NOTABLE_GAIN, MOST_ERRORS = 0.15, 0.75
UNBROKEN = 0.15  # of the target's change past the edge, below which clumps are pieces of a curve
PROBE_ROWS, THINNING, CELL_ROWS = 1_000, 20, 400
MOST_PASSES, FEW_MERGED = 12, 0.003
CORE = 1.6  # times the usual distance to the farthest mate


@dataclass(frozen=True)
class Edge:
    leap: float
    core: float  # a distance within which rows are surely mates
    width: float  # rows that are closer than this, on average, are of one clump
    target_likeness: float  # within a clump


def find_clumps(features: Mapping[str, pd.Series], profile: Profile) -> Subjects | None:
    rng, has_classes = np.random.default_rng(0), profile.has_classes
    points = _measurements(features, rng)
    if points.shape[1] < 2:  # along a line, a clump cannot be told from a code or a level
        return None
    y, probed = profile.table_y, _probes(points, profile.table_rows, rng)
    edges = (_edge(points[rows], y[rows], has_classes, rng) for rows in probed)
    edge = max(filter(None, edges), key=lambda edge: edge.leap, default=None)
    if not edge:
        return None
    codes = _gather(points, edge, rng)
    sizes = np.bincount(codes)
    if len(sizes) < FEWEST or sizes.max() > len(y) / 2 or (has_classes and _are_classes(codes, y)):
        return None
    return Subjects("", codes, is_label=False, target_likeness=edge.target_likeness, kind="clumps")


def _measurements(features: Mapping[str, pd.Series], rng: np.random.Generator) -> Array:
    """Standardize the columns of many values. Rows share a category without being one subject."""
    found = []
    for values in list(features.values())[:: len(features) // MAX_COLUMNS + 1]:
        if is_category(values):
            continue
        numbers = values.to_numpy()
        some = numbers[:: len(numbers) // (THINNING * PROBE_ROWS) + 1]
        levels = np.unique(some := some[~np.isnan(some)])
        if len(levels) > FEW_VALUES:
            # Undo the rounding, which piles independent rows onto the same points.
            blur = np.median(np.diff(levels)) * (rng.random(len(numbers)) - 0.5)
            scaled = (numbers + blur - some.mean()) / some.std()
            found.append(np.where(np.isnan(scaled), 0, scaled).astype(np.float32))
    return np.array(found, ndmin=2).T


def _probes(points: Array, rows: Array, rng: np.random.Generator) -> Iterator[Array]:
    """A corner of a large table shows its small clumps, and a thin sample its large ones."""
    rows = rng.permutation(rows)
    while len(rows) > 2 * PROBE_ROWS:
        yield next(_cells(points, rows, PROBE_ROWS, rng))
        rows = rows[: max(len(rows) // THINNING, PROBE_ROWS)]
    yield rows[:PROBE_ROWS]


def _cells(points: Array, rows: Array, most: int, rng: np.random.Generator) -> Iterator[Array]:
    """Halve the rows along random directions, which keeps most close ones together."""
    if len(rows) <= most:
        yield rows
        return
    places = points[rows] @ rng.standard_normal(points.shape[1], dtype=np.float32)
    for half in np.array_split(rows[np.argpartition(places, len(rows) // 2)], 2):
        yield from _cells(points, half, most, rng)


def _edge(points: Array, y: Array, has_classes: bool, rng: np.random.Generator) -> Edge | None:
    """Find where the distances leap the most, if the target changes there."""
    distances = squareform(pdist(points))
    radii = _log_radii(distances)
    mates = max((k for k in MATES if 8 * k + 4 <= len(y)), key=lambda k: _leap(radii, k))
    leap = _leap(radii, mates)
    if leap < LEAP or not _is_positive(np.subtract(*_growths(radii, mates))):
        return None
    # Favorite values, such as multiples of five, make clumps even if each column is shuffled.
    if leap < LEAP * _leap(_log_radii(squareform(pdist(rng.permuted(points, axis=0)))), mates):
        return None

    ranks = rankdata(y)[:, np.newaxis]
    unlike = ranks != ranks.T if has_classes else (ranks - ranks.T) ** 2
    by_distance = np.take_along_axis(unlike, np.argsort(distances), axis=1)
    inside, outside = (by_distance[:, at : at + mates].mean(axis=1) for at in (1, 2 * mates + 1))
    gain = outside.mean() - inside.mean()
    matters = gain > min(NOTABLE_GAIN * unlike.mean(), MOST_ERRORS * outside.mean())
    if not (matters and _is_positive(outside - inside)):
        return None
    near, width = np.exp(np.median(radii[:, [mates, 2 * mates + 1]], axis=0))
    if unlike[_bridges(distances, _linked(distances, width))].mean() < UNBROKEN * outside.mean():
        return None
    return Edge(leap, min(CORE * near, width), width, 1 - inside.mean() / unlike.mean())


def _log_radii(distances: Array) -> Array:
    """Column k is for the distance to each row's k-th nearest other row."""
    return np.asarray(np.log(np.sort(distances) + 1e-9))


def _growths(radii: Array, mates: int) -> Array:
    """For each row, the power of k by which the distance grows past its mates, and further out."""
    ranks = [mates, 2 * mates + 1, 6 * mates + 3]
    return np.asarray(np.diff(radii[:, ranks]) / np.diff(digamma(ranks))).T


def _leap(radii: Array, mates: int) -> float:
    at_edge, beyond = _growths(radii, mates).mean(axis=1).clip(min=1e-9)
    return float(at_edge / beyond)


def _is_positive(values: Array) -> bool:
    return bool(values.sum() > SIGNIFICANT * np.linalg.norm(values))


def _bridges(distances: Array, codes: Array) -> tuple[Array, Array]:
    """Pair each clump's row that is closest to another clump with the row that it is close to."""
    apart = np.where(codes[:, np.newaxis] == codes, np.inf, distances)
    first = pd.Series(apart.min(axis=1)).groupby(codes).idxmin().to_numpy()
    return first, apart[first].argmin(axis=1)


def _linked(distances: Array, width: float) -> Array:
    tree = linkage(squareform(distances, checks=False), "average")
    return np.asarray(fcluster(tree, width, "distance") - 1)


def _gather(points: Array, edge: Edge, rng: np.random.Generator) -> Array:
    """Number each row by its clump. Joining two subjects is harmless, and parting one leaks."""
    if len(points) <= 2 * PROBE_ROWS:
        return _linked(squareform(pdist(points)), edge.width)
    codes, centers, spreads = np.arange(len(points)), points, np.zeros(len(points))
    # Pieces that a cell's wall parts meet in a later pass. They must, before either joins others.
    for width in (edge.core, edge.width):
        for _ in range(MOST_PASSES):
            merged, count = np.zeros(len(centers), dtype=int), 0
            for cell in _cells(centers, np.arange(len(centers)), CELL_ROWS, rng):
                squares = squareform(pdist(centers[cell], "sqeuclidean"))
                squares += np.add.outer(spreads[cell], spreads[cell])  # now between their rows
                merged[cell] = count + _linked(np.sqrt(squares), width)
                count = merged[cell].max() + 1
            if count < FEWEST:
                return merged[codes]
            joined = pd.DataFrame(centers).groupby(merged).mean().to_numpy()
            spreads += np.sum((centers - joined[merged]) ** 2, axis=1)
            spreads = np.bincount(merged, spreads) / np.bincount(merged)
            codes, centers = merged[codes], joined
            if count > (1 - FEW_MERGED) * len(merged):
                break
    return codes


def _are_classes(codes: Array, y: Array) -> bool:
    """Whether most rows of one class are of one clump too: then the classes are merely distinct."""
    together = pd.DataFrame({"clump": codes, "y": y}).value_counts()
    largest = together.groupby("y").max()
    return bool(largest.sum() > 0.6 * len(y))
