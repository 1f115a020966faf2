"""A comparison as tables of plain text."""

from itertools import zip_longest

from labeltrace.base.phrases import labels_on
from labeltrace.chains.judging.comparison import Comparison, explored_nodes
from labeltrace.chains.searching.events import NodeRecord
from labeltrace.chains.searching.trace import Trace
from labeltrace.chains.trees.node import spell
from labeltrace.display.table import Table
from labeltrace.display.trees.node_words import node_name
from labeltrace.display.trees.numbers import log_difference, show
from labeltrace.display.trees.tree_words import look_of

DIGITS = 6
"""Enough to check a hand calculation against."""


def summary_table(comparison: Comparison) -> Table:
    header = ["Search", "Answer", "Labels on", "Probability", "Optimal?", "Certified?"]
    if comparison.truth is not None:
        header.append("Right?")
    header += ["Explored", "Evaluations"]
    rows = [_summary_row(comparison, trace) for trace in comparison.traces]
    note = "Certified: the search itself proved that no answer is more probable."
    if comparison.truth is not None:
        names = labels_on(comparison.truth, comparison.tree.labels)
        note += f" Right: equal to the true labels, {spell(comparison.truth)} ({names})."
    return Table(header, rows, note)


def parting_table(comparison: Comparison) -> Table:
    rows = []
    for first, second, step, (mine, theirs) in comparison.partings():
        pair = f"{look_of(first.method).title} and {look_of(second.method).title}"
        if step is None:
            rows.append([pair, "never", "", ""])
        else:
            rows.append([pair, str(step), _move(first, mine), _move(second, theirs)])
    return Table(["Searches", "Part at step", "The first takes", "The second takes"], rows)


def step_table(comparison: Comparison, limit: int) -> Table:
    traces = comparison.traces
    columns = [[_step(trace, node) for node in explored_nodes(trace, limit)] for trace in traces]
    lines = enumerate(zip_longest(*columns, fillvalue=""), start=1)
    note = f"Each digit of a node is one label (1 is yes): {', '.join(comparison.tree.labels)}."
    if any(trace.n_explored > limit for trace in traces):
        note += f" Only the first {limit:,} steps are listed."
    header = ["Step", *(look_of(trace.method).title for trace in traces)]
    return Table(header, [[str(number), *cells] for number, cells in lines], note)


def _summary_row(comparison: Comparison, trace: Trace) -> list[str]:
    optimal = {True: "yes", False: "no", None: "unknown"}[comparison.is_optimal(trace)]
    if optimal == "no" and comparison.optimum_is_known:
        gap = log_difference(comparison.best_known[0].log_probability, trace.log_probability)
        optimal = f"no, by {show(gap)}"
    certified = "yes" if trace.certified else f"no, open bound {show(trace.log_open_bound)}"
    row = [
        look_of(trace.method).title,
        spell(trace.prediction),
        labels_on(trace.prediction, trace.labels),
        show(trace.log_probability, DIGITS),
        optimal,
        certified + (" (budget spent)" if trace.budget_reached else ""),
    ]
    if comparison.truth is not None:
        wrong = sum(map(int.__ne__, trace.prediction, comparison.truth))
        row.append(f"no, {wrong} wrong" if wrong else "yes")
    return [*row, f"{trace.n_explored:,}", f"{trace.evaluations:,}"]


def _move(trace: Trace, node: NodeRecord | None) -> str:
    if node is None:
        return "nothing: it has finished"
    return f"{spell(trace.prefix(node))} ({node_name(node, trace.labels)})"


def _step(trace: Trace, node: NodeRecord) -> str:
    if node.parent is None:
        return "root"
    bound = f", g × ĥ = {show(node.log_priority, DIGITS)}" if node.log_h else ""
    return f"{spell(trace.prefix(node))}: g = {show(node.log_g, DIGITS)}{bound}"
