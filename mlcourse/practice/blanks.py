"""`practice.todo()`, and how to tell an untouched blank from one that was left by accident."""

import ast
import linecache
import sys
import traceback
from typing import Any

from mlcourse.language import message
from mlcourse.practice.verdict import Cause, cause


class NotAttemptedError(NotImplementedError):
    """The answer still holds a blank."""


class Blank:
    """The value of a paper problem that has no answer yet."""

    def __init__(self, filled: bool) -> None:
        self.filled = filled

    def __repr__(self) -> str:
        return "practice.todo()"


def todo(*answer: Any) -> Any:
    """Stand for code or a value that the learner has yet to write."""
    caller = sys._getframe(1)
    if caller.f_locals is caller.f_globals:  # not inside a function
        return Blank(filled=bool(answer))  # Run All must get past an unanswered problem
    raise NotAttemptedError(message("practice.blank"))


def blank_in(value: Any) -> Blank | None:
    if isinstance(value, list | tuple):
        return next(filter(None, map(blank_in, value)), None)
    return value if isinstance(value, Blank) else None


def parsed_cell(filename: str) -> ast.Module:
    """The cell that a function came from; empty if its text is not known."""
    try:
        return ast.parse("".join(linecache.getlines(filename)))
    except SyntaxError:
        return ast.Module([], [])


def leftover(error: NotAttemptedError) -> Cause | None:
    """See whether the learner wrote an answer beside the blank, instead of in its place."""
    place = traceback.extract_tb(error.__traceback__)[-2]
    for parent in ast.walk(parsed_cell(place.filename)):
        for block in (getattr(parent, "body", None), getattr(parent, "orelse", None)):
            lines = block if isinstance(block, list) else []
            for index, line in enumerate(lines):
                here = line.lineno == place.lineno and not hasattr(line, "body")
                if here and _is_answered(line, lines[index + 1 :]):
                    return cause("leftover_todo", number=place.lineno)
    return None


def _blanks(node: ast.AST) -> list[ast.Call]:
    calls = (each for each in ast.walk(node) if isinstance(each, ast.Call))
    return [call for call in calls if ast.unparse(call.func).endswith("todo")]


def names_in(node: ast.AST, use: type[ast.expr_context]) -> set[str]:
    return {n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, use)}


def _is_answered(line: ast.stmt, below: list[ast.stmt]) -> bool:
    if any(call.args for call in _blanks(line)):
        return True
    written = [each for each in below if not _blanks(each)]
    if not isinstance(line, ast.Assign):
        return bool(written)
    if len(written) < len(below):
        return False
    # The blank's name is given a new value, or nothing reads it any more.
    names = names_in(line, ast.Store)
    for each in written:
        if names & names_in(each, ast.Load):
            return False
        if names & names_in(each, ast.Store):
            return True
    return bool(written) and isinstance(written[-1], ast.Return)
