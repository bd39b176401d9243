import json
import subprocess
import sys

import pytest

from learning import mlcourse
from mlcourse.chapters import find_chapter
from mlcourse.results import collect

CHAPTER = find_chapter("1")


def papermill(folder, *arguments):
    command = [sys.executable, "-m", "papermill", CHAPTER.notebook(), "stock.ipynb", *arguments]
    command.append("--no-request-save-on-cell-execute")  # saving takes most of its time
    return subprocess.run(
        command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
    )


def test_stock_papermill_and_the_command_give_the_same_new_prediction(tmp_path):
    parameters = ["-p", "rooms", "6", "-p", "crime_rate", "0.1"]
    assert papermill(tmp_path, *parameters).returncode == 0
    assert mlcourse("run", "1", *parameters, cwd=tmp_path).returncode == 0
    stock = collect(json.loads((tmp_path / "stock.ipynb").read_bytes())["cells"], "results")
    ours = json.loads((tmp_path / "out" / f"{CHAPTER.name}.json").read_bytes())["results"]
    assert ours == pytest.approx(stock)
    assert ours["predicted_price"] == pytest.approx(-29.24471945 - 0.026491325 + 6 * 8.39106825)


def test_an_illegal_value_stops_stock_papermill(tmp_path):
    result = papermill(tmp_path, "-p", "rooms", "99")
    assert result.returncode != 0 and "rooms cannot be 99" in result.stderr
