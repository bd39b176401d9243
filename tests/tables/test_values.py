import numpy as np
import pandas as pd
import pytest

from mlcourse_tables import table_from_frame


def as_file(cells, name="x", separator=","):
    rows = (f'"{cell}"{separator}{n * 7 % 5}\n' for n, cell in enumerate(cells))
    return f"{name}{separator}y\n" + "".join(rows)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234", "987", "12,345,678"], [1234, 987, 12345678]),
        (["1.234,5", "2.000", "0,25"], [1234.5, 2000, 0.25]),
        (["1\u202f234,5", "1 000", "7"], [1234.5, 1000, 7]),
        (["1'234.5", "1,23,456", "1e3"], [1234.5, 123456, 1000]),
        (["１２．５", "－３", "１，２００"], [12.5, -3, 1200]),
        (["−1", "▲2", "△ 3", "(4.5)", "6-", "+7"], [-1, -2, -3, -4.5, -6, 7]),
        (["$1,200.50", "-$3", "($4)", "5"], [1200.5, -3, -4, 5]),
        (["\\1,200", "\\300"], [1200, 300]),
        (["¥5,000-", "¥ -", "-¥20"], [5000, 0, -20]),
        (["6.9 )", "8.0)", "r 104.5", "p 99"], [6.9, 8, 104.5, 99]),
        (["41歳", "25", "30才", "58"], [41, 25, 30, 58]),
        (["165cm", "171cm", "158"], [165, 171, 158]),
        (["12%", "7.5％", "0"], [12, 7.5, 0]),
        (["30㎡", "45.5 m²"], [30, 45.5]),
        (["1,200万円", "980万円"], [1200, 980]),
        (["980万円", "1億2,000万円", "2億円", "1億2千5百万円"], [980, 12000, 20000, 12500]),
        (["9800円", "1万2000円", "▲1.5万円"], [9800, 12000, -15000]),
        (["9800", "1.2万", "3億"], [9800, 12000, 300_000_000]),
        (["1,200百万円", "80百万円"], [1200, 80]),
        (["¥3,480", "980円", "1200"], [3480, 980, 1200]),
        (["1 year"] + [f"{n} years" for n in range(2, 20)], range(1, 20)),
        (["1:50:23", "59:07.5", "0 days 02:00:00"], [6623, 3547.5, 7200]),
        (["5:30", "123:05"], [330, 7385]),
        (["1時間30分", "45分", "2時間"], [90, 45, 120]),
        (["1h 30m", "2m 5s"], [5400, 125]),
        (["3年6ヶ月", "10年"], [42, 120]),
        (["5m", "12m"], [5, 12]),
        (["\u200b1,200", "300\u202c"], [1200, 300]),
        (["1", "-", "…", "NA", "#N/A", "***", "inf", "2"], [1] + [np.nan] * 6 + [2]),
    ],
)
def test_numbers(read, cells, values):
    table = read(as_file(cells), "y", "x")
    np.testing.assert_array_equal(table.frame["x"], values)
    assert '"x"' in table.notes[0]


def test_another_column_settles_the_mark(read):
    assert read("x;y\n1.234;0,5\n2.500;1,5\n").frame["x"].tolist() == [1234, 2500]
    assert read("x;y\n1.234;0.5\n2.500;1.5\n").frame["x"].tolist() == [1.234, 2.5]


@pytest.mark.parametrize(
    "cells",
    [
        ["007", "120", "033"],
        [str(n) for n in range(1000, 1300)] + ["0999"],
        ["12345678901234567891", "12345678901234567892"],
        ["0", "1", "2", "3+"] * 5,
        ["1K", "2LDK", "3DK", "2LDK"],
        [str(n) for n in range(100, 130)] + [f"PC {n}" for n in range(10)],
        ["None", "Gas", "NA", "Gas"],
    ],
)
def test_text_that_is_kept_with_a_note(read, cells):
    table = read(as_file(cells).replace('"', ""), "y", "x")
    assert table.frame["x"].tolist() == cells
    assert len(table.notes) == 1


