"""Find the course's chapters in a folder, under whatever names an editor saved them."""

import json
import re
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

from helpers.language import LANGUAGES, InputError
from mlcourse import manifest
from mlcourse.chapters import Chapter, all_chapters
from mlcourse.language import message
from mlcourse.learner.editions import Outline, known_editions, outline_of, shared_cells
from mlcourse.learner.home import default_folder
from mlcourse.manifest import Cell, Manifest
from mlcourse.run.output import SEAL_KEY

LARGEST_NOTEBOOK_MB = 200
_LANGUAGE = re.compile(rf"""set_up\(language=["']({"|".join(LANGUAGES)})["']\)""")


@dataclass(frozen=True)
class Copy:
    """One notebook of the learner's. Its cells keep only their kind, text, images and labels."""

    path: Path
    chapter: Chapter
    language: str
    cells: list[Cell]
    manifest: Manifest
    is_output: bool  # of `mlcourse run` or papermill

    @cached_property
    def outline(self) -> Outline:
        return outline_of(self.manifest, self.cells)

    @property
    def edited(self) -> bool:
        return not manifest.is_unedited(self.cells)


@dataclass(frozen=True)
class Folder:
    path: Path
    copies: list[Copy]
    unreadable: dict[Path, InputError]

    @property
    def language(self) -> str | None:
        languages = [copy.language for copy in self.copies]
        return max(languages, key=languages.count, default=None)


def usual_folder(language: str | None) -> Path:
    """The copy that the user stands in, or else the one in its default place."""
    languages = [language] if language else LANGUAGES
    here, folders = read_folder(Path.cwd()), list(map(default_folder, languages))
    existing = [folder for folder in folders if folder.is_dir()]
    is_work = not existing or not all(copy.is_output for copy in here.copies)
    if here.language in languages and is_work:
        return here.path
    if len(existing) > 1:
        raise InputError(message("learner.which_copy", paths=", ".join(map(str, existing))))
    return (existing or folders)[0]


def find_copy(path: Path) -> Folder:
    """Read the folder, or its one subfolder that holds chapters, as when `name/ja` is handed in."""
    folder = read_folder(path)
    if folder.copies or folder.unreadable:
        return folder
    below = (read_folder(each) for each in sorted(path.glob("[!.]*")) if each.is_dir())
    found = list(islice((f for f in below if not all(copy.is_output for copy in f.copies)), 2))
    if len(found) > 1:
        raise InputError(message("learner.copies_below", path=path, pattern=path / "*"))
    if not path.exists() and str(path).upper() in (chapter.label for chapter in all_chapters()):
        raise InputError(message("learner.chapter_as_folder", path=path))
    if not found:
        raise InputError(message("learner.no_copy", path=path))
    return found[0]


def read_folder(path: Path) -> Folder:
    if path.exists() and not path.is_dir():
        raise InputError(message("learner.not_a_folder", path=path))
    copies, unreadable = [], {}
    for file in sorted(path.glob("[!.]*.ipynb")):
        try:
            if copy := read_copy(file):
                copies.append(copy)
        except InputError as error:
            unreadable[file] = error
    return Folder(path, copies, unreadable)


def read_copy(path: Path) -> Copy | None:
    """Return the notebook, or None if it is not a chapter of the course."""
    cells, is_output = _read_notebook(path)
    listed = manifest.read_manifest(cells)
    if listed and listed.format > manifest.FORMAT:
        raise InputError(message("learner.newer_format", path=path, format=listed.format))
    if not (listed := listed or _lost_manifest(path, cells)):
        return None
    chapter = Chapter(listed.chapter)
    if chapter not in all_chapters() or listed.language not in LANGUAGES:
        raise InputError(message("learner.foreign", path=path))
    return Copy(path, chapter, listed.language, cells, listed, is_output)


def _read_notebook(path: Path) -> tuple[list[Cell], bool]:
    try:
        if path.stat().st_size > LARGEST_NOTEBOOK_MB * 10**6:
            raise OSError(message("learner.too_large", limit=LARGEST_NOTEBOOK_MB))
        notebook = json.loads(path.read_bytes())
        cells: list[Cell] = [
            {
                "cell_type": str(cell["cell_type"]),
                "source": re.sub("\r\n?", "\n", _encodable(manifest.source_of(cell))),
                "attachments": {k: dict(v) for k, v in (cell.get("attachments") or {}).items()},
                "metadata": _labels(cell.get("metadata") or {}),
            }
            for cell in notebook["cells"]
        ]
        return cells, not {SEAL_KEY, "papermill"}.isdisjoint(notebook.get("metadata") or {})
    except (OSError, ValueError) as error:
        raise InputError(message("learner.damaged", path=path, cause=error)) from error
    except (AttributeError, LookupError, TypeError, RecursionError) as error:
        cause = message("learner.no_cells")
        raise InputError(message("learner.damaged", path=path, cause=cause)) from error


def _encodable(text: str) -> str:
    """JSON can hold half of a surrogate pair, and no file or kernel can."""
    return text.encode(errors="replace").decode()


def _labels(metadata: dict[str, Any]) -> dict[str, Any]:
    return {"tags": list(metadata.get("tags") or []), "alt": str(metadata.get("alt") or "")}


def _lost_manifest(path: Path, cells: list[Cell]) -> Manifest | None:
    """Stand in for a deleted manifest, if the file's name or most of its cells are a chapter's."""
    sources = [manifest.source_of(cell) for cell in cells]
    spoken = _LANGUAGE.findall("\n".join(sources))[:1]
    present = set(map(manifest.fingerprint, sources))
    named = [chapter for chapter in all_chapters() if chapter.file_name == path.name]
    candidates = [
        (chapter, language, edition)
        for chapter in named or (all_chapters() if spoken else [])
        for language in spoken or LANGUAGES
        for edition in known_editions(chapter, language)
    ]
    if not candidates:
        return None
    chapter, language, edition = max(candidates, key=lambda each: shared_cells(each[2], present))
    if 2 * shared_cells(edition, present) <= len(edition):
        if not named:
            return None
        # It may be of another edition, with other exercises.
        held = {key for cell in cells for key in manifest.checked_keys(cell)}
        edition = tuple(cell for cell in edition if not cell.exercise or cell.exercise in held)
    return Manifest(chapter.name, language, tuple((c.fingerprint, c.part) for c in edition))
