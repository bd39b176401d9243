import ast
import sys

import nbformat
import pytest

from helpers.language import InputError
from learning import Notebook, mlcourse
from mlcourse.chapters import all_chapters
from mlcourse.learner.folder import read_copy, usual_folder
from mlcourse.learner.home import default_folder
from mlcourse.learner.start import fresh_copy, study


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_default_copy_is_in_the_home_folder(tmp_path):
    home = dict.fromkeys(["HOME", "USERPROFILE"], str(tmp_path))
    assert mlcourse("init", "--lang", "ja", cwd=tmp_path, **home).returncode == 0
    for chapter in all_chapters():
        copy = read_copy(tmp_path / "mlcourse" / "ja" / chapter.file_name)
        assert (copy.chapter, copy.language, copy.edited) == (chapter, "ja", False)
    assert "未着手" in mlcourse("check", cwd=tmp_path, **home).stdout


def test_commands_speak_the_language_of_the_only_copy(tmp_path):
    def said(*arguments):
        result = mlcourse(*arguments, **dict.fromkeys(["HOME", "USERPROFILE"], str(tmp_path)))
        return result.stdout + result.stderr

    Notebook("1", "ja").save(tmp_path / "mlcourse" / "ja")
    assert "線形回帰" in said("list", "1") and "模擬試験" in said("--help")
    assert "--chapter A1 と指定" in said("check", "A1")
    assert "Linear regression" in said("list", "1", "--lang", "en")
    Notebook("1").save(tmp_path / "mlcourse" / "en")
    assert "Linear regression" in said("list", "1")


@pytest.mark.parametrize("sign", [".git", "pyproject.toml"])
def test_a_new_copy_stays_out_of_a_clone_and_an_old_one_is_still_found(tmp_path, monkeypatch, sign):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.chdir(tmp_path)
    old = Notebook("1", "ja").save(tmp_path / "mlcourse" / "ja").parent
    (tmp_path / "mlcourse" / sign).touch()
    assert default_folder("ja") == usual_folder(None) == old
    new = default_folder("en")
    assert new == tmp_path / "mlcourse-study" / "en"
    Notebook().save(new)
    (tmp_path / "mlcourse" / sign).unlink()
    assert usual_folder("en") == new


def test_only_missing_chapters_are_added(tmp_path):
    Notebook("1").finish().save(tmp_path, "Copy of my work.ipynb")
    (tmp_path / all_chapters()[0].file_name).write_text("damaged, but mine", encoding="utf-8")
    before = contents(tmp_path)
    assert mlcourse("init", tmp_path).returncode == 0
    assert contents(tmp_path).items() >= before.items()
    assert len(contents(tmp_path)) == len(all_chapters())


def test_a_folder_of_the_other_language_is_refused(tmp_path):
    Notebook("1", "ja").save(tmp_path)
    result = mlcourse("init", tmp_path)
    assert result.returncode == 2 and "--lang ja" in result.stderr
    assert len(contents(tmp_path)) == 1


def test_the_install_cell_holds_its_source_as_text(tmp_path):
    source = "git+https://example.invalid/a\"b'{c} $(d)\\.git"
    assert mlcourse("init", tmp_path, "--install-from", source).returncode == 0
    path = tmp_path / all_chapters()[1].file_name
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    nodes = ast.walk(ast.parse(notebook.cells[0].source))
    assert source in [node.value for node in nodes if isinstance(node, ast.Constant)]
    assert not read_copy(path).edited


def test_the_install_cell_is_folded_under_a_title_in_the_copys_language():
    cell = nbformat.reads(fresh_copy(all_chapters()[1], "ja", "course.whl"), 4).cells[0]
    assert cell.source.startswith("# @title 最初に") and cell.metadata.cellView == "form"


def test_lab_without_jupyterlab_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "jupyterlab", None)
    with pytest.raises(InputError, match="pip install jupyterlab"):
        study(tmp_path, "en", [])


@pytest.mark.parametrize("mark", ["papermill", "mlcourse_run"])
def test_a_runs_output_does_not_stand_in_for_the_copy(tmp_path, monkeypatch, mark):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.chdir(tmp_path)
    output = Notebook("4")
    output.content["metadata"][mark] = {}
    output.save(tmp_path, "out.ipynb")
    assert usual_folder(None) == tmp_path
    copy = Notebook().save(tmp_path / "mlcourse" / "en").parent
    assert usual_folder(None) == copy
    Notebook().save(tmp_path)
    assert usual_folder(None) == tmp_path
