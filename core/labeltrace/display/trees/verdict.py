"""The two verdicts that end a comparison: on the searches, and on the model."""

import math

from labeltrace.base.phrases import counted, listing
from labeltrace.chains.judging.comparison import Comparison
from labeltrace.chains.searching.trace import Trace
from labeltrace.display.trees.names import names_of
from labeltrace.display.trees.numbers import PROBABILITIES, Probabilities
from labeltrace.display.trees.searches.catalogue import look_of


def verdict(comparison: Comparison, numbers: Probabilities = PROBABILITIES) -> str:
    if not comparison.traces:
        return ""
    budget = (
        f"{_titles(comparison.cut_short)} ran {out_of(comparison)}." if comparison.cut_short else ""
    )
    return " ".join(
        filter(None, [_search_verdict(comparison, numbers), budget, model_verdict(comparison)])
    )


def out_of(comparison: Comparison) -> str:
    """Return what stopped a search. A language model's budget is one of time."""
    return "out of nodes" if comparison.tree.max_seconds == math.inf else "out of time"


def model_verdict(comparison: Comparison) -> str:
    """Say whether the model's most probable answer is the true one; empty if either is unknown."""
    if comparison.truth is None or not comparison.traces or not comparison.optimum_is_known:
        return ""
    if comparison.truth in (optimum.values for optimum in comparison.best_known):
        return "The model was right: its most probable answer is the true one."
    if lucky := [trace for trace in comparison.traces if comparison.is_right(trace)]:
        return f"The model was wrong: the true answer is the less probable one of {_titles(lucky)}."
    return "The model was wrong: its most probable answer is not the true one."


def _search_verdict(comparison: Comparison, numbers: Probabilities) -> str:
    best = numbers.named(numbers.show(comparison.best_known[0].log_probability))
    if not comparison.tree.is_yes_no:
        best = f"{names_of(comparison.tree).quoted_answer(comparison.best_known[0].values)}, {best}"
    found = [trace for trace in comparison.traces if comparison.is_optimal(trace) is not False]
    missed = [trace for trace in comparison.traces if comparison.is_optimal(trace) is False]
    if not comparison.optimum_is_known:
        return f"No search proved its answer; the best, {best}, came from {_titles(found)}."
    goal = f"the most probable answer ({best})"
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
    cheap = f"{_titles(cheapest)} explored {counted(fewest, 'node')}"
    return f"All found {goal}; {cheap}, and {_titles(dearest)} explored {most:,}."


def _titles(traces: list[Trace]) -> str:
    return listing(list(dict.fromkeys(look_of(trace.method).title for trace in traces)))
