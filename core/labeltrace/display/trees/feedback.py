"""Why a student's move was right or wrong, with the numbers."""

from labeltrace.chains.judging.referee import Ruling
from labeltrace.chains.searching.events import Cut
from labeltrace.chains.trees.node import Prefix
from labeltrace.display.trees.names import CodeNames, names_of
from labeltrace.display.trees.numbers import show_pair
from labeltrace.display.trees.searches.catalogue import words_of
from labeltrace.display.trees.turn import Turn


class Feedback:
    """Sentences about the move that follows the right steps of a ruling.

    A student who has `typed` the nodes finds them under the same digits here.
    """

    def __init__(self, ruling: Ruling, *, typed: bool = False) -> None:
        coaching = words_of(ruling.reference.method).coaching
        assert coaching is not None, "the referee refuses a random search"
        self._ruling, self._coaching = ruling, coaching
        names = CodeNames(ruling.reference.labels) if typed else names_of(ruling.reference)
        self._turn = Turn(ruling, names, ranks_by_bound=coaching.ranks_by_bound)

    def mistake(self) -> str:
        """Return what was wrong with the move; empty for a perfect order."""
        taken, due = self._ruling.taken, self._ruling.expected
        if due is None:
            return "" if taken is None else f"The search is over before {self._turn.name(taken)}."
        if taken is None:
            return f"The search is not over. {self.reason()}"
        objection = self._objection(taken)
        if not objection:
            return self._coaching.too_early(self._turn, taken)
        cut = self._turn.cuts.get(taken)
        if cut and cut.reason == "sibling" and cut.rival == self._turn.records[due]:
            return objection  # which names the right node already
        return f"{objection} {self.reason()}"

    def reason(self) -> str:
        """Return why the expected node is next."""
        assert self._ruling.expected is not None
        if self._turn.completing:
            return self._turn.likelier_child()
        return self._coaching.reason(self._turn)

    def numbers(self) -> str:
        """Return the numbers that the choice rests on, without the choice."""
        if self._turn.completing:
            edges = self._turn.compare_edges()
            return f"The queue is empty: complete the parked nodes in order. {edges}"
        return self._coaching.numbers(self._turn)

    def _objection(self, taken: Prefix) -> str:
        """Return why the node cannot be taken; empty if only the search's rule holds it back."""
        turn, name, n_labels = (
            self._turn,
            self._turn.subject(taken),
            len(self._ruling.reference.labels),
        )
        if len(taken) > n_labels:
            return f"{name[:45]} does not exist: the tree has {n_labels} labels."
        if taken in turn.done:
            return f"{name} has been explored already."
        if taken[:-1] not in turn.done:
            return f"{name} cannot be taken before its parent, {turn.name(taken[:-1])}."
        if taken in turn.cuts:
            return f"{name} is cut: {self._why_cut(turn.cuts[taken])}."
        if turn.completing:
            return f"{name} must wait: parked nodes are completed one by one, in order."
        return ""

    def _why_cut(self, cut: Cut) -> str:
        if cut.reason == "sibling" and cut.rival:
            mine, bar = show_pair(cut.node.log_edge, cut.rival.log_edge)
            return f"its edge ({mine}) lost to that of {self._turn.rival_in(cut)} ({bar})"
        assert self._coaching.why_cut is not None, "a search that cuts must say why"
        return self._coaching.why_cut(self._turn, cut)
