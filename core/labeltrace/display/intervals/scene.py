"""Everything that the board shows. `web/intervals/grade_types.js` describes the fields."""

from typing import Any

from labeltrace.base.ties import TOLERANCE
from labeltrace.display.intervals.catalogue import look_of, words_of
from labeltrace.display.intervals.changes import Change
from labeltrace.display.intervals.interval_words import amount, f_name, span, width_of
from labeltrace.display.intervals.narration import Narrator, Step, trade_off
from labeltrace.display.intervals.promised import Promised, claim_sentence
from labeltrace.display.intervals.valleys import explain_greedy
from labeltrace.grades.judging.comparison import Comparison
from labeltrace.grades.searching.matrix import Interval
from labeltrace.grades.searching.trace import IntervalTrace
from labeltrace.scenarios.trial import Trial

Json = dict[str, Any]


def describe_board(
    comparison: Comparison,
    before: Comparison | None,
    *,
    with_point: bool = False,
    trial: Trial | None = None,
) -> Json:
    table, greedy = comparison.table, comparison.trace("greedy")
    change = Change(before, comparison) if before else None
    shortfall = explain_greedy(comparison, greedy) if greedy else None
    with_steps = [trace for trace in comparison.traces if words_of(trace.method).has_steps]
    lanes: list[IntervalTrace | Promised] = [
        *(comparison.traces if with_point or not with_steps else with_steps)
    ]
    lanes += [Promised(comparison, trial)] if trial else []
    return {
        "labels": table.labels,
        "grades": table.grades,
        "rows": table.rows,
        "truth": comparison.truth,
        "tableText": table.to_text(),
        "score": f_name(comparison.beta),
        "price": _price(comparison.price),
        "opening": trade_off(comparison),
        "lanes": [_lane(comparison, trace, change, trial) for trace in lanes],
        "changes": change.sentences() if change else [],
        "notes": change.notes() if change else [],
        "verdict": shortfall.sentence if shortfall else "",
        "valleys": shortfall.valleys if shortfall else {},
        "text": "",
        "editable": False,
        "allowed": {},
    }


def _lane(
    comparison: Comparison,
    trace: IntervalTrace | Promised,
    change: Change | None,
    trial: Trial | None,
) -> Json:
    look, grades = look_of(trace.method), comparison.table.grades
    name = trace.method.partition(":")[0]
    steps = trace.steps() if isinstance(trace, Promised) else list(Narrator(trace, grades).steps())
    used = {(label, held) for step in steps for label, held in enumerate(step.intervals)}
    scores = comparison.scores(trace.intervals)

    def mass_of(label: int, held: Interval) -> float:
        if isinstance(trace, Promised):  # its interval need not be the best of that width
            return trace.masses[label]
        return float(comparison.matrix.mass[width_of(held) - 1, label])

    return {
        "name": name,
        "title": look.title,
        "aside": look.aside,
        "aboutAside": look.about_aside,
        "colour": look.colour,
        "rule": look.rule,
        "expected": f"{trace.expected_f:.4f}",
        "optimal": trace.expected_f >= comparison.optimum.expected_f - TOLERANCE,
        "size": trace.size,
        "intervals": trace.intervals,
        "before": {
            label: old for label, (old, _) in (change.moves(name) if change else {}).items()
        },
        "captions": {
            f"{label} {width_of(held)}": [span(held, grades), amount(mass_of(label, held))]
            for label, held in sorted(used)
        },
        "claim": claim_sentence(trial, trace.method, comparison.beta) if trial else "",
        "steps": [_step(step) for step in steps],
        "scores": scores
        and {
            "counts": [scores.a, scores.b, scores.c, scores.d],
            "recall": amount(scores.recall),
            "precision": amount(scores.precision),
            "f": amount(scores.f),
        },
    }


def _step(step: Step) -> Json:
    return vars(step) | {"price": None if step.price is None else _price(step.price)}


def _price(value: float) -> Json:
    return {"value": value, "text": amount(value)}
