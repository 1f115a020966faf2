"""A simulated class with two planted misconceptions: its report, and its feedback."""

import csv
import io
import re
import zipfile
from html import escape
from random import Random
from statistics import fmean

import pytest

from labeltrace.teaching.homework.class_report import ClassReport
from labeltrace.teaching.homework.feedback_pages import feedback_zip
from labeltrace.teaching.homework.hand_ins import HandIn
from labeltrace.teaching.homework.key import Key, Sheet
from labeltrace.teaching.homework.roster import Student
from labeltrace.teaching.homework.setting import set_worksheets
from labeltrace.teaching.lessons.lesson import built_in_lessons
from labeltrace.teaching.mistakes.catalogue import MISTAKES
from tests.teaching.homework_tools import FROZEN, KEY_FILE, mark_all, run, solved
from tests.teaching.wrong_rules import stops_in_valley, wrong_orders


def simulated_class():
    """Return a key and 120 texts: 48 run A* without ĥ, 30 stop in a valley, and 40 make a slip."""
    key = set_worksheets([Student(f"Kim{at:03} Park", f"s{7000 + at}") for at in range(120)], "s")
    rng = Random(0)
    no_heuristic, valley, slips = (set(rng.sample(range(120), count)) for count in (48, 30, 40))
    texts = []
    for at, sheet in enumerate(key.sheets):
        answers = [question.solution() for question in sheet.questions]
        if at in no_heuristic:
            answers[3] = ", ".join(
                min(wrong_orders(sheet.orders.tree, "astar:inf")["no-heuristic"])
            )
        if at in valley:
            answers[5] = stops_in_valley(sheet.intervals.posteriors)
        if at in slips:
            question = rng.choice([0, 1, 2, 4])
            steps = answers[question].split(", ")
            answers[question] = ", ".join([*steps[:-2], steps[-1], steps[-2]])
        lines = [f"Q{number}: {answer}" for number, answer in enumerate(answers, 1)]
        texts.append("\n".join([f"Sheet: {sheet.code}", *lines]))
    return key, texts


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    folder, (key, texts) = tmp_path_factory.mktemp("class"), simulated_class()
    (folder / "key.json").write_text(key.to_json(), encoding="utf-8")
    for at, text in enumerate(texts):
        (folder / f"{at}.txt").write_text(text, encoding="utf-8")
    ran = run("check", folder, "--key", folder / "key.json", "--out", folder / "grades.csv")
    return key, folder, ran.stdout


