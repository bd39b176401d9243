import json
import re
from base64 import b64decode
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

import nbformat
import pytest
from matplotlib.image import imread
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import Page, expect

from helpers.language import LANGUAGES
from in_process import SOURCES, edition
from mlcourse.build.links import with_links
from mlcourse.sections import read_sections
from serving import PATIENCE, jupyterlab

pytestmark = pytest.mark.browser
WIDEST_FORMULA = 600  # px
KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
SET_UP = "import helpers\nfrom mlcourse import practice\nhelpers.set_up('ja')"


@dataclass
class Lab:
    page: Page
    folder: Path

    def command(self, name, **arguments):
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }",
            [name, arguments],
        )

    def notebook(self, script, argument=None):
        """Call a script with the open notebook's panel."""
        call = f"argument => ({script})(jupyterapp.shell.currentWidget, argument)"
        return self.page.evaluate(call, argument)

    def write(self, name, cells):
        cells = [new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
        nbformat.write(new_notebook(cells=cells, metadata=KERNEL), self.folder / name)

    def open(self, name):
        self.command("docmanager:open", path=name)
        self.page.wait_for_function(
            "jupyterapp.shell.currentWidget?.sessionContext?.kernelDisplayStatus === 'idle'"
        )

    def close(self):
        self.page.evaluate("""async () => {
            await jupyterapp.serviceManager.sessions.shutdownAll();
            for (const panel of [...jupyterapp.shell.widgets("main")]) panel.dispose();
        }""")

    def outputs(self):
        cells = self.notebook("panel => panel.model.toJSON().cells")
        return [output for cell in cells for output in cell.get("outputs", [])]

    def step_through(self, sources):
        """Type into the first cells, and press Shift+Enter on each, whatever happens."""
        self.notebook(
            """(panel, sources) => {
                sources.forEach((text, i) => panel.model.cells.get(i).sharedModel.setSource(text));
                panel.content.activeCellIndex = 0;
            }""",
            sources,
        )
        for _ in sources:
            self.command("notebook:run-cell-and-select-next")
        return json.dumps(self.outputs(), ensure_ascii=False)


@pytest.fixture(scope="module")
def window(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    with jupyterlab(folder, "ja") as address:
        page = browser.new_page(viewport={"width": 1200, "height": 1000})
        page.set_default_timeout(PATIENCE)
        page.goto(address("").replace("/tree/", ""))
        page.wait_for_function("window.jupyterapp")
        page.evaluate("async () => { await jupyterapp.restored }")
        yield Lab(page, folder / "copy")
        page.close()


@pytest.fixture
def lab(window):
    yield window
    window.close()


def test_a_new_copy_opens_at_the_first_foundation(browser, tmp_path):
    with jupyterlab(tmp_path, "ja") as address, browser.new_page() as page:
        page.goto(address("").replace("lab/tree/", ""))
        expect(page.locator("h1", has_text="A1. NumPy")).to_be_visible(timeout=PATIENCE)


def test_a_chapter_runs(lab):
    lab.open("01_linear_regression.ipynb")
    lab.command("notebook:clear-all-cell-outputs")
    lab.command("notebook:run-all-cells")
    outputs = lab.outputs()
    assert [o for o in outputs if o["output_type"] == "error" or o.get("name") == "stderr"] == []
    assert "未着手" in str(outputs[-1])


@pytest.mark.parametrize("language", LANGUAGES)
def test_links_lead_to_sections_far_away_and_into_another_chapter(lab, language):
    here, there = (edition(chapter, language).cells for chapter in SOURCES[:2])
    near, far = list(read_sections(there).values())[2], list(read_sections(here).values())[-2]
    link = with_links(f"[onward](there_{language}.ipynb#{near.key})", {})
    lab.write(f"here_{language}.ipynb", [new_markdown_cell(link), *here])
    lab.write(f"there_{language}.ipynb", there)
    lab.open(f"here_{language}.ipynb")
    for link, section in ((f'a[href="{far.anchor}"]', far), ("a:text-is('onward')", near)):
        lab.notebook("async panel => { await panel.content.scrollToItem(0) }")
        lab.page.locator(link).first.click()
        heading = lab.page.locator("h2:visible", has_text=re.compile(rf"^{section.number} "))
        expect(heading).to_be_in_viewport(timeout=PATIENCE)


SLIDER = """
def draw(slope=1):
    helpers.figure(f"傾き {slope}").plot([0, 1], [0, slope])
    helpers.show()

helpers.sliders(draw, {"slope": "直線の傾き"}, slope=[1, 2, 3])"""


def test_a_slider_redraws_and_its_picture_survives_saving(lab):
    lab.write("slider.ipynb", [SET_UP, SLIDER])
    lab.open("slider.ipynb")
    lab.command("notebook:run-all-cells")
    widget = lab.page.locator(".widget-vbox")
    expect(widget).to_contain_text("直線の傾き", timeout=PATIENCE)
    first = widget.locator("img").get_attribute("src")
    widget.locator(".noUi-handle").press("ArrowRight")
    expect(widget.locator("img")).not_to_have_attribute("src", first, timeout=PATIENCE)
    expect(lab.page.locator(".jp-OutputArea img")).to_have_count(1)

    lab.notebook("panel => panel.context.save()")
    lab.close()
    lab.open("slider.ipynb")
    dead = lab.page.locator(".jp-OutputArea-output.jupyter-widgets")
    dead.wait_for()
    # An element whose content is a picture does not show its text.
    assert first.strip() in dead.evaluate("node => getComputedStyle(node).content")
    box = dead.bounding_box()
    assert box["width"] > 500 and box["width"] / box["height"] == pytest.approx(1.8, abs=0.05)
    # In a narrow window it shrinks to the cell's width, and is not cut off.
    lab.page.locator(".jp-OutputArea").last.evaluate("area => area.style.width = '500px'")
    box, area = dead.bounding_box(), lab.page.locator(".jp-OutputArea").last.bounding_box()
    assert box["x"] + box["width"] <= area["x"] + area["width"] + 1
    # Viewers without widgets, such as GitHub's, find the picture beside the widget.
    saved = nbformat.read(lab.folder / "slider.ipynb", 4)
    assert saved.cells[1].outputs[0].data["image/png"].strip() in first
    assert "widgets" not in saved.metadata


def experiment(sex="male", data_path=""):
    return [
        SET_UP,
        f"sex = {sex!r}\ndata_path = {data_path!r}\n"
        "seed = 0\ntest_size = 0.25\ntarget = ''\nfeatures = ''",
        "practice.validate(globals(), sex=practice.Choice(['male', 'female']))",
        "chance = 0.2 if sex == 'male' else 0.7",
        "print('CHANCE', chance)",
        "own = practice.prepare(data_path, target, features, task='classification',"
        " example='wine', test_size=test_size, seed=seed)",
        "rows = len(own.X_train)",
        "print('ROWS', rows)",
    ]


def test_no_cell_gives_a_result_from_a_refused_value(lab):
    lab.write("refusal.ipynb", [*experiment(), ""])
    lab.open("refusal.ipynb")
    for changes, results in [
        ({}, ["CHANCE 0.2", "ROWS"]),
        ({"sex": "男性"}, ["ROWS"]),
        ({"data_path": "absent.csv"}, ["CHANCE 0.2"]),
        ({"sex": "female"}, ["CHANCE 0.7", "ROWS"]),
    ]:
        shown = lab.step_through(experiment(**changes))
        assert re.findall(r"CHANCE [\d.]+|ROWS(?= \d)", shown) == results
        assert shown.count('"output_type": "error"') == 3 * (2 - len(results))
        assert "NameError" not in shown
        assert ("値がありません" in shown) == (len(results) < 2)


def test_a_learners_own_plot_looks_as_it_would_without_the_course(lab):
    plot = "pd.Series([1, 2], ['a very long label for the first bar', '{}']).plot.barh();"
    course = "helpers.figure('title').plot([0, 1])"
    cells = ["import pandas as pd", plot.format("b"), SET_UP, f"{course}\nhelpers.show()"]
    # The course's figure leaves no style behind, even if its cell never reaches `show`.
    lab.write("plots.ipynb", [*cells, course, plot.format("b"), plot.format("日本語")])
    lab.open("plots.ipynb")
    lab.command("notebook:run-all-cells")
    outputs = lab.outputs()
    assert not any(output.get("name") == "stderr" for output in outputs)  # as of a missing glyph
    pictures = [o["data"]["image/png"] for o in outputs if "image/png" in o.get("data", {})]
    before, ours, _, after, japanese = (imread(BytesIO(b64decode(png))) for png in pictures)
    assert before.tolist() == after.tolist()
    assert ours.shape[:2] == (400, 720)
    assert (japanese[:, :3] == 1).all()  # nothing touches the left edge


MEASURE = """async (panel, formulas) => {
    const node = document.createElement("div");
    node.className = "jp-RenderedHTMLCommon jp-RenderedMarkdown";
    node.style.cssText = "position: fixed; top: 0; display: block";
    for (const formula of formulas) {
        const line = node.appendChild(document.createElement("p"));
        line.style.width = "min-content";
        line.textContent = formula;
    }
    panel.node.append(node);
    await panel.content.rendermime.latexTypesetter.typeset(node);
    await document.fonts.ready;
    const widths = [...node.children].map(line => line.querySelector("mjx-math").scrollWidth);
    node.remove();
    return widths;
}"""


def too_wide(lab, formulas):
    if not lab.page.locator(".jp-Notebook").count():
        lab.write("empty.ipynb", [""])
        lab.open("empty.ipynb")
    widths = dict(zip(formulas, lab.notebook(MEASURE, formulas), strict=True))
    return {formula: width for formula, width in widths.items() if width > WIDEST_FORMULA}


def test_a_wide_formula_is_noticed(lab):
    wide = [f"$${'x + ' * 30} 1$$", rf"$${'x + ' * 30} 1 \tag{{1}}$$"]
    assert list(too_wide(lab, [*wide, "$$x + 1$$", r"$$x \tag{2}$$"])) == wide


@pytest.mark.parametrize("chapter", SOURCES, ids=lambda chapter: chapter.name)
def test_no_display_formula_overflows(window, chapter):
    cells = [cell for language in LANGUAGES for cell in edition(chapter, language).cells]
    texts = [cell.source for cell in cells if cell.cell_type == "markdown"]
    formulas = {formula for text in texts for formula in re.findall(r"\$\$.+?\$\$", text, re.S)}
    assert too_wide(window, sorted(formulas)) == {}
