"""Where a student stands in a search, and the phrases that every search uses to say so."""

from collections.abc import Iterable, Sequence

from labeltrace.base.phrases import listing
from labeltrace.base.ties import log_tied
from labeltrace.chains.judging.referee import Ruling
from labeltrace.chains.searching.events import Cut, Explored, Parked
from labeltrace.chains.searching.methods import parse_method
from labeltrace.chains.trees.node import Prefix
from labeltrace.display.trees.names import LabelNames, upper_first
from labeltrace.display.trees.numbers import show, show_pair
from labeltrace.display.trees.steps import steps_of

_MOST_LISTED = 8


class Turn:
    """The move that follows the right steps of a ruling."""

    def __init__(self, ruling: Ruling, names: LabelNames, *, ranks_by_bound: bool) -> None:
        self.trace = trace = ruling.reference
        self.method = parse_method(trace.method)
        self.due = ruling.expected or ()
        """A right node to take; the root once the search is over."""
        self.done = trace.explored[: ruling.n_right + 1]
        self.records = {trace.prefix(node): node for node in trace.nodes if not node.n_unmet}
        self._names = names
        self.cuts: dict[Prefix, Cut] = {}
        self.parked: list[Prefix] = []
        self._ranks_by_bound = ranks_by_bound
        explored = 0
        for event in trace.events:
            if isinstance(event, Explored):
                explored += 1
            if explored > len(self.done):
                break
            if isinstance(event, Cut):
                self.cuts[trace.prefix(event.node)] = event
            elif isinstance(event, Parked):
                self.parked.append(trace.prefix(event.node))
        coming = steps_of(trace)[len(self.done) : len(self.done) + 1]
        self.completing = any(step.completing for step in coming)

    def name(self, prefix: Prefix) -> str:
        return self._names.node(prefix)

    def subject(self, prefix: Prefix) -> str:
        """Return the node's name for the start of a sentence."""
        return upper_first(self.name(prefix))

    def waiting(self) -> list[Prefix]:
        """Return the nodes still in play, yes before no."""
        return self._from_the_top(filter(self._is_waiting, self.records))

    def score(self, prefix: Prefix, result: str = "") -> str:
        return f"{self._measure} = {self._product(prefix, result)}"

    def best_one(self, where: str) -> str:
        return f"The best {where} is {self.name(self.due)}, with {self.score(self.due)}."

    def lower_g(self, taken: Prefix) -> str:
        mine, _ = show_pair(self.records[taken].log_g, self.records[self.due].log_g)
        return f"{self.subject(taken)} has only g = {mine}."

    def rival_in(self, cut: Cut) -> str:
        assert cut.rival is not None, "it lost to a node, not to a threshold"
        return self.name(self.trace.prefix(cut.rival))

    def compare_waiting(self) -> str:
        return self.compare(self.waiting())

    def compare(self, nodes: Sequence[Prefix]) -> str:
        best = sorted(nodes, key=lambda node: -self.records[node].log_priority)[:_MOST_LISTED]
        scores = [f"{self.name(node)} has {self._product(node)}" for node in nodes if node in best]
        return f"Compare {self._measure} among the nodes still in play: {listing(scores)}."

    def compare_edges(self) -> str:
        edges = [
            f"{self.name(child)} has {show(self.records[child].log_edge)}"
            for child in self._due_and_siblings()
        ]
        return f"Compare the edges: {listing(edges)}."

    def likelier_child(self) -> str:
        """Return why the node that is due is next in a greedy descent."""
        name, parent = self.name(self.due), self.due[:-1]
        siblings = [self.records[each] for each in self._due_and_siblings() if each != self.due]
        if not siblings:
            return f"The only child is {name}."
        node, sibling = self.records[self.due], max(siblings, key=lambda each: each.log_edge)
        likelier, rival = (
            ("likelier", "other") if len(siblings) == 1 else ("likeliest", "next best")
        )
        mine, other = show_pair(node.log_edge, sibling.log_edge)
        tied = log_tied(node.log_edge, sibling.log_edge)
        edges = (
            f"both edges are {mine}" if tied else f"its edge ({mine}) beats the {rival} ({other})"
        )
        if self.completing and parent in self.parked:
            start = self.name(parent)
            return f"The queue is empty, so {start} is completed greedily with {name}: {edges}."
        if tied:
            return f"Either child will do, such as {name}: {edges}."
        return f"The {likelier} child is {name}: {edges}."

    @property
    def _measure(self) -> str:
        return "g × ĥ" if self._ranks_by_bound else "g"

    def _due_and_siblings(self) -> list[Prefix]:
        family = (node for node in self.records if node and node[:-1] == self.due[:-1])
        return self._from_the_top(family)[:_MOST_LISTED]

    def _from_the_top(self, nodes: Iterable[Prefix]) -> list[Prefix]:
        return sorted(nodes, reverse=True) if self.trace.is_yes_no else list(nodes)

    def _is_waiting(self, prefix: Prefix) -> bool:
        gone = prefix in self.done or prefix in self.cuts or prefix[:-1] in self.parked
        return prefix[:-1] in self.done and not gone

    def _product(self, prefix: Prefix, result: str = "") -> str:
        node = self.records[prefix]
        result = result or show(node.log_priority)
        bounded = self._ranks_by_bound and node.log_h
        return f"{show(node.log_g)} × {show(node.log_h)} = {result}" if bounded else result
