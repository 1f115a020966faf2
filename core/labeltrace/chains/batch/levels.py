"""The nodes of one level, in many rows' trees at once, as arrays."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from labeltrace.base.ties import TOLERANCE
from labeltrace.chains.trees.linear import Floats
from labeltrace.chains.trees.rows import Bits, Rows

Indices = NDArray[np.intp]


class Level(NamedTuple):
    """Each array has an entry for each node. A row's nodes are adjacent, and rows ascend."""

    row: Indices
    prefixes: Bits
    log_g: Floats

    @classmethod
    def of_roots(cls, rows: Indices) -> "Level":
        return cls(rows, np.zeros((len(rows), 0), np.int8), np.zeros(len(rows)))

    def children(self, log_edges: Floats, *, likelier_first: bool = False) -> "Children":
        """Return every node's two children, 0 before 1 unless the likelier is to go first."""
        no, yes = log_edges
        first = yes > no + TOLERANCE if likelier_first else np.zeros(len(no), bool)
        parent = np.arange(len(no)).repeat(2)
        value = np.column_stack([first, ~first]).ravel().view(np.int8)
        log_g = self.log_g[parent] + log_edges[value, parent]
        return Children(self.row[parent], parent, value, log_g)

    def descend(self, kept: "Children") -> "Level":
        """Return the next level, which holds these children."""
        return Level(
            kept.row, np.column_stack([self.prefixes[kept.parent], kept.value]), kept.log_g
        )

    def best_of_each_row(self) -> Indices:
        """Return the place of each row's most probable node, and the first among equals."""
        return np.flatnonzero(among_best(self.row, self.log_g, 1))


class Children(NamedTuple):
    """Candidates for the next level. They have no prefixes yet, since most will be dropped."""

    row: Indices
    parent: Indices
    value: Bits
    log_g: Floats

    def where(self, mask: Any) -> "Children":
        return Children(*(array[mask] for array in self))

    def cut_to(self, width: int, log_best_cut: Floats) -> "Children":
        """Return each row's best `width`. Raise its entry in `log_best_cut` to those left out."""
        kept = among_best(self.row, self.log_g, width)
        if kept.all():
            return self
        np.maximum.at(log_best_cut, self.row[~kept], self.log_g[~kept])
        return self.where(kept)


def among_best(row: Indices, log_g: Floats, count: int) -> NDArray[np.bool_]:
    """Return which nodes are among their row's best `count`. Of tied nodes the earlier wins."""
    kept = np.bincount(row)[row] <= count
    crowded = np.flatnonzero(~kept)
    if len(crowded):
        ranked = crowded[np.lexsort((-log_g[crowded], row[crowded]))]
        rows, logs = row[ranked], log_g[ranked]
        starts_tie = np.ones(len(ranked), bool)
        starts_tie[1:] = (rows[1:] != rows[:-1]) | (logs[:-1] > logs[1:] + TOLERANCE)
        if not starts_tie.all():
            ranked = ranked[np.lexsort((ranked, starts_tie.cumsum()))]
        kept[ranked] = np.arange(len(ranked)) - np.searchsorted(rows, rows) < count
    return kept


class GreedyPaths(NamedTuple):
    values: Bits
    """Shape (rows, labels)."""
    log_edges: Floats
    """The logs for 0 and 1 at each step of the path: shape (labels, 2, rows)."""
    log_g: Floats
    log_best_cut: Floats
    """The most probable sibling that was passed over."""


def greedy_paths(rows: Rows) -> GreedyPaths:
    """Follow every row's likelier edges, with one call of each label's classifier."""
    everyone = np.arange(rows.n_rows)
    values = np.zeros((rows.n_rows, rows.n_labels), np.int8)
    log_edges = np.empty((rows.n_labels, 2, rows.n_rows))
    log_g, log_best_cut = np.zeros(rows.n_rows), np.full(rows.n_rows, -np.inf)
    for depth in range(rows.n_labels):
        no, yes = log_edges[depth] = rows.log_edges(everyone, values[:, :depth])
        values[:, depth] = is_on = yes > no + TOLERANCE
        log_best_cut = np.maximum(log_best_cut, log_g + np.where(is_on, no, yes))
        log_g += np.where(is_on, yes, no)
    return GreedyPaths(values, log_edges, log_g, log_best_cut)


def beam_leaves(rows: Rows, block: Indices, width: int, log_best_cut: Floats) -> Level:
    """Return the leaves that a beam reaches in these rows. See `cut_to` for `log_best_cut`."""
    level = Level.of_roots(block)
    for _ in range(rows.n_labels):
        children = level.children(rows.log_edges(level.row, level.prefixes))
        level = level.descend(children.cut_to(width, log_best_cut))
    return level
