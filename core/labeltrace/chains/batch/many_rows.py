"""Searches every row: by a kernel or by sweeps where there are such, else by the traced search."""

import math
from collections.abc import Iterable
from typing import Any

from labeltrace.base.names import default_names
from labeltrace.base.progress import report_rows
from labeltrace.base.ties import log_above
from labeltrace.chains.batch import compiled, prefetch, sweeps
from labeltrace.chains.batch.answers import Answers, blank_answers
from labeltrace.chains.batch.kernel_calls import rank_scores
from labeltrace.chains.searching.events import Answered, Explored, Resumed
from labeltrace.chains.searching.methods import look_ahead
from labeltrace.chains.searching.run import events_of, leaves_in_order
from labeltrace.chains.searching.settings import Method
from labeltrace.chains.searching.trace import prefix_of
from labeltrace.chains.trees.linear import LinearTree
from labeltrace.chains.trees.model_tree import ModelTree
from labeltrace.chains.trees.rows import ChainRows, LinearRows, ModelRows, Rows, TreeRows
from labeltrace.chains.trees.tree import Tree


def tree_of(rows: ChainRows, row: int, labels: tuple[str, ...]) -> Tree:
    if isinstance(rows, LinearRows):
        return LinearTree(rows.scores[row], rows.weights, labels)
    return ModelTree(rows, row, labels)


def rows_of(tree: Tree) -> tuple[Rows, int]:
    """Return the rows that hold this tree, and its place among them."""
    if isinstance(tree, LinearTree):
        return LinearRows(tree.scores[None], tree.weights), 0
    return (tree.rows, tree.row) if isinstance(tree, ModelTree) else (TreeRows(tree), 0)


def search_rows(rows: ChainRows, method: Method, max_nodes: int, order: Any) -> Answers:
    """Search every row. `order` gives each label of the chain its column in the predictions."""
    if isinstance(rows, LinearRows) and compiled.has_kernel(method):
        return compiled.search_scores(rows.scores, rows.weights, method, max_nodes, order)
    answers = _swept(rows, method, max_nodes) or _traced(rows, method, max_nodes)
    answers.predictions[:, order] = answers.predictions.copy()
    return answers


def rank_rows(rows: ChainRows, count: int, max_nodes: int, order: Any) -> Answers:
    """Return the most probable label sets, as a second axis. Those that the budget did not reach
    have a probability of NaN, except that the first is then completed greedily."""
    if isinstance(rows, LinearRows) and compiled.has_numba():
        return rank_scores(rows.scores, rows.weights, math.inf, count, max_nodes, order)
    answers = blank_answers((rows.n_rows, count), rows.n_labels)
    answers.log_probability[:], answers.budget_reached[:] = math.nan, True
    trees = (
        _plain_trees(rows)
        if isinstance(rows, LinearRows)
        else prefetch.for_best_first(rows, 1, count=count)
    )
    for row, tree in enumerate(trees):
        places, is_spent, explored = iter(range(count)), False, {}
        for event in leaves_in_order(tree, count, max_nodes):
            is_spent |= isinstance(event, Resumed)
            if isinstance(event, Explored):
                explored[event.node.id] = event.node
            if isinstance(event, Explored) and not event.children:
                at = row, next(places)
                answers.predictions[*at, order] = prefix_of(event.node, explored)
                answers.log_probability[at] = event.node.log_g
                answers.budget_reached[at], answers.certified[at] = is_spent, not is_spent
        report_rows(answers.certified[row : row + 1, -1])
    return answers


def _swept(rows: ChainRows, method: Method, max_nodes: int) -> Answers | None:
    """Return the answers in chain order, or None if no sweep does what the method does."""
    if method.name == "greedy":
        return sweeps.greedy(rows, max_nodes)
    if method.name == "beam":
        width = int(method.number)
        fits = sweeps.nodes_within(width, rows.n_labels) <= max_nodes
        return sweeps.beam(rows, width) if fits else None
    if method.name == "exact" and isinstance(rows, ModelRows):  # a linear one has a better bound
        return sweeps.exact(rows, max_nodes)
    return None


def _traced(rows: ChainRows, method: Method, max_nodes: int) -> Answers:
    answers = blank_answers((rows.n_rows,), rows.n_labels)
    for row, tree in enumerate(_trees_for(rows, method, max_nodes)):
        explored = {}
        for event in events_of(tree, method, max_nodes):
            if isinstance(event, Explored):
                explored[event.node.id] = event.node
            elif isinstance(event, Resumed) and event.reason == "budget":
                answers.budget_reached[row] = True
            elif isinstance(event, Answered):
                answers.predictions[row] = prefix_of(event.node, explored)
                answers.log_probability[row] = event.node.log_g
                answers.explored[row], answers.evaluations[row] = len(explored), event.evaluations
                answers.certified[row] = not log_above(event.log_open_bound, event.node.log_g)
        report_rows(answers.certified[row : row + 1])
    return answers


def _trees_for(rows: ChainRows, method: Method, max_nodes: int) -> Iterable[Tree]:
    """Return each row's tree, with the nodes that the method is likely to ask about fetched."""
    if isinstance(rows, LinearRows):
        return _plain_trees(rows)
    first = tree_of(rows, 0, default_names(rows.n_labels))
    events_of(first, method, max_nodes)  # refuses a tree that is too large, before any is fetched
    if method.name == "sample":
        return prefetch.for_sampling(rows, int(method.number), method.seed or 0)
    if method.name == "epsilon":
        return prefetch.for_best_first(rows, 0, method.number)
    levels = rows.n_labels if method.name == "exhaustive" else look_ahead(first, method)
    return prefetch.for_best_first(rows, levels)


def _plain_trees(rows: LinearRows) -> Iterable[Tree]:
    labels = default_names(rows.n_labels)
    return (tree_of(rows, row, labels) for row in range(rows.n_rows))
