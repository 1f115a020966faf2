"""Greedy and exact answers for many rows, to pick those worth watching."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from labeltrace.base.ties import TOLERANCE
from labeltrace.chains.batch import sweeps
from labeltrace.chains.batch.levels import Level
from labeltrace.chains.batch.many_rows import search_rows
from labeltrace.chains.searching.settings import Method
from labeltrace.chains.trees.linear import Floats
from labeltrace.chains.trees.rows import Bits, ChainRows, LinearRows

_NODES_FOR_EACH_ROW = 20_000


@dataclass(frozen=True)
class Survey:
    greedy: Bits
    """Shape (rows, labels), in chain order."""
    exact: Bits
    greedy_missed: NDArray[np.bool_]
    """Shape (rows,): whether greedy's answer is less probable than the optimum."""
    difficulty: NDArray[np.int64]
    """Shape (rows,): the nodes more probable than the optimum, which ε = 0 must all explore.
    On a long chain, the nodes that `exact` entered."""


def survey_rows(rows: ChainRows) -> Survey:
    """Survey the rows. A short chain is swept, so that there is no kernel to compile first."""
    is_short = rows.n_labels <= LinearRows.most_enumerated_labels
    greedy = sweeps.greedy(rows, _NODES_FOR_EACH_ROW)
    if is_short:
        exact = sweeps.exact(rows, 2 << rows.n_labels)
    else:
        exact = search_rows(rows, Method("exact"), _NODES_FOR_EACH_ROW, np.arange(rows.n_labels))
    return Survey(
        greedy.predictions.astype(np.int8),
        exact.predictions.astype(np.int8),
        exact.log_probability > greedy.log_probability + TOLERANCE,
        _count_above(rows, exact.log_probability + TOLERANCE) if is_short else exact.explored,
    )


def _count_above(rows: ChainRows, log_bar: Floats) -> NDArray[np.int64]:
    """Return how many of each row's nodes are more probable than its bar, which no leaf is."""
    level = Level.of_roots(np.flatnonzero(log_bar < 0))
    counts = np.zeros(rows.n_rows, np.int64)
    while len(level.row) and level.prefixes.shape[1] < rows.n_labels:
        counts += np.bincount(level.row, minlength=rows.n_rows)
        children = level.children(rows.log_edges(level.row, level.prefixes))
        level = level.descend(children.where(children.log_g > log_bar[children.row]))
    return counts
