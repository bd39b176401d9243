"""Two made-up chapters with one cell of every kind, and the book built from them."""

import base64
import io
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from helpers.language import LANGUAGES, set_language
from mlcourse import manifest
from mlcourse.build.navigation import neighbors, reading_order
from mlcourse.build.quiz import folded
from mlcourse.chapters import all_chapters
from mlcourse.language import message
from mlcourse.site.book import build_book

FIRST, SECOND = [chapter for chapter in reading_order() if chapter in all_chapters()][:2]
LEVELS = [0, 100, 200]
# The picture's red tells the step, and its green the level.
SLIDER = f"""# @title A square
def draw(step=1, level=90):
    plt.figure(figsize=(2, 1), facecolor=(step * 50 / 255, level / 255, 0)).add_axes((0, 0, 1, 1))
    plt.axis("off")
    print("sum", step + level)
    plt.show()
helpers.sliders(draw, {{"level": "<level>"}}, step=range(4), level={LEVELS})"""
# Each is too wide for a phone.
WIDE = f"""$${"x + " * 12}x$$

| 項目 | 式 |
|---|---|
| シグモイド関数 | ${"y + " * 14}y$ |

```python
def long():
    return {"1 + " * 18}1
```"""
NAMED = "F 値, k-means and the **ROC curve**. $z$、"
WORDS = {
    "en": ("Lines", "We judge by **cross-validation** (交差検証).", "Proof", "A hidden lemma."),
    "ja": ("直線", "ここでは**交差検証**でモデルを選びます。", "証明", "隠れた補題です。"),
}


def _figure():
    png = io.BytesIO()
    Image.new("RGB", (960, 400), "white").save(png, "png")
    data = {"image/png": base64.b64encode(png.getvalue()).decode()}
    return {"output_type": "display_data", "data": data, "metadata": {}}


def _exam(path):
    path.parent.mkdir()
    path.write_text('<main id="exam"></main>', "utf-8")


def _cell(source, *tags, section=None, outputs=None):
    cell = {"id": section or manifest.fingerprint(source), "source": source}
    cell["metadata"] = {"tags": list(tags), "section": section, "alt": "A square"}
    if outputs is None:
        return cell | {"cell_type": "markdown"}
    return cell | {"cell_type": "code", "outputs": outputs}


def small_cells(chapter, language, slider=SLIDER):
    lines, judged, proof, lemma = WORDS[language]
    other = SECOND if chapter == FIRST else FIRST
    filler = "\n\n".join([r"Preprocess $\frac{1}{2}$. $$\sum_{i=1}^n \frac{x_i}{n}$$"] * 25)
    contents = message.in_language(language, "edition.contents")
    around = neighbors(chapter, language)
    answer = folded("Answer", "The answer is **B**.\n\n- **A.** No.\n- **B.** Yes.")
    printed = {"output_type": "stream", "name": "stdout", "text": "<b>x</b>\n"}
    cells = [
        _cell(f"# {chapter.label}. {lines}\n\n[On]({other.file_name}#cell-id=lines)", "intro"),
        _cell(f"{contents}\n\n- [{lines}](#cell-id=lines)\n\n{around}", "intro"),
        _cell("## 1.1 Set-up\n\nPress Shift+Enter.", "setup", section="setup"),
        _cell("import helpers\nfrom matplotlib import pyplot as plt", "setup", outputs=[printed]),
        _cell(f"{WIDE}\n\n{filler}", "setup"),
        _cell(f"## 1.2 {lines}\n\n{judged}\n\n{filler}", "lesson", section="lines"),
        _cell(slider, "lesson", outputs=[_figure()]),
        _cell(f"### {proof}\n\n{lemma}\n\n#### Inside\n\nMore.", "lesson", "deeper"),
        _cell(f"### Back on the path\n\n{NAMED}\n\n{filler}", "lesson"),
        _cell("## 1.3 Exercises\n\nRun the cells above.", "exercises", section="exercises"),
        _cell(f"{manifest.exercise_marker('01.f')}\nf = practice.todo()", "exercises", outputs=[]),
        _cell(manifest.exercise_check("01.f"), "exercises", outputs=[]),
        _cell(folded("Hint", "Think of $x$."), "exercises"),
        _cell("## 1.4 Quiz\n\nRun `mlcourse exam`.", "quiz", section="quiz"),
        _cell(f"### Q\n\n- a list\n\nWhich?\n\n- **A.** $a$\n- **B.** `b`\n\n{answer}", "quiz"),
        _cell(f"---\n\n{around}", "discussion"),
    ]
    listed = tuple((manifest.fingerprint(c["source"]), c["metadata"]["tags"][0]) for c in cells)
    return [*cells, _cell(manifest.Manifest(chapter.name, language, listed).as_comment())]


def install(folder, monkeypatch, slider=SLIDER):
    """Make them the whole course. Only the first has a slider."""
    monkeypatch.setattr("mlcourse.chapters.NOTEBOOKS", folder)
    monkeypatch.setattr("mlcourse.site.book.reading_order", lambda: [FIRST, SECOND])
    monkeypatch.setattr("mlcourse.site.book.route_hours", lambda route: 1)
    # Another process would not see these stand-ins.
    monkeypatch.setattr("mlcourse.site.book._workers", lambda: ThreadPoolExecutor(1))
    monkeypatch.setattr("mlcourse.site.book.write_exam", lambda *given: _exam(given[-1]))
    (folder / "ja").mkdir(parents=True, exist_ok=True)
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    for chapter, code in ((FIRST, slider), (SECOND, "pass")):
        for language in LANGUAGES:
            cells = small_cells(chapter, language, code)
            notebook = {"cells": cells, "metadata": {"kernelspec": kernel}}
            chapter.notebook(language).write_text(json.dumps(notebook), "utf-8")


def build_small_book(folder, repository=None, frames=True):
    with pytest.MonkeyPatch.context() as monkeypatch:
        install(folder / "notebooks", monkeypatch)
        build_book(folder / "book", [], repository, folder / "cache" if frames else None)
    set_language("en")
    return folder / "book"
