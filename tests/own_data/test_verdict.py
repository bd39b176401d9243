"""Noise does not beat the baseline, a signal does, and the scores are scikit-learn's."""

import pickle

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import balanced_accuracy_score, roc_auc_score
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

from benchmarks.verdict import KINDS, wins
from helpers.language import InputError, set_language
from in_process import Run, recording
from mlcourse.own_data import evidence
from mlcourse.own_data.splitting import Split

pytestmark = pytest.mark.filterwarnings("error", "ignore::DeprecationWarning:sklearn.*")
METHODS = {
    "logistic": (LogisticRegression(), {}),
    "svm": (SVC(), {"gamma": [0.001, 0.5]}),
    "neighbors": (KNeighborsClassifier(), {"n_neighbors": [3, 81]}),
    "bayes": (GaussianNB(), {}),
}


def customers(rng, effect):
    """About one in twenty leaves, and hardly anyone is more likely to leave than to stay."""
    a, b = rng.normal(size=(2, 1500))
    left = rng.random(1500) < expit(effect * a - 3.6)
    return pd.DataFrame({"a": a, "b": b, "y": np.where(left, "left", "stayed")})


@pytest.mark.parametrize("kind", KINDS)
def test_a_few_tables_of_the_simulation(kind, tmp_path):
    # Seed 3 is kNN on classes, which noise tempts most, and 0 is a linear model on a quantity.
    assert wins(kind, 3, False, tmp_path) is False and wins(kind, 0, True, tmp_path)


@pytest.mark.parametrize("classes", [False, True])
def test_the_recorded_scores_are_scikit_learns(prepare, table, classes):
    own, _ = prepare(table.assign(y=np.where(table.y > 0, "p", "q")) if classes else table)
    pipeline = make_pipeline(own.preprocessor(), LogisticRegression() if classes else Ridge())
    search = GridSearchCV(pipeline, {}, cv=own.folds, scoring=own.scoring)
    search.fit(own.X_train, own.y_train)
    with recording(run := Run()):
        own.conclude(search, best=3)
    expected = {"rows_used": 200, "best": 3, "beats_baseline": True}
    expected |= {"cv_score": search.best_score_, "test_score": search.score(own.X_test, own.y_test)}
    if classes:
        y, X = own.y_test, own.X_test
        expected["test_auc"] = roc_auc_score(y, search.predict_proba(X)[:, 1])
        expected["test_balanced_accuracy"] = balanced_accuracy_score(y, search.predict(X))
    assert {name: run.results[name] for name in expected} == pytest.approx(expected)
    low, high = own.verdict.interval
    assert expected["test_score"] - 0.25 < low < expected["test_score"] < high <= 1


@pytest.mark.parametrize("effect", [0, 1.2])
@pytest.mark.parametrize("name", METHODS)
def test_any_classifier_that_finds_a_rare_class_is_recognized(prepare, conclude, rng, name, effect):
    own, _ = prepare(customers(rng, effect))
    method, grid = METHODS[name]
    verdict, text = conclude(own, method, **grid)
    assert verdict.test_score == pytest.approx(verdict.baseline_score, abs=0.01)
    assert verdict.beats_baseline == ("accuracy hides it" in text) == bool(effect)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("method", [SVC(), KNeighborsClassifier(4)], ids=["svm", "neighbors"])
def test_the_judged_answers_are_the_models_own(prepare, table, method, classes):
    own, _ = prepare(table.assign(y=pd.qcut(table.y, classes, list("rpq")[:classes])))
    model = make_pipeline(own.preprocessor(), method).fit(own.X_train, own.y_train)
    own.conclude(model)
    assert list(own.y_predicted) == list(model.predict(own.X_test))


def test_a_very_rare_class_is_weighed_fairly(rng):
    split = Split("random", "", "measured", *[np.empty(0)] * 3)
    truth = np.arange(20_000)[:, np.newaxis] < 20
    found = evidence.weigh([truth], [1.3 * truth + rng.normal(size=truth.shape)], split, truth)
    assert found.correlation < 0.05 and found.strength > 0.5 and found.p_value < 1e-4
    one_hit = np.roll(truth, 19)  # as happens to one guesser in fifty
    assert evidence.weigh([truth], [one_hit], split, truth).p_value > 0.003


