import sys
from unittest import mock

import pytest

from helpers.language import set_language
from mlcourse.practice import checking
from mlcourse.practice.verdict import Verdict

LARGEST = "01.largest_error"


@pytest.mark.parametrize(
    "key, body",
    [
        (LARGEST, "return max(abs(a - b) for a, b in zip(y, y_hat))"),
        (LARGEST, "import pandas as pd ¶ return pd.Series(y - y_hat).abs().max()"),
        ("00.class_mean", "return (column[y == label].mean() for column in X.T)"),
        ("00.class_mean", "return X[y == label].mean(axis=0).tolist()"),
    ],
)
def test_any_correct_method_passes(notebook, key, body):
    assert notebook.answer(key, body) == Verdict("passed")


@pytest.mark.parametrize(
    "key, body, remark",
    [
        (LARGEST, "y -= y_hat ¶ return abs(y).max()", "overwrites its argument y"),
        (LARGEST, "return np.array([abs(y - y_hat).max()])", "shape (1,)"),
        ("00.class_mean", "return X[y == label].mean(axis=0)[:, None]", "shape (2, 1)"),
        ("00.class_mean", "return np.matrix(X)[y == label].mean(axis=0)", "np.matrix"),
        ("00.class_mean", "return dict(enumerate(X[y == label].mean(axis=0)))", "dict"),
        ("01.covariance_matrix", "return np.matrix(np.cov(F.T, bias=True))", "np.matrix"),
        (
            "99.sizes",
            "c = ((X[:, None] - centers) ** 2).sum(2).argmin(1) ¶ "
            "return len(X), np.bincount(c)[:, None]",
            "shape (2, 1)",
        ),
    ],
)
def test_right_values_in_another_container_pass_with_a_remark(notebook, key, body, remark):
    verdict = notebook.answer(key, body)
    assert verdict.status == "passed" and remark in verdict.detail


@pytest.mark.parametrize(
    "body, feedback",
    [
        ("return 3.0", ["Input:", "Returned: 3.", "Expected:"]),
        ("return np.nan", ["Returned: nan"]),
        ("return str(abs(y - y_hat).max())", ["is text", "Returned: '5.0'"]),
        ("return np.abs(y - y_hat)", ["should be one number"]),
        ("return y[99]", ["IndexError", "line 2 of your cell: return y[99]"]),
        ("return max((y - y_hat) ^ 2) ** 0.5", ["**, not ^", "TypeError"]),
        ("return [1, [2, 3]]", ["Returned: [1, [2, 3]]"]),
        ("return abs(y - y_hat).max() + 1j", ["Returned:"]),
        ("raise SystemExit", ["SystemExit"]),
    ],
)
def test_a_wrong_answer_is_shown_what_went_wrong(notebook, body, feedback):
    found = notebook.answer(LARGEST, body)
    assert found.status == "failed" and all(piece in found.detail for piece in feedback)


def test_a_usual_mistake_is_named_in_the_editions_language(notebook):
    set_language("ja")
    assert "絶対値" in notebook.answer(LARGEST, "return np.max(y - y_hat)").detail


def test_the_published_verdict_names_the_mistake(notebook):
    notebook.answer(LARGEST, "return np.max(y - y_hat)")
    with mock.patch.object(checking, "publish") as publish:
        notebook.run(f"practice.check({LARGEST!r})")
    channel, values, text = publish.call_args.args
    assert channel == "verdicts"
    assert values == {LARGEST: {"status": "failed", "text": text, "mistake": "signed"}}


