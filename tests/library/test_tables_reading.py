"""A file as people save it reads like the clean one, or is refused with the cause."""

import ast
import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal
from threadpoolctl import threadpool_limits

from library.towns import EXPECTED
from logreg import datasets
from logreg.tables import TableError, grid, limits, read_table

CASES = json.loads((Path(__file__).parents[1] / "data/hard_cases.json").read_bytes())
CLEAN = "town,größe,visits,paid\nZürich,1.5,1200,yes\nMalmö,,3,no\nLeeds,-20.25,41,no\n"


@pytest.fixture
def read(tmp_path):
    def read(content, saved_as="utf-8", **options):
        path = tmp_path / "table.csv"
        path.write_bytes(content.encode(saved_as) if type(content) is str else content)
        return read_table(path, **options)

    return read


def column(*cells):
    return "x;y\n" + "".join(f"{cell};a\n" for cell in cells)


@pytest.mark.parametrize(
    "case", [c for c in CASES if c["kind"] == "csv"], ids=lambda case: case["id"]
)
def test_hard_cases(read, case):
    assert read(case["text"]).to_dict("list") == case["expect"]["columns"]


@pytest.mark.parametrize("name", ["penguins", "default", "challenger", "vehicles"])
def test_clean_files_read_as_pandas_reads_them(name):
    path = datasets.FILES / f"{name}.csv"
    assert_frame_equal(read_table(path), pd.read_csv(path))


SAVED = {
    "clean": CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", " | "),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "spaces": CLEAN.replace(",", ", ").replace("yes", '"yes"'),
    "declared separator": "sep=;\n" + CLEAN.replace(",", ";"),
    "title": "Visits in 2024\n\n" + CLEAN,
    "title with a comma": "Visits, 2024\n" + CLEAN,
    "padded title": "Visits,,,\nSaved:,Monday,,\n,,,\n" + CLEAN,
    "comment": "# one, two, three\n" + CLEAN,
    "empty rows": "\n" + CLEAN.replace("\n", "\n,,,\n\n"),
    "empty columns": "," + CLEAN.replace("\n", ",,\n,"),
    "trailing separator": CLEAN.replace("yes", "yes,").replace("no", "no,"),
    "rule": CLEAN.replace("paid\n", "paid\n-,-,-,-\n"),
    "repeated header": CLEAN.replace("Leeds", "town,größe,visits,paid\nLeeds"),
    "totals": CLEAN + "Total,-18.75,1244,\nAverage,-9.4,415,\n",
    "footnote": CLEAN + ",,,\nSource: the till,,,\nProvisional,,,\n",
    "code fence": "```csv\n" + CLEAN + "```\n",
    "no last newline": CLEAN.strip(),
    "quoted": re.sub(r"[^,\n]+", r'"\g<0>"', CLEAN),
    "aligned": CLEAN.replace(",,", ",NA,").replace(",", "   ").replace("\n", " \n "),
    "thousands": CLEAN.replace("1200", '"1,200"'),
    "German thousands": CLEAN.replace(",", ";")
    .replace(".", ",")
    .replace("1200", "1.200"),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_form_of_the_file_gives_the_same_table(read, form):
    assert_frame_equal(read(SAVED[form]), EXPECTED)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234.5", "7"], [1234.5, 7]),
        (["1.234,5", "1.234"], [1234.5, 1234]),
        (["1,234,567", "1,234"], [1234567, 1234]),
        (["0,125", "1,234"], [0.125, 1.234]),
        (["1\u202f234,5", "1'000"], [1234.5, 1000]),
        (["12,34,567", "5"], [1234567, 5]),
        (["$1,200.50", "-$3", "($4)", "5"], [1200.5, -3, -4, 5]),
        (["3,5 €", "−2 €"], [3.5, -2]),
        (["7%", "12.5 %", "0"], [0.07, 0.125, 0]),
        (["$1,200", "$15,000", " $-   "], [1200, 15000, 0]),
        (["50k", "950", "1.2k", "1.5 million"], [50000, 950, 1200, 1500000]),
        (["70 kg", "81.5kg"], [70, 81.5]),
        (["1e-3", "+2", ".5", "4-"], [0.001, 2, 0.5, -4]),
        (["1.5", "n/a", "?", "-", "#DIV/0!", "None", "NULL"], [1.5] + [np.nan] * 6),
    ],
)
def test_numbers_as_people_write_them(read, cells, values):
    np.testing.assert_array_equal(read(column(*cells))["x"], values)


