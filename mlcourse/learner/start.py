"""`mlcourse init` and `mlcourse lab`: write the learner's copy, and open it."""

import importlib.util
import json
import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from helpers.language import InputError, set_language
from mlcourse import manifest
from mlcourse.chapters import Chapter, all_chapters, find_chapter
from mlcourse.files import write_atomically
from mlcourse.language import message
from mlcourse.learner.folder import Folder, read_folder, usual_folder
from mlcourse.sections import adapt_links_to_colab
from mlcourse.terminal import print_line

LAB_ENVIRONMENT = {
    # Or a `python3` kernel installed for the user could run the notebooks, without the course.
    "JUPYTER_PREFER_ENV_PATH": "1",
    # NumPy and SciPy each bring a pool of threads. Idle ones must sleep, or they starve the other.
    "OPENBLAS_THREAD_TIMEOUT": "4",
}
_INSTALL_CELL = Path(__file__).with_name("install_cell.txt")


def add_missing_chapters(folder: Folder, language: str, install_from: str | None = None) -> None:
    for copy in folder.copies:
        if copy.language != language:
            raise InputError(
                message("learner.other_language", path=copy.path, language=copy.language)
            )
    present = {copy.chapter for copy in folder.copies}
    missing = [
        chapter
        for chapter in all_chapters()
        if chapter not in present and not os.path.lexists(folder.path / chapter.file_name)
    ]
    for chapter in missing:
        write_atomically(
            folder.path / chapter.file_name, fresh_copy(chapter, language, install_from)
        )
    kept = len(all_chapters()) - len(missing)
    print_line(message("learner.written", path=folder.path, added=len(missing), kept=kept))


def study(path: Path | None, language: str | None, options: list[str]) -> None:
    """Open the copy in JupyterLab, which is given the options."""
    if importlib.util.find_spec("jupyterlab") is None:
        raise InputError(message("learner.no_jupyterlab"))
    folder = read_folder(path or usual_folder(language))
    language = language or folder.language or "en"
    set_language(language)
    add_missing_chapters(folder, language)
    first, main = (find_chapter(code).file_name for code in ("A1", "0"))
    print_line(message("learner.opening", first=first, main=main))
    settings = {"ServerApp.root_dir": str(folder.path.resolve()), "LabApp.news_url": "None"}
    if not folder.copies:  # on later days, JupyterLab opens what was open
        settings["LabApp.default_url"] = f"/lab/tree/{first}"
    typed = {option.partition("=")[0] for option in options}  # Jupyter refuses one given twice
    ours = [f"--{name}={value}" for name, value in settings.items() if f"--{name}" not in typed]
    os.environ.update(LAB_ENVIRONMENT | dict(os.environ))
    from jupyterlab.labapp import LabApp

    os.chdir(folder.path)
    launch: Callable[..., None] = LabApp.launch_instance
    launch(argv=[*ours, *options])


def fresh_copy(chapter: Chapter, language: str, install_from: str | None) -> str:
    notebook = json.loads(chapter.notebook(language).read_bytes())
    if install_from:
        adapt_links_to_colab(notebook["cells"])
        # The notebook will run in another folder than this command.
        source = (
            str(Path(install_from).resolve()) if os.path.lexists(install_from) else install_from
        )
        title = message.in_language(language, "learner.install_title")
        code = _INSTALL_CELL.read_text("utf-8").format(title=title, source=source)
        _put_first(notebook["cells"], code.strip())
    return json.dumps(notebook, ensure_ascii=False, indent=1) + "\n"


def _put_first(cells: list[dict[str, object]], code: str) -> None:
    """Add a folded cell of the course's own, and list it in the manifest."""
    old = manifest.read_manifest(cells)
    assert old, "every built notebook has a manifest"
    new = replace(old, cells=((manifest.fingerprint(code), "intro"), *old.cells))
    cells[-1]["source"] = manifest.source_of(cells[-1]).replace(old.as_comment(), new.as_comment())
    metadata = {"tags": ["intro"], **manifest.folded_metadata()}
    cell = {"cell_type": "code", "id": "install", "metadata": metadata, "source": code}
    cells.insert(0, {**cell, "execution_count": None, "outputs": []})
