"""As much of a tree as some traces of it have seen."""

import math
from collections.abc import Sequence

from labeltrace.base.errors import InputError
from labeltrace.base.ties import log_tied
from labeltrace.chains.searching.events import Explored
from labeltrace.chains.searching.trace import Trace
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