@pytest.mark.parametrize(
    "cells",
    [
        ["None", "Mild", "unknown"],
        ["+", "-"],
        ["01.2023", "11.2022"],
        ["10.2023", "11.2020"],
        ["2023.01", "2023.10"],
        ["EU", "NA", "ZA"],
        ["02134", "10001"],
        ["12345678901234567890", "12345678901234567891"],
        ["0", "1", "3+"] * 3,
        ["None", "1", "2"] * 3,
        ["1 year", "2 years"] * 3,
        [*map(str, range(100, 140)), *(f"PC {n}" for n in range(12))],
        ["01.02.2024", "18-24"],
    ],
)
def test_text_stays_as_written(read, cells):
    assert read(column(*cells))["x"].tolist() == cells


@pytest.mark.parametrize(("cell", "mark"), [("1.234", "."), ("1,234", ",")])
def test_a_doubtful_mark_is_never_guessed(read, cell, mark):
    with pytest.raises(TableError, match=rf"'x' has '{cell}' on line 3.*decimal="):
        read(column("7", cell))
    other = ",.".replace(mark, "")
    assert read(column("7", cell), decimal=mark)["x"][1] == 1.234
    assert read(column("7", cell), decimal=other)["x"][1] == 1234


def test_a_point_between_commas_is_a_decimal_point(read):
    assert read("x,y\n1.234,a\n")["x"][0] == 1.234


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (column("1.5", "2.5", "4o.2"), r"'4o.2' on line 4.*text=\['x'\]"),
        (column(*"012012012", "two"), "'two' on line 11"),
        (column("1.5", "2,5", "3.5"), "'2,5' on line 3"),
        (column("1.5", "inf", "2"), "'inf' on line 3"),
        (column("1.5", "1e999"), "too large"),
        (column("$5", "€6"), "one unit"),
        (column("5%", "0.06"), "one unit"),
        (column("5 kg", "600 g"), "one unit"),
        (column("1.5m", "950000"), "one unit"),
        ('x,y\n"1,234",a\n', "could mean 1234 or 1.234"),
        ("a,b,c\n1,2,3\n4,5\n6,7,8\n", "line 3 has 2"),
        ("a,b,c\n1,2,x\n4,5,5,x\n6,7,y\n", "line 3 has 4"),
        ("a,b,c\n1,2,\n4,5,5,\n6,7,y\n", "line 3 has 4"),
        ("a,b\n1,5,x\n2,5,y\n3,5,x\n", "line 2 has 3"),
        ('a,b\n1,"x\n2,y\n3,"z\n', "Line 2.*quotation mark"),
        ("a,b,a\n1,2,3\n", "'a' to columns 1 and 3"),
        ("5.1,3.5,setosa\n4.9,3.0,setosa\n", "no header"),
        ("a,b\n", "no rows"),
        ("", "empty"),
        (",,\n\n", "empty"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), "not a readable xlsx"),
        (b"%PDF-1.4\n" + bytes(500), "neither a workbook nor text"),
        (CLEAN.replace("Leeds", "Leeds\0") * 3, "Line 4 has a NUL"),
        (b"PK\x03\x04 cut short", "not a readable xlsx"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_refusal_names_the_cause(read, content, message):
    with pytest.raises(TableError, match=message):
        read(content)


def test_a_column_can_be_kept_as_text(read):
    assert read(column("1.5", "2", "4o"), text=["x"])["x"].tolist() == [
        "1.5",
        "2",
        "4o",
    ]


@pytest.mark.parametrize(
    ("content", "names"),
    [
        (",a,b\n0,5,x\n1,6,y\n", ["column 1", "a", "b"]),
        (",a\n0,5\n1,6\n", ["column 1", "a"]),
        ("y,2023,2024\nu,5,6\nv,7,9\n", ["y", "2023", "2024"]),
        ('"a\n(kg)",b\n1,x\n2,y\n', ["a (kg)", "b"]),
        ("a,b\n1,x\n2,y\n", ["a", "b"]),
        ("a,b,,\n1,x,,\n2,y,check,this\n", ["a", "b", "column 3", "column 4"]),
        ("smoker,n\nsmoker,1\nnever,2\n", ["smoker", "n"]),
        ("a\n1\n2\n", ["a"]),
    ],
)
def test_unusual_headers_lose_no_row(read, content, names):
    table = read(content)
    assert (list(table), len(table)) == (names, 2)


def test_a_stray_remark_is_not_taken_for_the_header(read):
    table = read("a,b,,,\nu,x,,,\nv,y,do,check,this\n" + "w,z,,,\n" * 9)
    assert (list(table)[:2], len(table)) == (["a", "b"], 11)


def test_a_category_called_total_is_data(read):
    assert len(read("knee,age\nTotal,70\nPartial,61\nTotal,66\n")) == 3
    assert len(read("rating,age\nGood,70\nPoor,61\nAverage,66\n")) == 3


def test_skipped_lines_are_reported(read):
    assert read("Visits\n" + SAVED["totals"]).attrs["notes"] == [
        "Skipped line 1 above the header.",
        "Skipped lines 6 and 7 as totals or footnotes.",
    ]


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match="absent"):
        read_table(tmp_path / "absent.csv")


