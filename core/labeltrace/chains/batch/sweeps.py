"""Greedy, beam and exact search under any classifier, for all rows at once.

A sweep goes down the chain once, and asks each label's classifier about all the nodes of its level
in one call. Answers are in chain order. They, and ties, are those of the traced searches.
"""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from labeltrace.base.progress import report_rows
from labeltrace.base.ties import TOLERANCE
from labeltrace.chains.batch.answers import Answers, blank_answers
from labeltrace.chains.batch.levels import GreedyPaths, Indices, Level, beam_leaves, greedy_paths
from labeltrace.chains.trees.linear import Floats
from labeltrace.chains.trees.rows import ChainRows, Rows

_MOST_IN_A_LEVEL, _MOST_IN_A_SWEEP = 200_000, 4_000_000
"""Nodes, over all rows. These bound the memory, and the wait for the next finished rows."""
_FIRST_WIDTH, _WIDENING = 64, 64


def greedy(rows: ChainRows, max_nodes: int) -> Answers:
    parts = []
    for block in _blocks(np.arange(rows.n_rows), 1, rows.n_labels):
        parts.append(_answers_of(greedy_paths(rows.take(block))))
        parts[-1].budget_reached[:] = max_nodes <= rows.n_labels
        report_rows(parts[-1].certified)
    return Answers.joined(parts)


def nodes_within(width: int, n_labels: int) -> int:
    """Return how many nodes a beam of this width explores."""
    narrower = min(width.bit_length(), n_labels + 1)  # the levels that it holds whole
    return (1 << narrower) - 1 + (n_labels + 1 - narrower) * width


def beam(rows: Rows, width: int) -> Answers:
    answers, n_nodes = (
        blank_answers((rows.n_rows,), rows.n_labels),
        nodes_within(width, rows.n_labels),
    )
    width, log_best_cut = min(width, 2**rows.n_labels), np.full(rows.n_rows, -np.inf)
    for block in _blocks(np.arange(rows.n_rows), width, n_nodes):
        level = beam_leaves(rows, block, width, log_best_cut)
        best = level.best_of_each_row()
        answers.predictions[block] = level.prefixes[best]
        answers.log_probability[block] = level.log_g[best]
        answers.certified[block] = log_best_cut[block] <= level.log_g[best] + TOLERANCE
        report_rows(answers.certified[block])
    answers.explored[:], answers.evaluations[:] = n_nodes, n_nodes - width
    return answers


def exact(rows: ChainRows, max_nodes: int) -> Answers:
    """Return each row's most probable label set.

    A greedy sweep gives each row a probability to beat, and a second keeps every prefix that beats
    it. Where those are too many, it keeps the best few, which raises the probability to beat for a
    wider sweep. A row that takes `max_nodes` in one sweep is left with the best that was found.
    """
    parts = []
    for block in _blocks(np.arange(rows.n_rows), 1, rows.n_labels):
        own = rows.take(block)
        paths = greedy_paths(own)
        answers = _answers_of(paths)
        report_rows(answers.certified[answers.certified])
        _prove(own, paths, answers, np.flatnonzero(~answers.certified), _FIRST_WIDTH, max_nodes)
        parts.append(answers)
    return Answers.joined(parts)


def _prove(
    rows: Rows, paths: GreedyPaths, answers: Answers, unproved: Indices, width: int, max_nodes: int
) -> None:
    """Sweep these rows at this width, and those that need it at greater ones."""
    n_nodes = min(nodes_within(width, rows.n_labels), max_nodes)
    for block in _blocks(unproved, min(width, 2**rows.n_labels, max_nodes), n_nodes):
        is_finished = _improve(rows, paths, answers, block, width, max_nodes)
        report_rows(answers.certified[block[is_finished]])
        _prove(rows, paths, answers, block[~is_finished], _WIDENING * width, max_nodes)


def _improve(
    rows: Rows, paths: GreedyPaths, answers: Answers, block: Indices, width: int, max_nodes: int
) -> NDArray[np.bool_]:
    """Sweep for better answers, and return for each row of the block whether it is finished.

    Nodes stay in the order of the traced search, likelier child first, and the first of equal
    leaves wins. That is greedy's own, so a tie with greedy is dropped, but no other tie is.
    """

    def log_bar() -> Floats:
        return np.maximum(paths.log_g + TOLERANCE, answers.log_probability - TOLERANCE)

    bar, log_best_cut = log_bar(), np.full(rows.n_rows, -np.inf)
    visited = np.zeros(rows.n_rows, np.int64)
    level, is_greedy = Level.of_roots(block), np.ones(len(block), bool)
    for depth in range(rows.n_labels):
        log_edges, is_new = paths.log_edges[depth][:, level.row], ~is_greedy
        if is_new.any():
            log_edges[:, is_new] = rows.log_edges(level.row[is_new], level.prefixes[is_new])
            visited += np.bincount(level.row[is_new], minlength=rows.n_rows)
            report_rows()
        children = level.children(log_edges, likelier_first=True)
        children = children.where(children.log_g > bar[children.row]).cut_to(width, log_best_cut)
        is_over = visited + np.bincount(children.row, minlength=rows.n_rows) > max_nodes
        if is_over.any() and depth + 1 < rows.n_labels:  # a leaf takes no call
            answers.budget_reached[is_over] = True
            children.where(is_over[children.row]).cut_to(0, log_best_cut)
            children = children.where(~is_over[children.row])
        is_greedy = is_greedy[children.parent] & (
            children.value == paths.values[children.row, depth]
        )
        level = level.descend(children)
        if not len(level.row):
            break
    else:
        best = level.best_of_each_row()
        answers.predictions[level.row[best]] = level.prefixes[best]
        answers.log_probability[level.row[best]] = level.log_g[best]
    answers.evaluations[:] += visited
    answers.explored[:] += visited + np.bincount(level.row, minlength=rows.n_rows)
    answers.certified[block] = log_best_cut[block] <= answers.log_probability[block] + TOLERANCE
    return answers.budget_reached[block] | (log_best_cut <= log_bar())[block]


def _answers_of(paths: GreedyPaths) -> Answers:
    n_rows, n_labels = paths.values.shape
    answers = blank_answers((n_rows,), n_labels)
    answers.predictions[:], answers.log_probability[:] = paths.values, paths.log_g
    answers.explored[:], answers.evaluations[:] = n_labels + 1, n_labels
    answers.certified[:] = paths.log_best_cut <= paths.log_g + TOLERANCE
    return answers


def _blocks(rows: Indices, width: int, n_nodes: int) -> Iterator[Indices]:
    """Yield the rows in equal blocks that are small enough, if each row takes so many nodes."""
    if len(rows):
        most = max(min(_MOST_IN_A_LEVEL // width, _MOST_IN_A_SWEEP // n_nodes), 1)
        yield from np.array_split(rows, math.ceil(len(rows) / most))
