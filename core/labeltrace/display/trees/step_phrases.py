"""The phrases from which the steps of every search are told."""

from labeltrace.base.ties import log_tied
from labeltrace.chains.searching.events import NodeRecord
from labeltrace.chains.searching.methods import recorded_method
from labeltrace.chains.searching.trace import Trace
from labeltrace.chains.trees.node import spell
from labeltrace.display.trees.numbers import show, show_pair
from labeltrace.display.trees.steps import Step


class StepPhrases:
    """A search with sentences of its own overrides `sentence`, or only its `consequence`."""

    def __init__(self, trace: Trace) -> None:
        self.trace = trace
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
        return node_name(node, self.trace)

    def for_next_label(self, step: Step) -> str:
        return f"for {self.trace.labels[step.node.depth]}"

    def takes(self, node: NodeRecord) -> str:
        if node.parent is None:
            return "Starts at the root"
        return f"Takes {self.name(node)} ({show(node.log_g)})"

    def product(self, node: NodeRecord) -> str:
        parent = self.trace.nodes[node.parent or 0]
        return f"{show(parent.log_g)} × {show(node.log_edge)} = {show(node.log_g)}"

    def children(self, step: Step) -> str:
        no, yes = step.explored.children
        values = f"yes would give {show(yes.log_g)} and no would give {show(no.log_g)}"
        return f"{self.for_next_label(step)}, {values}"

    def greedy_choice(self, step: Step) -> str:
        cut = step.cuts[-1] if step.cuts else None
        if cut is None or cut.rival is None:
            return self.children(step)
        winner, loser = show_pair(cut.rival.log_edge, cut.node.log_edge)
        kept, lost = yes_or_no(cut.rival.value), yes_or_no(cut.node.value)
        if log_tied(cut.rival.log_edge, cut.node.log_edge):
            return f"{self.for_next_label(step)}, the edges tie at {winner}; the tie goes to {kept}"
        outcome = f"{kept} ({winner}) is likelier than {lost} ({loser}), which is cut"
        return f"{self.for_next_label(step)}, {outcome}"

    def reaches(self, step: Step) -> str:
        return f"Reaches a leaf at {self.name(step.node)}: {self.product(step.node)}"

    def leaf(self, step: Step) -> str:
        sentence, best = self.reaches(step), step.best_leaf
        if best is None or best == step.node:
            last = step.number == self.trace.n_explored
            return sentence + (", the best it has seen" if last else ", the best so far")
        if step.number == self.trace.n_explored:
            return (
                f"Its last leaf gives {self.product(step.node)}, which is no better, so it "
                f"answers with an earlier leaf ({show_pair(best.log_g, step.node.log_g)[0]})"
            )
        if log_tied(best.log_g, step.node.log_g):
            return f"{sentence}, which only ties with the best"
        return f"{sentence}, below the best so far ({show_pair(best.log_g, step.node.log_g)[0]})"

    def resuming(self, step: Step) -> str:
        assert step.resumed is not None
        start, node = step.resumed.node, step.node
        if step.resumed.reason == "budget":
            return (
                "The node budget is spent, so it completes its best open node, "
                f"{self.name(start)} ({show(start.log_g)}), greedily"
            )
        parked = f"the parked {self.name(start)}" if start.depth else "the parked root"
        end = "" if step.explored.children else "the leaf at "
        return (
            f"With the queue empty, it completes {parked} "
            f"({show(start.log_g)}) greedily, taking {end}{self.name(node)} ({show(node.log_g)})"
        )


_LONGEST_CODE = 14


def yes_or_no(value: int | None) -> str:
    return "yes" if value else "no"


def last_decision(node: NodeRecord, trace: Trace) -> str:
    return f"{trace.labels[node.depth - 1]} = {yes_or_no(node.value)}"


def node_name(node: NodeRecord, trace: Trace) -> str:
    """Return a name such as "node 01, happy = yes". A deep node goes by its id."""
    if not node.depth:
        return "the root"
    code = spell(trace.prefix(node)) if node.depth <= _LONGEST_CODE else f"#{node.id}"
    return f"node {code}, {last_decision(node, trace)}"
