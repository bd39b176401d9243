"""Execute learners' notebooks afresh, and say what each cell showed, raised and judged."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

from mlcourse import manifest
from mlcourse.language import message
from mlcourse.learner.authorship import Entry
from mlcourse.learner.folder import Copy
from mlcourse.learner.privacy import without_home
from mlcourse.manifest import Cell, source_of
from mlcourse.results import collect
from mlcourse.run.execution import Job, Outcome, execute_all
from mlcourse.terminal import one_line

_START_DRAWING = (
    "get_ipython().display_formatter.active_types = get_ipython().display_formatter.format_types"
)


@dataclass(frozen=True)
class Judgment:
    """One check of an exercise."""

    key: str
    index: int  # of the copy's cell at or after which it was made
    status: str
    feedback: str
    mistake: str = ""

    @property
    def cause(self) -> str:
        """The line under the verdict's headline."""
        return "".join(self.feedback.splitlines()[1:2])


@dataclass(frozen=True)
class Run:
    cells: Sequence[Cell]  # the copy's, with their new outputs
    errors: dict[int, str] = field(default_factory=dict)  # the cause, by the index of the cell
    judgments: list[Judgment] = field(default_factory=list)


@dataclass(frozen=True)
class _Step:
    """A cell to execute: one of the copy's, or one of ours that goes with it."""

    index: int
    cell: Cell
    is_ours: bool = False


def rerun_all(
    copies: Sequence[tuple[Copy, list[Entry]]], timeout: int, *, figures: bool
) -> list[Run]:
    if not copies:
        return []
    plans = [list(_steps(copy, entries, figures)) for copy, entries in copies]
    jobs = (_job(str(n), copies[n][0], steps, figures) for n, steps in enumerate(plans))
    with closing(execute_all(jobs, timeout=timeout)) as finished:
        outcomes = {int(outcome.job.name): outcome for outcome in finished}
    return [_read_run(steps, outcomes[number]) for number, steps in enumerate(plans)]


def _steps(copy: Copy, entries: list[Entry], figures: bool) -> Iterator[_Step]:
    """The copy's cells, with a check after each answer that has none below it."""
    answers = {entry.index: entry.exercise for entry in entries if entry.role == "answer"}
    last_checks = {k: n for n, cell in enumerate(copy.cells) for k in manifest.checked_keys(cell)}
    needs_check = {index for index, key in answers.items() if last_checks.get(key, -1) < index}
    # Drawing is slow, and can fail only once the learner's code has had a hand in it.
    first_own = next((e.index for e in entries if e.is_code and e.is_own and not figures), None)
    for index, cell in enumerate(copy.cells):
        if index == first_own:
            yield _Step(index, {"cell_type": "code", "source": _START_DRAWING}, is_ours=True)
        yield _Step(index, cell)
        if index in needs_check:
            code = f"from mlcourse import practice\n{manifest.exercise_check(answers[index])}"
            yield _Step(index, {"cell_type": "code", "source": code}, is_ours=True)


def _job(name: str, copy: Copy, steps: list[_Step], figures: bool) -> Job:
    """The cells' text alone, so that no old output survives."""
    from nbformat import from_dict

    def fresh(cell: Cell) -> dict[str, Any]:
        kind = "code" if cell["cell_type"] == "code" else "markdown"
        fields: dict[str, Any] = {"outputs": [], "execution_count": None} if kind == "code" else {}
        return {"cell_type": kind, "source": source_of(cell), "metadata": {}, **fields}

    cells = [fresh(step.cell) for step in steps]
    notebook = from_dict({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells})
    return Job(name, notebook, cwd=copy.path.parent, keep_going=True, figures=figures)


def _read_run(steps: list[_Step], outcome: Outcome) -> Run:
    cells, errors, judgments = [], {}, []
    for step, cell in zip(steps, outcome.notebook.cells, strict=True):
        for key, verdict in collect([cell], "verdicts").items():
            details = verdict["status"], without_home(verdict["text"]), verdict.get("mistake") or ""
            judgments.append(Judgment(key, step.index, *details))
        if not step.is_ours:
            cells.append(cell)
            for output in cell.get("outputs", []):
                if output["output_type"] == "error":
                    cause = f"{output['ename']}: {output['evalue']}".removesuffix(": ")
                    errors[step.index] = one_line(without_home(cause), limit=300)
    if not outcome.failure:
        return Run(cells, errors, judgments)
    last = steps[(outcome.failure.cell or 1) - 1]
    cause = without_home(outcome.failure.cause)
    errors[last.index] = message("learner.stopped", cause=cause)
    # A check that never ends has met an answer that never ends.
    for key in manifest.checked_keys(last.cell):
        judgments.append(Judgment(key, last.index, "failed", cause))
    return Run(cells, errors, judgments)
