"""Read further rows by the decisions that were made for a table, deciding nothing anew."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .column import Column
from .convert import as_frame, convert
from .durations import read_durations
from .files import full_path
from .grid import Grid, open_file
from .header import Header
from .names import Names, Request
from .numbers import COUNTERS, CURRENCIES, FileMark
from .reading import Reading
from .report import listed, refuse_all, say
from .rows import short_rows
from .timeline import moments
from .totals import totals

FEWEST_FOR_TOTALS = 3


@dataclass(frozen=True)
class Origin:
    """Where a table came from, and how each of its columns was read."""

    names: Names
    header: Header
    readings: dict[int, Reading]
    reopen: Callable[[bool], Grid]
    blank_rows: NDArray[np.int_]


@dataclass(frozen=True)
class NewRows:
    """All its frames have the same rows, in the file's order and numbered from 0."""

    frame: pd.DataFrame  # The needed columns, under the first table's names.
    verbatim: pd.DataFrame  # Every column as the text that the file has; "" for an empty cell.
    dates: pd.DataFrame
    row_numbers: NDArray[np.int_]
    notes: list[str]


def read_alike(
    origin: Origin,
    known: pd.DataFrame,
    needed: list[str],
    path: str | Path,
    encoding: str | None,
    sheet: str | int | None,
) -> NewRows:
    """`known` has the first table's cells: a label that it kept is no total here either."""
    own_names = [origin.header.names[j] for j in origin.names.positions(needed)]
    request = Request.of(None, [*needed, *own_names])
    grid = open_file(full_path(path), request, encoding, sheet, as_written=True)
    places = _places(origin, grid)
    found = {origin.names.names[j] for j in places.values()}
    faults = list(grid.faults)
    if (
        not origin.header.rows
        and not grid.header.rows
        and grid.header.length != origin.header.length
    ):
        faults.append(say("other_width", found=grid.header.length, expected=origin.header.length))
    elif lacking := [name for name in needed if name not in found]:
        has = listed(grid.header.names, 20)
        faults.append(say("lacks_columns", names=listed(lacking, 50), has=has))
    refuse_all(faults, grid.context)
    notes = [*grid.context, *grid.notes]
    if len(grid.lengths) >= FEWEST_FOR_TOTALS:
        names = _names(origin, grid, places)
        columns = {
            j: Column.parsed(names[j], cells, grid.stored.get(j), grid.decimal.mark)
            for j, cells in grid.cells.items()
        }
        is_total, of_totals = totals(
            columns, lambda j, label: names[j] in known and known[names[j]].isin([label]).any()
        )
        grid, notes = grid.without_rows(is_total), notes + of_totals
    short_notes, faults = short_rows(grid.lengths, grid.header)
    return _convert(origin, replace(grid, notes=notes + short_notes, faults=faults), places, needed)


def unlabeled(origin: Origin, needed: list[str]) -> NewRows:
    # The first reading did not keep the text of plain numbers, and an identifier needs it.
    grid = origin.reopen(True)
    grid = grid.without_rows(~grid.lengths.index.isin(origin.blank_rows))
    places = {j: j for j in origin.readings if j in grid.cells}
    return _convert(origin, replace(grid, notes=[]), places, needed)


def _places(origin: Origin, grid: Grid) -> dict[int, int]:
    """For each column of the new file that the first has too, its position there."""
    names, places = grid.names, {}
    # Exact spellings choose first, for a file may have both "x" and "X".
    exact = set(names.names)
    for j in sorted(origin.readings, key=lambda j: origin.header.names[j] not in exact):
        spellings = map(names.find, (origin.header.names[j], origin.names.names[j]))
        place = next((at for at in spellings if at is not None), None)
        if place in grid.cells and place not in places:
            places[place] = j
    return places


def _names(origin: Origin, grid: Grid, places: dict[int, int]) -> dict[int, str]:
    return {
        j: origin.names.names[places[j]] if j in places else grid.header.names[j]
        for j in grid.cells
    }


def _convert(origin: Origin, grid: Grid, places: dict[int, int], needed: list[str]) -> NewRows:
    names, wanted = _names(origin, grid, places), set(needed)
    columns = {j: Column(names[j], cells, grid.decimal.mark) for j, cells in grid.cells.items()}
    values, notes, faults = {}, list(grid.notes), list(grid.faults)
    for j, first in places.items():
        reading = origin.readings[first]
        column, reading = _prepared(columns[j], grid.stored.get(j), reading, grid.decimal)
        converted = convert(column, reading)
        if names[j] in wanted:
            notes, faults = notes + converted.notes, faults + converted.faults
        if not converted.faults:
            values[j] = converted.values
    refuse_all(faults, grid.context)
    by_name, rows = {names[j]: own for j, own in values.items()}, len(grid.lengths)
    texts = {names[j]: np.where(c.isna(), "", c.to_numpy(object)) for j, c in grid.cells.items()}
    return NewRows(
        frame=as_frame({name: by_name[name] for name in needed}, rows),
        verbatim=pd.DataFrame(texts, index=pd.RangeIndex(rows), dtype=object),
        dates=moments(columns, values),
        row_numbers=grid.lengths.index.to_numpy(),
        notes=notes,
    )


def _prepared(
    column: Column, stored: pd.Series | None, reading: Reading, decimal: FileMark
) -> tuple[Column, Reading]:
    """Parse a column as the reading needs, and let a unit be left out where that is safe."""
    if reading.kind == "text":
        return column, reading
    if reading.kind == "duration":
        return replace(column, written=read_durations(column.cells)), reading
    mark = decimal.mark if decimal.is_shown else reading.mark or decimal.mark
    column = replace(column, mark=mark).with_numbers(stored)
    assert column.written
    has_number = ~np.isnan(column.values) & ~np.isin(column.values, reading.gap_numbers)
    forms = column.written.forms_in(has_number)
    units = {form.unit for form in forms}
    # Bare numbers are in the first file's unit. A spreadsheet stores 12% as 0.12, though.
    if units == {""} and reading.unit != "%":
        return column, replace(reading, units=("",), scale=1)
    signs = (units | set(reading.units)) - {""}
    is_unscaled = reading.scale == 1 and all(form.scale == 1 for form in forms)
    if len(signs) == 1 and signs <= {*CURRENCIES, *COUNTERS} and is_unscaled:
        return column, replace(reading, units=(*signs, ""))
    return column, reading
