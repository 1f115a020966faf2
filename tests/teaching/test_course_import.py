"""The file that Canvas or Moodle imports."""

import csv
from pathlib import Path

import pytest

from labeltrace.teaching.homework.key import read_key
from tests.teaching.homework_tools import CANVAS_CLASS, CASES, FROZEN, run, solved

CANVAS = (CASES / "rosters" / "canvas.csv").read_text()
GERMAN = (CASES / "rosters" / "german.csv").read_text()
MOODLE = """First name,Last name,ID number,Email address,Assignment: Essay (Real),{}
Ann,Lee,{},a@x,12.00,1767000000
Bo,Chan,1002,b@x,-,1767000001
"""


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def check(roster, *options, name="Homework 1"):
    """Mark a sheet of 4 points, which the first student alone has handed in."""
    Path("roster.csv").write_text(roster)
    run("worksheet", "roster.csv", "--name", name, "--method", "greedy")
    key_file = Path("worksheets/key/key.json")
    Path("a.txt").write_text(solved(read_key(key_file.read_bytes()).sheets[0]))
    return run("check", "a.txt", "--key", key_file, *options)


def imported():
    """Read strictly, and with no byte-order mark."""
    return list(csv.reader(Path("grades-import.csv").read_text("utf-8").splitlines(), strict=True))


def test_canvas_gets_its_own_columns_one_assignment_and_no_row_without_points():
    assert "scaled from 4 to 7" in check(CANVAS, name="homework 1").stdout
    assert imported() == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Homework 1 (4711)"],
        ["Points Possible", "", "", "", "", "7"],
        ["Alpha, First", "501", "0070001", "first.alpha", "Section 1", "7.0"],
    ]


@pytest.mark.parametrize(
    ("written", "points"),
    [("100.00", 100), ('"12,50"', 12.5), ('"1,000.00"', 1000), ("10", 10), ("0.00", 4)],
)
def test_points_are_scaled_to_the_maximum_that_canvas_has(written, points):
    check(CANVAS.replace("7.00", written))
    assert [float(row[-1]) for row in imported()[1:]] == [points, points]


def test_a_new_assignment_gets_the_homeworks_name_and_the_sheets_points():
    check(CANVAS, name="Homework 2")
    assert [row[-1] for row in imported()] == ["Homework 2", "4", "4.0"]


@pytest.mark.parametrize(
    ("roster", "options", "message"),
    [
        (CANVAS, ["--points-column", "Final Score"], "for a total"),
        (CANVAS, ["--points-column", "SIS User ID"], "names the students"),
        (CANVAS, ["--out-of", "nan"], "above 0"),
        (CANVAS, ["--out-of", "50"], "out of 7 in Canvas, not 50"),
        (CANVAS.replace("7.00", ""), [], "out of how many"),
        (CANVAS.replace("(4711)", "(4711),Homework 1 (4712)"), [], "several assignments"),
    ],
)
def test_a_column_that_canvas_would_misread_is_refused(roster, options, message):
    assert message in check(roster, *options).stderr
    assert not list(Path().glob("grades*"))


@pytest.mark.parametrize("heading", ["Last downloaded from this course", "Zuletzt geladen"])
def test_moodle_gets_no_time_of_export_and_no_row_without_points(heading):
    said = check(MOODLE.format(heading, "1001"), "--out-of", "10").stdout
    assert "maximum grade to 10" in said
    assert imported() == [
        ["First name", "Last name", "ID number", "Email address", "Homework 1"],
        ["Ann", "Lee", "1001", "a@x", "10.0"],
    ]


def test_moodle_gets_no_column_of_ids_with_gaps():
    check(MOODLE.format("Last downloaded from this course", ""))
    assert imported()[0][:3] == ["First name", "Last name", "Email address"]


def test_a_later_export_is_matched_by_student_and_not_by_row():
    Path("later.csv").write_text("name,id\nEins Alpha,1003\nEins Alpha,1002\nEins Gamma,1001")
    check(GERMAN, "--roster", "later.csv")
    assert imported()[1:] == [["Eins Gamma", "1001", "4.0"]]


def check_with_latecomer(roster, late, *options):
    """Mark the first student's sheet and the latecomer's."""
    check(roster)
    Path("late.csv").write_text(late)
    run("worksheet", "late.csv", "--key", "worksheets/key/key.json", "--out", "late")
    sheets = read_key(Path("late/key/key.json").read_bytes()).sheets
    Path("in").mkdir()
    for sheet in (sheets[0], sheets[-1]):
        Path("in", f"{sheet.code}.txt").write_text(solved(sheet))
    return run("check", "in", "--key", "late/key/key.json", *options)


@pytest.mark.parametrize(
    "late",
    [
        "\n".join([*CANVAS_CLASS.splitlines()[:2], '"Young, Kim",504,70004,kyou,Section 3,,,']),
        'Student,ID,Section,Quiz (1)\nPoints Possible,,,5\n"Young, Kim",504,Section 3,',
        "Student number,Full name\n504,Kim Young",
    ],
)
def test_a_latecomers_row_joins_the_others(late):
    check_with_latecomer(CANVAS_CLASS, late)
    rows = [("ID", "Homework 1 (4711)"), ("", "100"), ("501", "100.0"), ("504", "100.0")]
    assert [(row[1], row[-1]) for row in imported()] == rows


def test_a_latecomers_address_goes_in_moodles_column():
    check_with_latecomer(MOODLE.format("Geladen", "1001"), "name,email\nKim Young,k@x")
    assert [row[2:] for row in imported()[1:]] == [["a@x", "4.0"], ["k@x", "4.0"]]


@pytest.mark.parametrize("roster", [CANVAS_CLASS, MOODLE.format("Geladen", "1001")])
def test_points_of_a_student_whom_the_course_system_would_not_know_are_refused(roster):
    ran = check_with_latecomer(roster, "Kim Young")
    assert (ran.exit_code, "the points of Kim Young" in ran.stderr) == (2, True)


def test_a_short_export_supplies_a_latecomers_id_and_drops_nobody():
    Path("new.csv").write_text('Student,ID,Section\n"Young, Kim",504,Section 3')
    check_with_latecomer(CANVAS_CLASS, "Kim Young", "--roster", "new.csv")
    assert [(row[1], row[-1]) for row in imported()[2:]] == [("501", "100.0"), ("504", "100.0")]


def check_frozen(name, *options):
    Path("a.txt").write_text(solved(read_key((FROZEN / name).read_bytes()).sheets[1]))
    return run("check", "a.txt", "--key", FROZEN / name, *options)


def test_the_frozen_key_of_format_1_gives_its_rows_back_and_asks_for_a_maximum_that_it_lacks():
    check_frozen("answer-key-1-roster.json")
    assert imported()[-1] == ["Beta, Second", "502", "0070002", "second.beta", "Section 1", "2.0"]
    existing = ("answer-key-1-roster.json", "--points-column", "Homework 1")
    assert "out of how many" in check_frozen(*existing).stderr
    check_frozen(*existing, "--roster", CASES / "rosters" / "canvas.csv")
    assert imported()[-1][-1] == "7.0"


def test_the_frozen_key_of_format_2_has_its_name_and_maximum():
    check_frozen("answer-key-2.json")
    assert [row[-1] for row in imported()] == ["Homework 1 (4711)", "7", "7.0"]
