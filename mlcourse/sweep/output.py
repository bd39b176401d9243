"""Write a sweep's files, and never over a file that a sweep did not write."""

from collections.abc import Iterable
from pathlib import Path

from helpers.language import InputError
from mlcourse.files import matches_receipt, with_receipts, write_together
from mlcourse.language import message
from mlcourse.run.output import prepare_folder

NAMES = ("sweep.csv", "sweep.png")


def claim(out: Path, data_files: Iterable[Path]) -> None:
    """Find out before the work whether its results may be written."""
    prepare_folder(out)
    for data in data_files:
        if any(map(data.samefile, _present(out))):
            raise InputError(message("run.would_overwrite_data", path=data))
    _refuse_foreign_files(out)


def write_files(out: Path, csv: bytes, png: bytes | None) -> list[Path]:
    """Replace an earlier sweep's files. Its picture goes even if this sweep has none."""
    _refuse_foreign_files(out)  # again: someone may have saved one during the sweep
    files = {
        out / name: content for name, content in zip(NAMES, (csv, png), strict=True) if content
    }
    write_together(with_receipts(files))
    for path in set(_present(out)) - set(files):
        path.unlink()
    return list(files)


def _present(out: Path) -> list[Path]:
    return [out / name for name in NAMES if (out / name).exists()]


def _refuse_foreign_files(out: Path) -> None:
    for path in _present(out):
        if not matches_receipt(path):
            raise InputError(message("run.would_overwrite", path=path))
