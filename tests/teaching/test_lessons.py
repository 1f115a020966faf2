import html
import json
import re
from base64 import b64decode
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.multioutput import MultiOutputClassifier

from labeltrace import InputError
from labeltrace.data.samples.digits import load_digit_segments
from labeltrace.experiments.trained_samples import trained
from labeltrace.scenarios.samples import training_of
from labeltrace.scenarios.tree_scenario import TreeScenario
from labeltrace.teaching.lessons.lesson import (
    Lesson,
    built_in_lessons,
    lesson_json,
    read_lesson,
    standalone_steps,
    step_for_view,
    work_out,
)
from labeltrace.teaching.lessons.moodle import moodle_xml
from labeltrace.teaching.lessons.pictures import lesson_slides
from tests.chains.reference import PAPER

FROZEN = Path(__file__).parents[1] / "frozen"
LESSONS = built_in_lessons()


def worked(lesson, step, dial=None):
    chosen = LESSONS[lesson]
    position = dial and chosen.steps[step - 1].dial.values.index(dial)
    return work_out(chosen, step - 1, position)


def numbers(text):
    return [float(found.replace(",", "")) for found in re.findall(r"\d[\d,]*(?:\.\d+)?", text)]


def test_no_result_in_a_lesson_is_typed():
    assert len(LESSONS) == 14
    for lesson in LESSONS:
        assert read_lesson(lesson_json(lesson)) == lesson
        for step in lesson.steps:
            prose = re.sub(r"\{[^{}]*\}", "", re.sub(r"\{dial\}", "", step.ask + step.answer))
            assert set(re.findall(r"\d\.\d+", prose)) <= {"0.25", "0.5"}  # settings of ε
            assert not step.right or step.right.startswith("{")


@pytest.mark.parametrize(
    ("lesson", "step", "dial", "right", "words"),
    [
        (0, 1, None, "no digit", "It draws the digit 2"),
        (10, 3, None, "1–3", "F rises to 0.4500, and the price to half of that, 0.225"),
        (1, 3, None, "beach, not sunset, people", "with 0.24"),
        (2, 2, None, "no", "not sunset, people” has 0.24, more than greedy's 0.216"),
        (2, 3, None, "0.0677", "the best leaf has 0.49"),
        (3, 2, "2", "", "with 0.224, so it misses"),
        (3, 2, "3", "", "with 0.24, so it finds"),
        (3, 3, None, "no", "reaches 0.15, and width 2 only 0.134"),
        (4, 1, None, "not beach", "it turns back"),
        (4, 2, None, "no", "“not beach, sunset, people” with 0.224"),
        (5, 1, None, "0.6", "0.6 × 1 = 0.6"),
        (5, 3, None, "", "with 0.212, so it misses"),
        (5, 3, "1", "", "with 0.324, so it finds"),
        (11, 3, None, "no", "“The dog barked” (0.24)"),
        (12, 1, None, "no", "“grocery store and” has 0.00272"),
        (12, 2, "12", "", "finds the best"),
        (12, 4, None, "no", "“:↵↵”, a colon and two line ends"),
        (13, 1, None, "(empty)", "Ending at once has"),
        (13, 2, "0", "", "is “(empty)”"),
        (13, 2, "1", "", "is “thank you”"),
        (13, 2, "2", "", "is “thank you all”"),
        (13, 4, "0.1", "", "“nice woman” is the most frequent"),
        (7, 1, None, "", "The answer is yes."),
        (7, 2, None, "", "the truth is greedy's less probable “relaxing”"),
        (9, 1, None, "no", "F = 0.4455; the optimum spends 6 for 0.4667"),
        (
            9,
            2,
            None,
            "",
            "F is 0.5667 and a grade costs 0.283. Food now has [2], and Service [3].",
        ),
        (
            10,
            2,
            None,
            "no",
            "F = 0.4000. It never sees the peak behind the valley: 1–3 scores 0.4500",
        ),
    ],
)
def test_a_step_shows_what_its_sentence_claims(lesson, step, dial, right, words):
    result = worked(lesson, step, dial)
    assert result.right == right
    assert words in result.answer


def test_the_opening_lesson_counts_as_scikit_learn_does():
    data, held_out = load_digit_segments(), trained(training_of(worked(0, 1).asked.sample))
    training = np.setdiff1d(np.arange(len(data.Y)), held_out.rows)
    model = LogisticRegression(solver="liblinear")
    alone = MultiOutputClassifier(model).fit(data.X[training], data.Y[training])
    answers, digits = alone.predict(data.X[held_out.rows]), set(map(tuple, data.Y))
    rows, no_digit = numbers(worked(0, 2).ask)
    assert rows == len(answers)
    assert no_digit == pytest.approx(sum(tuple(row) not in digits for row in answers), abs=2)
    right = 100 * (answers == data.Y[held_out.rows]).all(axis=1).mean()
    assert numbers(worked(0, 3).ask)[1] == pytest.approx(right, abs=1)


def test_a_board_added_at_the_end_of_a_replay_is_asked_before_it():
    view = worked(10, 2).revealed
    for step, asked in [(1, 1), (2, 0), (0, 0)]:
        lesson = Lesson(title="", steps=[step_for_view(view.but(step=step), "?", "{verdict}")])
        assert work_out(lesson, 0).asked.step == asked


