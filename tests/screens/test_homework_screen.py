"""Making worksheets and marking them, without a browser."""

import csv
import io
import json

import pytest

from labeltrace.base.writing import zipped
from labeltrace.screens.dispatch.answer import COURSE, Host
from labeltrace.screens.homework.screen import HomeworkScreen
from labeltrace.server.store import Store
from labeltrace.server.tab_memory import StoredMemory
from labeltrace.teaching.homework.key import read_key
from tests.screens.tab import Tab
from tests.teaching.homework_tools import CANVAS_CLASS, FROZEN, KEY_FILE, solved

STUDENT_A = read_key(KEY_FILE.read_bytes()).sheets[0]
UNCLEAR = solved(STUDENT_A).replace("B 1-2, A 1-2, A 1-3", "B, A, A").encode()


def new_server():
    return Host([*COURSE, HomeworkScreen()], memory=StoredMemory(Store(), "tab"))


def new_tab(activity="worksheets"):
    return Tab("practice", f"activity={activity}", host=new_server())


def test_an_old_address_leads_to_the_page_and_practice_stays_practice():
    tab = new_tab("marking")
    assert tab.address == ("homework", "tab=marks")
    tab.own["tab/address/practice"] = "activity=homework&tab=marks"
    assert (tab.go("practice").refusal, tab.reply["screen"]) == ("", "be")
    assert "Homework" not in dict(tab.control("Activity")["options"]).values()


def shown(tab):
    return json.dumps(tab.reply["view"], ensure_ascii=False)


def points(tab):
    rows = next((part["rows"] for part in tab.parts() if part.get("name") == "marks"), [])
    return [row[1] for row in rows]


def make(tab, name):
    tab.use("The homework's name", name).use("Make the worksheets")
    return read_key(tab.download("Key for marking"))


def hand_in(tab, *texts):
    files = {f"{at}.txt": text for at, text in enumerate(texts)}
    return tab.use("Homework", "Mark answers").use("The answers", {"all.zip": zipped(files)})


def imported(tab):
    text = tab.download("Save the import file").decode()
    return [row[-1] for row in csv.reader(io.StringIO(text))]


@pytest.fixture
def tab():
    return new_tab().use("Or load it", CANVAS_CLASS.encode()).use("Searches to ask", ["greedy"])


@pytest.fixture
def marking():
    tab = new_tab("marking").use("Open a homework", {"key.json": KEY_FILE.read_bytes()})
    return tab.use("The answers", {"a.txt": UNCLEAR})


def test_a_new_homework_keeps_the_class_and_nothing_of_the_last_one(tab):
    first = make(tab.use("Seed", "s"), "Homework 1")
    hand_in(tab, *map(solved, first.sheets)).use("Points", "0,5").use("Its maximum", "10")
    assert imported(tab.use("The assignment's name", "Quiz")) == [
        "Quiz",
        "10",
        "8.75",
        "10.0",
        "10.0",
    ]
    second = make(tab.use("New homework"), "Homework 2")
    assert (second.seed != "s", len(second.sheets[0].questions)) == (True, 4)
    assert "In use: Homework 2" in shown(tab)
    assert points(tab.use("Homework", "Mark answers")) == []
    hand_in(tab, solved(second.sheets[0]))
    assert imported(tab) == ["Homework 2", "4", "4.0"]
    assert tab.reply["downloads"][0][0] == "homework-2-grades-import.csv"


def test_another_key_leaves_answers_and_overrides_behind_and_undo_brings_them_back(marking):
    marking.use("Right: 1")
    other = {"key.json": (FROZEN / "answer-key-2.json").read_bytes()}
    assert points(marking.use("Open a homework", other)) == []
    assert "In use: Homework 1" in shown(marking)
    assert "not saved" in marking.refusal
    assert points(marking.use("Undo")) == ["4 of 4"]


def test_sheets_made_after_a_key_was_opened_are_marked_by_their_own_key(marking):
    key = make(marking.use("New homework").use("Roster", "Ann Lee"), "Next")
    assert points(hand_in(marking, solved(key.sheets[0]))) == ["7 of 7"]


def test_another_homeworks_answers_get_no_marks_until_the_lecturer_says_so(tab):
    first = make(tab, "One")
    make(tab.use("New homework"), "Two")
    hand_in(tab, *(f"Name: {each.name}\n{solved(each)}" for each in first.sheets))
    assert points(tab) == ["–"] * 3
    assert "No marks for 3 students" in shown(tab)
    assert [" of 4" in each for each in points(tab.use("Mark it for"))] == [True, False, False]


def test_overrides_outlast_a_reload_and_can_be_undone_and_removed(marking):
    assert points(marking) == ["1 answer unread"]
    assert "from 0 to 1" in marking.use("Points", "2").refusal
    assert points(marking.use("Points", "0.5").reload()) == ["3.5 of 4"]
    assert points(marking.use("Undo")) == ["1 answer unread"]
    marking.use("Redo").use("What to change", "The total").use("Points", "1").use("Points", "2")
    assert points(marking) == ["2 of 4"]
    assert points(marking.use("Remove my override")) == ["3.5 of 4"]


def test_after_a_restart_the_same_files_bring_the_marks_back(marking):
    marking.use("Wrong: 0").host = new_server()
    assert "no longer has the key" in shown(marking.reload())
    assert "no longer has" in shown(marking.use("Open a home", {"k.json": KEY_FILE.read_bytes()}))
    assert points(marking.use("The answers", {"a.txt": UNCLEAR})) == ["3 of 4"]


