"""One search as the player needs it. `web/trees/types.js` describes the fields."""

import math
from copy import copy
from typing import Any

from labeltrace.base.ties import log_above
from labeltrace.chains.judging.comparison import Comparison, Refusal
from labeltrace.chains.searching.methods import look_ahead, recorded_method
from labeltrace.chains.searching.trace import Trace
from labeltrace.display.trees.histogram_panel import describe_histogram
from labeltrace.display.trees.layout import Drawing
from labeltrace.display.trees.misses import Miss, find_miss
from labeltrace.display.trees.names import names_of
from labeltrace.display.trees.numbers import Probabilities, show
from labeltrace.display.trees.pseudocode import Pseudocode
from labeltrace.display.trees.searches.catalogue import look_of, narrator_of, words_of
from labeltrace.display.trees.steps import Step, steps_of
from labeltrace.display.trees.verdict import out_of

MAX_DRAWN_NODES = 4_100
"""Exhaustive search on 11 labels just fits."""

JUDGEMENTS = {True: "most probable", False: "missed", None: "not proved"}
"""By whether an answer is the most probable one."""

Json = dict[str, Any]


def describe_panel(
    comparison: Comparison, outcome: Trace | Refusal, drawing: Drawing, numbers: Probabilities
) -> Json:
    if isinstance(outcome, Refusal):
        return {"title": "Cannot run", "aside": "", "colour": "#8C8C8C", "notice": outcome.message}
    look = look_of(outcome.method)
    panel: Json = {
        "title": look.title,
        "aside": look.aside,
        "aboutAside": look.about_aside,
        "colour": look.colour,
        "result": _result(comparison, outcome, numbers),
    }
    if histogram := describe_histogram(outcome):
        return panel | {"histogram": histogram | {"rule": look.rule}}
    if len(outcome.nodes) > MAX_DRAWN_NODES:
        return panel | {"notice": _too_long(outcome)}
    return panel | {"replay": _replay(comparison, outcome, drawing, numbers)}


def _result(comparison: Comparison, trace: Trace, numbers: Probabilities) -> Json:
    optimal, names = comparison.is_optimal(trace), names_of(trace)
    judgement = JUDGEMENTS[optimal]
    if optimal is not True and trace in comparison.cut_short:
        judgement += f": {out_of(comparison)}"
    best = comparison.best_known[0].log_probability
    return {
        "code": names.code(trace.prediction),
        "names": names.answer(trace.prediction),
        "probability": numbers.named(numbers.pair(trace.log_probability, best)[0]),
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
            " It ran out of its budget, so the answer is not proved: an open branch "
            f"could be worth up to {show(trace.log_open_bound)}."
        )
    return notice


def _replay(comparison: Comparison, trace: Trace, drawing: Drawing, numbers: Probabilities) -> Json:
    method, steps = recorded_method(trace.method), steps_of(trace)
    places = drawing.add_trace(trace)
    narrator, code = narrator_of(trace, numbers), Pseudocode(method, steps, numbers)
    depth = look_ahead(comparison.tree, method)
    opening = {
        "node": -1,
        "best": -1,
        "sentence": numbers.reworded(look_of(trace.method).rule),
        "line": 0,
        "evaluations": 0,
        "unresolved": numbers.show(0),
        "logUnresolved": 0,
        "certified": False,
    }
    frames = [
        _frame(step, places, numbers)
        | {"sentence": narrator.say(step), "line": code.line_of(step)}
        | drawing.text_at(places[step.node.id])
        for step in steps
    ]
    frames[-1] |= drawing.text_at(places[trace.events[-1].node.id])
    miss = find_miss(comparison, trace, steps, numbers)
    is_sound = method.name != "heuristic" and method.scale == 1
    return {
        "frames": [opening, *frames],
        "met": _met_nodes(trace, steps, places, drawing, numbers, with_bounds=depth > 0),
        "lookAhead": depth,
        "scale": method.scale,
        "boundSign": numbers.sign if is_sound else "≈",
        "pseudocode": code.lines,
        "miss": miss
        and _describe_miss(miss, places, drawing) | {"isProved": comparison.optimum_is_known},
    }


def _frame(step: Step, places: list[int], numbers: Probabilities) -> Json:
    best, left = step.best_leaf, step.log_unresolved
    return {
        "node": places[step.node.id],
        "best": places[best.id] if best else -1,
        "evaluations": step.explored.evaluations,
        "unresolved": numbers.pair(left, best.log_g)[0] if best else numbers.show(left),
        "logUnresolved": finite_log(left),
        "certified": best is not None and not log_above(left, best.log_g),
    }


def _met_nodes(
    trace: Trace,
    steps: list[Step],
    places: list[int],
    drawing: Drawing,
    numbers: Probabilities,
    *,
    with_bounds: bool,
) -> list[Json]:
    """Return each node with the steps at which its state changed, in the frontier's order."""
    ranked = []
    for record, entry in zip(trace.nodes, _changes(steps, places), strict=True):
        if entry.get("gone") == entry["open"]:
            continue  # a stub that no frame shows
        if with_bounds and record.depth:
            entry["h"] = numbers.show(record.log_h)
            entry["priority"] = numbers.show(record.log_priority)
        if record.n_unmet:
            name = numbers.stub(record.n_unmet, record.log_g)
            entry["more"] = {"name": name, "g": numbers.show(record.log_g)}
        node = copy(drawing.nodes[entry["node"]])
        node.log_g, node.log_h = record.log_g, record.log_h
        ranked.append((node, entry))
    ranked.sort(key=lambda pair: pair[0])
    if words_of(trace.method).ranks_within_levels:
        ranked.sort(key=lambda pair: pair[0].depth)
    return [entry for _, entry in ranked]


def _changes(steps: list[Step], places: list[int]) -> list[Json]:
    """Return the steps at which each node changed its state, by the node's id."""
    met: list[Json] = [{"node": place, "open": 0} for place in places]
    for step in steps:
        met[step.node.id]["explored"] = step.number
        for child in step.explored.children:
            met[child.id]["open"] = step.number
        for revealed in step.revealed:
            met[revealed.node.id]["gone"] = step.number
            for child in revealed.children:
                met[child.id]["open"] = step.number
        for cut in step.cuts:
            met[cut.node.id]["cut"] = step.number
        if step.parked:
            met[step.node.id]["parked"] = step.number
            for child in step.explored.children:
                met[child.id]["held"] = step.number
        if step.resumed and step.resumed.reason == "parked":
            met[step.resumed.node.id]["resumed"] = step.number
    return met


def _describe_miss(miss: Miss, places: list[int], drawing: Drawing) -> Json:
    return {
        "step": miss.step,
        "lost": places[miss.lost.id],
        "rival": places[miss.rival.id] if miss.rival else -1,
        "optimum": drawing.add_path(miss.optimum.values),
        "sentence": miss.explanation,
        "cost": miss.cost,
    }


def finite_log(log_value: float) -> float | None:
    """Return a logarithm for JSON, which has no infinity: log 0 becomes None."""
    return None if log_value == -math.inf else round(log_value, 4)