@pytest.mark.parametrize("number", [0, 2, 9])
def test_moodle_gets_each_question_with_its_right_choice_and_its_pictures(number):
    quiz = ElementTree.fromstring(moodle_xml(LESSONS[number]))
    assert len(quiz) == len(LESSONS[number].steps)
    for at, question in enumerate(quiz, start=1):
        step, text = worked(number, at), question.findtext("questiontext/text")
        assert question.get("type") == ("multichoice" if step.right else "essay")
        assert step.ask in html.unescape(text)
        right = [each.findtext("text") for each in question.findall("answer[@fraction='100']")]
        assert right == ([step.right] if step.right else [])
        files = question.findall("questiontext/file")
        assert re.findall(r'@@PLUGINFILE@@/(.*?)"', text) == [file.get("name") for file in files]
        assert all(
            ElementTree.fromstring(b64decode(file.text)).tag.endswith("svg") for file in files
        )


def test_moodle_gives_no_points_for_a_guess():
    quiz = ElementTree.fromstring(moodle_xml(LESSONS[7]))
    assert {(each.get("type"), each.findtext("defaultgrade")) for each in quiz} == {("essay", "0")}


def test_a_picture_for_moodle_hides_the_answer_and_words_stay_words():
    step = standalone_steps(LESSONS[1])[2].but(ask="<b>a\x01\nb")
    (question,) = ElementTree.fromstring(moodle_xml(Lesson(title="\x02", steps=[step])))
    assert question.findtext("questiontext/text").startswith("<p>&lt;b&gt;a <br>b</p>")
    asked, revealed = (b64decode(file.text).decode() for file in question.iter("file"))
    assert (">0.24<" in asked, ">0.24<" in revealed) == (False, True)


def test_noise_turns_the_cost_of_the_bound_round():
    _, blind, guided = numbers(worked(6, 3, "0").answer)
    assert blind < guided
    _, blind, guided = numbers(worked(6, 3).answer)
    assert blind > guided


def test_the_numbers_follow_an_edited_file():
    document = json.loads(lesson_json(LESSONS[2]))
    document["view"]["tree"]["11"] = 0.1
    step = work_out(
        read_lesson(json.dumps(document | {"steps": [{"ask": "{probability greedy}"}]})), 0
    )
    assert step.ask == "0.324"


def test_a_step_that_is_copied_to_another_lesson_keeps_its_view():
    copy = Lesson(title="", steps=standalone_steps(LESSONS[5]) + standalone_steps(LESSONS[9]))
    assert work_out(read_lesson(lesson_json(copy)), 2) == worked(5, 3)
    assert work_out(copy, 4) == worked(9, 2)


def test_a_view_added_at_its_end_is_asked_from_its_start():
    for step, asked, revealed in [(2, 2, "end"), (4, 0, 4)]:
        view = TreeScenario(tree=PAPER, methods=["greedy"], step=step)
        added = step_for_view(view, "{{Which?}}", "{verdict}")
        result = work_out(Lesson(title="", steps=[added]), 0)
        assert (result.asked.step, result.revealed.step, result.ask) == (
            asked,
            revealed,
            "{Which?}",
        )
        assert result.answer == "Greedy missed the most probable answer (0.24)."


def test_the_frozen_lesson_of_format_1_opens_whole():
    lesson = read_lesson((FROZEN / "lesson-1.json").read_bytes())
    tree, board = work_out(lesson, 0), work_out(lesson, 1)
    assert (tree.ask, tree.choices, tree.right) == ("4 leaves?", ("yes", "no"), "yes")
    assert (tree.answer, tree.revealed.methods) == ("01: 0.36", ("beam:2",))
    assert (board.answer, board.revealed.table.rows) == ("1", ((0.75, 0.25),))


def test_the_frozen_lesson_with_a_step_of_text_opens_whole():
    lesson = read_lesson((FROZEN / "lesson-1-text.json").read_bytes())
    text, tree = work_out(lesson, 0), work_out(lesson, 1)
    assert (text.ask, text.asked, tree.ask) == ("Today: {0, 1}", None, "4 leaves?")
    assert (lesson.has_reveal(0), lesson.has_reveal(1)) == (False, True)
    words, asked, revealed = lesson_slides(lesson)
    assert ("Today: {0, 1}" in words, ">0.33<" in asked, ">0.33<" in revealed) == (
        True,
        False,
        True,
    )


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ({"ask": "{__class__}"}, "Step 1: .* is not a number that this view can supply"),
        ({"ask": "{_trace greedy}"}, "is not a number"),
        ({"ask": "{probability}"}, r"form \{probability METHOD\}"),
        ({"ask": "{probability gredy}"}, 'Unknown method "gredy"'),
        ({"ask": "{g 10101}"}, "only 3 labels"),
        ({"ask": "{truth}"}, "no true labels"),
        ({"ask": "", "view": {"methods": ["beam:0"]}}, "Step 1: .*width"),
        ({"ask": "", "then": {"drag": ["A", "1", 1]}}, "view of intervals"),
        ({"ask": "", "choices": ["a"], "right": "b"}, "not offered"),
        ({"answer": ""}, 'lacks "steps.0.ask"'),
    ],
)
def test_a_bad_step_is_named(step, message):
    view = {"kind": "tree", "tree": PAPER}
    text = json.dumps({"format": 1, "kind": "lesson", "title": "", "view": view, "steps": [step]})
    with pytest.raises(InputError, match=message):
        work_out(read_lesson(text), 0)
