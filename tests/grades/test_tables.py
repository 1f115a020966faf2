import contextlib
import json
import random
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from labeltrace import InputError
from labeltrace.cli.main import main
from labeltrace.grades.posteriors import editing
from labeltrace.grades.posteriors.grade_table import GradeTable
from labeltrace.grades.posteriors.reading import read_table
from tests.grades.reference import OPENING

CASES = Path(__file__).parent / "cases"
ROWS = [[0.2, 0.3, 0.5], [0.6, 0.4, 0]]
NAMED, UNNAMED = ("red wine", "tea"), ("A", "B")
NUMBERS, WORDS = ("1", "2", "3"), ("low", "mid", "high")
TABLE = GradeTable(tuple("ABC"), tuple("12345"), tuple(map(tuple, OPENING)))


@pytest.mark.parametrize(
    ("text", "labels", "grades"),
    [
        ("0.2,0.3,0.5\n0.6,0.4,0", UNNAMED, NUMBERS),
        (".2 .3 .5\n.6  .4  0", UNNAMED, NUMBERS),
        ("0,2 0,3 0,5\n0,6 0,4 0", UNNAMED, NUMBERS),
        ("1,2,3\n0.2,0.3,0.5\n0.6,0.4,0", UNNAMED, NUMBERS),
        ("low,mid,high\n0.2,0.3,0.5\n0.6,0.4,0", UNNAMED, WORDS),
        ("red wine 0.2 0.3 0.5\ntea 0.6 0.4 0", NAMED, NUMBERS),
        ("drink,0,1,2\nred wine,0.2,0.3,0.5\ntea,0.6,0.4,0", NAMED, ("0", "1", "2")),
        ("low mid high\nred wine 0.2 0.3 0.5\ntea 0.6 0.4 0", NAMED, WORDS),
        ("\tlow\tmid\thigh\r\nred wine\t20%\t30%\t50%\r\ntea\t60%\t40%\t0%\r\n", NAMED, WORDS),
        (
            "\ufeffsep=;\nMy poll;;;\n;;;\nLabel;1;2;3;\nred wine;0,2;0,3;0,5;\ntea;0,6;0,4;0;",
            NAMED,
            NUMBERS,
        ),
        ("low,mid,high,Label\n0.2,0.3,0.5,red wine\n0.6,0.4,0,tea", NAMED, WORDS),
        (",1,2,3\n7,0.2,0.3,0.5\n8,0.6,0.4,0", ("7", "8"), NUMBERS),
        ('label,1,2,3\n"red, dry",0.2,0.3,0.5\ntea,0.6,0.4,0', ("red, dry", "tea"), NUMBERS),
        (
            "| | 1 | 2 | 3 |\n|---|---|---|---|\n|red wine|.2|.3|.5|\n|tea|.6|.4|0|",
            NAMED,
            NUMBERS,
        ),
    ],
)
def test_a_table_reads_as_people_type_or_save_it(text, labels, grades):
    table = read_table(text)
    assert (table.labels, table.grades) == (labels, grades)
    assert np.allclose(table.rows, ROWS)
    again = read_table(table.to_text())
    assert (again.labels, again.grades) == (labels, grades)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("label,1,2", "no row of probabilities"),
        ("A,0.5,oops\nB,0.5,0.5", '"A" at grade "2" is "oops", not a number'),
        ("A,NaN,NaN\nB,0.5,0.5", '"A" at grade "1" is NaN'),
        ("A,0.2,0.4,0.6\nB,0.5,0.5,0", '"A" sums to 1.2'),
        ("A,0.5,,0.3\nB,0.2,0.3,0.5", '"A" at grade "2" is "", not a number'),
        ("label,1,2,3\nA,0.5,0.5\nB,0.2,0.3,0.5", '"A" has 2 values, but the scale has 3'),
        ("label,1,2,3\nA,0.5,0.5", '"A" has 2 values, but the scale has 3'),
        ("label,1,2,Total\nA,0.25,0.25,0.5", 'Remove the "total" row or column'),
        ("A,1,0\nA,0,1", '2 labels are called "A"'),
        ("label,x,x\nA,1,0", '2 grades are called "x"'),
        ("A\t1,234\t900", "decimal or thousands"),
        ("PK\x03\x04\x00", "Save it as CSV"),
    ],
)
def test_a_bad_table_is_named_and_no_row_vanishes(text, message):
    with pytest.raises(InputError, match=message):
        read_table(text)