def test_a_sample_keeps_enough_of_a_rare_class_but_the_test_stays_in_proportion(prepare, rng):
    frame = pd.DataFrame({"a": rng.normal(size=10_000), "y": rng.permutation(10_000) < 50})
    own, _ = prepare(frame.astype({"y": int}), max_rows=2_000)
    assert (own.y_train.sum(), own.y_test.sum(), len(own.y_test)) == (40, 5, 1_000)


def test_the_baseline_cannot_fall_below_chance(prepare, conclude, table, rng):
    y = rng.random(200) < np.linspace(0.1, 0.9, 200)
    own, _ = prepare(table.assign(date=pd.date_range("2024", periods=200), y=y))
    verdict, _ = conclude(own)
    assert verdict.baseline_score == pytest.approx(y[160:].mean()) and y[:160].mean() < 0.5
    assert not verdict.beats_baseline


@pytest.mark.parametrize("language", ["en", "ja"])
def test_where_the_data_cannot_tell_both_scores_are_given(
    prepare, conclude, patients, walks, language
):
    set_language(language)
    frame, who = patients()
    for rows, method in [
        (frame.assign(患者=who + 1), KNeighborsClassifier(1)),
        (frame, KNeighborsClassifier(1)),
        (frame.sample(frac=1, random_state=0), KNeighborsClassifier(1)),
        (walks, KNeighborsRegressor(1)),
    ]:
        verdict, text = conclude(prepare(rows)[0], method)
        assert verdict.random_split_score > 0.8 > verdict.test_score
        assert f" {verdict.random_split_score:.3f}" in text and not verdict.beats_baseline


def test_a_declared_split_has_one_score(prepare, conclude, patients):
    frame, who = patients()
    verdict, _ = conclude(prepare(frame.assign(who=who), group="who")[0])
    assert verdict.random_split_score is None and 20 < verdict.independent_rows < 40


def test_the_feature_that_carries_the_gain_is_named(prepare, conclude, rng):
    frame = pd.DataFrame(rng.normal(size=(300, 12))).add_prefix("x")
    frame["y"] = frame.x0 + frame.x1 + frame.x2 + frame.x3 + rng.normal(size=300)
    frame["refund"] = frame.y + 0.2 * rng.normal(size=300)
    assert "Most of the gain comes from refund" in conclude(prepare(frame)[0])[1]
    assert "No one feature" in conclude(prepare(frame, exclude="refund")[0])[1]


def test_a_class_that_appears_only_after_training(prepare, conclude, table):
    y = np.where(table.index >= 190, "new", np.where(table.a > 0, "high", "low"))
    own, text = prepare(table.assign(date=pd.date_range("2024", periods=200), y=y))
    assert "only in the test rows" in text
    assert 0.5 < conclude(own)[0].balanced_accuracy <= 2 / 3


def test_as_many_classes_as_the_rows_allow(prepare, conclude, rng):
    codes = np.arange(300) % 60
    points = rng.normal(size=(60, 6))[codes] + 0.1 * rng.normal(size=(300, 6))
    own, _ = prepare(pd.DataFrame(points).add_prefix("x").assign(y=[f"kind {c}x" for c in codes]))
    verdict, _ = conclude(own, LogisticRegression(C=10))
    assert verdict.beats_baseline and verdict.balanced_accuracy > 0.8


def test_a_predictor_that_cannot_be_refitted_is_judged_on_the_test_rows(prepare, table):
    class Rule:
        def predict(self, X):
            return 2 * X["a"]

    own, _ = prepare(table)
    own.conclude(Rule())
    assert own.verdict.beats_baseline and own.verdict.cv_score is None


