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
from mlcourse.learner.home import default_folder, usual_language
from mlcourse.run.jobs import DEFAULT_TIMEOUT
from mlcourse.terminal import print_error

FAILED, REFUSED, INTERRUPTED = 1, 2, 130
COPY_TIMEOUT = 120  # seconds for one cell; a slower one in a learner's copy is an endless loop
LANGUAGE = usual_language()

Pairs = list[tuple[str, str]]
Command = Callable[..., bool | None]  # False ends the program with FAILED


def _help(key: str) -> str:
    return message.in_language(LANGUAGE, f"help.{key}")


def _path(text: str) -> Path:
    return Path(os.path.expanduser(text))  # noqa: PTH111 - Path's own fails on `~nobody`


def _matching(path: Path) -> list[Path]:
    """Expand a last `*`, which the shells of Windows leave to the program."""
    return (path.name == "*" and sorted(path.parent.glob("[!.]*"))) or [path]


def _speak(_context: click.Context, _option: click.Parameter, language: str | None) -> str | None:
    set_language(language or LANGUAGE)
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
    details: dict[str, Any] = {"metavar": "SECONDS", "help": _help("timeout")}
    return option("--timeout", type=click.IntRange(1, 10**6), default=default, **details)


language = _language_option(default=LANGUAGE, help=_help("language"))
copy_language = _language_option(help=_help("copy_language"))
copy_folder = argument("folder", type=_path, required=False, metavar="[DIR]")
chapter_names = argument("chapters", nargs=-1, metavar="[CHAPTER]...")
only_chapters = option(
    "--chapter",
    "chapters",
    multiple=True,
    callback=_listed,
    metavar="CHAPTER",
    help=_help("chapter"),
)
subject_option = option(
    "--subject",
    type=click.Choice(["ml", "math"]),
    default="ml",
    help=_help("subject"),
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
            help=_help("parameter"),
        ),
        option("--out", type=_path, default="out", metavar="DIR", help=_help("out")),
        language,
        option(
            "--jobs",
            "-j",
            "workers",
            type=click.IntRange(1, 64),
            metavar="N",
            help=_help("jobs"),
        ),
        _timeout_option(DEFAULT_TIMEOUT),
        option("--fork/--no-fork", default=True, help=_help("fork")),
    ]
    for add in reversed(options):
        command = add(command)
    return command


@click.group(
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
    help=_help("app"),
)
@click.version_option(package_name="mlcourse")
def app() -> None:
    pass


@app.command("list", help=_help("list"))
@chapter_names
@language
def list_(chapters: list[str], lang: str) -> None:
    from mlcourse.run.listing import describe
    from mlcourse.run.request import choose_chapters

    print(describe(choose_chapters(chapters), lang))


@app.command(help=_help("init"))
@copy_folder
@language
@option("--install-from", metavar="SPEC", help=_help("install_from"))
def init(folder: Path | None, lang: str, install_from: str | None) -> None:
    from mlcourse.learner.folder import read_folder
    from mlcourse.learner.start import add_missing_chapters

    add_missing_chapters(read_folder(folder or default_folder(lang)), lang, install_from)


@app.command(context_settings={"ignore_unknown_options": True}, help=_help("lab"))
@argument("arguments", nargs=-1, metavar="[DIR] [JUPYTER OPTIONS]")
@copy_language
def lab(arguments: list[str], lang: str | None) -> None:
    from mlcourse.learner.start import study

    options = list(arguments)
    folder = _path(options.pop(0)) if options and not options[0].startswith("-") else None
    study(folder, lang, options)


@app.command(help=_help("run"))
@chapter_names
@run_options
@option("--skip-lesson", is_flag=True, help=_help("skip_lesson"))
def run(chapters: list[str], parameters: Pairs, out: Path, lang: str, **how: Any) -> bool:
    from mlcourse.run.command import run_chapters
    from mlcourse.run.request import choose_chapters

    return run_chapters(choose_chapters(chapters), dict(parameters), out, language=lang, **how)


@app.command(help=_help("sweep"))
@argument("chapter")
@option("--grid", multiple=True, required=True, metavar="NAME=V1,V2,...", help=_help("grid"))
@run_options
def sweep(
    chapter: str, grid: list[str], parameters: Pairs, out: Path, lang: str, **how: Any
) -> bool:
    from mlcourse.chapters import find_chapter
    from mlcourse.sweep.command import sweep_chapter

    return sweep_chapter(find_chapter(chapter), grid, dict(parameters), out, language=lang, **how)


@app.command(help=_help("check"))
@argument("folders", nargs=-1, type=_path, metavar="[DIR]...")
@only_chapters
@subject_option
@option("--csv", type=_path, metavar="FILE", help=_help("csv"))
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
    from mlcourse.learner import classroom, progress
    from mlcourse.learner.folder import usual_folder
    from mlcourse.learner.subjects import SUBJECTS
    from mlcourse.learner.submission import find_submission

    folders = [found for each in folders for found in _matching(each)] or [usual_folder(lang)]
    if csv or len(folders) > 1:
        return classroom.check_class(folders, chapters, lang, SUBJECTS[subject], timeout, csv)
    submission = find_submission(folders[0], chapters, lang, SUBJECTS[subject])
    return progress.check(submission, timeout)


@app.command(help=_help("report"))
@copy_folder
@option("--out", type=_path, metavar="DIR", help=_help("report_out"))
@option("--title", help=_help("title"))
@option("--author", metavar="NAME", help=_help("author"))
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
    from mlcourse.learner.subjects import SUBJECTS
    from mlcourse.learner.submission import find_submission
    from mlcourse.report.command import write_report

    submission = find_submission(folder, chapters, lang, SUBJECTS[subject])
    out = out or submission.folder / submission.subject.folder
    return write_report(submission, out, title, author, timeout)


@app.command(help=_help("exam"))
@option("--questions", type=int, metavar="N", help=_help("questions"))
@option("--seed", type=int, metavar="N", help=_help("seed"))
@option("--placement", is_flag=True, help=_help("placement"))
@only_chapters
@language
@option("--out", type=_path, default="exam.html", metavar="FILE", help=_help("exam_out"))
def exam(
    questions: int | None,
    seed: int | None,
    placement: bool,
    chapters: list[str],
    lang: str,
    out: Path,
) -> None:
    from mlcourse.chapters import find_chapter
    from mlcourse.exam.command import write_exam

    write_exam([find_chapter(name) for name in chapters], questions, seed, out, placement)


def main() -> NoReturn:
    """Run the command. Whatever the user can put right ends it with one line."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # for ASCII and CP932 consoles
    set_language(LANGUAGE)
    # If it can, jsonschema spends a second importing this, for a format that notebooks do not use.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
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
