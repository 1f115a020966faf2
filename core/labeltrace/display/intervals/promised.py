"""The intervals that keep a promise of coverage, and what any intervals claimed and held."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from labeltrace.display.intervals.interval_words import amount, amounts, span
from labeltrace.display.intervals.narration import Step
from labeltrace.grades.judging.claims import masses_of, widths_of
from labeltrace.grades.judging.comparison import Comparison
from labeltrace.grades.searching.matrix import Interval, expected_f
from labeltrace.grades.searching.promise import fewest_rows, surprises
from labeltrace.scenarios.trial import Trial


@dataclass(frozen=True)
class Promised:
    """No search finds these intervals, but they are described like an `IntervalTrace`."""

    comparison: Comparison
    trial: Trial

    @property
    def method(self) -> str:
        return self.trial.method

    @cached_property
    def intervals(self) -> list[Interval]:
        found = self.trial.intervals(self.comparison.table.rows).tolist()
        return [(first, last) for first, last in found]

    @cached_property
    def masses(self) -> list[float]:
        rows = np.array(self.comparison.table.rows)
        return list(masses_of(rows, np.array(self.intervals)).tolist())

    @property
    def mass(self) -> float:
        return sum(self.masses)

    @property
    def size(self) -> int:
        return int(widths_of(np.array(self.intervals)).sum())

    @property
    def expected_f(self) -> float:
        return expected_f(self.mass, self.size, len(self.intervals), self.comparison.beta)

    def steps(self) -> list[Step]:
        """Return one step for each label."""
        steps, count = [], len(self.intervals)
        for label in range(count):
            notes = [""] * count
            notes[label] = f"claims {amount(self.masses[label])}"
            steps.append(Step(self.intervals, "", self._sentence(label), notes, label=label))
        return steps

    def _sentence(self, label: int) -> str:
        table, limits = self.comparison.table, self.trial.limits
        if limits is None:
            return _too_few(self.trial)
        chosen = span(self.intervals[label], table.grades)
        scores = surprises(np.array(table.rows[label]))
        share = f"{100 * self.trial.coverage:g}%"
        start = (
            "The further a grade lies from the tall bars, the more surprising it is. On other "
            f"held-out rows, {share} of the true grades of “{table.labels[label]}” had a surprise "
            "of at most "
        )
        within, beyond = scores[scores <= limits[label]], scores[scores > limits[label]]
        if not len(within):
            return f"{start}{amount(limits[label])}. No grade has so little, so it takes {chosen}."
        if not len(beyond):
            return f"{start}{amount(limits[label])}. Here, so does every grade."
        limit, nearest = amounts(limits[label], beyond.min())
        return f"{start}{limit}. Here that allows {chosen}; the next grade has {nearest}."


def claim_sentence(trial: Trial, method: str, beta: float) -> str:
    """Return what the method's intervals claimed and held; empty if it was not tried."""
    if method not in trial.claims:
        return ""
    claimed, held = trial.claims[method]
    start = f"On {trial.rows:,} held-out rows"
    if method != trial.method:
        setting = "" if beta == trial.beta else f", at β = {trial.beta:g},"
        return f"{start}{setting} its intervals claimed {claimed:.0%} and held {held:.0%}."
    if trial.limits is None:
        return _too_few(trial)
    if trial.edited:
        return "The promise is for the model's own bars, and these were edited."
    return f"{start} it held {held:.0%}. The promise is for rows on average, not for this one."


def _too_few(trial: Trial) -> str:
    return (
        f"The promise needs {2 * fewest_rows(trial.coverage):,} held-out rows and has "
        f"{trial.rows:,}, so it takes the whole scale."
    )
