"""Runs a search by name, within its budget, and keeps the trace."""

import math
from collections.abc import Iterator
from numbers import Integral

from labeltrace.base.errors import InputError, quote
from labeltrace.chains.searches.astar import astar, best_first
from labeltrace.chains.searches.beam import beam
from labeltrace.chains.searches.branch_and_bound import branch_and_bound
from labeltrace.chains.searches.epsilon import epsilon_approximate
from labeltrace.chains.searches.exhaustive import exhaustive
from labeltrace.chains.searches.greedy import complete_greedily, greedy
from labeltrace.chains.searches.sampling import sampling
from labeltrace.chains.searching.bounds import check_depth, has_cheap_bound
from labeltrace.chains.searching.events import Event
from labeltrace.chains.searching.frontier import TieChooser
from labeltrace.chains.searching.methods import Method, parse_method
from labeltrace.chains.searching.trace import Trace
from labeltrace.chains.searching.walk import BudgetSpentError, Walk
from labeltrace.chains.trees.tree import Tree

DEFAULT_MAX_NODES = 100_000


def search(
    tree: Tree,
    method: str,
    *,
    max_nodes: int = DEFAULT_MAX_NODES,
    choose_tie: TieChooser | None = None,
) -> Trace:
    """Search a tree for its most probable leaf, and record every step.

    Parameters
    ----------
    tree : Tree
    method : str
        `greedy`, `beam:B`, `epsilon:E`, `astar:D`, `astar:inf`, `exhaustive` or `exact`.
        `astar:D*S` scales each factor of the bound by S, so that A* can miss.
        `sample:N` draws N paths; `sample:N@SEED:frequent` names a seed, and answers with the
        most frequent leaf instead of the most probable.
    max_nodes : int
        After this many explored nodes the best open node is completed greedily.
    choose_tie : callable, optional
        Given the prefixes that tie for the next move, returns the one to take.
        By default the deeper goes first, then the smaller.
    """
    parsed = parse_method(method)
    events = tuple(events_of(tree, parsed, max_nodes, choose_tie))
    return Trace(str(parsed), tree.labels, events)


def events_of(
    tree: Tree, method: Method, max_nodes: int, choose_tie: TieChooser | None = None
) -> Iterator[Event]:
    """The search, which goes no further than its events are read."""
    _check(tree, method, max_nodes)
    walk = Walk(tree, look_ahead(tree, method), max_nodes, choose_tie, method.log_discount)
    return _within_budget(walk, _start(walk, method))


def leaves_in_order(tree: Tree, count: int, max_nodes: int) -> Iterator[Event]:
    """A* going on until it has taken `count` leaves. Out of nodes, it completes only a first."""
    walk, found = Walk(tree, look_ahead(tree, Method("exact")), max_nodes), 0
    try:
        for event in best_first(walk):
            yield event
            found += not event.children
            if found == count:
                return
    except BudgetSpentError:
        if not found:
            yield from _complete_best_open(walk)


def look_ahead(tree: Tree, method: Method) -> int:
    """The d of the method's ĥᵈ on this tree; 0 where it has no heuristic."""
    if method.name == "exact":
        return tree.n_labels if has_cheap_bound(tree) else 1
    return int(min(method.parameter or 0, tree.n_labels)) if method.name == "astar" else 0


def _start(walk: Walk, method: Method) -> Iterator[Event]:
    match method:
        case Method("beam", float(width)):
            return beam(walk, int(width))
        case Method("epsilon", float(epsilon)):
            return epsilon_approximate(walk, epsilon)
        case Method("astar"):
            return astar(walk)
        case Method("sample", float(draws)):
            return sampling(walk, int(draws), method.seed or 0, by_count=method.by_count)
        case Method("exact"):
            return branch_and_bound(walk)
        case Method("exhaustive"):
            return exhaustive(walk)
        case _:
            return greedy(walk)


def _within_budget(walk: Walk, events: Iterator[Event]) -> Iterator[Event]:
    try:
        yield from events
    except BudgetSpentError:
        yield from _complete_best_open(walk)
    yield walk.answer()


def _complete_best_open(walk: Walk) -> Iterator[Event]:
    walk.max_nodes = math.inf
    node = walk.best_open()
    yield walk.resume(node, "budget")
    yield walk.explore(node)
    yield from complete_greedily(walk, node)


def _check(tree: Tree, method: Method, max_nodes: int) -> None:
    if not isinstance(tree, Tree):
        raise InputError(
            f"search needs a tree, such as TableTree(table), not a {type(tree).__name__}."
        )
    if isinstance(max_nodes, bool) or not isinstance(max_nodes, Integral) or max_nodes < 1:
        raise InputError(f"max_nodes must be a whole number, 1 or more, not {quote(max_nodes)}.")
    check_depth(tree, look_ahead(tree, method))
    limit = max(int(max_nodes), DEFAULT_MAX_NODES)
    if method.name == "exhaustive" and 2 ** (tree.n_labels + 1) - 1 > limit:
        raise InputError(
            f"exhaustive search on {tree.n_labels} labels would explore 2^{tree.n_labels + 1} − 1 "
            f"nodes, and the limit is {limit:,} ({(limit + 1).bit_length() - 2} labels). "
            "astar:inf finds an equally probable answer."
        )
