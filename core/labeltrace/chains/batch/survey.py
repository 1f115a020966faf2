"""Greedy and exact answers for many rows, with no kernel to compile first if the chain is short.

This picks the rows worth watching. It keeps no trace: every row's nodes advance together, one
level at a time, and a node less probable than the row's greedy answer is dropped.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from labeltrace.base.ties import TOLERANCE
from labeltrace.chains.batch.many_rows import search_rows
from labeltrace.chains.searching.settings import Method
from labeltrace.chains.trees.linear import Floats
from labeltrace.chains.trees.rows import Bits, LinearRows, Rows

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


def survey_rows(rows: Rows) -> Survey:
    if isinstance(rows, LinearRows) and rows.n_labels > rows.most_enumerated_labels:
        return _survey_long(rows)
    greedy, log_greedy = _greedy(rows)
    row, log_g = np.arange(rows.n_rows), np.zeros(rows.n_rows)
    prefixes: Any = np.zeros((rows.n_rows, 0), np.int8)
    inner = []
    for _ in range(rows.n_labels):
        inner.append((row, log_g))
        children = (log_g + rows.log_edges(row, prefixes)).T
        parent, value = np.nonzero(children >= log_greedy[row, None] - TOLERANCE)
        row, log_g = row[parent], children[parent, value]
        prefixes = np.column_stack([prefixes[parent], value.astype(np.int8)])
    order = np.lexsort((-log_g, row))
    best = order[np.searchsorted(row[order], np.arange(rows.n_rows))]
    bar = log_g[best] + TOLERANCE
    difficulty = np.zeros(rows.n_rows, dtype=np.int64)
    for owners, logs in inner:
        difficulty += np.bincount(owners[logs > bar[owners]], minlength=rows.n_rows)
    return Survey(greedy, prefixes[best], log_g[best] > log_greedy + TOLERANCE, difficulty)


def _survey_long(rows: LinearRows) -> Survey:
    """Survey a long chain by searching: level by level, memory could reach rows × 2^labels."""
    order = np.arange(rows.n_labels)
    greedy, exact = (
        search_rows(rows, Method(name), _NODES_FOR_EACH_ROW, order) for name in ("greedy", "exact")
    )
    missed = exact.log_probability > greedy.log_probability + TOLERANCE
    return Survey(
        greedy.predictions.astype(np.int8),
        exact.predictions.astype(np.int8),
        missed,
        exact.explored,
    )


def _greedy(rows: Rows) -> tuple[Bits, Floats]:
    values, log_g = np.zeros((rows.n_rows, rows.n_labels), np.int8), np.zeros(rows.n_rows)
    for depth in range(rows.n_labels):
        no, yes = rows.log_edges(np.arange(rows.n_rows), values[:, :depth])
        values[:, depth] = yes > no + TOLERANCE
        log_g += np.where(values[:, depth], yes, no)
    return values, log_g
