"""CSV, written so that a spreadsheet shows text as text."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable

_MONTHS = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}+"
_FORMULA = re.compile(r"[=+\-@#']")
_NUMBER_OR_DATE = re.compile(
    rf"(?=.*\d)(?:[\d\s.,:/%()$¥+\-年月日時分秒e]|[ap]m|{_MONTHS})+|true|false", re.IGNORECASE
)


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_field, row) for row in rows)
    # Without the byte order mark, Excel takes UTF-8 for the local code page.
    return text.getvalue().encode("utf-8-sig", errors="backslashreplace")


def needs_apostrophe(value: object) -> bool:
    """Say whether this is text that a spreadsheet would take for anything else."""
    if not isinstance(value, str):
        return False
    seen = unicodedata.normalize("NFKC", value).strip()
    return bool(_FORMULA.match(seen) or _NUMBER_OR_DATE.fullmatch(seen))


def _as_field(value: object) -> object:
    if isinstance(value, list):
        value = ",".join(value)
    return f"'{value}" if needs_apostrophe(value) else value