@pytest.mark.parametrize(
    "body, mistake",
    [
        ("return practice.todo()", None),
        ("m = practice.todo() ¶ return float(m)", None),
        ("m = practice.todo() ¶ m = m + 1 ¶ return m", None),
        ("for a in y: ¶     y_hat = practice.todo() ¶ return y_hat", None),
        ("a = practice.todo() ¶ b = practice.todo() ¶ return b", None),
        ("return practice.todo() ¶ return abs(y - y_hat).max()", "leftover_todo"),
        ("m = practice.todo() ¶ m = abs(y - y_hat).max() ¶ return m", "leftover_todo"),
        ("m = practice.todo() ¶ return abs(y - y_hat).max()", "leftover_todo"),
        ("return practice.todo(abs(y - y_hat).max())", "leftover_todo"),
    ],
)
def test_a_blank_is_told_from_an_answer_beside_one(notebook, body, mistake):
    verdict = notebook.answer(LARGEST, body)
    assert (verdict.status, verdict.mistake) == ("failed" if mistake else "not_attempted", mistake)


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "while True: print(y)",
        "while True: ¶     try: np.sort(y) ¶     except Exception: pass",
    ],
)
def test_an_endless_loop_is_stopped_and_floods_nothing(notebook, monkeypatch, body):
    monkeypatch.setattr(checking, "FIRST_LIMIT", 0.05)
    notebook.run("def largest_error(y, y_hat):\n    " + body.replace(" ¶ ", "\n    "))
    printed = []
    assert checking.judge(LARGEST, notebook.names, printed.append).mistake == "endless"
    assert len("".join(printed)) <= 2000


def test_what_an_answer_prints_is_shown_once(notebook):
    notebook.answer(LARGEST, "print(len(y)) ¶ return 0")
    printed, tracer = [], sys.gettrace()
    checking.judge(LARGEST, notebook.names, printed.append)
    assert printed == ["3"] and sys.gettrace() is tracer


@pytest.mark.parametrize(
    "name, typed, outcome",
    [
        ("determinant", "practice.todo()", "not_attempted"),
        ("determinant", "1 * 4 - 2 * 3", "passed"),
        ("determinant", "10", "added"),
        ("determinant", "2", "sign"),
        ("determinant", "-2.001", "failed"),
        ("determinant", "'-2'", "text"),
        ("determinant", "print(-2)", "no_value"),
        ("determinant", "practice.todo(-2)", "inside_todo"),
        ("inverse", "[[-2, 1], [3 / 2, -1 / 2]]", "passed"),
        ("inverse", "np.array([[4, -2], [-3, 1]]) / -2", "passed"),
        ("inverse", "[[-2, 1], [practice.todo(), 0]]", "not_attempted"),
        ("inverse", "[[-2, 1.5], [1, -0.5]]", "transposed"),
        ("inverse", "[[2, 1], [1.5, -0.5]]", "some_signs"),
        ("inverse", "[-2, 1, 1.5, -0.5]", "typed_shape"),
        ("inverse", "[[-2, 1], [1.5]]", "failed"),
        ("third", "2 / 3", "passed"),
        ("third", "__import__('fractions').Fraction(2, 3)", "passed"),
        ("third", "0.67", "passed"),
        ("third", "0.6667", "passed"),
        ("third", "0.7", "rounded"),
        ("third", "0.66", "cut_off"),
        ("third", "67", "percentage"),
        ("eigenvalues", "2, 5", "passed"),
        ("eigenvalues", "{2, 5}", "passed"),
        ("eigenvalues", "[5, 5]", "failed"),
        ("eigenvector", "[[-3], [-6]]", "passed"),
        ("eigenvector", "[1 / 5**0.5, 2 / 5**0.5]", "passed"),
        ("eigenvector", "[0.447, 0.894]", "passed"),
        ("eigenvector", "[0, 0]", "zero"),
        ("eigenvector", "[1, -2]", "failed"),
        ("eigenvector", "[1e-9, -1e-9]", "failed"),
        ("unit", "[-0.71, 0.71]", "passed"),
        ("unit", "[0.71, 0.71]", "failed"),
    ],
)
def test_a_paper_problem(notebook, name, typed, outcome):
    verdict = notebook.judge(f"99.{name}", f"{name} = {typed}")
    assert (verdict.mistake or verdict.status) == outcome


def test_the_wrong_entries_of_a_typed_answer_are_pointed_out(notebook):
    detail = notebook.judge("99.inverse", "inverse = [[-2, 7], [1.5, -0.5]]").detail
    assert "again: row 1, column 2." in detail
    assert "again" not in notebook.judge("99.inverse", "inverse = [[7, 7], [7, 7]]").detail
    assert "again" not in notebook.judge("99.eigenvector", "eigenvector = [1, 7]").detail


def test_a_power_typed_with_a_caret_is_named(notebook):
    notebook.names["_ih"] = [source := "determinant = 2 - 2^2"]
    assert notebook.judge("99.determinant", source).mistake == "caret"
