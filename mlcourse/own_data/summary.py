"""Show each decision about a table, with the parameter that overrules it."""

from collections.abc import Iterator, Mapping
from typing import Literal, get_args

import numpy as np
import pandas as pd

from helpers.arrays import Array
from mlcourse.own_data.columns import Columns, Reason, as_numbers, is_category
from mlcourse.own_data.copies import Repeats
from mlcourse.own_data.dependence import Dependence, column_of
from mlcourse.own_data.rows import OwnData
from mlcourse.own_data.targets import AllowedTask, class_counts, has_few_numbers
from mlcourse.own_data.wording import MAX_LISTED, counted, joined, listing, say, short
from mlcourse_tables import Table

RARE_CLASS_ROWS = 10
IMBALANCED_SHARE = 0.8
FEW_TEST_ROWS = 30
FAR_OUT = 15  # times the range of a column's middle 80%
QUANTILE_ROWS = 20_000
_UNITS: tuple[Literal["M", "D", "m", "s"], ...] = ("M", "D", "m", "s")


def describe(
    own: OwnData,
    table: Table,
    allowed: AllowedTask,
    features: Mapping[str, pd.Series],
    repeats: Repeats,
    dependence: Dependence,
) -> Iterator[str]:
    if not own.source.data_path:
        yield say("example", name=own.source.example)
    yield say("size", rows=own.rows_used, columns=own.X_train.shape[1])
    yield _target(own)
    for key, names in (("numeric", own.numeric), ("categorical", own.categorical)):
        if names:
            yield say(key, count=len(names), names=listing(names))
    gaps = [(name, n) for name, values in features.items() if (n := _gaps(values, repeats.rows))]
    yield say("missing", counts=counted(gaps)) if gaps else say("none_missing")
    yield from _split(own, table, dependence)
    notes = [
        *table.notes,
        *_on_rows(own, table, repeats, dependence),
        *([say("excluded", names=listing(table.excluded))] if table.excluded else []),
        *on_columns(own.columns),
        *_on_encoding(own),
        *_on_target(own, table, allowed),
    ]
    yield from (f"- {note}" for note in notes)


def on_columns(columns: Columns) -> Iterator[str]:
    groups = {f"left_{reason}": columns.left_as(reason) for reason in get_args(Reason)} | {
        "named_label": columns.doubted,
        "date_as_days": columns.of_kind("date"),
        "code_as_category": columns.of_kind("code"),
    }
    return (say(key, names=listing(names)) for key, names in groups.items() if names)


def _gaps(values: pd.Series, rows: Array) -> int:
    numbers = as_numbers(values)
    return int((numbers < 0 if is_category(values) else np.isnan(numbers))[rows].sum())


def _target(own: OwnData) -> str:
    y, name = np.concatenate([own.y_train, own.y_test]), short(own.target)
    if own.task == "classification":
        counts = class_counts(y)
        return say("class_target", name=name, count=len(counts), counts=counted(counts))
    if own.task == "regression":
        return say("number_target", name=name, low=y.min(), high=y.max(), median=np.median(y))
    return say("no_target")


def _split(own: OwnData, table: Table, dependence: Dependence) -> Iterator[str]:
    """How the rows were split, and then why."""
    split = own.split
    details = {"name": short(split.column), "train": len(split.train), "test": len(split.test)}
    if split.kind == "random":
        yield say("split_stratified" if own.task == "classification" else "split_random", **details)
        return
    if split.kind != "time":
        prefix = dependence.subjects.prefix if dependence.subjects else ""
        count = len(np.unique(split.subjects(np.concatenate([split.train, split.test]))))
        key = "split_prefix" if prefix else f"split_{split.kind}"
        yield say(key, prefix=short(prefix), count=count, **details)
    elif dependence.newest:
        yield say("split_newest", group=short(dependence.newest), **details)
    elif split.column:
        values = column_of(table, split.column)
        past, latest = (_span(values, rows) for rows in (split.train, split.test))
        yield say("split_time", past=past, latest=latest, **details)
    else:
        yield say("split_file", **details)
    if split.basis != "declared":
        why = "calendar" if split.basis == "calendar" else split.kind
        # Stretches stand in for time when the latest rows cannot be scored.
        parameter = "time" if dependence.order else "group"
        yield say(f"because_{why}", parameter=parameter, **details)


