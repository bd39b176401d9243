"""Work on a copy of the course as a learner would, and run the command on it."""

import base64
import io
import json
import os
import re
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from matplotlib import get_cachedir
from PIL import Image

from mlcourse.chapters import find_chapter

FORMAT_1 = Path(__file__).parent / "report" / "format_1.ipynb"
SUMMARY = {
    "en": "Least squares picks the weights $w$ whose predictions are closest to the targets. "
    "Setting the gradient to zero gives the normal equations:\n\n$$X^\\top X w = X^\\top y$$",
    "ja": "最小二乗法は、予測値と実測値の差の二乗和が最小になるように重み$w$を決める方法である。"
    "勾配を零と置くと正規方程式$$X^\\top X w = X^\\top y$$が得られ、"
    "逆行列があれば解は一つに定まる。外れ値や外挿には弱いので、残差を図で確かめることが大切だ。",
}
DISCUSSION = {
    "en": "Four rooms is outside the data, so I would not trust the prediction.",
    "ja": "4 部屋の地区はほとんどないため、この予測は信用できないと考えた。",
}


@cache
def _empty_home():
    return tempfile.TemporaryDirectory(ignore_cleanup_errors=True)


def command_environment():
    """Hide the developer's own copy, which would set the language, and keep the font cache."""
    home = dict.fromkeys(["HOME", "USERPROFILE"], _empty_home().name)
    return os.environ | home | {"MPLCONFIGDIR": get_cachedir(), "PYTHONIOENCODING": "utf-8"}


def mlcourse(*arguments, cwd=None, **environment):
    return subprocess.run(
        [sys.executable, "-m", "mlcourse", *map(str, arguments)],
        cwd=cwd,
        env=command_environment() | environment,
        capture_output=True,
        encoding=environment.get("PYTHONIOENCODING", "utf-8"),
        timeout=900,
    )


def learner_cells():
    """Markdown cells, model-written in the ways that Japanese learners write, mistakes included."""
    text = (Path(__file__).parent / "report" / "cells.txt").read_text("utf-8")
    return text.removesuffix("\n").split("\n%%%%\n")


def png(color):
    file = io.BytesIO()
    Image.new("RGB", (120, 40), color).save(file, format="png")
    return file.getvalue()


def encoded(content):
    return base64.b64encode(content).decode()


class Notebook:
    def __init__(self, chapter="1", language="en", path=None):
        self.chapter, self.language = find_chapter(chapter), language
        self.content = json.loads((path or self.chapter.notebook(language)).read_bytes())
        self.cells = self.content["cells"]
        for cell in self.cells:
            cell["source"] = "".join(cell["source"])

    def find(self, text):
        return next(i for i, cell in enumerate(self.cells) if text in cell["source"])

    def count_exercises(self):
        return sum(cell["source"].startswith("# mlcourse: exercise") for cell in self.cells)

    def add_below(self, text, source, kind="markdown", **fields):
        return self.add(self.find(text) + 1, source, kind, **fields)

    def delete(self, text):
        del self.cells[self.find(text)]
        return self

    def replace(self, old, new):
        cell = self.cells[self.find(old)]
        cell["source"] = cell["source"].replace(old, new)
        return self

    def add(self, index, source, kind="markdown", **fields):
        empty = {"outputs": [], "execution_count": None} if kind == "code" else {}
        cell = {"cell_type": kind, "source": source, "metadata": {}, **empty, **fields}
        self.cells.insert(index, cell)
        return self

    def write_note(self, kind, text):
        marker = f"<!-- mlcourse: {kind} -->"
        self.cells[self.find(marker)]["source"] = f"{marker}\n{text}"
        return self

    def solve(self):
        """Paste each folded solution under its exercise's marker."""
        for cell in self.cells:
            if cell["source"].startswith("# mlcourse: exercise"):
                stub = cell
            elif found := re.search(r"</summary>\n\n```python\n(.*?)\n```", cell["source"], re.S):
                stub["source"] = stub["source"].splitlines()[0] + "\n" + found[1]
        return self

    def finish(self):
        self.write_note("summary", SUMMARY[self.language])
        return self.write_note("discussion", DISCUSSION[self.language]).solve()

    def as_colab_saves_it(self):
        self.content |= {"nbformat_minor": 0, "metadata": {"colab": {"provenance": []}}}
        for number, cell in enumerate(self.cells):
            cell.pop("id", None)
            cell["metadata"] = {"id": f"c{number}"}
            cell["source"] = cell["source"].splitlines(keepends=True)
        badge = '<img src="https://colab.invalid/assets/colab-badge.svg" alt="Open In Colab"/>'
        return self.add(0, f'<a href="https://colab.invalid/x" target="_parent">{badge}</a>')

    def save(self, folder, name=None):
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / (name or self.chapter.file_name)
        path.write_text(json.dumps(self.content, ensure_ascii=False, indent=1), encoding="utf-8")
        return path
