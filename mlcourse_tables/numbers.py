"""Numbers as people write them: with marks, signs, currencies, units, and 万 or 億."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .cells import NUMBER, Mask, distinct_cells, narrow, per_row, sample, shapes_of
from .patterns import pattern

Floats = NDArray[np.float64]
SCALES = {"十": 10, "百": 100, "千": 1000, "万": 10**4, "億": 10**8, "兆": 10**12}
SCALED = "万"  # The unit of a number that has one of those and nothing after it.
CURRENCIES = ("$", "¥", "€", "£")
COUNTERS = tuple("歳人回個件点台本枚冊")  # These have no other scale, so they may be left out.
SAME_UNITS = {"\\": "¥", "円": "¥", "¥円": "¥", "才": "歳", "名": "人"}

# The ways to write digits, by decimal mark.
GRAMMAR = {
    mark: pattern(
        rf"""(?: [0-9]* | [1-9][0-9]{{0,2}} (?:[{group}'’ ][0-9]{{3}})+
          | [1-9][0-9]? (?:,[0-9]{{2}})+ ,[0-9]{{3}} )      # India's groups of two
        (?:[{mark}][0-9]*)? (?:[eE][-+]?[0-9]+)?""",
        accepts=[f"1{group}234{mark}5", f"0{mark}25", "1 000", "1,23,456"],
        rejects=[f"0{group}25", f"1{mark}234{group}5", "12 34"],
    )
    for mark, group in (".,", ",.")
}
CODE = pattern(r"0[0-9]+ | [0-9]{16,}", accepts=["007", "1" * 16], rejects=["0", "0.5", "700"])
UNDRESSED = pattern(
    r"[-+]? [0-9.]+ ([eE][-+]?[0-9]+)?", accepts=["-1.5", "1e3"], rejects=["1,500", "▲1", "5%"]
)
SCALED_PART = pattern(r"[0-9.]+ | [十百千万億兆]", accepts=["2.5", "億"], rejects=["円", "2億"])
ACCOUNTING_ZERO = pattern(
    r"([$¥\\€£]) [ ]* - (?![^\0])", method="search", accepts=["¥ -", "$-"], rejects=["$-5", "-"]
)
KANA_OR_KANJI = pattern(r"[ぁ-ヿ一-鿿]", accepts=["あ", "ア", "円"], rejects=["é", "１"])


@dataclass(frozen=True)
class FileMark:
    """The decimal mark for columns that do not settle their own."""

    mark: str | None = "."
    is_shown: bool = False  # By some number, and not only by the kind of file.


@dataclass(frozen=True)
class Form:
    """How a number is written, apart from its digits."""

    unit: str = ""
    scale: float = 1  # 10,000 in 980万円; the seconds in a duration's last unit.
    is_code: bool = False
    is_ambiguous: bool = False  # Nothing shows whether its mark is the decimal one.
    is_dressed: bool = False  # With more than a sign, digits and a point.


@dataclass(frozen=True)
class Written:
    """The numbers in a column of text."""

    value: Floats  # For each row, in the scale of its own form; NaN if it has no number.
    form: NDArray[np.intp]  # For each row, an index into `forms`.
    forms: list[Form]
    mark: str | None = None
    is_duration: bool = False

    def each(self, of: Callable[[Form], object]) -> NDArray[Any]:
        spread: NDArray[Any] = np.array(list(map(of, self.forms)))[self.form]
        return spread

    def forms_in(self, mask: Mask) -> Counter[Form]:
        found: Counter[Form] = Counter()
        for form, count in zip(self.forms, np.bincount(self.form[mask]).tolist(), strict=False):
            found[form] += count
        return +found

    def in_scale(self, scale: float) -> Floats:
        if all(form.scale == scale for form in self.forms):
            return self.value
        own = self.each(lambda form: form.scale)
        return np.where(own == scale, self.value, self.value * own / scale)

    def without_rows(self, mask: Mask) -> "Written":
        return replace(self, value=self.value[~mask], form=self.form[~mask])

    def with_stored(self, stored: Floats) -> "Written":
        """Add the cells that a workbook stores as numbers."""
        empty = np.isnan(stored)
        value, form = (
            np.where(empty, self.value, stored),
            np.where(empty, self.form, len(self.forms)),
        )
        return replace(self, value=value, form=form, forms=[*self.forms, Form()])


def marks_that_fit(digits: str) -> list[str]:
    return [mark for mark, grammar in GRAMMAR.items() if grammar.fullmatch(digits)]


def settled_marks(shapes: Iterable[str]) -> Counter[str]:
    """Count the shapes that can be read with one decimal mark only."""
    numbers = filter(None, map(NUMBER.fullmatch, shapes))
    fits = (marks_that_fit(number["digits"]) for number in numbers)
    return Counter(marks[0] for marks in fits if len(marks) == 1)


def file_mark(rows: list[list[str]], columns: Collection[int], separator: str) -> FileMark:
    cells = [row[j] for row in rows[-max(5, 4000 // (len(columns) + 1)) :] for j in columns]
    marks = settled_marks(set(shapes_of(narrow("\0".join(cells)))))
    if len(marks) == 1:
        return FileMark(next(iter(marks)), is_shown=True)
    is_point = separator == "," or (separator != ";" and "," not in "".join(cells))
    is_point = is_point or any(KANA_OR_KANJI.search("".join(row)) for row in rows)
    return FileMark("." if is_point else None)


def has_numbers(column: pd.Series) -> bool:
    some = sample(column)
    return 10 * sum(
        bool(NUMBER.fullmatch(cell) or ACCOUNTING_ZERO.match(cell)) for cell in some
    ) >= max(len(some), 1)


def read_numbers(column: pd.Series, default_mark: str | None) -> Written:
    """Parse each shape once, and cut the digits out of the cells that have it."""
    joined = narrow("\0".join(distinct_cells(column)))
    if "-" in joined:
        joined = ACCOUNTING_ZERO.sub(r"\g<1>0", joined)
    cells = joined.split("\0")
    shape_of, shapes = pd.factorize(np.array(shapes_of(joined), dtype=object))
    marks = settled_marks(shapes)
    mark = marks.most_common(1)[0][0] if marks else default_mark
    forms, *parts = zip(*(_parse(shape, mark) for shape in (*shapes, "")), strict=True)
    starts, ends, signs, compound = (np.array(part)[shape_of] for part in parts)
    spans = zip(cells, starts.tolist(), ends.tolist(), strict=True)
    digits = "\0".join([cell[start:end] or "nan" for cell, start, end in spans])
    for group in ("'", "’", " ", "." if mark == "," else ","):
        digits = digits.replace(group, "")
    values: Floats = np.array(digits.replace(",", ".").split("\0"), dtype=float)
    for i in np.flatnonzero(compound):
        values[i] = _compound(cells[i]) / forms[shape_of[i]].scale
    values[np.isinf(values)] = np.nan
    form = per_row(column, shape_of, len(shapes))
    return Written(per_row(column, values * signs, np.nan), form, list(forms), mark)


def _parse(shape: str, mark: str | None) -> tuple[Form, int, int, int, bool]:
    """The form, where the digits start and end, the sign, and whether 億 or 万 stands inside."""
    number = NUMBER.fullmatch(shape)
    if not number or (mark or ".") not in marks_that_fit(number["digits"]):
        return Form(), 0, 0, 1, False
    parts = number.groupdict("")
    minus = parts["minus"] and parts["currency"] not in ("¥", "\\")  # A dash closes ¥5,000-.
    negative = parts["open"] or parts["sign"].strip("+") or parts["late_sign"] or minus
    unit = parts["currency"].strip() + parts["unit"]
    form = Form(
        unit=SAME_UNITS.get(unit, unit) or SCALED * bool(parts["scale"] or parts["higher"]),
        scale=math.prod(SCALES[word] for word in parts["scale"]),
        is_code=bool(CODE.fullmatch(shape)),
        is_ambiguous=not mark and bool({".", ","} & set(parts["digits"])),
        is_dressed=not UNDRESSED.fullmatch(shape) or (mark == "," and "." in shape),
    )
    return form, *number.span("digits"), -1 if negative else 1, bool(parts["higher"])


def _compound(cell: str) -> float:
    """1億2千5百万: 十, 百 and 千 multiply a digit, and 万, 億 and 兆 all since the last of them."""
    number = NUMBER.fullmatch(cell)
    assert number
    total = section = digits = 0.0
    text = number["higher"] + number["digits"] + (number["scale"] or "")
    for part in SCALED_PART.findall(text.replace(",", "")):
        if part not in SCALES:
            digits = float(part) if part.count(".") < 2 else np.nan
        elif SCALES[part] < SCALES["万"]:
            section, digits = section + digits * SCALES[part], 0
        else:
            total, section, digits = total + (section + digits) * SCALES[part], 0, 0
    return total + section + digits
