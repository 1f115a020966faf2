"""A comparison as tables of plain text."""

from itertools import zip_longest

from labeltrace.base.phrases import labels_on
from labeltrace.chains.judging.comparison import Comparison, explored_nodes
from labeltrace.chains.searching.events import NodeRecord
from labeltrace.chains.searching.trace import Trace
from labeltrace.chains.trees.node import spell
from labeltrace.display.table import Table
from labeltrace.display.trees.names import names_of, visible
from labeltrace.display.trees.numbers import show, show_pair
from labeltrace.display.trees.searches.catalogue import look_of
from labeltrace.display.trees.verdict import model_verdict

DIGITS = 6
"""Enough to check a hand calculation against."""


def summary_table(comparison: Comparison) -> Table:
    """Return each search's answer and cost. Where a bound takes model calls, they are counted."""
    header = _header(comparison)
    rows = [[*_judged(comparison, trace), f"{trace.n_explored:,}"] for trace in comparison.traces]
    if comparison.has_costly_bound or not comparison.tree.is_yes_no:
        header.append("Model calls")
        for row, trace in zip(rows, comparison.traces, strict=True):
            row.append(f"{trace.evaluations:,}")
    if comparison.truth is None:
        return Table(header, rows)
    names = labels_on(comparison.truth, comparison.tree.labels)
    note = f"The true labels are {spell(comparison.truth)} ({names}). {model_verdict(comparison)}"
    return Table(header, rows, note.strip())


def proof_table(comparison: Comparison) -> Table:
    """Return the summary with all its digits, and with what only a researcher wants."""
    summary = summary_table(comparison)
    rows = [
        [
            *_judged(comparison, trace, DIGITS),
            f"{trace.n_explored:,}",
            f"{trace.evaluations:,}",
            _proof(trace),
        ]
        for trace in comparison.traces
    ]
    note = "Certified: the search itself proved that no answer is more probable."
    return Table(
        [*_header(comparison), "Model calls", "Certified?"], rows, f"{note} {summary.note}".strip()
    )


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
    if not comparison.tree.is_yes_no:
        note = ""
    if any(trace.n_explored > limit for trace in traces):
        note += f" Only the first {limit:,} steps are listed."
    header = ["Step", *(look_of(trace.method).title for trace in traces)]
    return Table(header, [[str(number), *cells] for number, cells in lines], note.strip())


def _header(comparison: Comparison) -> list[str]:
    second = "Labels on" if comparison.tree.is_yes_no else "Tokens"
    return ["Search", "Answer", second, "Probability", "Most probable?", "Explored"]


def _judged(comparison: Comparison, trace: Trace, digits: int = 3) -> list[str]:
    best = comparison.best_known[0].log_probability
    found = {True: "yes", False: "no", None: "unknown"}[comparison.is_optimal(trace)]
    if found == "no" and comparison.optimum_is_known:
        found = f"no, the best has {show_pair(best, trace.log_probability, digits)[0]}"
    answer = [spell(trace.prediction), trace.text]
    if not trace.is_yes_no:
        answer = [visible(trace.text).strip() or "(empty)", str(len(trace.prediction))]
    return [
        look_of(trace.method).full_name,
        *answer,
        show_pair(trace.log_probability, best, digits)[0],
        found,
    ]


def _proof(trace: Trace) -> str:
    proof = "yes" if trace.certified else f"no, open bound {show(trace.log_open_bound)}"
    return proof + (" (budget spent)" if trace.budget_reached else "")


def _move(trace: Trace, node: NodeRecord | None) -> str:
    if node is None:
        return "nothing: it has finished"
    return names_of(trace).phrase(trace.prefix(node))


def _step(trace: Trace, node: NodeRecord) -> str:
    if node.parent is None:
        return "root"
    bound = f", g × ĥ = {show(node.log_priority, DIGITS)}" if node.log_h else ""
    return f"{names_of(trace).listed(trace.prefix(node))}: g = {show(node.log_g, DIGITS)}{bound}"
