"""The text that search.js looks through.

Sphinx's own search leads to a page, which here is a whole chapter, and needs words, which Japanese
does not mark. This one finds any run of characters, and leads to the heading above it.
"""

import json
import re
from html import unescape

import nh3

from mlcourse.site.markup import Page

_FORMULA = re.compile(r'<span class="math[^"]*" data-tex=(["\'])(.*?)\1>.*?</span>', re.S)
_CODE = re.compile(r"<pre\b.*?</pre>", re.S)
# A term is in bold where it is taught, and its other names follow in brackets.
_TERM = re.compile(r"<strong>.*?</strong>(?: ?[（(][^<()（）]*[)）])?")
_FURNITURE = {"aside", "fieldset", "summary"}
# Sections that use a chapter's terms without teaching them.
_MINOR = {"setup", "reading", "experiment", "own-data", "build", "exercises", "quiz", "notes"}


def search_index(pages: list[Page]) -> str:
    """A script, because a page opened from a folder may not fetch data."""
    passages = []
    for page in pages:
        titles = {topic.anchor: _plain(topic.title) for topic in page.topics}
        passages += [
            {
                "address": [f"{page.name}.html", topic.anchor],
                "chapter": titles["top"],
                "section": titles[topic.key] if topic.key != topic.anchor else "",
                "title": titles[topic.anchor],
                "minor": topic.key in _MINOR,
                "terms": _plain(" ".join(_TERM.findall(topic.html))),
                "text": _plain(_CODE.sub(" ", topic.html)),
                "code": _plain(" ".join(_CODE.findall(topic.html))),
            }
            for topic in page.topics
        ]
    return f"window.PASSAGES = {json.dumps(passages, ensure_ascii=False)};\n"


def _plain(html: str) -> str:
    html = _FORMULA.sub(lambda formula: "…" if "\\" in formula[2] else formula[2], html)
    html = re.sub("</t[dh]>", r" \g<0>", html)
    return " ".join(unescape(nh3.clean(html, tags=set(), clean_content_tags=_FURNITURE)).split())
