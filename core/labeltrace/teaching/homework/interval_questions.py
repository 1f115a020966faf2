"""Which grades does greedy search add, and which intervals are best?"""

from dataclasses import dataclass
from itertools import dropwhile

from labeltrace.base.ties import TOLERANCE
from labeltrace.display.intervals import feedback
from labeltrace.display.intervals.interval_words import amount, amounts, span, width_of
from labeltrace.grades.judging.referee import allocation_after, mass_of, right_moves
from labeltrace.grades.posteriors.grade_table import GradeTable
from labeltrace.grades.searching.allocation import Allocation
from labeltrace.grades.searching.events import Widened
from labeltrace.grades.searching.matrix import Interval
from labeltrace.grades.searching.run import search_intervals
from labeltrace.scenarios.grade_scenario import Posteriors
from labeltrace.teaching.homework.question import Mark, stepwise
from labeltrace.teaching.homework.typed_intervals import Entry, read_intervals


def _written(table: GradeTable, label: int, interval: Interval) -> str:
    return f"{table.labels[label]} {span(interval, table.grades).replace('–', '-')}"


@dataclass(frozen=True)
class Widenings:
    given: Posteriors
    text = (
        "List the steps of greedy interval search (GML_nd), in order: each time, the label that "
        "is widened and its new interval. Leave out the starting grades."
    )
    form = "B 2-3, A 4-5, B 1-3, …"

    def solution(self) -> str:
        table = self.given.table
        events = search_intervals(table.rows, "greedy", self.given.beta).events
        steps = [_written(table, e.label, e.interval) for e in events if isinstance(e, Widened)]
        return ", ".join(steps) or "none"

    def mark(self, answer: str, student: str) -> Mark:
        table = self.given.table
        entries, mistake = read_intervals(answer, table)
        state, n_right = allocation_after(table, self.given.beta, []), 0
        for entry in dropwhile(self._is_start, entries):
            if objection := self._objection(state, entry):
                mistake = objection
                break
            assert entry.label is not None, "that is an objection"
            state.widen(entry.label)
            n_right += 1
        if not mistake and right_moves(state) != [None]:
            mistake = feedback.mistake(table, state, None)
        n_steps = n_right
        while (label := right_moves(state)[0]) is not None:
            state.widen(label)
            n_steps += 1
        return stepwise(n_right, n_steps, mistake)

    def _is_start(self, entry: Entry) -> bool:
        label, (first, last) = entry
        rows = self.given.table.rows
        return (
            label is not None
            and first == last
            and rows[label][first] >= max(rows[label]) - TOLERANCE
        )

    def _objection(self, state: Allocation, entry: Entry) -> str:
        table, (label, interval) = self.given.table, entry
        if label is None:
            return f"{span(interval, table.grades)} needs its label, as in {self.form}"
        if label not in right_moves(state):
            return feedback.mistake(table, state, label)
        width = int(state.widths[label]) + 1
        best = state.best.interval(label, width)
        mine, most = mass_of(table, label, interval), mass_of(table, label, best)
        if width_of(interval) == width and mine >= most - TOLERANCE:
            return ""
        return (
            f"{table.labels[label]} is right, but its best interval of {width} grades is "
            f"{span(best, table.grades)} ({amount(most)}), not {span(interval, table.grades)} "
            f"({amount(mine)})."
        )


@dataclass(frozen=True)
class BestIntervals:
    given: Posteriors
    text = "Give each label the interval with which the expected F is highest."
    form = "A 1, B 2-3, C 3-5"

    def solution(self) -> str:
        table = self.given.table
        best = search_intervals(table.rows, "exact", self.given.beta).intervals
        return ", ".join(_written(table, label, interval) for label, interval in enumerate(best))

    def mark(self, answer: str, student: str) -> Mark:
        """Labels have no order, so each right one counts."""
        table = self.given.table
        entries, fault = read_intervals(answer, table)
        given: dict[int, list[Interval]] = {}
        for position, (label, interval) in enumerate(entries):
            given.setdefault(position if label is None else label, []).append(interval)
        objections = [
            self._objection(label, given.get(label, [])) for label in range(len(table.labels))
        ]
        if not fault and max(given, default=0) >= len(table.labels):
            fault = f"There are {len(entries)} intervals for {len(table.labels)} labels."
        n_right = objections.count("")
        mistake = fault or next(filter(None, objections), "")
        if fault and n_right == len(objections):  # the fault must cost something
            return Mark(n_right, n_right + 1, mistake)
        return Mark(n_right, len(objections), mistake)

    def _objection(self, label: int, intervals: list[Interval]) -> str:
        """An answer is optimal exactly when, at the optimum's price, no label could do better."""
        table, name = self.given.table, self.given.table.labels[label]
        if len(intervals) != 1:
            return f"{name} needs one interval, and has {len(intervals)}."
        optimum = search_intervals(table.rows, "exact", self.given.beta)
        price = optimum.expected_f / (1 + self.given.beta**2)
        pair = (intervals[0], optimum.intervals[label])
        mine, most = (mass_of(table, label, each) - price * width_of(each) for each in pair)
        if mine >= most - TOLERANCE:
            return ""
        spans, left = [span(each, table.grades) for each in pair], amounts(mine, most)
        return (
            f"{name} should be {spans[1]}, not {spans[0]}: at the optimum's price of "
            f"{amount(price)} a "
            f"grade, mass − price × width is {left[1]} against {left[0]}."
        )
