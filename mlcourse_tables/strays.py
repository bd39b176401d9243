"""Cells that do not fit their column of numbers: slips, or a sign that it is text after all."""

from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .cells import Mask, narrow, where, without_rows
from .column import Column
from .names import ID_NAME
from .patterns import pattern
from .report import plain

FEW_NUMBERS = 10  # Up to this many distinct numbers may be classes.
FEW_WORDS = 4  # More kinds of stray cell than this are no single habit of writing.
SLIP_SHARE = 0.1
_AMOUNT = r"[$¥\\€£]? [0-9][0-9,.]* (?:[ ]?(?:[^\W\d]|%){1,6}[0-9,]*){0,3}"
INEXACT = pattern(
    rf"""{_AMOUNT} [ ]? (?:[~〜–?-]|to|から) [ ]? {_AMOUNT}     # some exports turn ~ into ?
    | {_AMOUNT} [ ]? (?:[~〜+?]|以上|以下|未満|超)
    | (?:[<>]=?|[≤≥≦≧~〜]) [ ]? {_AMOUNT}""",
    accepts=["30分~60分", "3000万円~1億2000万円", "10-20", "<0.5", "2000m2以上", "65+"],
    rejects=["1-A", "1-Jan", "about 5", "30分", "03-1234-5678"],
)
CODE = pattern(
    r"(?=.*\d) [^\W_]+ ([-_/ ][^\W_]+){0,3}",
    accepts=["207a", "B-12", "101-2", "別館3"],
    rejects=["tbd", "1.5", "<5"],
)
# No unit, multiple or footnote mark (12g, 5k, r120) is written so.
BRANCH = pattern(
    r"\d+ -? [a-dA-D] | [A-OQS-Z][A-Z]{0,2} -? \d+",
    accepts=["207a", "12-B", "A103"],
    rejects=["12g", "5k", "120cm", "P120"],
)


def are_slips(stray: int, fitting: int) -> bool:
    return stray < fitting and (stray <= 2 or stray < SLIP_SHARE * (stray + fitting))


def inexact(column: Column, stray: Mask) -> Mask:
    """The stray cells that give a range or a bound, and so have no single value."""
    found = stray.copy()
    if stray.any():
        cells = without_rows(column.cells, ~stray)
        found[stray] = where(cells, lambda cell: len(cell) < 50 and INEXACT.fullmatch(narrow(cell)))
    return found


def is_text_by_design(column: Column, fits: Mask, stray: Mask, unit: str) -> bool:
    """Tell labels (1Fam, 2Story), classes (1, 2, 3+) and codes (113803, PC 17599) from slips."""
    assert column.written
    numbers = np.unique(column.values[fits])
    cells = Counter(column.cells[stray].tolist())
    count, fitting = cells.total(), int(fits.sum())
    with_digits = sum(n for cell, n in cells.items() if any(map(str.isdigit, cell)))
    if not unit and _are_identifiers(column.name, numbers, fitting, cells):
        return True
    if len(numbers) <= FEW_NUMBERS:
        is_class = max(cells.values()) >= (2 if with_digits else 3)
        return unit.isalpha() or is_class or not are_slips(count, fitting)
    share, is_whole = count / (count + fitting), not (numbers % 1).any()
    if inexact(column, stray).sum() > count / 2:
        return share > 0.5
    has_number = stray & ~np.isnan(column.values)
    units = {form.unit for form in column.written.forms_in(has_number)}
    kinds = len(units) + len(column.distinct(stray & ~has_number))
    if is_whole and unit[:1].isupper() and not are_slips(count, fitting):
        return True  # Seats or rooms: 12A, 14B.
    is_code = is_whole and share > 0.05 and with_digits > 0.8 * count
    return kinds > FEW_WORDS and (share > 0.5 or is_code)


def _are_identifiers(name: str, numbers: NDArray[Any], rows: int, strays: Counter[str]) -> bool:
    """Numbers that were handed out and not measured: however rare, 207a is then one of them."""
    if (numbers % 1).any() or numbers.min(initial=0) < 0:
        return False
    if ID_NAME.search(name):
        return any(CODE.fullmatch(narrow(cell)) for cell in strays)
    branches = [n for cell, n in strays.items() if BRANCH.fullmatch(narrow(cell))]
    if len(numbers) < 2 or not branches:
        return False
    if max(branches) > 1:
        return True  # A subject with several rows. Such a slip is seldom made twice.
    in_runs = np.mean(np.diff(numbers) == 1) > 0.5
    one_width = len(plain(numbers[0])) == len(plain(numbers[-1]))
    return bool((in_runs or one_width) and (numbers[0] >= 100 or len(numbers) > 0.9 * rows))
