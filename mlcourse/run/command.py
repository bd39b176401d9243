"""`mlcourse run`: execute chapters, and write each one's notebook and results."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path

from mlcourse.chapters import Chapter
from mlcourse.language import message
from mlcourse.manifest import Cell
from mlcourse.results import collect, results_table
from mlcourse.run.execution import execute_all
from mlcourse.run.jobs import DEFAULT_TIMEOUT, Job, Outcome
from mlcourse.run.output import claim, write_outcome
from mlcourse.run.request import FILES, share_out
from mlcourse.run.selection import own_data_cells, read_for_run, without_lesson
from mlcourse.terminal import print_error, print_line, print_lines


def run_chapters(
    chapters: Sequence[Chapter],
    given: Mapping[str, object],
    out: Path,
    *,
    language: str = "en",
    skip_lesson: bool = False,
    workers: int | None = None,
    timeout: int = DEFAULT_TIMEOUT,
    fork: bool = True,
) -> bool:
    """Run the chapters, and say whether all of them succeeded."""
    parameters = share_out(given, chapters, language)
    claim(out, [chapter.name for chapter in chapters])

    # One chapter's findings are shown as they come. Those of several would be mixed up.
    echo = print_lines if len(chapters) == 1 and _has_own_file(parameters[chapters[0]]) else None

    def jobs() -> Iterator[Job]:
        for chapter in chapters:
            notebook = read_for_run(chapter.notebook(language))
            selection = without_lesson(notebook) if skip_lesson else notebook
            yield Job(chapter.name, selection, parameters[chapter], deliver_to=out, echo=echo)

    succeeded = True
    with closing(execute_all(jobs(), workers, timeout=timeout, fork=fork)) as outcomes:
        for outcome in outcomes:
            details = {"chapter": outcome.job.name, "path": write_outcome(out, outcome)}
            if outcome.failure:
                succeeded = False
                print_error(message("run.failed", failure=outcome.failure, **details))
            else:
                if outcome.job.parameters.get("data_path"):
                    _show_findings(outcome)
                elif given and len(chapters) == 1:
                    _show_results(outcome.notebook.cells, message("run.all_results"))
                print_line(message("run.finished", **details))
    return succeeded


def _has_own_file(parameters: Mapping[str, object]) -> bool:
    return any(parameters.get(name) for name in FILES)


def _show_findings(outcome: Outcome) -> None:
    """Repeat what the own-data part printed, and list the results that are the table's."""
    cells = own_data_cells(outcome.notebook)
    for cell in [] if outcome.job.echo else cells:
        for output in cell.get("outputs", []):
            if output.get("name") == "stdout":
                print_lines(output["text"])
    _show_results(cells, message("run.table_results", path=outcome.job.parameters["data_path"]))


def _show_results(cells: Sequence[Cell], heading: str) -> None:
    if results := collect(cells, "results"):
        print_line(heading)
        print_lines(textwrap.indent(results_table(results), "  "))
