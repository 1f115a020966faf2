"""The largest edge on each level below a node, found by asking about every node."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from labeltrace.chains.trees.node import Node

if TYPE_CHECKING:
    from labeltrace.chains.trees.oracle import Oracle


class Factor(NamedTuple):
    """One level's largest edge. The edge is the last step of `route`, of which only the
    values below the bounded node count."""

    log_edge: float
    route: str


def enumerate_best_edges(oracle: Oracle, node: Node, levels: int) -> Iterator[Node]:
    """For each of the next levels, the node that its largest edge leads to."""
    level = [node]
    for _ in range(levels):
        oracle.tree._expect(level)
        level = [child for parent in level for child in oracle.children(parent)]
        yield max(level, key=lambda child: child.log_edge)