def test_counts_are_rescaled_only_when_asked():
    text = "A,10,20,30\nB,5,5,10"
    assert np.allclose(
        read_table(text, rescale=True).rows, [[1 / 6, 1 / 3, 0.5], [0.25, 0.25, 0.5]]
    )
    with pytest.raises(InputError, match="sums to 60"):
        read_table(text)


def test_random_text_gives_a_sound_table_or_our_error():
    generator, read = random.Random(0), 0
    pieces = [*',,;\t |"\n\n', "0.5", "1", "0", "A", "b", "label", "%", "-", "nan", "1e999", "²"]
    for _ in range(4000):
        with contextlib.suppress(InputError):
            text = "".join(generator.choices(pieces, k=generator.randint(1, 12)))
            table = read_table(text, rescale=True)
            assert np.shape(table.rows) == (len(table.labels), len(table.grades))
            assert np.allclose(np.sum(table.rows, axis=1), 1)
            read += 1
    assert read > 50


def test_the_other_bars_keep_their_proportions():
    assert editing.with_bar(TABLE, 0, 0, 0.65).rows[0] == pytest.approx([0.65, 0.1, 0.1, 0.1, 0.05])
    certain = editing.with_bar(TABLE, 0, 0, 1)
    assert editing.with_bar(certain, 0, 0, 0.6).rows[0] == pytest.approx([0.6, 0.1, 0.1, 0.1, 0.1])


@pytest.mark.parametrize("n_grades", [3, 4, 5, 9, 20])
def test_the_shaping_tools_do_what_they_say(n_grades):
    table = editing.with_grades(TABLE, [str(grade) for grade in range(1, n_grades + 1)])
    sharper, flatter, split, drawn = (
        np.array(changed.rows[1])
        for changed in (
            editing.sharpened(table, 1),
            editing.flattened(table, 1),
            editing.with_two_peaks(table, 1),
            editing.randomised(table, 1, np.random.default_rng(0)),
        )
    )
    assert np.allclose([row.sum() for row in (sharper, flatter, split, drawn)], 1)
    assert flatter.max() < max(table.rows[1]) < sharper.max()
    padded = np.pad(split, 1)
    assert ((split > padded[:-2]) & (split > padded[2:]) & (split > 0.1)).sum() == 2


def test_grades_keep_their_probability_by_name():
    assert editing.with_grades(TABLE, list("012345")).rows[0] == (0, *OPENING[0])
    assert editing.with_grades(TABLE, list("1234")).rows[2] == pytest.approx([0.05, 0.05, 0.4, 0.5])
    assert editing.with_grades(TABLE, list("vwxyz")).rows == TABLE.rows


@pytest.mark.parametrize(
    ("name", "labels", "grades", "first"),
    [
        ("none_grade.tsv", "Cough Fever", "None Mild Moderate Severe", [0.1, 0.5, 0.3, 0.1]),
        ("open_last_grade.csv", "Town Village", "0 1 2 3+", [0.4, 0.3, 0.2, 0.1]),
        ("years_as_names.csv", "2021 2022", "low mid high", [0.2, 0.5, 0.3]),
        ("blank_for_zero.csv", "taste price", "low mid high", [0.5, 0.5, 0]),
    ],
)
def test_tables_that_people_bring(name, labels, grades, first):
    table = read_table((CASES / name).read_text(), rescale=True)
    assert (table.labels, table.grades) == (tuple(labels.split()), tuple(grades.split()))
    assert table.rows[0] == pytest.approx(first)


