import csv
import re

from learning import mlcourse
from small_course import Small


def test_a_class_is_tabled_and_a_broken_copy_stops_no_other(tmp_path):
    signed = ("np.abs(y - y_hat).max()", "(y - y_hat).max()")
    Small().finish().save(tmp_path / "=1+1")
    Small().finish().replace(*signed).save(tmp_path / "007")
    Small().solve().replace(*signed).save(tmp_path / "花子")
    Small().finish().add(2, "import os; os._exit(1)", "code").save(tmp_path / "crash")
    Small().save(tmp_path / "damaged").write_text("{", encoding="utf-8")
    names = ["=1+1", "007", "花子", "crash", "damaged", "absent"]
    result = mlcourse("check", *names, "--chapter", "1", "--csv", "class.csv", cwd=tmp_path)

    assert result.returncode == 1 and "2 of 6" in result.stdout
    assert re.search(r"^007 +o +x +o ", result.stdout, re.M)
    assert re.search(r"^- 2  01.largest_error  \[[\w-]+\] \w", result.stdout, re.M)
    with (tmp_path / "class.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [
        (r["learner"], r["01.largest_error"], r["report_ready"], r["all_done"]) for r in rows
    ] == [
        ("'=1+1", "passed", "1", "1"),
        ("'007", "failed", "1", "0"),
        ("花子", "failed", "0", "0"),
        ("crash", "not_run", "0", "0"),
        ("damaged", "", "0", "0"),
        ("absent", "", "0", "0"),
    ]
    assert rows[1]["mistakes"].startswith("01.largest_error: ")
    assert "cannot be read" in rows[4]["gaps"]


def test_alike_folders_are_told_apart_and_only_our_own_table_is_replaced(tmp_path):
    def check():
        return mlcourse("check", "a/en", "b/en", "a/en", "--csv", table, cwd=tmp_path)

    table = tmp_path / "class.csv"
    for name in "ab":
        Small().save(tmp_path / name / "en")
    assert [check().returncode for _ in range(2)] == [1, 1]
    text = table.read_text(encoding="utf-8-sig")
    assert [row["learner"] for row in csv.DictReader(text.splitlines())] == ["a/en", "b/en"]
    table.write_text(graded := text.replace("not_attempted", "excused", 1), encoding="utf-8")
    assert graded != text
    assert check().returncode == 2 and table.read_text(encoding="utf-8") == graded


def test_a_missing_photo_holds_a_report_back_alone_and_in_a_class(tmp_path):
    Small().finish().add_below("mlcourse: discussion", "![](gone.jpg)").save(tmp_path)
    alone = mlcourse("check", tmp_path, "--chapter", "1")
    assert alone.returncode == 1 and re.search(r"sent back:\n01_.*\n- .*gone.jpg", alone.stdout)
    in_class = mlcourse("check", tmp_path, "--chapter", "1", "--csv", tmp_path / "class.csv")
    assert in_class.returncode == 1 and "0 of 1" in in_class.stdout
