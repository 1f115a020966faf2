"""The two verdicts that end a comparison: on the searches, and on the model."""

import math
from collections.abc import Callable
from operator import attrgetter
from typing import Any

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
    if comparison.has_costly_bound and not comparison.tree._has_cheap_bound():
        return _on_calls(found, goal)
    cheapest, dearest = _extremes(found, attrgetter("n_explored"))
    fewest = counted(cheapest[0].n_explored, "node")
    if len(cheapest) == len(found):
        return f"{_titles(found)} found {goal} in {fewest}."
    return (
        f"All found {goal}; {_titles(cheapest)} explored {fewest}, "
        f"and {_titles(dearest)} explored {dearest[0].n_explored:,}."
    )


def _on_calls(found: list[Trace], goal: str) -> str:
    """Compare the searches by their model calls, which a count of nodes would hide."""
    cheapest, dearest = _extremes(found, attrgetter("evaluations", "n_explored"))
    least, most = cheapest[0], dearest[0]
    fewest = f"{counted(least.evaluations, 'model call')} for {counted(least.n_explored, 'node')}"
    if len(cheapest) == len(found):
        return f"{_titles(found)} found {goal} with {fewest}."
    return (
        f"All found {goal}; {_titles(cheapest)} made {fewest}, "
        f"and {_titles(dearest)} made {most.evaluations:,} for {most.n_explored:,}."
    )


def _extremes(traces: list[Trace], cost: Callable[[Trace], Any]) -> list[list[Trace]]:
    """Return the cheapest traces, and the dearest."""
    ends = min(map(cost, traces)), max(map(cost, traces))
    return [[trace for trace in traces if cost(trace) == end] for end in ends]


def _titles(traces: list[Trace]) -> str:
    return listing(list(dict.fromkeys(look_of(trace.method).title for trace in traces)))
