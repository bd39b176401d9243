"""Turn a table into a matrix of bounded size."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from helpers.arrays import Array
from mlcourse.own_data.relevance import relevances
from mlcourse.own_data.targets import Task
from mlcourse.own_data.wording import refusal, short

MOST_CATEGORIES = 50
FEWEST_CATEGORIES = 5
ONE_HOT_COLUMNS = 200
TELLING_COLUMNS = 500  # more, for the features that are seen to matter
TELLING_SHARE = 0.05  # of the target, which a feature must explain to pass MOST_CATEGORIES
ONE_HOT_CELLS = 80_000_000
MOST_NAMES = 500
MAX_CELLS = 200_000_000


@dataclass(frozen=True)
class Encoding:
    features: list[str]
    levels: dict[str, int]  # each categorical feature's categories in the training rows
    limits: dict[str, int]  # the one-hot columns that it may become
    uncapped: frozenset[str]  # those that stay under their limit, even with the test rows

    @property
    def numeric(self) -> list[str]:
        return [name for name in self.features if name not in self.levels]

    @property
    def width(self) -> int:
        return len(self.numeric) + sum(map(min, self.levels.values(), self.limits.values()))

    @property
    def pooled(self) -> list[str]:
        return [name for name, count in self.levels.items() if count > self.limits[name]]

    def preprocessor(self, scale: bool) -> ColumnTransformer:
        """Nothing of this project is in it, so a saved model loads wherever scikit-learn does."""
        impute = SimpleImputer(strategy="median", keep_empty_features=True)
        numbers = make_pipeline(impute, StandardScaler()) if scale else impute
        steps = [("numeric", numbers, self._selecting(self.numeric))]
        # With a cap, scikit-learn counts the categories in Python, which is slow.
        caps = {name: 0 if name in self.uncapped else n for name, n in self.limits.items()}
        for index, limit in enumerate(sorted(set(caps.values()))):
            encoder = OneHotEncoder(
                max_categories=limit or None,
                handle_unknown="infrequent_if_exist",
                sparse_output=False,
                feature_name_combiner="{} = {}".format,
            )
            names = [name for name in caps if caps[name] == limit]
            steps.append((f"categorical{index or ''}", encoder, self._selecting(names)))
        return ColumnTransformer(steps, verbose_feature_names_out=False)

    def _selecting(self, names: list[str]) -> list[str] | list[int]:
        """scikit-learn searches all the names for each name, which is too slow in a wide table."""
        if len(self.features) <= MOST_NAMES:
            return names
        return [int(position) for position in pd.Index(self.features).get_indexer(names)]


def plan_encoding(X: pd.DataFrame, categorical: list[str], y: Array, task: Task | None) -> Encoding:
    """Share out the one-hot columns, first to the features that explain the target."""
    levels = {name: X[name].nunique() for name in categorical}
    _check_names(list(X), levels)
    affordable = ONE_HOT_CELLS // len(X)
    budget = min(ONE_HOT_COLUMNS, affordable)
    limits = dict.fromkeys(levels, _common_limit(list(levels.values()), budget))
    if task and any(levels[name] > limits[name] for name in levels):
        telling = _telling(X[categorical], levels, y, task, min(TELLING_COLUMNS, affordable))
        others = [count for name, count in levels.items() if name not in telling]
        limit = _common_limit(others, min(budget, affordable - sum(telling.values())))
        limits = {name: max(limit, telling.get(name, 0)) for name in levels}
    uncapped = frozenset(name for name in levels if len(X[name].cat.categories) < limits[name])
    encoding = Encoding(list(X), levels, limits, uncapped)
    if len(X) * encoding.width > MAX_CELLS:
        raise refusal("too_large", rows=len(X), width=encoding.width, limit=MAX_CELLS)
    return encoding


def _telling(
    X: pd.DataFrame, levels: dict[str, int], y: Array, task: Task, budget: int
) -> dict[str, int]:
    found, granted = relevances(X, y, task), {}
    for name in sorted(found, key=lambda name: -found[name].share):
        if found[name].p_value < 0.01 / len(found) and levels[name] > FEWEST_CATEGORIES:
            most = budget if found[name].share >= TELLING_SHARE else min(budget, MOST_CATEGORIES)
            if most > FEWEST_CATEGORIES:
                granted[name] = min(levels[name], most)
                budget -= granted[name]
    return granted


def _common_limit(levels: list[int], budget: int) -> int:
    limits = range(MOST_CATEGORIES, FEWEST_CATEGORIES, -1)
    return next((n for n in limits if np.minimum(levels, n).sum() <= budget), FEWEST_CATEGORIES)


def _check_names(names: list[str], categorical: dict[str, int]) -> None:
    """One-hot columns are named `column = category`, and no name may occur twice."""
    for name in names:
        parts = name.split(" = ")
        for other in (" = ".join(parts[:end]) for end in range(1, len(parts))):
            if other in categorical:
                raise refusal("name_clash", name=short(name), other=short(other))
