"""Markdown with math, as JupyterLab reads it: parsed, counted, and rendered as safe HTML."""

import html
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial
from html.parser import HTMLParser

import nh3
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.tasklists import tasklists_plugin

from mlcourse.pages.allowed import ATTRIBUTES, TAGS, safe_style
from mlcourse.pages.formulas import Formula, Masked, mask, with_line_breaks

_LINK = re.compile("https?:|mailto:|#", re.IGNORECASE)
WEB_ADDRESS = re.compile(r"https?://[\w#%&*+,./:;=?@~-]*[a-zA-Z\d/=]", re.ASCII)
_WRITTEN = {"text", "code_inline", "code_block", "fence"}


@cache
def _highlighter() -> Callable[[str], str]:
    from pygments import highlight
    from pygments.formatters import HtmlFormatter
    from pygments.lexers import PythonLexer

    return partial(highlight, lexer=PythonLexer(), formatter=HtmlFormatter(nowrap=True))


def _render_code(code: str, language: str, _: str) -> str:
    # Colors would cut a formula's mark in pieces.
    return _highlighter()(code) if language == "python" and Masked.key not in code else ""


class _Parser(MarkdownIt):
    def normalizeLinkText(self, link: str) -> str:
        return link  # an address reads as it was typed


@cache
def parser() -> MarkdownIt:
    """GitHub's Markdown. It knows no math, so give it text whose formulas are masked."""
    markdown = _Parser("commonmark", {"highlight": _render_code})
    return markdown.enable(["table", "strikethrough"]).use(tasklists_plugin)


def walk(text: str) -> Iterator[Token]:
    """Yield every token, those inside paragraphs too."""
    for token in parser().parse(text):
        yield token
        yield from token.children or []


def count_characters(text: str) -> int:
    """Count what a reader sees: no white space, markup, comments, addresses or images."""
    masked = mask(text)
    pieces = []
    for token in walk(masked.text):
        if token.type == "html_block":
            pieces.append(html.unescape(nh3.clean(token.content, tags=set())))
        elif token.type in _WRITTEN:
            pieces.append(token.content)
    seen = masked.restore("".join(pieces), lambda formula: formula.tex or formula.as_text)
    composed = unicodedata.normalize("NFC", seen)
    return sum(unicodedata.category(character)[0] not in "ZC" for character in composed)


def to_html(
    text: str,
    embed: Callable[[str], str | None] = lambda _: None,
    relink: Callable[[str], str | None] = lambda _: None,
) -> str:
    """Render Markdown as HTML that runs no script and loads nothing.

    A formula becomes `<span class="math" data-tex="…">`, which `typeset.js` draws.
    `embed` gives an image's data for its address. An image on the web becomes a link.
    `relink` gives the address for a link to a file, which otherwise leads nowhere.
    """

    def offline(tag: str, attribute: str, value: str) -> str | None:
        if attribute == "src" and tag != "img":
            return None
        if attribute == "href" and not (tag == "a" and _LINK.match(value)):
            return relink(value) if tag == "a" else None
        return safe_style(value) or None if attribute == "style" else value

    masked = mask(text)
    clean = nh3.clean(
        parser().render(_with_literals_masked(masked)),
        tags=TAGS | {"input"},
        attributes={"*": ATTRIBUTES | {"class"}, "input": {"checked"}},
        set_tag_attribute_values={"input": {"type": "checkbox", "disabled": ""}},
        attribute_filter=offline,
    )
    finisher = _Finisher(masked, embed)
    finisher.feed(clean)
    finisher.close()
    return "".join(finisher.pieces)


def python_html(code: str) -> str:
    """Render a code block. All of it is escaped, so it is spared the slow steps of `to_html`."""
    return str(parser().render(fenced(code, "python")))


def _with_literals_masked(masked: Masked) -> str:
    """Hide from the parser a paragraph's opening wide space, and the `_` inside an address."""

    def literal(found: re.Match[str]) -> str:
        return masked.mark(Formula(found[0], None))

    text = WEB_ADDRESS.sub(lambda address: re.sub("[_*]+", literal, address[0]), masked.text)
    return re.sub(r"(?m)^\u3000+(?=\S)", literal, text)


class _Finisher(HTMLParser):
    """Put formulas and images into sanitized HTML, and each table into a box that can scroll."""

    def __init__(self, masked: Masked, embed: Callable[[str], str | None]) -> None:
        super().__init__()
        self.masked, self.embed = masked, embed
        self.pieces: list[str] = []
        self.open: Counter[str] = Counter()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {name: self.masked.restore(value or "") for name, value in attrs}
        if address := values.pop("src", None):
            if data := self.embed(address):
                values["src"] = data
            elif _LINK.match(address):
                self.pieces.append(_link(address))
                return
        self.open[tag] += 1
        written = "".join(f' {name}="{html.escape(values[name])}"' for name in sorted(values))
        self.pieces.append('<div class="table">' * (tag == "table") + f"<{tag}{written}>")

    def handle_endtag(self, tag: str) -> None:
        self.open[tag] -= 1
        self.pieces.append(f"</{tag}>" + "</div>" * (tag == "table"))

    def handle_data(self, data: str) -> None:
        if self.open["code"] or self.open["pre"]:
            self.pieces.append(html.escape(self.masked.restore(data), quote=False))
            return
        text = ""
        for index, piece in enumerate(self.masked.marks.split(data)):
            formula = self.masked.formulas[int(piece)] if index % 2 else Formula(piece, None)
            if formula.tex is None:
                text += formula.as_text
            else:
                self.pieces += [self._linked(text), _placeholder(formula, formula.tex)]
                text = ""
        self.pieces.append(self._linked(text))

    def _linked(self, text: str) -> str:
        pieces = [text] if self.open["a"] else re.split(f"(?a)({WEB_ADDRESS.pattern})", text)
        return "".join(
            _link(piece) if index % 2 else html.escape(piece, quote=False)
            for index, piece in enumerate(pieces)
        )


def _link(address: str) -> str:
    return '<a href="{0}">{0}</a>'.format(html.escape(address))


def _placeholder(formula: Formula, tex: str) -> str:
    kind = "math display" if formula.display else "math"
    drawn, typed = html.escape(with_line_breaks(tex)), html.escape(formula.typed, quote=False)
    return f'<span class="{kind}" data-tex="{drawn}">{typed}</span>'


def fenced(text: str, language: str = "text") -> str:
    """Return a code block that nothing in the text can close."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"


def escaped(text: str) -> str:
    """Return one line of Markdown that reads as the text."""
    line = html.escape(" ".join(text.split()), quote=False).replace("\\", "&#92;")
    return re.sub(r"[`*\[\]$|~]|(?<!&)#|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", line)
