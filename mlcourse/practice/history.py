"""Read the kernel's history, to see whether a name still holds what its cell says.

A cell that fails leaves the old answer in place, and that answer must not be marked correct.
"""

import ast
import linecache
import re
import sys
import traceback
from collections.abc import Mapping
from typing import Any

from mlcourse import manifest
from mlcourse.practice.blanks import names_in
from mlcourse.practice.calling import attempt
from mlcourse.practice.verdict import Cause, cause

RERUN_SECONDS = 2.0


def _cells(namespace: Mapping[str, Any]) -> list[str]:
    """What IPython has run, oldest first, with the cells that failed."""
    return list(namespace.get("_ih", []))


def _is_marked(key: str, source: str) -> bool:
    return key in manifest.exercise_keys({"cell_type": "code", "source": source})


def _latest_answer(key: str, cells: list[str]) -> int | None:
    definition = re.compile(r"^(def\s+{0}\b|{0}\s*=(?!=))".format(key.partition(".")[2]), re.M)
    found = (i for i, cell in enumerate(cells) if _is_marked(key, cell) or definition.search(cell))
    return max(found, default=None)


def _source(filename: str) -> str:
    return "".join(linecache.getlines(filename))


def _same_text(one: str, other: str) -> bool:
    return one.split() == other.split()


def _gives_value(statement: ast.stmt, name: str) -> bool:
    if isinstance(statement, ast.FunctionDef):
        return statement.name == name
    return name in names_in(statement, ast.Store)


def outdated(key: str, namespace: Mapping[str, Any]) -> Cause | None:
    """Why the latest run of the answer's cell did not give the name its value, if it did not."""
    name, cells = key.partition(".")[2], _cells(namespace)
    latest = _latest_answer(key, cells)
    if latest is None:
        return None
    source = cells[latest]
    try:
        # Parsing alone would miss a `return` outside its function.
        compile(source, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    except SyntaxError as error:
        wide = re.search(r"[\u3000-\u303f\uff01-\uff5e]", (error.text or "").partition("#")[0])
        return cause("full_width" if wide else "syntax_error", number=error.lineno, error=error.msg)
    places = [each for each in ast.parse(source).body if _gives_value(each, name)]
    code = getattr(namespace.get(name), "__code__", None)
    origin = _source(code.co_filename) if code else ""
    if not places:
        earlier_version = _is_marked(key, origin) if code else _was_answered(key, cells[:latest])
        return cause("renamed", name=name) if earlier_version or name not in namespace else None
    if isinstance(places[-1], ast.FunctionDef) and code and code.co_name == name:
        stopped = bool(origin) and not _same_text(origin, source)
    else:
        # The error may date from an earlier run of the same text, whose cause has since gone.
        stopped = _stopped_by(source, places[-1]) and _still_fails(source, places[-1], namespace)
    if not stopped:
        return None
    typed = isinstance(places[-1], ast.Assign)
    return (caret(key, namespace) if typed else None) or cause("cell_stopped", name=name)


def caret(key: str, namespace: Mapping[str, Any]) -> Cause | None:
    """A power typed as ^ in a paper problem's cell. Between integers, it raises no error."""
    cells = _cells(namespace)
    latest = _latest_answer(key, cells)
    nodes = () if latest is None else ast.walk(ast.parse(cells[latest]))
    return cause("caret") if any(isinstance(node, ast.BitXor) for node in nodes) else None


def _was_answered(key: str, cells: list[str]) -> bool:
    latest = _latest_answer(key, cells)
    return latest is not None and _is_marked(key, cells[latest])


def _stopped_by(source: str, statement: ast.stmt) -> bool:
    """Whether the latest error came from this cell, before the statement was done."""
    frames = traceback.walk_tb(getattr(sys, "last_traceback", None))
    return any(
        number <= (statement.end_lineno or 0)
        and _same_text(_source(frame.f_code.co_filename), source)
        for frame, number in frames
    )


def _still_fails(source: str, last: ast.stmt, namespace: Mapping[str, Any]) -> bool:
    statements = [each for each in ast.parse(source).body if each.lineno <= last.lineno]
    code = compile(ast.Module(statements, []), "<cell>", "exec")
    return attempt(lambda: exec(code, dict(namespace)), {}, RERUN_SECONDS).error is not None


def checked_again_unchanged(key: str, namespace: Mapping[str, Any]) -> bool:
    """Whether the check has been run twice, with no run of the answer's cell in between."""
    cells = _cells(namespace)
    latest = _latest_answer(key, cells)
    since = [] if latest is None else cells[latest + 1 :]
    return sum(cell.strip() == manifest.exercise_check(key) for cell in since) > 1
