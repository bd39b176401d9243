"""Whether rows depend on each other is measured, whatever the columns are called."""

import numpy as np
import pandas as pd
import pytest
from sklearn.naive_bayes import GaussianNB

from helpers.language import InputError
from mlcourse import practice
from mlcourse.own_data import identifiers, likeness

pytestmark = pytest.mark.filterwarnings("error")
MONTHS = np.array("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split())  # noqa: SIM905
DAYS = np.arange(400)
LABELS = {
    "numbers": lambda who: who + 101,
    "scattered numbers": lambda who: who**3 * 7919 % 90_001,
    "numbered": lambda who: [f"P{n}" for n in who],
    "names": lambda who: [f"{chr(0x4E00 + 7 * n)}田" for n in who],
    "prefix": lambda who: [f"take_P{n:02}_{row}" for row, n in enumerate(who)],
    "prefix with no separator": lambda who: [f"S{n}T{row}" for row, n in enumerate(who)],
}
CLOCKS = {
    "day numbers": DAYS + 1,
    "weeks": [f"{2015 + n // 52}-W{n % 52 + 1}" for n in DAYS],
    "dates": pd.date_range("2024", periods=400),
}


def shared(own, units):
    return set(units[own.split.train]) & set(units[own.split.test])


@pytest.mark.parametrize("shuffled", [False, True])
@pytest.mark.parametrize("count", [8, 24])
@pytest.mark.parametrize("label", LABELS)
def test_subjects_stay_together_under_any_name(prepare, patients, rng, label, count, shuffled):
    frame, who = patients(count)
    order = rng.permutation(len(who)) if shuffled else np.arange(len(who))
    own, text = prepare(frame.assign(謎=LABELS[label](who)).iloc[order])
    assert (own.split.kind, own.split.column) == ("subjects", "謎")
    assert not shared(own, who[order]) and "set group to" in text
    trained = who[order][own.split.train]
    assert all(set(trained[fit]).isdisjoint(trained[scored]) for fit, scored in own.folds)


@pytest.mark.parametrize("by_class", [False, True])
def test_subjects_that_no_column_marks_are_found_as_runs(prepare, patients, by_class):
    frame, who = patients()
    frame = frame.sort_values("y", kind="stable") if by_class else frame
    own, _ = prepare(frame)
    assert own.split.kind == "runs" and not shared(own, who[frame.index])


@pytest.mark.parametrize(("count", "each"), [(12, 20), (60, 5), (150, 2), (800, 3)])
def test_shuffled_subjects_that_no_column_marks_are_found_as_clumps(prepare, patients, count, each):
    frame, who = patients(count, each, blur=0.02)
    frame = frame.sample(frac=1, random_state=0)
    own, text = prepare(frame)
    assert own.split.kind == "clumps" and "set group to" in text
    assert len(shared(own, who[frame.index])) <= count / 200
    assert prepare(frame, group="none")[0].split.kind == "random"


def test_clumps_that_come_back_over_time(prepare, patients, rng):
    frame = patients(blur=0.05)[0].sample(frac=1, random_state=0)
    frame["date"] = pd.date_range("2024", periods=240)
    assert prepare(frame)[0].split.kind == "clumps"
    own, text = prepare(frame.assign(y=(frame.y == "ill") + 0.5 * rng.normal(size=240)))
    assert own.time_ordered and "holds for known subjects" in text


@pytest.mark.parametrize("kind", ["classes", "lattice", "waves", "spirals"])
def test_tight_rows_that_are_no_subjects_keep_a_random_split(prepare, rng, kind):
    X, y, turn = rng.normal(size=(400, 2)), rng.integers(20, size=400), rng.uniform(1, 14, 400)
    arm = turn * np.exp(1j * (turn + np.pi * y))
    X, y = {
        "classes": (rng.normal(size=(20, 2))[y] + 0.01 * X, [f"kind {n}x" for n in y]),
        "lattice": ((3 * X).round(), (3 * X).round().sum(axis=1) % 2),
        "waves": (X, np.sin(4 * X).prod(axis=1)),
        "spirals": (np.c_[arm.real, arm.imag] + 0.2 * X, y % 2),
    }[kind]
    assert prepare(pd.DataFrame(X).add_prefix("x").assign(y=y))[0].split.kind == "random"


def test_a_large_table_is_measured_on_stretches(prepare, patients, monkeypatch):
    monkeypatch.setattr(likeness, "STRETCH_ROWS", 10)
    frame, who = patients(200)
    own, _ = prepare(frame.assign(k=who + 7))
    assert own.split.column == "k" and not shared(own, who)


@pytest.mark.parametrize("order", ["ascending", "descending", "shuffled"])
@pytest.mark.parametrize("clock", CLOCKS)
def test_random_walks_are_tested_on_their_future(prepare, walks, rng, clock, order):
    days = {"ascending": DAYS, "descending": DAYS[::-1], "shuffled": rng.permutation(400)}[order]
    own, text = prepare(walks.assign(謎=CLOCKS[clock]).iloc[days])
    assert (own.split.kind, own.split.column) == ("time", "謎") and "set time to" in text
    assert days[own.split.train].max() < days[own.split.test].min()


def test_the_order_of_the_file_is_enough(prepare, walks):
    assert list(prepare(walks)[0].split.test) == list(range(320, 400))


def test_one_walk_among_independent_features_is_enough(prepare, walks, rng):
    noise = pd.DataFrame(rng.normal(size=(400, 9))).add_prefix("n")
    assert prepare(noise.join(walks[["a", "y"]]))[0].time_ordered


@pytest.mark.parametrize("clock", [{"day": DAYS}, {"stamp": np.cumsum(1.5 + DAYS % 3)}])
def test_a_clock_among_the_features_would_give_a_walk_away(prepare, walks, rng, clock):
    assert prepare(walks[["y"]].assign(a=rng.normal(size=400), **clock))[0].time_ordered


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("classes", [False, True])
@pytest.mark.parametrize("by", [[], ["y"], ["a"], ["month"], ["month", "y"], ["age"], ["y", "a"]])
def test_independent_rows_keep_a_random_split_however_they_are_sorted(prepare, by, classes, seed):
    rng = np.random.default_rng(seed)
    size, month = rng.normal(size=300), rng.integers(12, size=300)
    a, b, c, y = size + 0.4 * rng.normal(size=(4, 300))
    y = y + month % 2
    frame = pd.DataFrame({"a": a, "b": b, "age": (40 + 10 * c).round(), "month": MONTHS[month]})
    frame = frame.assign(y=y > 0.5 if classes else y).sort_values(by)
    assert prepare(frame.assign(id=np.arange(300)))[0].split.kind == "random"


@pytest.mark.parametrize("x", [np.arange(100), np.linspace(0, 30, 100)], ids=["whole", "even"])
def test_a_measured_curve_is_no_time_series(prepare, rng, x):
    y = np.sin(x / x.max() * 6) + 0.2 * rng.normal(size=100)
    assert prepare(pd.DataFrame({"x": x, "y": y}))[0].split.kind == "random"


def test_a_grid_of_settings_is_no_time_series(prepare, rng):
    grid = pd.MultiIndex.from_product([range(6)] * 3, names=list("abc")).to_frame(index=False)
    frame = grid.assign(y=grid @ [3, 2, 1] + rng.normal(size=216))
    assert prepare(frame)[0].split.kind == "random"


@pytest.mark.parametrize("names", [MONTHS, np.arange(1, 13)], ids=["words", "numbers"])
@pytest.mark.parametrize("is_sorted", [False, True])
def test_a_category_that_decides_the_class_stays_a_feature(prepare, table, rng, names, is_sorted):
    month = rng.integers(12, size=200)
    month = np.sort(month) if is_sorted else month
    own, _ = prepare(table.assign(month=names[month], y=np.isin(month, [0, 3, 4, 7, 11])))
    assert own.split.kind == "random" and "month" in own.X_train


def test_none_overrules_what_was_measured(prepare, patients, walks):
    frame, who = patients()
    for marked in (frame, frame.assign(who=who + 5)):
        assert prepare(marked, group="none")[0].split.kind == "random"
    for clock in CLOCKS.values():
        assert prepare(walks.assign(when=clock), time="ＮＯＮＥ")[0].split.kind == "random"


def test_a_named_column_overrules_what_was_measured(prepare, table, rng):
    shop, week = rng.integers(6, size=200), rng.integers(1, 30, size=200)
    table = table.assign(Shop=shop, week=[f"W{n}" for n in week])
    own, text = prepare(table, group="shop")
    assert not shared(own, shop) and "Shop" not in own.X_train and "To overrule" not in text
    own, _ = prepare(table, features="a", time="week")
    assert week[own.split.train].max() < week[own.split.test].min()


def test_group_and_time_together_test_the_newest_subjects(prepare, patients):
    frame, who = patients()
    day = 100 - 3 * who + np.arange(len(who)) % 10
    own, _ = prepare(frame.assign(who=who, day=day), group="who", time="day")
    assert set(who[own.split.test]) == set(range(5))


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"group": "shpo"}, "shop"),
        ({"time": "y"}, "is the target"),
        ({"group": "shop"}, "only 3 values"),
        ({"time": "same"}, "fewer than two"),
    ],
)
def test_a_column_that_cannot_split_the_rows_is_refused(prepare, table, given, words):
    with pytest.raises(InputError, match=words):
        prepare(table.assign(shop=np.arange(200) % 3, same=1), **given)


