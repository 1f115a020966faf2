"""Nothing of one homework can reach another."""

import csv
import json
import shutil
from pathlib import Path

import pytest

from labeltrace.teaching.homework.hand_ins import HandIn
from labeltrace.teaching.homework.key import read_key
from labeltrace.teaching.homework.roster import Student, read_roster
from labeltrace.teaching.homework.setting import set_worksheets, with_latecomers
from tests.teaching.homework_tools import CANVAS_CLASS, FROZEN, KEY_FILE, mark_all, run, solved

CLASS = [Student(f"Stu{letter} Fam", str(1000 + at)) for at, letter in enumerate("abcdefgh")]


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def weeks():
    return [set_worksheets(CLASS, "one seed", name=f"Week {number}") for number in (1, 2)]


def hand_ins(key, folder="", signed=True):
    return [HandIn(f"{folder}{s.name}.txt", solved(s, signed).encode()) for s in key.sheets]


def test_no_sheet_depends_on_the_rest_of_the_roster_even_where_trees_are_few():
    students = [Student(f"Student {number}") for number in range(40)]
    keys = [
        set_worksheets(each, "9f00aa", ["greedy"], 3, intervals=False)
        for each in (students, [Student("Aaa Late", "2000"), *students[::-1]])
    ]
    assert keys[0].sheets == keys[1].sheets[:0:-1]
    assert keys[0].homework == keys[1].homework


def test_every_setting_makes_another_homework_with_other_codes():
    usual = {"seed": "s", "methods": ["greedy"], "n_labels": 3, "intervals": False, "name": ""}
    others = {"seed": "t", "methods": ["beam:2"], "n_labels": 4, "intervals": True, "name": "B"}
    settings = [usual, *(usual | {name: value} for name, value in others.items())]
    keys = [set_worksheets(CLASS[:1], **each) for each in settings]
    for part in (lambda k: k.homework, lambda k: k.title, lambda k: k.sheets[0].code):
        assert len(set(map(part, keys))) == len(keys)


def test_a_latecomer_joins_a_key_of_format_1_and_changes_nothing_else():
    Path("roster.csv").write_text("name,id\nLate Comer,1002\nStudent A-B,1001")
    earlier = read_key(KEY_FILE.read_bytes())
    key = read_key(run("worksheet", "roster.csv", "--key", KEY_FILE, "--json").stdout)
    assert (key.sheets[0], key.homework) == (earlier.sheets[0], earlier.homework)
    assert [result.percent for result in mark_all(hand_ins(key), key)] == [100, 100]
    assert "those of the key" in run("worksheet", "r", "--key", KEY_FILE, "--seed", "1").stderr


def test_a_latecomer_gets_the_sheet_that_they_would_have_had(weeks):
    early = set_worksheets(CLASS[:-1], "one seed", name="Week 1")
    roster = read_roster("\n".join(map(",".join, CLASS[2:])))
    assert with_latecomers(early, roster).sheets == weeks[0].sheets


def test_the_id_that_released_overrides_carry_is_still_that_of_their_key():
    assert read_key(KEY_FILE.read_bytes()).homework == "b771223d3d57"


@pytest.mark.parametrize("signed", [True, False])
@pytest.mark.parametrize("count", [1, 8])
def test_last_weeks_answers_get_no_marks(weeks, signed, count):
    results = mark_all(hand_ins(weeks[0], signed=signed)[:count], weeks[1])
    assert [result.points for result in results] == [None] * 8


@pytest.mark.parametrize("signed", [True, False])
def test_last_weeks_answers_among_this_weeks_neither_count_nor_hold_them_up(weeks, signed):
    new = [
        each._replace(content=each.content.rpartition(b"Q7")[0])
        for each in hand_ins(weeks[1], "new/", signed)[1:]
    ]
    results = mark_all([*hand_ins(weeks[0], "old/", signed), *new], weeks[1])
    assert [result.points for result in results] == [None, *[6] * 7]


def test_equal_codes_in_keys_of_format_1_do_not_pass_for_a_fit(weeks):
    sheets = [new.but(code=old.code) for old, new in zip(*(k.sheets for k in weeks), strict=True)]
    key = weeks[1].but(id="", name="", sheets=sheets)
    assert [result.points for result in mark_all(hand_ins(weeks[0]), key)] == [None] * 8


def test_wrong_answers_are_marked_under_their_own_code_or_on_the_lecturers_word(weeks):
    sheet, wrong = weeks[1].sheets[0], solved(weeks[0].sheets[0], signed=False)
    (signed, *_) = mark_all([HandIn("a.txt", f"Sheet: {sheet.code}\n{wrong}".encode())], weeks[1])
    assert signed.points < 3
    Path("key.json").write_text(weeks[1].to_json())
    Path(name := f"{sheet.name}.txt").write_text(wrong)
    assert 'do not fit "Week 2"' in run("check", name, "--key", "key.json").stderr
    ran = run("check", name, "--key", "key.json", "--mark-anyway", "--json")
    results = json.loads(ran.stdout)["results"]
    assert results[0]["points"] == signed.points


