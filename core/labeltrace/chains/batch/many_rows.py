"""Searches every row: by a kernel where there is one, else by the traced search."""

import math
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from labeltrace.base.names import default_names
from labeltrace.base.ties import log_above
from labeltrace.chains.batch import compiled
from labeltrace.chains.batch.answers import Answers, blank_answers
from labeltrace.chains.batch.kernel_calls import rank_scores
from labeltrace.chains.batch.lockstep import Runner, rows_at_once, run_together
from labeltrace.chains.searching.bounds import cheap_depth
from labeltrace.chains.searching.events import Answered, Event, Explored, Resumed
from labeltrace.chains.searching.methods import look_ahead
from labeltrace.chains.searching.run import events_of, leaves_in_order
from labeltrace.chains.searching.settings import Method
from labeltrace.chains.trees.linear import LinearTree
from labeltrace.chains.trees.model_tree import ModelTree
from labeltrace.chains.trees.node import Prefix
from labeltrace.chains.trees.rows import LinearRows, ModelRows, Rows, TreeRows
from labeltrace.chains.trees.tree import Tree

ChainRows = LinearRows | ModelRows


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
    answers = blank_answers((rows.n_rows,), rows.n_labels)

    def runner(tree: Tree, row: int) -> Runner:
        def on_event(event: Event, prefix: Prefix) -> None:
            if isinstance(event, Explored):
                answers.explored[row] += 1
            elif isinstance(event, Resumed) and event.reason == "budget":
                answers.budget_reached[row] = True
            elif isinstance(event, Answered):
                answers.predictions[row, order] = prefix
                answers.log_probability[row] = event.node.log_g
                answers.evaluations[row] = event.evaluations
                answers.certified[row] = not log_above(event.log_open_bound, event.node.log_g)

        return Runner(tree, events_of(tree, method, max_nodes), look_ahead(tree, method), on_event)

    _run(rows, runner, lambda tree: look_ahead(tree, method))
    return answers


def rank_rows(rows: ChainRows, count: int, max_nodes: int, order: Any) -> Answers:
    """Return the most probable label sets, as a second axis. Those that the budget did not reach
    have a probability of NaN, except that the first is then completed greedily."""
    if isinstance(rows, LinearRows) and compiled.has_numba():
        return rank_scores(rows.scores, rows.weights, math.inf, count, max_nodes, order)
    answers = blank_answers((rows.n_rows, count), rows.n_labels)
    answers.log_probability[:], answers.budget_reached[:] = math.nan, True

    def runner(tree: Tree, row: int) -> Runner:
        places, spent = iter(range(count)), False

        def on_event(event: Event, prefix: Prefix) -> None:
            nonlocal spent
            if isinstance(event, Resumed):
                spent = True
            elif isinstance(event, Explored) and not event.children:
                at = row, next(places)
                answers.predictions[*at, order] = prefix
                answers.log_probability[at] = event.node.log_g
                answers.budget_reached[at], answers.certified[at] = spent, not spent

        return Runner(tree, leaves_in_order(tree, count, max_nodes), cheap_depth(tree), on_event)

    _run(rows, runner, cheap_depth)
    return answers


def _run(
    rows: ChainRows, runner: Callable[[Tree, int], Runner], depth_on: Callable[[Tree], int]
) -> None:
    labels = default_names(rows.n_labels)
    runners: Iterator[Runner] = (
        runner(tree_of(rows, row, labels), row) for row in range(rows.n_rows)
    )
    block = rows_at_once(depth_on(tree_of(rows, 0, labels)))
    for _ in range(0, rows.n_rows, block):
        run_together(islice(runners, block))