@pytest.mark.parametrize(
    ("matches", "examples", "others"),
    [
        (identifiers.is_id, "patient_id,ID,会員番号,userid", "paid,humid,郵便番号,store_code"),
        (identifiers.is_code, "zip,store_code,商品コード", "lines of code written,barcode length"),
        (identifiers.is_identifier, "No.,Unnamed: 0,連番", "price index,number of visits"),
        (lambda name, _: identifiers.is_setting(name), "dose,age,温度", "page,day"),
        (identifiers.is_row_counter, "holiday,n", "t,day,elapsed hours,経過日数"),
    ],
)
def test_the_hints_in_names(matches, examples, others):
    assert all(matches(name, pd.Series(DAYS)) for name in examples.split(","))
    assert not any(matches(name, pd.Series(DAYS)) for name in others.split(","))


@pytest.mark.parametrize("labels", ["W2,W10,W11", "Q4 2020,Q1 2021,Q2 2021", "2020-W52,2021-W1"])
def test_numbered_labels_are_ranked_in_time(labels):
    labels = labels.split(",")
    assert identifiers.natural_ranks(labels[::-1]) == list(range(len(labels)))[::-1]


@pytest.mark.parametrize("name", ["titanic", "cancer", "wine", "diabetes", "digits", "boston"])
def test_the_bundled_data_sets_keep_a_useful_score(conclude, name):
    own = practice.prepare("", "", "", task="either", example=name, test_size=0.25, seed=0)
    # Boston is listed town by town.
    assert (own.split.kind == "random") == (name != "boston")
    assert conclude(own, GaussianNB() if own.task == "classification" else None)[0].beats_baseline


def test_a_class_that_one_category_holds_is_no_reason_to_refuse(prepare, rng):
    month = rng.integers(12, size=300)
    heat = rng.normal(size=12)[month] + 0.3 * rng.normal(size=300)
    own, _ = prepare(pd.DataFrame({"month": MONTHS[month], "heat": heat, "y": month == 3}))
    assert own.split.kind == "random" and "month" in own.X_train
