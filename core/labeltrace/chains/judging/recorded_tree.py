"""As much of a tree as some traces of it have seen, and whether a trace fits a tree."""

import math
from collections.abc import Sequence
from dataclasses import replace

from labeltrace.base.errors import InputError, quote
from labeltrace.base.ties import log_tied
from labeltrace.chains.searching.bounds import check_depth
from labeltrace.chains.searching.events import Explored
from labeltrace.chains.searching.methods import bound_of, look_ahead, recorded_method, search_of
from labeltrace.chains.searching.trace import Trace
from labeltrace.chains.searching.walk import Walk
from labeltrace.chains.trees.node import Node, Prefix
from labeltrace.chains.trees.tree import Tree, describe


class RecordedTree(Tree):
    def __init__(self, traces: Sequence[Trace]) -> None:
        super().__init__(traces[0].labels)
        self._edges: dict[Prefix, tuple[float, float]] = {}
        for trace in traces:
            if trace.labels != self.labels:
                raise InputError("These traces are not of one tree: their labels differ.")
            expansions = (event for event in trace.events if isinstance(event, Explored))
            for prefix, event in zip(trace.explored, expansions, strict=True):
                if event.children:
                    self._record(prefix, event.children[0].log_edge, event.children[1].log_edge)

    def probability(self, prefix: Prefix) -> float:
        return math.exp(self._edges[prefix][1])

    def agrees_with(self, tree: Tree) -> bool:
        same = (
            abs(tree.probability(prefix) - self.probability(prefix)) < 1e-6
            for prefix in self._edges
        )
        return tree.labels == self.labels and all(same)

    def _log_edges(self, node: Node) -> tuple[float, float]:
        return self._edges[node.prefix]

    def _record(self, prefix: Prefix, no: float, yes: float) -> None:
        if not log_tied(self._edges.setdefault(prefix, (no, yes))[1], yes):
            raise InputError(
                f"These traces are not of one tree: they differ at {describe(prefix)}."
            )


def rests_on_unchecked_bounds(trace: Trace) -> bool:
    """Return whether the trace was loaded, and its search proves answers by a heuristic."""
    return not trace.trusts_bounds and search_of(trace.method).has_bound


def with_checked_bounds(trace: Trace, tree: Tree) -> Trace:
    """Return the trace with its ĥ trusted, once the tree has given the same values."""
    if not rests_on_unchecked_bounds(trace):
        return trace
    method = recorded_method(trace.method)
    check_depth(tree, look_ahead(tree, method))
    walk = Walk(tree, bound_of(tree, method), log_discount=method.log_discount)
    nodes = [walk.root]
    for event in (event for event in trace.events if isinstance(event, Explored)):
        node = nodes[event.node.id]
        for real, claimed in zip(walk.explore(node).children, event.children, strict=True):
            if not math.isclose(real.log_priority, claimed.log_priority, abs_tol=1e-6):
                raise InputError(
                    f"The trace of {quote(trace.method)} has a bound at "
                    f"{describe(trace.prefix(claimed))} that this tree does not give."
                )
        nodes += node.children
    return replace(trace, trusts_bounds=True)
