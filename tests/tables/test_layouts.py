import numpy as np
import pandas as pd
import pytest

from helpers import load_table
from mlcourse_tables import read_table, set_language

HEADER = "name,area,price\n"
TOP = "a,1.5,100\nb,2.5,250\nc,4.0,300\n"
BOTTOM = "d,3.5,420\ne,6.0,510\nf,7.5,640\ng,9.0,780\n"
ROWS = TOP + BOTTOM
PLAIN = HEADER + ROWS
EXPECTED = {"area": [1.5, 2.5, 4, 3.5, 6, 7.5, 9], "price": [100, 250, 300, 420, 510, 640, 780]}

# Each layout with a part of the note that it must give, or None if it must give none.
LAYOUTS = {
    "plain": (PLAIN, None),
    "crlf": (PLAIN.replace("\n", "\r\n"), None),
    "cr": (PLAIN.replace("\n", "\r"), None),
    "no final newline": (PLAIN.strip(), None),
    "tabs": (PLAIN.replace(",", "\t"), None),
    "pipes": (PLAIN.replace(",", " | "), None),
    "blanks": (PLAIN.replace(",", "   ").replace("\n", " \n  ").rstrip(), None),
    "decimal commas": (PLAIN.replace(",", ";").replace(".", ","), None),
    "all quoted": ('"' + PLAIN.replace(",", '","').replace("\n", '"\n"')[:-1], None),
    "line break in a cell": (PLAIN.replace("b,", '"b\n""x"", y",'), None),
    "blank before a quote": (PLAIN.replace("b,", ' "b, c", '), None),
    "inch marks": (PLAIN.replace("b,", 'b 5",').replace("e,", 'e 7",'), None),
    "header ends in a comma": ("name,area,price,\n" + ROWS, None),
    "rows end in a comma": (HEADER + ROWS.replace("\n", ",\n"), None),
    "empty columns": ("," + PLAIN.replace(",", ",,").replace("\n", "\n,")[:-1], None),
    "unnamed index": (",area,price\n" + ROWS, None),
    "sep line": ("sep=;\n" + PLAIN.replace(",", ";"), "not data: 1."),
    "title": ("Flat prices,,\n,,\n" + PLAIN, "not data: 1."),
    "title that is a name": ("price\n" + PLAIN, "not data: 1."),
    "preamble": ("Source,survey\nRows,7\nDate,2026-01-05\n\n" + PLAIN, "not data: 1, 2, 3."),
    "groups above": (",size,money\n" + PLAIN, "not data: 1."),
    "units": (HEADER + ",m2,yen\n" + ROWS, "not data: 2."),
    "no units": (HEADER + ",-,-\n" + ROWS, "not data: 2."),
    "bracketed units": (HEADER + "(text),(m2),(yen)\n" + ROWS, "not data: 2."),
    "empty rows": (HEADER + "\n" + TOP + ",,\n  \n" + BOTTOM, "empty rows (3): 2, 6, 7."),
    "ruled line": (HEADER + "---,---,---\n" + ROWS, "(1): 2."),
    "repeated header": (HEADER + TOP + HEADER + BOTTOM, "repeat the header (1): 5."),
    "joined files": (HEADER + TOP + "\ufeff" + HEADER + BOTTOM, "repeat the header (1): 5."),
    "sections": (HEADER + "North\n" + TOP + "South,,\n" + BOTTOM, "label (2): 2, 6."),
    "footnotes": (PLAIN + "注) 速報値,,\nSource: a, b, c, d\n", "label (2): 9, 10."),
    "footer": (PLAIN + "\nRows,7\n", "label (1): 10."),
    "total": (PLAIN + "Total,34,3000\n", "averages (1): 9."),
    "short total": (PLAIN + "Total,34\n", "averages (1): 9."),
    "total of a larger table": (PLAIN + "合　計,99,9999\n", "averages (1): 9."),
    "total first": (HEADER + "全国,34,3000\n" + ROWS, "averages (1): 2."),
    "nationwide row": (HEADER + "全国,5.1,3100\n" + ROWS, "averages (1): 2."),
    "unlabeled total": (PLAIN + ",34,3000\n", "averages (1): 9."),
    "total and mean": (PLAIN + "Sum,34,3000\nAverage,4.86,428.6\n", "averages (2): 9, 10."),
    "subtotals": (
        HEADER + TOP + "北部計,8,650\n" + BOTTOM + "South total,26,2350\nTotal,34,3000\n",
        "averages (3): 5, 10, 11.",
    ),
    "statistics": (PLAIN + "平均点,5,430\n最高点,9,780\n標準偏差,2.7,240\n", "(3): 9, 10, 11."),
    "years under the names": (HEADER + ",2015,2020\n" + ROWS, "not data: 2."),
    "one year under the names": (HEADER + ",2020年,2020年\n" + ROWS, "not data: 2."),
    "spare rows of a form": (PLAIN + "h,,¥0\ni,,#DIV/0!\n", "zeros or errors (2): 9, 10."),
    "missing targets": (PLAIN + "h,1,-\ni,2,#DIV/0!\nj,3,\n", 'of "price" (3): 9, 10, 11.'),
}


