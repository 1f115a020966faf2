"""Greedy search on screen."""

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
from labeltrace.display.trees.steps import Step
from labeltrace.display.trees.turn import Turn


def _look(method: Method) -> Look:
    rule = "Takes the likeliest child and never looks back."
    return Look("Greedy", "GS", "#E69F00", rule, f"GS stands for greedy search, {IN_THE_PAPER}")


class _Narrator(StepPhrases):
    def sentence(self, step: Step) -> str:
        return super().sentence(step) if step.explored.children else self.reaches(step)

    def consequence(self, step: Step) -> str:
        return self.greedy_choice(step)


def _too_early(turn: Turn, taken: Prefix) -> str:
    return f"{turn.lower_g(taken)} {turn.likelier_child()}"


WORDS = SearchWords(
    choice=SearchChoice("Greedy", ""),
    look=_look,
    pseudocode={
        "start": "node ← root",
        "loop": "while node is not a leaf:",
        "expand": "  keep the likeliest child, cut the rest",
        "move": "  node ← that child",
        "leaf": "return node",
    },
    ranks_within_levels=False,
    narrator=_Narrator,
    why_lost=never_explored,
    coaching=Coaching(
        ranks_by_bound=False,
        reason=Turn.likelier_child,
        numbers=Turn.compare_edges,
        too_early=_too_early,
        why_cut=None,
    ),
)
