import itertools

import pytest
from PIL import Image

from helpers.language import InputError
from mlcourse.site import frames
from mlcourse.site.recorder import recording
from small_book import FIRST, LEVELS, SLIDER, install


def test_every_position_has_its_own_frame_until_the_code_changes(tmp_path, monkeypatch):
    install(tmp_path / "notebooks", monkeypatch)
    sliders = frames.draw_frames([FIRST], tmp_path / "cache")
    slider = next(iter(sliders.values()))
    positions = list(itertools.product(range(4), LEVELS))
    for (step, level), frame in zip(positions, slider.frames, strict=True):
        with Image.open(slider.folder / frame["file"]) as image:
            assert image.getpixel((50, 50)) == (step * 50, level, 0)
        assert frame["printed"] == f"sum {step + level}\n"
    assert positions[slider.start] == (1, 100)

    asked = []
    monkeypatch.setattr(frames, "execute_all", lambda jobs, timeout: asked.extend(jobs) or [])
    assert frames.draw_frames([FIRST], tmp_path / "cache") == sliders and not asked
    install(tmp_path / "notebooks", monkeypatch, SLIDER.replace("* 50", "* 40"))
    with pytest.raises(InputError, match="never calls"):
        frames.draw_frames([FIRST], tmp_path / "cache")
    assert len(asked) == 2


def test_new_data_redraws_the_frames_and_a_new_readme_does_not(tmp_path, monkeypatch):
    monkeypatch.setattr("helpers.DATA_FOLDER", tmp_path)
    before = frames._surroundings.__wrapped__()
    for name, same in (("README.md", True), ("table.csv", False)):
        (tmp_path / name).write_text("new", "utf-8")
        assert (frames._surroundings.__wrapped__() == before) is same


@pytest.mark.parametrize(("stops", "fault"), [(40, "1600 positions"), (2, "shows 0 figures")])
def test_a_slider_that_cannot_have_all_its_frames_is_refused(stops, fault, tmp_path):
    with pytest.raises(InputError, match=fault):
        recording(str(tmp_path))(lambda a=0, b=0: None, a=range(stops), b=range(stops))
    assert not list(tmp_path.iterdir())
