"""Put a reader in front of a model, so that it takes rows as `pandas.read_csv` gives them.

A saved function is only a name to import. So the reader is put together from the methods of
pandas and the standard library's `operator`, and loads where this project is not installed.
"""

import re
from collections.abc import Callable
from functools import partial
from operator import attrgetter, itemgetter, methodcaller
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer

from mlcourse.own_data import Columns
from mlcourse.own_data.columns import EPOCH, MISSING_CATEGORY
from mlcourse_tables import ABSENT, Table

Steps: TypeAlias = list[Callable[[Any], Any]]
UNSEEN_CATEGORY = "(unseen)"
MULTIPLES: dict[float, str] = {1e3: "千", 1e4: "万", 1e6: "百万", 1e8: "億"}
BLANKED_WORDS = ("None", "NA")


def with_reader(model: Any, table: Table, columns: Columns) -> tuple[Pipeline, list[str]]:
    """Also return the columns that it cannot read as written, and takes as plain numbers."""
    X = columns.apply(table.frame)
    readers: dict[str, Steps] = {}
    unread = []
    for name, kind in columns.kinds.items():
        cells, reading = table.cells[name], table.readings[name]
        if kind in ("category", "code"):
            readers[name] = _category_steps(cells, X[name])
        elif kind == "date" or cells.dtype.kind not in "iuf" or reading.gap_numbers:
            steps = _date_steps() if kind == "date" else _number_steps(table, name)
            if _reproduces(steps, cells, X[name]):
                readers[name] = steps
            else:
                unread.append(name)
    plain = [name for name in X if name not in readers]
    parts = [
        (f"column{index}", _chain([*steps, methodcaller("to_frame")]), name)
        for index, (name, steps) in enumerate(readers.items())
    ]
    selector = ColumnTransformer([*parts, ("plain", "passthrough", plain)])
    first = table.cells[list(readers)].head(1).join(X[plain].head(1))
    naming = _chain([partial(pd.DataFrame, columns=[*readers, *plain]), itemgetter(list(X))])
    return Pipeline([("read", selector.fit(first)), ("name", naming), ("model", model)]), unread


def _chain(steps: Steps) -> Pipeline:
    return make_pipeline(*map(FunctionTransformer, steps))


def _on_text(method: str, *arguments: object, **options: object) -> Steps:
    return [attrgetter("str"), methodcaller(method, *arguments, **options)]


def _text_steps() -> Steps:
    return [methodcaller("astype", "string"), *_on_text("strip"), methodcaller("fillna", "")]


def _category_steps(cells: pd.Series, labels: pd.Series) -> Steps:
    """Look up each way of writing a category, and what pandas makes of it: 7 or 7.0 for 007."""
    pairs = pd.DataFrame({"cell": cells, "label": labels}).drop_duplicates().dropna()
    written = {str(cell).strip(): str(label) for cell, label in pairs.to_numpy(dtype=object)}
    parsed: dict[str, str] = {}
    numbers = pd.to_numeric(np.array(list(written), dtype=object), errors="coerce").astype(float)
    for (text, label), value in zip(written.items(), numbers.tolist(), strict=True):
        if np.isfinite(value):
            parsed |= {str(value): label, str(value).removesuffix(".0"): label}
        elif text.lower() in ("true", "false"):
            parsed[text.capitalize()] = label
    blanks = dict.fromkeys([*sorted(ABSENT), ""], MISSING_CATEGORY)
    # read_csv blanks these words. In a column that had no blanks, a blank must have been one.
    lost = [written[word] for word in BLANKED_WORDS if word in written]
    if len(lost) == 1 and not (labels == MISSING_CATEGORY).any():
        blanks[""] = lost[0]
    known = blanks | parsed | {label: label for label in written.values()} | written
    return [
        *_text_steps(),
        methodcaller("map", known),
        methodcaller("astype", "string"),
        methodcaller("fillna", UNSEEN_CATEGORY),
        methodcaller("astype", object),
    ]


def _number_steps(table: Table, name: str) -> Steps:
    reading = table.readings[name]
    words = table.cells[name][table.frame[name].isna()].dropna().unique()
    gaps = "|".join(re.escape(str(word).strip()) for word in sorted({*ABSENT, *words}, key=str))
    thousands = r",(?=\d{3}(?!\d))"
    # Another multiple, such as 円 in a column of 万円, is left in place and so raises an error.
    multiple = MULTIPLES.get(reading.scale, "")
    longest_first = sorted(filter(None, reading.units), key=len, reverse=True)
    units = "|".join([*map(re.escape, longest_first), r"[¥\\$€£円]"])
    marks = f"{multiple}(?:{units})?|{thousands}" if multiple else f"{units}|{thousands}"
    return [
        *_text_steps(),
        *_on_text("replace", re.compile(f"^(?:{gaps})$", re.IGNORECASE), "", regex=True),
        *_on_text("normalize", "NFKC"),
        *_on_text("replace", re.compile(marks), "", regex=True),
        *_on_text("strip"),
        methodcaller("astype", object),
        pd.to_numeric,
        methodcaller("astype", float),
        methodcaller("replace", list(reading.gap_numbers), np.nan),
    ]


def _date_steps() -> Steps:
    return [
        *_text_steps(),
        partial(pd.to_datetime, format="mixed"),
        methodcaller("sub", EPOCH),
        methodcaller("div", pd.Timedelta(days=1)),
    ]


def _reproduces(steps: Steps, cells: pd.Series, values: pd.Series) -> bool:
    distinct = ~cells.duplicated()
    try:
        read = _chain(steps).fit_transform(cells[distinct])
    except (ValueError, TypeError):
        return False
    return np.allclose(read, values[distinct], rtol=1e-9, atol=0, equal_nan=True)
