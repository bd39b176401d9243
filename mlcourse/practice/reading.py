"""Mistakes that show in an answer's text, without running it."""

import ast
import inspect
import re
from typing import Any

import numpy as np
import pandas as pd

from mlcourse.practice.blanks import names_in, parsed_cell
from mlcourse.practice.repairing import functions_of
from mlcourse.practice.verdict import Cause, cause, on_line

DATA = (np.ndarray, np.number, pd.DataFrame, pd.Series, int, float)
IN_PLACE = {"append", "extend", "sort", "reverse", "remove"}
SUMMARIES = {"sum", "mean", "median", "std", "var"}
ROUNDING = r"round|rint|floor|ceil|trunc|\bint\b|format|//|\.\d+f"


def outside_data(answer: Any) -> Cause | None:
    """Data of another cell, read in place of an argument."""
    for own in functions_of(answer)[-1:]:
        cell = parsed_cell(answer.__code__.co_filename)
        arguments = {node.arg for node in ast.walk(own) if isinstance(node, ast.arg)}
        outer = names_in(own, ast.Load) - arguments - names_in(cell, ast.Store)
        if found := sorted(n for n in outer if isinstance(answer.__globals__.get(n), DATA)):
            return cause("notebook_variable", names=", ".join(found))
    return None


def unused_argument(answer: Any) -> Cause | None:
    for own in functions_of(answer)[-1:]:
        read = names_in(own, ast.Load)
        if unused := [argument.arg for argument in own.args.args if argument.arg not in read]:
            return cause("unused_argument", names=", ".join(unused))
    return None


def caret(answer: Any) -> Cause | None:
    for node in (node for function in functions_of(answer) for node in ast.walk(function)):
        match node:
            case ast.BinOp(op=ast.BitXor()) if re.match("[2-9]", ast.unparse(node.right)):
                return on_line(node.lineno, "caret")
    return None


def _is_module(node: ast.expr, answer: Any) -> bool:
    return inspect.ismodule(answer.__globals__.get(ast.unparse(node)))


def idle_code(answer: Any) -> Cause | None:
    """Code that cannot do what it was written for, whatever the task."""
    for function in functions_of(answer):
        read = names_in(function, ast.Load)
        arguments = {argument.arg for argument in function.args.args}
        statements = {node.value for node in ast.walk(function) if isinstance(node, ast.Expr)}
        called = {node.func for node in ast.walk(function) if isinstance(node, ast.Call)}
        for node in ast.walk(function):
            match node:
                case ast.Expr(value=ast.BinOp() | ast.UnaryOp() | ast.Compare()):
                    return on_line(node.lineno, "idle_line")
                case ast.Compare() if ast.unparse(node).endswith(("= np.nan", "= math.nan")):
                    return on_line(node.lineno, "equals_nan")
                case ast.Call(func=ast.Attribute(value=owner, attr=method)) if (
                    method in IN_PLACE and node not in statements and not _is_module(owner, answer)
                ):
                    return on_line(node.lineno, "none_used")
                case (
                    ast.For(target=ast.Name() as item, iter=ast.Name(id=items))
                    | ast.comprehension(target=ast.Name() as item, iter=ast.Name(id=items))
                ) if items in arguments and item.id not in read and item.id != "_":
                    return on_line(item.lineno, "unused_item", name=item.id)
                case ast.Attribute(value=owner, attr=method) if (
                    method in SUMMARIES and node not in called and not _is_module(owner, answer)
                ):
                    return on_line(node.lineno, "method_not_called")
                case ast.BinOp(ast.Call() | ast.Subscript() as left, ast.Add() | ast.Sub()) if (
                    ast.dump(left) == ast.dump(node.right)
                ):
                    return on_line(node.lineno, "same_twice")
                case ast.For() if _forgets(node):
                    return on_line(node.lineno, "last_round")
                case ast.If(test=ast.Compare()) if stale := _unbeaten(node, function):
                    return on_line(node.lineno, "never_updated", name=stale)
    return None


def _forgets(loop: ast.For) -> bool:
    """Whether each round only sets variables, and reads none that the round before has set."""
    unset = names_in(loop, ast.Store) - names_in(loop.target, ast.Store)
    for line in loop.body:
        # What is stored in an entry or an attribute outlives the round.
        if not isinstance(line, ast.Assign) or any(names_in(t, ast.Load) for t in line.targets):
            return False
        if names_in(line, ast.Load) & unset:
            return False
        unset -= names_in(line, ast.Store)
    return True


def _unbeaten(branch: ast.If, function: ast.FunctionDef) -> str | None:
    """The record that a search compares with, if it stays at the infinity that it began from."""
    stores = [
        node.id
        for node in ast.walk(function)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    ]
    for line in function.body:
        match line:
            case ast.Assign(targets=[ast.Name(id=name)]) if (
                re.fullmatch(r"-?(\w+\.inf|float\('-?inf'\))", ast.unparse(line.value))
                and name in names_in(branch.test, ast.Load)
                and stores.count(name) == 1
            ):
                return name
    return None


def never_rounds(answer: Any) -> bool:
    lines = [ast.unparse(line) for function in functions_of(answer) for line in function.body]
    return bool(lines) and not re.search(ROUNDING, "\n".join(lines))
