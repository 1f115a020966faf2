"""The class is the posterior: the shares of its ratings are the bars of a board of intervals."""

import json
import math
from dataclasses import replace
from statistics import fmean

from labeltrace.base.errors import InputError
from labeltrace.base.names import checked_names
from labeltrace.base.phrases import counted
from labeltrace.grades.judging.scores import score_intervals
from labeltrace.scenarios.grade_scenario import GradeScenario
from labeltrace.screens.common.action import Action
from labeltrace.screens.common.controls import Button
from labeltrace.screens.common.live_class import Answers, Question, counts_of
from labeltrace.screens.common.screen import Context
from labeltrace.screens.common.view import Cue, Group, Prompt, Stage
from labeltrace.screens.common.voting import with_vote
from labeltrace.screens.live.state import LiveState
from labeltrace.sharing.fixed_scenes import board_of

GRADES = ("1", "2", "3", "4", "5")
MOST_THINGS, LONGEST_THING = 6, 40
_TITLE = "The class's ratings"


def things_in(text: str) -> tuple[str, ...]:
    things = [line.strip() for line in text.splitlines() if line.strip()]
    if not 1 <= len(things) <= MOST_THINGS:
        raise InputError(f"Name 1 to {MOST_THINGS} things to rate, one on each line.")
    if max(map(len, things)) > LONGEST_THING:
        raise InputError(f"A thing's name has up to {LONGEST_THING} characters.")
    return checked_names(things, "thing")


def act(state: LiveState, action: Action, context: Context) -> LiveState:
    if action.name != "next":
        return state
    if not context.live.answers():
        raise InputError("Nobody has rated them all yet.")
    answers = context.live.answers(close=True)
    scenario = _scenario(state.things, answers)
    context.live.close()
    context.opening = scenario.but(lesson=_both_scores(scenario, answers))
    return LiveState()


def view(state: LiveState, context: Context) -> Stage:
    text = "Rate each from 1 (poor) to 5 (excellent)."
    question = Question(key=f"rate {state.run}", text=text, choices=GRADES, things=state.things)
    finish = Button("Close the ratings", "next", look="primary")
    moves = [Group("", [Button("Leave the activity", "leave", 0), finish])]
    prompt = with_vote(
        Prompt("Your ratings make the bars.", text, "", moves, picking=0),
        question,
        False,
        context.live,
    )
    assert prompt.poll is not None
    answers = context.live.answers()
    scenario = _scenario(state.things, answers)
    if answers:
        poll = replace(prompt.poll, intervals=scenario.compare().optimum.intervals)
        prompt = replace(prompt, answer=_both_scores(scenario, answers), poll=poll)
    else:
        prompt = replace(prompt, answer="Nobody has rated yet, so the bars are level.", veiled=True)
    cue = Cue(question.key, {"replay": "exact"})
    return Stage(GradeScenario.KIND, json.dumps(board_of(scenario)), cue, prompt)


def _scenario(things: tuple[str, ...], answers: Answers) -> GradeScenario:
    """Return the board of the ratings' shares. Before the first rating, its bars are level."""
    n_grades = len(GRADES)
    counts = counts_of(answers, n_grades) or (1,) * n_grades * len(things)
    rows = [counts[start : start + n_grades] for start in range(0, len(counts), n_grades)]
    shares = tuple(tuple(count / sum(row) for count in row) for row in rows)
    return GradeScenario(labels=things, grades=GRADES, posteriors=shares, title=_TITLE)


def _both_scores(scenario: GradeScenario, answers: Answers) -> str:
    optimum, scale = scenario.compare().optimum, range(len(GRADES))
    scores = {each: score_intervals(each, optimum.intervals, scale).f for each in set(answers)}
    true_f = fmean(scores[each] for each in answers)
    if math.isclose(true_f, optimum.expected_f):  # or 0.56875 could be rounded both ways
        true_f = optimum.expected_f
    return (
        f"The optimal intervals have an expected F₁ of {optimum.expected_f:.4f}. Scored against "
        f"the grades of {counted(len(answers), 'student')}, their mean F₁ is {true_f:.4f}."
    )
