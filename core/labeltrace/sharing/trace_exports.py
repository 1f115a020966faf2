"""A trace for other programs: one line for each step, or a graph."""

from __future__ import annotations

import io
import math
from collections.abc import Iterator, Sequence
from typing import Any

from labeltrace.base.spreadsheet import csv_bytes
from labeltrace.chains.searching.trace import Trace
from labeltrace.display.intervals import narration as interval_narration
from labeltrace.display.intervals.interval_words import span
from labeltrace.display.trees.names import names_of
from labeltrace.display.trees.searches.catalogue import narrator_of
from labeltrace.display.trees.steps import steps_of
from labeltrace.grades.searching.trace import IntervalTrace

Row = dict[str, Any]


def trace_csv(trace: Trace | IntervalTrace, grades: Sequence[str] = ()) -> bytes:
    """Return CSV with a line for each step. `grades` names an interval trace's scale."""
    if isinstance(trace, Trace):
        rows = list(_tree_rows(trace))
    else:
        rows = list(_interval_rows(trace, grades))
    return csv_bytes([rows[0], *(row.values() for row in rows)])


def trace_graphml(trace: Trace | IntervalTrace, grades: Sequence[str] = ()) -> bytes:
    """Return GraphML of the nodes that a tree search met, or of an interval search's steps."""
    import networkx as nx  # which would slow the first page down

    if isinstance(trace, Trace):
        graph = trace.to_networkx()
        if not trace.is_yes_no:
            graph = nx.relabel_nodes(graph, ascii)  # GraphML's ids are text
    else:
        graph = nx.DiGraph(method=trace.method, beta=trace.beta)
        graph.add_nodes_from((str(row["step"]), row) for row in _interval_rows(trace, grades))
        nx.add_path(graph, list(graph))
    for attributes in [*graph.nodes.values(), *graph.edges.values()]:
        _fit_for_xml(attributes)
    file = io.BytesIO()
    nx.write_graphml_xml(graph, file, named_key_ids=True)
    return file.getvalue()


def _fit_for_xml(attributes: Row) -> None:
    """Remove control characters, which XML lacks, and infinity, which its readers disagree on."""
    for name, value in list(attributes.items()):
        if isinstance(value, str):
            attributes[name] = "".join(char if char.isprintable() else " " for char in value)
        elif value is None or not math.isfinite(value):
            del attributes[name]


def _tree_rows(trace: Trace) -> Iterator[Row]:
    narrator, names = narrator_of(trace), names_of(trace)
    for step, prefix in zip(steps_of(trace), trace.explored, strict=True):
        node = step.node
        yield {
            "step": step.number,
            "node": names.listed(prefix),
            "depth": node.depth,
            "label": trace.labels[node.depth - 1] if node.depth else "",
            "value": node.value,
            "g": _rounded(node.g),
            "h": _rounded(node.h),
            "priority": _rounded(node.priority),
            "evaluations": step.explored.evaluations,
            "cut": " ".join(
                names.code(trace.prefix(cut.node)) for cut in step.cuts if not cut.node.n_unmet
            ),
            "sentence": narrator.say(step),
        }


def _interval_rows(trace: IntervalTrace, grades: Sequence[str]) -> Iterator[Row]:
    steps = interval_narration.Narrator(trace, grades).steps()
    for number, (event, step) in enumerate(zip(trace.events, steps, strict=True), start=1):
        held = zip(trace.labels, step.intervals, strict=True)
        yield {
            "step": number,
            "event": type(event).__name__.lower(),
            "label": "" if step.label is None else trace.labels[step.label],
            "price": None if step.price is None else _rounded(step.price),
            "mass": _rounded(event.mass),
            "size": event.size,
            "expected_f": _rounded(event.expected_f),
            "intervals": "; ".join(f"{name}: {span(each, grades)}" for name, each in held),
            "sentence": step.sentence,
        }


def _rounded(value: float) -> float:
    """Round away floating-point noise: 0.36, not 0.3599999999999999."""
    return float(f"{value:.12g}")
