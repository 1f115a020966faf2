import bz2
import gzip
import io
import zipfile

import numpy as np
import openpyxl
import pytest

from labeltrace import InputError, IntervalClassifier, load_dataset
from labeltrace.data import limits
from labeltrace.data.formats import csv_body
from labeltrace.experiments.models import gap_filler

CLEAN = "size,town,rock,happy\n1.5,Köln,1,0\n2250,Oslo,0,1\n-0.25,Köln,1,1\n4,Oslo,0,0\n"
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")
LABELS = ["rock", "happy"]


def zipped(**files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name.replace("_dot_", "."), text)
    return content.getvalue()


def workbook(rows):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["A cover sheet"])
    sheet = book.create_sheet("Answers")
    for row in rows:
        sheet.append(row)
    book.save(content)
    return content.getvalue()


SAVED = {
    "clean": CLEAN,
    "semicolons, decimal commas": SEMICOLONS,
    "thousands": SEMICOLONS.replace("2250", "2.250"),
    "quoted thousands": CLEAN.replace("2250", '"2,250"'),
    "quoted decimal commas": CLEAN.replace("1.5", '"1,5"').replace("-0.25", '"-0,25"'),
    "currency": CLEAN.replace("1.5", "$1.50").replace("-0.25", "\N{MINUS SIGN}0.25"),
    "tabs, UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "Windows-1252, CRLF": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "BOM, CR": CLEAN.replace("\n", "\r").encode("utf-8-sig"),
    "sep line": "sep=;\n" + SEMICOLONS,
    "titles": "Survey\nMade in May, by us\n\n" + CLEAN,
    "padded titles": "Survey,,,\n,,,\n" + CLEAN + ",,,\n\n",
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "spaces and case": CLEAN.replace(",", " , ")
    .replace("rock", "ROCK")
    .replace("4 , Oslo", "4 , oslo"),
    "decomposed accents": CLEAN.replace("5,Köln,1,1", "5,Ko\u0308ln,1,1"),
    "words": CLEAN.replace(",1,", ",Yes,")
    .replace(",0,", ",no,")
    .replace("1\n", "TRUE\n")
    .replace("0\n", "FALSE\n"),
    "ticks": CLEAN.replace(",1,", ",x,").replace(",0,", ",,"),
    "space separated": CLEAN.replace(",", "  "),
    "markdown": "".join(f"|{line}|\n" for line in CLEAN.replace(",", "|").splitlines()).replace(
        "\n", "\n|--|--|--|--|\n", 1
    ),
    "joined files": CLEAN.replace("-0.25", "size,town,rock,happy\n-0.25"),
    "totals": CLEAN + "Total,,2,2\n",
    "gzip": gzip.compress(CLEAN.encode()),
    "bzip2": bz2.compress(CLEAN.encode()),
    "zip": zipped(data_dot_csv=CLEAN, README_dot_txt="About"),
    "xlsx": workbook(
        [
            ["Survey"],
            [],
            [None, "size", "town", "rock", "happy"],
            *(
                [None, size, town, rock, happy]
                for size, town, rock, happy in [
                    (1.5, "Köln", True, 0),
                    (2250, "Oslo", False, 1),
                    (-0.25, "Köln", True, 1),
                    ("4", "Oslo", False, 0),
                ]
            ),
        ]
    ),
}


@pytest.mark.parametrize("form", SAVED)
def test_an_ordinary_file_reads_like_a_clean_one(load, form):
    data = load(SAVED[form], LABELS)
    assert data.feature_names == ("size", "town = Köln", "town = Oslo")
    assert data.X.tolist() == [[1.5, 1, 0], [2250, 0, 1], [-0.25, 1, 0], [4, 0, 1]]
    assert (data.Y.tolist(), data.grades) == ([[1, 0], [0, 1], [1, 1], [0, 0]], None)


def test_a_file_without_a_header_keeps_its_first_row(load):
    assert len(load(CLEAN.partition("\n")[2], ["column 3..column 4"]).Y) == 4
    assert len(load("1,2,3\n4,5,1\n", ["3"], header=True).Y) == 1


@pytest.mark.parametrize(
    "cells",
    [
        ["rock; happy", "Happy", ""],
        ['"rock, happy"', "happy", ""],
        ["\"['rock', 'happy']\"", "['happy']", "[]"],
    ],
)
def test_a_column_of_tags_becomes_labels(load, cells):
    data = load("x,tags\n" + "".join(f"{at}.5,{cell}\n" for at, cell in enumerate(cells)), ["tags"])
    assert (data.label_names, data.Y.tolist()) == (("happy", "rock"), [[1, 1], [1, 0], [0, 0]])


