"""Mistakes that show in a result, when it is laid beside the right one."""

import itertools
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from mlcourse.language import message
from mlcourse.practice.comparing import agrees, close, numbers, unpacked, within
from mlcourse.practice.exercise import Problem
from mlcourse.practice.verdict import Cause, cause

Pairs = list[tuple[Any, Any]]  # the learner's results, each with the expected one
MAX_PLACES = 5
NOISE = 1e-12  # what rounding leaves of a zero, relative to the right result


def _slips(right: Any) -> Iterator[tuple[str, Any]]:
    """What the usual slips make of a right result."""
    yield "percentage", 100 * right
    yield "sign", -right
    yield "transposed", right.T
    yield "reversed", right[::-1] if right.ndim else right
    yield "complement", np.where((right >= 0) & (right <= 1), 1 - right, np.inf)
    yield "result_squared", right**2
    yield "result_root", np.sqrt(right)
    yield "reciprocal", 1 / right
    for factor in (1 / np.log(10), np.log10(2), 1 / np.log(2), np.log(2)):
        yield "log_base", factor * right
    for places in range(MAX_PLACES + 1):
        yield "rounded", right.round(places)
        yield "percentage", (100 * right).round(places)
        yield "cut_off" if places else "truncated", np.trunc(right * 10**places) / 10**places


def usual_slip(same: Callable[[Any, Any], bool], pairs: Pairs) -> Cause | None:
    """The slip that turns each expected result into the learner's."""
    try:
        slips = [list(_slips(numbers(expected))) for _, expected in pairs]
    except (TypeError, ValueError):  # not one array of numbers
        return None
    for slip in zip(*slips, strict=True):
        keys, values = zip(*slip, strict=True)
        matches = (agrees(same, got, value) for (got, _), value in zip(pairs, values, strict=True))
        # Rounding turns anything small into zero, so zero is no evidence.
        if any(map(np.any, values)) and all(matches):
            return cause(keys[0])
    return None


def from_relation(pairs: Pairs) -> Cause | None:
    """A constant, a factor or an offset that explains the results of all the cases."""
    try:
        arrays = [(numbers(unpacked(got, wanted)), numbers(wanted)) for got, wanted in pairs]
    except (TypeError, ValueError):
        return None
    if len(arrays) < 2 or any(got.shape != wanted.shape for got, wanted in arrays):
        return None
    got, right = (np.concatenate([a.ravel() for a in side]) for side in zip(*arrays, strict=True))
    if not np.isfinite(got).all():
        return None
    if np.ptp(got) < NOISE * np.abs(right).max():
        return cause("constant")
    factor, offset = got @ right / (right @ right), np.mean(got - right)
    if close(got, factor * right):
        return cause("factor", factor=f"{factor:.4g}")
    return cause("offset", offset=f"{offset:+.4g}") if close(got, right + offset) else None


def from_form(got: Any, expected: Any) -> Cause | None:
    if callable(got):
        return cause("not_called")
    if isinstance(got, str):
        return cause("text")
    if isinstance(expected, tuple) and not (
        isinstance(got, tuple | list) and len(got) == len(expected)
    ):
        return cause("count_of_results", count=len(expected))
    if (
        isinstance(got, tuple)
        and any(isinstance(part, np.ndarray) for part in got)
        and not isinstance(expected, tuple)
    ):
        return cause("several_results")
    try:
        got, expected = numbers(unpacked(got, expected)), numbers(expected)
    except (TypeError, ValueError):
        return None
    if got.size > 1 and not expected.ndim:
        return cause("not_reduced")
    if got.shape != expected.shape:
        return cause("shape", got=got.shape, expected=expected.shape)
    return None if np.isfinite(got).all() else cause("not_finite")


def from_order(same: Callable[[Any, Any], bool], pairs: Pairs) -> Cause | None:
    """Several results, all right, but returned in another order."""
    if not all(isinstance(expected, tuple) for _, expected in pairs):
        return None
    for order in itertools.permutations(range(len(pairs[0][1]))):
        if all(
            isinstance(got, tuple | list)
            and len(got) == len(order)
            and agrees(same, tuple(got[place] for place in order), expected)
            for got, expected in pairs
        ):
            return cause("order_of_results")
    return None


def _wrong_entries(problem: Problem, value: Any) -> list[tuple[str, bool]]:
    """Each wrong entry's place, and whether its sign is all that is wrong.

    Empty unless each entry has one right value, and some have it.
    """
    try:
        got, right = numbers(unpacked(value, problem.answer)), numbers(problem.answer)
    except (TypeError, ValueError):
        return []
    if problem.accept is not within or got.shape != right.shape:
        return []
    wrong = [
        (
            message(f"practice.entry_{got.ndim}d", row=at[0] + 1, column=at[-1] + 1),
            problem.same(-got[at], right[at]),
        )
        for at in np.ndindex(got.shape)
        if at and not problem.same(got[at], right[at])
    ]
    return wrong if len(wrong) < got.size else []


def from_signs(problem: Problem, value: Any) -> Cause | None:
    wrong = _wrong_entries(problem, value)
    return cause("some_signs") if wrong and all(sign for _, sign in wrong) else None


def where_wrong(problem: Problem, value: Any) -> str:
    """The entries to work out again, which says nothing of their right values."""
    places = message("practice.entry_separator").join(p for p, _ in _wrong_entries(problem, value))
    return message("practice.wrong_entries", places=places) if places else ""
