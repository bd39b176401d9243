"""What one cell holds. A text column is a Categorical, so each distinct cell is judged once."""

import unicodedata
from collections.abc import Callable
from enum import Enum
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .patterns import pattern

Mask = NDArray[np.bool_]
UNCOMPUTED = "#FORMULA!"  # Stands for a workbook's formula that was saved without its result.
R_MISSING = "NA"
GUARD = "\x1f"  # Makes pandas take a cell for text; `as_text` removes it.

# Missing in any column.
ABSENT = (
    {"-", "--", "---", "－", "−", "–", "—", "―", "‐", "ー", "…", "...", "・・・", "?", "？", "\\N"}
    | {"NaN", "nan", "N/A", "n/a", "NULL", "null", "<NA>", "NaT", "#N/A", "#DIV/0!", "#VALUE!"}
    | {"#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!"}
)
# Missing among numbers or dates only: among words, these may be classes.
NO_VALUE = pattern(
    r"""(?i) [-−–—―‐ー.・*/?\#:×x_]* | n[./]?a\.? | nan | none | null | nil | [-+]?inf(inity)?
    | unknown | missing | 欠測 | 欠損 | 該当なし | 不明 | 不詳 | [未無]回答""",
    accepts=["", "***", "x", "N.A.", "None", "-inf", "不明"],
    rejects=["0", "no", "nano", "なし"],
)
NUMBER = pattern(
    r"""(?:[rp][ ])?                                        # revised or preliminary
    (?P<open>\()? (?P<sign>[-+−–▲△])? [ ]?
    (?P<currency> (?:US|[ACR])?[$¥\\€£₩₹] | (?:USD|EUR|JPY|GBP)[ ] )? [ ]? (?P<late_sign>[-−])?
    (?P<higher> (?:[0-9][0-9,]*[兆億万千百]{1,2}){1,5} )?   # the 1億 of 1億2000万
    (?P<digits> (?: [0-9]+(?:[.,'’ ][0-9]+)*\.? | [.,][0-9]+ ) (?:[eE][-+]?[0-9]+)? )
    (?P<minus> -(?![ ]?\w) )?                               # 5- is negative; 1-A is a label
    [ ]? (?P<scale>[十百千]?[万億兆]|[百千])?
    (?P<unit> (?:[^\W\d_]|[%‰°$€£¥/]){1,10} (?:(?<=m)[0-9])? )?
    (?(open) \) | (?: (?:[ ]|(?<=\.[0-9])) \) )? )          # 6.9) is 気象庁's nearly full record
    """,
    accepts=["1,234.5", "▲5", "(4.5)", "6-", "-$3", "1e3", "12%", "45 m2", "1億2000万円", "3千万"],
    rejects=["1-A", "1-Jan", "1- A", "3+", "A1", "1:30", "(5", "10-20", "億"],
)
DATE = pattern(
    r"""(?i) (?: \d{4}[ ]?[-/年][ ]?\d\d? (?:[ ]?[-/月][ ]?\d\d?日?|月)?
      | \d{4}\.\d\d?\.\d\d? | \d{4}[- ]?Q[1-4]
      | \d\d?[-/.]\d\d?[-/.]\d{4} | \d\d?/\d\d?/\d\d? | \d\d\.\d\d\.\d\d
      | (?:令和|平成|昭和|[RHS]) (?:\d\d?|元) (?:[./]\d\d?[./]\d\d? | 年\d\d?月(?:\d\d?日)?)
      | (?:\d\d?[- ])? (?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]{0,6}\.?
        (?:[ ]\d\d?,)? [- ] (?:\d\d?[ ](?=\d{4}))? (?:\d{4}|\d\d)
    ) (?![-/.]?\d)""",
    method="match",
    accepts=["2026-01-31 9:00", "2026年1月", "31.01.2026", "R8.1.25", "5-Jan-26", "2026Q1"],
    rejects=["2026", "1-Jan", "1.2.3", "1234-5678", "May"],
)
# Text copied from a web page or a PDF carries these.
INVISIBLE = pattern(
    r"[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff]",
    accepts=["\u200b", "\u202c"],
    rejects=[" ", "-"],
)
TO_SHAPE = bytes.maketrans(b"12345678", b"99999999")


class Kind(Enum):
    EMPTY = "empty, or a mark for a missing value"
    VALUE = "a number or a date"
    WORD = "anything else"


def narrow(text: str) -> str:
    """Full-width digits and signs as ASCII, special blanks as plain ones, and nothing invisible."""
    return text if text.isascii() else INVISIBLE.sub("", unicodedata.normalize("NFKC", text))


def shapes_of(joined: str) -> list[str]:
    """Split cells joined by NUL, with 9 for each digit but 0. A column has few such shapes."""
    return joined.encode().translate(TO_SHAPE).decode().split("\0")


def is_missing(cell: str) -> bool:
    return cell in ABSENT or bool(NO_VALUE.fullmatch(narrow(cell)))


@lru_cache(maxsize=4096)
def kind_of(cell: str) -> Kind:
    if cell.removeprefix("-").replace(".", "", 1).isdecimal():
        return Kind.VALUE
    if is_missing(cell):
        return Kind.EMPTY
    text = narrow(cell)
    return Kind.VALUE if NUMBER.fullmatch(text) or DATE.match(text) else Kind.WORD


def as_text(cells: NDArray[Any]) -> pd.Categorical:
    """Cells without their outer blanks; an empty one is missing."""
    index = pd.Index(cells, dtype=object)
    # Identifiers and time stamps are all distinct, and proving it is quicker than factorizing.
    if index[:1000].is_unique and index.is_unique and not index.hasnans:
        codes, distinct = np.arange(len(index)), index
    else:
        codes, distinct = index.factorize()
    raw = distinct.tolist()
    unguarded = [cell.replace(GUARD, "") for cell in raw] if GUARD in "".join(raw) else raw
    trimmed = list(map(str.strip, unguarded))
    if trimmed != raw or not all(trimmed):
        merged, distinct = pd.Index([cell or None for cell in trimmed], dtype=object).factorize()
        codes = np.append(merged, -1)[codes]
    return pd.Categorical.from_codes(codes, distinct, validate=False)


def is_text(column: pd.Series) -> bool:
    return isinstance(column.dtype, pd.CategoricalDtype)


def without_rows(column: pd.Series, mask: Mask) -> pd.Series:
    kept = column[~mask]
    return kept.cat.remove_unused_categories() if is_text(kept) else kept


def distinct_cells(column: pd.Series) -> list[str]:
    cells: list[str] = column.array.categories.tolist()
    return cells


def per_row(column: pd.Series, per_cell: NDArray[Any], empty: object) -> NDArray[Any]:
    """Spread one result per distinct cell over the rows."""
    codes: NDArray[np.int_] = column.array.codes
    return np.append(per_cell, np.array([empty], dtype=per_cell.dtype))[codes]


def where(column: pd.Series, test: Callable[[str], object]) -> Mask:
    """The rows of a text column whose cell passes the test."""
    return per_row(column, np.fromiter(map(bool, map(test, distinct_cells(column))), bool), False)


def sample(column: pd.Series, size: int = 200) -> list[str]:
    """Cells from all over a text column, leaving out the missing ones."""
    codes = column.array.codes
    codes = codes[codes >= 0]
    picked = codes[np.linspace(0, len(codes) - 1, min(size, len(codes)), dtype=int)]
    cells = column.array.categories.to_numpy()[picked]
    return [narrow(cell) for cell in cells if kind_of(cell) is not Kind.EMPTY]
