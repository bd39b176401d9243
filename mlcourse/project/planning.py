"""A project's steps around the notebook's own: refuse early, examine the winner, hand it over."""

import io
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import joblib
import numpy as np
import pandas as pd
import sklearn

from mlcourse import destination
from mlcourse.own_data import OwnData, held_out
from mlcourse.own_data.wording import listing
from mlcourse.project import entrants, predictions
from mlcourse.project.delivery import MODEL, PREDICTIONS, Delivery
from mlcourse.project.findings import Findings, examine
from mlcourse.project.metric import Metric, choose_metric
from mlcourse.project.portable import with_reader
from mlcourse.project.summary import half_page
from mlcourse.project.wording import say
from mlcourse.results import record
from mlcourse_tables import NewRows, Table, full_path


@dataclass(frozen=True, eq=False, repr=False)
class Project:
    own: OwnData
    metric: Metric
    table: Table
    new: NewRows
    delivery: Delivery | None  # None if nothing is to be saved

    def suitable(self, models: Mapping[str, Any]) -> dict[str, Any]:
        """Keep the models that suit the table, and say why the others sit out."""
        reasons = {name: entrants.objection(self.own, model) for name, model in models.items()}
        for key in dict.fromkeys(filter(None, reasons.values())):
            print(say(key, names=listing(name for name in models if reasons[name] == key)))
        return {name: model for name, model in models.items() if not reasons[name]}

    def threshold_for(self, model: Any) -> float:
        """The threshold that scores best over the validation rows of all the folds."""
        X, y, folds = self.own.X_train, self.own.y_train, self.own.folds
        chances = [
            self.metric.chance(held_out.refitted(model, X, y, fitted), X.iloc[rows])
            for fitted, rows in folds
        ]
        validated = np.concatenate([rows for _, rows in folds])
        return self.metric.best_threshold(y[validated], np.concatenate(chances))[0]

    def test(self, model: Any) -> Findings:
        """Judge a model that was fitted on the training rows, and record its scores."""
        print(say("testing"))
        *_, innermost = entrants.layers(model)
        self.own.conclude(model, best_model=type(innermost).__name__)
        assert self.own.verdict
        found = examine(self.own, self.own.verdict, self.metric, model)
        record(metric=self.metric.name, test_metric=found.score, baseline_metric=found.baseline)
        return found

    def deliver(self, model: Any) -> pd.DataFrame | None:
        """Predict the new rows, and save them and the model. Return the first predictions."""
        count = len(self.new.frame)
        record(rows_predicted=count)
        predicted = predictions.predict(self.own, self.new, model) if count else None
        if self.delivery:
            self._save(self.delivery, model, predicted)
        else:
            print(say("not_saved"))
        return None if predicted is None else predicted.head()

    def summary(self, name: str, model: Any, found: Findings) -> str:
        return half_page(self.own, self.metric, found, name, model, self.table.row_numbers)

    def _save(self, delivery: Delivery, model: Any, predicted: pd.DataFrame | None) -> None:
        portable, unread = with_reader(model, self.table, self.own.columns)
        saved = io.BytesIO()
        joblib.dump(portable, saved, compress=3)
        contents = {MODEL: saved.getvalue()}
        if predicted is not None:
            contents[PREDICTIONS] = predictions.as_csv(predicted)
        if delivery.write(contents):
            print(say("removed_rows", path=delivery.folder / PREDICTIONS))
        if predicted is not None:
            print(say("saved_rows", rows=len(predicted), path=delivery.folder / PREDICTIONS))
            if guarded := predictions.guarded_columns(predicted):
                print(say("guarded", names=listing(guarded)))
        print(say("saved_model", path=delivery.folder / MODEL, version=sklearn.__version__))
        if unread:
            print(say("plain_numbers", names=listing(unread)))


def plan(own: OwnData, metric: str, predict_path: str) -> Project:
    """Check the metric, the new rows and the files to write, before anything slow is fitted."""
    chosen, table = choose_metric(own, metric), own.source.read()
    new = predictions.read_new_rows(own, table, predict_path)
    count, delivery = len(new.frame), None
    inputs = [full_path(path) for path in (own.source.data_path, predict_path) if path]
    if inputs and (folder := destination.folder()):
        delivery = Delivery(folder, [MODEL, PREDICTIONS] if count else [MODEL], inputs)
        delivery.check()
    print(say("compared_by", metric=say(chosen.name), name=chosen.name))
    print(say("from_file" if predict_path else "from_blanks" if count else "no_rows", rows=count))
    if count:
        for note in [*new.notes, *predictions.cautions(own, own.columns.apply(new.frame))]:
            print(f"- {note}")
    return Project(own, chosen, table, new, delivery)
