"""Draw each slider's frames by running its chapter, and keep them until its code changes."""

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeAlias

from nbformat.v4 import new_code_cell, new_notebook

import helpers
from helpers.language import LANGUAGES, InputError
from mlcourse.chapters import Chapter
from mlcourse.manifest import Cell, source_of
from mlcourse.run.execution import Job, execute_all
from mlcourse.site import pictures, recorder

_CALL = re.compile(r"^[^#\n]*\bhelpers\.sliders\(", re.M)
_LIBRARIES = ("matplotlib", "numpy", "pandas", "pillow", "scikit-learn", "scipy", "seaborn")
_TIMEOUT = 3600  # seconds for one slider's frames


@dataclass(frozen=True)
class Slider:
    folder: Path
    controls: list[dict[str, Any]]  # name, label, stops and start
    frames: list[dict[str, str]]  # file and printed; the last control changes fastest

    @property
    def start(self) -> int:
        index = 0
        for control in self.controls:
            index = index * len(control["stops"]) + control["start"]
        return index


Place: TypeAlias = tuple[Chapter, str, str]  # with the language and the cell's id
Sliders: TypeAlias = dict[Place, Slider]


def draw_frames(chapters: list[Chapter], cache: Path) -> Sliders:
    folders: dict[Place, Path] = {}
    jobs = []
    for chapter in chapters:
        for language in LANGUAGES:
            cells = [cell for cell in chapter.cells(language) if cell["cell_type"] == "code"]
            own = {cell_id: cache.resolve() / key for cell_id, key in _keys(cells)}
            folders |= {(chapter, language, cell_id): own[cell_id] for cell_id in own}
            if code := _code_to_run(cells, own):
                path = chapter.notebook(language)
                notebook = new_notebook(
                    cells=list(map(new_code_cell, code)),
                    metadata=json.loads(path.read_bytes())["metadata"],
                )
                jobs.append(Job(f"{language}/{chapter.name}", notebook, cwd=path.parent))
    if jobs:
        print(f"drawing the sliders of {len(jobs)} notebooks", flush=True)
        for outcome in execute_all(jobs, timeout=_TIMEOUT):
            if outcome.failure:
                raise InputError(f"{outcome.job.name}: {outcome.failure.cause}")
            print(f"drew {outcome.job.name}", flush=True)
    return {place: _read(folder, place) for place, folder in folders.items()}


def _keys(cells: list[Cell]) -> Iterator[tuple[str, str]]:
    """Name each slider's cell by all that its frames can depend on: the code down to it."""
    seen = hashlib.sha256(_surroundings())
    for cell in cells:
        seen.update(source_of(cell).encode() + b"\0")
        if _CALL.search(source_of(cell)):
            yield cell["id"], seen.hexdigest()[:20]


@cache
def _surroundings() -> bytes:
    folders = (Path(helpers.__file__).parent, helpers.DATA_FOLDER)
    files = [path for folder in folders for path in sorted(folder.iterdir()) if path.is_file()]
    files = [path for path in files if path.suffix != ".md"]  # no figure depends on a README
    files += [Path(recorder.__file__), Path(pictures.__file__)]
    versions = " ".join(map(version, _LIBRARIES)).encode()
    return hashlib.sha256(b"\0".join([versions, *map(Path.read_bytes, files)])).digest()


def _code_to_run(cells: list[Cell], folders: dict[str, Path]) -> list[str]:
    """The cells down to the last slider that is not drawn yet."""
    code: list[str] = []
    needed = 0
    for cell in cells:
        if folder := folders.get(cell["id"]):
            code.append(
                "import helpers, mlcourse.site.recorder\n"
                f"helpers.sliders = mlcourse.site.recorder.recording({str(folder)!r})"
            )
        code.append(source_of(cell))
        if folder and not (folder / recorder.LISTING).exists():
            needed = len(code)
    return code[:needed]


def _read(folder: Path, place: Place) -> Slider:
    chapter, _, cell_id = place
    if not (folder / recorder.LISTING).exists():
        raise InputError(f"{chapter.name}: the cell {cell_id} never calls its helpers.sliders.")
    return Slider(folder, **json.loads((folder / recorder.LISTING).read_bytes()))
