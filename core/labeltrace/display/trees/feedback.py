"""Why a student's move was right or wrong, with the numbers."""

from labeltrace.base.phrases import listing
from labeltrace.base.ties import log_tied
from labeltrace.chains.judging.referee import Ruling
from labeltrace.chains.searching.events import Cut, Explored, NodeRecord, Parked
from labeltrace.chains.searching.methods import parse_method
from labeltrace.chains.trees.node import Prefix, spell
from labeltrace.display.trees.numbers import show, show_pair
from labeltrace.display.trees.steps import steps_of

_MOST_LISTED = 8


class Feedback:
    """About the move that follows the right steps of a ruling."""

    def __init__(self, ruling: Ruling) -> None:
        self._ruling, trace = ruling, ruling.reference
        self._method = parse_method(trace.method)
        self._done = trace.explored[: ruling.n_right + 1]
        self._records = {trace.prefix(node): node for node in trace.nodes}
        self._cuts: dict[Prefix, Cut] = {}
        self._parked: list[Prefix] = []
        explored = 0
        for event in trace.events:
            explored += isinstance(event, Explored)
            if explored > len(self._done):
                break
            if isinstance(event, Cut):
                self._cuts[trace.prefix(event.node)] = event
            elif isinstance(event, Parked):
                self._parked.append(trace.prefix(event.node))
        coming = steps_of(trace)[len(self._done) : len(self._done) + 1]
        self._completing = any(step.completing for step in coming)

    def mistake(self) -> str:
        """Empty for a perfect order."""
        taken, due = self._ruling.taken, self._ruling.expected
        if due is None:
            return "" if taken is None else f"The search is over before node {spell(taken)}."
        if taken is None:
            return f"The search is not over. {self.reason()}"
        if self._method.name == "astar" and self._is_waiting(taken):
            mine, best = show_pair(self._records[taken].log_priority, self._due.log_priority)
            return (
                f"Node {spell(taken)} has {self._score(taken, mine)}, but node {spell(due)} has "
                f"{self._score(due, best)}."
            )
        cut = self._cuts.get(taken)
        lost_to_it = cut is not None and cut.reason == "sibling" and cut.rival == self._due
        return f"Node {self._objection(taken)}" + ("" if lost_to_it else f" {self.reason()}")

    def reason(self) -> str:
        """Why the expected node is next."""
        due = self._ruling.expected
        assert due is not None
        name, node = f"node {spell(due)}", self._due
        if self._method.name == "exhaustive":
            return f"Depth first, with 0 before 1, {name} is next."
        if self._completing or self._method.name == "greedy":
            sibling = self._records[(*due[:-1], 1 - due[-1])]
            mine, other = show_pair(node.log_edge, sibling.log_edge)
            tied = log_tied(node.log_edge, sibling.log_edge)
            edges = (
                f"both edges are {mine}" if tied else f"its edge ({mine}) beats the other ({other})"
            )
            if self._completing and due[:-1] in self._parked:
                parent = f"node {spell(due[:-1])}" if due[:-1] else "the root"
                return (
                    f"The queue is empty, so {parent} is completed greedily with {name}: {edges}."
                )
            return (
                f"Either child will do, such as {name}: {edges}."
                if tied
                else f"The likelier child is {name}: {edges}."
            )
        if self._method.name == "exact":
            return f"On top of the stack, and not cut, is {name}: {self._score(due)}."
        among = {"beam": "left in the beam", "epsilon": "in the queue"}.get(self._method.name)
        return f"The best {among or 'open one'} is {name}, with {self._score(due)}."

    def numbers(self) -> str:
        """What the choice rests on, without the choice."""
        if self._completing or self._method.name == "greedy":
            parent = (self._ruling.expected or ())[:-1]
            edges = [
                f"node {spell(child)} has {show(self._records[child].log_edge)}"
                for child in ((*parent, 1), (*parent, 0))
            ]
            start = "The queue is empty: complete the parked nodes in order. " * self._completing
            return f"{start}Compare the edges: {listing(edges)}."
        waiting = sorted(filter(self._is_waiting, self._records), reverse=True)
        if self._method.name == "beam":
            waiting = [node for node in waiting if len(node) == self._due.depth]
        best = sorted(waiting, key=self._rank)[:_MOST_LISTED]
        scores = [
            f"node {spell(node)} has {self._product(node)}" for node in waiting if node in best
        ]
        what = "g × ĥ" if self._has_bound else "g"
        return f"Compare {what} among the nodes still in play: {listing(scores)}."

    @property
    def _due(self) -> NodeRecord:
        return self._records[self._ruling.expected or ()]

    @property
    def _has_bound(self) -> bool:
        return self._method.name in ("astar", "exact")

    def _rank(self, prefix: Prefix) -> float:
        return -self._records[prefix].log_priority

    def _is_waiting(self, prefix: Prefix) -> bool:
        met = prefix in self._records and prefix[:-1] in self._done
        gone = prefix in self._done or prefix in self._cuts or prefix[:-1] in self._parked
        return met and not gone

    def _product(self, prefix: Prefix, result: str = "") -> str:
        node = self._records[prefix]
        result = result or show(node.log_priority, 4)
        bounded = self._has_bound and node.log_h
        return f"{show(node.log_g, 4)} × {show(node.log_h, 4)} = {result}" if bounded else result

    def _score(self, prefix: Prefix, result: str = "") -> str:
        return f"{'g × ĥ' if self._has_bound else 'g'} = {self._product(prefix, result)}"

    def _objection(self, taken: Prefix) -> str:
        name, n_labels = spell(taken), len(self._ruling.reference.labels)
        if len(taken) > n_labels:
            return f"{name[:40]} does not exist: the tree has {n_labels} labels."
        if taken in self._done:
            return f"{name} has been explored already."
        if taken[:-1] not in self._done:
            return f"{name} cannot be taken before its parent, node {spell(taken[:-1])}."
        if taken in self._cuts:
            return f"{name} is cut: {self._why_cut(self._cuts[taken])}."
        if taken[:-1] in self._parked or self._completing:
            if self._completing:
                return f"{name} must wait: parked nodes are completed one by one, in order."
            return f"{name} is not above ε = {self._method.setting}, and its parent is parked."
        if self._method.name == "beam" and len(taken) > self._due.depth:
            return f"{name} must wait until the level above it is finished."
        if self._method.name in ("exact", "exhaustive"):
            return f"{name} lies lower on the stack."
        mine, _ = show_pair(self._records[taken].log_g, self._due.log_g, 4)
        return f"{name} has only g = {mine}."

    def _why_cut(self, cut: Cut) -> str:
        mine, bar = show_pair(cut.node.log_priority, cut.log_bar)
        if cut.rival is None:
            return f"its g ({mine}) is not above ε = {self._method.setting}"
        rival = spell(self._ruling.reference.prefix(cut.rival))
        if cut.reason == "sibling":
            mine, bar = show_pair(cut.node.log_edge, cut.rival.log_edge)
            return f"its edge ({mine}) lost to that of node {rival} ({bar})"
        if cut.reason == "beam":
            kept = (
                f"the best {self._method.setting} of its level (down to node {rival}, with {bar})"
            )
            return f"its g ({mine}) is not among {kept}"
        return f"its g × ĥ ({mine}) cannot beat the leaf {rival} ({bar})"