@pytest.mark.parametrize("features", ["area", ""])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_layout(read, layout, features):
    text, note = LAYOUTS[layout]
    table = read(text, "price", features)
    pd.testing.assert_frame_equal(table.frame[["area", "price"]], pd.DataFrame(EXPECTED))
    assert note in " ".join(table.notes) if note else table.notes == []


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layout_without_names(read, layout):
    frame = read(LAYOUTS[layout][0]).frame
    assert frame.shape[1] == 3
    assert frame["price"].dropna().tolist() == EXPECTED["price"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_japanese_encodings(read, encoding):
    table = read("地域,面積①,価格（万円）\n" + ROWS, "価格(万円)", "面積①", saved_as=encoding)
    assert list(table.frame) == ["面積①", "価格(万円)"]
    named = {"utf-16": "as UTF-16,", "cp932": "as Shift_JIS (CP932),"}
    assert named[encoding] in table.notes[0] if encoding in named else table.notes == []


def test_western_and_given_encodings(read):
    assert "Fläche" in read("Name,Fläche,Preis\n" + ROWS, saved_as="cp1252").frame
    assert "面積" in read("名,面積,値\n" + ROWS, saved_as="euc_jp", encoding="euc_jp").frame


@pytest.mark.parametrize("names", [("K2", "K1"), ("価格", "面積"), ("価格", "K1")])
def test_either_header_row_gives_names(read, names):
    frame = read("code,K1,K2\n地域,面積,価格\n" + ROWS, *names).frame
    assert frame[names[0]].tolist() == EXPECTED["price"]


def test_equal_names_are_told_apart(read):
    text = ",北,,南\n日付,気温,気温,気温\n,,品質,\n2026/1/1,1.5,8,3.5\n2026/1/2,2.5,8,4.5\n"
    assert list(read(text).frame) == ["日付", "北 気温", "気温 品質", "南 気温"]
    assert read("x,x,y\n1,2,3\n4,5,6\n", "y", "x_2").frame["x_2"].tolist() == [2, 5]


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        ("1.5,2,a\n2.5,3,b\n3.5,1,a\n", ["column_1", "column_2", "column_3"], 3),
        ("p,x,s\ne,x,s\np,b,y\n", ["column_1", "column_2", "column_3"], 3),
        ("color,size\nred,big\nblue,small\nred,small\n", ["color", "size"], 3),
        ("city,2019,2020\na,5,6\nb,7,8\n", ["city", "2019", "2020"], 2),
        (",0,1,2\n0,.5,.1,.2\n1,.3,.4,.9\n", ["column_1", "0", "1", "2"], 2),
        (",0,1\n0,.5,.1\n1,.3,.4\n", ["column_1", "0", "1"], 2),
        ("nm,400,410,420\na,.5,.1,.2\nb,.3,.4,.9\n", ["nm", "400", "410", "420"], 2),
        ("a,1,2,3\nb,5,1,2\na,3,4,1\n", [f"column_{n}" for n in (1, 2, 3, 4)], 3),
        ("name,x\na,1\nb,2\nc,4\n", ["name", "x"], 3),
        (
            ",北,北\n日,気温,気温\n,,\n,,品質\n1,2.5,8\n2,3.5,8\n3,1.5,8\n4,0.5,8\n",
            ["日", "気温", "気温 品質"],
            4,
        ),
        ('"","x"\n"1",2.9\n"2",3.1\n"3",3.4\n', ["column_1", "x"], 3),
        (",sex,class\n1,f,crew\n2,m,crew\n3,m,first\n", ["column_1", "sex", "class"], 3),
        (",height,weight\n1,58,115\n2,59,117\n3,60,120\n", ["column_1", "height", "weight"], 3),
        ("price\n1\n2\n", ["price"], 2),
        ("unit price\n1\n2\n", ["unit price"], 2),
        ("x,y\n1,2\n", ["x", "y"], 1),
        ("full name,age\nAnn Lee,31\nBo Wu,45\n", ["full name", "age"], 2),
    ],
)
def test_header_is_found_or_missed_rightly(read, text, names, rows):
    frame = read(text).frame
    assert (list(frame), len(frame)) == (names, rows)


