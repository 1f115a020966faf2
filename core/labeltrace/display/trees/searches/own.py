"""A user's search, and A* with a user's heuristic, on screen."""

from dataclasses import replace

from labeltrace.base.phrases import listing
from labeltrace.chains.searching.settings import Method
from labeltrace.display.look import Look
from labeltrace.display.trees.searches import astar
from labeltrace.display.trees.searches.record import LostBranch, SearchChoice, SearchWords
from labeltrace.display.trees.step_phrases import StepPhrases
from labeltrace.display.trees.steps import Step

_COLOUR = "#6F7FF0"


def _search_look(method: Method) -> Look:
    rule = "Each new question that it asks the tree explores a node."
    return Look(method.title, "your search", _COLOUR, rule)


def _heuristic_look(method: Method) -> Look:
    rule = "Takes the open node with the best g × ĥ, where ĥ is your guess at the rest."
    return Look(f"A* with {method.title}", "your heuristic", _COLOUR, rule)


class _SearchNarrator(StepPhrases):
    def leaf(self, step: Step) -> str:
        if step.number < self.trace.n_explored or step.node != step.best_leaf:
            return super().leaf(step)
        return f"Answers with {self.name(step.node)}: {self.product(step.node)}"


class _HeuristicNarrator(astar.AstarNarrator):
    def sentence(self, step: Step) -> str:
        node, runner_up = step.node, step.log_runner_up
        if node.parent is None:
            guesses = [
                f"{self.numbers.show(child.log_priority)} for {self.edge(child)}"
                for child in self.in_drawn_order(step)[:2]
            ]
            where = self.for_next_label(step)
            return f"Starts at the root; {where}, {self.numbers.measure} is {listing(guesses)}"
        if step.explored.children or runner_up is None:
            return super().sentence(step)
        mine, next_best = self.numbers.pair(node.log_g, runner_up)
        return (
            f"Takes the leaf {self.name(node)} ({mine}), and stops: by your heuristic no open "
            f"node is better than {next_best}"
        )


def _passed_over(lost: LostBranch) -> str:
    is_leaf = lost.trace.is_leaf(lost.node)
    fate = "was passed over" if is_leaf else "was never asked about"
    return f"{lost.name} ({lost.numbers.show(lost.node.log_g)}) {fate}"


def _guessed_too_low(lost: LostBranch) -> str:
    guess, answer = lost.numbers.pair(lost.node.log_priority, lost.log_bar)
    measure = lost.numbers.measure
    return f"{lost.name} was left open: its {measure} ({guess}) did not beat this leaf ({answer})"


SEARCH = SearchWords(
    choice=SearchChoice("Your search", ""),
    look=_search_look,
    pseudocode={
        "start": "call your function:",
        "expand": "  it asks about a node",
        "leaf": "  it returns a leaf",
    },
    ranks_within_levels=False,
    narrator=_SearchNarrator,
    why_lost=_passed_over,
    coaching=None,
)
HEURISTIC = replace(
    astar.WORDS, look=_heuristic_look, narrator=_HeuristicNarrator, why_lost=_guessed_too_low
)