@pytest.mark.parametrize("seed", range(12))
def test_random_tables_survive_a_round_trip(read, seed):
    rng = np.random.default_rng(seed)
    words = ["a;b", "c,d", 'say "e"', "f\ng", "None", "h|i", "é"]
    table = pd.DataFrame(
        {
            "word": rng.choice(words, 30),
            "real": rng.normal(size=30) * 10.0 ** rng.integers(-9, 9, 30),
            "whole": rng.integers(-5000, 5000, 30),
        }
    )
    table.loc[rng.random(30) < 0.2, "real"] = np.nan
    separator, decimal = [",.", ";,", "\t,", ",,"][seed % 4]
    text = table.to_csv(index=False, sep=separator, decimal=decimal)
    assert_frame_equal(read(text), table, check_exact=True)


@pytest.mark.parametrize("limit", ["MOST_BYTES", "MOST_CELLS", "MOST_COLUMNS"])
def test_limits_hold(read, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 3)
    with pytest.raises(TableError, match="the limit is 3"):
        read(CLEAN)


@pytest.mark.parametrize(
    ("content", "columns"),
    [
        ('x\ty\n"big\t1\nb\t2\n24"\t3\n', {"x": ['"big', "b", '24"'], "y": [1, 2, 3]}),
        ('x\ty\n"Great" food\t1\n', {"x": ['"Great" food'], "y": [1]}),
        ('x,y\n24" TV,1\n"a, b",2\n', {"x": ['24" TV', "a, b"], "y": [1, 2]}),
        ('x,y\n20.5,1\n21.5,"1,3"\n', {"x": [20.5, 21.5], "y": ["1", "1,3"]}),
        ('x,y\n"$1,200",0\n$950,1\n', {"x": [1200, 950], "y": [0, 1]}),
        ('x,y\n1.234,"20,5"\n', {"x": [1234], "y": [20.5]}),
        ("x y\n31 2,5\n45 1,5\n", {"x": [31, 45], "y": [2.5, 1.5]}),
        ("full name\nAnn Lee\nBo Chen\n", {"full name": ["Ann Lee", "Bo Chen"]}),
        ('"x"\t"y"\n"a"\t31\t1\n', {"column 1": ["a"], "x": [31], "y": [1]}),
        ("c,1990,2005\na,1,2\n", {"c": ["a"], "1990": [1], "2005": [2]}),
        ('x,y\n"02134",1\n"10001",2\n', {"x": ["02134", "10001"], "y": [1, 2]}),
        ("x,y\n1, 02134\n2, 10001\n", {"x": [1, 2], "y": ["02134", "10001"]}),
        ('x,y\n1,"\t02134"\n2,10001\n', {"x": [1, 2], "y": ["02134", "10001"]}),
        ("x,y\n1,\t02134\n2,10001\n", {"x": [1, 2], "y": ["02134", "10001"]}),
        ("\ufeffx,y\n1,a\n\ufeffx,y\n2,b\n", {"x": [1, 2], "y": ["a", "b"]}),
        ("net pay\n1\xa0200\n3\xa0400\n", {"net pay": [1200, 3400]}),
        ("x,y\nTRUE,true\nFALSE,no\n", {"x": ["TRUE", "FALSE"], "y": ["true", "no"]}),
        ("x,y,,\n1,a\n2,b\n", {"x": [1, 2], "y": ["a", "b"]}),
        ("x,y\nShell,no\nTotal,no\n", {"x": ["Shell", "Total"], "y": ["no", "no"]}),
        (f"x,y\n{'a' * 150_000},1\n", {"x": ["a" * 150_000], "y": [1]}),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_awkward_files_give_the_right_values(read, content, columns):
    assert read(content).to_dict("list") == columns


@pytest.mark.parametrize("mark", [".", "-", "NA", "?"])
def test_a_missing_mark_is_not_a_class(read, mark):
    table = read(f"age,ill\n31,yes\n{mark},no\n52,{mark}\n")
    assert table.isna().to_numpy().tolist() == [[0, 0], [1, 0], [0, 1]]
    assert table.attrs["notes"] == [
        f"{mark!r} is read as missing in columns 'age' and 'ill'."
    ]


@pytest.mark.parametrize(
    ("content", "cure", "last_column"),
    [
        (
            "ham\tSee you\nspam\tWin\nham\tHi\n",
            "header=False",
            ["See you", "Win", "Hi"],
        ),
        ("1,0,0\n2,1,1\n", "header=False", [0, 1]),
        ("a,1990,2000\nb,1985,2003\n", "header=False", [2000, 2003]),
        ("dose,10,20\na,1,2\n", "header=True", [2]),
        ('n,x\n1,"big\n2,b\n3,24"\n', 'quote=""', ['"big', "b", '24"']),
        ('n,x\n1,"Great" food\n', 'quote=""', ['"Great" food']),
        ('n,x\n1,"Hello\nyes, you"\n', "quote='\"'", ["Hello\nyes, you"]),
        ('n,x\n1,2\n2,"1,3"\n', 'decimal="."', ["2", "1,3"]),
        ('n,x\n1,2\n2,"1,3"\n', 'decimal=","', [2, 1.3]),
        ("n;x\n1.1;20,5\n1.2;21,5\n", 'decimal=","', [20.5, 21.5]),
        ("n,x\n1,1.5\n2,2\n3,4o\n", "text=['x']", ["1.5", "2", "4o"]),
        ("n,x\n1,$5\n2,€6\n", "text=['x']", ["$5", "€6"]),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_refusal_gives_a_cure_that_works(read, content, cure, last_column):
    with pytest.raises(TableError, match=re.escape(cure)):
        read(content)
    name, value = cure.split("=")
    table = read(content, **{name: ast.literal_eval(value)})
    assert table.iloc[:, -1].tolist() == last_column


def test_a_second_cure_keeps_the_first(read):
    with pytest.raises(TableError, match=re.escape("text=['x', 'y']")):
        read("x,y\n1.5,1.5\n2,2\n4o,4o\n", text=["x"])


def test_columns_can_be_named(read):
    names = ["x", "y"]
    assert read("1,a\n2,b\n", names=names).to_dict("list") == {
        "x": [1, 2],
        "y": ["a", "b"],
    }
    assert read("a,a\n1,2\n", names=names, header=True).to_dict("list") == {
        "x": [1],
        "y": [2],
    }


def test_the_separator_and_quote_can_be_named(read):
    table = read("x:y\n'a:b':1\n", separator=":", quote="'")
    assert table.to_dict("list") == {"x": ["a:b"], "y": [1]}


@pytest.mark.parametrize(
    ("missing", "counts"),
    [
        (["refused", 999], [2, 1, 1]),
        (["refused", "999"], [2, 1, 1]),
        ({"x": ["refused", 0], "y": 0}, [2, 2, 0]),
    ],
)
def test_stand_ins_can_be_made_missing(read, missing, counts):
    content = "x,y,z\n999,0.0,a\n0,999.0,999\nrefused,0,b\n7,2.5,c\n"
    assert read(content, missing=missing).isna().sum().tolist() == counts


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"text": ["Town"]}, "no column 'Town'.*'town'"),
        ({"missing": {"Visits": [0]}}, "no column 'Visits'"),
        ({"names": ["a"]}, "1 names for 4 columns"),
        ({"header": 0}, "True or False"),
        ({"separator": "::"}, "one plain character"),
        ({"encoding": "klingon"}, "klingon"),
    ],
)
def test_a_wrong_setting_is_refused(read, options, message):
    with pytest.raises(TableError, match=message):
        read(CLEAN, **options)