def test_names_as_the_caller_writes_them(read):
    text = '"Size, net",ROOM_COUNT,ＡＧＥ,2020\n1,2,3,4\n5,6,7,8\n'
    table = read(text, 2020, " age、room count，size, net,")
    assert (table.features, table.target) == (["age", "room count", "size, net"], "2020")
    assert table.frame.to_numpy().tolist() == [[3, 2, 1, 4], [7, 6, 5, 8]]


def test_classes_that_sound_like_totals_stay(read):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"kind": ["average", "Total", "時計"] * 100, "y": rng.integers(1, 6, 300)})
    assert len(read(frame.to_csv(index=False)).frame) == 300


def test_a_class_with_no_values_is_an_observation(read):
    assert len(read("kind,x\na,1\nb,2\na,\nb,4\n", "kind", "x").frame) == 4


@pytest.mark.parametrize(
    "rows",
    [
        "#1001,pen,5\n#1002,pen,\n#1003,ink,7\n#1004,ink,2\n",
        "pen,a,5\nNote pad,a,\n注射器,b,\nink,b,2\ncap,b,3\nbox,a,4\n",
        "a,営業,2\nb,営業,4\nc,会計,3\nd,営業,5\n",
        "1,a,5\n2,b,6\n3,a,7\n\n4,,8\n",
    ],
)
def test_data_that_look_like_notes_or_totals_stay(read, rows):
    firsts = [row.split(",")[0] for row in rows.splitlines() if row]
    assert read("item,kind,n\n" + rows).frame["item"].astype(str).tolist() == firsts


def test_utf_8_is_never_taken_for_cp932(read):
    names = ["Baë Färî-Moçrâfé", "Café Nord", "West"]
    text = "shop,y\n" + "".join(f"{name},1\n" for name in names)
    assert read(text).frame["shop"].tolist() == names


def test_rows_that_habitually_end_early(read):
    table = read("x,y,remark\n1,2\n3,4,late\n5,6\n")
    assert table.frame["remark"].isna().tolist() == [True, False, True]
    assert "end early (2)" in table.notes[0]


def test_paths_as_typed(tmp_path, monkeypatch):
    (tmp_path / "顧客 {1}.csv").write_text(PLAIN, encoding="utf-8")
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.chdir(tmp_path)
    for path in ("~/顧客 {1}.csv", f'"{tmp_path / "顧客 {1}.csv"}"', "顧客 {1}.csv"):
        assert len(read_table(path, "", "").frame) == 7


def test_only_load_table_prints(tmp_path, capsys):
    path = tmp_path / "table.csv"
    path.write_text(PLAIN + "合計,34,3000\n", encoding="utf-8")
    set_language("ja")
    read_table(path)
    assert capsys.readouterr().out == ""
    assert len(load_table(path)) == 7
    assert capsys.readouterr().out.startswith("合計や平均の行を 1 行除きました（9 行目）。")


@pytest.mark.parametrize(
    ("text", "firsts"),
    [
        ('"x","y"\n1,2.5,\n2,3.5,\n', [1, 2]),
        ('"x","y"\n"1","2.5",\n"2","3.5",\n', [1, 2]),
        ("id,y\n1,2.5,\n2,3.5,\n", [1, 2]),
        ("x,y\n1.5,2.5,\n2.5,3.5,\n", [1.5, 2.5]),
        ("x,y\n92,2.5,\n92,3.5,\n", [92, 92]),
        ("x,y\nred,2.5,\nred,3.5,\n", ["red", "red"]),
        ("都道府県,y\n青森,2.5,\n岩手,3.5,\n", ["青森", "岩手"]),
        ("x,y,\n1,2.5,\n2,3.5,\n", [1, 2]),
    ],
)
def test_a_separator_that_ends_each_row_is_no_row_name(read, text, firsts):
    assert read(text).frame.to_numpy().T.tolist() == [firsts, [2.5, 3.5]]


