"""Greedy and exact answers for many rows of a short linear chain at once.

This picks the rows worth watching. It keeps no trace: every row's nodes advance together, one
level at a time, and a node less probable than the row's greedy answer is dropped.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from labeltrace.base.ties import TOLERANCE
from labeltrace.chains.linear import Floats, LabelWeights

Integers = NDArray[np.int64]


@dataclass(frozen=True)
class Survey:
    greedy: Integers
    """Shape (rows, labels), in chain order."""
    exact: Integers
    greedy_missed: NDArray[np.bool_]
    """Shape (rows,): whether greedy's answer is less probable than the optimum."""
    difficulty: Integers
    """Shape (rows,): the nodes more probable than the optimum, which ε = 0 must all explore."""


def survey_rows(scores: Floats, weights: LabelWeights) -> Survey:
    """`scores` has shape (rows, labels). Memory can reach rows × 2^labels."""
    n_rows, n_labels = scores.shape
    greedy, log_greedy = _greedy(scores, weights)
    row, bits, log_g = np.arange(n_rows), np.zeros(n_rows, dtype=np.int64), np.zeros(n_rows)
    inner = []
    for depth in range(n_labels):
        inner.append((row, log_g))
        every_prefix = _unpack(np.arange(2**depth), depth)
        score = scores[row, depth] + (every_prefix @ weights.effect[:depth, depth])[bits]
        log_g = np.concatenate([log_g - np.logaddexp(0, score), log_g - np.logaddexp(0, -score)])
        row, bits = np.tile(row, 2), np.concatenate([2 * bits, 2 * bits + 1])
        alive = log_g >= log_greedy[row] - TOLERANCE
        row, bits, log_g = row[alive], bits[alive], log_g[alive]
    order = np.lexsort((bits, -log_g, row))
    best = order[np.searchsorted(row[order], np.arange(n_rows))]
    bar = log_g[best] + TOLERANCE
    difficulty = np.zeros(n_rows, dtype=np.int64)
    for rows, logs in inner:
        difficulty += np.bincount(rows[logs > bar[rows]], minlength=n_rows)
    missed = log_g[best] > log_greedy + TOLERANCE
    return Survey(greedy, _unpack(bits[best], n_labels), missed, difficulty)


def _greedy(scores: Floats, weights: LabelWeights) -> tuple[Integers, Floats]:
    values, log_g = np.zeros(scores.shape, dtype=np.int64), np.zeros(len(scores))
    for depth in range(scores.shape[1]):
        score = scores[:, depth] + values @ weights.effect[:, depth]
        values[:, depth] = score > TOLERANCE
        log_g -= np.logaddexp(0, -np.abs(score))
    return values, log_g


def _unpack(bits: Integers, length: int) -> Integers:
    return (bits[:, None] >> np.arange(length)[::-1]) & 1
