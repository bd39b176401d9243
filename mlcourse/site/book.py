"""Build the book in both languages, check it, and put it in place."""

import contextlib
import io
import re
from concurrent.futures import Executor, ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from helpers.language import LANGUAGES, InputError, set_language
from mlcourse.build.navigation import reading_order
from mlcourse.build.routes import ROUTES, Route, route_hours
from mlcourse.chapters import Chapter, all_chapters
from mlcourse.exam.command import write_exam
from mlcourse.site.chapter import chapter_page
from mlcourse.site.colab import Repository, write_notebooks
from mlcourse.site.dead_links import dead_links
from mlcourse.site.frames import Sliders, draw_frames
from mlcourse.site.front import front_page
from mlcourse.site.generator import generate
from mlcourse.site.markup import render
from mlcourse.site.output import put_in_place
from mlcourse.site.pictures import Pictures
from mlcourse.site.reference import glossary_page, notation_page
from mlcourse.site.search import search_index

EXAM_SEED = 1  # of the paper that the exam page opens with; it can set others


def build_book(
    out: Path, chosen: list[Chapter], repository: Repository | None, cache: Path | None
) -> None:
    """With no chapters chosen, it has all. With no cache, its figures have no sliders."""
    if out.exists() and not out.is_dir():
        raise InputError(f"{out} is a file. Name a folder for the book.")
    chapters = [chapter for chapter in reading_order() if not chosen or chapter in chosen]
    if unbuilt := set(chapters) - set(all_chapters()):
        raise InputError(f"{min(unbuilt).name} has no notebook. Run `make notebooks` first.")
    sliders = draw_frames(chapters, cache) if cache else {}
    with TemporaryDirectory() as folder:
        draft = Path(folder)
        with _workers() as pool:
            tasks = [pool.submit(_write_exam, draft, language) for language in LANGUAGES]
            hours = {route: route_hours(route) for route in ROUTES}  # slow, so done meanwhile
            given = (chapters, not chosen, sliders, hours, repository, cache)
            tasks += [
                pool.submit(_write_edition, draft, language, *given) for language in LANGUAGES
            ]
            for task in tasks:
                task.result()
        if repository:
            write_notebooks(draft / "notebooks", chapters, repository)
        (draft / "index.html").write_text(render("languages.html"), "utf-8")
        (draft / ".nojekyll").touch()  # or GitHub Pages may leave out `_static`
        if faults := dead_links(draft):
            raise InputError("\n".join(["These links lead nowhere:", *faults]))
        put_in_place(draft, out)


def _workers() -> Executor:
    """Processes, because the language and Sphinx's state are global. A fork is not safe here."""
    return ProcessPoolExecutor(len(LANGUAGES), get_context("spawn"))


def _write_exam(draft: Path, language: str) -> None:
    set_language(language)
    path = draft / language / "exam.html"
    with contextlib.redirect_stdout(io.StringIO()):  # it would name the draft
        write_exam([], None, EXAM_SEED, path)
    before, main, after = re.split("(<main [^>]*>)", path.read_text("utf-8"), maxsplit=1)
    path.write_text(before + main + render("way_back.html") + after, "utf-8")


def _write_edition(
    draft: Path,
    language: str,
    chapters: list[Chapter],
    whole: bool,
    sliders: Sliders,
    hours: dict[Route, int],
    repository: Repository | None,
    cache: Path | None,
) -> None:
    set_language(language)
    folder = draft / language
    pictures = Pictures(folder, cache)
    only = None if whole else chapters
    lessons = {c: chapter_page(c, pictures, sliders, repository, only) for c in chapters}
    reference = [glossary_page(chapters), notation_page()]
    groups = {
        "site.foundations": [page for c, page in lessons.items() if c.is_foundation],
        "site.chapters": [page for c, page in lessons.items() if not c.is_foundation],
        "site.reference": reference,
    }
    front = front_page(lessons, hours, repository)
    generate(folder, front, groups)
    index = search_index([*lessons.values(), *reference, front])
    (folder / "passages.js").write_text(index, "utf-8")