def pages_in(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_the_report_finds_both_misconceptions_with_their_true_shares_and_no_swap(checked):
    _, folder, printed = checked
    found = re.findall(r"^(\d+)% (\w+ \S+).*\((\d+) of 120, in (.*)\)$", printed, re.M)
    assert found == [("40", "ran A*", "48", "Q4"), ("25", "gave greedy", "30", "Q6")]
    assert "fit no known mistake, or several: 40." in printed
    assert "120 marked." in printed
    assert "mixed up" not in (folder / "grades.csv").read_text(encoding="utf-8")
    assert len(printed.splitlines()) < 30


def test_the_means_and_the_spread_are_those_of_the_grade_book(checked):
    _, folder, printed = checked
    rows = list(csv.DictReader(io.StringIO((folder / "grades.csv").read_text("utf-8-sig"))))
    means = [100 * fmean(float(row[f"Q{n}"]) for row in rows) for n in range(1, 8)]
    shown = re.findall(r"^Q\d\..* (\d+)% +\d+%$", printed, re.M)
    assert list(map(int, shown)) == pytest.approx(means, abs=0.6)
    counts = re.findall(r"^(?:under )?[\d–]+%[ █]+(\d+)$", printed, re.M)
    bands = [float(row["percent"]) // 20 for row in rows]
    assert list(map(int, counts)) == [bands.count(band) for band in range(5, -1, -1)]


def test_the_report_names_nobody_and_each_page_only_its_own_student(checked):
    key, folder, printed = checked
    report = (folder / "grades-report.html").read_text(encoding="utf-8")
    assert report.count("<iframe") == 2
    private = re.compile("|".join([r"Kim\d+", r"\bs7\d{3}\b", *(s.code for s in key.sheets)]))
    assert not private.search(report + printed)
    pages = pages_in((folder / "grades-feedback.zip").read_bytes())
    for sheet in key.sheets:
        page = pages[f"{sheet.name.lower().replace(' ', '-')}-{sheet.code}.html"]
        assert set(private.findall(page)) == {sheet.name.split()[0]}
        assert ("<svg" in page) == (": 7 of 7 points" not in page)
    assert sum("you ran A* without ĥ" in page for page in pages.values()) == 48


def test_feedback_keeps_text_as_text_and_leaves_out_what_may_be_a_classmates():
    tag = "<img src=x onerror=alert(1)>"
    key = set_worksheets([Student(tag, "1"), Student("Bo Chan", "2")], "s", name=tag)
    first, _ = key.sheets
    own = solved(first).replace("\nQ2", ", 1 (</dd><b>)\nQ2")
    copied = solved(first).replace("Q1: ", "Q1: 0, ")
    files = [HandIn("a.txt", own.encode()), HandIn("Bo Chan.txt", copied.encode())]
    mine, theirs = sorted(pages_in(feedback_zip(mark_all(files, key), key)).values())
    assert escape(tag) in mine
    assert "<img" not in mine + theirs
    assert "<b>" not in mine
    assert "Not fully marked yet" in theirs
    assert not any(text in theirs for text in (first.code, first.questions[1].solution()))


@pytest.mark.parametrize(("topic", "answer"), [("best", "A 1-5, B 1-5, C 1-5"), ("steps", "A 1-5")])
def test_feedback_draws_the_students_own_intervals(topic, answer):
    key = set_worksheets([Student("Bo Chan", "2")], "s")
    (sheet,) = key.sheets
    (question,) = (
        each for each in sheet.questions if topic in each.topic and "interval" in each.topic
    )
    files = [HandIn("a.txt", solved(sheet).replace(question.solution(), answer).encode())]
    (page,) = pages_in(feedback_zip(mark_all(files, key), key)).values()
    picture = page[page.index("<svg") : page.index("</svg>")]
    assert ("You wrote" in picture, "(1.00)<" in picture) == (True, True)  # all five grades


def test_a_practice_attempt_has_a_page_with_its_first_wrong_move(tmp_path):
    run("check", FROZEN / "hand-ins-1", "--key", KEY_FILE, "--out", tmp_path / "g.csv")
    page = pages_in((tmp_path / "g-feedback.zip").read_bytes())["student-b-2.html"]
    assert "First mistake: Node 11 has" in page


@pytest.mark.parametrize(
    ("sheet", "answer"),
    [
        (Sheet(orders={"random_chain": {"n_labels": 30, "uncertainty": 0.1, "seed": 1}}), "0, 1"),
        (Sheet(intervals={"posteriors": [[1 / 500] * 500]}), "A 1-3"),
    ],
)
def test_an_exercise_too_large_to_draw_still_gets_feedback(sheet, answer):
    key = Key(sheets=[sheet])
    results = mark_all([HandIn("kim.txt", f"Q1: {answer}".encode())], key)
    (page,) = pages_in(feedback_zip(results, key)).values()
    assert escape(results[0].marks[0].mistake) in page
    assert "<svg" not in page


def test_a_report_of_nothing_is_empty():
    report = ClassReport([], None)
    assert (report.lines(), report.tables(), report.findings()) == ([], [], [])


@pytest.mark.parametrize(
    ("mistake", "words"),
    {
        "no-heuristic": "goes by g alone",
        "heuristic-only": "the best g × ĥ",
        "best-path-bound": "no single path has both edges",
        "last-edge": "the product of the edges",
        "beam-per-parent": "each whole level",
        "stops-at-first-leaf-seen": "When it takes the leaf",
        "greedy": "Greedy cut its parent",
        "labels-alone": "Each label alone",
        "stops-in-valley": "behind the valley",
    }.items(),
)
def test_a_mistake_points_at_the_lesson_step_that_teaches_it(mistake, words):
    step = built_in_lessons()[MISTAKES[mistake].lesson].steps[MISTAKES[mistake].step - 1]
    assert words in step.ask + step.answer
