"""The book as a reader uses it, on made-up chapters."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from PIL import Image
from playwright.sync_api import expect

from small_book import FIRST, SECOND, build_small_book

pytestmark = pytest.mark.browser
CHAPTER = f"ja/{FIRST.name}.html"
PHONE = {"width": 390, "height": 800}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return build_small_book(tmp_path_factory.mktemp("site"))


@pytest.fixture
def visit(book, offline_page):
    def go(address=CHAPTER):
        offline_page.goto(f"{book.as_uri()}/{address}")
        offline_page.wait_for_selector("body.typeset")
        return offline_page

    return go


@pytest.fixture
def served(book, browser):
    """A page of a Japanese browser, and the book's address under a sub-path."""
    handler = partial(SimpleHTTPRequestHandler, directory=book.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        with browser.new_context(locale="ja-JP") as context:
            yield context.new_page(), f"http://127.0.0.1:{server.server_port}/{book.name}/"
        server.shutdown()


def color_shown(page, book):
    expect(page.locator(".slider")).not_to_have_attribute("aria-busy", "true")
    with Image.open(book / "ja" / page.locator(".slider img").get_attribute("src")) as image:
        return image.getpixel((50, 50))[:2]


def test_a_slider_shows_the_frame_of_its_position(visit, book):
    page = visit()
    assert color_shown(page, book) == (50, 100)
    page.get_by_label("<level>").press("ArrowRight")
    page.get_by_label("step").press("End")
    assert color_shown(page, book) == (150, 200)
    expect(page.locator(".slider .value")).to_have_text(["3", "200"])
    expect(page.locator(".slider .printed")).to_have_text("sum 203")
    page.reload()
    assert color_shown(page, book) == (50, 100)
    expect(page.get_by_label("step")).to_have_value("1")


def test_steps_play_to_the_end_and_again_and_can_be_stopped(visit, book):
    page = visit()
    page.get_by_role("button", name="再生").click()
    expect(page.get_by_label("step")).to_have_value("3")
    assert color_shown(page, book) == (150, 100)
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.get_by_role("button", name="再生").click()
    assert color_shown(page, book) == (0, 100)
    page.get_by_role("button", name="停止").click()
    page.clock.run_for(5000)
    assert color_shown(page, book) == (0, 100)


def test_under_a_sub_path_frames_load_on_demand_and_a_failure_is_shown(served, book):
    page, root = served
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(root)
    page.locator(".route .action").first.click()
    page.goto(root + CHAPTER)
    page.get_by_label("step").press("ArrowRight")
    assert color_shown(page, book) == (100, 100)
    assert all(url.startswith(root) for url in requests) and root + "ja/index.html" in requests
    assert len({url for url in requests if url.endswith(".webp")}) <= 3  # of 12
    page.context.set_offline(True)
    page.get_by_label("step").press("ArrowRight")
    expect(page.locator(".slider .failure")).to_be_visible()
    expect(page.get_by_label("step")).to_have_value("2")
    assert color_shown(page, book) == (100, 100)


def test_a_fast_drag_fetches_one_frame_at_a_time_and_ends_on_the_last(visit, book):
    page, fetched = visit(), set()
    page.locator(".slider img").scroll_into_view_if_needed()
    page.wait_for_function("document.querySelector('.slider img').naturalWidth")
    page.on("request", lambda request: fetched.add(request.url))
    page.get_by_label("step").evaluate("""input => [0, 2, 3].forEach((value) => {
        input.value = value;
        input.dispatchEvent(new Event("input", { bubbles: true }));
    })""")
    assert color_shown(page, book) == (150, 100)
    assert len(fetched) == 2


@pytest.mark.parametrize(
    "query", ["交差検証", "差検", "ﾓﾃﾞﾙ　選び", "もでる", "クロスバリデーション"]
)
def test_search_finds_japanese_inside_a_sentence(visit, query):
    page = visit()
    page.locator(".search-button__button:visible").click()
    page.keyboard.insert_text(query)
    page.keyboard.press("Enter")
    page.locator("#results a").first.click()
    page.wait_for_selector("body.typeset")
    assert page.url.endswith("#lines")
    expect(page.locator("#lines mark").first).to_be_in_viewport()


@pytest.mark.parametrize(
    ("query", "marked"),
    [("f値", "F 値"), ("kmeans", "k-means"), ("k平均法", "k-means"), ("roc", "ROC")],
)
def test_search_takes_other_spellings_and_puts_whole_words_first(visit, query, marked):
    page = visit(f"ja/search.html?q={query}")
    expect(page.locator("#results a").first).to_have_text("Back on the path")
    expect(page.locator("#results mark").first).to_have_text(marked)


def test_the_glossary_finds_a_japanese_term(visit):
    page = visit("ja/glossary.html")
    page.locator("#filter").fill("固有値")
    expect(page.get_by_text("cross-validation")).to_be_hidden()
    page.locator("#filter").fill("検証")
    expect(page.get_by_text("cross-validation")).to_be_visible()


def test_search_opens_a_fold_and_takes_the_query_as_text(visit):
    page = visit("ja/search.html?q=補題")
    page.locator("#results a").first.click()
    page.wait_for_selector("body.typeset")
    expect(page.locator("details.deeper mark")).to_be_in_viewport()
    visit("ja/search.html?q=<b>x</b>")
    expect(page.locator("#results mark").first).to_have_text("<b>x</b>")
    visit("ja/search.html?q=(.*")
    expect(page.locator("#found")).to_contain_text("見つかりませんでした")


@pytest.mark.parametrize("size", [PHONE, {"width": 1300, "height": 800}])
def test_the_language_switch_stays_on_the_section(visit, offline_page, size):
    offline_page.set_viewport_size(size)
    page = visit(f"{CHAPTER}#lines")
    page.locator("#lines_3 > p").nth(12).scroll_into_view_if_needed()
    page.locator("a.language:visible").click()
    page.wait_for_url(f"**/en/{FIRST.name}.html#lines_3")
    page.wait_for_selector("body.typeset")
    expect(page.locator("#lines_3 h3")).to_be_in_viewport()


def test_a_reload_keeps_the_place(visit):
    page = visit(f"{CHAPTER}#setup")
    page.locator("#exercises h2").evaluate("heading => heading.scrollIntoView({block: 'center'})")
    page.reload()
    page.wait_for_selector("body.typeset")
    expect(page.locator("#exercises h2")).to_be_in_viewport()


def test_the_front_page_offers_the_section_read_last(visit):
    expect(visit("ja/index.html").locator("#resume")).to_be_hidden()
    visit(f"{CHAPTER}#lines_3")
    page = visit("ja/index.html")
    page.locator("#resume").get_by_text("1.2 直線").click()
    expect(page.locator("#lines_3 h3")).to_be_in_viewport()


def test_a_phone_shows_whole_formulas_and_code_and_squeezes_no_column(visit, offline_page):
    offline_page.set_viewport_size(PHONE)
    page = visit()
    for box in ("#setup .math.display", "#setup pre:has-text('long')"):
        assert page.locator(box).first.evaluate("box => box.scrollWidth <= box.clientWidth")
    assert page.locator("#setup td").first.bounding_box()["width"] > 80


def test_a_tap_enlarges_a_figure_in_its_place(visit, offline_page):
    offline_page.set_viewport_size(PHONE)
    page = visit(f"ja/{SECOND.name}.html")
    image = page.locator("a.picture img")
    for width in (2 * PHONE["width"], PHONE["width"]):
        page.locator("a.picture").click()
        assert image.bounding_box()["width"] == width
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_print_is_light_and_leaves_out_the_buttons(visit, offline_page):
    offline_page.emulate_media(color_scheme="dark")
    page = visit()
    for event, theme in (("beforeprint", "light"), ("afterprint", "dark")):
        page.evaluate("name => dispatchEvent(new Event(name))", event)
        expect(page.locator("html")).to_have_attribute("data-theme", theme)
    page.emulate_media(media="print")
    expect(page.locator(".play")).to_be_hidden()
    expect(page.locator(".slider img")).to_be_visible()


def test_a_quiz_takes_one_answer(visit):
    page = visit()
    expect(page.get_by_text("The answer is")).to_be_hidden()
    page.locator(".choice").first.click()
    page.locator(".choice").last.click(force=True)
    expect(page.locator(".verdict")).to_have_text("不正解です。正解は B です。")
    expect(page.get_by_text("The answer is")).to_be_visible()
    page.reload()
    page.locator(".choice").last.click()
    expect(page.locator(".verdict")).to_have_text("正解です。")


def test_the_menus_work_on_a_phone(visit, offline_page):
    offline_page.set_viewport_size(PHONE)
    page = visit()
    page.locator(".secondary-toggle").click()
    page.locator("dialog[open]").get_by_text("1.3 Exercises").click()
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(page.locator("#exercises h2")).to_be_in_viewport()
    page.locator(".primary-toggle").click()
    page.locator(f"dialog[open] a[href='{SECOND.name}.html']").click()
    page.locator("a.left-prev").click()
    page.wait_for_url(f"**/{CHAPTER}")
