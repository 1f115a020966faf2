"""A tab outlives the build of a site whose lesson it shows."""

import json

import pytest

from labeltrace.teaching.lessons.course import COURSE_SOURCE, offering
from labeltrace.teaching.lessons.lesson import Lesson, LessonStep
from tests.screens.tab import Tab

ID = f"{COURSE_SOURCE}quiz"


def course(*choices, ask="Which?"):
    step = LessonStep(ask=ask, choices=choices, right="cat", answer="A cat.")
    view = {"kind": "tree", "tree": {"": 0.6}}
    return offering({ID: Lesson(title="Quiz", view=view, steps=(step,))})


def tone(tab):
    return tab.reply["view"]["stage"]["prompt"]["tone"]


@pytest.mark.parametrize(("chosen", "mark"), [("cat", "right"), ("dog", "wrong")])
def test_a_choice_keeps_its_mark_when_the_choices_are_reordered(chosen, mark):
    with course("cat", "dog"):
        undecided = Tab("lessons", f"lesson={ID}")
        click = undecided.action_of(chosen)
        tab = Tab("lessons", f"lesson={ID}").use(chosen)
        link = tab.address
    with course("dog", "cat"):
        assert tone(tab.reload()) == tone(Tab(*link)) == tone(undecided.do(**click)) == mark
    with course("cat", "dog", ask="And now?"):
        assert tone(tab.reload()) == tone(Tab(*link)) == ""


def test_a_state_or_link_with_only_the_position_opens_unmarked():
    with course("cat", "dog"):
        tab = Tab("lessons", f"lesson={ID}&step=1&reveal=1&choice=2")
    states = [json.loads(text) for text in tab.storage.values() if "lessons-state" in text]
    assert {"revealed": True, "choice": 1} in [state.get("at") for state in states]
    with course("dog", "cat"):
        prompt = tab.reload().reply["view"]["stage"]["prompt"]
    assert (tab.refusal, prompt["answer"], prompt["tone"]) == ("", "A cat.", "")
