import numpy as np
import pandas as pd
import pytest

from mlcourse_tables import InputError, table_from_frame

ROWS = 400
RNG = np.random.default_rng(0)
ANSWERS = RNG.integers(1, 6, ROWS)
AGES = RNG.integers(18, 66, ROWS)
SENSOR = RNG.uniform(600, 2000, ROWS).round()
WARMTH = RNG.normal(10, 12, ROWS).round(1)
SKEWED = RNG.lognormal(4, 1.2, ROWS).round()


def with_values(values, extra, rows):
    return np.concatenate([np.resize(extra, rows), values[rows:]]).astype(float)


@pytest.mark.parametrize("rows", [12, 60, 360])
@pytest.mark.parametrize(
    ("values", "codes"),
    [
        (ANSWERS, [99]),
        (ANSWERS, [9]),
        (ANSWERS, [-1]),
        (ANSWERS, [97, 98, 99]),
        (ANSWERS, [-9, 999]),
        (ANSWERS % 2, [-9, -8]),
        (AGES, [999]),
        (AGES, [-1]),
        (SENSOR, [-200]),
        (SENSOR, [99999]),
        (WARMTH, [-200]),
        (WARMTH, [-99.9]),
        (WARMTH, [999.9]),
        (SENSOR * 8 - 11_000, [-9999]),
        (SKEWED, [-999]),
        (SKEWED * 1000, [-200]),
    ],
)
def test_a_code_is_a_gap_however_common(read, values, codes, rows):
    text = pd.DataFrame({"x": with_values(values, codes, rows), "y": SENSOR}).to_csv(index=False)
    table = read(text, "y")
    np.testing.assert_array_equal(table.frame["x"], with_values(values, np.nan, rows))
    assert 'set missing to "x=none"' in table.notes[0]
    np.testing.assert_array_equal(read(text, "x").frame["x"], values[rows:])


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("x", np.resize([199, 299, 99, 999], ROWS)),
        ("x", np.resize([9.99, 19.99, 4.99, 99.99], ROWS)),
        ("x", with_values(RNG.integers(100, 600, ROWS), 999, 40)),
        ("price", with_values(RNG.integers(50, 200, ROWS), 999, 40)),
        ("x", with_values(RNG.integers(0, 99, ROWS), 99, 40)),
        ("x", with_values(SKEWED, 250_000, 1)),
        ("x", with_values(WARMTH, -500, 1)),
        ("x", with_values(RNG.normal(0, 80, ROWS).round().clip(-200), -200, 9)),
        ("x", with_values(RNG.poisson(0.4, ROWS), 9, 3)),
        ("x", with_values(SENSOR, 0, 100)),
        ("x", RNG.integers(-1, 30, ROWS)),
        ("x", RNG.integers(0, 10, ROWS)),
        ("x", np.resize([-1, 1], ROWS)),
        ("x", np.resize([-1, 0, 1], ROWS)),
        ("x", np.resize([-2, -1, 1, 2], ROWS)),
        ("x", np.resize([-6, -2, *range(7)], ROWS)),
        ("x", np.resize([-100, 0, 100], ROWS)),
        ("x", np.resize([4, 6, 8], ROWS)),
    ],
)
def test_real_values_stay(name, values):
    np.testing.assert_array_equal(
        table_from_frame(pd.DataFrame({name: values})).frame[name], values
    )


@pytest.mark.parametrize("rows", [12, 200])
@pytest.mark.parametrize(
    ("name", "gains", "losses"),
    [
        ("x", SKEWED, [-100]),
        ("x", SKEWED * 10, [-500]),
        ("x", SKEWED * 10, [-300, -200, -100]),
        ("profit", SENSOR, [-200]),
        ("YoY (%)", WARMTH / 5, [-100]),
        ("収支", SKEWED, [-1]),
        ("return (%)", WARMTH / 5, [-100]),
        ("騰落率", AGES / 1000, [-1]),
    ],
)
def test_a_repeated_loss_among_gains_stays(name, gains, losses, rows):
    values = with_values(gains, losses, rows)
    frame = pd.DataFrame({name: values, f"{name} 2": values[::-1]})
    np.testing.assert_array_equal(table_from_frame(frame).frame, frame)


def test_lost_stakes_that_offset_the_gains_stay():
    values = with_values(AGES + 150, -100, 260)
    np.testing.assert_array_equal(table_from_frame(pd.DataFrame({"x": values})).frame["x"], values)


def test_a_round_code_is_still_a_gap_where_it_can_be_no_loss():
    columns = {"q": (ANSWERS, -100), "growth": (WARMTH / 9, -200), "nox": (SKEWED * 3, -200)}
    frame = pd.DataFrame({name: with_values(*own, 160) for name, own in columns.items()})
    assert table_from_frame(frame).frame.isna().sum().tolist() == [160] * 3


@pytest.mark.parametrize(("gains", "low"), [(AGES / 10, -100), (SKEWED * 2, -200)])
def test_what_may_be_a_loss_or_a_code_is_asked_about(gains, low):
    frame = pd.DataFrame({"x": with_values(gains, low, 200), "y": SENSOR})
    with pytest.raises(InputError, match=f'"x=none" if it is real, or to "x={low}"'):
        table_from_frame(frame)
    for missing, gaps in (("x=none", 0), (f"x={low}", 200)):
        assert table_from_frame(frame, missing=missing).frame["x"].isna().sum() == gaps
    assert list(table_from_frame(frame, exclude="x").frame) == ["y"]


def test_random_columns_have_no_codes():
    rng = np.random.default_rng(1)
    draws = (
        lambda: rng.poisson(rng.uniform(0.2, 30), 60),
        lambda: rng.normal(rng.uniform(-9, 9), rng.uniform(1, 50), 60).round(),
        lambda: rng.lognormal(2, 1.5, 60).round(),
    )
    frame = pd.DataFrame({f"x{j}": draws[j % 3]() for j in range(600)})
    assert not table_from_frame(frame).frame.isna().any(axis=None)


def test_a_doubtful_code_stays_unless_another_column_shows_it():
    frame = pd.DataFrame({"age": with_values(AGES, 99, 20), "q": with_values(ANSWERS, 99, 30)})
    alone = table_from_frame(frame[["age"]])
    assert alone.frame["age"].max() == 99
    assert 'add "age=99" to missing' in alone.notes[0]
    assert table_from_frame(frame).numbers.isna().sum().tolist() == [20, 30]


@pytest.mark.parametrize(
    ("missing", "gaps"),
    [
        ("", [30, 10]),
        ("none", [0, 0]),
        ("q=none", [0, 10]),
        (-999, [0, 10]),
        ([99, -999], [30, 10]),
        ("Q=99、sensor=0", [30, 5]),
        ("不明", [30, 10]),
    ],
)
def test_missing_overrules_the_guess(missing, gaps):
    sensor = with_values(SENSOR, [-999, -999, 0], 15)
    frame = pd.DataFrame({"q": with_values(ANSWERS, 99, 30), "sensor": sensor})
    assert table_from_frame(frame, missing=missing).frame.isna().sum().tolist() == gaps


def test_a_code_among_written_numbers_and_dates(read):
    rows = (f"{n}kg,202601{n:02}\n" if n % 4 else "-999,99999999\n" for n in range(1, 29))
    frame = read("weight,date\n" + "".join(rows)).frame
    assert frame.isna().sum().tolist() == [7, 7]
    assert frame.max().tolist() == [27, pd.Timestamp("2026-01-27")]