def _span(values: pd.Series, rows: Array) -> str:
    ends = values.iloc[rows].dropna().iloc[[0, -1]] if values.iloc[rows].count() else values[:0]
    if values.dtype.kind != "M":
        return " – ".join(short(f"{end:.12g}" if isinstance(end, float) else end) for end in ends)
    stamps = values.dropna().to_numpy("datetime64[s]")
    unit = next(u for u in _UNITS if (stamps.astype(f"datetime64[{u}]") == stamps).all())
    return " – ".join(np.datetime_as_string(ends.to_numpy("datetime64[s]"), unit)).replace("T", " ")


def _on_rows(own: OwnData, table: Table, repeats: Repeats, by: Dependence) -> Iterator[str]:
    if repeats.count:
        yield say(
            "duplicates_removed" if repeats.removed else "duplicates_kept", count=repeats.count
        )
    if by.order and by.order.undated:
        yield say("undated_rows", name=short(by.order.column), count=by.order.undated)
    if by.known:
        yield say(f"known_{by.known.kind}", name=short(by.known.column))
    if not by.order and (
        dates := [name for name in table.dates if table.dates[name].nunique() > 1]
    ):
        yield say("unused_dates", names=listing(dates))
    if own.task and len(own.X_test) < FEW_TEST_ROWS:
        yield say("small_test", rows=len(own.X_test))


def _on_encoding(own: OwnData) -> Iterator[str]:
    if pooled := own.encoding.pooled:
        counts = counted((name, own.encoding.limits[name] - 1) for name in pooled)
        yield say("pooled_categories", counts=counts)
    if own.width >= len(own.X_train):
        yield say("wide", width=own.width, rows=len(own.X_train))
    if extremes := _extremes(own):
        yield say("extreme_values", values=joined(extremes, MAX_LISTED))


def _on_target(own: OwnData, table: Table, allowed: AllowedTask) -> Iterator[str]:
    if own.task and allowed != "classification" and has_few_numbers(table.frame[own.target]):
        key = "numbers_as_classes" if own.task == "classification" else "numbers_as_quantity"
        yield say(key, name=short(own.target), count=table.frame[own.target].nunique())
    if own.task == "classification":
        counts = class_counts(np.concatenate([own.y_train, own.y_test]))
        if rare := [(label, count) for label, count in counts if count < RARE_CLASS_ROWS]:
            yield say("rare_classes", counts=counted(rare))
        if len(unseen := np.setdiff1d(own.y_test, own.y_train)):
            yield say("unseen_classes", names=listing(unseen))
        if (share := counts[0][1] / own.rows_used) >= IMBALANCED_SHARE:
            yield say("imbalanced", name=short(counts[0][0]), share=share)


def _extremes(own: OwnData) -> list[str]:
    """Find values, such as an age of 999, that would dominate a mean and a squared error."""
    names = own.numeric
    parts = [X[names].to_numpy(float) for X in (own.X_train, own.X_test)]
    found = _far_out(names, parts)
    if own.task == "regression":
        found += _far_out([own.target], [y[:, np.newaxis] for y in (own.y_train, own.y_test)])
    return found


def _far_out(names: list[str], parts: list[Array]) -> list[str]:
    step = len(parts[0]) // QUANTILE_ROWS + 1
    some = np.sort(np.vstack([part[::step] for part in parts]), axis=0)  # gaps come last
    last = (np.sum(~np.isnan(some), axis=0) - 1).clip(min=0)
    low, high = (some[np.round(q * last).astype(int), np.arange(len(names))] for q in (0.1, 0.9))
    least = np.fmin(*(np.fmin.reduce(part) for part in parts))
    most = np.fmax(*(np.fmax.reduce(part) for part in parts))
    extreme = np.where(low - least > most - high, least, most)
    is_far = (high > low) & (np.maximum(low - least, most - high) > FAR_OUT * (high - low))
    return [f"{short(names[j])} = {extreme[j]:.12g}" for j in np.flatnonzero(is_far)]