def test_overrides_are_saved_and_load_only_for_their_homework(marking, tab):
    assert marking.use("Points", "0.5").reply["view"]["unsaved"]
    saved = marking.download("Save my overrides")
    assert not marking.reply["view"]["unsaved"]
    assert points(marking.use("Undo").use("Load saved overrides", saved)) == ["3.5 of 4"]
    hand_in(tab, solved(make(tab, "Other").sheets[0]))
    assert "another homework" in tab.use("Load saved overrides", saved).refusal


def test_the_frozen_overrides_load_and_answers_may_come_before_their_key():
    tab = new_tab("marking").use("The answers", {"a.txt": UNCLEAR.replace(b"5F4CWB", b"")})
    tab.use("Open a homework", {"key.json": KEY_FILE.read_bytes()})
    frozen = (FROZEN / "overrides-1.json").read_bytes()
    assert points(tab.use("Load saved overrides", frozen)) == ["3.5 of 4"]
    assert points(tab.use("Undo").use("Whose file", "Student A")) == ["1 answer unread"]


def test_an_override_does_not_reach_the_next_weeks_practice_attempt():
    attempt = (FROZEN / "hand-ins-1" / "attempt.json").read_bytes()
    tab = new_tab("marking").use("The answers", {"b.json": attempt})
    by_hand = {"format": 1, "kind": "overrides", "marks": [{"student": "Student B", "points": 3}]}
    assert points(tab.use("Load saved", json.dumps(by_hand).encode())) == ["3 of 3"]
    next_week = {"b.json": attempt.replace(b'"seed": 1', b'"seed": 2')}
    assert points(tab.use("Remove them").use("The answers", next_week)) == ["1.5 of 3"]


def test_the_key_of_printed_sheets_is_neither_lost_nor_stored(tab):
    printed = tab.use("Seed", "secret").use("Make the").download("All sheets").decode()
    assert "not their key" in tab.use("New homework").refusal
    assert "not their key" in tab.use("Open a home", {"k.json": KEY_FILE.read_bytes()}).refusal
    assert not tab.control("Undo")["enabled"]
    tab.host = new_server()
    key = read_key(tab.download("Key for marking"))
    assert all(sheet.code in printed for sheet in key.sheets)
    stored = str([text for name, text in tab.storage.items() if not name.startswith("page/")])
    assert not any(secret in stored for secret in ("secret", "Lee", key.sheets[0].code))


def test_a_latecomer_changes_no_sheet_and_no_override(marking):
    marking.use("Right: 1").use("Homework", "Make worksheets")
    marking.use("Roster", "Late Comer\nStudent A").use("Add the latecomers")
    sheets = read_key(marking.download("Key for marking")).sheets
    assert (sheets[0], sheets[1].name) == (STUDENT_A, "Late Comer")
    assert points(marking.use("Homework", "Mark answers")) == ["4 of 4", "–"]


def test_a_maximum_that_is_no_number_saves_nothing_and_a_newer_export_gives_one(tab):
    hand_in(tab, solved(make(tab, "Essay 2").sheets[0])).use("Its maximum", "ten")
    assert (tab.use("Save the import").reply["downloads"], "ten" in tab.refusal) == ([], True)
    tab.use("Its maximum", "").use(
        "A newer export", CANVAS_CLASS.replace("Essay", "Essay 2").encode()
    )
    assert imported(tab) == ["Essay 2 (4712)", "20", "20.0"]


def test_the_class_report_names_nobody_and_opens_a_replay_and_a_lesson_step(tab):
    sheet = make(tab.use("Type to add", "beam:2"), "Week 1").sheets[0]
    greedy, beam = (question.solution() for question in sheet.questions[:2])
    hand_in(tab, solved(sheet).replace(beam, greedy)).use("Homework", "Class report").reload()
    assert "100% followed greedy search" in shown(tab)
    assert "Lee" not in shown(tab)
    assert tab.use("Replay it").reply["screen"] == COURSE[0].name
    assert "Lee" not in json.dumps(tab.reply)
    tab.go("homework").use("Lesson 3, step 1")
    assert tab.address == ("lessons", "lesson=3&step=1")


def test_the_searches_are_offered_by_name_and_one_can_be_typed(tab):
    assert "beam search with width 3" in shown(tab)
    key = make(tab.use("Type to add", "beam:4"), "")
    assert key.sheets[0].orders.methods == ("greedy", "beam:4")


def test_the_columns_are_shown_and_others_can_be_chosen(tab):
    assert list(map(tab.shows, ["Name column", "Rest of", "Id column"])) == [
        "Student",
        "None",
        "ID",
    ]
    assert tab.use("Rest of", "Section").use("Name column", "Login").shows("Rest of") == "Section"
    key = make(tab.use("Id column", "SIS User ID"), "")
    assert [sheet.id for sheet in key.sheets] == ["70001", "70002", "70003"]
    assert tab.use("Roster", "name,id\nAnn,1").shows("Id column") == "id"


def test_a_latecomer_from_a_short_export_joins_the_others_in_the_import_file(tab):
    make(tab, "Homework 1")
    tab.use("Or load it", b'Student,ID,Section\n"Young, Kim",504,Section 3')
    key = read_key(tab.use("Add the latecomers").download("Key for marking"))
    hand_in(tab, *map(solved, key.sheets))
    assert imported(tab) == ["Homework 1 (4711)", "100", *["100.0"] * 4]
    assert tab.use("Its maximum", "50").use("Save the import").reply["downloads"] == []
    assert "out of 100 in Canvas" in tab.refusal
