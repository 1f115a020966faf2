"""The record of each tree search, in the order of a menu."""

from labeltrace.chains.searching.methods import recorded_method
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
from labeltrace.display.trees.searches.record import SearchWords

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
