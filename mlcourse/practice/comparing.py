"""Ways to tell whether a result is the expected one, whatever container it comes in."""

from collections.abc import Callable, Mapping, ValuesView
from typing import Any

import numpy as np


def numbers(value: Any) -> Any:
    """The value as an array of floats. Text and complex numbers raise a TypeError."""
    array = np.real_if_close(np.asarray(value))
    if array.dtype.kind in "USc":
        raise TypeError("not real numbers")
    return array.astype(float)


def _equal(got: Any, expected: Any, relative: float, absolute: float) -> bool:
    if isinstance(expected, tuple):
        return len(got) == len(expected) and all(
            _equal(one, other, relative, absolute) for one, other in zip(got, expected, strict=True)
        )
    if np.shape(got) != np.shape(expected):
        return False
    if np.asarray(expected).dtype.kind in "OU":
        return bool(np.all(np.asarray(got) == np.asarray(expected)))
    return np.allclose(numbers(got), expected, rtol=relative, atol=absolute, equal_nan=True)


def close(got: Any, expected: Any, tolerance: float = 1e-6) -> bool:
    """Compare numbers, arrays, or tuples of them. Shapes must agree."""
    return _equal(got, expected, tolerance, tolerance)


def within(got: Any, expected: Any, tolerance: float = 1e-6) -> bool:
    """Like `close`, but the tolerance does not grow with the numbers."""
    return _equal(got, expected, 1e-9, tolerance)


def any_order(got: Any, expected: Any, tolerance: float = 1e-6) -> bool:
    """The same numbers in any order."""
    values = np.asarray(got).tolist()  # a set stays a set
    return within(np.sort(numbers(list(values))), np.sort(expected), tolerance)


def same_up_to_signs(got: Any, expected: Any, tolerance: float = 1e-6) -> bool:
    """Compare a vector, or a matrix column by column: each may point either way."""
    got = numbers(got)
    if got.shape != np.shape(expected):
        return False
    return within(got * np.where(np.sum(got * expected, axis=0) < 0, -1, 1), expected, tolerance)


def same_direction(got: Any, expected: Any, tolerance: float = 1e-6) -> bool:
    """Any multiple but zero of a vector, or of each column of a matrix."""
    got, expected = numbers(got), numbers(expected)
    if got.shape != expected.shape or not np.all(np.any(got, axis=0)):
        return False
    # Rounding can move a unit vector by this much. A shorter one gets no more room than that.
    slack = tolerance * np.sqrt(len(got))
    units = (vector / np.linalg.norm(vector, axis=0) for vector in (got, expected))
    return same_up_to_signs(next(units), next(units), slack)


def same_grouping(got: Any, expected: Any) -> bool:
    """Two groupings are the same, whatever their numbers, if they put the same pairs together."""
    got = np.asarray(got)
    return got.shape == expected.shape and np.array_equal(
        got[:, np.newaxis] == got, expected[:, np.newaxis] == expected
    )


def unpacked(got: Any, expected: Any) -> Any:
    """Move the values from a column, an `np.matrix` or the like into the expected container.

    Returns `got` itself if there is nothing to move. Nothing is ever broadcast.
    """
    if isinstance(expected, Mapping):
        return got
    if isinstance(got, Mapping | ValuesView):
        return unpacked(list(got.values() if isinstance(got, Mapping) else got), expected)
    if isinstance(expected, tuple):
        if not isinstance(got, tuple | list) or len(got) != len(expected):
            return got
        parts = tuple(map(unpacked, got, expected))
        return got if all(a is b for a, b in zip(parts, got, strict=True)) else parts
    if isinstance(got, tuple) and any(isinstance(part, np.ndarray) and part.ndim for part in got):
        return got  # as np.where gives: len and indexing would see the tuple, not the values
    try:
        array, wanted = np.asarray(got), np.asarray(expected)
    except ValueError:  # rows of unequal lengths
        return got
    in_a_line = array.squeeze().ndim <= 1 and array.squeeze().shape == wanted.squeeze().shape
    if in_a_line and array.shape != wanted.shape:
        return array.reshape(wanted.shape)
    return array if isinstance(got, np.matrix) else got


def agrees(same: Callable[[Any, Any], bool], got: Any, expected: Any) -> bool:
    try:
        return got is not None and bool(same(unpacked(got, expected), expected))
    except (TypeError, ValueError, LookupError, AttributeError, ArithmeticError):
        return False  # an answer of the wrong form cannot be compared
