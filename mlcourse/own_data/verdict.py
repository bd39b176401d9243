"""Decide whether a model beats a baseline that ignores the features by more than luck."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import numpy as np
import pandas as pd
from sklearn.metrics import r2_score

from helpers.arrays import Array
from mlcourse.own_data import evidence, held_out
from mlcourse.own_data.held_out import Answers
from mlcourse.own_data.relevance import relevances
from mlcourse.own_data.splitting import sample, split_at_random, strata

if TYPE_CHECKING:
    from mlcourse.own_data.rows import OwnData

# "ranks": accuracy shows no gain, but the model tells the rarer classes from the others.
Outcome: TypeAlias = Literal["wins", "ranks", "too_close", "below_zero", "loses"]

# Folds share their training rows and the settings were chosen on them, so the bar is high.
LUCK = 0.003
LEAST_STRENGTH = 0.05
LEAST_R2 = 0.01
LOPSIDED = 1.3  # the largest class against an equal share
MAX_WEIGHED_CLASSES = 20
SUSPECTS, SUSPECT_ROWS = 6, 500
COMPARISON_ROWS = 20_000
DRAWS, DRAWN_UNITS, PERIODS = 400, 500, 10


@dataclass(frozen=True)
class Verdict:
    """The scores are accuracy or R². What could not be measured is None."""

    outcome: Outcome
    baseline_score: float
    test_score: float
    independent_rows: float  # what the rows behind the verdict are worth
    cv_score: float | None = None
    interval: tuple[float, float] | None = None  # 95%, for the test score
    p_value: float | None = None
    balanced_accuracy: float | None = None
    auc: float | None = None
    random_split_score: float | None = None  # if the split is in doubt
    recall_score: float | None = None  # of repeating a known subject's usual target
    leading_feature: str | None = None
    leading_share: float | None = None  # of the gain, which is lost without that feature
    predicted: Array = field(default_factory=lambda: np.empty(0), compare=False, repr=False)

    @property
    def beats_baseline(self) -> bool:
        return self.outcome in ("wins", "ranks")


def judge(own: OwnData, model: Any) -> Verdict:
    """Weigh the test rows and the folds together, and require the test rows to agree."""
    classes, X, y = weighed_classes(own), own.X_train, own.y_train
    test = held_out.answer(model, own.X_test, own.y_test, classes)
    folds = own.folds if held_out.can_refit(model) else []
    validated = [
        held_out.answer(held_out.refitted(model, X, y, fitted), X.iloc[rows], y[rows], classes)
        for fitted, rows in folds
    ]
    positions = np.concatenate([*(own.split.train[rows] for _, rows in folds), own.split.test])
    overall = _weigh(own, [*validated, test], positions)
    alone = _weigh(own, [test], own.split.test)
    agrees = alone.p_value < LUCK or alone.strength > overall.strength / 3
    is_real = overall.p_value < LUCK and overall.strength > LEAST_STRENGTH and agrees

    baseline = baseline_score(own)
    verdict = Verdict(
        outcome(own, test.score, baseline, is_real, is_real, alone.independent_rows),
        baseline,
        test.score,
        overall.independent_rows,
        cv_score=float(np.mean([fold.score for fold in validated])) if folds else None,
        interval=_interval(own, test),
        p_value=overall.p_value,
        balanced_accuracy=test.balanced_accuracy if test.has_classes else None,
        auc=test.auc if test.has_classes else None,
        predicted=test.predicted,
    )
    if own.split.is_in_doubt and folds:
        mixed, recalled = _at_random(own, model)
        verdict = replace(verdict, random_split_score=mixed, recall_score=recalled)
    if verdict.beats_baseline:
        name, share = _leading_feature(own, model, classes)
        verdict = replace(verdict, leading_feature=name, leading_share=share)
    return verdict


def outcome(
    own: OwnData, test: float, baseline: float, is_real: bool, ranks: bool, rows: float
) -> Outcome:
    """`is_real`: the gain is more than luck. `ranks`: so is the ranking of the classes."""
    if own.task == "classification":
        is_clear = test - baseline > np.sqrt(baseline * (1 - baseline) / rows)
        is_lopsided = baseline * len(np.unique(own.y_test)) >= LOPSIDED
        if ranks and is_lopsided and not (is_real and is_clear):
            return "ranks"
    elif baseline < test <= 0:
        return "below_zero"
    elif test < LEAST_R2:
        is_real = False
    return "loses" if not test > baseline else "wins" if is_real else "too_close"


def baseline_score(own: OwnData) -> float:
    """For classes, the best constant answer: the training rows' favorite may have gone rare."""
    if own.task == "classification":
        return commonest_share(own.y_test)
    return float(r2_score(own.y_test, np.full(len(own.y_test), own.y_train.mean())))


