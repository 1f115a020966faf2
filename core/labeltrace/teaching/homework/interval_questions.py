"""Which grades does greedy search add, and which intervals are best?"""

from dataclasses import dataclass
from itertools import accumulate, dropwhile

from labeltrace.base.errors import InputError
from labeltrace.base.ties import TOLERANCE
from labeltrace.display.intervals import feedback
from labeltrace.display.intervals.interval_words import amount, amounts, span, width_of
from labeltrace.grades.judging.referee import allocation_after, mass_of, right_moves
from labeltrace.grades.posteriors.grade_table import GradeTable
from labeltrace.grades.searching.allocation import Allocation
from labeltrace.grades.searching.events import Widened
from labeltrace.grades.searching.matrix import Interval
from labeltrace.grades.searching.run import search_intervals
from labeltrace.scenarios.grade_scenario import GradeScenario, Posteriors, table_fields
from labeltrace.scenarios.scenario import check_fits_page
from labeltrace.teaching.homework.question import Mark, stepwise
from labeltrace.teaching.homework.typed_intervals import Entry, read_intervals
from labeltrace.teaching.mistakes.intervals import mistakes_in_intervals, mistakes_in_widenings


def _written(table: GradeTable, label: int, interval: Interval) -> str:
    return f"{table.labels[label]} {span(interval, table.grades).replace('–', '-')}"


def _shown(mark: Mark, given: Posteriors, step: int, explanations: tuple[str, ...]) -> Mark:
    """Return the mark with its explanations and a view, unless no page can hold the posteriors.

    The view is at a step of greedy search. Step 0 shows every search's intervals.
    """
    view = GradeScenario(**table_fields(given.table), beta=given.beta, step=step)
    try:
        check_fits_page(view)
    except InputError:
        return mark
    return mark._replace(view=view, explanations=explanations)


@dataclass(frozen=True)
class Widenings:
    given: Posteriors
    topic = "The steps of greedy interval search"
    text = (
        "List the steps of greedy interval search (GML_nd), in order: each time, the label that "
        "is widened and its new interval. Leave out the starting grades."
    )
    form = "B 2-3, A 4-5, B 1-3, …"

    @property
    def words(self) -> tuple[str, ...]:
        return (*self.given.table.labels, *self.given.table.grades, "none", "nothing")

    def solution(self) -> str:
        table = self.given.table
        events = search_intervals(table.rows, "greedy", self.given.beta).events
        steps = [_written(table, e.label, e.interval) for e in events if isinstance(e, Widened)]
        return ", ".join(steps) or "none"

    def mark(self, answer: str) -> Mark:
        table = self.given.table
        try:
            entries = read_intervals(answer, table)
        except InputError as error:
            return Mark(doubt=str(error))
        try:
            steps = self._steps(entries)
        except InputError as error:  # BR_nd's intervals may well hold a single grade
            named = [(label, interval) for label, interval in entries if label is not None]
            return self._explained(Mark(doubt=str(error)), named if named == entries else [])
        state, n_right, mistake = allocation_after(table, self.given.beta, []), 0, ""
        held: dict[int, Interval] = {}
        for widened, interval in steps:
            if mistake := self._objection(state, widened, interval):
                held = dict(enumerate(state.intervals())) | {widened: interval}
                break
            state.widen(widened)
            n_right += 1
        if not mistake and right_moves(state) != [None]:
            mistake = feedback.mistake(table, state, None)
        held = held or dict(enumerate(state.intervals()))
        n_steps = n_right
        while (label := right_moves(state)[0]) is not None:
            state.widen(label)
            n_steps += 1
        mark = stepwise(n_right, n_steps, mistake)
        if mistake:
            mark = self._explained(mark._replace(intervals=tuple(held.values())), steps)
        if any(entry.label is None for entry in entries):
            return mark.doubted(f"Not every interval has its label, as in {self.form}")
        return mark

    def _explained(self, mark: Mark, steps: list[tuple[int, Interval]]) -> Mark:
        found = mistakes_in_widenings(self.given.table, self.given.beta, steps) if steps else ()
        return _shown(mark, self.given, mark.n_right + 2, found)

    def _steps(self, entries: list[Entry]) -> list[tuple[int, Interval]]:
        """In "A: 2-3, 2-4", a label holds until the next."""
        table, steps = self.given.table, []
        labelled = accumulate(
            entries, lambda last, new: new._replace(label=last.label) if new.label is None else new
        )
        for label, interval in dropwhile(self._is_start, labelled):
            if label is None:
                written = span(interval, table.grades)
                raise InputError(f"{written} needs its label, as in {self.form}")
            if width_of(interval) == 1:
                written = _written(table, label, interval)
                raise InputError(f"{written} is a single grade, not a widened interval.")
            steps.append((label, interval))
        return steps

    def _is_start(self, entry: Entry) -> bool:
        label, (first, last) = entry
        rows = self.given.table.rows
        return (
            label is not None
            and first == last
            and rows[label][first] >= max(rows[label]) - TOLERANCE
        )

    def _objection(self, state: Allocation, label: int, interval: Interval) -> str:
        table = self.given.table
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
    topic = "The best intervals"
    text = "Give each label the interval with which the expected F is highest."
    form = "A 1, B 2-3, C 3-5"

    @property
    def words(self) -> tuple[str, ...]:
        return (*self.given.table.labels, *self.given.table.grades)

    def solution(self) -> str:
        table = self.given.table
        best = search_intervals(table.rows, "exact", self.given.beta).intervals
        return ", ".join(_written(table, label, interval) for label, interval in enumerate(best))

    def mark(self, answer: str) -> Mark:
        """Labels have no order, so each right one counts."""
        try:
            given = self._read(answer)
        except InputError as error:
            return Mark(doubt=str(error))
        labels = range(len(self.given.table.labels))
        objections = [self._objection(label, given.get(label)) for label in labels]
        mark = Mark(objections.count(""), len(objections), next(filter(None, objections), ""))
        if not mark.mistake:
            return mark
        if len(given) < len(labels):
            return _shown(mark, self.given, 0, ())
        intervals = [given[label] for label in labels]
        found = mistakes_in_intervals(self.given.table, self.given.beta, intervals)
        return _shown(mark._replace(intervals=tuple(intervals)), self.given, 0, found)

    def _read(self, answer: str) -> dict[int, Interval]:
        names, entries = self.given.table.labels, read_intervals(answer, self.given.table)
        if len(entries) != len(names) and any(entry.label is None for entry in entries):
            raise InputError(
                f"It is not clear which label each interval is for: write {self.form}."
            )
        given: dict[int, Interval] = {}
        for position, (named, interval) in enumerate(entries):
            label = position if named is None else named
            if given.setdefault(label, interval) != interval:
                raise InputError(f"{names[label]} has more than one interval.")
        return given

    def _objection(self, label: int, interval: Interval | None) -> str:
        """An answer is optimal exactly when, at the optimum's price, no label could do better."""
        table, name = self.given.table, self.given.table.labels[label]
        if interval is None:
            return f"{name} has no interval."
        optimum = search_intervals(table.rows, "exact", self.given.beta)
        price = optimum.expected_f / (1 + self.given.beta**2)
        pair = (interval, optimum.intervals[label])
        mine, most = (mass_of(table, label, each) - price * width_of(each) for each in pair)
        if mine >= most - TOLERANCE:
            return ""
        spans, left = [span(each, table.grades) for each in pair], amounts(mine, most)
        return (
            f"{name} should be {spans[1]}, not {spans[0]}: at the optimum's price of "
            f"{amount(price)} a "
            f"grade, mass − price × width is {left[1]} against {left[0]}."
        )
