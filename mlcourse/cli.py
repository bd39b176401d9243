"""The `mlcourse` command. Each command imports its work when called, so that all start quickly."""

import io
import os
import re
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

import click
from click import argument, option

from helpers.language import LANGUAGES, InputError, set_language
from mlcourse.language import message
from mlcourse.run.jobs import DEFAULT_TIMEOUT
from mlcourse.terminal import print_error

FAILED, REFUSED, INTERRUPTED = 1, 2, 130
COPY_TIMEOUT = 120  # seconds for one cell; a slower one in a learner's copy is an endless loop

Pairs = list[tuple[str, str]]
Command = Callable[..., bool | None]  # False ends the program with FAILED


def _path(text: str) -> Path:
    return Path(os.path.expanduser(text))  # noqa: PTH111 - Path's own fails on `~nobody`


def _matching(path: Path) -> list[Path]:
    """Expand a last `*`, which the shells of Windows leave to the program."""
    return (path.name == "*" and sorted(path.parent.glob("[!.]*"))) or [path]


def _speak(_context: click.Context, _option: click.Parameter, language: str | None) -> str | None:
    set_language(language or "en")
    return language


def _listed(_context: click.Context, _option: click.Parameter, values: list[str]) -> list[str]:
    return [name for value in values for name in re.findall(r"[^,、，\s]+", value)]


def _spaced(_context: click.Context, _option: click.Parameter, pairs: Pairs) -> Pairs:
    """`-p C=10 --lang ja` would take `--lang` for the value, and complain of a chapter `ja`."""
    for name, _ in pairs:
        if "=" in name:
            raise InputError(
                message("run.equals_sign", typed=name, meant=name.replace("=", " ", 1))
            )
    return pairs


def _language_option(**details: Any) -> Callable[[Command], Command]:
    return option("--lang", type=click.Choice(LANGUAGES), callback=_speak, **details)


def _timeout_option(default: int) -> Callable[[Command], Command]:
    details: dict[str, Any] = {"metavar": "SECONDS", "help": "The limit for one cell."}
    return option("--timeout", type=click.IntRange(1, 10**6), default=default, **details)


language = _language_option(default="en", help="The language of notebooks and messages.")
copy_language = _language_option(help="The language. Default: that of the copy.")
copy_folder = argument("folder", type=_path, required=False, metavar="[DIR]")
chapter_names = argument("chapters", nargs=-1, metavar="[CHAPTER]...")
only_chapters = option(
    "--chapter",
    "chapters",
    multiple=True,
    callback=_listed,
    metavar="CHAPTER",
    help="Only these, as 3 or 3,svm. Repeatable.",
)
subject_option = option(
    "--subject",
    type=click.Choice(["ml", "math"]),
    default="ml",
    help="The report: machine learning, or applied mathematics.",
)


def run_options(command: Command) -> Command:
    """The options that `run` and `sweep` share."""
    options = [
        option(
            *("-p", "--parameter", "parameters"),
            nargs=2,
            multiple=True,
            callback=_spaced,
            metavar="NAME VALUE",
            help="Set a parameter. Repeatable.",
        ),
        option("--out", type=_path, default="out", metavar="DIR", help="The folder to write to."),
        language,
        option(
            "--jobs",
            "-j",
            "workers",
            type=click.IntRange(1, 64),
            metavar="N",
            help="Notebooks at once.",
        ),
        _timeout_option(DEFAULT_TIMEOUT),
        option("--fork/--no-fork", default=True, help="On Linux, fork preloaded kernels."),
    ]
    for add in reversed(options):
        command = add(command)
    return command


