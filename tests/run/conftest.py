"""A small course of two chapters, and the command run on it in a process of its own."""

import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from learning import command_environment
from mlcourse.manifest import Manifest

COMMAND = (
    "import sys, pathlib, mlcourse.chapters as chapters;"
    "chapters.NOTEBOOKS = pathlib.Path(sys.argv.pop(1));"
    # As in a terminal. A shell starts background jobs, such as a CI run, with Ctrl-C ignored.
    "import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
    "from mlcourse.cli import main; main()"
)
PARAMETERS = """\
{name} = 2.0  # The number to double
mode = "fine"  # How the experiment behaves
seed = 0  # The random seed
test_size = 0.2  # The share of test rows
data_path = ""  # Your file
target = ""  # The column to predict
features = ""  # The columns to use"""
VALIDATE = """practice.validate(
    globals(), {name}=practice.Real(-10, 10), mode=practice.Choice(["fine", "hang"])
)"""
EXPERIMENT = """\
if mode == "hang":
    Path(f"kernel-{{os.getpid()}}").touch()
    time.sleep(600)
practice.record(doubled=double({name}), inverse=1 / {name})"""
OWN_DATA = """\
if data_path:
    practice.record(rows_used=len(Path(data_path).read_bytes().splitlines()))
practice.record(own_data_ran=True)"""


def small_chapter(title, name):
    setup = "import os, time\nfrom pathlib import Path\nfrom mlcourse import practice"
    cells = [
        new_markdown_cell(f"# {title}", metadata={"tags": ["intro"]}),
        *(
            new_code_cell(source, metadata={"tags": tags.split()})
            for tags, source in [
                ("setup", setup),
                ("lesson definition", "def double(v):\n    return 2 * v"),
                ("task", "practice.record(answer=42)"),
                ("experiment parameters", PARAMETERS.format(name=name)),
                ("experiment", VALIDATE.format(name=name)),
                ("experiment", EXPERIMENT.format(name=name)),
                ("own_data", OWN_DATA),
                ("exercises raises-exception", "raise NotImplementedError"),
            ]
        ),
        new_markdown_cell(Manifest(title, "en", ()).as_comment()),
    ]
    return new_notebook(cells=cells)


@dataclass
class Course:
    notebooks: Path
    cwd: Path

    def start(self, *arguments, **environment):
        return subprocess.Popen(
            [sys.executable, "-c", COMMAND, self.notebooks, *arguments],
            cwd=self.cwd,
            env=command_environment() | environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding=environment.get("PYTHONIOENCODING", "utf-8"),
        )

    def __call__(self, *arguments, **environment):
        process = self.start(*arguments, **environment)
        return subprocess.CompletedProcess(arguments, *_finish(process))

    def refusal(self, *arguments, **environment):
        """Return the one line with which the command refuses these arguments."""
        result = self(*arguments, **environment)
        assert (result.returncode, result.stdout) == (2, "")
        [line] = result.stderr.splitlines()
        return line


def _finish(process):
    stdout, stderr = process.communicate(timeout=300)
    return process.returncode, stdout, stderr


@pytest.fixture
def course(tmp_path):
    notebooks, cwd = tmp_path.resolve() / "notebooks", tmp_path / "作業 {folder}"
    (notebooks / "ja").mkdir(parents=True)
    cwd.mkdir()
    for path, title, name in [
        ("01_first.ipynb", "The first [bold]chapter", "x"),
        ("02_second.ipynb", "The second chapter", "y"),
        ("ja/01_first.ipynb", "最初の章", "x"),
    ]:
        nbformat.write(small_chapter(title, name), notebooks / path)
    return Course(notebooks, cwd)