def test_one_leading_zero_far_down_among_others(read):
    zips = [str(10_000 + n) for n in range(5000)]
    zips[2003] = "02134"
    rows = (f'{code},0{n % 9 + 1},"to 05, 07"\n' for n, code in enumerate(zips))
    frame = read("zip,month,remark\n" + "".join(rows)).frame
    assert frame["zip"].tolist() == zips
    assert set(frame["remark"]) == {"to 05, 07"}


def test_cells_guarded_against_excel(read):
    frame = read('zip,n\n="0123",="5"\n="4567",="6"\n').frame
    assert frame.to_dict("list") == {"zip": ["0123", "4567"], "n": [5, 6]}


@pytest.mark.parametrize("cells", [["TRUE", "FALSE"], ["01", "02"]])
def test_repeated_cells_keep_their_spelling(read, cells):
    assert read(as_file(cells * 20)).frame["x"].tolist() == cells * 20


def test_a_point_read_as_a_thousands_mark_gets_a_note(read):
    assert '"1.234" in row 2 as 1234' in read("x;y\n1.234;0,5\n2.500;1,5\n").notes[0]


@pytest.mark.parametrize(
    ("name", "amount"), [("sales_to_date", 45_155), ("歩数/日", 30_584), ("月給", 200_001)]
)
def test_amounts_named_after_time_are_not_dates(read, name, amount):
    assert read(as_file([amount] * 2, name)).frame[name].tolist() == [amount] * 2


def test_missing_text(read):
    cells = [" a", "", "#N/A", "?", "a "]
    assert read(as_file(cells)).frame["x"].fillna("gone").tolist() == ["a", *["gone"] * 3, "a"]
    assert read(as_file(["+", "-", "+"])).frame["x"].tolist() == ["+", "-", "+"]
    assert read(as_file(["True", "False", "True"])).frame["x"].tolist() == ["True", "False", "True"]


def test_marks_far_below_the_first_rows(read):
    frame = read("x,y\n" + "1,2\n" * 600_000 + "-,3\n4,inf\n").frame
    assert frame.isna().sum().tolist() == [1, 1]
    assert frame.sum().tolist() == [600_004, 1_200_003]


@pytest.mark.parametrize(
    ("cells", "first"),
    [
        (["2026-01-05", "2026-01-25"], "2026-01-05"),
        (["2026/1/5 9:30", "2026/1/25 10:00"], "2026-01-05 09:30"),
        (["2026/1/4 24:00", "2026/1/5 1:00"], "2026-01-05"),
        (["2026年1月5日(月)", "２０２６年１月２５日"], "2026-01-05"),
        (["2026年1月5日 午後3時5分", "2026年1月6日 9時"], "2026-01-05 15:05"),
        (["令和8年1月5日", "R8.1.25"], "2026-01-05"),
        (["2026-01", "2026-02"], "2026-01-01"),
        (["2026年1月", "2026年2月"], "2026-01-01"),
        (["Jan 2026", "Feb 2026"], "2026-01-01"),
        (["2026Q2", "2026Q3"], "2026-04-01"),
        (["05/01/2026", "25/01/2026"], "2026-01-05"),
        (["1/5/2026 1:30 PM", "1/25/2026 12:00 AM"], "2026-01-05 13:30"),
        (["05.01.2026", "06.01.2026"], "2026-01-05"),
        (["5 Jan 2026", "January 25, 2026"], "2026-01-05"),
        (["2026-01-05T09:00:00+09:00", "2026-01-06T09:00:00+09:00"], "2026-01-05 09:00"),
        (["2026-01-05T09:00:00-05:00", "2026-07-06T09:00:00-04:00"], "2026-01-05 14:00"),
        (["2026/01/05 3:04:05 午後 GMT+9", "2026/01/06 9:00:00 午前 GMT+9"], "2026-01-05 15:04:05"),
        (["2026/01/05 3:04:05 PM EST", "2026/07/06 9:00:00 AM EDT"], "2026-01-05 15:04:05"),
        (["2026-01-05 9:00 GMT+5:30", "2026-01-06 9:00 GMT-3"], "2026-01-05 03:30"),
        (["5-Jan-55", "5-Jan-26"], "1955-01-05"),
        (["20260105", "20260125"], "2026-01-05"),
        (["202601", "202602"], "2026-01-01"),
        (["46027", "46047"], "2026-01-05"),
        (["1767571200", "1767657600"], "2026-01-05"),
    ],
)
def test_dates(read, cells, first):
    table = read(as_file(cells, "date"), "y")
    assert table.frame["date"][0] == pd.Timestamp(first)
    assert table.frame["date"].is_monotonic_increasing
    pd.testing.assert_frame_equal(table.dates, table.frame[["date"]])


