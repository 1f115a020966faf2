"""Overrides, and the other files that `check` and `worksheet` write."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from labeltrace.teaching.homework.key import read_key
from labeltrace.teaching.homework.roster import Student
from labeltrace.teaching.homework.setting import set_worksheets
from tests.teaching.homework_tools import CASES, FROZEN, KEY_FILE, run, solved

RIGHT = solved(read_key(KEY_FILE.read_bytes()).sheets[0])
UNCLEAR = RIGHT.replace("B 1-2, A 1-2, A 1-3", "B, A, A")
OVERRIDES = Path("grades-overrides.json")


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def check(text, *options):
    Path("a.txt").write_text(text)
    ran = run("check", ".", "--key", KEY_FILE, "--json", "--mark-anyway", *options)
    return json.loads(ran.stdout)["results"], ran.stderr


def write_overrides(**fields):
    OVERRIDES.write_text(json.dumps({"format": 1, "kind": "overrides", **fields}))


def test_an_unread_answer_is_filled_in_and_the_mark_holds_until_the_answer_changes():
    (result,), said = check(UNCLEAR)
    assert (result["points"], result["unread"], result["marks"][1]["credit"]) == (None, [2], None)
    assert f"Replace each null in {OVERRIDES}" in said
    (blank,) = json.loads(OVERRIDES.read_text())["marks"]
    assert (blank["answer"], blank["right_answer"]) == ("B, A, A", "B 1-2, A 1-2, A 1-3")
    OVERRIDES.write_text(OVERRIDES.read_text().replace("null", "0.5"))
    for text in (UNCLEAR, UNCLEAR + "\n\nThanks"):
        (result,), said = check(text)
        assert (result["points"], result["unread"]) == (3.5, [])
        assert "1 override used" in said
    (result,), said = check(UNCLEAR.replace("B, A, A", "B, B"))
    assert result["unread"] == [2]
    assert "1 override not used" in said
    assert check(UNCLEAR)[0][0]["points"] == 3.5


@pytest.mark.parametrize("student", ["5F4CWB", "1001", 1001, "Student A"])
def test_any_mark_and_any_total_can_be_set(student):
    write_overrides(marks=[{"student": student, "question": 1, "points": 0.25}])
    assert check(RIGHT)[0][0]["points"] == 3.25
    write_overrides(marks=[{"student": student, "points": 2}])
    assert check(UNCLEAR)[0][0]["points"] == check("Nobody's file")[0][0]["points"] == 2


def test_a_lowered_mark_does_not_bring_another_file_forward():
    Path("b.txt").write_text(RIGHT.replace("011, 110", "011"))
    write_overrides(marks=[{"student": "1001", "question": 1, "points": 0}])
    assert [check(RIGHT)[0][0][field] for field in ("file", "points")] == ["a.txt", 3]


def test_a_file_is_given_to_its_owner_but_not_the_next_file_of_that_name():
    unsigned = RIGHT.replace("5F4CWB", "")
    assert [each["points"] for each in check(unsigned)[0]] == [None, None]
    OVERRIDES.write_text(OVERRIDES.read_text().replace("null", '"1001"'))
    assert [each["points"] for each in check(unsigned)[0]] == [4]
    assert [each["points"] for each in check(unsigned + " ")[0]] == [None, None]


def test_the_frozen_overrides_of_format_1_still_apply():
    results, _ = check(UNCLEAR.replace("5F4CWB", ""), "--overrides", FROZEN / "overrides-1.json")
    assert [each["points"] for each in results] == [3.5]


@pytest.mark.parametrize(
    ("mark", "message"),
    [
        ({"question": 1, "points": 2}, "1001, Q1: the points must be 0 to 1, not 2"),
        ({"points": 5}, "1001, total: the points must be 0 to 4, not 5"),
        ({"points": "half"}, '"marks.0.points" in the file is wrong'),
    ],
)
def test_a_bad_override_is_named_and_nothing_is_written(mark, message):
    write_overrides(marks=[{"student": "1001", **mark}])
    ran = run("check", CASES / "hand_ins", "--key", KEY_FILE)
    assert (ran.exit_code, Path("grades.csv").exists()) == (2, False)
    assert message in ran.stderr


def test_earlier_marks_are_copied_aloud_and_no_copy_is_taken_for_a_hand_in():
    check(RIGHT)
    earlier = Path("grades.csv").read_bytes()
    assert "copy" not in check(RIGHT)[1]
    assert "A copy of the earlier file is in grades.before-1.csv" in check(UNCLEAR)[1]
    assert Path("grades.before-1.csv").read_bytes() == earlier
    assert len(check(UNCLEAR)[0]) == 1


def run_with_little_room(*arguments):
    resource = pytest.importorskip("resource")
    return subprocess.run(
        [sys.executable, "-B", "-m", "labeltrace", *map(str, arguments)],
        env={"PYTHONPATH": str(FROZEN.parents[1] / "core")},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (8192, 8192)),
        capture_output=True,
        text=True,
        check=False,
    )


def test_a_failed_write_leaves_the_earlier_marks_whole():
    check(RIGHT)
    earlier = Path("grades.csv").read_bytes()
    for number in range(100):
        Path(f"{number}.txt").write_text("Q1: 1")
    ran = run_with_little_room("check", ".", "--key", KEY_FILE)
    assert (ran.returncode, Path("grades.csv").read_bytes()) == (2, earlier)
    assert "Cannot write grades.csv" in ran.stderr


def test_a_failed_worksheet_leaves_nothing():
    ran = run_with_little_room("worksheet", CASES / "rosters" / "german.csv", "--method", "greedy")
    assert (ran.returncode, list(Path("worksheets").iterdir())) == (2, [])


def test_no_sheet_is_there_before_its_key(monkeypatch):
    rename = Path.rename

    def interrupt_after(path, target):
        rename(path, target)
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, "rename", interrupt_after)
    run("worksheet", CASES / "rosters" / "german.csv", "--method", "greedy", "--seed", "s")
    assert [path.name for path in Path("worksheets").iterdir()] == ["key"]
    assert read_key(Path("worksheets/key/key.json").read_bytes()).seed == "s"


@pytest.mark.parametrize("student", ["010", "Tom Ng"])
def test_an_override_written_by_hand_stays_with_its_homework(student):
    def points(students, seed, method="greedy"):
        key = set_worksheets(students, seed, [method], 3, intervals=False)
        Path("key.json").write_text(key.to_json())
        Path("b.txt").write_text(solved(key.sheets[0], signed=False))
        ran = run("check", "b.txt", "--key", "key.json", "--json", "--mark-anyway")
        said.append(ran.stderr)
        return [each["points"] for each in json.loads(ran.stdout)["results"]]

    tom, said = Student("Tom Ng", "010"), []
    write_overrides(
        marks=[{"student": student, "points": 1.5}], owners=[{"file": "b.txt", "student": student}]
    )
    assert points([tom], "first") == [1.5]
    assert points([tom], "next") == points([tom], "first", "beam:2") == [None, None]
    assert "2 overrides of another homework not used" in said[-1]
    assert points([tom, Student("Late Comer")], "first") == [1.5, None]


def test_a_mark_for_a_drawing_waits_again_when_the_drawing_changes():
    name, text = read_key(KEY_FILE.read_bytes()).sheets[0].name, RIGHT.rpartition("Q4")[0]
    Path(f"{name}.pdf").write_bytes(b"%PDF first")
    check(text)
    OVERRIDES.write_text(OVERRIDES.read_text().replace("null", "0"))
    assert check(text)[0][0]["points"] == 3
    Path(f"{name}.pdf").write_bytes(b"%PDF second")
    assert check(text)[0][0]["unread"] == [4]


def test_overrides_that_disagree_or_lower_a_right_answer_are_pointed_out():
    sheet = read_key(KEY_FILE.read_bytes()).sheets[0]
    both = {sheet.code: 0.5, sheet.name: 0}
    write_overrides(marks=[{"student": who, "question": 1, "points": n} for who, n in both.items()])
    check(RIGHT)
    assert "disagree on Q1" in Path("grades.csv").read_text()
    assert "By itself it earns 1." in Path("grades.csv").read_text()
