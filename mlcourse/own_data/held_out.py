"""What a model answers for rows that it was not fitted on."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import rankdata
from sklearn.base import clone
from sklearn.metrics import r2_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline
from sklearn.svm import SVC
from sklearn.utils import gen_batches

from helpers.arrays import Array

BATCH_ROWS = 20_000  # so that the expanded columns of a large test set need not fit in memory


@dataclass(frozen=True)
class Answers:
    y: Array
    predicted: Array
    truth: Array  # one column of 0 and 1 for each class, or the quantity
    outputs: Array  # like `truth`: the higher, the more the model expects it
    has_classes: bool

    @property
    def score(self) -> float:
        return score(self.y, self.predicted, self.has_classes)

    @property
    def balanced_accuracy(self) -> float:
        return float(pd.Series(self.predicted == self.y).groupby(self.y).mean().mean())

    @property
    def auc(self) -> float:
        """The mean over the classes of the area under the ROC curve."""
        sizes = self.truth.sum(axis=0)
        wins = (rankdata(self.outputs, axis=0) * self.truth).sum(axis=0) - sizes * (sizes + 1) / 2
        pairs = sizes * (len(self.y) - sizes)
        return float(np.mean(wins[pairs > 0] / pairs[pairs > 0]))


def score(y: Array, predicted: Array, has_classes: bool) -> float:
    return float(np.mean(predicted == y) if has_classes else r2_score(y, predicted))


def answer(model: Any, X: pd.DataFrame, y: Array, classes: Array) -> Answers:
    """`classes` are those that the outputs are wanted for, and empty for a quantity."""
    parts = [_ask(model, X.iloc[rows], classes) for rows in gen_batches(len(X), BATCH_ROWS)]
    predicted, outputs = map(np.concatenate, zip(*parts, strict=True))
    return Answers(y, predicted, truth_of(y, classes), outputs, has_classes=bool(len(classes)))


def _ask(model: Any, X: Any, classes: Array) -> tuple[Array, Array]:
    """Return the predictions and the outputs, doing the slow work once for both."""
    if not len(classes):
        predicted = np.ravel(model.predict(X))
        return predicted, predicted[:, np.newaxis]
    model = getattr(model, "best_estimator_", model)
    if isinstance(model, Pipeline) and len(model) > 1:
        model, X = model[-1], model[:-1].transform(X)
    is_plain_svm = type(model) is SVC and not hasattr(model, "predict_proba")
    if type(model) is KNeighborsClassifier or (is_plain_svm and len(model.classes_) == 2):
        values = outputs_of(model, X, model.classes_)  # these two answer by their largest output
        return model.classes_[values.argmax(axis=1)], _for_classes(values, model, classes)
    return np.ravel(model.predict(X)), outputs_of(model, X, classes)


def truth_of(y: Array, classes: Array) -> Array:
    return np.asarray(y[:, np.newaxis] == classes if len(classes) else y[:, np.newaxis])


def outputs_of(model: Any, X: pd.DataFrame, classes: Array) -> Array:
    """Probabilities if the model has them, else its decision values, else its bare answers."""
    methods = [name for name in ("predict_proba", "decision_function") if hasattr(model, name)]
    if not (len(classes) and methods and hasattr(model, "classes_")):
        return truth_of(np.ravel(model.predict(X)), classes).astype(float)
    values = np.asarray(getattr(model, methods[0])(X))
    if values.ndim == 1:
        values = np.column_stack([-values, values])
    return _for_classes(values, model, classes)


def _for_classes(values: Array, model: Any, classes: Array) -> Array:
    known = pd.Index(model.classes_).get_indexer(classes)
    return np.where(known >= 0, values[:, known], values.min())


def refitted(model: Any, X: pd.DataFrame, y: Array, rows: Array) -> Any:
    """A copy of the model, with the settings that a search chose, fitted on other rows."""
    return clone(getattr(model, "best_estimator_", model)).fit(X.iloc[rows], y[rows])


def can_refit(model: Any) -> bool:
    return hasattr(model, "get_params")
