"""Save the predictions and the model, and never over a file that someone else made or edited."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from mlcourse.files import matches_receipt, with_receipts, write_together
from mlcourse.project.wording import refusal

PREDICTIONS, MODEL = "predictions.csv", "model.joblib"


@dataclass(frozen=True)
class Delivery:
    folder: Path
    names: list[str]
    inputs: list[Path]

    def check(self) -> None:
        for name in self.names:
            if not self._may_replace(name):
                raise refusal("would_overwrite", path=self.folder / name)

    def write(self, contents: Mapping[str, bytes]) -> bool:
        """Say whether an earlier run's predictions were removed."""
        self.check()  # again: someone may have saved one while the models were compared
        # An earlier model's predictions would pass for this one's.
        earlier = self.folder / PREDICTIONS
        is_stale = PREDICTIONS not in contents and earlier.exists()
        is_stale = is_stale and self._may_replace(PREDICTIONS)
        files = {self.folder / name: content for name, content in contents.items()}
        try:
            write_together(with_receipts(files))
            if is_stale:
                earlier.unlink()
        except OSError as error:
            raise refusal("cannot_write", path=self.folder.absolute(), cause=error) from error
        return is_stale

    def _may_replace(self, name: str) -> bool:
        path = self.folder / name
        is_input = path.exists() and any(map(path.samefile, filter(Path.exists, self.inputs)))
        return not is_input and matches_receipt(path)
