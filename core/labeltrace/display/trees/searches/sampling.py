"""Sampling on screen."""

from collections import Counter
from functools import cached_property

from labeltrace.base.phrases import counted
from labeltrace.chains.searches.sampling import recount
from labeltrace.chains.searching.settings import Method
from labeltrace.display.look import Look
from labeltrace.display.trees.numbers import show
from labeltrace.display.trees.searches.record import (
    LostBranch,
    SearchChoice,
    SearchWords,
)
from labeltrace.display.trees.step_phrases import StepPhrases
from labeltrace.display.trees.steps import Step


def _look(method: Method) -> Look:
    seed = "" if method.seed is None else f", seed {method.seed}"
    answer = ", frequent" if method.by_count else ""
    rule = (
        f"Draws {method.setting} paths at random, each edge with its probability, and keeps the "
        f"{_kept_leaf(method)}."
    )
    return Look(f"Sample of {method.setting}{seed}{answer}", "", "#8B6FD6", rule)


def _kept_leaf(method: Method) -> str:
    return "most frequent" if method.by_count else "most probable"


class _Narrator(StepPhrases):
    def sentence(self, step: Step) -> str:
        node, best = step.node, step.best_leaf
        if node.parent is None:
            return "Starts at the root. Only a draw that reaches a new node counts as a step"
        first, counts = self._draws
        draw = f"Draw {first[node.id]:,} of {self.method.setting}"
        if step.explored.children:
            return f"{draw} takes {self.name(node)}, which had a chance of {show(node.log_edge)}"
        sentence = f"{draw} ends in a new leaf: {self.product(node)}"
        if step.number < self.trace.n_explored or best is None:
            return sentence
        number = self.numbers.named(self.numbers.show(best.log_g))
        return (
            f"{sentence}. The {_kept_leaf(self.method)} leaf, {number}, came up "
            f"{counted(counts[best.id], 'time')}"
        )

    @cached_property
    def _draws(self) -> tuple[dict[int, int], Counter[int]]:
        return recount(
            self.trace.events,
            int(self.method.number),
            self.method.seed or 0,
            is_yes_no=self.trace.is_yes_no,
        )


def _why_lost(lost: LostBranch) -> str:
    drawn = lost.trace.prefix(lost.node) in lost.trace.explored
    fate = "was not drawn most often" if drawn else "had never been drawn"
    return f"{lost.name} ({lost.numbers.show(lost.node.log_g)}) {fate}"


WORDS = SearchWords(
    choice=SearchChoice("Sample, draws", "10"),
    look=_look,
    pseudocode={
        "start": "repeat {} times:",
        "loop": "  node ← root",
        "expand": "  go to a random child, by its edge, until",
        "leaf": "  node is a leaf: note it",
        "return": "return the best of the leaves noted",
    },
    ranks_within_levels=False,
    narrator=_Narrator,
    why_lost=_why_lost,
    coaching=None,
)
