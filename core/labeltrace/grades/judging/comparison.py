"""Several interval searches of one table."""

from collections.abc import Sequence
from dataclasses import dataclass

from labeltrace.grades.judging.scores import IntervalScores, score_intervals
from labeltrace.grades.posteriors.grade_table import GradeTable
from labeltrace.grades.searching.matrix import BestIntervals, Interval
from labeltrace.grades.searching.run import search_intervals
from labeltrace.grades.searching.trace import IntervalTrace


@dataclass(frozen=True)
class Comparison:
    table: GradeTable
    traces: tuple[IntervalTrace, ...]
    optimum: IntervalTrace
    truth: tuple[int, ...] | None = None
    """Positions on the scale."""

    @property
    def beta(self) -> float:
        return self.optimum.beta

    @property
    def matrix(self) -> BestIntervals:
        return self.optimum.matrix

    @property
    def price(self) -> float:
        """Return the price of a grade at the optimum."""
        return self.optimum.expected_f / (1 + self.beta**2)

    def trace(self, name: str) -> IntervalTrace | None:
        return next((t for t in self.traces if t.method.partition(":")[0] == name), None)

    def scores(self, intervals: Sequence[Interval]) -> IntervalScores | None:
        if self.truth is None:
            return None
        return score_intervals(self.truth, intervals, range(len(self.table.grades)), self.beta)


def compare(
    table: GradeTable, methods: Sequence[str], beta: float, truth: tuple[int, ...] | None = None
) -> Comparison:
    traces = {
        method: search_intervals(table.rows, method, beta, labels=table.labels)
        for method in dict.fromkeys([*methods, "exact"])
    }
    return Comparison(table, tuple(traces[method] for method in methods), traces["exact"], truth)
