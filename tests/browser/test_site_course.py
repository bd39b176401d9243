"""Every page of the real book. Building it also follows every link."""

from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest

from helpers.language import LANGUAGES
from mlcourse.chapters import all_chapters
from mlcourse.site.book import build_book

pytestmark = pytest.mark.browser
PAGES = ["index", "glossary", "notation", *(chapter.name for chapter in all_chapters())]
MOST_BYTES = 5_000_000


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    folder = tmp_path_factory.mktemp("book")
    build_book(folder, [], None, None)
    return folder


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_light_fits_a_phone_and_draws_its_formulas(book, offline_page, name):
    page, anchors, loaded = offline_page, [], set()
    page.set_viewport_size({"width": 390, "height": 800})
    page.on("request", lambda request: loaded.add(request.url))
    for language in LANGUAGES:
        loaded.clear()
        page.goto((book / language / f"{name}.html").as_uri())
        page.wait_for_selector("body.typeset")
        # With all of its figures, though they load only as the reader nears them.
        loaded.update(page.evaluate("[...document.images].map(image => image.src)"))
        files = [Path(url2pathname(urlsplit(url).path)) for url in loaded if url.startswith("file")]
        assert sum(file.stat().st_size for file in files) < MOST_BYTES
        broken = page.locator(".math:not(.drawn), .math:has([fill=red])")
        assert broken.evaluate_all("all => all.map(formula => formula.dataset.tex)") == []
        page.locator("article details").evaluate_all("all => all.forEach(d => d.open = true)")
        for box in ("html", ".bd-article-container"):
            assert page.locator(box).evaluate("box => box.scrollWidth") <= 390
        anchors.append(page.locator("article section").evaluate_all("all => all.map(s => s.id)"))
    assert anchors[0] == anchors[1] and len(set(anchors[0])) == len(anchors[0])


def test_the_exam_opens_from_the_book_and_leads_back(book, offline_page):
    offline_page.goto((book / "ja" / "index.html").as_uri())
    offline_page.locator("article a[href='exam.html']").click()
    offline_page.wait_for_selector("html[lang=ja] #exam")
    offline_page.get_by_role("link", name="教材に戻る").click()
    offline_page.wait_for_selector("#routes")
