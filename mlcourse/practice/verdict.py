"""What a check concludes, and how values and inputs are shown in it."""

import textwrap
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from mlcourse.language import message


@dataclass(frozen=True)
class Verdict:
    status: Literal["passed", "failed", "not_attempted"]
    detail: str = ""
    mistake: str | None = None


@dataclass(frozen=True)
class Cause:
    """A named reason why an answer is wrong."""

    key: str
    text: str


def cause(key: str, /, **values: object) -> Cause:
    """One of the mistakes that any exercise recognizes."""
    return Cause(key, message(f"mistakes.{key}", **values))


def on_line(number: int | None, key: str, /, **values: object) -> Cause:
    return Cause(key, message("practice.on_line", number=number, text=cause(key, **values).text))


def failure(found: Cause | None, *evidence: str) -> Verdict:
    lines = [found.text if found else "", *evidence]
    return Verdict("failed", "\n".join(filter(None, lines)), found.key if found else None)


def shown_input(case: dict[str, Any]) -> str:
    lines = [f"{name} = {shown(value)}" for name, value in case.items()]
    return message("practice.input", arguments=textwrap.indent("\n".join(lines), "    "))


def form(value: Any) -> str:
    """A value's container, in words."""
    if isinstance(value, tuple):
        return f"({', '.join(map(form, value))}{',' * (len(value) == 1)})"
    if isinstance(value, float | int | np.number):
        return message("practice.form_number")
    if hasattr(value, "shape"):
        kind = "form_matrix" if isinstance(value, np.matrix) else "form_array"
        return message(f"practice.{kind}", shape=value.shape)
    return type(value).__name__


def shown(value: Any) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(map(shown, value))})"
    if isinstance(value, list) and len(value) <= 10:
        return f"[{', '.join(map(shown, value))}]"
    if isinstance(value, pd.DataFrame):
        return f"DataFrame{value.shape}: {textwrap.shorten(', '.join(map(str, value)), 200)}"
    if isinstance(value, np.ndarray | np.generic | pd.Series | float):
        text = np.array2string(np.asarray(value), precision=6, separator=", ", threshold=40)
        return " ".join(text.split())
    return textwrap.shorten(getattr(value, "__name__", None) or repr(value), 400)
