"""A user's search, and A* with a user's heuristic, on screen."""

from dataclasses import replace

from labeltrace.chains.searching.settings import Method
from labeltrace.display.look import Look
from labeltrace.display.trees.numbers import show, show_pair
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
        return f"Answers with {self.name(step.node)}: {self.product(step.node)}"


class _HeuristicNarrator(astar.AstarNarrator):
    def sentence(self, step: Step) -> str:
        node, runner_up = step.node, step.log_runner_up
        if runner_up is None:
            no, yes = (show(child.log_priority) for child in step.explored.children)
            guesses = f"g × ĥ is {yes} for yes and {no} for no"
            return f"Starts at the root; {self.for_next_label(step)}, {guesses}"
        if step.explored.children:
            return super().sentence(step)
        mine, next_best = show_pair(node.log_g, runner_up)
        return (
            f"Takes the leaf at {self.name(node)} ({mine}), and stops: by your heuristic no open "
            f"node is worth more than {next_best}"
        )


def _passed_over(lost: LostBranch) -> str:
    is_leaf = lost.node.depth == len(lost.trace.labels)
    fate = "was passed over" if is_leaf else "was never asked about"
    return f"{lost.name} ({show(lost.node.log_g)}) {fate}"


def _guessed_too_low(lost: LostBranch) -> str:
    guess, answer = show_pair(lost.node.log_priority, lost.log_bar)
    return f"{lost.name} was left open: its g × ĥ ({guess}) did not beat this leaf ({answer})"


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