@pytest.mark.parametrize("separator", [" ", "\t", ","])
def test_quoted_row_names_from_r_get_a_column(read, separator):
    text = '"id","hp"\n"1",907,110\n"2",512,93\n'.replace(",", separator)
    expected = {"column_1": [1, 2], "id": [907, 512], "hp": [110, 93]}
    assert read(text).frame.to_dict("list") == expected


@pytest.mark.parametrize("title", ["", "売上表\n\n"])
@pytest.mark.parametrize("corner", ["店", ""])
@pytest.mark.parametrize(
    "headings",
    [
        "2020",
        "2023,2022,2020",
        "4月,5月",
        "20代,30代,40代",
        "2026Q1,2026Q2",
        "0,1",
        "10,11,12,1,2,3",
        "0.1,0.5,1,5,10",
    ],
)
def test_a_cross_table_has_a_header(read, title, corner, headings):
    names = headings.split(",")
    values = np.random.default_rng(0).integers(50, 400, (5, len(names)))
    rows = pd.DataFrame(values, index=list("abcde")).to_csv(header=False)
    frame = read(f"{title}{corner},{headings}\n{rows}").frame
    assert list(frame)[1:] == names
    np.testing.assert_array_equal(frame[names], values)


def test_a_first_row_of_years_may_be_data(read):
    assert len(read("Ann,1990,2015\nBo,1985,2007\nCy,1971,1999\n").frame) == 3


@pytest.mark.parametrize(
    ("cells", "meant"),
    [
        ("北|〃|南|同上|〃", "北|北|南|南|南"),
        ("北||南|||", "北|北|南|南|南|南"),
        ("2024|||2025||", "2024|2024|2024|2025|2025|2025"),
        ("平成29年|30|令和元年|2年|3", "平成29年|平成30年|令和元年|令和2年|令和3年"),
        ("2025年11月|12月|2026年1月|2", "2025-11-01|2025-12-01|2026-01-01|2026-02-01"),
        ("北||南||北|", "北|-|南|-|北|-"),
        ("北|-|南|-|-", "北|-|南|-|-"),
        ("1.5|||2.5||", "1.5|-|-|2.5|-|-"),
    ],
)
def test_cells_that_lean_on_the_one_above(read, cells, meant):
    rows = (f"{cell},{n}.5,{n + 20}\n" for n, cell in enumerate(cells.split("|")))
    column = read("k,x,y\n" + "".join(rows)).frame["k"]
    assert "|".join(column.astype(str).where(column.notna(), "-")) == meant


def test_nested_groups_are_filled_and_a_sparse_remark_is_not(read):
    rows = ["東,a,1,late", ",,2,", ",b,3,", ",,5,", "西,a,7,early", ",,4,", ",,6,"]
    frame = read("area,shop,n,remark\n" + "\n".join(rows)).frame
    assert "".join(frame["area"] + frame["shop"]) == "東a東a東b東b西a西a西a"
    assert frame["remark"].count() == 2


@pytest.mark.parametrize(("name", "count"), [("備考", 2), ("Staff notes", 2), ("area", 6)])
def test_remarks_in_the_first_column_stay_on_their_own_rows(read, name, count):
    rows = ["east,1,4", ",2,3", ",5,9", "west,3,8", ",7,1", ",4,6"]
    assert read(f"{name},x,y\n" + "\n".join(rows)).frame[name].count() == count


def test_a_first_column_with_random_blanks_is_not_filled(read):
    is_known = np.append(True, np.random.default_rng(0).random(299) < 0.3)
    rows = (f"{f'C{n}' * known},{n}.5,{n % 7}\n" for n, known in enumerate(is_known.tolist()))
    assert read("coupon,x,y\n" + "".join(rows)).frame["coupon"].count() == is_known.sum()


def test_a_blank_in_every_label_is_no_separator(read):
    frame = read("class,sex\n" + "1st class,man\n2nd class,woman\n" * 10).frame
    assert frame.iloc[0].to_dict() == {"class": "1st class", "sex": "man"}
