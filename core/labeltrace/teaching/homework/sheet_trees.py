"""Draws the trees of worksheets: greedy search misses, no tie decides a step, each search takes
as many steps as on every other sheet, and the known mistakes give different orders.

Random trees are hardly ever like that. So some are found once, by hill climbing, and
a student's tree is a short random walk away from one of those, with its branches shuffled.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from random import Random
from typing import NamedTuple

from labeltrace.base.errors import InputError
from labeltrace.chains.searching.run import search
from labeltrace.chains.searching.trace import Trace
from labeltrace.chains.trees.node import Prefix
from labeltrace.chains.trees.table_tree import TableTree, inner_prefixes
from labeltrace.teaching.mistakes.orders import mistaken_orders
from labeltrace.teaching.round_numbers import distinct_tree, has_missed, tie_free_search

_MOST_CLIMBING_STEPS = 1_000
_PLATEAU = 40
"""The climb ends after this many trees that are equally good."""
_FORKS_REDRAWN = 3
"""On average, in one step."""


class _Rating(NamedTuple):
    n_confusions: int
    lengths: tuple[int, ...]


def draw_tree(
    rng: Random, methods: tuple[str, ...], n_labels: int, earlier: TableTree | None = None
) -> TableTree:
    """Return a tree for one sheet. It takes as many steps as the tree of an `earlier` sheet."""
    rating, trees = _starting_trees(methods, n_labels)
    if earlier and (traces := _traces(earlier, methods)) and _lengths(traces) != rating.lengths:
        rating, trees = _rate(earlier, traces), [earlier]
    tree = rng.choice(trees)
    n_moves = 0
    for _ in range(3 * 2**n_labels):  # a larger tree needs more changes to be new
        candidate = _varied(rng, tree, n_labels)
        if not candidate or candidate == tree:
            continue
        traces = _traces(candidate, methods)
        if _lengths(traces) == rating.lengths and _rate(candidate, traces) <= rating:
            tree, n_moves = candidate, n_moves + 1
            if n_moves == n_labels - 1:
                break
    return _shuffled(rng, tree)


@lru_cache(maxsize=32)
def _starting_trees(methods: tuple[str, ...], n_labels: int) -> tuple[_Rating, list[TableTree]]:
    """Return the commonest rating among the best trees found, and the trees that have it."""
    # A climb can stall. With this seed, those for the default searches reach the top.
    ratings = _climb(Random(1), methods, n_labels)
    if not ratings:
        raise InputError("No tree without ties was found for these searches. Use more labels.")
    ((usual, _),) = Counter(ratings.values()).most_common(1)
    return usual, [tree for tree, rating in ratings.items() if rating == usual]


def _climb(rng: Random, methods: Sequence[str], n_labels: int) -> dict[TableTree, _Rating]:
    """Return the trees with the fewest confusions that hill climbing reaches."""
    best: dict[TableTree, _Rating] = {}
    tree = None
    for _ in range(_MOST_CLIMBING_STEPS):
        candidate = _varied(rng, tree, n_labels)
        if not candidate or candidate in best or not (traces := _traces(candidate, methods)):
            continue
        rating = _rate(candidate, traces)
        if tree and rating.n_confusions > best[tree].n_confusions:
            continue
        if tree and rating.n_confusions < best[tree].n_confusions:
            best.clear()
        tree, best[candidate] = candidate, rating
        if len(best) == _PLATEAU:
            break
    return best


def _varied(rng: Random, tree: TableTree | None, n_labels: int) -> TableTree | None:
    """Return the tree with a few forks drawn again. Without a tree, all are drawn."""

    def target(prefix: Prefix) -> float:
        if tree and rng.random() > _FORKS_REDRAWN / (2**n_labels - 1):
            return tree.probability(prefix)
        return rng.uniform(0.12, 0.88)

    grid = 10 if n_labels == 4 else 20  # tenths have too few trees of 3 labels, and none of 5
    return distinct_tree(n_labels, grid, target)


def _shuffled(rng: Random, tree: TableTree) -> TableTree:
    """Return the tree with the two branches of each fork swapped, or not, at random."""
    table: dict[Prefix, float] = {}
    origins: dict[Prefix, Prefix] = {(): ()}
    for prefix in inner_prefixes(tree.n_labels):
        origin, swap = origins[prefix], rng.randint(0, 1)
        table[prefix] = round(abs(swap - tree.probability(origin)), 2)
        origins |= {(*prefix, value): (*origin, value ^ swap) for value in (0, 1)}
    return TableTree(table)


def _traces(tree: TableTree, methods: Sequence[str]) -> list[Trace]:
    """Return each method's trace, or none if greedy search does not miss or a tie decides."""
    if not has_missed(tree, search(tree, "greedy")):
        return []
    traces = [trace for method in methods if (trace := tie_free_search(tree, method))]
    return traces if len(traces) == len(methods) else []


def _lengths(traces: Sequence[Trace]) -> tuple[int, ...]:
    return tuple(trace.n_explored for trace in traces)


def _rate(tree: TableTree, traces: Sequence[Trace]) -> _Rating:
    """Count the pairs of rules, right or mistaken, that give the same answer to a question."""
    n_confusions = 0
    for trace in traces:
        right = trace.explored[1:]
        rules = [[right], *(orders for _, orders in mistaken_orders(tree, trace.method, right))]
        # The last node is left out, since under some mistakes two leaves always tie.
        answers = [{order[:-1] for order in orders} for orders in rules]
        n_confusions += sum(bool(one & other) for one, other in combinations(answers, 2))
    return _Rating(n_confusions, _lengths(traces))
