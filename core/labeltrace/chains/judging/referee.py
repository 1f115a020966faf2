"""Follows a student's order of nodes: the search is run again with their choices at ties."""

from collections.abc import Sequence
from dataclasses import dataclass

from labeltrace.base.errors import InputError, quote
from labeltrace.chains.searching.events import Explored, NodeRecord, Revealed
from labeltrace.chains.searching.frontier import TieChooser
from labeltrace.chains.searching.methods import search_of
from labeltrace.chains.searching.run import search
from labeltrace.chains.searching.trace import Trace
from labeltrace.chains.trees.node import Prefix
from labeltrace.chains.trees.tree import Tree


@dataclass(frozen=True)
class Ruling:
    order: tuple[Prefix, ...]
    """What the student took after the root."""
    reference: Trace
    """The search, breaking ties as the student did."""
    n_right: int
    """The steps before the first mistake."""

    @property
    def n_steps(self) -> int:
        return self.reference.n_explored - 1

    @property
    def perfect(self) -> bool:
        return self.n_right == self.n_steps == len(self.order)

    @property
    def taken(self) -> Prefix | None:
        """Return the first wrong node; None if the student has merely stopped."""
        return self.order[self.n_right] if self.n_right < len(self.order) else None

    @property
    def expected(self) -> Prefix | None:
        """Return a right node for that step; None if the search is over."""
        return self.reference.explored[self.n_right + 1] if self.n_right < self.n_steps else None


def judge_order(tree: Tree, method: str, order: Sequence[Prefix]) -> Ruling:
    """Compare a student's order of nodes, which leaves out the root, with the search's."""
    check_has_one_order(method)
    reference = search(tree, method, choose_tie=preferring(order))
    pairs = zip(order, reference.explored[1:], strict=False)
    n_right = next(
        (step for step, (taken, due) in enumerate(pairs) if taken != due),
        min(len(order), reference.n_explored - 1),
    )
    if n_right < len(order):  # what came after the mistake must not decide a tie
        reference = search(tree, method, choose_tie=preferring(order[:n_right]))
    return Ruling(tuple(order), reference, n_right)


def check_has_one_order(method: str) -> None:
    if search_of(method).is_random:
        raise InputError(
            f"{quote(method)} draws at random, so no order of nodes is right or wrong."
        )


def met_nodes(trace: Trace, n_explored: int) -> list[NodeRecord]:
    """Return the nodes below the root that are met after so many steps, the root's included."""
    met, n_taken = list[NodeRecord](), 0
    for event in trace.events:
        n_taken += isinstance(event, Explored)
        if n_taken > n_explored:
            break
        if isinstance(event, Explored | Revealed):
            met += event.children
    return met


def open_nodes(trace: Trace, n_explored: int) -> list[Prefix]:
    """Return the nodes that are met but not taken after so many steps.

    Their order says nothing of the next step: yes comes before no, and words as in a dictionary.
    """
    met = {trace.prefix(node) for node in met_nodes(trace, n_explored) if not node.n_unmet}
    waiting = met.difference(trace.explored[:n_explored])
    return sorted(waiting, key=lambda prefix: tuple(map(str, prefix)), reverse=trace.is_yes_no)


def right_moves(tree: Tree, method: str, order: Sequence[Prefix]) -> list[Prefix]:
    """Return every node that may follow an order that is right so far. A tie gives several."""
    return [
        node
        for node in open_nodes(judge_order(tree, method, order).reference, len(order) + 1)
        if judge_order(tree, method, [*order, node]).n_right > len(order)
    ]


def preferring(order: Sequence[Prefix]) -> TieChooser:
    """Return a tie chooser that takes the node which comes first in the order."""
    places = {prefix: place for place, prefix in reversed(list(enumerate(order)))}
    return lambda tied: min(tied, key=lambda prefix: places.get(prefix, len(order)))
