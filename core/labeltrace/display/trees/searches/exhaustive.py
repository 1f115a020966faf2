"""Exhaustive search on screen."""

from labeltrace.chains.searching.settings import Method
from labeltrace.chains.trees.node import Prefix, spell
from labeltrace.display.look import Look
from labeltrace.display.trees.searches.record import (
    Coaching,
    SearchChoice,
    SearchWords,
    never_explored,
)
from labeltrace.display.trees.step_phrases import StepPhrases
from labeltrace.display.trees.turn import Turn


def _look(method: Method) -> Look:
    return Look("Exhaustive", "ES", "#8C8C8C", "Visits every node, no before yes.")


def _reason(turn: Turn) -> str:
    return f"Depth first, with 0 before 1, node {spell(turn.due)} is next."


def _too_early(turn: Turn, taken: Prefix) -> str:
    return f"Node {spell(taken)} lies lower on the stack. {_reason(turn)}"


WORDS = SearchWords(
    choice=SearchChoice("Exhaustive", ""),
    look=_look,
    pseudocode={
        "start": "stack ← [root]",
        "loop": "while the stack is not empty:",
        "take": "  node ← take the top",
        "leaf": "  if node is a leaf: remember it if best",
        "expand": "  else push both children, no on top",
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
