"""The record of each tree search, in the order of a menu."""

from labeltrace.chains.searching.methods import recorded_method
from labeltrace.chains.searching.trace import Trace
from labeltrace.display.look import Look
from labeltrace.display.trees.numbers import PROBABILITIES, Probabilities
from labeltrace.display.trees.searches import (
    astar,
    beam,
    branch_and_bound,
    counting,
    epsilon,
    exhaustive,
    greedy,
    own,
    sampling,
)
from labeltrace.display.trees.searches.record import SearchChoice, SearchWords
from labeltrace.display.trees.step_phrases import StepPhrases

SEARCH_WORDS = {
    "greedy": greedy.WORDS,
    "beam": beam.WORDS,
    "epsilon": epsilon.WORDS,
    "astar": astar.WORDS,
    "counting": counting.WORDS,
    "exhaustive": exhaustive.WORDS,
    "exact": branch_and_bound.WORDS,
    "sample": sampling.WORDS,
}
_OWN_WORDS = {"own": own.SEARCH, "heuristic": own.HEURISTIC}


def words_of(method: str) -> SearchWords:
    name = recorded_method(method).name
    return _OWN_WORDS.get(name) or SEARCH_WORDS[name]


def look_of(method: str) -> Look:
    return words_of(method).look(recorded_method(method))


def search_choices() -> dict[str, SearchChoice]:
    """Return each search's menu entry by method name, in the menu's order."""
    return {name: words.choice for name, words in SEARCH_WORDS.items()}


def narrator_of(trace: Trace, numbers: Probabilities = PROBABILITIES) -> StepPhrases:
    return words_of(trace.method).narrator(trace, numbers)
