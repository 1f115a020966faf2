"""One search as the player needs it. `web/trees/types.js` describes the fields."""

import math
from typing import Any

from labeltrace.base.phrases import labels_on
from labeltrace.base.ties import log_above
from labeltrace.chains.judging.comparison import Comparison, Refusal
from labeltrace.chains.searching.methods import look_ahead, recorded_method
from labeltrace.chains.searching.trace import Trace
from labeltrace.chains.trees.node import Node, spell
from labeltrace.display.trees.layout import Drawing
from labeltrace.display.trees.misses import Miss, find_miss
from labeltrace.display.trees.numbers import show, show_pair
from labeltrace.display.trees.pseudocode import Pseudocode
from labeltrace.display.trees.searches.catalogue import look_of, narrator_of, words_of
from labeltrace.display.trees.steps import Step, steps_of

MAX_DRAWN_NODES = 4_100
"""Exhaustive search on 11 labels just fits."""

JUDGEMENTS = {True: "most probable", False: "missed", None: "not proved"}
"""By whether an answer is the most probable one."""

Json = dict[str, Any]


def describe_panel(comparison: Comparison, outcome: Trace | Refusal, drawing: Drawing) -> Json:
    if isinstance(outcome, Refusal):
        return {"title": "Cannot run", "aside": "", "colour": "#8C8C8C", "notice": outcome.message}
    look = look_of(outcome.method)
    panel: Json = {
        "title": look.title,
        "aside": look.aside,
        "colour": look.colour,
        "result": _result(comparison, outcome),
    }
    if len(outcome.nodes) > MAX_DRAWN_NODES:
        return panel | {"notice": _too_long(outcome)}
    return panel | {"replay": _replay(comparison, outcome, drawing)}


def _result(comparison: Comparison, trace: Trace) -> Json:
    optimal = comparison.is_optimal(trace)
    judgement = JUDGEMENTS[optimal]
    if optimal is not True and trace in comparison.cut_short:
        judgement += ": out of nodes"
    best = comparison.best_known[0].log_probability
    return {
        "code": spell(trace.prediction),
        "names": labels_on(trace.prediction, trace.labels),
        "probability": show_pair(trace.log_probability, best)[0],
        "judgement": judgement,
        "optimal": optimal is True,
        "explored": trace.n_explored,
        "evaluations": trace.evaluations,
    }


def _too_long(trace: Trace) -> str:
    notice = (
        f"Too long to draw: this search met {len(trace.nodes):,} nodes, and a panel holds "
        f"{MAX_DRAWN_NODES:,}."
    )
    if trace.budget_reached and not trace.certified:
        notice += (
            " It ran out of its node budget, so the answer is not proved: an open branch "
            f"could be worth up to {show(trace.log_open_bound)}."
        )
    return notice


def _replay(comparison: Comparison, trace: Trace, drawing: Drawing) -> Json:
    method, steps = recorded_method(trace.method), steps_of(trace)
    numbers = drawing.add_trace(trace)
    narrator, code = narrator_of(trace), Pseudocode(method, steps)
    depth = look_ahead(comparison.tree, method)
    opening = {
        "node": -1,
        "best": -1,
        "sentence": look_of(trace.method).rule,
        "line": 0,
        "evaluations": 0,
        "unresolved": "1",
        "logUnresolved": 0,
        "certified": False,
    }
    frames = [_frame(step, numbers, narrator.say(step), code.line_of(step)) for step in steps]
    miss = find_miss(comparison, trace, steps)
    return {
        "frames": [opening, *frames],
        "met": _met_nodes(trace, steps, numbers, drawing, with_bounds=depth > 0),
        "lookAhead": depth,
        "scale": method.scale,
        "boundSign": "≈" if method.name == "heuristic" or method.scale < 1 else "≤",
        "pseudocode": code.lines,
        "miss": miss and _describe_miss(miss, numbers, drawing),
    }


def _frame(step: Step, numbers: list[int], sentence: str, line: int) -> Json:
    best, left = step.best_leaf, step.log_unresolved
    return {
        "node": numbers[step.node.id],
        "best": numbers[best.id] if best else -1,
        "sentence": sentence,
        "line": line,
        "evaluations": step.explored.evaluations,
        "unresolved": show_pair(left, best.log_g)[0] if best else show(left),
        "logUnresolved": finite_log(left),
        "certified": best is not None and not log_above(left, best.log_g),
    }


def _met_nodes(
    trace: Trace, steps: list[Step], numbers: list[int], drawing: Drawing, *, with_bounds: bool
) -> list[Json]:
    """Return each node with the steps at which its state changed, in the frontier's order."""
    met: list[Json] = [{"node": number, "open": 0} for number in numbers]
    for step in steps:
        met[step.node.id]["explored"] = step.number
        for child in step.explored.children:
            met[child.id]["open"] = step.number
        for cut in step.cuts:
            met[cut.node.id]["cut"] = step.number
        if step.parked:
            met[step.node.id]["parked"] = step.number
            for child in step.explored.children:
                met[child.id]["held"] = step.number
        if step.resumed and step.resumed.reason == "parked":
            met[step.resumed.node.id]["resumed"] = step.number
    ranked = []
    for record, entry in zip(trace.nodes, met, strict=True):
        if with_bounds and record.depth:
            entry["h"], entry["priority"] = show(record.log_h), show(record.log_priority)
        bits = drawing.nodes[entry["node"]].bits
        ranked.append((Node(None, record.depth, bits, 0, record.log_g, record.log_h), entry))
    ranked.sort(key=lambda pair: pair[0])
    if words_of(trace.method).ranks_within_levels:
        ranked.sort(key=lambda pair: pair[0].depth)
    return [entry for _, entry in ranked]


def _describe_miss(miss: Miss, numbers: list[int], drawing: Drawing) -> Json:
    return {
        "step": miss.step,
        "lost": numbers[miss.lost.id],
        "rival": numbers[miss.rival.id] if miss.rival else -1,
        "optimum": drawing.add_path(miss.optimum.values),
        "sentence": miss.explanation,
        "cost": miss.cost,
    }


def finite_log(log_value: float) -> float | None:
    """Return a logarithm for JSON, which has no infinity: log 0 becomes None."""
    return None if log_value == -math.inf else round(log_value, 4)
