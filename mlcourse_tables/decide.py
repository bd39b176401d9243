"""Decide from the data how each column is read."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from . import dates
from .cells import ABSENT, R_MISSING, Mask, distinct_cells, is_text, narrow
from .column import Column
from .declared import Declared
from .gap_codes import Codes, gap_codes
from .numbers import COUNTERS, CURRENCIES, SCALED, Form
from .patterns import pattern
from .reading import Reading
from .strays import FEW_NUMBERS, is_text_by_design

CROSSES = ("x", "X", "×")
# In such a column 999 is likelier a price, so a code must stand further off.
MONEY_NAME = pattern(
    r"(?i) price | cost | (?<![a-z])(fee|fare|rent|amount)s?(?![a-z])"
    r"| [$¥€£円] | 価 | [料代]金 | 金額 | 値段",
    method="search",
    accepts=["SalePrice", "monthly_fee", "価格(円)"],
    rejects=["coffee", "parents", "age"],
)
SIGNED_NAME = pattern(
    r"""(?i) profit | pay.?off | winnings | growth
    | (?<![a-z]) (p[&/n]?l | roi | ret | net | loss | (return|gain|change|yield|margin)s?) (?![a-z])
    | 損 | [利収]益 | 収支 | 儲 | 差額 | 利回 | リターン
    | 騰落 | 増減 | 変化 | 変動 | 成長 | 伸び | 前[年月日期]比""",
    method="search",
    accepts=["net_profit", "P&L", "return (%)", "損益", "騰落率"],
    rejects=["exchange", "planet", "glossy", "利用回数"],
)
PERCENT_NAME = pattern(
    r"(?i) [%％率] | pct | percent", method="search", accepts=["YoY (%)"], rejects=["count"]
)
# Beside these, NA is Namibia or North America.
PLACE_CODE = pattern(
    r"(?!YES|LOW) [A-Z]{2,3} | APAC | EMEA | LATAM | MENA | ASIA",
    accepts=["EU", "APAC"],
    rejects=["M", "Gd", "MALE", "TRUE", "YES"],
)
# Beside bare numbers these may mean another scale, as 2kg does among grams.
MEASURES = ("cm", "kg", "時間", "°C")


@dataclass(frozen=True)
class Gaps:
    """What stands for a missing value in one column, by the caller's word or the whole file's."""

    declared: Declared
    guessed: tuple[float, ...] = ()
    doubtful: tuple[float, ...] = ()
    file_has_na: bool = False
    open: tuple[float, ...] = ()

    @property
    def numbers(self) -> tuple[float, ...]:
        return (*self.declared.numbers, *self.guessed)


def find_gaps(
    columns: dict[int, Column],
    declared: dict[int, Declared],
    categorical: Collection[int],
    has_bare_na: bool,
) -> dict[int, Gaps]:
    """Look at all columns together: a file marks its gaps in one way."""
    measured = {j: c for j, c in columns.items() if j not in categorical and _is_measured(c)}
    money = {j for j, column in measured.items() if _is_money(column)}
    signed = {j for j, column in measured.items() if _is_signed(column)}
    codes = gap_codes({j: column.values for j, column in measured.items()}, money, signed)
    file_has_na = has_bare_na or any(
        c.written and R_MISSING in c.cells.array.categories and _is_measured(c)
        for c in columns.values()
    )
    gaps = {}
    for j in columns:
        own, found = declared[j], codes.get(j, Codes())
        if own.keeps_all:
            gaps[j] = Gaps(own)
        elif own.numbers:
            suspects = (*found.sure, *found.doubtful, *found.open)
            others = tuple(code for code in suspects if code not in own.numbers)
            gaps[j] = Gaps(own, (), others, file_has_na)
        else:
            gaps[j] = Gaps(own, found.sure, found.doubtful, file_has_na, found.open)
    return gaps


def _is_measured(column: Column) -> bool:
    """Whether nearly all its values are numbers, and on one scale."""
    if not column.written:
        return column.is_numeric
    has_number = ~np.isnan(column.values)
    forms = column.written.forms_in(has_number)
    if len({form.scale for form in forms}) != 1 or column.written.is_duration:
        return False
    if len({form.unit for form in forms} - {""}) > 1:
        return False
    others = column.filled & ~has_number & ~column.marked_missing(~has_number)
    return bool(4 * others.sum() < has_number.sum())


def _is_money(column: Column) -> bool:
    forms = column.written.forms if column.written else []
    return any(form.unit in CURRENCIES for form in forms) or bool(MONEY_NAME.search(column.name))


def _is_signed(column: Column) -> bool:
    """Gains or changes: by the name, or as percentages of which several are negative."""
    forms = column.written.forms if column.written else []
    if SIGNED_NAME.search(column.name):
        return True
    is_percent = any(form.unit == "%" for form in forms) or PERCENT_NAME.search(column.name)
    return bool(is_percent) and len(pd.unique(column.values[column.values < 0])) > 2


def decide(
    column: Column, gaps: Gaps, *, is_target: bool, is_categorical: bool
) -> tuple[Reading, list[str]]:
    """The reading, and a note if numbers are to stay text."""
    base = Reading("number", gaps.numbers, gaps.declared.words, column.mark)
    if column.cells.dtype.kind == "M":
        return replace(base, kind="text" if is_categorical else "date"), []
    may_be_date = not is_categorical and not (is_target and column.is_numeric)
    if may_be_date and _holds_dates(column, base):
        return replace(base, kind="date", date_format=_only(column.dates)), []
    if not column.is_numeric:
        return _text(column, gaps), []
    reading, notes = _written(column, base, gaps) if column.written else (base, [])
    is_plain = reading.kind == "number" and reading.units == ("",)
    if is_categorical:
        is_plain = is_plain and not _has_words(column, reading)
        return (replace(reading, kind="category") if is_plain else _text(column, gaps)), []
    if is_plain and may_be_date and dates.may_name_dates(column.name):
        values = pd.Series(column.values).mask(np.isin(column.values, gaps.numbers))
        if date_format := dates.format_of_numbers(values, column.name):
            return replace(reading, kind="date", date_format=date_format), []
    return reading, notes


def _has_words(column: Column, reading: Reading) -> bool:
    unread = column.filled & np.isnan(column.values)
    return bool((unread & ~column.among({*ABSENT, R_MISSING, *reading.gap_words})).any())


def _only(readings: Collection[str]) -> str:
    return next(iter(readings)) if len(readings) == 1 else ""


def _holds_dates(column: Column, base: Reading) -> bool:
    """Nearly every cell must be one: 2019-20 is a season, and 1234-5 a part number."""
    if not is_text(column.cells) or not dates.looks_like_dates(column.cells):
        return False
    unread = next(iter(column.dates.values())).isna().to_numpy()
    stated = column.filled & ~column.marked_missing(unread) & ~column.among(base.gap_words)
    return bool((~unread).sum() > 0.8 * stated.sum())


def _text(column: Column, gaps: Gaps) -> Reading:
    words = gaps.declared.words
    if not is_text(column.cells):
        return Reading("text", gap_words=words)
    known = column.cells.array.categories
    if gaps.file_has_na:
        others = (cell for cell in known if cell not in ABSENT)
        if len(known) < 3 or R_MISSING not in known or not all(map(PLACE_CODE.fullmatch, others)):
            words = (*words, R_MISSING)
    return Reading("text", gap_words=words, has_signs=len(known) < 100 and _has_plus(column))


def _has_plus(column: Column) -> bool:
    return bool({"+", "＋"}.intersection(distinct_cells(column.cells)))


def _written(column: Column, base: Reading, gaps: Gaps) -> tuple[Reading, list[str]]:
    """Numbers written as text are numbers, unless they are codes, classes or labels."""
    written, values = column.written, column.values
    assert written
    is_gap = column.among(base.gap_words) | np.isin(values, base.gap_numbers)
    has_number = ~np.isnan(values) & ~is_gap
    if not has_number.any():
        return (base if np.isin(values, base.gap_numbers).any() else _text(column, gaps)), []
    forms = written.forms_in(has_number)
    if any(form.is_code for form in forms) and not (values[has_number] % 1).any():
        is_code: Mask = written.each(lambda form: form.is_code)
        return _text(column, gaps), [column.about_first("codes", is_code)]
    has_many = len(pd.unique(values[has_number][:5000])) > FEW_NUMBERS
    # An x hides an amount in official tables, but beside 1 and 2 it is a class, as in football.
    if not has_many and (crosses := column.among(CROSSES) & ~is_gap).sum() >= 3:
        return _text(column, gaps), [column.about_first("mixed", crosses)]
    if written.is_duration:
        units = tuple(dict.fromkeys(form.unit for form, _ in forms.most_common()))
    else:
        units = _units(forms, has_many)
        units += _optional_unit(column, has_number, units)
    fits = has_number & (written.each(lambda form: form.unit in units) | (values == 0))
    stray = column.filled & ~fits & ~is_gap & ~column.marked_missing(np.isnan(values))
    if stray.any() and is_text_by_design(column, fits, stray, units[0]):
        key, example = ("labels", fits) if units[0] else ("mixed", stray)
        return _text(column, gaps), [column.about_first(key, example)]
    scales = [form.scale for form in written.forms_in(fits & (values != 0))]
    return replace(
        base,
        kind="duration" if written.is_duration else "number",
        mark=written.mark,
        units=units,
        scale=min(scales, default=1),
    ), []


def _optional_unit(column: Column, has_number: Mask, units: tuple[str, ...]) -> tuple[str, ...]:
    """People answer 41 or 41歳, and 165 or 165cm, and mean the same."""
    assert column.written
    forms = column.written.forms_in(has_number)
    written = {form.unit for form in forms}
    if len(units) > 1 or len(written) < 2 or "" not in written:
        return ()
    unit_of = column.written.each(lambda form: form.unit if form.scale == 1 else None)
    for unit in [units[0]] if units[0] else sorted(written - {""}):
        own = column.values[has_number & (unit_of == unit)]
        both = np.append(own, column.values[has_number & (unit_of == "")])
        is_one_size = unit in MEASURES and both.max() <= 5 * both.min()
        if len(own) and (is_one_size or unit in COUNTERS or f"({unit})" in narrow(column.name)):
            return ("",) if units[0] else (unit,)
    return ()


def _units(forms: Counter[Form], has_many: bool) -> tuple[str, ...]:
    """The commonest unit, and the others that mean the same."""
    counts: Counter[str] = Counter()
    for form, count in forms.items():
        counts[form.unit] += count
    main, *others = (unit for unit, _ in counts.most_common())
    pair = {main, *others[:1]}
    # People leave out a currency sign. Beside 980万円, though, a bare 1200 may be yen or 万円.
    if "" in pair and pair & set(CURRENCIES) and all(form.scale == 1 for form in forms):
        return main, others[0]
    # Counts shown as 9800 and 1.2万.
    if pair == {"", SCALED} and counts[others[0]] > 0.05 * counts.total():
        return main, others[0]
    if has_many and len(main) > 2:  # 1 year, 25 years
        return main, *(u for u in others if u.lower().rstrip("s") == main.lower().rstrip("s"))
    return (main,)
