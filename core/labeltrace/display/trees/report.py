"""A comparison for the terminal: as readable text, or as JSON for programs."""

import json
import math

from labeltrace.chains.judging.comparison import Comparison
from labeltrace.chains.searching.trace import Trace
from labeltrace.chains.trees.node import spell
from labeltrace.display.table import Table, for_terminal, to_text
from labeltrace.display.trees.misses import find_miss
from labeltrace.display.trees.names import names_of
from labeltrace.display.trees.numbers import show
from labeltrace.display.trees.searches.catalogue import look_of, narrator_of
from labeltrace.display.trees.steps import steps_of
from labeltrace.display.trees.tables import DIGITS, parting_table, proof_table
from labeltrace.display.trees.verdict import verdict

FORMAT = 1


def text_report(comparison: Comparison) -> str:
    sections = [_steps_text(comparison, trace) for trace in comparison.traces]
    sections.append(to_text(proof_table(comparison)))
    if len(comparison.traces) > 1:
        sections.append(to_text(parting_table(comparison)))
    return for_terminal("\n\n".join([*sections, verdict(comparison)]))


def json_report(comparison: Comparison) -> str:
    results = [
        {
            "method": trace.method,
            "prediction": trace.prediction,
            **({} if trace.is_yes_no else {"text": trace.text}),
            "probability": trace.probability,
            "log_probability": trace.log_probability if trace.log_probability > -math.inf else None,
            "optimal": comparison.is_optimal(trace),
            "right": comparison.is_right(trace),
            "certified": trace.certified,
            "open_bound": trace.open_bound,
            "budget_reached": trace.budget_reached,
            "explored": trace.n_explored,
            "evaluations": trace.evaluations,
            "steps": [spell(each) if trace.is_yes_no else each for each in trace.explored],
        }
        for trace in comparison.traces
    ]
    head = {"format": FORMAT, "kind": "tree-comparison", "labels": comparison.tree.labels}
    return json.dumps({**head, "results": results}, allow_nan=False)


def _steps_text(comparison: Comparison, trace: Trace) -> str:
    steps, narrator, look = steps_of(trace), narrator_of(trace), look_of(trace.method)
    rows = [
        [
            str(step.number),
            names_of(trace).listed(prefix),
            show(step.node.log_g, DIGITS),
            show(step.node.log_h, DIGITS),
            str(step.explored.evaluations),
            narrator.say(step),
        ]
        for step, prefix in zip(steps, trace.explored, strict=True)
    ]
    miss = find_miss(comparison, trace, steps)
    note = f"Missed at step {miss.step}. {miss.explanation} Cost: {miss.cost}." if miss else ""
    table = Table(["Step", "Node", "g", "h", "Model calls", "What happens"], rows, note)
    return f"{look.full_name}, {trace.method}\n{to_text(table)}"
