"""A comparison of interval searches as tables, as text for the terminal, and as JSON."""

import json

from labeltrace.base.ties import TOLERANCE
from labeltrace.display.intervals.catalogue import look_of
from labeltrace.display.intervals.interval_words import amount, amounts, f_name, span
from labeltrace.display.intervals.narration import Narrator
from labeltrace.display.intervals.promised import Promised
from labeltrace.display.intervals.valleys import explain_greedy
from labeltrace.display.table import Table, for_terminal, to_text
from labeltrace.grades.judging.comparison import Comparison
from labeltrace.grades.searching.trace import IntervalTrace
from labeltrace.scenarios.trial import Trial

FORMAT = 1


def summary_table(comparison: Comparison, trial: Trial | None = None) -> Table:
    """Return a table with a column for each method: its intervals, then its totals."""
    table, score = comparison.table, f_name(comparison.beta)
    traces: list[IntervalTrace | Promised] = [*comparison.traces]
    traces += [Promised(comparison, trial)] if trial else []
    rows = [
        [name, *(span(trace.intervals[label], table.grades) for trace in traces)]
        for label, name in enumerate(table.labels)
    ]
    rows += [
        ["Grades in all", *(str(trace.size) for trace in traces)],
        ["Mass", *(amount(trace.mass, 4) for trace in traces)],
        [f"Expected {score}", *(f"{trace.expected_f:.4f}" for trace in traces)],
        ["Below the optimum by", *(_gap(comparison, trace) for trace in traces)],
    ]
    if scores := list(filter(None, (comparison.scores(trace.intervals) for trace in traces))):
        fields = {
            "Recall": "recall",
            "Precision": "precision",
            f"True {score}": "f",
            "Width": "width",
        }
        rows += [
            [name, *(amount(getattr(s, field)) for s in scores)] for name, field in fields.items()
        ]
    if trial and trial.beta == comparison.beta:
        claims = [trial.claims.get(trace.method) for trace in traces]
        rows += [
            [
                f"{verb} on {trial.rows:,} held-out rows",
                *(f"{c[at]:.1%}" if c else "" for c in claims),
            ]
            for at, verb in enumerate(("Claimed", "Held"))
        ]
    return Table(["Label", *(look_of(trace.method).title for trace in traces)], rows)


def text_report(comparison: Comparison) -> str:
    sections = [_steps_text(comparison, trace) for trace in comparison.traces]
    sections.append(to_text(summary_table(comparison)))
    if greedy := comparison.trace("greedy"):
        sections.append(explain_greedy(comparison, greedy).sentence)
    return for_terminal("\n\n".join(sections))


def json_report(comparison: Comparison) -> str:
    results = [
        {
            "method": trace.method,
            "intervals": trace.intervals,
            "size": trace.size,
            "mass": trace.mass,
            "expected_f": trace.expected_f,
            "optimal": _gap(comparison, trace) == "0",
        }
        for trace in comparison.traces
    ]
    head = {"format": FORMAT, "kind": "interval-comparison", "beta": comparison.beta}
    names = {"labels": comparison.table.labels, "grades": comparison.table.grades}
    return json.dumps({**head, **names, "results": results})


def _gap(comparison: Comparison, trace: IntervalTrace | Promised) -> str:
    gap = comparison.optimum.expected_f - trace.expected_f
    return amounts(gap, 0, 4)[0] if gap > TOLERANCE else "0"


def _steps_text(comparison: Comparison, trace: IntervalTrace) -> str:
    lines = enumerate(Narrator(trace, comparison.table.grades).lines(), start=1)
    rows = [[str(number), *line] for number, line in lines]
    table = Table(["Step", f"Expected {f_name(trace.beta)}", "What happens"], rows)
    return f"{look_of(trace.method).full_name}, {trace.method}\n{to_text(table)}"
