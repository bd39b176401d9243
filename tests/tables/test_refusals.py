import re

import pytest

from mlcourse_tables import InputError, files, read_table, set_language

ROWS = "".join(f"{n}.5,{n * n}\n" for n in range(1, 31))
PLAIN = "area,price\n" + ROWS

REFUSALS = {
    "empty": ("", (), "no rows"),
    "blank": (" \n\n", (), "no rows"),
    "header only": ("area,price\n", (), "no rows"),
    "binary": (bytes(range(256)) * 4, (), "neither a text table"),
    "json": ('[{"a": 1}]', (), "neither a text table"),
    "xls": (b"\xd0\xcf\x11\xe0" + bytes(99), (), r"\.xls"),
    "damaged workbook": (b"PK\x03\x04" + bytes(99), (), "damaged"),
    "too wide": ("x," * 25_001 + "\n", (), "25,000 columns"),
    "near name": (PLAIN, ("prise",), 'Did you mean "price"'),
    "far name": (PLAIN, ("zzz",), 'columns are "area", "price"'),
    "a class as the name": ("k,x\nno,1\nyes,2\nno,3\n", ("yes",), 'no column "yes"'),
    "equal names": ("x,x\n" + ROWS, ("x",), '"x_1", "x_2"'),
    "target among features": (PLAIN, ("price", "area,PRICE"), "twice"),
    "two headers": ("K1,K2\n" + PLAIN, (), "rows 1, 2 .* features"),
    "many stray words": (PLAIN + "tbd,5\n" * 9, (), r'"area" .*\(9\): "tbd" in row 32.* exclude'),
    "stray target": (PLAIN + "1.5,ask\n", ("price", "area"), '"price" .* "ask" in row 32'),
    "row after a two-line cell": ('t,y\n"a\nb",1\nc,2\nd,x1\ne,3\n', ("y",), "row 4"),
    "invisible character": (PLAIN + "1.5,1\x072\n", ("price",), '"1<U[+]0007>2"'),
    "mixed units": (
        "w,y\n" + "".join(f"{n}kg,1\n{n}kg,2\n{n}00g,3\n" for n in range(1, 20)),
        (),
        '"100g" in row 4',
    ),
    "open mark": ("x;y\n987;1\n1.234;2\n", (), 'row 3 of the column "x"'),
    "open date": ("d,y\n01/02/2026,1\n03/04/2026,2\n", (), 'row 2 of the column "d"'),
    "open year": ("d,y\n25.04.01,1\n25.04.02,2\n", (), 'row 2 of the column "d"'),
    "row names from R": ("x y\n1 2.5 3\n2 3.5 4\n", ("y",), "Row 2 has 3 cells.* R,"),
    "headings or answers": ("a,1,2,3\nb,5,1,2\nc,3,4,1\n", (), "Row 1 could be .* column_2"),
    "years or amounts": ("k,2019,2020\na,2010,1995\nb,1980,2044\n", (), "Row 1 could be"),
    "second table": (PLAIN + "\nfloor,rent\n" + ROWS, (), "Row 33 .* second table"),
    "impossible date as the target": (
        "d,y\n" + "2026-01-05,1\n" * 9 + "2026-02-30,2\n",
        ("d",),
        '"2026-02-30" in row 11',
    ),
    "long rows": (PLAIN + "1,2,3\n1,2,3\n", (), "Row 32 has 3 cells.* rows 33"),
    "long row": (PLAIN + "1.5,1,200\n" + ROWS, (), "Row 32 has 3 cells"),
    "all rows long": ("price\n" + ROWS, ("price",), "Row 2 has 2 cells"),
    "short row": (PLAIN + "1.5\n" + ROWS, (), 'Row 32 has 1 cells.*"price"'),
    "open quote": (PLAIN + '"1.5,2\n' + ROWS, (), "Row 32 opens a quot"),
    "open quote at the end": (PLAIN + '1.5,"2\n', (), "Row 32 opens a quot"),
    "two open quotes": (PLAIN + '"1.5,2\n' + ROWS + '"1.5,2\n', (), "Row 32 opens a quot"),
    "empty target": ("x,y\n1,\n2,\n", ("y",), '"y" has no values'),
}


@pytest.mark.parametrize("case", REFUSALS)
def test_refusal(read, case):
    content, names, expected = REFUSALS[case]
    with pytest.raises(InputError, match=expected):
        read(content, *names)
    set_language("ja")
    with pytest.raises(InputError) as caught:
        read(content, *names)
    assert re.fullmatch(".*[ぁ-ん].*", str(caught.value))


