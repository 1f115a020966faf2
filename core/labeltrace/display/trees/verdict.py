"""The one sentence that ends a comparison of tree searches."""

from labeltrace.base.phrases import counted, listing
from labeltrace.chains.judging.comparison import Comparison
from labeltrace.chains.searching.trace import Trace
from labeltrace.display.trees.numbers import show
from labeltrace.display.trees.tree_words import look_of


def verdict(comparison: Comparison) -> str:
    if not comparison.traces:
        return ""
    lucky = [
        t for t in comparison.traces if comparison.is_right(t) and comparison.is_optimal(t) is False
    ]
    luck = f" Yet the true labels are the answer of {_titles(lucky)}." if lucky else ""
    budget = f" {_titles(comparison.cut_short)} ran out of nodes." if comparison.cut_short else ""
    return _outcome(comparison) + luck + budget


def _outcome(comparison: Comparison) -> str:
    best = show(comparison.best_known[0].log_probability)
    found = [trace for trace in comparison.traces if comparison.is_optimal(trace) is not False]
    missed = [trace for trace in comparison.traces if comparison.is_optimal(trace) is False]
    if not comparison.optimum_is_known:
        return f"No search proved its answer; the best, {best}, came from {_titles(found)}."
    goal = f"the most probable answer ({best}{_truth_remark(comparison, found)})"
    if not found:
        return f"{_titles(missed)} missed {goal}."
    if missed:
        return f"{_titles(found)} found {goal}; {_titles(missed)} missed it."
    fewest = min(trace.n_explored for trace in found)
    cheapest = [trace for trace in found if trace.n_explored == fewest]
    if len(cheapest) == len(found):
        return f"{_titles(found)} found {goal} in {counted(fewest, 'node')}."
    most = max(trace.n_explored for trace in found)
    dearest = [trace for trace in found if trace.n_explored == most]
    costs = f"{_titles(cheapest)} explored {counted(fewest, 'node')}, {_titles(dearest)} {most:,}"
    return f"All found {goal}; {costs}."


def _truth_remark(comparison: Comparison, found: list[Trace]) -> str:
    if comparison.truth is None:
        return ""
    answers = {trace.prediction for trace in found} or {comparison.best_known[0].values}
    if comparison.truth not in answers:
        return ", but not the true one"
    return ", and the true one" if len(answers) == 1 else ""


def _titles(traces: list[Trace]) -> str:
    return listing(list(dict.fromkeys(look_of(trace.method).title for trace in traces)))
