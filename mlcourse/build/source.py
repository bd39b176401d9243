"""Read a chapter's source: a jupytext percent file with both languages side by side."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

import jupytext

from helpers.language import LANGUAGES, InputError
from mlcourse.build.translation import translate
from mlcourse.chapters import FILE_PATTERN, NOTEBOOKS, Chapter
from mlcourse.manifest import PARTS

SOURCES = NOTEBOOKS / "src"
DEEPER = "deeper"

_HEADING = re.compile(r"^(#+) ", re.M)
_FOR_LINTERS = re.compile(r"  # (type: ignore|noqa|fmt: skip)\b.*")


@dataclass(frozen=True)
class Passage:
    """One piece of prose in every language."""

    part: str
    text: dict[str, str]
    tags: list[str]
    section: str | None  # the key of the section that its heading opens
    role: str | None  # "hint" or "solution"
    opens_deeper: bool


@dataclass(frozen=True)
class Code:
    """One code cell in every language."""

    part: str
    text: dict[str, str]
    tags: list[str]
    alt: dict[str, str]  # the description of its figure in every language
    exercise: str | None  # the name that the learner defines
    folded: bool


def source_chapters() -> list[Chapter]:
    return sorted(Chapter(path.stem) for path in SOURCES.glob(f"{FILE_PATTERN}.py"))


def source_title(chapter: Chapter, language: str) -> str:
    text = (SOURCES / f"{chapter.name}.py").read_text(encoding="utf-8")
    return str(re.findall(rf'lang="{language}"\n# # (.+)', text)[0])


@cache
def read_source(chapter: Chapter) -> list[Passage | Code]:
    return read_blocks(SOURCES / f"{chapter.name}.py")


def read_blocks(path: Path) -> list[Passage | Code]:
    """Return the blocks, or raise InputError with all the faults of their translations."""
    faults: list[str] = []
    blocks: list[Passage | Code] = []
    for block in _read_cells(path, PARTS[0], faults):
        if "parameters" in block.tags and "parameters" in blocks[-1].tags:
            # papermill reads one cell, so the common parameters join the chapter's own.
            own = blocks.pop().text
            block = replace(block, text={k: f"{own[k]}\n{block.text[k]}" for k in LANGUAGES})
        blocks.append(block)
    if faults:
        raise InputError("\n".join(faults))
    return list(_mark_deeper(blocks))


def _read_cells(path: Path, part: str, faults: list[str]) -> Iterator[Passage | Code]:
    cells = iter(jupytext.reads(path.read_text(encoding="utf-8"), fmt="py:percent").cells)
    for cell in cells:
        options = cell.metadata
        part = options.get("part", part)
        try:
            if part not in PARTS or "incorrectly_encoded_metadata" in options:
                raise ValueError("its `# %%` line is malformed or names an unknown part")
            if cell.cell_type == "markdown":
                yield _passage(part, [cell, next(cells, cell)])
            elif "include" in options:
                yield from _read_cells(SOURCES / "common" / f"{options.include}.py", part, faults)
            else:
                yield _code(part, cell)
        except (ValueError, SyntaxError) as error:
            faults.append(f"{path.name}, the cell that starts {cell.source[:50]!r}: {error}")


def _passage(part: str, twins: list[Any]) -> Passage:
    options = twins[0].metadata
    if tuple(twin.metadata.get("lang") for twin in twins) != LANGUAGES:
        raise ValueError('prose needs a lang="en" cell and then a lang="ja" cell')
    text = {twin.metadata.lang: twin.source.strip() for twin in twins}
    if not all(text.values()):
        raise ValueError("the passage is empty in one language")
    if any(prose.startswith("## ") != ("section" in options) for prose in text.values()):
        raise ValueError('a "## " heading and section="…" go together')
    opens_deeper = DEEPER in options.get("tags", [])
    if opens_deeper and not all(map(_HEADING.match, text.values())):
        raise ValueError("the tag deeper goes on a passage that opens with a heading")
    return Passage(part, text, [], options.get("section"), options.get("role"), opens_deeper)


def _code(part: str, cell: Any) -> Code:
    options, source = cell.metadata, _FOR_LINTERS.sub("", cell.source).strip()
    if not source:
        raise ValueError(f"a code cell of the part {part} is empty")
    tags = [tag for tag in options.get("tags", []) if tag != "fold"]
    folded = "fold" in options.get("tags", [])
    if folded and not source.startswith("# "):
        raise ValueError("a folded cell opens with a comment that says what is inside")
    text = dict(zip(LANGUAGES, translate(source), strict=True))
    alt = {lang: options[f"alt_{lang}"] for lang in LANGUAGES if f"alt_{lang}" in options}
    return Code(part, text, tags, alt, options.get("exercise"), folded)


def _mark_deeper(blocks: list[Passage | Code]) -> Iterator[Passage | Code]:
    """Tag everything from a deeper heading up to the next heading of its rank."""
    rank = 0
    for block in blocks:
        if isinstance(block, Passage):
            for heading in _HEADING.finditer(block.text["en"]):
                if block.opens_deeper and not heading.start():
                    rank = len(heading[1])
                elif len(heading[1]) <= rank:
                    if heading.start():
                        line = block.text["en"][heading.start() :].splitlines()[0]
                        raise InputError(f"{line!r} ends a deeper part, so it must open a passage.")
                    rank = 0
        yield replace(block, tags=[*block.tags, DEEPER]) if rank else block
