"""Tell the rows of data from the rest: blanks, notes and repeated headers."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .cells import Kind, Mask, is_text, kind_of, narrow, sample, shapes_of, where, without_rows
from .header import Header
from .patterns import pattern
from .report import joined, listed, quoted, refusal, say

NOTE = pattern(
    r"(?i) [\#※*＊] | [(（]? (注[意記]?|出典|出所|資料|備考) (?![^\W\d])"
    r"| (source|note)s?[ ]?[:.\d]",
    method="match",
    accepts=["※ 速報値", "注1", "(出典)", "Source: survey", "# comment"],
    rejects=["注射器", "Note pad", "sources of income"],
)
STARTS_AS_NUMBER = pattern(
    r"[^\w\#※*]{0,4} \d", method="match", accepts=["5 kg", "-$3"], rejects=["#1", "※2", "a1"]
)
RULE = pattern(r"[-=_+:─]{3,}", accepts=["---", ":--:"], rejects=["-", "--5"])
NO_RESULT = pattern(
    r"[$¥\\€£]? [ ]* (0(\.0+)? [%円]? | -) | \#[A-Z/0]+[!?]?",
    accepts=["0", "¥0", "0.0%", "#DIV/0!", "#N/A"],
    rejects=["10", "#12", "a"],
)
MOST_BREAKS = 100


def other_rows(body: pd.DataFrame, header: Header, values: list[int]) -> tuple[Mask, list[str]]:
    """The rows that are no observation, and a note on each kind of them."""
    filled = body.notna().to_numpy()
    fill = filled.sum(axis=1)
    kinds = {
        "empty_rows": fill == 0,
        "repeated_header": _repeated_headers(body, header),
        "note_rows": _notes(body, filled, fill, values),
        "unfilled_rows": _unfilled(body, filled),
    }
    found, notes = np.zeros(len(body), dtype=bool), []
    for kind, mask in kinds.items():
        if len(rows := body.index[mask & ~found]):
            notes.append(say(kind, count=len(rows), rows=listed(rows)))
            found |= mask
    return found, notes


def _repeated_headers(body: pd.DataFrame, header: Header) -> Mask:
    found = np.zeros(len(body), dtype=bool)
    for row in header.rows:
        words = [j for j in body.columns[: len(row)] if kind_of(row[j]) is Kind.WORD]
        if words and all(is_text(body[j]) for j in words):
            # Joining files leaves each one's byte-order mark before its first name.
            same = [body[j].isin([row[j], "\ufeff" + row[j]]) for j in words]
            found |= np.logical_and.reduce(same)
    return found


def _notes(body: pd.DataFrame, filled: Mask, fill: NDArray[np.int_], values: list[int]) -> Mask:
    """Footnotes, comments, section titles and ruled lines."""
    found = np.zeros(len(body), dtype=bool)
    usual = np.median(fill[fill > 0]) if fill.any() else 0
    if usual < 2:
        return found
    first = filled.argmax(axis=1)
    last_data = np.flatnonzero(fill >= usual)[-1]
    # A footer of labels and values is set off by an empty row.
    below = np.arange(len(body)) > last_data
    footer = np.logical_or.accumulate(below & (fill == 0)) & (fill <= 2)
    margin = np.bincount(first[fill > 0]).argmax()
    has_text = [isinstance(dtype, pd.CategoricalDtype) for dtype in body.dtypes]
    plain_first = sorted((k for k in values if k < len(has_text)), key=has_text.__getitem__)
    for j in np.unique(first[fill > 0]):
        column = body[j]
        if not is_text(column):
            continue
        starts, codes = (first == j) & (fill > 0), column.array.codes
        alone = starts & ((fill == 1) | footer)
        if alone.any():
            # A class that full rows have too is an observation with missing values.
            alone &= ~np.isin(codes, codes[(fill > 1) & ~footer])
            alone &= (j <= margin) | below
            if alone.any():
                alone[alone] = ~_looks_like(column[alone], column[fill >= usual])
            found[alone] |= [kind_of(cell) is not Kind.VALUE for cell in column[alone]] or False
        wordy = starts & bool(values)
        for k in plain_first:
            if not wordy.any():
                break
            if has_text[k]:
                wordy[wordy] = ~where(without_rows(body[k], ~wordy), STARTS_AS_NUMBER.match)
            else:
                wordy &= ~filled[:, k]
        if wordy.any():
            marked = starts & where(column, lambda cell: NOTE.match(cell) or RULE.fullmatch(cell))
            # Where rows of numbers begin so too, as with the order #1001, it marks no note.
            if (marked & ~wordy).sum() <= 1:
                found |= wordy & marked
    return found


def _unfilled(body: pd.DataFrame, filled: Mask) -> Mask:
    """A form's spare rows: a number at the left, and formulas that have nothing to work on."""
    found = np.zeros(len(body), dtype=bool)
    used = np.flatnonzero(filled.any(axis=1))
    if len(used) < 3 or filled[used[-1]].all():
        return found
    inputs = filled[used[0]] & ~filled[used[-1]]
    spare: Mask = filled[:, inputs].sum(axis=1) == 0
    start = used[spare[used].argmax()]
    has_few_inputs = 2 * inputs.sum() < min(4, filled[used[0]].sum() - 1)
    if start == used[-1] or not spare[start:].all() or has_few_inputs:
        return found
    results = pd.unique(body.iloc[start:, 1:].to_numpy(object)[filled[start:, 1:]])
    if len(results) and all(NO_RESULT.fullmatch(str(cell)) for cell in results):
        found[start:] = True
    return found


