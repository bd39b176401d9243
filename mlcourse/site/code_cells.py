"""A code cell and its outputs as HTML."""

from collections.abc import Iterator
from typing import Any

from mlcourse import manifest
from mlcourse.language import message
from mlcourse.manifest import Cell, source_of
from mlcourse.site.frames import Slider
from mlcourse.site.markup import prose, render
from mlcourse.site.pictures import Pictures, describe


def code_html(cell: Cell, pictures: Pictures, slider: Slider | None) -> str:
    code, summary = manifest.without_exercise_markers(source_of(cell)), None
    if manifest.is_folded(code):
        title, _, code = code.partition("\n")
        summary = title.removeprefix("# @title").strip()
    elif cell["metadata"]["tags"][0] == "setup":  # a phone's screenful of imports
        summary = message("site.imports")
    # Until the exercises are solved, such a cell prints only that they are not.
    waits = "if practice.solved(" in code
    outputs = "" if waits else "".join(_outputs(cell, pictures, slider))
    return render("code_cell.html", code=code, summary=summary, outputs=outputs)


def _outputs(cell: Cell, pictures: Pictures, slider: Slider | None) -> Iterator[str]:
    alt = cell["metadata"].get("alt", "")
    # What the slider's function printed is shown with each frame.
    repeated = slider.frames[slider.start]["printed"] if slider else ""
    figures = [output for output in cell["outputs"] if "image/png" in output.get("data", {})]
    for output in cell["outputs"]:
        data: dict[str, Any] = output.get("data") or {"text/plain": output.get("text", "")}
        if slider and figures and output is figures[-1]:
            yield _slider_html(slider, pictures, alt)
        elif "image/png" in data:
            picture = pictures.add_png("".join(data["image/png"]))
            yield render("figure.html", picture=picture, alt=alt)
        elif markup := data.get("text/html") or data.get("text/markdown"):
            yield f'<div class="result">{prose(_without_gaps(markup, "text/html" in data))}</div>'
        elif text := "".join(data.get("text/plain", "")).replace(repeated, "", 1).rstrip():
            yield render("printed.html", text=text)


def _without_gaps(markup: list[str] | str, is_html: bool) -> str:
    """In Markdown, a blank line would end a block of HTML."""
    lines = "".join(markup).splitlines()
    return "\n".join(line for line in lines if line.strip() or not is_html)


def _slider_html(slider: Slider, pictures: Pictures, alt: str) -> str:
    files = [slider.folder / frame["file"] for frame in slider.frames]
    printed = [frame["printed"].rstrip() for frame in slider.frames]
    return render(
        "slider.html",
        controls=slider.controls,
        frames=list(zip(map(pictures.add_file, files), printed, strict=True)),
        picture=describe(files[slider.start]),
        printed=printed[slider.start],
        alt=alt,
    )
