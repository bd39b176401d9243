"""What a learner waits for in a live kernel: Run All, the slowest cell, and a slider's redraw.

    python benchmarks/chapters.py [CHAPTER ...]

Each chapter gets a new, ordinary kernel, as under `mlcourse lab`.
A redraw is timed inside it, up to the finished PNG, at five positions of each slider; the figure
given is the median of the chapter's slowest slider.
"""

import ast
import os
import statistics
import sys
from datetime import datetime
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from mlcourse.chapters import Chapter
from mlcourse.learner.start import LAB_ENVIRONMENT
from mlcourse.run.request import choose_chapters

KEEP_SLIDERS = """
import helpers
_sliders = []
helpers.sliders = lambda draw, *_, **positions: _sliders.append((draw, positions)) or draw()
"""
TIME_SLIDERS = """
import timeit
[
    [
        timeit.timeit(lambda: draw(**{name: stops[step * (len(stops) - 1) // 4]}), number=1)
        for step in range(5)
    ]
    for draw, positions in _sliders
    for name, stops in ((name, list(values)) for name, values in positions.items())
]
"""


def duration(cell: Any) -> float:
    marks = cell.metadata.execution
    start, end = (datetime.fromisoformat(marks[f"iopub.status.{s}"]) for s in ("busy", "idle"))
    return (end - start).total_seconds()


def measure(chapter: Chapter) -> str:
    notebook = nbformat.read(chapter.notebook(), as_version=4)
    setup, *cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    notebook.cells = [setup, new_code_cell(KEEP_SLIDERS), *cells, new_code_cell(TIME_SLIDERS)]
    NotebookClient(notebook, extra_arguments=["--Application.log_level=ERROR"]).execute()
    times = list(map(duration, cells))
    redraws = ast.literal_eval(notebook.cells[-1].outputs[-1].data["text/plain"])
    redraw = 1000 * max(map(statistics.median, redraws))
    figures = f"{duration(setup):.1f} | {sum(times):.1f} | {max(times):.2f} | {redraw:.0f}"
    return f"| {chapter.name} | {figures} |"


if __name__ == "__main__":
    os.environ.update(LAB_ENVIRONMENT)
    print("| Chapter | Imports, s | The rest, s | Slowest cell, s | Slider, ms |")
    print("|---|--:|--:|--:|--:|")
    for chosen in choose_chapters(sys.argv[1:]):
        print(measure(chosen), flush=True)