@pytest.mark.parametrize(
    ("text", "labels", "grades"),
    [
        ("Jahr;x;y;z\n2021;20;30;50\n2022;60;40;0", ("2021", "2022"), tuple("xyz")),
        ("Room,low,mid,high\n1998,2,3,5\n2004,6,4,0", ("1998", "2004"), WORDS),
        ("7,.2,.3,.5\n8,.6,.4,0", ("7", "8"), NUMBERS),
        ("Room,1,2,3\n7,.2,.3,.5\n8,.6,.4,0", ("7", "8"), NUMBERS),
        ("Item no,N/A,y,z\nA,.2,.3,.5\nB,.6,.4,0", UNNAMED, ("N/A", "y", "z")),
        ("x,y,z\n20,30,50\n60,40,0", UNNAMED, tuple("xyz")),
        ("<1,1,2 or more\n.2,.3,.5\n.6,.4,0", UNNAMED, ("<1", "1", "2 or more")),
        ("Age,0-17,18-64,65+\nA,20,30,50\nB,60,40,-", UNNAMED, ("0-17", "18-64", "65+")),
        ("Who,What,,\nlabel,low,mid,high\nA,.2,.3,.5\nB,.6,.4,", UNNAMED, WORDS),
        ("label,1,2,3,Total\nA,2,3,5,10\nB,6,4,0,10\nTotal,8,7,5,20", UNNAMED, NUMBERS),
        ("label,1,2,3,Remarks\n,-,-,-,\nA,.2,.3,.5,seen\nB,.6,.4,0,", UNNAMED, NUMBERS),
        ('A,"2,000","3,000","5,000.0"\nB,6,4,0', UNNAMED, NUMBERS),
    ],
)
def test_others_of_their_kinds(text, labels, grades):
    table = read_table(text, rescale=True)
    assert (table.labels, table.grades) == (labels, grades)
    assert np.allclose(table.rows, ROWS)


def test_a_blank_may_stand_first():
    assert read_table(",0.25,0.75\n0.5,0.5,").rows == ((0, 0.25, 0.75), (0.5, 0.5, 0))


def test_the_command_says_what_it_guessed_asks_in_doubt_and_obeys(tmp_path):
    def run(text, *options):
        (tmp_path / "p.csv").write_text(text)
        return CliRunner().invoke(
            main, ["intervals", str(tmp_path / "p.csv"), "--rescale", *options]
        )

    def read(text, *options):
        printed = json.loads(run(text, *options, "--json").stdout)
        return printed["labels"], printed["grades"]

    doubtful = "a,b,c\n1,5,9\n2,7,7\n3,4,4\n"
    assert "--names or --no-names" in run(doubtful).stderr
    assert read(doubtful, "--names") == (list("123"), list("bc"))
    assert read(doubtful, "--no-names") == (list("ABC"), list("abc"))
    assert "The first line names the grades" in run("1,2,3\n5,9,2\n").stderr
    assert read("1,2,3\n5,9,2\n", "--no-header") == (list("AB"), list("123"))
    assert run("A\t1,234\t900", "--decimal", ".").exit_code == 0


@pytest.mark.parametrize("rescale", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        "item,low,mid,high,n\nA,20%,30%,50%,212\nB,60%,40%,0%,198",
        "item,low,mid,high,Mean\nA,0.2,0.3,0.5,2.3\nB,0.6,0.4,0,1.4",
    ],
)
def test_a_mean_or_a_head_count_is_no_grade(text, rescale):
    table = read_table(text, rescale=rescale)
    assert table.grades == WORDS
    np.testing.assert_allclose(table.rows, ROWS)


def test_a_transposed_table_is_named_as_such():
    with pytest.raises(InputError, match="Transpose the table"):
        read_table("grade,A,B\nlow,0.2,0.1\nmid,0.3,0.1\nhigh,0.5,0.8")
