"""The training and test rows that a chapter works with."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer

from helpers.arrays import Array
from mlcourse.own_data import conclusion
from mlcourse.own_data.columns import Columns, as_numbers
from mlcourse.own_data.encoding import MOST_CATEGORIES, Encoding
from mlcourse.own_data.reported import judge_scores
from mlcourse.own_data.source import Source
from mlcourse.own_data.splitting import MAX_FOLDS, Folds, Split, make_folds, sample, strata, take
from mlcourse.own_data.targets import DOMINANT_SHARE, MAX_CLASSES, ROWS_PER_CLASS, Task
from mlcourse.own_data.verdict import Verdict, commonest_share, judge
from mlcourse.own_data.wording import refusal, say
from mlcourse.results import record

ORDINARY_WIDTH = 100
MOST_KEPT, ROWS_PER_KEPT = 100, 25  # a class keeps 100 rows in a sample, or 2% with two classes
FEWEST_SAMPLED_ROWS = MAX_CLASSES * ROWS_PER_CLASS


@dataclass(eq=False, repr=False)
class OwnData:
    """A table split for modeling. Without a target, `target`, `y_train` and `y_test` are empty."""

    X_train: pd.DataFrame
    X_test: pd.DataFrame
    y_train: Array
    y_test: Array
    target: str
    task: Task | None
    rows_used: int  # before any sampling
    seed: int
    source: Source
    columns: Columns
    split: Split
    encoding: Encoding
    tuning_limit: int
    verdict: Verdict | None = None  # set by `conclude`

    @property
    def numeric(self) -> list[str]:
        return self.encoding.numeric

    @property
    def categorical(self) -> list[str]:
        return list(self.encoding.levels)

    @property
    def width(self) -> int:
        """The number of columns after encoding, at most."""
        return self.encoding.width

    @property
    def time_ordered(self) -> bool:
        return self.split.kind == "time"

    @property
    def y_predicted(self) -> Array:
        """What the model given to `conclude` answered for the test rows."""
        assert self.verdict, "call conclude(model) first"
        return self.verdict.predicted

    @cached_property
    def folds(self) -> Folds:
        """Positions in `X_train`, to pass as `cv`."""
        rows, folds = self._tuning_folds(self.tuning_limit)
        return [(rows[fitted], rows[scored]) for fitted, scored in folds]

    @property
    def smallest_fold(self) -> int:
        return min(len(fitted) for fitted, _ in self.folds)

    @property
    def scoring(self) -> str:
        """The scikit-learn score to tune by, which every fold can compute."""
        if self.task != "classification":
            return "r2"
        if commonest_share(self.y_train) < DOMINANT_SHARE:
            return "accuracy"
        # A rare class hardly ever wins a vote, so only the ranking tells settings apart.
        parts = [self.y_test, *(self.y_train[rows] for fold in self.folds for rows in fold)]
        classes = set(pd.unique(self.y_train))
        if any(set(pd.unique(y)) != classes for y in parts):
            return "f1_macro"
        return "roc_auc" if len(classes) == 2 else "roc_auc_ovr"

    def preprocessor(self, scale: bool = True) -> ColumnTransformer:
        """Fill in and standardize the numeric columns, and one-hot encode the others."""
        return self.encoding.preprocessor(scale)

    def conclude(self, model: Any = None, /, **results: Any) -> None:
        """Judge a fitted model, record its scores with the other `results`, and print the verdict.

        With no model, only record the `results`.
        """
        if model is not None and not self.task:
            raise refusal("model_without_target")
        verdict = self._judge_scores(**results) if model is None else judge(self, model)
        scores = conclusion.as_results(verdict) if verdict else {}
        record(**{"rows_used": self.rows_used} | results | _except(scores, results))
        if verdict:
            self.verdict = verdict
            print(*conclusion.in_words(verdict, self.split, self.task), sep="\n")
        elif not self.task:
            print(say("no_verdict", rows=self.rows_used, columns=self.X_train.shape[1]))

    def sampled(self, y: Array, rows: int, limit: int, note: str) -> Array:
        """Choose at most `limit` of so many `rows`, fewer of a wide table, and say so."""
        count = min(limit, max(FEWEST_SAMPLED_ROWS, limit * ORDINARY_WIDTH // self.width))
        if rows <= count:
            return np.arange(rows)
        print(say(note, count=count, rows=rows))
        groups, fewest = strata(y, self.task, rows), MAX_FOLDS
        # In proportion, a rare class would be too few to learn from. The test must stay true.
        if self.task == "classification" and note != "sampled_test":
            fewest = np.clip(count // (ROWS_PER_KEPT * (groups.max() + 1)), fewest, MOST_KEPT)
        return sample(groups, count, self.seed, at_least=fewest)

    def _tuning_folds(self, limit: int) -> tuple[Array, Folds]:
        """Choose at most `limit` training rows, and folds of positions among them."""
        rows = self.sampled(self.y_train, len(self.X_train), limit, "sampled_tuning")
        y = take(self.y_train, rows)
        folds = make_folds(self.split, self.split.train[rows], y, self.task, self.seed)
        if not folds:
            raise refusal("no_folds")
        usable = [fold for fold in folds if _varies(self.X_train, rows[fold[0]])]
        if not usable:
            raise refusal("flat_features")
        if len(usable) < len(folds):
            print(say("flat_folds", count=len(folds) - len(usable), folds=len(folds)))
        return rows, usable

    # What follows is called by notebooks that were copied from version 0.1.

    @property
    def max_categories(self) -> int:
        limits = self.encoding.limits.values()
        widest = min(max(limits, default=MOST_CATEGORIES), MOST_CATEGORIES)
        width = sum(min(count, widest) for count in self.encoding.levels.values())
        return widest if width <= 1.5 * self.width else min(limits)

    def tuning_rows(self, limit: int) -> tuple[pd.DataFrame, Array, Folds]:
        rows, folds = self._tuning_folds(limit)
        return self.X_train.iloc[rows], take(self.y_train, rows), folds

    def training_rows(self, limit: int) -> tuple[pd.DataFrame, Array]:
        rows = self.sampled(self.y_train, len(self.X_train), limit, "sampled_training")
        if not _varies(self.X_train, rows):
            raise refusal("flat_features")
        return self.X_train.iloc[rows], take(self.y_train, rows)

    def test_rows(self, limit: int) -> tuple[pd.DataFrame, Array]:
        rows = self.sampled(self.y_test, len(self.X_test), limit, "sampled_test")
        return self.X_test.iloc[rows], take(self.y_test, rows)

    def _judge_scores(
        self,
        baseline_score: float | None = None,
        test_score: float | None = None,
        cv_score: float | None = None,
        test_balanced_accuracy: float | None = None,
        rows_tested: int | None = None,
        **_others: object,
    ) -> Verdict | None:
        if baseline_score is None or test_score is None:
            return None
        scores = baseline_score, test_score, cv_score, test_balanced_accuracy
        return judge_scores(self, *scores, rows_tested)


def _except(scores: dict[str, object], given: dict[str, object]) -> dict[str, object]:
    return {name: value for name, value in scores.items() if name not in given}


def _varies(X: pd.DataFrame, rows: Array) -> bool:
    return any(pd.Series(as_numbers(values)[rows]).nunique() > 1 for _, values in X.items())
