"""One plain sentence for each step of a search."""

from collections import Counter
from functools import cached_property

from labeltrace.base.phrases import counted, listing
from labeltrace.base.ties import log_tied
from labeltrace.chains.searches.sampling import recount
from labeltrace.chains.searching.events import NodeRecord
from labeltrace.chains.searching.methods import parse_method
from labeltrace.chains.searching.trace import Trace
from labeltrace.display.trees.numbers import show, show_pair
from labeltrace.display.trees.steps import Step
from labeltrace.display.trees.tree_words import node_name, yes_or_no


class Narrator:
    def __init__(self, trace: Trace) -> None:
        self._trace = trace
        self._method = parse_method(trace.method)

    def say(self, step: Step) -> str:
        if step.resumed:
            return self._resuming(step) + "."
        if self._method.name == "astar" and not step.completing:
            return self._astar(step) + "."
        if self._method.name == "sample" and not step.completing:
            return self._drawn(step) + "."
        is_last = step.number == self._trace.n_explored
        if self._method.name == "exact" and is_last and step.explored.children:
            return (
                f"Its last node is {self._name(step.node)}{self._bounded(step)}. That leaf is "
                "proved optimal."
            )
        if not step.explored.children:
            return self._leaf(step) + self._bounded(step) + "."
        return f"{self._takes(step.node)}; {self._consequence(step)}."

    def _consequence(self, step: Step) -> str:
        if step.completing or self._method.name == "greedy":
            return self._greedy_choice(step)
        if self._method.name == "epsilon":
            return self._threshold(step)
        if self._method.name == "beam" and step.cuts:
            return self._beam_cut(step)
        bounded = self._bounded(step)
        return bounded.removeprefix("; ") if bounded else self._children(step)

    def _name(self, node: NodeRecord) -> str:
        return node_name(node, self._trace.labels)

    def _next(self, step: Step) -> str:
        return f"for {self._trace.labels[step.node.depth]}"

    def _takes(self, node: NodeRecord) -> str:
        if node.parent is None:
            return "Starts at the root"
        return f"Takes {self._name(node)} ({show(node.log_g)})"

    def _product(self, node: NodeRecord) -> str:
        parent = self._trace.nodes[node.parent or 0]
        return f"{show(parent.log_g)} × {show(node.log_edge)} = {show(node.log_g)}"

    def _children(self, step: Step) -> str:
        no, yes = step.explored.children
        values = f"yes would give {show(yes.log_g)} and no would give {show(no.log_g)}"
        return f"{self._next(step)}, {values}"

    def _greedy_choice(self, step: Step) -> str:
        cut = step.cuts[-1] if step.cuts else None
        if cut is None or cut.rival is None:
            return self._children(step)
        winner, loser = show_pair(cut.rival.log_edge, cut.node.log_edge)
        kept, lost = yes_or_no(cut.rival.value), yes_or_no(cut.node.value)
        if log_tied(cut.rival.log_edge, cut.node.log_edge):
            return f"{self._next(step)}, the edges tie at {winner}; the tie goes to {kept}"
        return (
            f"{self._next(step)}, {kept} ({winner}) is likelier than {lost} ({loser}), which is cut"
        )

    def _threshold(self, step: Step) -> str:
        no, yes = step.explored.children
        bar = f"ε = {self._method.setting}"
        if step.parked:
            values = [show_pair(child.log_g, step.parked.log_bar)[0] for child in (yes, no)]
            return f"neither child ({', '.join(values)}) is above {bar}, so it parks the node"
        if not step.cuts:
            both = f"{show(yes.log_g)}, {show(no.log_g)}"
            return f"both children ({both}) are above {bar}, so it queues them"
        cut = step.cuts[0]
        kept = no if cut.node.value else yes
        passed, failed = (show_pair(child.log_g, cut.log_bar)[0] for child in (kept, cut.node))
        return (
            f"{self._next(step)}, it queues {yes_or_no(kept.value)} ({passed}) and cuts "
            f"{yes_or_no(cut.node.value)} ({failed}), which is not above {bar}"
        )

    def _beam_cut(self, step: Step) -> str:
        last_kept, first_cut = show_pair(step.cuts[0].log_bar, step.cuts[0].node.log_g)
        if log_tied(step.cuts[0].log_bar, step.cuts[0].node.log_g):
            first_cut += ", on a tie"
        values = [first_cut, *(show(cut.node.log_g) for cut in step.cuts[1:3])]
        lost = listing(values) if len(step.cuts) <= 2 else f"{len(step.cuts)} (best {first_cut})"
        kept = f"the best {self._method.setting} {self._next(step)} (down to {last_kept})"
        return f"the level is done, so it keeps {kept} and cuts {lost}"

    def _leaf(self, step: Step) -> str:
        sentence = f"Reaches a leaf with {self._name(step.node)}: {self._product(step.node)}"
        best = step.best_leaf
        if self._method.name == "greedy" and not step.completing:
            return sentence
        if best is None or best == step.node:
            last = step.number == self._trace.n_explored
            return sentence + (", the best it has seen" if last else ", the best so far")
        if step.number == self._trace.n_explored:
            return (
                f"Its last leaf gives {self._product(step.node)}, which is no better, so it "
                f"answers with an earlier leaf ({show_pair(best.log_g, step.node.log_g)[0]})"
            )
        if log_tied(best.log_g, step.node.log_g):
            return f"{sentence}, which only ties with the best"
        return f"{sentence}, below the best so far ({show_pair(best.log_g, step.node.log_g)[0]})"

    def _drawn(self, step: Step) -> str:
        node, best = step.node, step.best_leaf
        if node.parent is None:
            return "Starts at the root. Only a draw that reaches a new node counts as a step"
        first, counts = self._draws
        draw = f"Draw {first[node.id]:,} of {self._method.setting}"
        if step.explored.children:
            return f"{draw} takes {self._name(node)}, which had a chance of {show(node.log_edge)}"
        sentence = f"{draw} ends in a new leaf: {self._product(node)}"
        if step.number < self._trace.n_explored or best is None:
            return sentence
        which = "most frequent" if self._method.by_count else "most probable"
        return (
            f"{sentence}. The {which} leaf, {show(best.log_g)}, came up "
            f"{counted(counts[best.id], 'time')}"
        )

    @cached_property
    def _draws(self) -> tuple[dict[int, int], Counter[int]]:
        return recount(self._trace, int(self._method.parameter or 0), self._method.seed or 0)

    def _bounded(self, step: Step) -> str:
        cuts = [cut for cut in step.cuts if cut.reason == "bound"]
        if not cuts:
            return ""
        most, bar = show_pair(max(cut.node.log_priority for cut in cuts), cuts[0].log_bar)
        return (
            f"; it cuts {counted(len(cuts), 'node')} whose g × ĥ "
            f"({'at most ' * (len(cuts) > 1)}{most}) cannot beat {bar}"
        )

    def _astar(self, step: Step) -> str:
        node = step.node
        if step.log_runner_up is None:
            no, yes = step.explored.children
            return (
                f"Starts at the root; {self._next(step)}, g × ĥ says that yes could reach "
                f"{show(yes.log_priority)} at most, and no could reach {show(no.log_priority)}"
            )
        mine, next_best = show_pair(node.log_priority, step.log_runner_up)
        if not step.explored.children and self._method.scale < 1:
            return (
                f"Takes a leaf, {self._name(node)} ({mine}), and stops: by the scaled bound no "
                f"open node is worth more than {next_best}"
            )
        if not step.explored.children:
            return (
                f"Takes a leaf, {self._name(node)} ({mine}); no open node can beat it "
                f"(at most {next_best}), so it is optimal"
            )
        tie = log_tied(node.log_priority, step.log_runner_up)
        outcome = "ties for best and wins the tie" if tie else f"beats the runner-up ({next_best})"
        product = f"{show(node.log_g)} × {show(node.log_h)} = {mine}"
        return f"Takes {self._name(node)}: its g × ĥ = {product} {outcome}"

    def _resuming(self, step: Step) -> str:
        assert step.resumed is not None
        start, node = step.resumed.node, step.node
        if step.resumed.reason == "budget":
            return (
                "The node budget is spent, so it completes its best open node, "
                f"{self._name(start)} ({show(start.log_g)}), greedily"
            )
        parked = f"the parked {self._name(start)}" if start.depth else "the parked root"
        end = "" if step.explored.children else "the leaf "
        return (
            f"With the queue empty, it completes {parked} "
            f"({show(start.log_g)}) greedily, taking {end}{self._name(node)} ({show(node.log_g)})"
        )
