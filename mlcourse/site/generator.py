"""Hand the pages to Sphinx, whose theme gives them navigation, contents, and light and dark."""

import io
import json
import shutil
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.parsers import Parser
from sphinx.util.docutils import docutils_namespace, patch_docutils

from helpers.language import LANGUAGES, InputError, current_language
from mlcourse.language import message
from mlcourse.pages.page import MATH_STYLE, math_script
from mlcourse.site.markup import TEMPLATES, Page, Topic, parse

_STATIC = Path(__file__).with_name("static")
_SCRIPTS = ("sliders", "figures", "quiz", "words", "reading")
_THEME_TEXTS = ("site.on_this_page", "site.color_mode", "site.system_colors")


def generate(folder: Path, front: Page, groups: dict[str, list[Page]]) -> None:
    """`groups` holds the sidebar's pages, by the message that heads them."""
    sidebar = {message(key): [page.name for page in pages] for key, pages in groups.items()}
    with TemporaryDirectory() as name, patch_docutils(), docutils_namespace():
        sources, warnings = Path(name), io.StringIO()
        for page in [front, *(page for pages in groups.values() for page in pages)]:
            content = {"topics": list(map(asdict, page.topics))}
            text = json.dumps(content | {"sidebar": sidebar if page is front else {}})
            (sources / f"{page.name}.json").write_text(text, "utf-8")
        trees = sources / "trees"
        Sphinx(sources, None, folder, trees, "html", _settings(), None, warnings).build()
    if warnings.getvalue():
        raise InputError(warnings.getvalue())
    (folder / "_static" / "math.js").write_text(math_script(), "utf-8")
    shutil.copyfile(MATH_STYLE, folder / "_static" / "math.css")
    for unused in [*folder.rglob("*.map"), folder / ".buildinfo", folder / "objects.inv"]:
        unused.unlink()


def _settings() -> dict[str, Any]:
    language = current_language()
    return {
        "project": "mlcourse",
        "language": language,
        "extensions": [__name__, "sphinx_copybutton"],
        "source_suffix": {".json": "topics"},
        "smartquotes": False,
        "templates_path": [str(TEMPLATES / "theme")],
        "html_theme": "pydata_sphinx_theme",
        "html_title": "mlcourse",
        "html_static_path": [str(_STATIC)],
        "html_css_files": ["math.css", "book.css"],
        "html_js_files": [(f"{name}.js", {"defer": "defer"}) for name in _SCRIPTS],
        "html_additional_pages": {"search": "results.html"},
        "html_sidebars": {"**": ["chapters.html"]},
        "html_use_index": False,
        "html_copy_source": False,
        "html_context": {
            "default_mode": "auto",
            "other_languages": [other for other in LANGUAGES if other != language],
            "message": message,
        },
        "html_theme_options": {
            "navbar_center": [],
            "navbar_end": ["theme-switcher"],
            "navbar_persistent": ["language.html", "search-button"],
            "article_header_start": [],
            "primary_sidebar_end": [],
            "secondary_sidebar_items": ["page-toc"],
            "footer_start": [],
            "footer_end": [],
            "back_to_top_button": False,
            "shorten_urls": False,
            "search_bar_text": message("site.search_hint"),
        },
    }


class TopicParser(Parser):
    """Nest a page's topics as sections. Their HTML is finished, and passes through."""

    supported = ("topics",)

    def parse(self, inputstring: str, document: nodes.document) -> None:
        content = json.loads(inputstring)
        topics = [Topic(**fields) for fields in content["topics"]]
        document += _section(topics, document, inside_fold=False)
        for caption, names in content["sidebar"].items():
            if names:
                entries = [(None, name) for name in names]
                options: dict[str, Any] = {
                    "maxdepth": 1,
                    "glob": False,
                    "hidden": True,
                    "titlesonly": True,
                }
                document += addnodes.toctree(
                    parent="index", caption=caption, entries=entries, includefiles=names, **options
                )


def _section(topics: list[Topic], document: nodes.document, inside_fold: bool) -> nodes.section:
    """Take the first topic off the list, with all those of a lower rank that follow it."""
    topic = topics.pop(0)
    title = nodes.Text(parse(topic.title).get_text()) if topic.rank == 1 else _raw(topic.title)
    body: list[nodes.Element] = [_raw(topic.html)]
    while topics and topics[0].rank > topic.rank:
        body.append(_section(topics, document, inside_fold or topic.deeper))
    if topic.deeper and not inside_fold:
        opening = f'<details class="deeper"><summary>{message("site.read_deeper")}</summary>'
        body = [_raw(opening), *body, _raw("</details>")]
    section = nodes.section("", nodes.title("", "", title), *body, ids=[topic.anchor])
    document.ids[topic.anchor] = section
    return section


def _raw(html: str) -> nodes.raw:
    return nodes.raw("", html, format="html")


def setup(app: Sphinx) -> None:
    app.add_source_parser(TopicParser)
    app.connect("builder-inited", _adapt_builder)
    app.connect("html-page-context", _add_math)


def _add_math(app: Sphinx, _name: str, _template: str, context: dict[str, Any], _: object) -> None:
    """MathJax is most of a page's weight, so only a page with formulas loads it."""
    if "data-tex=" in context.get("body", ""):
        app.add_js_file("math.js", loading_method="defer")


def _adapt_builder(app: Sphinx) -> None:
    """Make no index for Sphinx's search, and fill the gaps in the theme's Japanese."""
    builder: Any = app.builder
    builder.search = False
    names = builder.templates.environment.globals
    theme_text, ours = (
        names["gettext"],
        {message.in_language("en", key): message(key) for key in _THEME_TEXTS},
    )
    names["gettext"] = lambda text: ours.get(text) or theme_text(text)
