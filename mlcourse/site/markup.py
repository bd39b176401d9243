"""A page as a list of topics, and the HTML that goes into them."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from helpers.language import current_language
from mlcourse.language import message
from mlcourse.pages.markdown import to_html

TEMPLATES = Path(__file__).with_name("templates")

_RANKS = {f"h{rank}": rank for rank in range(1, 7)}


@dataclass
class Topic:
    """A heading, and what follows it up to the next heading."""

    rank: int
    anchor: str  # ASCII, and the same in every language
    title: str  # HTML
    html: str = ""
    deeper: bool = False

    @property
    def key(self) -> str:
        """The anchor of the section that it belongs to."""
        return self.anchor.partition("_")[0]


@dataclass
class Page:
    name: str
    topics: list[Topic] = field(default_factory=list)

    @property
    def title(self) -> str:
        return parse(self.topics[0].title).get_text()

    def add(self, html: str, key: str | None = None, deeper: bool = False) -> None:
        """Append HTML, opening a topic at each heading. The first may have a key as its anchor."""
        for element in parse(html).contents:
            if isinstance(element, Tag) and (rank := _RANKS.get(element.name)):
                anchor = key or element.get("id") or self._next_anchor()
                self.topics.append(Topic(rank, str(anchor), element.decode_contents(), "", deeper))
                key = None
            elif isinstance(element, Tag):
                self.topics[-1].html += f"{element}\n"

    def append(self, html: str) -> None:
        """Append HTML that has no heading. Parsing all the highlighted code would be slow."""
        self.topics[-1].html += f"{html}\n"

    def _next_anchor(self) -> str:
        """Count on from the last key: `gradient`, `gradient_1`, `gradient_2`."""
        if not self.topics:
            return "top"
        key, _, number = self.topics[-1].anchor.partition("_")
        return f"{key}_{int(number or 0) + 1}"


def parse(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser")


def prose(text: str, relink: Callable[[str], str | None] = lambda address: address) -> str:
    """Render Markdown as the report does. A link that `relink` refuses becomes plain text."""
    soup = parse(to_html(text, relink=relink))
    for link in soup.select("a:not([href])"):
        link.unwrap()
    for block in soup.select("pre"):
        block.replace_with(parse(_lines((block.code or block).decode_contents())))
    for box in soup.select("div.table"):
        box["class"] = "scrolls"  # the theme styles `.table`
    # Japanese can break anywhere, so a phone would squeeze a column to one character.
    for cell in soup.find_all(["td", "th"]):
        if letters := len(re.findall("[ぁ-鿿]", cell.get_text())):
            cell["style"] = f"min-width: {min(letters, 6)}em; {cell.get('style', '')}"
    for formula in soup.select(".math:not(.display)"):
        _keep_punctuation(formula, soup)
    return str(soup)


def _keep_punctuation(formula: Tag, soup: BeautifulSoup) -> None:
    """A browser may break the line after a formula, and start the next with a comma."""
    after = formula.next_sibling
    if isinstance(after, NavigableString) and (marks := re.match("[、。）」,.:;?)]+", after)):
        after.replace_with(after[marks.end() :])
        formula.wrap(soup.new_tag("span", attrs={"class": "unbroken"})).append(marks[0])


def listing(code: str) -> str:
    return _lines(highlight(code, PythonLexer(), HtmlFormatter(nowrap=True)))


def _lines(code_html: str) -> str:
    """Each line knows its indent, so that it can wrap on a phone and keep the code's shape."""
    lines = [
        (line, len(text) - len(text.lstrip(" ")))
        for line in code_html.rstrip("\n").split("\n")
        for text in [re.sub("<[^>]*>", "", line)]
    ]
    return render("listing.html", lines=lines)


def render(template: str, **values: object) -> str:
    page = _environment().get_template(template)
    return page.render(message=message, language=current_language(), **values)


@cache
def _environment() -> Environment:
    loader = FileSystemLoader(TEMPLATES)
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    environment.filters |= {"prose": prose, "listing": listing}
    return environment
