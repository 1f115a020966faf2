"""The phrases from which the steps of every search are told."""

from collections.abc import Iterable

from labeltrace.base.phrases import listing
from labeltrace.base.ties import log_tied
from labeltrace.chains.searching.events import NodeRecord
from labeltrace.chains.searching.methods import recorded_method
from labeltrace.chains.searching.trace import Trace
from labeltrace.display.trees.names import names_of
from labeltrace.display.trees.numbers import PROBABILITIES, Probabilities
from labeltrace.display.trees.steps import Step


class StepPhrases:
    """A search with sentences of its own overrides `sentence`, or only its `consequence`."""

    def __init__(self, trace: Trace, numbers: Probabilities = PROBABILITIES) -> None:
        self.trace, self.numbers, self.names = trace, numbers, names_of(trace)
        self.method = recorded_method(trace.method)

    def say(self, step: Step) -> str:
        return (self.completion(step) if step.completing else self.sentence(step)) + "."

    def sentence(self, step: Step) -> str:
        """Return the step's sentence, with no full stop. A greedy one comes from `completion`."""
        if not step.explored.children:
            return self.leaf(step)
        return f"{self.takes(step.node)}; {self.consequence(step)}"

    def consequence(self, step: Step) -> str:
        """Return what follows from taking a node that is not a leaf."""
        return self.children(step)

    def completion(self, step: Step) -> str:
        if step.resumed:
            return self.resuming(step)
        if not step.explored.children:
            return self.leaf(step)
        return f"{self.takes(step.node)}; {self.greedy_choice(step)}"

    def name(self, node: NodeRecord) -> str:
        return self.names.in_step(node, self.trace)

    def for_next_label(self, step: Step) -> str:
        if not self.trace.is_yes_no:
            return "for the next token"
        return f"for {self.trace.labels[step.node.depth]}"

    def edge(self, node: NodeRecord) -> str:
        """Return what the edge to a node is called, without its label."""
        if self.trace.is_yes_no:
            return self.names.edge(node.value)
        return self.names.decision(node.depth, node.value)

    def in_drawn_order(self, step: Step) -> list[NodeRecord]:
        """Return the step's children from the top: yes and no, or the likeliest tokens."""
        children = [child for child in step.explored.children if not child.n_unmet]
        return children[::-1] if self.trace.is_yes_no else children

    def width(self, nodes: Iterable[NodeRecord]) -> int:
        """Return how many children these are, counting all that a stub stands for."""
        return sum(node.n_unmet or 1 for node in nodes)

    def takes(self, node: NodeRecord) -> str:
        if node.parent is None:
            return "Starts at the root"
        return f"Takes {self.name(node)} ({self.numbers.show(node.log_g)})"

    def product(self, node: NodeRecord) -> str:
        parent = self.trace.nodes[node.parent or 0]
        before, edge, after = map(self.numbers.show, (parent.log_g, node.log_edge, node.log_g))
        return f"{before} {self.numbers.times} {edge} = {after}"

    def children(self, step: Step) -> str:
        values = [
            f"{self.edge(child)} would give {self.numbers.show(child.log_g)}"
            for child in self.in_drawn_order(step)[:2]
        ]
        return f"{self.for_next_label(step)}, {listing(values)}"

    def greedy_choice(self, step: Step) -> str:
        cuts = [cut for cut in step.cuts if cut.node.parent == step.node.id]
        cut = cuts[0] if cuts else None
        if cut is None or cut.rival is None:
            return self.children(step)
        winner, loser = self.numbers.pair(cut.rival.log_edge, cut.node.log_edge)
        kept, lost = self.edge(cut.rival), self.edge(cut.node)
        if log_tied(cut.rival.log_edge, cut.node.log_edge):
            return f"{self.for_next_label(step)}, the edges tie at {winner}; the tie goes to {kept}"
        outcome = f"{kept} ({winner}) is likelier than {lost} ({loser}), which is cut"
        if (n_others := self.width(each.node for each in cuts[1:])) > 0:
            return f"{kept} ({winner}) beats {lost} ({loser}) and {n_others:,} more, which are cut"
        return f"{self.for_next_label(step)}, {outcome}"

    def reaches(self, step: Step) -> str:
        return f"Reaches the leaf {self.name(step.node)}: {self.product(step.node)}"

    def leaf(self, step: Step) -> str:
        sentence, best = self.reaches(step), step.best_leaf
        if best is None or best == step.node:
            last = step.number == self.trace.n_explored
            return sentence + (", the best it has seen" if last else ", the best so far")
        better, _ = self.numbers.pair(best.log_g, step.node.log_g)
        if step.number == self.trace.n_explored:
            return (
                f"Its last leaf gives {self.product(step.node)}, which is no better, so it "
                f"answers with an earlier leaf ({better})"
            )
        if log_tied(best.log_g, step.node.log_g):
            return f"{sentence}, which only ties with the best"
        return f"{sentence}, worse than the best so far ({better})"

    def resuming(self, step: Step) -> str:
        assert step.resumed is not None
        start, node = step.resumed.node, step.node
        if step.resumed.reason == "budget":
            return (
                f"The {budget_name(self.trace)} is spent, so it completes its best open node, "
                f"{self.name(start)} ({self.numbers.show(start.log_g)}), greedily"
            )
        parked = f"the parked {self.name(start)}" if start.depth else "the parked root"
        end = "" if step.explored.children else "the leaf "
        return (
            f"With the queue empty, it completes {parked} ({self.numbers.show(start.log_g)}) "
            f"greedily, taking {end}{self.name(node)} ({self.numbers.show(node.log_g)})"
        )


def budget_name(trace: Trace) -> str:
    """Return what a search ran out of. A language model's budget is also one of time."""
    return "node budget" if trace.is_yes_no else "budget"
