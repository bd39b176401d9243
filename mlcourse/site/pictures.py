"""Figures as small files, each named by its content."""

import base64
import io
import shutil
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from mlcourse.files import digest, write_atomically

FOLDER = "figures"


@dataclass(frozen=True)
class Picture:
    address: str  # from a page
    width: int
    height: int


def save_figure(png: str, folder: Path) -> Path:
    """Store a cell's figure with 256 colors, which takes about a third of the bytes."""
    path = folder / f"{digest(png.encode())}.webp"
    if not path.exists():
        image = Image.open(io.BytesIO(base64.b64decode(png))).convert("RGB")
        packed = io.BytesIO()
        image.quantize(256).save(packed, "webp", lossless=True, method=1, quality=20)
        write_atomically(path, packed.getvalue())
    return path


class Pictures:
    """The figures of one language's book. A cache saves packing them again at each build."""

    def __init__(self, book: Path, cache: Path | None = None) -> None:
        self.folder = book / FOLDER
        self.packed = (cache or book) / FOLDER
        self.folder.mkdir(parents=True)

    def add_png(self, png: str) -> Picture:
        path = save_figure(png, self.packed)
        self.add_file(path)
        return describe(path)

    def add_file(self, path: Path) -> str:
        """Return its address."""
        if not (self.folder / path.name).exists():
            shutil.copyfile(path, self.folder / path.name)
        return f"{FOLDER}/{path.name}"


def describe(path: Path) -> Picture:
    with Image.open(path) as image:
        return Picture(f"{FOLDER}/{path.name}", *image.size)
