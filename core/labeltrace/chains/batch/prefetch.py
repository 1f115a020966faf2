"""Trees that already know what a traced search is likely to ask.

Calling a classifier costs far more than one more node in the call. So before the traced searches
run, a sweep asks about their likely nodes for many rows at once. A wrong guess costs only time.
"""

from collections.abc import Callable, Iterator
from random import Random

import numpy as np

from labeltrace.base.names import default_names
from labeltrace.base.numbers import log
from labeltrace.base.ties import TOLERANCE
from labeltrace.chains.batch.levels import Indices, Level, among_best, beam_leaves, greedy_paths
from labeltrace.chains.batch.sweeps import nodes_within
from labeltrace.chains.trees.linear import Floats
from labeltrace.chains.trees.model_tree import ModelTree, ask
from labeltrace.chains.trees.rows import Bits, ModelRows, Rows, log_edges_of

_MOST_KNOWN_NODES = 200_000
_WIDTH = 32
"""The nodes of a level that are fetched for a search without a bound. It asks for any others."""


def for_best_first(
    rows: ModelRows, look_ahead: int, epsilon: float = 0, count: int = 1
) -> Iterator[ModelTree]:
    """Yield each row's tree, ready for a search for its best `count` leaves."""
    most = max(_MOST_KNOWN_NODES // rows.n_labels, 1)
    width = min(max(_WIDTH, count) << look_ahead, most)

    def fetch(trees: _Trees) -> None:
        everyone = np.arange(trees.n_rows)
        # No such search takes a node that is less probable than any leaves that it could end with.
        floor = greedy_paths(trees).log_g if count == 1 else _worst_of_beam(trees, min(count, most))
        floor = np.maximum(floor - 2 * TOLERANCE, log(epsilon))
        level, levels_below = Level.of_roots(everyone), np.zeros(trees.n_rows, int)
        for _ in range(trees.n_labels):
            children = level.children(
                trees.log_edges(level.row, level.prefixes), likelier_first=True
            )
            below = levels_below[children.parent] + (children.log_g < floor[children.row])
            kept = below <= look_ahead
            kept[::2] |= floor[level.row] == log(epsilon)  # a parked node is completed greedily
            kept[kept] = among_best(children.row[kept], children.log_g[kept], width)
            level, levels_below = level.descend(children.where(kept)), below[kept]
            if not kept.any():
                return

    return _fetched(rows, nodes_within(width, rows.n_labels), fetch)


def for_sampling(rows: ModelRows, draws: int, seed: int) -> Iterator[ModelTree]:
    """Yield each row's tree, ready for the paths that sampling draws with this seed."""
    rng, draws = Random(seed), min(draws, max(_MOST_KNOWN_NODES // rows.n_labels, 1))
    uniforms = np.array([[rng.random() for _ in range(rows.n_labels)] for _ in range(draws)]).T
    return _fetched(
        rows, uniforms.size, lambda trees: trees.draw(np.arange(trees.n_rows), uniforms)
    )


class _Trees(Rows):
    """Rows that keep every answer in their trees, and ask nothing twice."""

    def __init__(self, rows: ModelRows) -> None:
        self.n_rows, self.n_labels = rows.n_rows, rows.n_labels
        labels = default_names(rows.n_labels)
        self.trees = [ModelTree(rows, row, labels) for row in range(rows.n_rows)]

    def log_edges(self, rows: Indices, prefixes: Bits) -> Floats:
        trees = [self.trees[row] for row in rows.tolist()]
        nodes = list(zip(trees, map(tuple, prefixes.tolist()), strict=True))
        ask([(tree, prefix) for tree, prefix in nodes if prefix not in tree.known])
        return log_edges_of(np.array([tree.known[prefix] for tree, prefix in nodes]))


def _fetched(
    rows: ModelRows, nodes_for_each: int, fetch: Callable[[_Trees], object]
) -> Iterator[ModelTree]:
    step = max(_MOST_KNOWN_NODES // nodes_for_each, 1)
    for start in range(0, rows.n_rows, step):
        block = _Trees(rows.take(np.arange(start, min(start + step, rows.n_rows))))
        fetch(block)
        while block.trees:  # so that a finished search frees its tree
            yield block.trees.pop(0)


def _worst_of_beam(rows: Rows, width: int) -> Floats:
    """Return the log probability of the last of each row's leaves in a beam of this width."""
    leaves = beam_leaves(rows, np.arange(rows.n_rows), width, np.zeros(rows.n_rows))
    return np.asarray(leaves.log_g.reshape(rows.n_rows, -1).min(axis=1))
