"""Where a learner's copy lives, and the language that it tells. Quick to import."""

import os
from pathlib import Path

from helpers.language import LANGUAGES

# ruff: noqa: PTH110, PTH111


def default_folder(language: str) -> Path:
    """Where the copy is, or where a new one goes: never into the project's own folder."""
    # Unlike those of Path, these functions of os.path accept an unknown or closed home folder.
    home = Path(os.path.expanduser("~"))
    usual, beside = (home / name / language for name in ("mlcourse", "mlcourse-study"))
    for folder in (usual, beside):
        if _holds_notebooks(folder):
            return folder
    # There `git clean`, or deleting the project to get a newer one, would take the work along.
    is_project = any(os.path.exists(usual.parent / name) for name in (".git", "pyproject.toml"))
    return beside if is_project else usual


def usual_language() -> str:
    """That of the user's copy; English if there is none, or one in each language."""
    return next((each for each in LANGUAGES if _holds_notebooks(default_folder(each))), "en")


def _holds_notebooks(folder: Path) -> bool:
    return any(folder.glob("*.ipynb"))
