"""The record of each tree search, in the order of a menu."""

from labeltrace.chains.searching.methods import parse_method
from labeltrace.display.trees.searches import (
    astar,
    beam,
    branch_and_bound,
    counting,
    epsilon,
    exhaustive,
    greedy,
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


def words_of(method: str) -> SearchWords:
    return SEARCH_WORDS[parse_method(method).name]
