"""The queue of open nodes, best first, under the tie rule."""

import heapq
from collections.abc import Callable, Iterable, Sequence

from labeltrace.base.errors import InputError, quote
from labeltrace.base.ties import log_tied
from labeltrace.chains.trees.node import Node, Prefix

TieChooser = Callable[[Sequence[Prefix]], Prefix]
"""Given the tied prefixes, in the tie rule's order, returns the one to take."""


class Frontier:
    def __init__(
        self,
        nodes: Iterable[Node],
        choose_tie: TieChooser | None,
        reveal: Callable[[Node], Iterable[Node]],
    ) -> None:
        self._heap = list(nodes)
        heapq.heapify(self._heap)
        self._choose_tie = choose_tie
        self._reveal = reveal

    def __len__(self) -> int:
        return len(self._heap)

    def add(self, nodes: Iterable[Node]) -> None:
        for node in nodes:
            heapq.heappush(self._heap, node)

    def pop(self) -> Node:
        """Return the best node. A stub that comes first gives way to the nodes it stands for."""
        while (best := heapq.heappop(self._heap)).n_unmet:
            self.add(self._reveal(best))
        return best if self._choose_tie is None else self._choose(best, self._choose_tie)

    def pop_best(self, count: int) -> list[Node]:
        """Return the best `count` nodes, or all if there are fewer."""
        best: list[Node] = []
        while self._heap and len(best) < count:
            best.append(self.pop())
        return best

    def rest(self) -> list[Node]:
        """Return the nodes still here, best first."""
        return sorted(self._heap)

    def _choose(self, best: Node, choose_tie: TieChooser) -> Node:
        tied = [best]
        while self._heap and log_tied(self._heap[0].log_priority, best.log_priority):
            tied.append(heapq.heappop(self._heap))
        self.add(node for node in tied if node.n_unmet)
        tied = [node for node in tied if not node.n_unmet]
        if len(tied) == 1:
            return best
        prefixes = tuple(node.prefix for node in tied)
        choice = choose_tie(prefixes)
        if choice not in prefixes:
            raise InputError(f"The tie chooser returned {quote(choice)}, which is not in the tie.")
        chosen = tied.pop(prefixes.index(choice))
        self.add(tied)
        return chosen
