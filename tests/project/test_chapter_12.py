"""From a table to predictions.csv, model.joblib and the summary, by chapter 12's own cells."""

import io
import json
import subprocess
import sys
from pathlib import Path
from unittest import mock

import joblib
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import f1_score, get_scorer
from sklearn.pipeline import make_pipeline
from traitlets.config.loader import KVArgParseConfigLoader

from helpers.language import InputError
from in_process import SOURCES, chapter_cells, run_cells
from learning import mlcourse
from mlcourse import practice
from mlcourse.cli import app
from mlcourse.destination import kernel_option
from mlcourse.own_data import splitting
from mlcourse.project import findings

CHAPTER = next(chapter for chapter in SOURCES if chapter.code == "12")
WITHOUT_THE_COURSE = """
import sys
sys.modules.update(mlcourse=None, helpers=None, mlcourse_tables=None)
import joblib, pandas
print(joblib.load("out/model.joblib").predict_proba(pandas.read_csv("new.csv")).tolist())
"""


@pytest.fixture(autouse=True)
def customers(tmp_path, monkeypatch):
    """train.csv, and new.csv with its first rows again, in reversed columns."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(splitting, "MAX_FOLDS", 2)
    monkeypatch.setattr(findings, "DRAWS", 40)
    rng, rows = np.random.default_rng(0), 240
    fee, age = rng.integers(10, 90, rows) * 100, rng.integers(20, 70, rows)
    ward, plan = rng.choice([13, 27, 40], rows), rng.choice(["A", "B", ""], rows)
    risk = fee / 1500 + age / 20 + 2 * (ward == 27) + (plan == "") + rng.normal(size=rows)
    frame = pd.DataFrame({"会員番号": [f"{n:05}" for n in rng.permutation(rows)]}).assign(
        fee=[f"¥{value:,}" for value in fee],
        age=np.where(np.arange(rows) % 9 == 1, -999, age),
        ward=ward,
        plan=plan,
        income=[f"{n}万円" if n % 7 else "不明" for n in rng.integers(200, 900, rows)],
        option=rng.choice(["None", "TV"], rows),
        解約=np.where(risk > 7.5, "yes", "no"),
    )
    frame.to_csv("train.csv", index=False)
    frame.iloc[:12, -2::-1].to_csv("new.csv", index=False)
    return frame


def planned(metric="auto", predict_path="new.csv", target="解約", path="train.csv", **others):
    others |= {"task": "either", "example": "titanic", "test_size": 0.25, "seed": 0}
    own = practice.prepare(path, target, "", categorical="ward", **others)
    method = LogisticRegression() if own.task == "classification" else Ridge()
    model = make_pipeline(own.preprocessor(), method).fit(own.X_train, own.y_train)
    return practice.plan(own, metric, predict_path), model


def deliver(**given):
    project, model = planned(**given)
    project.deliver(model)
    return pd.read_csv("predictions.csv", dtype={"会員番号": str})


def test_new_rows_are_read_like_the_old_and_the_saved_model_agrees(customers):
    project, model = planned()
    expected = model.predict_proba(project.own.columns.apply(project.table.frame[:12]))
    written = deliver()
    assert list(written) == ["会員番号", "prediction", "probability_no", "probability_yes"]
    assert list(written["会員番号"]) == list("'" + customers["会員番号"][:12])
    assert_allclose(written.iloc[:, 2:], expected, atol=1e-6)
    saved, new = joblib.load("model.joblib"), pd.read_csv("new.csv")
    for rows in (slice(None), *(slice(n, n + 1) for n in range(4))):
        assert_allclose(saved.predict_proba(new[rows]), expected[rows])


@pytest.mark.parametrize(("label", "shown"), [("=1+1", "'=1+1"), ("1-2", "'1-2"), ("42", "42")])
def test_one_row_with_an_unseen_category(label, shown, capsys):
    Path("new.csv").write_text(
        f"会員番号,fee,age,ward,plan,option,income\n{label},3480,30,99,Z,TV,500\n", "utf-8"
    )
    assert list(deliver()["会員番号"]) == [shown]
    assert Path("predictions.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    said = capsys.readouterr().out
    assert "ward (1), plan (1)" in said and ("apostrophe" in said) == (shown != label)


def test_rows_with_a_blank_target_are_predicted(customers):
    customers.loc[[7, 100], "解約"] = ""
    customers.to_csv("train.csv", index=False)
    assert list(deliver(predict_path="")["会員番号"]) == list("'" + customers["会員番号"][[7, 100]])


def test_a_missing_column_and_a_wrong_metric_are_refused(customers):
    with pytest.raises(InputError, match="Choose one of accuracy"):
        planned("mae")
    customers.drop(columns="age").to_csv("new.csv", index=False)
    with pytest.raises(InputError, match="age"):
        planned()


@pytest.mark.parametrize("name", ["predictions.csv", "model.joblib"])
def test_only_our_own_unedited_files_are_replaced(name):
    deliver()
    project, model = planned()
    project.deliver(model)
    Path(name).write_bytes(b"mine")
    for attempt in (planned, lambda: project.deliver(model)):
        with pytest.raises(InputError, match=name):
            attempt()
    assert Path(name).read_bytes() == b"mine"


def test_no_predictions_of_an_earlier_model_are_left(capsys):
    deliver()
    project, model = planned(predict_path="")
    project.deliver(model)
    assert Path("model.joblib").exists() and not Path("predictions.csv").exists()
    assert "Removed predictions.csv" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("metric", "theirs"),
    [(name, name) for name in ("accuracy", "roc_auc", "average_precision", "r2")]
    + [("log_loss", "neg_log_loss"), ("mae", "neg_mean_absolute_error")]
    + [("rmse", "neg_root_mean_squared_error"), ("f1", "f1")]
    + [("balanced_accuracy", "balanced_accuracy")],
)
def test_each_metric_equals_scikit_learns(customers, metric, theirs):
    customers.assign(解約=(customers["解約"] == "yes") * 1).to_csv("train.csv", index=False)
    project, model = planned(metric, "", "fee" if metric in ("r2", "mae", "rmse") else "解約")
    found, own = project.test(model), project.own
    expected = get_scorer(theirs)(model, own.X_test, own.y_test)
    assert project.metric.sign * found.score == pytest.approx(expected)
    assert found.interval[0] < found.score < found.interval[1] and found.wins


def test_the_threshold_is_the_best_of_all():
    project, model = planned("f1")
    y, p = project.own.y_test, project.metric.chance(model, project.own.X_test)
    threshold, score = project.metric.best_threshold(y, p)
    best = max(f1_score(y == "yes", p >= t) for t in p)
    assert [score, f1_score(y == "yes", p >= threshold)] == pytest.approx([best, best])


def test_the_default_run_writes_nothing():
    before = set(Path().iterdir())
    assert "Where it fails" in run_cells(chapter_cells(CHAPTER, ["own_data"])).text
    assert set(Path().iterdir()) == before


def test_the_command_saves_in_its_folder_a_model_that_needs_no_course(customers):
    customers[:60].to_csv("train.csv", index=False)
    given = {"data_path": "train.csv", "target": "解約", "predict_path": "new.csv", "metric": "f1"}
    options = [part for pair in given.items() for part in ("-p", *pair)]
    done = mlcourse("run", "12", "--skip-lesson", *options)
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("1/10 baseline") == 1 and "chosen on validation rows" in done.stdout
    assert not Path("predictions.csv").exists()
    printed = subprocess.check_output(
        [sys.executable, "-W", "error::UserWarning", "-c", WITHOUT_THE_COURSE]
    )
    written = pd.read_csv(io.BytesIO(Path("out/predictions.csv").read_bytes()))
    assert_allclose(json.loads(printed), written.iloc[:, 2:], atol=1e-6)


def test_a_sweep_saves_no_model(monkeypatch):
    """The test above shows that a real kernel gets the option, so this one starts none."""

    def execute_all(jobs, *_, **__):
        for job in jobs:
            config = KVArgParseConfigLoader([kernel_option(job.deliver_to)]).load_config()
            with mock.patch("IPython.core.getipython.get_ipython") as shell:
                shell().config = config
                project, model = planned()
            project.deliver(model)
            raise InterruptedError
        yield

    monkeypatch.setattr("mlcourse.sweep.command.execute_all", execute_all)
    options = ["-p", "data_path", "train.csv", "-p", "target", "解約", "--grid", "seed=0,1"]
    with pytest.raises(InterruptedError):
        app(["sweep", "12", *options], standalone_mode=False)
    assert not list(Path().rglob("*.joblib"))
