"""From a path and column names to a clean table: open, drop totals, decide, convert."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from .cells import R_MISSING, Mask
from .choices import Choices, ColumnNames
from .column import Column
from .convert import Converted, as_frame, convert, setting
from .decide import Gaps, decide, find_gaps
from .files import full_path
from .grid import Grid, open_file, open_frame
from .names import Request
from .new_rows import Origin
from .reading import Reading
from .report import listed, plain, quoted, refusal, refuse_all, say
from .rows import short_rows
from .table import Table
from .timeline import in_time_order, moments
from .totals import totals

MOST_COLUMN_NOTES = 100


def load_table(
    path: str | Path,
    target: str | None = None,
    features: ColumnNames = None,
    *,
    exclude: ColumnNames = None,
    categorical: ColumnNames = None,
    missing: object = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
) -> pd.DataFrame:
    """Read the named columns of a CSV, TSV or xlsx file, and print what was skipped or changed.

    Rows with no target are left out. With no `features`, every column is read but those in
    `exclude`. `categorical` names columns of numbers that are codes. `missing` lists the values
    that stand for a gap, as in "-999, age=0"; left empty, they are decided from the data, and
    "none" keeps every number.
    """
    table = read_table(
        path,
        target,
        features,
        exclude=exclude,
        categorical=categorical,
        missing=missing,
        encoding=encoding,
        sheet=sheet,
    )
    for note in table.notes:
        print(note)
    return table.frame


def read_table(
    path: str | Path,
    target: str | None = None,
    features: ColumnNames = None,
    *,
    exclude: ColumnNames = None,
    categorical: ColumnNames = None,
    missing: object = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
) -> Table:
    """Like `load_table`, but print nothing, and return the notes and the decisions too."""
    request = Request.of(target, features)
    opener = partial(open_file, full_path(path), request, encoding, sheet)
    grid = opener()
    return _table(grid, Choices.of(grid, request, exclude, categorical, missing), opener)


def table_from_frame(
    frame: pd.DataFrame,
    target: str | None = None,
    features: ColumnNames = None,
    *,
    exclude: ColumnNames = None,
    categorical: ColumnNames = None,
    missing: object = None,
) -> Table:
    """Present a DataFrame as `read_table` would a file."""
    opener = partial(open_frame, frame)
    grid, request = opener(), Request.of(target, features)
    return _table(grid, Choices.of(grid, request, exclude, categorical, missing), opener)


def _table(grid: Grid, choices: Choices, opener: Callable[[bool], Grid]) -> Table:
    names, target, codes = choices.names.names, choices.target, set(choices.categorical)
    columns, notes = _columns(grid, choices)
    is_total, total_notes = totals(columns, lambda j, label: j in codes)
    if is_total.all():
        raise refusal("no_rows")
    columns, lengths = _without(columns, is_total), grid.lengths[~is_total]
    short_notes, short_faults = short_rows(lengths, grid.header)
    notes = [*grid.context, *grid.notes, *notes, *total_notes, *short_notes]
    gaps = find_gaps(columns, choices.declared, codes, grid.has_bare_na)

    results: dict[int, tuple[Reading, Converted]] = {}
    every = columns
    blank = np.zeros(len(lengths), dtype=bool)
    if target is not None:
        reading, converted = _read(columns[target], gaps[target], target in codes, is_target=True)
        converted, blank = _labeled(columns[target], converted)
        results[target] = reading, converted
        columns = columns if blank.all() else _without(columns, blank)
    out = set(choices.excluded)
    chosen = [*choices.features, *results] if choices.features else columns
    needed = dict.fromkeys(j for j in chosen if j not in out)
    for j, column in columns.items():
        if j != target:
            read = _read if j in needed else _read_aside
            results[j] = read(column, gaps[j], j in codes)
    faults = [fault for _, converted in results.values() for fault in converted.faults]
    refuse_all([*grid.faults, *short_faults, *faults], grid.context)

    notes += _na_note([(every[j], results[j][0]) for j in needed])
    of_columns = [note for _, converted in results.values() for note in converted.notes]
    notes += of_columns[:MOST_COLUMN_NOTES]
    if len(of_columns) > MOST_COLUMN_NOTES:
        notes.append(say("more_notes", count=len(of_columns) - MOST_COLUMN_NOTES))
    values = {j: results[j][1].values for j in columns}
    readings = {j: results[j][0] for j in columns}
    row_numbers, rows = lengths.index.to_numpy(), int((~blank).sum())
    numeric = (j for j in columns if readings[j].kind in ("number", "duration"))
    return Table(
        frame=as_frame({names[j]: values[j] for j in needed}, rows),
        target=None if target is None else names[target],
        features=[names[j] for j in choices.features if j not in out],
        dates=moments(columns, values),
        notes=notes,
        numbers=as_frame({names[j]: values[j] for j in numeric}, rows),
        cells=pd.DataFrame({c.name: c.cells.array for c in columns.values()}, copy=False),
        excluded=[names[j] for j in choices.excluded],
        categorical=[names[j] for j in choices.categorical],
        readings={names[j]: readings[j] for j in needed},
        row_numbers=row_numbers[~blank],
        origin=Origin(choices.names, grid.header, readings, opener, row_numbers[blank]),
    )


def _columns(grid: Grid, choices: Choices) -> tuple[dict[int, Column], list[str]]:
    """Each column that has a value or was asked for, and a note on the others."""
    asked = {choices.target, *choices.features}
    columns, empty = {}, []
    for j, name in enumerate(choices.names.names):
        cells = grid.cells[j] if j in grid.cells else pd.Series(np.nan, grid.lengths.index)
        if j in asked or not pd.isna(cells.iloc[0]) or cells.notna().any():
            columns[j] = Column.parsed(name, cells, grid.stored.get(j), grid.decimal.mark)
        elif grid.header.named[j] and not choices.features:
            empty.append(name)
    if not columns:
        raise refusal("no_rows")
    return columns, [say("empty_columns", names=listed(empty))] if empty else []


def _without(columns: dict[int, Column], mask: Mask) -> dict[int, Column]:
    return {j: c.without_rows(mask) for j, c in columns.items()} if mask.any() else columns


def _read(
    column: Column, gaps: Gaps, is_categorical: bool, is_target: bool = False
) -> tuple[Reading, Converted]:
    reading, notes = decide(column, gaps, is_target=is_target, is_categorical=is_categorical)
    converted = convert(column, reading, is_target=is_target)
    notes += converted.notes
    if reading.kind == "number":
        for code in gaps.doubtful:
            advice = setting(column, plain(code))
            notes += column.about_all("maybe_gap", column.values == code, setting=advice)
        for code in gaps.open:
            choices = {"gap": setting(column, plain(code)), "real": setting(column)}
            fault = column.about_all("gap_or_loss", column.values == code, **choices)
            converted = replace(converted, faults=converted.faults + fault)
    if converted.slips:
        reading = replace(reading, gap_words=reading.gap_words + converted.slips)
    return reading, replace(converted, notes=notes)


def _read_aside(column: Column, gaps: Gaps, is_categorical: bool) -> tuple[Reading, Converted]:
    """A column that was not asked for may still order or group the rows. No flaw in it matters."""
    reading, _ = decide(column, gaps, is_target=False, is_categorical=is_categorical)
    notes: list[str] = []
    if reading.kind == "date":
        reading, notes = in_time_order(column, reading)
    if reading.kind == "text":
        return reading, Converted(column.cells.array, notes)
    return reading, Converted(convert(column, reading).values, notes)


def _na_note(read: list[tuple[Column, Reading]]) -> list[str]:
    """One note for all columns of text, since a file from R may have NA in dozens."""
    texts = (c for c, reading in read if reading.kind == "text" and R_MISSING in reading.gap_words)
    found = [column for column in texts if column.among([R_MISSING]).any()]
    if not found:
        return []
    return [say("r_missing", names=listed([c.name for c in found], 20), setting=setting(found[0]))]


def _labeled(column: Column, converted: Converted) -> tuple[Converted, Mask]:
    """The target without its gaps, and the rows that have one."""
    blank, name = np.asarray(pd.isna(converted.values)), quoted(column.name)
    if blank.all():
        return replace(
            converted, faults=converted.faults or [say("empty_target", name=name)]
        ), blank
    if not blank.any():
        return converted, blank
    note = say("no_target", name=name, count=blank.sum(), rows=listed(column.cells.index[blank]))
    return replace(
        converted, values=converted.values[~blank], notes=[*converted.notes, note]
    ), blank
