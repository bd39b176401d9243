import re
import tomllib
from string import Formatter
from urllib.parse import unquote

import pytest

from helpers.language import LANGUAGES
from mlcourse.build.glossary import GLOSSARY, make_glossary
from mlcourse.build.routes import ROUTES, route_hours
from mlcourse.chapters import CONTENT, all_chapters
from mlcourse.manifest import source_of
from mlcourse.sections import anchor_of, read_sections

PAGES = [*CONTENT.glob("*.md"), *CONTENT.glob("docs/*.md"), CONTENT / "data" / "README.md"]
NOTEBOOKS = {c.notebook(lang): c.cells(lang) for c in all_chapters() for lang in LANGUAGES}


def anchors(path):
    if path in NOTEBOOKS:
        return {anchor_of(cell["id"])[1:] for cell in NOTEBOOKS[path]}
    headings = re.findall(r"^#+ (.+)", path.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("path", [*PAGES, *NOTEBOOKS], ids=lambda p: f"{p.parent.name}/{p.name}")
def test_links_lead_somewhere(path):
    if path in NOTEBOOKS:
        text = "\n".join(source_of(c) for c in NOTEBOOKS[path] if c["cell_type"] == "markdown")
    else:
        text = path.read_text(encoding="utf-8")
    text = re.sub(r"```.*?```|`[^`\n]+`|\$\$.*?\$\$|\$[^$\n]+\$", "", text, flags=re.S)
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", text):
        name, _, anchor = unquote(link).partition("#")
        target = (path.parent / name).resolve() if name else path
        assert target.exists() and (not anchor or anchor in anchors(target)), link


@pytest.mark.parametrize(("page", "language"), [("README.md", "en"), ("README.ja.md", "ja")])
def test_the_routes_hours_are_those_of_the_chapters(page, language):
    text = (CONTENT / page).read_text(encoding="utf-8")
    for route in ROUTES:
        assert re.search(rf"^\| {route.title(language)} .* {route_hours(route)} \|$", text, re.M)


def test_the_syllabus_gives_each_section_its_number():
    text = (CONTENT / "docs" / "syllabus.md").read_text(encoding="utf-8")
    links = re.findall(r"\[([\w.]+)\]\(\.\./([^#]+)#cell-id=([\w-]+)\)", text)
    assert links
    for number, name, key in links:
        assert read_sections(NOTEBOOKS[CONTENT / name])[key].number == number


def test_the_glossary_is_up_to_date():
    assert GLOSSARY.read_text(encoding="utf-8") == make_glossary()


@pytest.mark.parametrize("path", sorted(CONTENT.glob("*/messages/*.toml")), ids=lambda p: p.name)
def test_each_message_has_both_languages_with_the_same_fields(path):
    for name, texts in tomllib.loads(path.read_text(encoding="utf-8")).items():
        assert tuple(texts) == LANGUAGES, name
        english, japanese = ({p[1] for p in Formatter().parse(t)} - {None} for t in texts.values())
        assert english == japanese, name
