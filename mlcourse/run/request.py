"""Check what the user asked for, before anything slow is imported or anything is run."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from helpers.language import InputError
from mlcourse.chapters import Chapter, all_chapters, find_chapter
from mlcourse.language import message
from mlcourse.parameters import Parameter, Value, convert_all, read_parameters, refuse_unknown

FILES = ("data_path", "predict_path")


def choose_chapters(texts: Sequence[str] | None) -> list[Chapter]:
    """Find the named chapters, each once, or all of them if none is named."""
    return list(dict.fromkeys(map(find_chapter, texts))) if texts else all_chapters()


def declared_parameters(chapter: Chapter, language: str) -> dict[str, Parameter]:
    if not chapter.notebook(language).is_file():
        raise InputError(message("run.no_edition", chapter=chapter.name, language=language))
    return read_parameters(chapter.notebook(language))


def checked_values(
    given: Mapping[str, object], declared: Mapping[str, Parameter]
) -> dict[str, Value]:
    values = convert_all(given, declared)
    for name in FILES:
        if (path := data_file(values, name)) and not path.is_file():
            raise _no_such_file(name, str(values[name]))
    return values


def data_file(values: Mapping[str, Value], name: str = "data_path") -> Path | None:
    text = str(values.get(name, ""))
    try:
        return Path(text).expanduser() if text else None
    except RuntimeError as error:  # "~name" with no such user
        raise _no_such_file(name, text) from error


def _no_such_file(name: str, text: str) -> InputError:
    return InputError(message("run.no_data_file", name=name, path=text, folder=Path.cwd()))


def share_out(
    given: Mapping[str, object], chapters: Sequence[Chapter], language: str
) -> dict[Chapter, dict[str, Value]]:
    """Give each parameter to the chapters that declare it, and refuse one that none declares."""
    declared = {chapter: declared_parameters(chapter, language) for chapter in chapters}
    known = dict.fromkeys(name for parameters in declared.values() for name in parameters)
    refuse_unknown(given, known)
    return {
        chapter: checked_values({n: v for n, v in given.items() if n in parameters}, parameters)
        for chapter, parameters in declared.items()
    }
