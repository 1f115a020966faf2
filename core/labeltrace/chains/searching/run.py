"""Runs a search by name, within its budget, and keeps the trace."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from numbers import Integral, Real

from labeltrace.base.errors import InputError, quote
from labeltrace.chains.searches.astar import best_first
from labeltrace.chains.searches.greedy import complete_greedily
from labeltrace.chains.searching.bounds import LevelBound, cheap_depth, check_depth
from labeltrace.chains.searching.catalogue import record_of
from labeltrace.chains.searching.events import Event
from labeltrace.chains.searching.frontier import TieChooser
from labeltrace.chains.searching.methods import AnyMethod, bound_of, look_ahead, method_from
from labeltrace.chains.searching.progress import with_progress
from labeltrace.chains.searching.settings import Method
from labeltrace.chains.searching.trace import Trace
from labeltrace.chains.searching.walk import BudgetSpentError, Walk
from labeltrace.chains.searching.wording import Wording
from labeltrace.chains.trees.sequence_tree import SequenceTree
from labeltrace.chains.trees.tree import Tree

DEFAULT_MAX_NODES = 100_000


def search(
    tree: Tree,
    method: AnyMethod,
    *,
    name: str | None = None,
    heuristic: Callable[..., float] | None = None,
    max_nodes: int = DEFAULT_MAX_NODES,
    max_seconds: float | None = None,
    choose_tie: TieChooser | None = None,
    progress: bool = True,
) -> Trace:
    """Search a tree for its most probable leaf, and record every step.

    Parameters
    ----------
    tree : Tree
    method : str or function
        `greedy`, `beam:B`, `epsilon:E`, `astar:D`, `astar:inf`, `exhaustive` or `exact`.
        `beam:B:penalty=A` ranks finished sequences by log g / length^A.
        `astar:D*S` scales each factor of the bound by S, so that A* can miss.
        `counting:T` is A* with a tighter bound, which counts up to T labels that are on.
        `sample:N` draws N paths; `sample:N@SEED:frequent` names a seed, and answers with the
        most frequent leaf instead of the most probable.
        A function of your own is given a tree, asks it `probability(prefix)`, and returns a leaf.
    name : str, optional
        What to call your function.
    heuristic : function, optional
        With the method `astar`: from a prefix, or from a tree and a prefix, to a guess at the
        probability of the best continuation.
    max_nodes : int
        After this many explored nodes the best open node is completed greedily.
    max_seconds : float, optional
        The same after this much time. The default is the tree's: only a language model has one.
    choose_tie : callable, optional
        Given the prefixes that tie for the next move, returns the one to take.
        By default the deeper goes first, then the smaller.
    progress : bool
        Whether a search with a time limit shows a progress bar once it has run for a while.
    """
    parsed = method_from(method, name, heuristic)
    events = events_of(tree, parsed, max_nodes, choose_tie, max_seconds)
    seconds = tree.max_seconds if max_seconds is None else max_seconds
    if progress and seconds < math.inf:
        events = with_progress(events, str(parsed), seconds)
    trace = Trace(str(parsed), tree.labels, tuple(events))
    if not isinstance(tree, SequenceTree):
        return trace
    ends = {node.value for node in trace.nodes if node.ends and tree.is_end(node.value)}
    answer = tree.text(trace.prediction)
    return replace(trace, wording=Wording(tree.prompt, tree.separator, frozenset(ends), answer))


def events_of(
    tree: Tree,
    method: Method,
    max_nodes: int,
    choose_tie: TieChooser | None = None,
    max_seconds: float | None = None,
) -> Iterator[Event]:
    """Return the search's events. It runs only as far as they are read."""
    _check(tree, method, max_nodes)
    seconds = tree.max_seconds if max_seconds is None else max_seconds
    if isinstance(seconds, bool) or not isinstance(seconds, Real) or not seconds > 0:
        raise InputError(f"max_seconds must be a number above 0, not {quote(seconds)}.")
    walk = Walk(tree, bound_of(tree, method), max_nodes, choose_tie, method.log_discount, seconds)
    events = _within_budget(walk, record_of(method).start(walk, method))
    return events if tree.is_yes_no else _with_unreported(walk, events)


def leaves_in_order(tree: Tree, count: int, max_nodes: int) -> Iterator[Event]:
    """Run A* until it has taken `count` leaves. Out of nodes, it completes only a first one."""
    walk, found = Walk(tree, LevelBound(cheap_depth(tree)), max_nodes), 0
    try:
        for event in best_first(walk):
            yield event
            if not event.children:
                found += 1
            if found == count:
                return
    except BudgetSpentError:
        if not found:
            yield from _complete_best_open(walk)


def _within_budget(walk: Walk, events: Iterator[Event]) -> Iterator[Event]:
    try:
        yield from events
    except BudgetSpentError:
        yield from _complete_best_open(walk)
    yield walk.answer()


def _with_unreported(walk: Walk, events: Iterator[Event]) -> Iterator[Event]:
    for event in events:
        yield from walk.unreported
        walk.unreported.clear()
        yield event


def _complete_best_open(walk: Walk) -> Iterator[Event]:
    walk.max_nodes = walk.deadline = math.inf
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
    if check_size := record_of(method).check_size:
        check_size(tree, max(int(max_nodes), DEFAULT_MAX_NODES))
