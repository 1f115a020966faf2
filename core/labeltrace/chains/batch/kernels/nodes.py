"""The nodes of one row's search, in one array: what `Walk` is to the traced searches."""

import math
from typing import Any

import numpy as np

from labeltrace.base.ties import TOLERANCE
from labeltrace.chains.batch.kernels.compiling import helper, inlined

OPEN, EXPLORED, CUT = 0, 1, 2

NODE = np.dtype(
    [
        ("log_g", "f8"),
        ("priority", "f8"),
        ("parent", "i4"),
        ("depth", "i4"),
        ("last_on", "i4"),  # the nearest node on its path, itself included, with value 1; else 0
        ("value", "i1"),
        ("state", "i1"),
        ("bounded", "?"),  # whether `priority` includes ĥ yet
    ],
    align=True,
)
TALLY = np.dtype([("nodes", "i8"), ("explored", "i8"), ("best", "i8")])
"""Nodes met, nodes explored, and the best leaf so far (0 for none)."""


@inlined
def start(nodes: Any, tally: Any) -> None:
    root = nodes[0]
    root.log_g = root.priority = 0.0
    root.parent = root.depth = root.last_on = root.value = root.state = 0
    root.bounded = True
    tally.nodes, tally.explored, tally.best = 1, 0, 0


@inlined
def score_at(nodes: Any, at: int, scores: Any, effect: Any) -> Any:
    """Return the next label's score. Few labels are on, so this is nearly O(1)."""
    depth, on = nodes[at].depth, nodes[at].last_on
    score = scores[depth]
    while on:
        score += effect[nodes[on].depth - 1, depth]
        on = nodes[nodes[on].parent].last_on
    return score


@inlined
def goes_first(nodes: Any, a: int, b: int) -> Any:
    """Return whether `a` goes first: the better, else the deeper, else the smaller prefix."""
    if nodes[a].priority > nodes[b].priority + TOLERANCE:
        return True
    if nodes[b].priority > nodes[a].priority + TOLERANCE:
        return False
    if nodes[a].depth != nodes[b].depth:
        return nodes[a].depth > nodes[b].depth
    while nodes[a].parent != nodes[b].parent:
        a, b = nodes[a].parent, nodes[b].parent
    return nodes[a].value < nodes[b].value


@inlined
def explore(nodes: Any, tally: Any, at: int, scores: Any, effect: Any) -> Any:
    """Explore a node, and return its likelier child (see `sibling`), or 0 at a leaf."""
    node = nodes[at]
    node.state = EXPLORED
    tally.explored += 1
    if node.depth == len(scores):
        if not tally.best or goes_first(nodes, at, tally.best):
            tally.best = at
        return 0
    score, first = score_at(nodes, at, scores, effect), tally.nodes
    spread = math.log1p(math.exp(-abs(score)))
    for value in range(2):
        child = nodes[first + value]
        child.log_g = child.priority = node.log_g + (min(score if value else -score, 0.0) - spread)
        child.parent, child.depth, child.value = at, node.depth + 1, value
        child.last_on = first + 1 if value else node.last_on
        child.state, child.bounded = OPEN, False
    tally.nodes += 2
    return first + 1 if score > TOLERANCE else first


@inlined
def sibling(at: int) -> int:
    return at + 1 if at % 2 else at - 1


@helper
def complete_greedily(
    nodes: Any, tally: Any, at: int, scores: Any, effect: Any, budget: int
) -> bool:
    """Go from an open node down to a leaf. Return False if the budget ran out on the way."""
    while tally.explored < budget:
        at = explore(nodes, tally, at, scores, effect)
        if not at:
            return True
        nodes[sibling(at)].state = CUT
    return False


@helper
def complete_best_open(nodes: Any, tally: Any, scores: Any, effect: Any) -> None:
    best = -1
    for at in range(tally.nodes):
        if nodes[at].state == OPEN and (best < 0 or goes_first(nodes, at, best)):
            best = at
    complete_greedily(nodes, tally, best, scores, effect, tally.explored + len(scores) + 1)


@helper
def is_certified(nodes: Any, tally: Any) -> bool:
    bar = nodes[tally.best].log_g + TOLERANCE
    for at in range(tally.nodes):
        if nodes[at].state != EXPLORED and nodes[at].priority > bar:
            return False
    return True


@inlined
def write_leaf(nodes: Any, leaf: int, order: Any, values: Any) -> None:
    on = nodes[leaf].last_on
    while on:
        values[order[nodes[on].depth - 1]] = 1
        on = nodes[nodes[on].parent].last_on


@helper
def write_answer(nodes: Any, tally: Any, spent: bool, order: Any, values: Any, result: Any) -> None:
    write_leaf(nodes, tally.best, order, values)
    result.log_probability, result.explored = nodes[tally.best].log_g, tally.explored
    result.evaluations = tally.nodes // 2  # one for each pair of children
    result.certified, result.budget_reached = is_certified(nodes, tally), spent
