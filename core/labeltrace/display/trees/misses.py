"""Why did it miss? Finds the step at which a search lost its last optimal branch."""

from dataclasses import dataclass

from labeltrace.base.ties import log_tied
from labeltrace.chains.judging.comparison import Comparison
from labeltrace.chains.judging.ranking import LabelSet
from labeltrace.chains.searching.events import Cut, NodeRecord
from labeltrace.chains.searching.methods import search_of
from labeltrace.chains.searching.trace import Trace
from labeltrace.display.trees.numbers import show, show_pair, show_subtraction
from labeltrace.display.trees.searches.catalogue import words_of
from labeltrace.display.trees.searches.record import (
    LostBranch,
)
from labeltrace.display.trees.step_phrases import node_name, yes_or_no
from labeltrace.display.trees.steps import Step


@dataclass(frozen=True)
class Miss:
    step: int
    lost: NodeRecord
    rival: NodeRecord | None
    optimum: LabelSet
    """The better label set that lay below the lost node."""
    explanation: str
    cost: str


def find_miss(comparison: Comparison, trace: Trace, steps: list[Step]) -> Miss | None:
    if comparison.is_optimal(trace) is not False:
        return None
    children = {step.node.id: step.explored.children for step in steps}
    cuts = {cut.node.id: (step.number, cut) for step in steps for cut in step.cuts}
    # A branch that was never cut was still open when the budget ran out.
    spent = (step.number for step in steps if step.resumed and step.resumed.reason == "budget")
    left_open = (next(spent, len(steps)), None)

    def where_it_left(optimum: LabelSet) -> NodeRecord:
        node = trace.nodes[0]
        while children.get(node.id):
            node = children[node.id][optimum.values[node.depth]]
        return node

    exits = [(where_it_left(optimum), optimum) for optimum in comparison.best_known]
    lost, optimum = max(exits, key=lambda exit: cuts.get(exit[0].id, left_open)[0])
    step, cut = cuts.get(lost.id, left_open)
    best, _ = show_pair(optimum.log_probability, trace.log_probability)
    cost = show_subtraction(optimum.log_probability, trace.log_probability)
    leaf = "the best leaf" if comparison.optimum_is_known else "a better leaf"
    held = "was" if lost.depth == len(trace.labels) else "led to"
    where = "Here"
    if cut and cut.reason == "sibling" and not search_of(trace.method).is_greedy:
        out_of_nodes = trace.budget_reached and step >= left_open[0]
        where = "Out of nodes, it went on greedily:" if out_of_nodes else "In a greedy completion,"
    explanation = f"{where} {_comparison_lost(trace, lost, cut)}, yet it {held} {leaf} ({best})."
    return Miss(step, lost, cut.rival if cut else None, optimum, explanation, cost)


def _comparison_lost(trace: Trace, lost: NodeRecord, cut: Cut | None) -> str:
    name = node_name(lost, trace)
    if cut is None and trace.budget_reached:
        return f"the node budget ran out with {name} ({show(lost.log_g)}) still open"
    if cut and cut.reason == "sibling" and cut.rival:
        mine, bar = show_pair(lost.log_g, cut.rival.log_g)
        verb = "lost a tie with" if log_tied(lost.log_g, cut.rival.log_g) else "lost to"
        return f"{name} ({mine}) {verb} {yes_or_no(cut.rival.value)} ({bar}) and was cut"
    log_bar = cut.log_bar if cut else trace.log_probability
    return words_of(trace.method).why_lost(LostBranch(trace, lost, log_bar))
