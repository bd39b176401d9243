"""Take the formulas out of a text before Markdown can touch them, by JupyterLab's rules."""

import re
import secrets
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import ClassVar

_FENCED = re.compile(r"^(`{3,}|~{3,})[^`\n]*\n.*?^\1`*$", re.MULTILINE | re.DOTALL)
_BACKTICKED = re.compile(r"(?<![\\`])(`+)[^\n]*?[^`\n]\1(?!`)")
_OPENING = re.compile(r"\\\\?\$|(\$\$?|\\begin\{[a-zA-Z]*\*?\}|\\\\[(\[])")
_DOLLAR = r"\\$"  # how JupyterLab wants a plain dollar sign typed
_CLOSING = {"$": "$", "$$": "$$", r"\\(": r"\\)", r"\\[": r"\\]"}
_TEX_TOKEN = re.compile(r"%[^\n]*|\\[a-zA-Z]+|\\.|.", re.DOTALL)
_NESTING = dict.fromkeys(("{", r"\begin", r"\left"), 1) | dict.fromkeys(
    ("}", r"\end", r"\right"), -1
)


@dataclass(frozen=True)
class Formula:
    typed: str  # with its delimiters
    tex: str | None  # None for what is shown as text, as when the braces do not balance
    display: bool = False

    @property
    def as_text(self) -> str:
        return "$" if self.typed == _DOLLAR else self.typed


@dataclass
class Masked:
    """A text with a mark in the place of each formula."""

    text: str
    formulas: list[Formula] = field(default_factory=list)
    # No writer can know the key, so nothing typed is mistaken for a mark.
    key: ClassVar[str] = secrets.token_hex(6)
    marks: ClassVar[re.Pattern[str]] = re.compile(rf"@{key}x(\d+)@")

    def mark(self, formula: Formula) -> str:
        # Punctuation at both ends, so that `*` and `_` beside it act as they do beside `$`.
        self.formulas.append(formula)
        return f"@{self.key}x{len(self.formulas) - 1}@"

    def restore(self, text: str, spell: Callable[[Formula], str] = lambda f: f.typed) -> str:
        return self.marks.sub(lambda mark: spell(self.formulas[int(mark[1])]), text)


def mask(text: str) -> Masked:
    text = re.sub(r"\r\n?", "\n", text)
    masked = Masked("")
    pieces, done = [], 0
    for start, end, formula in _find(text):
        pieces += [text[done:start], masked.mark(formula)]
        done = end
    masked.text = "".join([*pieces, text[done:]])
    return masked


def _find(text: str) -> Iterator[tuple[int, int, Formula]]:
    visible = text
    for code in (_FENCED, _BACKTICKED):
        visible = code.sub(lambda found: re.sub(r"[$\\]", "?", found[0]), visible)
    place = 0
    while opening := _OPENING.search(visible, place):
        start, place = opening.span()
        if opening[0] == _DOLLAR:
            yield start, place, Formula(_DOLLAR, None)
        if not opening[1]:
            continue
        closing = _CLOSING.get(opening[1]) or opening[1].replace("begin", "end", 1)
        place, end, balanced = _find_closing(visible, place, closing)
        if end is not None:
            typed = text[start:end]
            tex = typed[len(closing) : -len(closing)] if opening[1] in _CLOSING else typed
            yield (
                start,
                end,
                Formula(typed, tex if balanced else None, closing not in ("$", r"\\)")),
            )


def _find_closing(text: str, place: int, closing: str) -> tuple[int, int | None, bool]:
    """Return where to go on, the formula's end, and whether its braces balance."""
    depth, end, stop = 0, None, len(text)
    signs = re.compile(rf"({re.escape(closing)})|(\n\s*\n)|\\[\\{{}}$]|[{{}}]")
    for sign in signs.finditer(text, place):
        if sign[2]:  # no formula goes on past a blank line
            stop = sign.end()
            break
        if sign[1]:
            end = sign.end()
            if not depth:
                return end, end, True
        depth = max(0, depth + _NESTING.get(sign[0], 0))
    return end or stop, end, False


def tex_tokens(tex: str) -> Iterator[tuple[str, int]]:
    """Yield each command, character or comment, with how deep it is in groups."""
    depth = 0
    for token in _TEX_TOKEN.findall(tex):
        yield token, depth
        depth += _NESTING.get(token, 0)


def with_line_breaks(tex: str) -> str:
    r"""JupyterLab breaks a line at a bare `\\`. MathJax 3, here and on GitHub, must be told to."""
    tokens = [(r"\\" if t == r"\newline" else t, depth) for t, depth in tex_tokens(tex)]
    if (r"\\", 0) not in tokens:
        return tex
    return "\\displaylines{\n" + "".join(token for token, _ in tokens).strip() + "\n}"
