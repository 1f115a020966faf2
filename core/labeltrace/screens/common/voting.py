"""Turns a question above the player into a vote of the live class."""

from dataclasses import replace

from labeltrace.base.errors import InputError
from labeltrace.screens.common.action import Action
from labeltrace.screens.common.controls import Button
from labeltrace.screens.common.live_class import MOST_ROUNDS, LiveClass, Question
from labeltrace.screens.common.view import Group, Poll, Prompt, Tally

CLICKER = "clicker"
"""The value of a move that was made by key."""
_MOST_TALLIES = 6


def with_vote(
    prompt: Prompt, question: Question, is_revealed: bool, live: LiveClass, is_past: bool = False
) -> Prompt:
    """Return the prompt with a vote on its question: open, closed, or revealed.

    `is_past` says that the search has been played on from the question, which ends the voting.
    """
    takes_votes = not (is_revealed or is_past)
    question = live.ask(question, takes_votes)
    is_open = live.open_question is not None
    right = question.right if is_revealed else ()
    tallies = _tallies(question, right) if is_revealed or live.shows_tally(question.key) else []
    poll = Poll(question.key, is_open, question.choices, question.things, right, tallies)
    buttons, clicker = [], dict(prompt.clicker)
    if (is_open or question.rounds) and not (tallies or question.things):
        buttons = [Button("Show the votes", "show_votes", question.key, name="show-votes")]
    elif tallies and takes_votes and len(question.rounds) < MOST_ROUNDS:
        clicker["back"] = Button("← Vote again", "vote_again", question.key)
        buttons = [clicker["back"]]
    *others, last = prompt.groups
    groups = [*([] if tallies else others), Group(last.label, [*buttons, *last.buttons])]
    return replace(prompt, groups=groups, hands=(), poll=poll, clicker=clicker)


def handle_vote(action: Action, live: LiveClass) -> bool:
    """Carry out an action that opens or closes a vote. Return whether it was one."""
    question = live.open_question
    if action.name == "vote_again":
        if not question and (earlier := live.recorded(action.read(str))):
            live.open(earlier)
        return True
    if action.name == "show_votes":
        if not (live.answers() or live.recorded(action.read(str))):
            raise InputError("Nobody has voted yet.")
        live.show_tally(action.read(str))
        return True
    is_click_on = action.name == "next" and action.value == CLICKER
    if is_click_on and question and not question.things and live.answers():
        live.show_tally(question.key)
        return True
    return False


def _tallies(question: Question, right: tuple[int, ...]) -> list[Tally]:
    """Return each choice's counts. Of many choices, only the right and the popular ones."""
    counts = list(zip(*question.rounds, strict=True))
    shown = list(range(len(counts)))
    if len(shown) > _MOST_TALLIES:
        shown = [at for at in shown if at in right or any(counts[at])]
        shown = sorted(shown, key=lambda at: (at not in right, -counts[at][-1]))[:_MOST_TALLIES]
    totals = [sum(each) for each in question.rounds]
    return [Tally(question.choices[at], counts[at], totals, at in right) for at in sorted(shown)]
