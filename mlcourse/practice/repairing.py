"""Find the line where an answer goes wrong, by trying small edits until one makes it right.

The edits are made to a copy. The learner is told the line and the kind of slip, not the edit.
"""

import ast
import itertools
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from mlcourse.practice.blanks import names_in, parsed_cell
from mlcourse.practice.edits import TOOLS, edits_of, guesses_of
from mlcourse.practice.verdict import Cause, on_line

SECONDS = 2.5
# Code that draws, asks or writes is not run hundreds of times.
SIDE_EFFECTS = {"plt", "sns", "display", "input", "open", "os", "Path", "to_csv", "savefig"}
# Slips that seldom come alone.
COMPOUND = {"inverse", "unsorted_eig", "eigenvector_rows", "early_return", "parentheses"}
COMPOUND |= {"power_scope"}
# Where several edits would do, these explain the most.
FIRST = {*COMPOUND, "alias", "log_base", "column_vector", "size", "integer_array", "shared_rows"}
FIRST |= {"duplicates", "where_tuple"}
# The order in which the vaguer edits are tried.
GUESSES = (
    *("quoted_name", "argument_order", "line_order", "replaced_early", "wrong_variable"),
    *("threshold_scale", "wrong_number"),
    *("fixed_number", "extra_factor", "extra_term", "missing_factor", "missing_term"),
    *("missing_function", "not_sorted", "off_by_one"),
)


@dataclass(frozen=True)
class Change:
    key: str
    old: ast.AST
    new: ast.AST

    @property
    def line(self) -> int:
        return int(getattr(self.new, "blamed", getattr(self.old, "lineno", 0)))


def functions_of(answer: Any) -> list[ast.FunctionDef]:
    """The answer's definition, last, after those of its cell that it uses. Empty if not found."""
    code = getattr(answer, "__code__", None)
    body = parsed_cell(code.co_filename).body if code else []
    found = {each.name: each for each in body if isinstance(each, ast.FunctionDef)}
    own = found.pop(code.co_name, None) if code else None
    used = [own] if own else []
    for function in used:  # the list grows, so what a helper uses is found too
        used += [found.pop(name) for name in sorted(names_in(function, ast.Load) & found.keys())]
    return used[::-1]


def _nodes_of(function: ast.FunctionDef) -> Iterator[ast.AST]:
    """Everything in a function but its signature."""
    yield function
    for statement in function.body:
        yield from ast.walk(statement)


def repair(
    answer: Any, is_right: Callable[[Any], bool], wanted: Callable[[str], bool]
) -> Cause | None:
    """`wanted` tells, by its key, whether a kind of edit is to be tried."""
    functions = functions_of(answer)
    nodes = [node for function in functions for node in _nodes_of(function)]
    if SIDE_EFFECTS & {getattr(node, "id", getattr(node, "attr", "")) for node in nodes}:
        return None
    deadline = time.process_time() + SECONDS
    for changes in _candidates(functions, nodes):
        if time.process_time() > deadline:
            break
        if not all(wanted(change.key) for change in changes):
            continue
        namespace = answer.__globals__ | TOOLS
        try:
            exec(ast.unparse(ast.Module(_edited(functions, changes), [])), namespace)
        except Exception:  # not every edit gives legal code
            continue
        if is_right(namespace[functions[-1].name]):
            slips = dict.fromkeys((change.key, change.line) for change in changes)
            lines = [on_line(line, key).text for key, line in slips]
            return Cause(changes[0].key, "\n".join(lines))
    return None


def _candidates(
    functions: list[ast.FunctionDef], nodes: list[ast.AST]
) -> Iterator[Sequence[Change]]:
    """One edit; the same kind of edit everywhere; a vaguer edit; then two edits."""
    changes = [Change(key, node, new) for node in nodes for key, new in edits_of(node)]
    changes.sort(key=lambda change: change.key not in FIRST)
    yield from zip(changes)
    for key in dict.fromkeys(change.key for change in changes):
        everywhere = {c.old: c for c in reversed(changes) if c.key == key}
        if len(everywhere) > 2:
            yield list(everywhere.values())[::-1]
    # Two unrelated edits too often give the right result by an accident of algebra.
    pairs = [(a, b) for a, b in itertools.combinations(changes, 2) if a.old is not b.old]
    yield from ((a, b) for a, b in pairs if a.key == b.key and a.key in FIRST)
    guesses = [guess for function in functions for guess in _guesses(function)]
    yield from zip(sorted(guesses, key=lambda guess: GUESSES.index(guess.key)))
    yield from ((a, b) for a, b in pairs if a.key in COMPOUND and a.key != b.key)
    yield from ((a, b) for a, b in pairs if a.key == b.key and a.key not in FIRST)


def _lists_in(function: ast.FunctionDef) -> Iterator[str]:
    """The variables that the function makes into lists, or adds items to."""
    for node in ast.walk(function):
        match node:
            case ast.Attribute(value=ast.Name(id=name), attr="append" | "extend" | "insert"):
                yield name
            case ast.Assign() | ast.AugAssign() | ast.AnnAssign() if node.value:
                made = node.value.left if isinstance(node.value, ast.BinOp) else node.value
                if ast.unparse(made).startswith(("[", "list(")):
                    yield from names_in(node, ast.Store)


def _guesses(function: ast.FunctionDef) -> list[Change]:
    arguments = [argument.arg for argument in function.args.args]
    variables = list(dict.fromkeys([*arguments, *sorted(names_in(function, ast.Store))]))
    # NumPy cannot be interrupted while it reads a list that an edit has put inside itself.
    lists = set(_lists_in(function))
    variables = [name for name in variables if name not in lists]
    return [
        Change(key, node, new)
        for node in _nodes_of(function)
        for key, new in guesses_of(node, variables)
    ]


def _edited(tree: Any, changes: Sequence[Change]) -> Any:
    """A copy of the tree with the changes made. A new node may hold the old one."""
    if isinstance(tree, list):
        return [_edited(each, changes) for each in tree]
    if not isinstance(tree, ast.AST):
        return tree
    for change in changes:
        if change.old is tree:
            return _edited(change.new, [other for other in changes if other is not change])
    fields = {name: _edited(value, changes) for name, value in ast.iter_fields(tree)}
    return ast.copy_location(type(tree)(**fields), tree)
