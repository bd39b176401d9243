import json

import pytest

from helpers.language import InputError
from mlcourse import manifest
from mlcourse.chapters import all_chapters, find_chapter
from mlcourse.site.__main__ import main
from mlcourse.site.chapter import _turns, chapter_page
from mlcourse.site.colab import BRANCH, Repository
from mlcourse.site.dead_links import dead_links
from mlcourse.site.front import SHOWCASE, front_page
from mlcourse.site.markup import Page, parse, prose
from mlcourse.site.output import put_in_place
from mlcourse.site.pictures import Pictures
from small_book import FIRST, SECOND, build_small_book, install


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    repository = Repository("https://github.com/owner/course.git", "v1")
    return build_small_book(tmp_path_factory.mktemp("site"), repository, frames=False)


def read(book, language, name=FIRST.name):
    return parse((book / language / f"{name}.html").read_text("utf-8"))


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


def test_both_languages_have_the_same_anchors(book):
    for language in ("en", "ja"):
        anchors = " ".join(s["id"] for s in read(book, language).select("article section"))
        assert anchors == "top setup lines lines_1 lines_2 lines_3 exercises quiz quiz_1"


def test_a_deeper_part_is_folded_up_to_the_next_heading_of_its_rank(book):
    page = read(book, "en")
    (deeper,) = page.select("details.deeper")
    assert "lemma" in deeper.text and "Inside" in deeper.text and "Back on" not in deeper.text
    assert [fold.text for fold in page.select("details.code summary")] == [
        "Code Load the libraries",
        "Code A square",
    ]
    assert not page.select("article details[open]")


def test_the_notebooks_own_machinery_is_left_out_and_output_stays_text(book):
    text = read(book, "en").select_one("article").text
    assert "practice.todo()" in text and "<b>x</b>" in text
    assert not any(word in text for word in ("mlcourse:", "practice.check", "@title", "Next:"))


def test_a_reader_is_told_where_to_run_before_being_told_to(book):
    page = read(book, "en")
    assert not any(words in page.text for words in ("Shift+Enter", "mlcourse exam"))
    exercises = page.select_one("#exercises").text
    assert exercises.index("in JupyterLab") < exercises.index("Run the cells above")


def test_a_chapter_says_where_its_route_leaves_the_order_of_the_book():
    def turns(number):
        return list(_turns(find_chapter(number), all_chapters()))

    (turn,) = turns("3")
    assert "The exam first" in turn and find_chapter("7").file_name in turn
    assert turns("4") == []


def test_a_formula_keeps_the_punctuation_after_it():
    soup = parse(prose("$x$、$y$ と $z$）。次"))
    assert [span.text for span in soup.select(".unbroken")] == ["$x$、", "$z$）。"]
    assert soup.text.strip() == "$x$、$y$ と $z$）。次"


def test_only_a_page_with_formulas_loads_their_engine(book):
    pages = ["index", "search", "notation", FIRST.name]
    loading = [name for name in pages if read(book, "ja", name).select("script[src*='math.js']")]
    assert loading == pages[2:]


def test_the_front_page_borrows_a_slider_and_links_to_its_section():
    lesson = Page("lesson")
    lesson.add('<h1>Curves</h1><h2 id="fit">Fit</h2><div class="slider">frames</div>')
    page = parse(front_page({find_chapter(SHOWCASE): lesson}, {}, None).topics[0].html)
    assert page.select_one(".slider").text == "frames"
    assert page.select_one(".caption a")["href"] == "lesson.html#fit"


def test_the_glossary_leads_to_the_section(book):
    (row,) = read(book, "ja", "glossary").select("tr:has(td)")
    assert "交差検証" in row.text and row.a["href"] == f"{FIRST.name}.html#lines"


def test_the_notation_has_the_same_formulas_in_both_languages(book):
    english, japanese = (
        {formula["data-tex"] for formula in read(book, language, "notation").select(".math")}
        for language in ("en", "ja")
    )
    assert english == japanese and english


def test_the_colab_button_names_a_notebook_that_installs_the_course(book):
    address = read(book, "ja").select_one(".colab a")["href"]
    start = f"https://colab.research.google.com/github/owner/course/blob/{BRANCH}/"
    cells = json.loads((book / "notebooks" / address.removeprefix(start)).read_bytes())["cells"]
    assert "https://github.com/owner/course/archive/v1.zip" in cells[0]["source"]
    assert manifest.read_manifest(cells).language == "ja"


def test_a_lone_chapter_without_an_address_has_no_button_and_no_link_out(tmp_path, monkeypatch):
    install(tmp_path / "notebooks", monkeypatch)
    page = chapter_page(FIRST, Pictures(tmp_path), {}, None, [FIRST])
    html = "".join(topic.html for topic in page.topics)
    assert "colab" not in html.lower() and SECOND.name not in html
    assert "<p>On</p>" in html and "index.html#running" in html


@pytest.mark.parametrize(
    "arguments",
    [
        ["--repository", "owner/course"],
        ["--repository", "https://token@github.com/owner/course"],
        ["--repository", "https://github.com/owner/course", "--revision", "a b"],
        ["no_such_chapter"],
        ["--out", __file__],
    ],
)
def test_bad_arguments_are_refused(arguments, tmp_path):
    with pytest.raises(InputError):
        main(["--still", "--out", str(tmp_path), *arguments])
    assert not list(tmp_path.iterdir())


def test_dead_links_and_outside_requests_are_found(tmp_path):
    bad = ["b.html#gone", "#nowhere", "c.html", "/b.html", "../outside.html"]
    links = "".join(f'<a href="{to}">' for to in [*bad, "b.html?q=1#here", "https://example.org"])
    page = links + '<script src="https://example.org/a.js"></script>'
    write(tmp_path, {"book/a.html": page, "book/b.html": '<p id="here">', "outside.html": ""})
    expected = [f"a.html: {to}" for to in [*bad, "https://example.org/a.js"]]
    assert dead_links(tmp_path / "book") == expected


def test_a_new_book_replaces_the_old_one_and_nothing_else(tmp_path):
    out = write(tmp_path / "out", {"CNAME": "mine", "en/notes.html": "mine"})
    put_in_place(write(tmp_path / "1", {"en/a.html": "1", "en/b.html": "1"}), out)
    put_in_place(write(tmp_path / "2", {"en/a.html": "2"}), out)
    with pytest.raises(InputError, match=r"notes\.html"):
        put_in_place(write(tmp_path / "3", {"en/a.html": "3", "en/notes.html": "3"}), out)
    left = {path.name: path.read_text("utf-8") for path in [*out.glob("en/*"), out / "CNAME"]}
    assert left == {"a.html": "2", "notes.html": "mine", "CNAME": "mine"}
