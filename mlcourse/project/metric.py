"""The score that models are compared by. Unlike scikit-learn's, it bears a fold without a class."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from sklearn import metrics
from sklearn.dummy import DummyClassifier, DummyRegressor

from helpers.arrays import Array
from mlcourse.own_data import OwnData, held_out
from mlcourse.own_data.held_out import Answers
from mlcourse.own_data.wording import short
from mlcourse.project.wording import refusal

FOR_TASK = {
    "regression": ("r2", "rmse", "mae"),
    "classification": (
        *("accuracy", "balanced_accuracy", "f1"),
        *("roc_auc", "average_precision", "log_loss"),
    ),
}
ERRORS = ("rmse", "mae", "log_loss")
OF_PROBABILITIES = ("roc_auc", "average_precision", "log_loss")


@dataclass(frozen=True, eq=False)
class Metric:
    name: str
    classes: Array  # empty for a quantity
    positive: Any  # the rarer of two classes, or None

    @property
    def sign(self) -> int:
        """Makes higher better, as scikit-learn expects."""
        return -1 if self.name in ERRORS else 1

    @property
    def has_threshold(self) -> bool:
        return self.positive is not None and self.name in ("f1", "balanced_accuracy")

    def scoring(self, model: Any, X: pd.DataFrame, y: Array) -> float:
        """For `scoring=`. Where a threshold will be chosen, each model is given its best one."""
        if self.has_threshold:
            return self.best_threshold(y, self.chance(model, X))[1]
        return self.sign * self.of(self.answers(model, X, y))

    def answers(self, model: Any, X: pd.DataFrame, y: Array) -> Answers:
        wanted = self.classes if self.name in OF_PROBABILITIES else self.classes[:0]
        answers = held_out.answer(model, X, np.asarray(y), wanted)
        return replace(answers, has_classes=bool(len(self.classes)))

    def chance(self, model: Any, X: pd.DataFrame) -> Array:
        return held_out.outputs_of(model, X, np.array([self.positive]))[:, 0]

    def of(self, answers: Answers) -> float:
        """NaN where the rows leave it undefined."""
        y, predicted = answers.y, answers.predicted
        if self.name not in ("accuracy", "log_loss", "rmse", "mae") and (y == y[0]).all():
            return np.nan
        match self.name:
            case "rmse":
                return float(metrics.root_mean_squared_error(y, predicted))
            case "mae":
                return float(metrics.mean_absolute_error(y, predicted))
            case "balanced_accuracy":
                return answers.balanced_accuracy
            case "f1":
                return float(np.mean([_f1(y == c, predicted == c) for c in self._sought(y)]))
            case "roc_auc":
                return answers.auc
            case "average_precision":
                columns = np.flatnonzero(np.isin(self.classes, self._sought(y)))
                pairs = ((answers.truth[:, j], answers.outputs[:, j]) for j in columns)
                return float(np.mean([metrics.average_precision_score(*pair) for pair in pairs]))
            case "log_loss":
                return float(-np.log(answers.outputs[answers.truth].clip(1e-15)).mean())
        return answers.score

    def best_threshold(self, y: Array, chance: Array) -> tuple[float, float]:
        """Return the threshold of the positive class that scores best, and that score."""
        is_positive = y == self.positive
        positives, negatives = is_positive.sum(), (~is_positive).sum()
        if not (positives and negatives):
            return 0.5, np.nan
        false_rate, recall, cuts = metrics.roc_curve(is_positive, chance, drop_intermediate=False)
        scores = (recall + 1 - false_rate) / 2
        if self.name == "f1":
            hits = recall * positives
            scores = 2 * hits / (hits + positives + false_rate * negatives)
        best = 1 + int(np.argmax(scores[1:]))  # the first cut is infinite
        halfway = (cuts[best] + np.append(cuts, 0)[best + 1]) / 2
        return float(halfway), float(scores[best])

    def baseline(self) -> Any:
        """The constant answer that suits the metric."""
        if not len(self.classes):
            return DummyRegressor(strategy="median" if self.name == "mae" else "mean")
        if self.name == "f1" and self.positive is not None:
            return DummyClassifier(strategy="constant", constant=self.positive)
        return DummyClassifier()

    def _sought(self, y: Array) -> Array:
        return np.unique(y) if self.positive is None else np.array([self.positive])


def choose_metric(own: OwnData, name: str) -> Metric:
    allowed = FOR_TASK[str(own.task)]
    name = own.scoring.removesuffix("_macro").removesuffix("_ovr") if name == "auto" else name
    if name not in allowed:
        names = ", ".join(allowed)
        raise refusal(f"metric_for_{own.task}", metric=name, name=short(own.target), names=names)
    if own.task == "regression":
        return Metric(name, np.empty(0), None)
    if name not in ("accuracy", "log_loss") and not any(
        len(np.unique(own.y_train[rows])) > 1 for _, rows in own.folds
    ):
        raise refusal("metric_undefined", metric=name)
    classes = np.unique(np.concatenate([own.y_train, own.y_test]))
    # Of two equal classes, the later one: 1 rather than 0, "yes" rather than "no".
    rarer = min(reversed(classes.tolist()), key=lambda c: np.sum(own.y_train == c))
    return Metric(name, classes, rarer if len(classes) == 2 else None)


def _f1(actual: Array, predicted: Array) -> float:
    return float(2 * np.sum(actual & predicted) / (actual.sum() + predicted.sum()))
