"""Explain an exception from an answer in a beginner's words, and show the line that raised it."""

import re
import traceback
from typing import Any

from mlcourse.language import message
from mlcourse.practice.verdict import Cause, cause, on_line

# Matched in order against "ErrorName: its text".
PATTERNS = {
    "signature": r"^TypeError: {name}\(\) (takes|missing)",
    "caret": r"bitwise_xor|for \^",
    "mask_parentheses": r"ufunc 'bitwise_(and|or)'|for [&|]:",
    "recursion": r"maximum recursion depth",
    "unknown_name": r"^(NameError|UnboundLocalError)",
    "truth_value": r"truth value of",
    "needs_table": r"Expected (a )?2(D|-dimensional)",
    "one_number": r"(length-1|size-1|0-dimensional) arrays|array element with a sequence",
    "float_index": r"only integers|must be (of )?integer|interpreted as an integer",
    "none_used": r"NoneType",
    "not_a_function": r"object is not callable",
    "method_not_called": r"'(builtin_function_or_)?method'",
    "list_arithmetic": r"operand type.*'list'|multiply sequence|concatenate list"
    r"|'list' object has no|list indices must be .* not (tuple|list)|only integer scalar arrays",
    "shapes_clash": r"broadcast|mismatch|not aligned|inconsistent numbers|must match"
    r"|same number of dim|cannot reshape|must be square|features, but|index did not match",
    "no_such_axis": r"^AxisError|too many indices",
    "not_a_sequence": r"not (iterable|subscriptable)|has no len|index to scalar|unsized object",
    "out_of_range": r"^IndexError",
    "drop_rows": r"^KeyError.*not found in axis",
    "not_in_list": r"is not in list|x not in list",
    "empty": r"zero-size array|empty sequence|argument is empty|0 sample|at least one array",
    "unpacking": r"values to unpack|cannot unpack",
    "no_such_key": r"^KeyError",
    "no_such_attribute": r"^AttributeError",
    "call_arguments": r"required (positional )?argument|positional arguments? but|keyword argument"
    r"|too many positional|as a data type",
    "text_column": r"could not convert string",
    "not_fitted": r"^NotFittedError",
    "singular": r"Singular matrix",
    "not_finite": r"^(ZeroDivisionError|OverflowError)|math domain error|contains NaN",
}
# These tell where an answer broke down, which is often far from why.
SYMPTOMS = {"shapes_clash", "no_such_axis", "out_of_range", "not_finite", "singular"}
# NumPy's warnings, at the step that makes a nan or an inf.
BREAKDOWNS = {
    "log_of_zero": r"(divide by zero|invalid value) encountered in log",
    "mean_of_nothing": r"empty slice|Degrees of freedom",
    "division_by_zero": r"encountered in (scalar )?divide",
    "negative_root": r"encountered in sqrt",
    "overflow": r"^overflow",
}


def _summary(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"


def explain(error: BaseException, answer: Any) -> Cause | None:
    name = re.escape(getattr(answer, "__name__", ""))
    for key, pattern in PATTERNS.items():
        if re.search(pattern.format(name=name), _summary(error)):
            return cause(key)
    return None


def _own_frames(error: BaseException, answer: Any) -> list[traceback.FrameSummary]:
    cell = getattr(getattr(answer, "__code__", None), "co_filename", None)
    return [each for each in traceback.extract_tb(error.__traceback__) if each.filename == cell]


def explain_breakdown(warning: BaseException, answer: Any) -> Cause | None:
    for frame in _own_frames(warning, answer)[-1:]:
        for key, pattern in BREAKDOWNS.items():
            if re.search(pattern, str(warning)):
                return on_line(frame.lineno, key)
    return None


def describe(error: BaseException, answer: Any) -> str:
    frames = _own_frames(error, answer)
    if not frames:
        return _summary(error)
    place = {"number": frames[-1].lineno, "line": frames[-1].line}
    return message("practice.raised", error=_summary(error), **place)
