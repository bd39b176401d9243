"""How often the verdict calls noise a win, and how often it finds a clear signal.

    python benchmarks/verdict.py [KIND ...] [--tables 200]

Each kind of table is made many times, once with a target that the features say nothing about and
once with one that follows them. The seeds take turns over a linear model and k nearest neighbors,
and over classes and quantities. The targets are at most 5% and at least 90%.
"""

import argparse
import contextlib
import io
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import Pipeline

from helpers.arrays import Array
from helpers.language import InputError
from mlcourse import practice

Random = np.random.Generator
# The features, other columns, and a noise that depends on the rows as the features do.
Made = tuple[Array, dict[str, object], Array]
COLUMNS = 5


def independent(rng: Random) -> Made:
    rows = rng.integers(100, 400)
    return rng.normal(size=(rows, COLUMNS)), {}, rng.normal(size=rows)


def dated(rng: Random) -> Made:
    X, _, noise = independent(rng)
    return X, {"date": pd.date_range("2024", periods=len(X))}, noise


def drifting(rng: Random) -> Made:
    X, columns, noise = dated(rng)
    return X, columns, noise + np.linspace(-1, 1, len(X))


def subjects(rng: Random) -> tuple[Array, Array, Array]:
    """Return the features, each row's subject, and a noise that is the same within a subject."""
    count = rng.integers(20, 50)
    who = np.repeat(np.arange(count), rng.integers(6, 20, count))
    X = rng.normal(size=(count, COLUMNS))[who] + 0.3 * rng.normal(size=(len(who), COLUMNS))
    return X, who, rng.normal(size=count)[who]


def subjects_named(rng: Random) -> Made:
    X, who, noise = subjects(rng)
    return X, {"patient_id": who}, noise


def subjects_unnamed(rng: Random) -> Made:
    """A column of plain numbers marks them, and the rows are shuffled."""
    X, who, noise = subjects(rng)
    order = rng.permutation(len(who))
    return X[order], {"k": who[order] + 101}, noise[order]


def subjects_unmarked(rng: Random) -> Made:
    """No column marks them. Their rows are adjacent."""
    X, _, noise = subjects(rng)
    return X, {}, noise


def subjects_shuffled(rng: Random) -> Made:
    """No column marks them, and the rows are shuffled."""
    X, _, noise = subjects_unnamed(rng)
    return X, {}, noise


def near_copies(rng: Random) -> Made:
    """Each row is there two to five times, slightly blurred, and the rows are shuffled."""
    X, _, noise = independent(rng)
    rows = rng.permutation(np.repeat(np.arange(len(X)), rng.integers(2, 6)))
    return X[rows] + 0.05 * rng.normal(size=(len(rows), COLUMNS)), {}, noise[rows]


def walks_unmarked(rng: Random) -> Made:
    walks = rng.normal(size=(rng.integers(200, 600), COLUMNS + 1)).cumsum(axis=0)
    walks = (walks - walks.mean(axis=0)) / walks.std(axis=0)
    return walks[:, 1:], {}, walks[:, 0]


def walks(rng: Random) -> Made:
    X, _, noise = walks_unmarked(rng)
    return X, {"day": np.arange(len(X)) + 1}, noise


def walks_shuffled(rng: Random) -> Made:
    X, _, noise = walks_unmarked(rng)
    order = rng.permutation(len(X))
    return X[order], {"date": pd.date_range("2024", periods=len(X))[order]}, noise[order]


KINDS: dict[str, Callable[[Random], Made]] = {
    kind.__name__: kind
    for kind in (
        *(independent, dated, drifting),
        *(subjects_named, subjects_unnamed, subjects_unmarked),
        *(walks, walks_shuffled, walks_unmarked),
        *(subjects_shuffled, near_copies),
    )
}


def make_table(kind: str, seed: int, signal: bool) -> pd.DataFrame:
    rng = np.random.default_rng([seed, list(KINDS).index(kind)])
    X, columns, y = KINDS[kind](rng)
    if signal and kind.startswith("walks"):
        # Among walks, a signal is clear if it shows in the movements and not only in the levels.
        X[:, 0] = rng.normal(size=len(X)) + 0.3 * X[:, 0]
        X[:, 1] = X[:, 0] + 0.3 * X[:, 1]
        y = X[:, 0] + 0.1 * y + 0.2 * rng.normal(size=len(X))
    elif signal:
        X[:, 1:3] = X[:, [0]] + 0.5 * X[:, 1:3]
        y = X[:, 0] + 0.3 * y
    target = np.where(y > np.median(y), "up", "down") if seed % 2 else y.round(4)
    return pd.DataFrame(X.round(4)).add_prefix("m").assign(**columns, y=target)


def wins(kind: str, seed: int, signal: bool, folder: Path) -> bool | None:
    """Return the verdict, or None if the table is refused."""
    path = folder / "table.csv"
    make_table(kind, seed, signal).to_csv(path, index=False, encoding="utf-8")
    with contextlib.redirect_stdout(io.StringIO()):
        try:
            own = practice.prepare(
                str(path), "y", "", task="either", example="", test_size=0.25, seed=0
            )
        except InputError:
            return None
        classes = own.task == "classification"
        model, grid = (LogisticRegression() if classes else Ridge()), {}
        if seed // 2 % 2:
            model = KNeighborsClassifier() if classes else KNeighborsRegressor()
            grid = {"model__n_neighbors": [k for k in (1, 9, 27) if k <= own.smallest_fold]}
        pipeline = Pipeline([("prepare", own.preprocessor()), ("model", model)])
        if grid:
            pipeline = GridSearchCV(pipeline, grid, cv=own.folds, scoring=own.scoring)
        own.conclude(pipeline.fit(own.X_train, own.y_train))
    return bool(own.verdict and own.verdict.beats_baseline)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", help=f"among {', '.join(KINDS)}; all by default")
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--first-seed", type=int, default=1000, help="the bar was set on 0 to 199")
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.tables)
    if unknown := set(options.kinds) - set(KINDS):
        parser.error(f"no such kind: {', '.join(unknown)}")
    print("| Kind | Noise wins | Signal wins | Refused |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for kind in options.kinds or KINDS:
            noise, signal = (
                [wins(kind, seed, signal, Path(folder)) for seed in seeds]
                for signal in (False, True)
            )
            shares = " | ".join(f"{x.count(True) / options.tables:.1%}" for x in (noise, signal))
            print(f"| {kind} | {shares} | {(noise + signal).count(None)} |", flush=True)


if __name__ == "__main__":
    main()
