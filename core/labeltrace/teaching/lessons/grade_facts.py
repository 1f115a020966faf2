"""What a lesson can say about posteriors. Each public method is a placeholder of the same name."""

from labeltrace.base.errors import InputError, quote
from labeltrace.base.phrases import listing
from labeltrace.base.ties import TOLERANCE
from labeltrace.display.intervals.interval_words import amount, span, width_of
from labeltrace.display.intervals.promised import Promised
from labeltrace.display.intervals.valleys import explain_greedy
from labeltrace.grades.searching import promise
from labeltrace.grades.searching.events import Priced, Widened
from labeltrace.grades.searching.run import search_intervals
from labeltrace.grades.searching.trace import IntervalTrace
from labeltrace.scenarios.grade_scenario import GradeScenario


class GradeFacts:
    def __init__(self, scenario: GradeScenario) -> None:
        self._scenario, self._table = scenario, scenario.table

    def interval(self, method: str, label: str) -> str:
        return span(self._trace(method).intervals[self._label(label)], self._table.grades)

    def width(self, method: str, label: str) -> int:
        return width_of(self._trace(method).intervals[self._label(label)])

    def holds(self, method: str, label: str) -> str:
        """Return the probability of that label's interval."""
        first, last = self._trace(method).intervals[self._label(label)]
        return amount(sum(self._table.rows[self._label(label)][first : last + 1]))

    def bid(self, method: str, label: str) -> str:
        """Return what one more grade would add to that interval."""
        width = self.width(method, label)
        full = width == len(self._table.grades)
        return amount(0 if full else self._search("point").matrix.gain(self._label(label), width))

    def f(self, method: str) -> str:
        return f"{self._trace(method).expected_f:.4f}"

    def size(self, method: str) -> int:
        return self._trace(method).size

    def mass(self, method: str) -> str:
        return amount(self._trace(method).mass)

    def price(self, method: str) -> str:
        """Return the price of a grade at that method's answer."""
        return amount(self._trace(method).expected_f / (1 + self._scenario.beta**2))

    def optimal(self, method: str) -> str:
        gap = self._trace("exact").expected_f - self._trace(method).expected_f
        return "no" if gap > TOLERANCE else "yes"

    def first_widened(self) -> str:
        widened = (e.label for e in self._search("greedy").events if isinstance(e, Widened))
        return next((self._table.labels[label] for label in widened), "none")

    def passes(self) -> int:
        return sum(isinstance(event, Priced) for event in self._search("exact").events)

    def verdict(self) -> str:
        return explain_greedy(self._scenario.compare(), self._search("greedy")).sentence

    def claimed(self, method: str) -> str:
        """Return the coverage that a trained model's intervals claimed on held-out rows."""
        return f"{self._claim(method)[0]:.0%}"

    def held(self, method: str) -> str:
        return f"{self._claim(method)[1]:.0%}"

    def missed(self, method: str) -> str:
        """Return the labels whose true grade lies outside its interval."""
        return listing([f"“{name}”" for name in self._missed(method)] or ["no label"])

    def holds_all(self, method: str) -> str:
        return "no" if self._missed(method) else "yes"

    def _missed(self, method: str) -> list[str]:
        if (truth := self._scenario.true_positions) is None:
            raise InputError("The view has no true grades.")
        cells = zip(self._table.labels, self._trace(method).intervals, truth, strict=True)
        return [name for name, (first, last), true in cells if not first <= true <= last]

    def _claim(self, method: str) -> tuple[float, float]:
        trial, name = self._scenario.trial, self._trace(method).method
        if trial is None or name not in trial.claims:
            raise InputError(f"The view has no trial of {quote(method)} on held-out rows.")
        return trial.claims[name]

    def _trace(self, method: str) -> IntervalTrace | Promised:
        if method == promise.NAME and self._scenario.trial:
            return Promised(self._scenario.compare(), self._scenario.trial)
        return self._search(method)

    def _search(self, method: str) -> IntervalTrace:
        table = self._table
        return search_intervals(table.rows, method, self._scenario.beta, labels=table.labels)

    def _label(self, name: str) -> int:
        if name not in self._table.labels:
            raise InputError(f"The view has no label {quote(name)}.")
        return self._table.labels.index(name)
