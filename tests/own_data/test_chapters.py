"""Every chapter's "Your own data" section, on a few tables as awkward as real ones."""

import re

import numpy as np
import pandas as pd
import pytest

from helpers.language import InputError
from in_process import SOURCES, chapter_cells, run_cells
from mlcourse.own_data.splitting import make_folds
from mlcourse.project import findings

every_chapter = pytest.mark.parametrize(
    "chapter", [c for c in SOURCES if not c.is_foundation], ids=lambda chapter: chapter.name
)
HOSTILE = ["$x^$", "<b>", "a|b", "{0}", "_x", "a__b", "築年数"]


def task_of(chapter):
    code = "\n".join(cell.source for cell in chapter_cells(chapter, ["own_data"]))
    return re.search(r'practice\.prepare\(.*?task="(\w+)"', code, re.DOTALL)[1]


@pytest.fixture
def kinds(chapter):
    """The kinds of target that the chapter takes."""
    task = task_of(chapter)
    return [task] if task in ("regression", "classification") else ["classification", "regression"]


@pytest.fixture
def run(chapter, save, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # a chapter may write files
    # The searches are most of the cost, and one fold goes through all of a chapter's code.
    monkeypatch.setattr("mlcourse.own_data.rows.make_folds", lambda *given: make_folds(*given)[:1])
    monkeypatch.setattr(findings, "DRAWS", 20)

    def run(frame, target="y", language="en", draw=False, **parameters):
        parameters |= {"data_path": save(frame), "target": target}
        return run_cells(chapter_cells(chapter, ["own_data"], language), parameters, draw)

    return run


def target(signal, kind, classes=("no", "yes")):
    if kind == "regression":
        return signal
    return np.array(classes)[pd.qcut(np.asarray(signal), len(classes), labels=False)]


def measurements(rng, rows, columns):
    """Return columns that share one factor, which even PCA finds, and that factor plus noise."""
    factor = rng.normal(size=rows)
    values = factor[:, None] + 0.3 * rng.normal(size=(rows, columns))
    return pd.DataFrame(values).add_prefix("x"), factor + 0.1 * rng.normal(size=rows)


@every_chapter
def test_a_messy_table_with_hostile_names(run, rng, kinds):
    frame, signal = measurements(rng, 200, len(HOSTILE))
    frame.columns = HOSTILE
    y = target(signal, kinds[0], ["$\\no$", "_はい", "middle"])
    if kinds[0] == "classification":
        y[-3:] = "one", "two", "two"
    frame = frame.mask(rng.random(frame.shape) < 0.05).assign(
        customer_id=np.arange(200) + 5000,
        region=["north", "south"] * 99 + ["south", "abroad"],
        once=[np.nan] * 198 + [1.5, 2.5],
    )
    frame["$区分^$"] = rng.choice(np.array(["$a^$", "{1}", None]), 200)
    frame["$価格_{$"] = pd.Series(y).mask(frame.index < 10)
    done = run(frame, target="$価格_{$", language="ja", draw=True)
    assert all(name in done.text for name in frame) and done.figures
    assert done.results["rows_used"] == 190
    if "test_score" in done.results or "beats_baseline" in done.results:
        assert done.results["beats_baseline"] is True and "上回りました" in done.text


@every_chapter
def test_patients_with_random_targets_are_no_win(run, patients, rng, kinds):
    frame, who = patients(16, 8)
    done = run(frame.assign(患者=who + 101, y=target(rng.normal(size=16), kinds[-1])[who]))
    assert "rows of one 患者 kept together" in done.text
    assert not done.results.get("beats_baseline")


@every_chapter
def test_the_smallest_table_with_one_feature(run, rng, kinds):
    frame, signal = measurements(rng, 20, 1)
    done = run(frame.assign(y=target(signal, kinds[0])), test_size=0.5)
    assert None not in done.results.values() and "rough estimate" in done.text


@every_chapter
def test_categories_only_and_more_columns_than_rows(run, rng, kinds):
    frame = pd.DataFrame(rng.choice(list("pqrs"), (30, 8))).add_prefix("c")
    done = run(frame.assign(y=target(rng.normal(size=30), kinds[-1])))
    assert done.results["rows_used"] == 30 and "32 columns and only" in done.text


@every_chapter
def test_no_target(run, rng, chapter):
    frame, _ = measurements(rng, 100, 3)
    if task_of(chapter) != "optional":
        with pytest.raises(InputError, match="The columns are: x0, x1, x2"):
            run(frame, target="")
        return
    done = run(frame, target="")
    assert done.results["rows_used"] == 100 and "test_score" not in done.results
    assert "no verdict" in done.text and done.figures


@pytest.mark.parametrize("chapter", [c for c in SOURCES if c.code in ("04", "07")])
def test_methods_that_would_ignore_rare_classes_find_them(run, rng, chapter):
    frame = pd.DataFrame(rng.normal(size=(900, 3))).add_prefix("x")
    odds = np.exp(1.6 * frame[["x0", "x1"]].to_numpy() - 4.6)
    y = (np.c_[np.ones(900), odds] * rng.exponential(size=(900, 3)) ** -1).argmax(axis=1)
    done = run(frame.assign(y=y))
    assert done.results["beats_baseline"] and done.results["test_auc"] > 0.6