def commonest_share(y: Array) -> float:
    return float(np.bincount(pd.factorize(y)[0]).max() / len(y))


def weighed_classes(own: OwnData) -> Array:
    if own.task != "classification":
        return np.empty(0)
    return np.asarray(pd.Series(own.y_test).value_counts().index[:MAX_WEIGHED_CLASSES])


def _weigh(own: OwnData, parts: list[Answers], positions: Array) -> evidence.Evidence:
    truths, outputs = [part.truth for part in parts], [part.outputs for part in parts]
    return evidence.weigh(truths, outputs, own.split, positions)


def drawn_units(own: OwnData) -> Array:
    """Number the test rows by what a bootstrap must draw whole: subjects, periods or rows."""
    count, units = len(own.y_test), own.split.subjects(own.split.test)
    if not len(units):
        units = np.arange(count) * (PERIODS if own.time_ordered else count) // count
    return np.asarray(pd.factorize(units)[0] % DRAWN_UNITS)


def _interval(own: OwnData, test: Answers) -> tuple[float, float] | None:
    """Draw the test's subjects, periods or rows again, and see how the score varies."""
    count, units = len(test.y), drawn_units(own)
    if units.max() < 4:
        return None
    y = test.truth[:, 0] - test.truth[:, 0].mean()
    errors = test.predicted != test.y if test.has_classes else (test.predicted - test.y) ** 2
    sums = np.array([np.bincount(units, x) for x in (np.ones(count), errors, y, y**2)])
    draws = np.random.default_rng(own.seed).integers(sums.shape[1], size=(DRAWS, sums.shape[1]))
    rows, error, total, squares = sums[:, draws].sum(axis=2)
    scale = rows if test.has_classes else (squares - total**2 / rows).clip(min=1e-9 * y @ y)
    low, high = np.quantile(1 - error / scale, [0.025, 0.975])
    if test.has_classes:  # no error among n units still allows about 3 in n
        low = min(low, 0.05 ** (1 / (count if own.split.kind == "random" else sums.shape[1])))
    return float(low), float(high)


def _at_random(own: OwnData, model: Any) -> tuple[float, float | None]:
    """Score the same model on a random split, and a guess from the subject alone."""
    X, y = pd.concat([own.X_train, own.X_test]), np.concatenate([own.y_train, own.y_test])
    groups, has_classes = strata(y, own.task, len(y)), own.task == "classification"
    parts = split_at_random(groups, np.empty(0), min(len(own.y_test) / len(y), 0.5), own.seed)
    train, test = parts[0][:COMPARISON_ROWS], parts[1][: COMPARISON_ROWS // 4]
    predicted = held_out.refitted(model, X, y, train).predict(X.iloc[test])
    mixed = held_out.score(y[test], np.ravel(predicted), has_classes)
    if own.split.kind != "subjects":
        return mixed, None
    subjects = own.split.subjects(np.concatenate([own.split.train, own.split.test]))
    past = pd.DataFrame({"subject": subjects[parts[0]], "y": y[parts[0]]})
    if has_classes:
        counts = past.value_counts().reset_index()
        usual, otherwise = counts.groupby("subject")["y"].first(), past["y"].mode()[0]
    else:
        usual, otherwise = past.groupby("subject")["y"].mean(), past["y"].mean()
    recalled = usual.reindex(subjects[test], fill_value=otherwise).to_numpy()
    return mixed, held_out.score(y[test], recalled, has_classes)


def _leading_feature(own: OwnData, model: Any, classes: Array) -> tuple[str, float]:
    """Shuffle each of the likeliest features in turn, and see how much of the gain is lost."""
    names = list(own.X_train)
    if len(names) > SUSPECTS and own.task:
        found = relevances(own.X_train, own.y_train, own.task)
        names = sorted(names, key=lambda name: -found[name].share)[:SUSPECTS]
    groups = strata(own.y_test, own.task, len(own.y_test))
    rows = sample(groups, SUSPECT_ROWS, own.seed, at_least=SUSPECT_ROWS // 20)
    # A small test set is repeated, so that one lucky shuffle decides nothing.
    rows = np.tile(rows, max(1, SUSPECT_ROWS // 2 // len(rows)))
    X, truth = own.X_test.iloc[rows], held_out.truth_of(own.y_test[rows], classes)
    shuffle = np.random.default_rng(own.seed).permutation(len(rows))

    def gain(frame: pd.DataFrame) -> float:
        return evidence.correlation(truth, held_out.outputs_of(model, frame, classes))

    left = {}
    for name in names:
        shuffled = X.copy()
        shuffled[name] = X[name].array[shuffle]
        left[name] = gain(shuffled)
    name = min(left, key=lambda name: left[name])
    return name, float(np.clip(1 - left[name] / max(gain(X), 1e-9), 0, 1))
