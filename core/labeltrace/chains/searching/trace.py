"""The record of one search."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, cast

from labeltrace.base.phrases import labels_on
from labeltrace.base.ties import log_above
from labeltrace.base.writing import SavedAsJson
from labeltrace.chains.searching.events import (
    Answered,
    Cut,
    Event,
    Explored,
    NodeRecord,
    Parked,
    Resumed,
    Revealed,
)
from labeltrace.chains.searching.methods import proved_bound
from labeltrace.chains.searching.wording import Wording
from labeltrace.chains.trees.node import Prefix, Token, spell

if TYPE_CHECKING:
    import networkx as nx


def prefix_of(node: NodeRecord, nodes: Sequence[NodeRecord] | Mapping[int, NodeRecord]) -> Prefix:
    values = []
    while node.parent is not None:
        values.append(node.value)
        node = nodes[node.parent]
    return tuple(reversed(values))


@dataclass(frozen=True, repr=False)
class Trace(SavedAsJson):
    """Every event of one search. `search` makes it; everything else only reads it."""

    method: str
    labels: tuple[str, ...]
    events: tuple[Event, ...]
    trusts_bounds: bool = field(default=True, compare=False)
    """False for a loaded trace: a file can claim any ĥ, so its proof rests on g alone."""
    wording: Wording | None = None
    """None for yes/no labels."""

    @property
    def is_yes_no(self) -> bool:
        return self.wording is None

    @property
    def text(self) -> str:
        """Return the answer as one string: its tokens without the end, or its labels on."""
        return self.wording.answer if self.wording else labels_on(self.prediction, self.labels)

    @property
    def prediction(self) -> Prefix:
        """Return the answer: one value for each label, in chain order, or its tokens."""
        return self.prefix(self._answer.node)

    @property
    def probability(self) -> float:
        return self._answer.node.g

    @property
    def log_probability(self) -> float:
        return self._answer.node.log_g

    @property
    def evaluations(self) -> int:
        """Return how many classifier outputs the search and its heuristic needed."""
        return self._answer.evaluations

    @cached_property
    def log_open_bound(self) -> float:
        """Return the log of `open_bound`, checked against the nodes: a file can claim anything."""
        proved = self._proved_bound()
        taken = {e.node.id: e.node for e in self.events if isinstance(e, Explored | Revealed)}
        left = [proved(node) for node in self.nodes if node.id not in taken]
        leaves = (node.log_g for node in taken.values() if self.is_leaf(node))
        left += [log_g for log_g in leaves if log_above(log_g, self.log_probability)]
        claimed = self._answer.log_open_bound
        found = min(max(left, default=-math.inf), 0.0)
        return found if log_above(found, claimed) else claimed

    @property
    def open_bound(self) -> float:
        """Return the most that any open or cut branch could be worth, by the method's bound."""
        return math.exp(self.log_open_bound)

    @property
    def certified(self) -> bool:
        """Return whether the search itself proved that no label set is more probable."""
        return not log_above(self.log_open_bound, self.log_probability)

    @cached_property
    def budget_reached(self) -> bool:
        return any(isinstance(event, Resumed) and event.reason == "budget" for event in self.events)

    @cached_property
    def n_explored(self) -> int:
        """Return `len(explored)`, without spelling out every prefix."""
        return sum(isinstance(event, Explored) for event in self.events)

    @cached_property
    def explored(self) -> tuple[Prefix, ...]:
        """Return the nodes that the search took, in order, root and leaves included."""
        prefixes: dict[int | None, Prefix] = {}
        for event in self.events:
            if isinstance(event, Explored):
                node = event.node
                prefixes[node.id] = (
                    () if node.parent is None else (*prefixes[node.parent], node.value)
                )
        return tuple(prefixes.values())

    @cached_property
    def nodes(self) -> tuple[NodeRecord, ...]:
        """Return every node that the search met, explored or not, indexed by its id."""
        expansions = (event for event in self.events if isinstance(event, Explored | Revealed))
        return (self.events[0].node, *(child for event in expansions for child in event.children))

    def prefix(self, node: NodeRecord) -> Prefix:
        return prefix_of(node, self.nodes)

    def is_leaf(self, node: NodeRecord) -> bool:
        return not node.n_unmet and (node.ends or node.depth == len(self.labels))

    @cached_property
    def token_texts(self) -> dict[Token, str]:
        return {node.value: node.text for node in self.nodes}

    def to_json(self) -> str:
        from labeltrace.chains.searching.trace_file import write_trace

        return write_trace(self)

    @classmethod
    def from_json(cls, content: str | bytes) -> Trace:
        from labeltrace.chains.searching.trace_file import check_trace, read_trace

        method, labels, events, wording = read_trace(content)
        trace = cls(method, labels, events, trusts_bounds=False, wording=wording)
        check_trace(trace)
        return trace

    def to_networkx(self) -> nx.DiGraph[str | Prefix]:
        """Return the nodes that the search met, named `"root"`, `"1"`, `"10"` …

        Tokens are named by their prefixes, as tuples, and stubs are left out.

        Nodes have `depth`, `g`, `h`, `log_g`, `log_h`, a final `state` and, if explored, a
        `step`. Edges have `label`, `value`, `probability` and `weight`, which is minus the log
        probability, so that the shortest path is the most probable.
        """
        import networkx as nx

        graph: nx.DiGraph[str | Prefix] = nx.DiGraph(method=self.method)
        prefixes = map(self.prefix, self.nodes)
        names = [spell(prefix) or "root" if self.is_yes_no else prefix for prefix in prefixes]
        for name, node in zip(names, self.nodes, strict=True):
            if node.n_unmet:
                continue
            logs = {"log_g": node.log_g, "log_h": node.log_h}
            graph.add_node(name, depth=node.depth, g=node.g, h=node.h, state="open", **logs)
            if node.parent is not None:
                graph.add_edge(
                    names[node.parent],
                    name,
                    label=self.labels[node.depth - 1],
                    value=node.value,
                    probability=math.exp(node.log_edge),
                    weight=abs(node.log_edge),
                )
        states = {Explored: "explored", Cut: "cut", Parked: "parked", Answered: "answer"}
        step = 0
        for event in (event for event in self.events if not event.node.n_unmet):
            attributes = graph.nodes[names[event.node.id]]
            attributes["state"] = states.get(type(event), "explored")
            if isinstance(event, Explored):
                step += 1
                attributes["step"] = step
        return graph

    def _proved_bound(self) -> Callable[[NodeRecord], float]:
        """Return the function that gives the log of the most that a node can lead to."""
        if not self.trusts_bounds:
            return lambda node: node.log_g
        return proved_bound(self.method, len(self.labels))

    @property
    def _answer(self) -> Answered:
        return cast(Answered, self.events[-1])

    def _repr_html_(self) -> str | None:
        from labeltrace.sharing.notebook import compare

        return compare(self)._repr_html_()

    def __repr__(self) -> str:
        answer = spell(self.prediction) if self.is_yes_no else repr(self.text)
        unproved = ", stopped unproved" if self.budget_reached and not self.certified else ""
        return (
            f"<Trace {self.method}: {answer} with probability "
            f"{self.probability:.6g}, {self.n_explored} nodes explored{unproved}>"
        )