@pytest.mark.parametrize("as_released", [{}, {"homework": "no key"}])
def test_an_override_stays_with_its_weeks_practice_attempts(as_released):
    def points(folder):
        results = json.loads(run("check", folder, "--json").stdout)["results"]
        return {each["name"]: each["points"] for each in results}

    attempt = (FROZEN / "hand-ins-1" / "attempt.json").read_text()
    for week, seed, names in (("one", 1, "B"), ("two", 2, "BC")):
        Path(week).mkdir()
        for name in names:
            text = attempt.replace("Student B", name).replace('"seed": 1', f'"seed": {seed}')
            Path(week, f"{name}.json").write_text(text)
    marks = [{"student": name, "points": 3, **as_released} for name in "BC"]
    document = {"format": 1, "kind": "overrides", "marks": marks}
    Path("grades-overrides.json").write_text(json.dumps(document))
    assert points("one") == {"B": 3}
    assert points("two") == {"B": 1.5, "C": 1.5}
    shutil.copy("two/C.json", "one")
    assert points("one")["B"] == 3


@pytest.mark.parametrize("points", [6, -1])
def test_impossible_points_block_only_their_own_homework(weeks, points):
    mark = {"student": "1000", "question": 1, "points": points, "homework": weeks[0].homework}
    document = {"format": 1, "kind": "overrides", "marks": [mark]}
    Path("grades-overrides.json").write_text(json.dumps(document))
    runs = []
    for key in weeks:
        Path("key.json").write_text(key.to_json())
        Path("a.txt").write_text(solved(key.sheets[0]))
        runs.append(run("check", "a.txt", "--key", "key.json"))
    assert "must be 0 to 1" in runs[0].stderr
    assert "1 override of another homework not used" in runs[1].stdout


def test_what_a_killed_worksheet_left_does_not_block_the_next():
    Path("worksheets/.unfinished-x1/sheets").mkdir(parents=True)
    Path("roster.csv").write_text("Ann Lee")
    assert run("worksheet", "roster.csv", "--method", "greedy").exit_code == 0
    assert {path.name for path in Path("worksheets").iterdir()} == {
        "all-sheets.html",
        "key",
        "sheets",
    }


def test_two_homeworks_in_a_row_go_from_a_canvas_roster_to_its_import():
    def make(name, folder):
        ran = run(
            "worksheet", "roster.csv", "--name", name, "--seed", "term", "--out", folder, "--json"
        )
        return read_key(ran.stdout).sheets

    def check(answers, folder):
        said = run("check", answers, "--key", f"{folder}/key/key.json").stdout
        with Path("grades-import.csv").open(encoding="utf-8") as file:
            return said, [(row[1], row[-1]) for row in csv.reader(file)]

    def hand_in(folder, texts):
        Path(folder).mkdir()
        for sender, text in texts.items():
            Path(folder, f"{sender}_9001_answers.txt").write_text(text)

    Path("roster.csv").write_text(CANVAS_CLASS)
    ann, bo, cy = make("Homework 1", "w1")
    unclear = solved(bo).replace("Q1:", "Q1: 7,")
    hand_in("in1", {"leeann_501": solved(ann), "chanbo_502": unclear, "diazcy_503": solved(cy)})
    top = [("ID", "Homework 1 (4711)"), ("", "100"), ("501", "100.0")]
    assert check("in1", "w1")[1] == [*top, ("503", "100.0")]
    overrides = json.loads(Path("grades-overrides.json").read_text())
    overrides["marks"][0]["points"] = 0.5
    overrides["marks"].append({"student": "503", "points": 3.5})
    Path("grades-overrides.json").write_text(json.dumps(overrides))
    first = [*top, ("502", "92.86"), ("503", "50.0")]
    assert check("in1", "w1")[1] == first

    ann, bo, _ = make("Homework 2", "w2")
    top = [("ID", "Homework 2"), ("", "7")]
    before = {path: path.read_bytes() for path in Path().glob("grades*")}
    ran = run("check", "in1", "--key", "w2/key/key.json")
    assert (ran.exit_code, 'do not fit "Homework 2"' in ran.stderr) == (2, True)
    assert {path: path.read_bytes() for path in Path().glob("grades*")} == before
    hand_in("in2", {"leeann_501": solved(ann).rpartition("Q7")[0], "chanbo_502": solved(bo)})
    assert check("in2", "w2")[1] == [*top, ("501", "6.0"), ("502", "7.0")]
    assert check("in1", "w1")[1] == first
