"""R's write.table starts each row with a name for which the header has no cell.

If the last column is empty too, such rows look like rows that end in a separator, and read that
way every name would stand over its neighbor's values.
"""

import io
from itertools import islice

from .cells import Kind, kind_of
from .header import Head, Header
from .names import ID_NAME, Request, key
from .patterns import pattern
from .report import quoted, refusal

FRACTION = pattern(r"-?\d*[.,]\d+", accepts=["2.5", "-0,5"], rejects=["25", "1.2.3"])
NAMING = pattern(
    r"(name|title|名前?|名称)$", method="search", accepts=["username", "店名"], rejects=["名目値"]
)
PLACE_OR_DATE = pattern(
    r"country | state | city | region | date | year | 都道府県 | 市区?町村 | 地域 | 日付 | 年度?",
    accepts=["country", "都道府県", "年"],
    rejects=["velocity", "年収"],
)


def has_row_names(
    data: bytes, separator: str, head: Head, header: Header, request: Request
) -> bool:
    """Whether the header lacks a cell at its start. Refuse a file that leaves this open."""
    indices = [index for index in head.filled_rows if index]
    if header.start != 1 or not header.rows or not header.named[0] or not indices:
        return False
    top, line = (row.rstrip("\n") for row in islice(io.TextIOWrapper(io.BytesIO(data), "utf-8"), 2))
    # Blanks as separators collapse, so there an empty last cell is only a blank at the line's end.
    unseen = separator == " " and line.endswith(" ") and not top.endswith(" ")
    if any(head.lengths[i] + unseen != header.length + 1 for i in indices):
        return False
    # R puts the column names and the row names in quotes, or neither, and no row name twice.
    is_quoted, firsts = top.startswith('"'), [head.rows[i][0] for i in indices]
    if is_quoted != line.startswith('"') or len(set(firsts) - {""}) < len(firsts):
        return False
    if any(map(FRACTION.fullmatch, firsts)):
        return False
    if _cannot_name(header.names[0], [head.rows[i][min(1, head.width - 1)] for i in indices]):
        return False
    if not unseen and any(head.rows[i][header.length] for i in indices):
        return is_quoted  # Without quotes a value may hold the separator, so the rows are refused.
    # R quotes no column of numbers, and nobody asks to predict an empty column.
    quotes_numbers = all(cell.startswith('"') for cell in line.split(separator)[:-1]) and any(
        map(FRACTION.fullmatch, head.rows[1])
    )
    ends_in_target = key(request.target or "") == key(header.names[header.length - 1])
    if quotes_numbers or ends_in_target:
        return False
    raise refusal("row_names", value=quoted(firsts[0]), name=quoted(header.names[0]))


def _cannot_name(name: str, cells: list[str]) -> bool:
    """That a name fits the first cells proves nothing, unless it cannot fit the second ones."""
    if NAMING.search(key(name)):
        return all(kind_of(cell) is Kind.VALUE for cell in cells)
    is_label = ID_NAME.search(name) or PLACE_OR_DATE.fullmatch(key(name))
    return bool(is_label) and any(map(FRACTION.fullmatch, cells))
