import numpy as np
import pandas as pd
import pytest

from mlcourse_tables import InputError

HEADER = "ID,fee,price,answer,ward,plan,since,run,sex,Churn\n"


def line(n, target):
    price = f"{n + 1}00万円" if n % 9 else "1億円"
    answer = 99 if n % 8 == 0 else "depends" if n == 5 else n % 5 + 1
    run, sex = ("NA", "NA") if n == 7 else (f"1:{n:02}:00", "fm"[n % 2])
    plan = ["1", "2", "3+"][n % 3]
    cells = f'{n:03},"¥{3000 + n:,}",{price},{answer},{n % 3 + 11},{plan},{n % 28 + 1}/2/2026'
    return f"{cells},{run},{sex},{target}\n"


@pytest.fixture
def first(read):
    rows = (line(n, "" if n in (3, 8) else "ny"[n % 2]) for n in range(50))
    return read(HEADER + "".join(rows), "churn", exclude="id", categorical="ward")


@pytest.fixture
def alike(first, tmp_path):
    def save_and_read(text, columns=None):
        (tmp_path / "new.csv").write_text(text, encoding="utf-8")
        return first.read_alike(tmp_path / "new.csv", columns)

    return save_and_read


def test_each_row_alone_reads_as_it_did_in_the_table(first, alike):
    for position, row in enumerate(first.row_numbers[:9]):
        new = alike(HEADER + line(row - 2, ""))
        expected = first.frame.drop(columns="churn")[position : position + 1]
        pd.testing.assert_frame_equal(new.frame, expected.reset_index(drop=True), check_dtype=False)


def test_the_decisions_are_plain_data(first):
    kinds = {name: reading.kind for name, reading in first.readings.items()}
    assert (kinds["fee"], kinds["ward"], kinds["plan"]) == ("number", "category", "text")
    assert (first.readings["price"].unit, first.readings["price"].scale) == ("¥", 10_000)
    assert first.readings["answer"].gap_numbers == (99,)
    assert first.readings["since"].date_format == "dmy"


def test_any_order_and_spelling_with_identifiers_verbatim(alike):
    text = "memo,Plan,WARD,price,id,fee\n1.50,2,12.0,980,007,3480\n=A1,9,47,1200,1.10,\n"
    new = alike(text, "fee,price,ward,plan")
    assert new.frame.fillna(0).to_dict("list") == {
        "fee": [3480, 0],
        "price": [980, 1200],
        "ward": ["12", "47"],
        "plan": ["2", "9"],
    }
    assert new.verbatim[["ID", "memo"]].to_numpy().tolist() == [["007", "1.50"], ["1.10", "=A1"]]
    assert new.row_numbers.tolist() == [2, 3]


def test_the_scale_is_the_first_tables(alike):
    assert alike("price\n2億円\n5000円\n", "price").frame["price"].tolist() == [20_000, 0.5]


def test_a_counter_may_be_added_in_new_rows(alike):
    assert alike("answer\n3点\n4\n", "answer").frame["answer"].tolist() == [3, 4]


def test_missing_columns_are_refused_by_name(alike):
    with pytest.raises(InputError, match='first table: "price", "sex"'):
        alike("fee,ward\n1,2\n", "fee,price,ward,sex")


@pytest.mark.parametrize("cell", ["$30", "free", "30kg"])
def test_a_column_in_another_form_is_refused(alike, cell):
    with pytest.raises(InputError, match=r'"fee" holds numbers.* in row 2'):
        alike(f"id,fee\n1,{cell}\n", "fee")


def test_a_row_with_only_its_identifier_stays_and_a_total_goes(alike):
    text = "id,fee,answer\nC01,10,1\nC02,,\nC03,30,2\nC04,5,4\nTotal,45,7\n"
    assert alike(text, "fee").verbatim["ID"].tolist() == ["C01", "C02", "C03", "C04"]


def test_rows_without_a_target(first):
    new = first.unlabeled()
    assert new.row_numbers.tolist() == [5, 10]
    assert new.verbatim["ID"].tolist() == ["003", "008"]
    np.testing.assert_array_equal(new.frame[["fee", "answer"]], [[3003, 4], [3008, np.nan]])


def test_no_row_without_a_target(read):
    new = read("d,k,x,y\n2026-01-05,a,1:00,2\n2026-01-06,b,2:00,4\n", "y").unlabeled()
    assert new.frame.shape == (0, 3)


def test_a_code_that_only_other_columns_had(read, tmp_path):
    table = read("a,b,y\n" + "".join(f"{n if n % 5 else -999},{n},1\n" for n in range(30)), "y")
    (tmp_path / "new.csv").write_text("a,b\n1,-999\n", encoding="utf-8")
    assert table.read_alike(tmp_path / "new.csv").frame["b"].isna().all()


def test_the_decimal_mark_is_the_first_tables_unless_the_new_shows_its_own(read, tmp_path):
    table = read("a\tb\ty\n1.234\t0,5\t1\n2.500\t1,5\t2\n", "y")
    for text, expected in (("a\tb\n1.500\t2\n", 1500), ("a,b\n1.500,2.5\n", 1.5)):
        (tmp_path / "new.csv").write_text(text, encoding="utf-8")
        assert table.read_alike(tmp_path / "new.csv").frame["a"][0] == expected


def test_without_headers_the_columns_must_line_up(read, tmp_path):
    table = read("1,2.5,3\n4,5.5,6\n7,1.5,2\n", "column_1", "column_2")
    (tmp_path / "new.csv").write_text("2.5,3\n5.5,6\n", encoding="utf-8")
    with pytest.raises(InputError, match="2 columns, not 3"):
        table.read_alike(tmp_path / "new.csv")


def test_new_rows_in_a_workbook(first, workbook):
    path = workbook(new=[["id", "ward", "fee", "plan"], [1001, 12, 3480.5, 2]])
    new = first.read_alike(path, "fee,ward,plan")
    assert new.frame.to_dict("list") == {"fee": [3480.5], "ward": ["12"], "plan": ["2"]}
    assert new.verbatim["ID"].tolist() == ["1001"]