def test_without_a_target_there_are_results_and_no_verdict(prepare, table):
    own, _ = prepare(table, target="")
    with recording(run := Run()):
        own.conclude(clusters=3)
    assert run.results == {"rows_used": 200, "clusters": 3} and "no verdict" in run.text
    with pytest.raises(InputError, match="without a target"):
        own.conclude(Ridge())


def test_the_cap_on_columns_spares_the_feature_that_matters(prepare, rng):
    frame = pd.DataFrame(rng.choice(list("abcde"), (500, 40))).add_prefix("grade")
    district = rng.integers(70, size=500)
    frame["district"] = [chr(0x4E00 + n) + "区" for n in district]
    own, _ = prepare(frame.assign(y=rng.normal(size=70)[district] + 0.2 * rng.normal(size=500)))
    model = make_pipeline(own.preprocessor(), Ridge(0.1)).fit(own.X_train, own.y_train)
    assert model.score(own.X_test, own.y_test) > 0.8


def test_codes_can_be_declared_categories(prepare, conclude, table, rng):
    pref = rng.integers(1, 21, size=200)
    table = table.assign(pref=pref, y=rng.normal(size=21)[pref] + 0.4 * table.y)
    own, _ = prepare(table, categorical="pref")
    assert own.categorical == ["pref"] and conclude(own)[0].test_score > 0.7


def test_sampling_keeps_rows_and_targets_together(prepare, table):
    own, text = prepare(table.assign(y=table.a * table.b), max_rows=100, tuning_rows=50)
    np.testing.assert_allclose(own.X_train.a * own.X_train.b, own.y_train)
    np.testing.assert_allclose(table.a[own.split.train], own.X_train.a)
    assert (own.rows_used, len(own.X_train), own.smallest_fold) == (200, 100, 40)
    assert "100 of the 160" in text and "50 of the 100" in text


def test_a_model_predicts_new_rows_and_needs_nothing_of_the_course(prepare, table, rng):
    table = table.assign(id=np.arange(200), zip=rng.choice([7, 12, np.nan], 200), town="Nara")
    own, _ = prepare(table.assign(town=table.town.mask(table.a > 0, "Uji")))
    model = make_pipeline(own.preprocessor(), Ridge()).fit(own.X_train, own.y_train)
    saved = pickle.dumps(model)
    assert b"mlcourse" not in saved and own.columns.identifiers == ["id"]
    rows = own.source.read().frame.iloc[own.split.test]
    for count in (1, 40):
        again = pickle.loads(saved).predict(own.columns.apply(rows[:count]))
        np.testing.assert_allclose(again, model.predict(own.X_test)[:count])


# A notebook copied from version 0.1 hands over scores instead of a model.


@pytest.mark.parametrize(("cv", "beats"), [(0.5, False), (0.68, True)])
def test_a_lucky_test_score_needs_the_folds_to_agree(prepare, table, cv, beats):
    own, _ = prepare(table.assign(y=np.arange(200) % 2))
    own.conclude(baseline_score=0.5, cv_score=cv, test_score=0.7)
    assert own.verdict.beats_baseline == beats


def test_scores_alone_are_weighed_by_subjects_and_against_chance(prepare, patients, table):
    frame, who = patients(20, 30)
    own, _ = prepare(frame.assign(who=who + 1))
    own.conclude(baseline_score=0.5, cv_score=0.6, test_score=0.8, test_balanced_accuracy=0.8)
    assert not own.verdict.beats_baseline
    own, _ = prepare(table.assign(y=np.arange(200) % 2))
    own.conclude(baseline_score=0.17, cv_score=0.5, test_score=0.46)
    assert not own.verdict.beats_baseline


def test_scores_alone_can_show_a_rare_class(prepare, rng, capsys):
    own, _ = prepare(customers(rng, 1.2))
    own.conclude(baseline_score=0.95, test_score=0.95)
    assert "can hide a model" in capsys.readouterr().out
    own.conclude(baseline_score=0.95, test_score=0.95, test_balanced_accuracy=0.75)
    assert own.verdict.outcome == "ranks"