def test_the_end_of_a_long_file_counts_as_much_as_its_start(read):
    # Long enough for pandas to work in chunks, and to judge each one's types afresh.
    rows = "".join(f"10001,1.5,TRUE,C{k}\n" for k in range(140_000))
    table = read(f"zip,x,ok,id\n{rows}02134,?,maybe,n/a\n10001,2.5,TRUE,D\n")
    assert table.iloc[0].tolist() == ["10001", 1.5, "TRUE", "C0"]
    assert table.iloc[-2].fillna("gap").tolist() == ["02134", "gap", "maybe", "gap"]


@pytest.mark.parametrize("count", [1, 2])
@pytest.mark.parametrize("rows", [1, 2, 7, 40])
def test_pieces_and_threads_do_not_change_a_table(read, monkeypatch, rows, count):
    # The odd cell of each column is in a row that the sample of 20 leaves out.
    usual = ["7", "7", "7", "1.5", "7", "TRUE", "a", "7", "7"]
    odd = ["7.5", "NA", "007", "?", "9" * 20, "1", '"b,\n""c"""', "", " 8"]
    header = ",".join("abcdefghi")
    lines = [header, *[",".join(usual)] * 40, ",".join(odd), "", header]
    content = "\n".join(lines + lines[1:20])
    whole = read(content)
    expected = [7.5, "gap", "007", "gap", "9" * 20, "1", 'b,\n"c"', "gap", 8]
    assert whole.iloc[40].fillna("gap").tolist() == expected
    for name, value in {"PIECE": 1, "FEWEST_ROWS": rows, "BLOCK": rows}.items():
        monkeypatch.setattr(grid, name, value)
    with threadpool_limits(count):
        table = read(content)
    assert_frame_equal(table, whole, check_exact=True)
    assert table.attrs == whole.attrs


def test_a_quoted_missing_mark_is_reported(read):
    notes = read('"x","y"\n"1.5","a"\n"NA","b"\n').attrs["notes"]
    assert notes == ["'NA' is read as missing in column 'x'."]


def test_the_table_can_be_edited(read):
    table = read(CLEAN)
    table.loc[0] = ["Oslo", 2.5, 7, "no"]
    assert table.loc[0].tolist() == ["Oslo", 2.5, 7, "no"]
