import re
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from learning import Notebook, mlcourse
from mlcourse.learner.folder import find_copy, read_copy
from mlcourse.learner.privacy import without_folder, without_home
from mlcourse.learner.review import review_all
from mlcourse.learner.subjects import SUBJECTS
from small_course import SOLUTIONS, Small

ANSWER, CHECK = "exercise 01.largest_error", 'check("01.largest_error")'
RIGHT = SOLUTIONS["01.largest_error"]
WRONG = RIGHT.replace("max", "min")


def counts(result):
    return [int(n) for n in re.search(r"^01_\w+ +(.*)", result.stdout, re.M)[1].split()]


def test_a_finished_chapter_passes_and_is_not_changed(tmp_path):
    exercises = Notebook().count_exercises()
    path = Notebook().finish().as_colab_saves_it().save(tmp_path / "私の {copy}")
    before = path.read_bytes()
    result = mlcourse("check", "--chapter", "1", cwd=path.parent)
    assert (result.returncode, counts(result)[:3]) == (0, [exercises, 0, 0])
    assert path.read_bytes() == before and list(path.parent.iterdir()) == [path]


def test_each_kind_of_gap_is_named_under_what_it_costs(tmp_path):
    notebook = Small().write_note("summary", "Short. " + "あ" * 100)
    notebook.replace("y_hat):\n    return practice.todo()", "y_hat):\n    return )")
    notebook.add(5, "raise SystemExit(0)", "code")
    notebook.add(6, 'plt.xlabel(r"$\\bm{w}$")\nplt.show()', "code").save(tmp_path)
    Small("7").solve().save(tmp_path)
    (tmp_path / "02_nonlinear_regression.ipynb").write_text("{", encoding="utf-8")
    result = mlcourse("check", tmp_path)
    assert (result.returncode, counts(result)) == (1, [0, 1, 2, 7, 0])
    _, sent_back, practice, optional, _ = result.stdout.split("\n\n")
    for gap in [
        "7 of 100 characters. Repetition",
        "no discussion",
        "Cell 6 (raise SystemExit(0)) fails",
        "Cell 7 (plt.xlabel",
        "02_nonlinear_regression.ipynb cannot be read",
        "Chapters missing: 02_nonlinear_regression",
    ]:
        assert gap in sent_back
    for gap in ["failed: largest_error", "attempted: mse_gradient", "SyntaxError", "missing: 00_"]:
        assert gap in practice and gap not in sent_back
    assert "07_" in optional and "summary is empty" in optional


def test_unfinished_exercises_fail_the_check_but_send_no_report_back(tmp_path):
    Small().finish().replace(RIGHT, WRONG).save(tmp_path)
    result = mlcourse("check", tmp_path, "--chapter", "1")
    assert result.returncode == 1 and "Nothing that the report needs" in result.stdout
    assert re.search(r"Likely causes.*\n- 01.largest_error: \w", result.stdout)


def test_the_verdict_is_the_one_at_the_exercises_place(tmp_path):
    def finished():
        return Small().finish()

    other = "def largest_error(errors):\n    return max(errors)"
    cases = [
        (finished().add_below(CHECK, "largest_error = 3.0", "code"), "passed"),
        (finished().add_below(CHECK, other, "code"), "passed"),
        (finished().delete(CHECK).add(-2, "largest_error = 3.0", "code"), "passed"),
        (finished().replace(RIGHT, WRONG).add_below(CHECK, RIGHT, "code"), "passed"),
        (finished().add_below(ANSWER, WRONG, "code"), "failed"),
        (finished().delete(ANSWER).delete(CHECK), "not_attempted"),
    ]
    copies = [read_copy(each.save(tmp_path, f"{n}.ipynb")) for n, (each, _) in enumerate(cases)]
    reviews = review_all(copies, SUBJECTS["ml"], 60, for_report=False)
    assert [review.answers[1].judgment.status for review in reviews] == [s for _, s in cases]


def test_exercises_after_an_endless_loop_are_not_run(tmp_path):
    Small().finish().replace(RIGHT, "def largest_error(y, y_hat):\n  while 1: pass").save(tmp_path)
    result = mlcourse("check", tmp_path, "--chapter", "1", "--timeout", "4")
    assert (result.returncode, counts(result)[:4]) == (1, [1, 1, 0, 1])
    assert "The cell was still running" in result.stdout
    assert re.search(r"failed: largest_error.*not run.*: covariance_matrix", result.stdout, re.S)


def test_a_missing_file_is_one_gap_and_names_no_home_folder(tmp_path):
    Notebook().finish().replace('data_path = ""', 'data_path = "a.csv"').save(tmp_path / "copy")
    home = dict.fromkeys(["HOME", "USERPROFILE"], str(tmp_path))
    result = mlcourse("check", "--chapter", "1", cwd=tmp_path / "copy", **home)
    [line] = [line for line in result.stdout.splitlines() if "fails" in line]
    assert str(Path("~/copy/a.csv")) in line


@pytest.mark.parametrize(
    "spelling", ["C:\\Users\\花子\\", "C:\\\\Users\\\\花子\\\\", "c:/users/花子/"]
)
def test_a_windows_home_is_hidden_however_it_is_spelled(spelling):
    home, text = PureWindowsPath(r"C:\Users\花子"), f"No such file: '{spelling}a.csv'"
    assert re.fullmatch(r"No such file: '~[\\/]+a.csv'", without_home(text, home))
    assert without_folder(text, home) == "No such file: 'a.csv'"


@pytest.mark.parametrize("home", ["/home/al", "/"])
def test_other_paths_are_left_alone(home):
    text = "/home/alice/a.csv, https://example.invalid/home/al/, 1 / 2"
    assert without_home(text, PurePosixPath(home)) == text


def test_a_folder_without_chapters_is_refused(tmp_path):
    result = mlcourse("check", tmp_path)
    assert result.returncode == 2 and "mlcourse init" in result.stderr


def test_a_missing_photo_is_named_as_the_report_would_name_it(tmp_path):
    Small().write_note("discussion", "My working: ![notes](notes.jpg)").save(tmp_path)
    assert "notes.jpg" in mlcourse("check", "--chapter", "1", cwd=tmp_path).stdout


def test_untouched_chapters_take_one_line(tmp_path):
    for chapter in "0123456":
        Notebook(chapter).save(tmp_path)
    result = mlcourse("check", tmp_path)
    heading, sent_back, practice = result.stdout.split("\n\n")
    assert result.returncode == 1 and str(tmp_path) in heading
    assert re.fullmatch(r".*sent back:\n- Not started.*: 01_.*06_knn_kmeans\.", sent_back)
    assert practice.endswith(": 00_modeling_process.\n")


def test_a_copy_one_level_down_is_found_and_a_class_gets_its_pattern(tmp_path):
    for name in ("ann", "bob"):
        Notebook().save(tmp_path / name / "en")
        Notebook().save(tmp_path / "flat" / name)
    assert find_copy(tmp_path / "ann").path == tmp_path / "ann" / "en"
    refused = mlcourse("check", "flat", cwd=tmp_path)
    assert refused.returncode == 2 and refused.stderr.split()[-1] == str(Path("flat/*"))
    assert "0 of 2" in mlcourse("check", "flat/*", cwd=tmp_path).stdout
