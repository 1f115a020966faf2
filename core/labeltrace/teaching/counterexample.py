"""Finds a tie-free tree with round probabilities on which a search misses."""

from collections.abc import Callable, Iterator
from random import Random

from labeltrace.base.errors import InputError, quote
from labeltrace.chains.searching.methods import AnyMethod, method_from
from labeltrace.chains.searching.run import search
from labeltrace.chains.searching.settings import Method
from labeltrace.chains.trees.node import Prefix
from labeltrace.chains.trees.table_tree import TableTree
from labeltrace.teaching.round_numbers import distinct_tree, has_missed, tie_free_search
from labeltrace.teaching.tree_searches import TAUGHT_SEARCHES

MAX_COUNTEREXAMPLE_LABELS = 8
_GRIDS = (10, 20, 100)
_FORKS_FOR_EACH_GRID = 20_000
"""What bounds the search."""


class NotFoundError(Exception):
    """The bounded search ended, which proves nothing."""


def find_counterexample(method: AnyMethod, n_labels: int, seed: int) -> TableTree:
    """Return a tree on which the method misses: in tenths, else twentieths, else hundredths."""
    parsed = method_from(method)
    if not 1 <= n_labels <= MAX_COUNTEREXAMPLE_LABELS:
        raise InputError(
            f"A counterexample has 1 to {MAX_COUNTEREXAMPLE_LABELS} labels, not {quote(n_labels)}."
        )
    if not parsed.function:
        _check_one_exists(parsed, n_labels)
    tried = 0
    for tree in _candidates(Random(f"counterexample {seed}"), n_labels):
        tried += 1
        if tree is None:
            continue
        trace = search(tree, parsed) if parsed.function else tie_free_search(tree, str(parsed))
        if trace and has_missed(tree, trace):
            return tree
    if parsed.function:
        raise NotFoundError(
            f"{parsed.title} found the most probable answer on all {tried:,} trees that were "
            "tried. That is no proof: try another seed, or more labels."
        )
    raise NotFoundError(
        f"{parsed} can miss on {n_labels} labels, but did not on any of {tried:,} trees in "
        "hundredths or rounder. Try another seed, or another number of labels."
    )


def _check_one_exists(method: Method, n_labels: int) -> None:
    why_none_exists = TAUGHT_SEARCHES[method.name].why_no_counterexample
    if why_none_exists is None:
        raise InputError("Sampling can miss on any tree with two possible leaves, by bad luck.")
    if reason := why_none_exists(method, n_labels):
        raise InputError(f"No counterexample exists for {method}: {reason}.")


def _candidates(rng: Random, n_labels: int) -> Iterator[TableTree | None]:
    for grid in _GRIDS:
        tries = _FORKS_FOR_EACH_GRID // 2**n_labels
        for attempt in range(tries):
            plain = attempt < tries / 4 or n_labels == 1
            target = (
                (lambda _: rng.uniform(0.1, 0.9)) if plain else _misleading_edges(rng, n_labels)
            )
            yield distinct_tree(n_labels, grid, target)


def _misleading_edges(rng: Random, n_labels: int) -> Callable[[Prefix], float]:
    """Return edge probabilities for nearly equal leaves, but for one branch that puts all it has
    into a slightly better leaf. Its ancestors look poor, which defeats a wide beam or a small ε."""
    depth = rng.choice([n_labels - 1, rng.randint(1, n_labels - 1)])
    best = tuple(rng.randint(0, 1) for _ in range(n_labels))
    spread, lead = rng.uniform(0, 0.3), rng.uniform(1, 2)

    def weight(prefix: Prefix) -> float:
        leaves = 2.0 ** (n_labels - len(prefix))
        if prefix[:depth] != best[: min(depth, len(prefix))]:
            return leaves
        if len(prefix) < depth:
            return leaves - 2.0 ** (n_labels - depth) + lead
        return lead if prefix == best[: len(prefix)] else 0.01

    def target(prefix: Prefix) -> float:
        yes = weight((*prefix, 1)) * (1 + rng.uniform(-spread, spread))
        return yes / (yes + weight((*prefix, 0)))

    return target
