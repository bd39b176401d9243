"""What the runner is given, and what it gives back."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from helpers.language import InputError
from mlcourse.language import message
from mlcourse.parameters import Value

if TYPE_CHECKING:
    from nbformat import NotebookNode

DEFAULT_TIMEOUT = 600  # seconds for one cell
_REFUSAL = f"{InputError.__name__}: "


@dataclass(frozen=True)
class Job:
    """A notebook to execute. The runner works on a copy."""

    name: str
    notebook: NotebookNode = field(repr=False)
    parameters: Mapping[str, Value] = field(default_factory=dict)
    cwd: Path | None = None  # the caller's folder by default
    keep_going: bool = False  # leave a cell's error in its output and run the next cell
    figures: bool = True  # False keeps only the plain text of what cells display
    deliver_to: Path | None = None  # for predictions and the model; by default they are not saved
    echo: Callable[[str], None] | None = None  # is given what the own-data part prints, as it does

    def __post_init__(self) -> None:
        # papermill pastes names, and values of any other type, into the notebook's code.
        for name, value in self.parameters.items():
            items = value if isinstance(value, list) else [value]
            if not (name.isidentifier() and all(isinstance(i, int | float | str) for i in items)):
                raise InputError(message("run.not_injectable", name=name, value=value))


@dataclass(frozen=True)
class Failure:
    cell: int | None  # counted from 1 in the outcome's notebook; None if no kernel started
    cause: str

    def __str__(self) -> str:
        # A refused file or value is not a cell's fault.
        if self.cell is None or self.cause.startswith(_REFUSAL):
            return self.cause.removeprefix(_REFUSAL)
        return message("run.failure", cell=self.cell, cause=self.cause)


@dataclass(frozen=True)
class Outcome:
    job: Job
    notebook: NotebookNode = field(repr=False)  # executed, or partial after a failure
    failure: Failure | None