def refuse_second_table(body: pd.DataFrame, others: Mask, values: list[int]) -> None:
    """After a break, new names over all columns of numbers begin another table."""
    if not values or not all(j in body and is_text(body[j]) for j in values):
        return
    starts = np.append(False, others[:-1] & ~others[1:]) & np.append(~others[1:], False)
    for row in body.index[starts][:MOST_BREAKS]:
        names = body.loc[row, values].dropna()
        are_words = all(kind_of(cell) is Kind.WORD for cell in names)
        is_full = names.nunique() >= max(min(2, len(values)), len(values) / 2)
        if are_words and is_full and all((body[j] == n).sum() == 1 for j, n in names.items()):
            raise refusal("second_table", row=row, value=quoted(names.iloc[0]))


def _looks_like(cells: pd.Series, others: pd.Series) -> Mask:
    """Cells that differ from some of the others in their digits only, as identifiers do."""
    known, own = ("\0".join(texts).replace("0", "9") for texts in (sample(others), cells))
    return np.isin(shapes_of(narrow(own)), shapes_of(known))


def _named_width(header: Header, lengths: pd.Series) -> tuple[int, int]:
    """The number of columns up to the last name, and the usual number of fields in a row."""
    usual = int(np.bincount(lengths).argmax())
    return max((j + 1 for j, named in enumerate(header.named) if named), default=usual), usual


def long_rows(
    body: pd.DataFrame, lengths: pd.Series, others: Mask, header: Header
) -> tuple[Mask, list[str]]:
    """The rows whose cells may have slipped to the right, and the fault that names them."""
    named, usual = _named_width(header, lengths[~others])
    # Cells past the last name are a column only when the header has room for them.
    width = max(named, min(usual, header.length))
    long = body.iloc[:, width:].notna().to_numpy(bool).any(axis=1) & ~others
    return long, [_misfit("long_row", lengths[long], expected=width)] if long.any() else []


def short_rows(lengths: pd.Series, header: Header) -> tuple[list[str], list[str]]:
    """Notes and faults. A program leaves off empty cells often; an accident is rare."""
    named, _ = _named_width(header, lengths)
    short = lengths[lengths < named]
    if short.empty:
        return [], []
    if max(1, 0.05 * len(lengths)) < len(short) < len(lengths):
        return [say("short_rows", count=len(short), rows=listed(short.index))], []
    name = quoted(header.names[short.iloc[0]])
    return [], [_misfit("short_row", short, expected=named, name=name)]


def _misfit(kind: str, lengths: pd.Series, **values: object) -> str:
    fault = say(kind, row=lengths.index[0], found=lengths.iloc[0], **values)
    others = lengths.index[1:]
    return joined(fault, say("also_rows", rows=listed(others))) if len(others) else fault
