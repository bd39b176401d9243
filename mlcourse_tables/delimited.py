"""Split text into rows and fields: find the separator, and check that the rows line up."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from .files import check_size
from .header import HEAD_ROWS, Head
from .names import Request
from .report import refusal

SEPARATORS = ("\t", ";", "|", ",", " ")  # Commas and blanks last: they also occur inside values.
HEAD_BYTES = 4_000_000


def choose_separator(
    data: bytes, request: Request, separators: tuple[str, ...]
) -> tuple[str, Head]:
    """The separator that shows the caller's names, else the one that gives the best table."""
    top = b"".join(islice(io.BytesIO(data[:HEAD_BYTES]), 5 * HEAD_ROWS))
    heads: dict[str, Head] = {}
    scores = {}
    splits_all = False  # Once a separator gives every row one width, blanks must do as well.
    for separator in separators:
        if separator != "," and separator.encode() not in top:
            continue
        rows: list[list[str]] = []
        with suppress(csv.Error):  # Reading the body reports it, with its row.
            rows.extend(islice(fields(lines_of(top, separator), separator), HEAD_ROWS))
        lengths = Counter(len(row) for row in rows if row)
        width, agreeing = max(lengths.items(), key=lambda item: item[::-1], default=(0, 0))
        check_size(1, max(lengths, default=0))
        if width < 2 and separator != "," and len(rows) > 10 * (lengths.total() - agreeing):
            continue
        head = Head(rows)
        if separator == " " and (
            agreeing < (1 if splits_all else 0.6) * lengths.total()
            or any(other.value_count >= head.value_count for other in heads.values())
        ):
            continue
        heads[separator] = head
        splits = agreeing * (width > 1)
        splits_all |= splits == lengths.total()
        scores[separator] = (
            head.match(request)[0],
            2 * splits > lengths.total(),
            head.value_count,
            splits,
        )
    best = max(scores, key=scores.__getitem__)
    return best, heads[best]


def lines_of(data: bytes, separator: str) -> list[str]:
    # Errors come only from a cut through a letter, at the end of the head.
    lines = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8", errors="ignore")
    return [" ".join(line.split()) + "\n" for line in lines] if separator == " " else list(lines)


def fields(lines: list[str], separator: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def rectangle(data: bytes, separator: str, start: int) -> tuple[bytes, NDArray[np.int_]]:
    """The rows from `start` on, padded to one length, and the number of fields that each had.

    pandas would pad short rows without a word, and read on through an unclosed quote.
    """
    lengths = _even_lengths(data, separator, start)
    if lengths is not None:
        return data.split(b"\n", start)[-1], lengths
    return _padded(data, separator, start)


def _even_lengths(data: bytes, separator: str, start: int) -> NDArray[np.int_] | None:
    """The quick case: with only separators and line ends left, every row looks the same."""
    if separator == " ":
        return None
    others = bytes(set(range(256)) - set(f'"\n{separator}'.encode()))
    outline = np.frombuffer(data.translate(None, others), np.uint8)
    quotes = outline == ord('"')
    if quotes.any():
        inside = np.logical_xor.accumulate(quotes)
        if (inside & (outline == ord("\n"))).any():
            return None
        outline = outline[~(inside | quotes)]
    lengths = np.diff(np.flatnonzero(outline == ord("\n")), prepend=-1)[start:]
    if not len(lengths) or (lengths != lengths[0]).any():
        return None
    if b"\r" in data:  # A carriage return alone ends a row too.
        text = np.frombuffer(data, np.uint8)
        if (text[np.flatnonzero(text == ord("\r")) + 1] != ord("\n")).any():
            return None
    check_size(len(lengths), lengths[0])
    return lengths


def _padded(data: bytes, separator: str, start: int) -> tuple[bytes, NDArray[np.int_]]:
    lines = lines_of(data, separator)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    records: list[str] = []
    lengths, done = [], 0
    try:
        for cells in reader:
            own, done = lines[done : reader.line_num], reader.line_num
            if len(own) > 1 or (cells and cells[-1].endswith("\n")):
                list(fields(own, separator, strict=True))
            records.append("".join(own)[:-1])
            lengths.append(len(cells) or 1)
    except csv.Error:
        raise refusal("open_quote", row=len(records) + 1) from None
    records, lengths = records[start:], lengths[start:]
    width = max(lengths, default=0)
    check_size(len(lengths), width)
    pad = ' ""' if separator == " " else separator
    padded = (
        (record or '""') + pad * (width - n) + "\n"
        for record, n in zip(records, lengths, strict=True)
    )
    return "".join(padded).encode(), np.array(lengths, dtype=int)
