"""The rows to predict, and the table of their predictions."""

import re
from collections import UserString
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from mlcourse.own_data import OwnData
from mlcourse.own_data.columns import check_magnitudes
from mlcourse.own_data.wording import counted
from mlcourse.project.wording import say
from mlcourse.spreadsheet import csv_bytes, needs_apostrophe
from mlcourse_tables import NewRows, Table

# A spreadsheet shows these with their meaning intact, so they need no apostrophe.
_HARMLESS = re.compile(
    r"""-?(0|[1-9][0-9]{0,10})(\.[0-9]{0,3}[1-9])?
      | [0-9]{4}([-/][0-9][0-9]?){2}(\ [0-9][0-9]?(:[0-9][0-9]){1,2})?
      | true | false""",
    re.VERBOSE | re.IGNORECASE,
)


def read_new_rows(own: OwnData, table: Table, path: str) -> NewRows:
    needed = own.columns.features
    new = table.read_alike(path, needed) if path else table.unlabeled(needed)
    check_magnitudes(dict(new.frame.items()))
    return new


def cautions(own: OwnData, X: pd.DataFrame) -> Iterator[str]:
    """Say where new rows go beyond all that the model has seen."""
    known = pd.concat([own.X_train, own.X_test])
    numbers, seen = X[own.numeric], known[own.numeric]
    found = {
        "unseen": {name: (~X[name].isin(known[name].unique())).sum() for name in own.categorical},
        "outside": (numbers.lt(seen.min()) | numbers.gt(seen.max())).sum().to_dict(),
        "blank": numbers.isna().sum().to_dict(),
    }
    for key, counts in found.items():
        if some := [(name, count) for name, count in counts.items() if count]:
            yield say(key, counts=counted(some))


def predict(own: OwnData, new: NewRows, model: Any) -> pd.DataFrame:
    X = own.columns.apply(new.frame)
    answers = {"prediction": model.predict(X)}
    if own.task == "classification":
        chances = model.predict_proba(X).round(6).T
        answers |= {f"probability_{c}": p for c, p in zip(model.classes_, chances, strict=True)}
    labels = new.verbatim[_labels(own, list(new.verbatim))]
    if not set(labels) & set(own.columns.identifiers):
        answers = {"row": new.row_numbers} | answers
    labels = labels.rename(columns=lambda name: f"{name} (input)" if name in answers else name)
    return pd.concat([labels, pd.DataFrame(answers)], axis=1)


def as_csv(predictions: pd.DataFrame) -> bytes:
    rows = predictions.to_numpy(dtype=np.object_)
    return csv_bytes([list(predictions), *(map(_field, row) for row in rows)])


def guarded_columns(predictions: pd.DataFrame) -> list[str]:
    """The columns in which `as_csv` puts an apostrophe before some value."""
    return [
        str(name)
        for name, values in predictions.select_dtypes(exclude="number").items()
        if any(needs_apostrophe(_field(value)) for value in values.unique())
    ]


def _labels(own: OwnData, names: list[str]) -> list[str]:
    """The columns that may tell the reader which row this is: all that the model does not use."""
    useless = own.columns.left_as("empty", "constant", "untrained", "copy")
    dropped = {own.target, *own.columns.features, *useless} - {own.split.column}
    return [name for name in names if name not in dropped]


def _field(value: object) -> object:
    return UserString(value) if isinstance(value, str) and _HARMLESS.fullmatch(value) else value