def test_numbers_and_codes_are_not_dates(read):
    for cells in (["20260105", "20260125"], ["2019-20", "2020-21"], ["1.2.3", "1.2.4"]):
        assert list(read(as_file(cells)).dates) == []


@pytest.mark.parametrize(
    "text",
    [
        "day,time,x,y\n2026/1/5,9:00,1,2\n2026/1/5,10:00,1,\n2026/1/5,11:00,3,4\n",
        "day,hour,x,y\n2026/1/5,9,1,2\n2026/1/5,10,1,\n2026/1/5,11,3,4\n",
        "年,月,日,時,x,y\n2026,1,5,9,1,2\n2026,1,5,10,1,\n2026,1,5,11,3,4\n",
    ],
)
def test_unnamed_dates_are_joined_and_aligned(read, text):
    table = read(text, "y", "x")
    assert list(table.frame) == ["x", "y"]
    assert table.dates.squeeze().astype(str).to_dict() == {
        0: "2026-01-05 09:00:00",
        1: "2026-01-05 11:00:00",
    }


def test_trouble_in_other_columns_is_no_refusal(read):
    text = "d,n,n,x,y\n01/02/2026,1,1,1,2\n01/03/2026,oops,1,3,4\n01/04/2026,3,1,5,6\n"
    table = read(text, "y", "x")
    assert table.frame["y"].tolist() == [2, 4, 6]
    assert table.numbers["n_2"].fillna(0).tolist() == [1, 0, 3]
    assert table.dates["d"].is_monotonic_increasing


@pytest.mark.parametrize(
    "cells",
    [
        ["1Fam"] * 95 + ["2fmCon", "Duplex", "Twnhs"],
        ["1Story"] * 50 + ["2Story"] * 40 + ["1.5Fin", "SLvl"],
        ["1 Room", "2 Rooms", "3 Rooms", "4 Rooms"] * 9,
        ["2 Rooms", "3 Rooms"] * 30 + ["Studio"],
        ["1", "X", "2"] * 9,
        ["1-A", "2-A", "3-A"] * 9,
        ["1-Jan", "2-Jan", "3-Jan"] * 9,
        ["1st", "2nd", "3rd", "4th"] * 9,
        [f"{row}{seat}" for row in range(1, 30) for seat in "ABC"],
        ["1", "2", "3", "4"] * 50 + ["5+"] * 2,
        ["10-19", "20-29", "30-39"] * 9,
    ],
)
def test_labels_that_start_with_a_digit_stay_as_they_are(read, cells):
    for target in ("y", "x"):
        table = read(as_file(cells), target)
        assert table.frame["x"].tolist() == cells
        assert "x" not in table.numbers


@pytest.mark.parametrize(
    "stray", ["about two", "12kg", "1,5", "30分～60分", "<0.5", "1-Jan", "5万"]
)
@pytest.mark.parametrize("place", [0, 17])
def test_a_stray_cell_in_a_feature_is_a_gap(read, stray, place):
    cells = [f"{n}.5" for n in range(40)]
    cells[place] = stray
    table = read(as_file(cells), "y")
    expected = np.where(np.arange(40) == place, np.nan, np.arange(40) + 0.5)
    np.testing.assert_array_equal(table.frame["x"], expected)
    assert f'"{stray}", in rows {place + 2}.' in table.notes[0]


ROOMS = [str(100 * floor + door) for floor in (1, 2, 3) for door in range(1, 13)]


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("x", [*ROOMS * 5, "207a"]),
        ("x", [*ROOMS[:4] * 9, "103B"]),
        ("x", [*map(str, range(1, 200)), "57b"]),
        ("family", [*map(str, range(1, 200)), "136A"] * 4),
        ("plot", [*map(str, range(3, 2000, 17)), "B7"] * 2),
        ("x", [*map(str, range(100_003, 999_999, 7919)), "A48392"]),
        ("部屋番号", [*ROOMS * 5, "207-2", "別館1"]),
        ("CustomerID", ["7", "1520", "98", "31", "44k"]),
    ],
)
def test_a_few_lettered_identifiers_keep_their_column_as_text(read, name, cells):
    assert read(as_file(cells, name), "y").frame[name].tolist() == cells


