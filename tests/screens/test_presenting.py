"""A lecturer in front of a class."""

from urllib.parse import urlencode

import pytest

from labeltrace.teaching.lessons.lesson import built_in_lessons, read_lesson
from labeltrace.teaching.practice.attempt import new_attempt
from tests.screens.tab import Tab


def prompt(tab):
    return tab.reply["view"]["stage"]["prompt"]


def test_a_clicker_reaches_every_dial_and_back_retraces_forward():
    tab, way = Tab("lessons", "lesson=2"), []
    while not way or tab.reply["address"]["query"] != way[-1][0]:
        way.append((tab.reply["address"]["query"], prompt(tab)["answer"]))
        tab.do("next", "clicker")
    steps = [step for lesson in built_in_lessons()[2:] for step in lesson.steps]
    assert len(way) == sum(1 + (len(step.dial.values) if step.dial else 1) for step in steps)
    assert len({answer for _, answer in way if answer}) == len(way) - len(steps)
    for query, answer in reversed(way[:-1]):
        here = tab.do("back", "clicker").reply["address"]["query"]
        assert (here["lesson"], here["step"]) == (query["lesson"], query["step"])
        assert (prompt(tab)["answer"], prompt(tab)["retraced"]) == (answer, True)


def test_a_reveal_does_not_answer_the_next_question():
    veils = [prompt(Tab("lessons", f"lesson=2&step={step}&reveal=1"))["veiled"] for step in (1, 2)]
    assert veils == [True, False]


def test_the_buttons_pass_a_dial_by():
    tab = Tab("lessons", "lesson=3&step=2&reveal=1").use("Next")
    assert tab.shows("Step").startswith("3 of 3: ")
    assert tab.use("Back").control("3")["look"] == "pressed"


def test_hands_outlast_the_reveal_a_reload_and_another_lesson():
    tab = Tab("lessons", "lesson=2&step=2").do("hands", [30, 12]).use("Reveal").reload()
    assert prompt(tab)["answer"].endswith("(12 of 42 hands had it.)")
    assert prompt(tab.use("Next"))["hands"][0][1] == 0
    tab.use("Lesson", "3.").use("Lesson", "2.").use("Step", "2 of 3")
    assert prompt(tab)["hands"] == [["yes", 30], ["no", 12]]
    assert prompt(tab.do("hands", [1]))["hands"][0] == ["yes", 30]


@pytest.mark.parametrize("page", ["", "grade_intervals"])
def test_a_question_with_no_words_to_reveal_still_hides_its_answer(page):
    tab = Tab(page).do("add_view", {"ask": "Who wins?", "answer": ""}).go("lessons")
    assert tab.shows("Then reveal") == "{verdict}"
    tab.use("Then reveal", "")
    assert prompt(tab)["veiled"]
    assert not prompt(tab.use("Reveal"))["veiled"]
    assert prompt(tab.do("back", "clicker"))["veiled"]


def test_a_step_of_text_is_added_listed_and_passed_with_one_click():
    tab = Tab("lessons", "lesson=2").use("Copy into my lesson").use("Add a step of text")
    tab.use("Text", "Set {{a}, {b}}\nis small").use("Earlier").reload()
    assert (tab.reply["view"]["stage"]["kind"], prompt(tab)["text"]) == (
        "text",
        "Set {{a}, {b}}\nis small",
    )
    assert tab.shows("Step") == "1 of 4: Set {{a}, {b}} is small"
    assert tab.find("Explore this view") is None
    assert b'type="description"' in tab.download("Export questions for Moodle")
    assert tab.do("next", "clicker").reply["view"]["stage"]["kind"] == "tree"
    assert tab.do("back", "clicker").reply["address"]["query"].keys() == {"lesson", "step"}
    tab.use("Choices", "yes\nno").use("The right one", "no").do("choose", 1)
    assert prompt(tab)["tone"] == "right"


def test_a_copy_keeps_its_title_and_its_question_can_be_edited():
    tab = Tab("lessons", "lesson=2").use("Copy into my lesson")
    assert tab.names == ["Greedy search"]
    tab.use("Ask the class", "One\ntwo").use("Choices", " up \n\ndown\nup").use(
        "The right one", "down"
    )
    step = read_lesson(tab.reload().download("Save my lesson")).steps[0]
    assert (step.ask, step.choices, step.right) == ("One\ntwo", ("up", "down"), "down")
    assert "up to 6 choices" in tab.use("Choices", "\n".join("abcdefg")).refusal


@pytest.mark.parametrize("method", ["greedy", "beam:2", "epsilon:0", "astar:inf", "intervals"])
def test_exercise_1_opens_on_one_right_move_and_its_address_keeps_its_example(method):
    exercise = new_attempt(method, 3, 1).exercise
    (right,) = (move for move in exercise.options([]) if not exercise.objection([], move))
    tab = Tab("practice", f"search={method}&exercise=1").do("pick", {"move": right, "turn": 0})
    other = Tab("practice", urlencode(tab.reply["address"]["query"]))
    assert (other.scene, prompt(other)["tone"]) == (tab.scene, "right")


def test_an_explored_view_is_named_after_its_lesson():
    tab = Tab("lessons", "lesson=9").use("Explore this view")
    assert tab.shows("Example") == "Opened: Several labels at once"


def test_the_full_depth_of_a_star_is_shown_and_typed_as_all():
    tab, depth = Tab(""), "Setting of search 4"
    start = tab.reply["scene"]
    assert tab.shows(depth) == "all"
    assert tab.use(depth, "1").reply["scene"] != start
    assert tab.use(depth, "all").reply["scene"] == start
