"""Exhaustive search on screen."""

from labeltrace.chains.searching.settings import Method
from labeltrace.chains.trees.node import Prefix
from labeltrace.display.look import Look
from labeltrace.display.trees.searches.record import (
    IN_THE_PAPER,
    Coaching,
    SearchChoice,
    SearchWords,
    never_explored,
)
from labeltrace.display.trees.step_phrases import StepPhrases
from labeltrace.display.trees.turn import Turn


def _look(method: Method) -> Look:
    about = f"ES stands for exhaustive search, {IN_THE_PAPER}"
    return Look("Exhaustive", "ES", "#8C8C8C", "Visits every node, depth first.", about)


def _reason(turn: Turn) -> str:
    order = "0 before 1" if turn.trace.is_yes_no else "the likeliest first"
    return f"Depth first, with {order}, {turn.name(turn.due)} is next."


def _too_early(turn: Turn, taken: Prefix) -> str:
    return f"{turn.subject(taken)} lies lower on the stack. {_reason(turn)}"


WORDS = SearchWords(
    choice=SearchChoice("Exhaustive", ""),
    look=_look,
    pseudocode={
        "start": "stack ← [root]",
        "loop": "while the stack is not empty:",
        "take": "  node ← take the top",
        "leaf": "  if node is a leaf: remember it if best",
        "expand": "  else push its children",
        "return": "return the best leaf",
    },
    ranks_within_levels=False,
    narrator=StepPhrases,
    why_lost=never_explored,
    coaching=Coaching(
        ranks_by_bound=False,
        reason=_reason,
        numbers=Turn.compare_waiting,
        too_early=_too_early,
        why_cut=None,
    ),
)
