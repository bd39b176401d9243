"""A section's text and code, to read where there is no notebook. Figures would be too large."""

import html
import re
from collections.abc import Mapping
from itertools import groupby
from typing import Any

from mlcourse.language import message
from mlcourse.manifest import Cell, source_of
from mlcourse.pages.markdown import python_html, to_html
from mlcourse.sections import Section

_LINK_TO_SECTION = re.compile(r"(?<=\]\()([\dA]\d_\w+\.ipynb)?(#[^()\s]+)(?=\))")


def is_deeper(cell: Cell) -> bool:
    return "deeper" in cell["metadata"].get("tags", [])


def lesson_html(section: Section, file_name: str, keys: Mapping[str, str]) -> str:
    """`keys` gives the key of each section in the page, for its notebook's name and anchor."""

    def relink(link: re.Match[str]) -> str:
        key = keys.get((link[1] or file_name) + link[2])
        return f"#lesson/{key}" if key else "#"  # the page turns the second kind into plain text

    def rendered(cell: Cell) -> str:
        if cell["cell_type"] == "markdown":
            return to_html(_LINK_TO_SECTION.sub(relink, source_of(cell)))
        return _code_html(cell)

    parts = []
    for deeper, cells in groupby(section.cells, is_deeper):
        part = "".join(map(rendered, cells))
        aside = deeper and not is_deeper(section.cells[0])
        parts.append(_folded(message("exam.deeper"), part) if aside else part)
    return "".join(parts)


def _code_html(cell: Cell) -> str:
    alt = cell["metadata"].get("alt")
    if not cell["metadata"].get("jupyter", {}).get("source_hidden"):
        code = python_html(source_of(cell))
    else:
        code = "" if alt else _folded(message("exam.folded_code"), python_html(source_of(cell)))
    if alt:  # an open cell's code stays, since the text explains it
        code += to_html(message("exam.figure", alt=alt))
    printed = "\n".join(filter(None, map(_text_of, cell["outputs"])))
    return code + (f'<pre class="printed">{html.escape(printed)}</pre>' if printed else "")


def _text_of(output: Mapping[str, Any]) -> str:
    """What was printed, or the value that a cell ends with."""
    data = output.get("data", {})
    text = "" if "image/png" in data else output.get("text") or data.get("text/plain", "")
    return "".join(text).rstrip("\n")


def _folded(summary: str, content: str) -> str:
    return f"<details><summary>{html.escape(summary)}</summary>{content}</details>"
