"""Time and peak memory of each chapter's "Your own data" section on a long or a wide table.

    python benchmarks/own_data.py [CHAPTER ...] [--rows 100000 1000000 | --columns 2000 20000]

Each measurement runs the built notebook's cells in a fresh process. The time covers that section,
with reading the file and drawing the figures. The memory is the whole process's. Needs Linux or
macOS.
"""

import argparse
import contextlib
import io
import json
import multiprocessing
import os
import re
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, TypeVar
from unittest import mock

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from mlcourse.chapters import NOTEBOOKS
from mlcourse.learner.start import LAB_ENVIRONMENT

T = TypeVar("T")
COLUMNS, WIDE_ROWS = 20, 120
CATEGORY_COUNTS = (2, 3, 8, 47, 1000)


def write_table(path: Path, rows: int, task: str, columns: int = COLUMNS) -> None:
    """Write an identifier, 5 categories, the target, and numbers with gaps in the other columns."""
    rng = np.random.default_rng(0)
    numbers = rng.normal(size=(rows, columns - 7)) + rng.normal(size=(rows, 1))
    signal = numbers[:, 0] + np.sin(numbers[:, 1]) + rng.normal(size=rows)
    numbers[rng.random(numbers.shape) < 0.02] = np.nan
    frame = pd.DataFrame(numbers.round(4)).add_prefix("x").assign(id=np.arange(rows))
    for count in CATEGORY_COUNTS:
        codes = rng.integers(count, size=rows)
        frame[f"kind{count}"] = np.array([f"k{n}x" for n in range(count)])[codes]
        signal += 0.5 * (codes % 2 - 0.5)
    frame["y"] = signal.round(4) if task == "regression" else np.where(signal > 0, "yes", "no")
    frame.to_csv(path, index=False, encoding="utf-8")


def code_cells(notebook: Path) -> list[tuple[list[str], str]]:
    cells = json.loads(notebook.read_bytes())["cells"]
    return [
        (cell["metadata"].get("tags", []), "".join(cell["source"]))
        for cell in cells
        if cell["cell_type"] == "code"
    ]


def task_of(notebook: Path) -> str:
    code = "\n".join(source for _, source in code_cells(notebook))
    return str(re.findall(r'practice\.prepare\(.*?task="(\w+)"', code, re.DOTALL)[0])


def render() -> None:
    plt.savefig(io.BytesIO(), format="png")
    plt.close()


def measure(notebook: Path, table: Path) -> tuple[float, float, float]:
    """Return the section's wall and CPU seconds, and the process's peak megabytes."""
    matplotlib.use("agg")
    os.chdir(tempfile.mkdtemp(dir=table.parent))  # chapter 12 saves files
    namespace: dict[str, Any] = {"__name__": "__main__"}
    cells = code_cells(notebook)
    with contextlib.redirect_stdout(io.StringIO()), mock.patch.object(plt, "show", render):
        for tags, source in cells:
            if "own_data" not in tags and {"setup", "definition", "parameters"} & set(tags):
                exec(source, namespace)
        namespace.update(data_path=str(table), target="y", features="")
        wall, cpu = time.perf_counter(), time.process_time()
        for tags, source in cells:
            if "own_data" in tags:
                exec(source, namespace)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / 1e6 if sys.platform == "darwin" else peak * 1024 / 1e6
    return time.perf_counter() - wall, time.process_time() - cpu, megabytes


def in_fresh_process(function: Callable[..., T], *arguments: object) -> T:
    with ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chapters", nargs="*", type=int, help="numbers; all by default")
    parser.add_argument("--rows", nargs="+", type=int, default=[100_000, 1_000_000])
    parser.add_argument("--columns", nargs="+", type=int, help=f"instead, on {WIDE_ROWS} rows")
    options = parser.parse_args()
    os.environ.update(LAB_ENVIRONMENT)
    notebooks = sorted(NOTEBOOKS.glob("[0-9][0-9]_*.ipynb"))
    notebooks = [
        n for n in notebooks if not options.chapters or int(n.name[:2]) in options.chapters
    ]
    if not notebooks:
        parser.error("no such chapter has been built")
    shapes = [(WIDE_ROWS, columns) for columns in options.columns or []]
    shapes = shapes or [(rows, COLUMNS) for rows in options.rows]
    print("| Chapter | Size | Seconds | CPU seconds | Peak MB |\n|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for notebook in notebooks:
            task = "regression" if task_of(notebook) == "regression" else "classification"
            for rows, columns in shapes:
                table = Path(folder) / f"{task}_{rows}_{columns}.csv"
                if not table.exists():
                    # Elsewhere, because a child's peak memory starts from its parent's.
                    in_fresh_process(write_table, table, rows, task, columns)
                wall, cpu, peak = in_fresh_process(measure, notebook, table)
                size = f"{rows:,} × {columns:,}"
                row = f"| {notebook.stem} | {size} | {wall:.1f} | {cpu:.1f} | {peak:,.0f} |"
                print(row, flush=True)


if __name__ == "__main__":
    main()
