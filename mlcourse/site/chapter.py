"""Turn an executed notebook into a page."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from helpers.language import current_language
from mlcourse import manifest
from mlcourse.build.navigation import neighbors, reading_order
from mlcourse.build.quiz import folded
from mlcourse.build.routes import ROUTES
from mlcourse.build.source import DEEPER
from mlcourse.chapters import Chapter, all_chapters
from mlcourse.language import message
from mlcourse.manifest import Cell, source_of
from mlcourse.site.code_cells import code_html
from mlcourse.site.colab import Repository
from mlcourse.site.frames import Sliders
from mlcourse.site.markup import Page, prose, render
from mlcourse.site.pictures import Pictures
from mlcourse.site.quiz import answerable

_NOTEBOOK = re.compile(r"(\w+)\.ipynb(#.*)?")
_OPENING = re.compile(r"\n.*?(?=\n#|\Z)", re.S)  # from a passage's heading to the next
# These parts open by telling how to work a notebook, so the book has its own words for them.
_RETOLD = ("setup", "quiz", "summary")
# What a part needs a notebook for.
_PURPOSES = {"setup": "chapter", "experiment": "experiment", "own_data": "own_data"}
_PURPOSES |= {"summary": "note"} | dict.fromkeys(manifest.EXERCISE_PARTS, "exercises")


def chapter_page(
    chapter: Chapter,
    pictures: Pictures,
    sliders: Sliders,
    repository: Repository | None,
    only: list[Chapter] | None,
) -> Page:
    """`only` lists the chapters that links may lead to, if the book does not have all."""
    language = current_language()
    colab = repository and repository.colab_address(chapter, language)
    where = partial(render, "where_to_run.html", colab=colab, file=chapter.file_name)
    linked = partial(prose, relink=partial(_page_address, only=only))
    page = Page(chapter.name)
    for cell in chapter.cells(language):
        if manifest.is_manifest(cell) or manifest.checked_keys(cell) or manifest.note_kind(cell):
            continue
        part, key = cell["metadata"]["tags"][0], cell["metadata"].get("section")
        if cell["cell_type"] == "code":
            page.append(code_html(cell, pictures, sliders.get((chapter, language, cell["id"]))))
            continue
        html = linked(_text(cell, chapter))
        if part == "quiz":
            html = answerable(html)
        elif key and part in _PURPOSES:
            html = html.replace("</h2>", f"</h2>{where(purpose=_PURPOSES[part])}", 1)
        page.add(html, key, DEEPER in cell["metadata"]["tags"])
    if turns := "\n\n".join(_turns(chapter, only or all_chapters())):
        page.append(f'<aside class="turns">{linked(turns)}</aside>')
    if colab:
        page.topics[0].html = render("colab_button.html", colab=colab) + page.topics[0].html
    return page


def _turns(chapter: Chapter, chapters: list[Chapter]) -> Iterator[str]:
    """Say where a route goes on, if that is not the book's next chapter."""
    language, steps = current_language(), list(pairwise(reading_order()))
    for route in ROUTES:
        after = dict(pairwise(route.chapters)).get(chapter)
        if after in chapters and (chapter, after) not in steps:
            link = f"[{after.title(language)}]({after.file_name})"
            yield message("site.route_goes_on", route=route.title(language), link=link)


def _text(cell: Cell, chapter: Chapter) -> str:
    """The theme has its own contents, and its own links to the neighboring chapters."""
    text, part = source_of(cell).replace(manifest.JUPYTER_LINK, "#"), cell["metadata"]["tags"][0]
    if part in _RETOLD and cell["metadata"].get("section"):
        return _OPENING.sub(lambda _: f"\n\n{message(f'site.{part}_opening')}\n", f"{text}\n", 1)
    if part not in ("intro", "discussion"):
        return text
    text = text.removesuffix(neighbors(chapter, current_language())).removeprefix("---\n")
    before, found, contents = text.partition(f"{message('edition.contents')}\n\n")
    return before + folded(message("site.contents"), contents) if found else text


def _page_address(address: str, only: list[Chapter] | None) -> str | None:
    if not (link := _NOTEBOOK.fullmatch(address)):
        return address
    if only is not None and Chapter(link[1]) not in only:
        return None
    return f"{link[1]}.html{link[2] or ''}"