def test_grades_are_numbers_words_or_binned_ratings(load):
    numbers = load("x,q\n.1,1\n.2,2\n.3,99\n.4,5\n.5,4\n", ["q"], missing=[99])
    assert (numbers.grades, numbers.Y.ravel().tolist(), numbers.rows.tolist()) == (
        (1, 2, 3, 4, 5),
        [1, 2, 5, 4],
        [0, 1, 3, 4],
    )
    assert "Rows that lack a label are left out: 1 of 5." in numbers.notes
    words = load(
        "x,q\n.1,None\n.2,high \n.3,Low\n.4,dunno\n",
        ["q"],
        grades=["none", "low", "high"],
        missing=["dunno"],
    )
    assert words.Y.ravel().tolist() == ["none", "high", "low"]
    assert IntervalClassifier(grades=words.grades).fit(words.X, words.Y).predict(words.X).shape == (
        3,
        1,
    )
    assert load("x,q\n.1,-10\n.2,-6\n.3,9.9\n", ["q"], bins=(-10, 10, 5)).Y.ravel().tolist() == [
        1,
        2,
        5,
    ]


def test_rows_that_are_left_out_give_a_warning(tmp_path):
    (tmp_path / "d.csv").write_text("x,a\n1.5,1\n2.5,\n3.5,0\n")
    with pytest.warns(UserWarning, match="1 of 3"):
        load_dataset(tmp_path / "d.csv", ["a"])


def test_ids_text_and_dates_are_pointed_out_and_can_be_kept(load):
    rows = [f"{n},u{n},note {n},2026-01-{n:02},{n / 2},{n % 2}" for n in range(1, 21)]
    text = "\n".join([",user,remark,day,x,a", *rows])
    data = load(text, ["a"])
    assert data.feature_names == ("x",)
    assert (
        '"column 1" (an id), "user" (an id), "remark" (free text), "day" (a date or time)'
        in data.notes[0]
    )
    assert load(text, ["a"], keep=["user"], ignore=["x"]).X.shape == (20, 20)


def test_gaps_are_filled_from_the_training_rows_alone(load):
    data = load("x,a\n1,0\n3,1\nNA,0\n1000,1\n?,1\n", ["a"])
    assert np.isnan(data.X).sum() == 2
    assert gap_filler(data.X[:3])(data.X[3:]).tolist() == [[1000], [2]]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (CLEAN, {"labels": None}, 'does not say which columns are the labels.*"rock, happy"'),
        (CLEAN, {"labels": ["rok"]}, 'no column "rok". It has "rock"'),
        (CLEAN, {"labels": ["town"]}, "give their order"),
        (CLEAN, {"labels": ["size..happy"], "tags": True}, "No column is left"),
        (CLEAN.replace("2250", "12 kg"), {}, 'Column "size": Row 2 has "12 kg"'),
        (CLEAN.replace("2250", "-1e200"), {}, "Row 2 has -1e.200, too large"),
        (CLEAN.replace("2250", "inf"), {}, "Row 2 is infinite"),
        (CLEAN.replace("1.5", "1,5"), {}, "header has 4 cells, but the row under it has 5"),
        (CLEAN.replace("-0.25", "-0,25"), {}, "Line 4 has 5 cells"),
        (CLEAN.replace("2250,", ""), {}, "Line 3 has 3 cells"),
        (CLEAN + '5,"Rome\nand\nmore', {}, "Line 8 has 2 cells|quote"),
        ("x;rock;happy\n1,234;1;0\n5,678;0;1\n", {}, "could be a decimal or thousands"),
        ("x,rock,happy\n.1,yes,1\n.2,no,0\n.3,yes,1\n.4,yse,1\n", {}, 'Row 4 has "yse"'),
        ("x,rock,happy\n.1,1,2\n.2,3,99\n", {}, '"happy" has 99 in row 2.*code for missing'),
        ("x,rock,happy\n.1,1,99\n", {"bins": (0, 10, 5)}, "outside 0 to 10"),
        ("x,rock,happy\n.1,0,\n.2,,1\n", {}, "Every row lacks some label"),
        ("x,rock,happy\n", {}, "no rows"),
        ("", {}, "empty"),
        ('[{"x": 1}]', {}, "JSON"),
        (b"\xd0\xcf\x11\xe0 old", {}, "old or a locked Excel"),
        (gzip.compress(CLEAN.encode())[:-12], {}, "cut off"),
        (zipped(a_dot_csv=CLEAN, b_dot_csv=CLEAN), {}, "2 data files"),
        (SAVED["xlsx"], {"sheet": "Data"}, 'no sheet "Data"'),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_named(load, content, options, message):
    with pytest.raises(InputError, match=message):
        load(content, **{"labels": LABELS} | options)


def test_an_ambiguous_number_is_settled_by_naming_the_decimal_mark(load):
    text = "x;a\n1,234;1\n5,678;0\n"
    assert [load(text, ["a"], decimal=mark).X[0, 0] for mark in ",."] == [1.234, 1234]


