"""From a file or a DataFrame to named columns of cells, with no titles or footnotes left."""

from dataclasses import dataclass, field, replace
from pathlib import Path

import pandas as pd

from . import rows, typed
from .body import read_body
from .cells import Mask, without_rows
from .delimited import SEPARATORS, choose_separator
from .ditto import written_out
from .files import decode, read_bytes
from .header import Head, Header
from .names import Names, Request
from .numbers import FileMark, file_mark
from .patterns import pattern
from .report import refusal, refuse_all, say
from .row_names import has_row_names
from .workbook import read_sheet

# R quotes every text, but not the NA that stands for a missing one.
BARE_NA = pattern(
    rb"NA (?<=[,;\t ]NA) [,;\t \r\n]",
    method="search",
    accepts=[b'"a",NA,1\n', b"1,NA\n"],
    rejects=[b'"a","NA",1\n', b'"a",NAME\n'],
)
FIRST_BYTES = 100_000


@dataclass(frozen=True)
class Grid:
    cells: dict[int, pd.Series]  # By position; each is indexed by row number.
    header: Header
    lengths: pd.Series  # The number of fields in each row.
    decimal: FileMark = field(default_factory=FileMark)
    stored: dict[int, pd.Series] = field(default_factory=dict)  # Typed numbers among text.
    has_bare_na: bool = False
    context: list[str] = field(default_factory=list)  # Notes that may explain a refusal too.
    notes: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)

    @property
    def names(self) -> Names:
        return Names(self.header.names, self.header.aliases)

    def without_rows(self, mask: Mask) -> "Grid":
        if not mask.any():
            return self
        cells = {j: without_rows(column, mask) for j, column in self.cells.items()}
        return replace(self, cells=cells, lengths=self.lengths[~mask])


def open_file(
    file: Path,
    request: Request,
    encoding: str | None,
    sheet: str | int | None,
    as_written: bool = False,
) -> Grid:
    """`as_written` keeps even plain numbers as text."""
    data = read_bytes(file)
    if data.startswith(b"PK\x03\x04"):
        return _open_workbook(data, request, sheet, as_written)
    data, context = decode(data, encoding)
    separator, head = choose_separator(data, request, SEPARATORS)
    header = _header(head, request)
    if has_row_names(data, separator, head, header, request):
        data = b'""' + separator.encode() + data
        separator, head = choose_separator(data, request, (separator, ","))
        header = _header(head, request)
        context.append(say("named_rows"))
    decimal = file_mark(head.rows, head.value_columns, separator)
    top, _, below = data[:FIRST_BYTES].partition(b"\n")
    quotes_text = top.startswith(b'"') and below.count(b'"') >= below.count(b"\n")
    has_bare_na = quotes_text and b'"NA"' not in data and bool(BARE_NA.search(data))
    body, lengths = read_body(data, separator, head, header.start, decimal.mark, as_written)
    del data
    grid = _data_rows(body, pd.Series(lengths, body.index), head, header, context)
    return replace(grid, decimal=decimal, has_bare_na=has_bare_na)


def open_frame(frame: pd.DataFrame, as_written: bool = False) -> Grid:
    """Rows are numbered as if the frame were saved with its header."""
    if frame.empty:
        raise refusal("no_rows")
    columns = [own.astype(object).where(own.notna(), None).tolist() for _, own in frame.items()]
    body, stored = typed.typed_body(columns, 2, as_written)
    names, width = list(map(str, frame)), frame.shape[1]
    header = Header([names], names, [[]] * width, [True] * width, width, 1, [])
    return Grid(dict(body.items()), header, pd.Series(width, body.index), stored=stored)


def _open_workbook(
    data: bytes, request: Request, sheet: str | int | None, as_written: bool
) -> Grid:
    values, notes = read_sheet(data, request, sheet)
    width = max(map(len, values), default=0)
    values = [row + [None] * (width - len(row)) for row in values]
    head = typed.head_of(values)
    header = _header(head, request)
    if header.start >= len(values):
        raise refusal("no_rows")
    columns = list(zip(*values[header.start :], strict=True))
    body, stored = typed.typed_body(columns, header.start + 1, as_written)
    grid = _data_rows(body, pd.Series(width, body.index), head, header, [])
    decimal = file_mark(typed.texts_of(values), head.value_columns, ",")
    return replace(grid, decimal=decimal, stored=stored, notes=notes + grid.notes)


def _header(head: Head, request: Request) -> Header:
    if not head.filled_rows:
        raise refusal("no_rows")
    return head.header(request)


def _data_rows(
    body: pd.DataFrame, lengths: pd.Series, head: Head, header: Header, context: list[str]
) -> Grid:
    context = context + ([] if header.rows else [say("no_header")])
    others, notes = rows.other_rows(body, header, head.value_columns)
    if others.all():
        raise refusal("no_rows")
    rows.refuse_second_table(body, others, head.value_columns)
    long, faults = rows.long_rows(body, lengths, others, header)
    if 2 * long.sum() > (~others).sum():  # Then nothing that is said of the columns would hold.
        refuse_all(faults, context)
    cells = {j: column for j, column in body.items() if j < len(header.names)}
    grid = Grid(cells, header, lengths, context=context, notes=header.notes + notes, faults=faults)
    grid = grid.without_rows(others | long)
    cells, notes = written_out(grid.cells, header.names)
    return replace(grid, cells=cells, notes=grid.notes + notes)