def test_paths(tmp_path):
    with pytest.raises(InputError, match="folder"):
        read_table(tmp_path)
    with pytest.raises(InputError, match=r"no file .*gone\.csv"):
        read_table(tmp_path / "gone.csv")


@pytest.mark.parametrize("encoding", ["ascii", "no such thing"])
def test_wrong_encoding(read, encoding):
    with pytest.raises(InputError, match=encoding):
        read("面積\n1\n", encoding=encoding)


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_CELLS"])
def test_limits(read, monkeypatch, limit):
    monkeypatch.setattr(files, limit, 50)
    with pytest.raises(InputError, match="over the limit"):
        read(PLAIN)


@pytest.mark.parametrize("separator", [",", "\t", ";", " "])
@pytest.mark.parametrize("quote", ["", '"'])
@pytest.mark.parametrize("row_names", [["1", "2", "3"], ["2", "5", "9"], ["Fiat", "Audi", "Saab"]])
def test_row_names_from_r_never_shift_the_columns(read, separator, quote, row_names):
    header = separator.join(quote + name + quote for name in ("mpg", "hp", "remark"))
    rows = [
        separator.join([quote + name + quote, f"2{n}.5", f"11{n}", ""])
        for n, name in enumerate(row_names)
    ]
    with pytest.raises(InputError, match=f'"{row_names[0]}" may be a row name from R'):
        read("\n".join([header, *rows]), "hp")
    if separator != " ":
        mended = read("\n".join([separator + header, *rows]), "hp")
        assert mended.frame["hp"].tolist() == [110, 111, 112]


@pytest.mark.parametrize(
    ("first", "row_names", "cells"),
    [
        ("id", ["1", "2", "3"], ["907", "512", "733"]),
        ("id", ["8120", "77", "403"], ["a", "a", "b"]),
        ("id", ["Fiat", "Audi", "Saab"], ["1", "2", "3"]),
        ("name", ["Fiat", "Audi", "Saab"], ["Uno", "A4", "Sonett"]),
        ("年収", ["1", "2", "3"], ["450.5", "380", "612"]),
        ("open", ["2026-01-05", "2026-01-06", "2026-01-07"], ["1.5", "2.5", "2"]),
    ],
)
def test_no_first_name_is_taken_at_its_word(read, first, row_names, cells):
    rows = "".join(f"{name},{cell},5,\n" for name, cell in zip(row_names, cells, strict=True))
    text = f"{first},hp,remark\n{rows}"
    with pytest.raises(InputError, match="may be a row name from R"):
        read(text, "hp")
    assert read(text, "remark").frame["remark"].tolist() == [5, 5, 5]


def test_all_faults_come_in_one_message(read):
    rows = [f"{n}.5,0{n % 9 + 1}/02/2026,{n}" for n in range(40)]
    rows[3:11] = ["tbd,01/02/2026,5"] * 8
    rows[20], rows[25], rows[30] = "1,01/02/2026,ask", "1,01/02/2026,2,3", "1,01/02/2026,later"
    with pytest.raises(InputError) as caught:
        read("area,when,price\n" + "\n".join(rows), "price")
    heading, *faults = str(caught.value).splitlines()
    assert "these 4 things" in heading
    expected = ("Row 27 has 4", '"ask" in row 22, "later" in row 32', '"tbd" in row 5', '"when"')
    assert all(part in fault for part, fault in zip(expected, faults, strict=True))


def test_all_unknown_names_come_in_one_message(read):
    with pytest.raises(InputError, match=r'(?s)"aera".*"prise".*"id".*"ward".*"age"'):
        read(PLAIN, "prise", "aera", exclude="id", categorical="ward", missing="age=0")


def test_a_refusal_says_what_may_explain_it(read):
    with pytest.raises(InputError, match=r'(?s)no column "price".*no header'):
        read(ROWS, "price")
    with pytest.raises(InputError, match=r'(?s)no column "価格".*not UTF-8'):
        read("面積,価格\n" + ROWS, "価格", saved_as="euc_jp")


def test_choices_that_contradict_each_other(read):
    with pytest.raises(InputError, match="also in exclude"):
        read(PLAIN, "price", exclude="Price")
    with pytest.raises(InputError, match="Leave at least one"):
        read(PLAIN, "price", "area", exclude="area")
