"""Write out the cells that lean on the one above, as tables made for the eye have them."""

import numpy as np
import pandas as pd

from .cells import Mask, as_text, is_text, narrow, where
from .patterns import pattern
from .report import listed, quoted, say
from .totals import TOTAL

DITTO = {"〃", "同上", "々", "″"}
FIRST_CELLS = 1000
# What is written here is about its own row alone.
REMARK_NAME = pattern(
    r"""(?i) (?<![a-z]) (note|memo|remark|comment|flag|holiday)s? (?![a-z])
    | 備考 | メモ(?!リ) | 注記 | 特記 | コメント | 祝日""",
    method="search",
    accepts=["Notes", "staff_comment", "備考欄"],
    rejects=["notebook", "memory", "メモリ"],
)
PERIOD = pattern(
    r"""(?P<era>令和|平成|昭和)? [ ]* (?P<year>\d+|元) [ ]* (?P<word>年度?)
    [ ]* (?P<month>\d\d?月)?""",
    accepts=["平成15年", "令和 元 年度", "2023年 1月", "16年"],
    rejects=["16", "2月", "2023年1月5日"],
)
BARE = pattern(r"(\d\d?|元) [ ]* 月?", accepts=["16", "2月"], rejects=["2023", "2日"])


def written_out(
    cells: dict[int, pd.Series], names: list[str]
) -> tuple[dict[int, pd.Series], list[str]]:
    """The columns in full, and a note on each that changed."""
    full, notes = dict(cells), []
    starts: Mask | None = None  # The rows at which the groups of the columns so far begin.
    for j, column in cells.items():
        own = column
        if is_text(column):
            own = _with_periods(_without_dittos(column))
        may_group = (j == 0 or starts is not None) and not REMARK_NAME.search(names[j])
        if may_group and _names_groups(column, starts):
            starts, own = column.notna().to_numpy(), own.ffill()
        else:
            starts = None
        if own is not column:
            full[j] = own
            rows = column.index[own.notna() & (own.astype(object) != column.astype(object))]
            if len(rows):
                value = quoted(str(own[rows[0]]).removesuffix(".0"))
                notes.append(say("as_above", name=quoted(names[j]), rows=listed(rows), value=value))
    return full, notes


def _without_dittos(column: pd.Series) -> pd.Series:
    marks = DITTO.intersection(column.array.categories[:FIRST_CELLS].tolist())
    if not marks or column.iloc[0] in marks:
        return column
    sources = np.maximum.accumulate(np.where(column.isin(marks), 0, np.arange(len(column))))
    return column.iloc[sources].set_axis(column.index).cat.remove_unused_categories()


def _names_groups(column: pd.Series, outer: Mask | None) -> bool:
    """Whether each label stands only at the top of its rows, as a merged cell is saved to CSV."""
    if pd.isna(column.iloc[0]) or not 2 <= column.count() <= len(column) / 2:
        return False
    labels = column.dropna()
    if not is_text(column):
        are_years = column.dtype.kind == "f" and labels.between(1900, 2100).all()
        return bool(are_years and labels.is_unique and labels.is_monotonic_increasing)
    labels = labels[~where(labels, TOTAL.fullmatch)]
    if outer is None:
        # Blanks that fall at random leave many labels with no blank below them.
        alone = (column.shift(-1).notna()[labels.index]).sum()
        return bool(labels.is_unique and alone <= 1 + len(labels) ** 2 / len(column) / 2)
    groups = pd.Series(np.cumsum(outer), column.index)[labels.index]
    is_new = ~pd.DataFrame({"group": groups, "label": labels}).duplicated()
    return bool(column[outer].notna().all() and is_new.all())


def _with_periods(column: pd.Series) -> pd.Series:
    """Below 平成30年, 31 is 平成31年; below 2025年1月, 2月 is 2025年2月."""
    top = PERIOD.fullmatch(narrow(str(column.iloc[0])))
    if not top or not (top["era"] or top["month"]):
        return column
    known = map(narrow, column.array.categories)
    if all(_is_whole(cell, top["era"]) for cell in known):
        return column
    era, year, word, month = top.groups("")
    cells = column.to_numpy(object, na_value="")
    for row, cell in enumerate(map(narrow, cells)):
        if period := PERIOD.fullmatch(cell):
            own_era, year, word, month = period.groups("")
            era = "" if len(year) > 2 else own_era or era
            if era and not own_era:
                cells[row] = era + year + word + month
        elif (bare := BARE.fullmatch(cell)) and (month or "月" in cell):
            cells[row], month = f"{era}{year}年{bare[1]}月", bare[1]
        elif bare and era:
            cells[row], year = era + bare[1] + word, bare[1]
    return pd.Series(as_text(cells), column.index)


def _is_whole(cell: str, needs_era: object) -> bool:
    period = PERIOD.fullmatch(cell)
    return bool(period["era"] or not needs_era) if period else not BARE.fullmatch(cell)
