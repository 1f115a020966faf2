"""A user's finished search within a scenario: its moves, and none of its code.

The moves are played again on the scenario's tree, so no probability or proof comes from a file.
"""

from dataclasses import replace
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from labeltrace.base.errors import InputError
from labeltrace.chains.searching.events import Explored, Resumed
from labeltrace.chains.searching.methods import recorded_method
from labeltrace.chains.searching.run import DEFAULT_MAX_NODES, search
from labeltrace.chains.searching.settings import Method
from labeltrace.chains.searching.trace import Trace
from labeltrace.chains.trees.node import Prefix
from labeltrace.chains.trees.tree import Tree
from labeltrace.scenarios.fields import Count, Record, Tokens

MOST_MET_NODES = 4_100
"""As many as a panel draws."""

_Counts = Annotated[tuple[Count, ...], Field(max_length=MOST_MET_NODES)]


class OwnSearch(Record):
    kind: Literal["own", "heuristic"]
    name: Annotated[str, Field(min_length=1, max_length=60)]
    taken: _Counts = ()
    """Of a search: the nodes explored, by their ids in a trace."""
    prefixes: Annotated[tuple[Tokens, ...], Field(max_length=MOST_MET_NODES)] = ()
    """Of a search of words: the same nodes, spelt out."""
    guesses: Annotated[tuple[float, ...], Field(max_length=MOST_MET_NODES)] = ()
    """Of a heuristic: its values, in the order asked."""
    evaluations: _Counts = ()
    """Of a heuristic: the count after each event."""
    max_nodes: Annotated[int, Field(ge=1, le=DEFAULT_MAX_NODES)] = DEFAULT_MAX_NODES

    @classmethod
    def of(cls, trace: Trace) -> Self:
        if len(trace.nodes) > MOST_MET_NODES:
            raise InputError(
                f"This search met {len(trace.nodes):,} nodes, and a panel holds {MOST_MET_NODES:,}."
            )
        method = recorded_method(trace.method)
        taken = list[int]()
        budget = DEFAULT_MAX_NODES
        for event in trace.events:
            if isinstance(event, Explored):
                taken.append(event.node.id)
            elif isinstance(event, Resumed):
                budget = max(len(taken), 1)
        if method.name == "own" and not trace.is_yes_no:
            asked = (*trace.explored, trace.prediction)
            return cls(kind="own", name=method.title, prefixes=asked, max_nodes=budget)
        if method.name == "own":
            return cls(kind="own", name=method.title, taken=tuple(taken), max_nodes=budget)
        return cls(
            kind="heuristic",
            name=method.title,
            guesses=tuple(
                node.h for node in trace.nodes[1:] if not (trace.is_leaf(node) or node.n_unmet)
            ),
            evaluations=tuple(event.evaluations for event in trace.events),
            max_nodes=budget,
        )

    @property
    def method(self) -> str:
        return str(Method(self.kind, title=self.name))

    def trace_on(self, tree: Tree) -> Trace:
        guesses = iter(self.guesses)
        function = self._ask_again if self.kind == "own" else lambda prefix: next(guesses)
        method = Method(self.kind, title=self.name, function=function)
        try:
            trace = search(tree, method, max_nodes=self.max_nodes)
        except InputError as error:
            raise InputError("The moves of the user's search do not fit this tree.") from error
        if len(self.evaluations) != len(trace.events):
            return trace
        counts = zip(trace.events, sorted(self.evaluations), strict=True)
        return replace(trace, events=tuple(replace(each, evaluations=n) for each, n in counts))

    def _ask_again(self, tree: Any) -> Prefix:
        if self.prefixes:
            for prefix in self.prefixes:
                tree.next_tokens(prefix)
            return self.prefixes[-1]
        met: list[Prefix] = [()]
        for number in self.taken:
            if len(met[number]) < tree.n_labels:
                tree.probability(met[number])
                met += [(*met[number], 0), (*met[number], 1)]
        return met[self.taken[-1]]