@click.group(context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(package_name="mlcourse")
def app() -> None:
    """A Jupyter course in classical machine learning.

    CHAPTER is a number or a name, such as 4 or svm. DIR is your copy of the notebooks, by default
    ~/mlcourse/en or ~/mlcourse/ja (under ~/mlcourse-study, if ~/mlcourse is the project itself).
    """


@app.command("list")
@chapter_names
@language
def list_(chapters: list[str], lang: str) -> None:
    """Show the chapters and their parameters."""
    from mlcourse.run.listing import describe
    from mlcourse.run.request import choose_chapters

    print(describe(choose_chapters(chapters), lang))


@app.command()
@copy_folder
@language
@option("--install-from", metavar="SPEC", help="Begin notebooks by installing this URL or wheel.")
def init(folder: Path | None, lang: str, install_from: str | None) -> None:
    """Write your own copy of the notebooks.

    Only missing chapters are added. DIR is ~/mlcourse/<lang> by default.
    """
    from mlcourse.learner.folder import default_folder, read_folder
    from mlcourse.learner.start import add_missing_chapters

    add_missing_chapters(read_folder(folder or default_folder(lang)), lang, install_from)


@app.command(context_settings={"ignore_unknown_options": True})
@argument("arguments", nargs=-1, metavar="[DIR] [JUPYTER OPTIONS]")
@copy_language
def lab(arguments: list[str], lang: str | None) -> None:
    """Open your copy in JupyterLab, and write it first if needed.

    For example: mlcourse lab my-copy --port=8890
    """
    from mlcourse.learner.start import study

    options = list(arguments)
    folder = _path(options.pop(0)) if options and not options[0].startswith("-") else None
    study(folder, lang, options)


@app.command()
@chapter_names
@run_options
@option("--skip-lesson", is_flag=True, help="Run only the experiment and the own-data part.")
def run(chapters: list[str], parameters: Pairs, out: Path, lang: str, **how: Any) -> bool:
    """Execute chapters, and write their notebooks and results.

    CHAPTER is a number or a name, such as 4 or svm. Default: all.
    """
    from mlcourse.run.command import run_chapters
    from mlcourse.run.request import choose_chapters

    return run_chapters(choose_chapters(chapters), dict(parameters), out, language=lang, **how)


@app.command()
@argument("chapter")
@option("--grid", multiple=True, required=True, metavar="NAME=V1,V2,...", help="Repeatable.")
@run_options
def sweep(
    chapter: str, grid: list[str], parameters: Pairs, out: Path, lang: str, **how: Any
) -> bool:
    """Run a chapter's experiment for each combination of values."""
    from mlcourse.chapters import find_chapter
    from mlcourse.sweep.command import sweep_chapter

    return sweep_chapter(find_chapter(chapter), grid, dict(parameters), out, language=lang, **how)


@app.command()
@argument("folders", nargs=-1, type=_path, metavar="[DIR]...")
@only_chapters
@subject_option
@option("--csv", type=_path, metavar="FILE", help="Also write a table with a row for each copy.")
@copy_language
@_timeout_option(COPY_TIMEOUT)
def check(
    folders: list[Path],
    chapters: list[str],
    subject: str,
    csv: Path | None,
    lang: str | None,
    timeout: int,
) -> bool:
    """Execute your copy, and show what is done and missing.

    With several folders, compare a class. This runs their code with your rights.
    """
    from mlcourse.learner import classroom, progress
    from mlcourse.learner.folder import usual_folder
    from mlcourse.learner.subjects import SUBJECTS
    from mlcourse.learner.submission import find_submission

    folders = [found for each in folders for found in _matching(each)] or [usual_folder(lang)]
    if csv or len(folders) > 1:
        return classroom.check_class(folders, chapters, lang, SUBJECTS[subject], timeout, csv)
    submission = find_submission(folders[0], chapters, lang, SUBJECTS[subject])
    return progress.check(submission, timeout)


@app.command()
@copy_folder
@option("--out", type=_path, metavar="DIR", help="Default: `report` or `report-math` in your copy.")
@option("--title", help="The title.")
@option("--author", metavar="NAME", help="Your name.")
@only_chapters
@subject_option
@copy_language
@_timeout_option(COPY_TIMEOUT)
def report(
    folder: Path | None,
    out: Path | None,
    title: str | None,
    author: str | None,
    chapters: list[str],
    subject: str,
    lang: str | None,
    timeout: int,
) -> bool:
    """Execute your copy, and write report.md and report.html."""
    from mlcourse.learner.subjects import SUBJECTS
    from mlcourse.learner.submission import find_submission
    from mlcourse.report.command import write_report

    submission = find_submission(folder, chapters, lang, SUBJECTS[subject])
    out = out or submission.folder / submission.subject.folder
    return write_report(submission, out, title, author, timeout)


@app.command()
@option("--questions", type=int, metavar="N", help="How many. Default: 50, an hour's worth.")
@option("--seed", type=int, metavar="N", help="Gives the same exam again. Default: random.")
@option("--placement", is_flag=True, help="A short test of which foundations to read.")
@only_chapters
@language
@option("--out", type=_path, default="exam.html", metavar="FILE", help="The file to write.")
def exam(
    questions: int | None,
    seed: int | None,
    placement: bool,
    chapters: list[str],
    lang: str,
    out: Path,
) -> None:
    """Write a mock exam and a daily review as one HTML file that works offline."""
    from mlcourse.chapters import find_chapter
    from mlcourse.exam.command import write_exam

    write_exam([find_chapter(name) for name in chapters], questions, seed, out, placement)


def main() -> NoReturn:
    """Run the command. Whatever the user can put right ends it with one line."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # for ASCII and CP932 consoles
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # clean up as for Ctrl-C
    try:
        succeeded = app(sys.argv[1:] or ["--help"], prog_name="mlcourse", standalone_mode=False)
    except click.ClickException as error:
        _stop(error.format_message(), REFUSED)
    except InputError as error:
        _stop(error, REFUSED)
    except OSError as error:
        _stop(f"{error.filename}: {error.strerror}" if error.filename else error, FAILED)
    except (click.Abort, KeyboardInterrupt):
        _stop(message("run.interrupted"), INTERRUPTED)
    sys.exit(FAILED if succeeded is False else 0)


def _stop(reason: object, status: int) -> NoReturn:
    print_error(f"mlcourse: {reason}")
    sys.exit(status)