def test_the_limits_hold(load, monkeypatch):
    wide = ",".join(f"c{n}" for n in range(2_002)) + "\n" + "1," * 2_001 + "0\n"
    with pytest.raises(InputError, match="2,001 labels, and the limit is 2,000"):
        load(wide, ["c1..c2001"])
    with pytest.raises(InputError, match="limit of 60,000,000 cells"):
        load(wide + "\n" * 40_000, ["c1"])
    monkeypatch.setattr(limits, "UNPACKED_MB", 1)
    for bomb in (
        gzip.compress(b"0" * 2_000_000),
        bz2.compress(b"0" * 2_000_000),
        zipped(a="0" * 2_000_000),
    ):
        with pytest.raises(InputError, match="Unpacked, the file is larger than the limit of 1 MB"):
            load(bomb)


@pytest.mark.parametrize(
    "form", ["clean", "semicolons, decimal commas", "BOM, CR", "sep line", "titles", "gzip"]
)
def test_a_large_file_reads_the_same_from_its_path(load, monkeypatch, form):
    expected = load(SAVED[form], LABELS)
    monkeypatch.setattr(csv_body, "_LARGE_BYTES", 0)
    assert np.array_equal(load(SAVED[form], LABELS).X, expected.X)
    for slip, cells in (("2,250,", 5), ("", 3)):
        with pytest.raises(InputError, match=f"Line 3 has {cells} cells"):
            load(CLEAN.replace("2250,", slip), LABELS)


@pytest.mark.parametrize(
    ("cells", "tags"),
    [
        (['"1,3"', "4", '"2,3"', '"1,2"', '"3,4"'], ["1", "2", "3", "4"]),
        (['"Folk (Irish, Scottish), Pop"', "Pop"], ["Folk (Irish, Scottish)", "Pop"]),
        (['"c(""rock"", ""jazz"")"', "character(0)", "rock"], ["jazz", "rock"]),
        (["['rock' 'cool jazz']", "[]"], ["cool jazz", "rock"]),
    ],
)
def test_tags_are_split_as_their_writer_meant(load, cells, tags):
    text = "x,t\n" + "".join(f"{at}.5,{cell}\n" for at, cell in enumerate(cells))
    assert sorted(load(text, ["t"], tags=True).label_names) == tags


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (
            CLEAN.replace(
                "\n", '\nHow big?,"Where,\nthen?",Rock?,Happy?\n"{""ImportId"":1}",b,c,d\n', 1
            ),
            {},
        ),
        (CLEAN.replace("\n", "\ncm,,y/n,y/n\n", 1), {"skip": [2]}),
        ("Features,,Labels,\n" + CLEAN, {}),
        (CLEAN + "Average,,0.5,0.5\n,,,\nSource: our survey,,,\n", {}),
        ("# " + CLEAN.replace(",", " "), {}),
        (CLEAN.replace(",0", ","), {}),
        (
            "".join(
                f"{n},{line}\n"
                for n, line in zip(["", 2, 5, 6, 9], CLEAN.splitlines(), strict=True)
            ),
            {},
        ),
        (CLEAN.encode("mac_roman"), {"encoding": "mac_roman"}),
    ],
    ids=["Qualtrics", "units", "groups", "footer", "NumPy", "1 and blank", "R's row names", "Mac"],
)
def test_an_export_reads_like_a_clean_file(load, content, options):
    data, clean = load(content, "rock, happy", **options), load(CLEAN, LABELS)
    assert data.feature_names == clean.feature_names
    assert (data.X.tolist(), data.Y.tolist()) == (clean.X.tolist(), clean.Y.tolist())


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("x;rock;happy\n172;1;0\n1.642;0;1\n", "could be a decimal or thousands"),
        (
            "x,rock,happy\n" + ".5,1,0\n.7,0,1\n" * 6 + "7.2,6,6\n",
            "Row 13 seems to hold the totals",
        ),
        ("x,rock,happy\n" + "".join(f".5,{n},{n}\n" for n in (1, 2, 3, 4, 5, 9)), "has 9 in row 6"),
        (
            "@relation 'x-weka.Remove-S0.0-C1-Lfirst'\n@attribute a {0,1}\n@attribute b "
            "real\n@data\n1,2",
            "does not say",
        ),
    ],
    ids=range(4),
)
def test_what_would_be_misread_is_refused(load, content, message):
    with pytest.raises(InputError, match=message):
        load(content, None if content.startswith("@") else LABELS)


def test_infinity_can_be_named_as_missing(load):
    assert np.isnan(load(CLEAN.replace("2250", "Inf"), LABELS, missing=["Inf"]).X[1, 0])