def test_one_lettered_cell_among_ages_is_a_slip(read):
    frame = read(as_file([*range(18, 80)] * 3 + ["25a"]), "y").frame
    assert (frame["x"].count(), frame["x"].max()) == (len(frame) - 1, 79)


@pytest.mark.parametrize("stray", ["2kg", "120g", "5k", "6ヶ月"])
def test_another_unit_among_whole_numbers_is_no_identifier(read, stray):
    frame = read(as_file([*range(100, 900, 7), stray]), "y").frame
    assert (frame["x"].count(), frame["x"].max()) == (len(frame) - 1, 898)


def test_a_stray_date_in_a_feature_is_a_gap(read):
    table = read(as_file(["2026-01-05"] * 9 + ["2026-02-30"]), "y")
    assert table.frame["x"].isna().tolist() == [False] * 9 + [True]
    assert "in rows 11." in table.notes[0]


def test_a_range_in_the_target_skips_its_row(read):
    cells = [f"{n}00万円" for n in range(1, 30)] + ["3000万円～4000万円", "1億円"]
    table = read(as_file(cells), "x")
    assert table.frame["x"].tolist() == [*range(100, 3000, 100), 10_000]


@pytest.mark.parametrize(
    ("text", "options", "kinds"),
    [
        ("n,k\n1,a\nNA,b\n3,NA\n4,a\n", {}, ["a", "b", "gap", "a"]),
        ('"n","k"\n1,"a"\n2,"b"\n3,NA\n4,"a"\n', {}, ["a", "b", "gap", "a"]),
        ("n,k\n1,a\n2,b\n3,NA\n4,a\n", {}, ["a", "b", "NA", "a"]),
        ("n,k\n1,TRUE\nNA,FALSE\n3,NA\n4,TRUE\n", {}, ["TRUE", "FALSE", "gap", "TRUE"]),
        ("n,k\n1,EU\nNA,AS\n3,NA\n4,EU\n", {}, ["EU", "AS", "NA", "EU"]),
        ("n,k\n1,a\nNA,b\n3,NA\n4,a\n", {"missing": "k=none"}, ["a", "b", "NA", "a"]),
        ("n,k\n1,a\n2,b\n3,NA\n4,a\n", {"missing": "NA"}, ["a", "b", "gap", "a"]),
    ],
)
def test_na_among_words_follows_the_rest_of_the_file(read, text, options, kinds):
    table = read(text, **options)
    assert table.frame["k"].fillna("gap").tolist() == kinds
    assert any('"k' in note and "missing" in note for note in table.notes)


def test_exclude_and_categorical(read):
    rows = "".join(f"{n},{n % 3 + 11}.0,{'tbd' if n % 2 else n},{n % 2}\n" for n in range(40))
    table = read("Id,Ward,memo,y\n" + rows, "y", exclude="id, MEMO", categorical=["ward", "y"])
    assert table.frame[:2].to_dict("list") == {"Ward": ["11", "12"], "y": ["0", "1"]}
    assert (table.excluded, table.categorical) == (["Id", "memo"], ["Ward", "y"])
    assert table.cells[table.column("ＩＤ")].tolist() == list(range(40))
    assert "Ward" not in table.numbers


@pytest.mark.parametrize("cells", [["1", "2", "X"], ["5kg", "6kg"], ["2026-01-05", "2026-01-06"]])
def test_categorical_keeps_any_text(read, cells):
    assert read(as_file(cells), "y", categorical="x").frame["x"].tolist() == cells


def test_a_frame_is_read_like_a_file():
    frame = pd.DataFrame({"Ward": [1, 2, 1], "sex": ["f", None, "m"], "y": [1.5, 2.5, np.nan]})
    table = table_from_frame(frame, "Y", categorical="ward")
    assert table.frame.fillna("gap").to_dict("list") == {
        "Ward": ["1", "2"],
        "sex": ["f", "gap"],
        "Y": [1.5, 2.5],
    }
    assert table.unlabeled().frame.to_dict("list") == {"Ward": ["1"], "sex": ["m"]}
