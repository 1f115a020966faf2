"""Why did it miss? Finds the step at which a search lost its last optimal branch."""

from dataclasses import dataclass

from labeltrace.base.ties import log_tied
from labeltrace.chains.judging.comparison import Comparison
from labeltrace.chains.judging.ranking import LabelSet
from labeltrace.chains.searching.events import Cut, NodeRecord
from labeltrace.chains.searching.methods import recorded_method, search_of
from labeltrace.chains.searching.trace import Trace
from labeltrace.display.trees.names import names_of
from labeltrace.display.trees.numbers import PROBABILITIES, Probabilities, show_subtraction
from labeltrace.display.trees.searches.catalogue import words_of
from labeltrace.display.trees.searches.record import (
    LostBranch,
)
from labeltrace.display.trees.step_phrases import StepPhrases, budget_name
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


def find_miss(
    comparison: Comparison, trace: Trace, steps: list[Step], numbers: Probabilities = PROBABILITIES
) -> Miss | None:
    if comparison.is_optimal(trace) is not False:
        return None
    # The last of a node's stubs, under the token None, stands for the children never met.
    children = {(node.parent, node.value): node for node in trace.nodes[1:]}
    cuts = {cut.node.id: (step.number, cut) for step in steps for cut in step.cuts}
    # A branch that was never cut was still open when the budget ran out.
    spent = (step.number for step in steps if step.resumed and step.resumed.reason == "budget")
    left_open = (next(spent, len(steps)), None)

    def where_it_left(optimum: LabelSet) -> NodeRecord:
        node = trace.nodes[0]
        for token in optimum.values:
            child = children.get((node.id, token)) or children.get((node.id, None))
            if child is None:
                break
            node = child
        return node

    exits = [(where_it_left(optimum), optimum) for optimum in comparison.best_known]
    lost, optimum = max(exits, key=lambda exit: cuts.get(exit[0].id, left_open)[0])
    step, cut = cuts.get(lost.id, left_open)
    if recorded_method(trace.method).length_penalty and cut is None:
        step = next((each.number for each in steps if each.node == lost), step)
    best, _ = numbers.pair(optimum.log_probability, trace.log_probability)
    cost = show_subtraction(optimum.log_probability, trace.log_probability)
    leaf = "the best leaf" if comparison.optimum_is_known else "a better leaf"
    held = "it was" if trace.is_leaf(lost) else "it led to"
    if not trace.is_yes_no:
        leaf += f", {names_of(comparison.tree).quoted_answer(optimum.values)}"
    if lost.n_unmet:
        held = "among those was the way to"
    where = "Here"
    if cut and cut.reason == "sibling" and not search_of(trace.method).is_greedy:
        out_of_nodes = trace.budget_reached and step >= left_open[0]
        spent_on = "nodes" if trace.is_yes_no else "budget"
        where = (
            f"Out of {spent_on}, it went on greedily:"
            if out_of_nodes
            else "In a greedy completion,"
        )
    why = _comparison_lost(StepPhrases(trace, numbers), lost, cut)
    explanation = f"{where} {why}, yet {held} {leaf} ({best})."
    return Miss(step, lost, cut.rival if cut else None, optimum, explanation, cost)


def _comparison_lost(phrases: StepPhrases, lost: NodeRecord, cut: Cut | None) -> str:
    trace, numbers, name = phrases.trace, phrases.numbers, phrases.name(lost)
    if cut is None and trace.budget_reached:
        return (
            f"the {budget_name(trace)} ran out with {name} ({numbers.show(lost.log_g)}) still open"
        )
    if cut and lost.n_unmet:
        return f"it cut {lost.n_unmet:,} more tokens unseen"
    if cut and cut.reason == "sibling" and cut.rival:
        mine, bar = numbers.pair(lost.log_g, cut.rival.log_g)
        verb = "lost a tie with" if log_tied(lost.log_g, cut.rival.log_g) else "lost to"
        rival = phrases.edge(cut.rival) if trace.is_yes_no else phrases.name(cut.rival)
        return f"{name} ({mine}) {verb} {rival} ({bar}) and was cut"
    log_bar = cut.log_bar if cut else trace.log_probability
    return words_of(trace.method).why_lost(LostBranch(trace, lost, log_bar, numbers))
