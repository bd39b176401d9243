"""Lay out one language's notebook from a chapter's source, without running it."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any

from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_notebook

from mlcourse import manifest
from mlcourse.build.links import with_links
from mlcourse.build.navigation import neighbors, opening
from mlcourse.build.quiz import folded, quiz_cells
from mlcourse.build.source import Code, Passage, read_source
from mlcourse.chapters import Chapter
from mlcourse.language import message
from mlcourse.learner.subjects import SUBJECTS
from mlcourse.sections import read_sections

_SOLUTION_BLOCK = re.compile(r"^( *)# BEGIN SOLUTION\n(.*?)\n *# END SOLUTION$", re.M | re.S)
_SOLUTION_LINE = re.compile(r"^( *(?:return |[\w, ]+ = ))(.*)  # SOLUTION$", re.M)
_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "file_extension": ".py", "pygments_lexer": "ipython3"},
}


def make_edition(chapter: Chapter, language: str) -> NotebookNode:
    *blocks, discussion = read_source(chapter)
    assert isinstance(discussion, Passage), "a source ends with its questions for discussion"
    phrase = partial(message.in_language, language)
    cells = list(_chapter_cells(chapter, blocks, language))
    quiz = _markdown(phrase("edition.quiz"), "quiz", section="quiz")
    report = phrase(f"edition.report_{_subject_of(chapter)}")
    notes = _markdown(phrase("edition.summary", report=report), "summary", section="notes")
    _number_sections(chapter, [*cells, quiz, notes])
    sections = read_sections([*cells, quiz, notes])
    around = neighbors(chapter, language)
    cells.insert(1, _markdown(f"{opening(blocks, sections, language)}\n\n{around}", "intro"))
    cells += [quiz, *(_markdown(text, "quiz") for text in quiz_cells(chapter, language, sections))]
    questions = phrase("edition.discussion", questions=discussion.text[language])
    for kind, prompt in (("summary", notes), ("discussion", _markdown(questions, "discussion"))):
        blank = f"{manifest.note_marker(kind)}\n{phrase(f'edition.{kind}_placeholder')}"
        cells += [prompt, _markdown(blank, kind)]
    cells.append(_markdown(f"---\n\n{around}", "discussion"))
    for cell in cells:
        if cell.cell_type == "markdown":
            cell.source = with_links(cell.source, sections)
    listed = tuple((manifest.fingerprint(cell.source), cell.metadata.tags[0]) for cell in cells)
    comment = manifest.Manifest(chapter.name, language, listed).as_comment()
    cells.append(_markdown(f"{comment}\n\n{phrase('edition.footer')}"))
    _give_ids(cells)
    notebook: NotebookNode = new_notebook(cells=cells, metadata=from_dict(_METADATA))
    return notebook


def _subject_of(chapter: Chapter) -> str:
    if chapter.code in SUBJECTS["math"].codes:
        return "math"
    return "none" if chapter.is_foundation else "ml"


def stub_of(solution: str, language: str = "en") -> str:
    block, blank = (message.in_language(language, f"edition.{k}") for k in ("block", "blank"))
    stub = _SOLUTION_BLOCK.sub(rf"\1return practice.todo()  # {block}", solution)
    return _SOLUTION_LINE.sub(rf"\1practice.todo()  # {blank}", stub)


def _chapter_cells(
    chapter: Chapter, blocks: list[Passage | Code], language: str
) -> Iterator[NotebookNode]:
    phrase = partial(message.in_language, language)
    solution = ""
    for block in blocks:
        text, tags = block.text[language], list(dict.fromkeys([block.part, *block.tags]))
        if isinstance(block, Passage):
            if block.role == "solution":
                text = f"```python\n{solution}\n```\n\n{text}"
            if block.role:
                text = folded(phrase(f"edition.{block.role}"), text)
            if block.opens_deeper:
                text = text.replace("# ", f"# {phrase('edition.deeper')}", 1)
            yield _markdown(text, *tags, section=block.section)
        elif block.exercise:
            solution = _SOLUTION_LINE.sub(r"\1\2", _SOLUTION_BLOCK.sub(r"\2", text))
            key = f"{chapter.code}.{block.exercise}"
            stub = f"{manifest.exercise_marker(key)}\n{stub_of(text, language)}"
            # The tag lets Run All go on past a learner's syntax error.
            yield _code(stub, [*tags, "raises-exception"])
            yield _code(manifest.exercise_check(key), tags)
        else:
            text = text.replace('set_up(language="en")', f'set_up(language="{language}")')
            cell = _code(text, tags, alt=block.alt.get(language))
            yield _fold(cell) if block.folded else cell


def _fold(cell: NotebookNode) -> NotebookNode:
    """Hide the code but for its first line, in JupyterLab's way and in Colab's."""
    cell.source = cell.source.replace("# ", "# @title ", 1)
    cell.metadata.update(manifest.folded_metadata())
    return cell


def _number_sections(chapter: Chapter, cells: list[NotebookNode]) -> None:
    for number, cell in enumerate((cell for cell in cells if "section" in cell.metadata), 1):
        cell.source = f"## {chapter.label}.{number} {cell.source.removeprefix('## ')}"


def _give_ids(cells: list[NotebookNode]) -> None:
    """Derive ids from the text, so that a rebuild changes only the cells that changed."""
    seen: Counter[str] = Counter()
    for cell in cells:
        name = manifest.fingerprint(cell.source)
        seen[name] += 1
        cell.id = cell.metadata.get("section") or f"{name}-{seen[name]}"


def _markdown(text: str, *tags: str, section: str | None = None) -> NotebookNode:
    return _cell("markdown", text, {"tags": list(tags), "section": section})


def _code(text: str, tags: list[str], alt: str | None = None) -> NotebookNode:
    return _cell("code", text, {"tags": tags, "alt": alt}, execution_count=None, outputs=[])


def _cell(kind: str, text: str, metadata: dict[str, Any], **fields: Any) -> NotebookNode:
    given = {name: value for name, value in metadata.items() if value}
    cell: NotebookNode = from_dict({"cell_type": kind, "source": text, "metadata": given, **fields})
    return cell
