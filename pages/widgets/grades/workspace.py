"""One table as a user works on it: its history, and the state that changes are compared with."""

from dataclasses import dataclass, field
from typing import NamedTuple

from labeltrace.base.errors import InputError
from labeltrace.grades.judging.comparison import Comparison, compare
from labeltrace.grades.posteriors.grade_table import GradeTable
from labeltrace.scenarios.grade_scenario import GradeScenario, Person, posteriors_of
from labeltrace.scenarios.scenario import MAX_BOARD_LABELS, MAX_GRADES

UNDO_DEPTH = 100


class Version(NamedTuple):
    table: GradeTable
    truth: tuple[int, ...] | None


@dataclass
class Workspace:
    title: str
    lesson: str
    original: Version
    person: Person | None = None
    history: list[Version] = field(default_factory=list)
    keeps_shape: bool = False
    """An exercise allows no other labels or grades."""
    pinned: bool = False
    before: Comparison | None = None
    """What the outlines show."""
    shown: Comparison | None = None
    _gesture: str | None = None
    _gesture_shown: str | None = None

    @property
    def version(self) -> Version:
        return self.history[-1] if self.history else self.original

    @property
    def table(self) -> GradeTable:
        return self.version.table

    @property
    def is_reshaped(self) -> bool:
        """A lesson holds only while the table has the labels and grades that it speaks of."""
        first = self.original.table
        return (self.table.labels, self.table.grades) != (first.labels, first.grades)

    @property
    def heading(self) -> dict[str, str]:
        if not self.is_reshaped:
            return {"title": self.title, "lesson": self.lesson}
        first, now = self.original, self.version
        lost = "It has no true grades to score against. " if first.truth and not now.truth else ""
        return {"title": "Your own table", "lesson": f"{lost}Reset brings back “{self.title}”."}

    def scenario(self, shown: Comparison) -> GradeScenario:
        truth, kept = self.version.truth, not self.is_reshaped
        return GradeScenario(
            **posteriors_of(shown).model_dump(),
            title=self.heading["title"],
            lesson=self.lesson if kept else "",
            truth=tuple(self.table.grades[grade] for grade in truth) if truth else None,
            sample=self.person if kept else None,
            before=posteriors_of(self.before) if self.before else None,
            pinned=self.pinned,
        )

    def restore(self, scenario: GradeScenario) -> None:
        self._gesture, self.shown = None, None
        self._remember(Version(scenario.table, scenario.true_positions))
        self.before = scenario.before.compare() if scenario.before else None
        self.pinned = scenario.pinned and self.before is not None

    def change(self, table: GradeTable, *, keeps_truth: bool = True) -> None:
        if self.keeps_shape and (len(table.labels), table.grades) != (
            len(self.table.labels),
            self.table.grades,
        ):
            raise InputError("Only the bars can be changed here.")
        for count, noun, most in [
            (len(table.labels), "labels", MAX_BOARD_LABELS),
            (len(table.grades), "grades", MAX_GRADES),
        ]:
            if count > most:
                raise InputError(f"The page holds up to {most} {noun}, and this makes {count}.")
        self._remember(Version(table, self._truth_for(table) if keeps_truth else None))

    def begin(self, gesture: str | None) -> None:
        """Key presses on one bar are one gesture: each replaces the last, as one step to undo."""
        if gesture is not None and gesture == self._gesture and self.history:
            self.history.pop()
        self._gesture = gesture

    def undo(self) -> None:
        del self.history[-1:]

    def reset(self) -> None:
        self._remember(self.original)

    def toggle_pin(self) -> None:
        self.pinned = not self.pinned
        self.before = self.before or self.shown

    def search(self, methods: list[str], beta: float) -> Comparison:
        """Search the present table. If its numbers changed, the last result becomes the outline."""
        now, last = compare(self.table, methods, beta, self.version.truth), self.shown
        continuing = self._gesture is not None and self._gesture == self._gesture_shown
        if last and _numbers(last) != _numbers(now):
            same_setting = _numbers(last)[1:] == _numbers(now)[1:]
            if not self.pinned and not (continuing and same_setting):
                self.before = last
        if self.before and len(self.before.table.grades) != len(self.table.grades):
            self.before, self.pinned = None, False
        self.shown, self._gesture_shown = now, self._gesture
        return now

    def _remember(self, version: Version) -> None:
        if version != self.version or self._gesture:
            self.history.append(version)
            del self.history[:-UNDO_DEPTH]

    def _truth_for(self, table: GradeTable) -> tuple[int, ...] | None:
        """The true grades survive any change that leaves every label with one."""
        old, truth = self.version
        if truth is None or len(table.grades) != len(old.grades):
            return None
        if set(table.labels) <= set(old.labels):
            return tuple(truth[old.labels.index(name)] for name in table.labels)
        return truth if len(table.labels) == len(old.labels) else None


def _numbers(comparison: Comparison) -> tuple[object, ...]:
    return comparison.table.rows, comparison.beta, [trace.method for trace in comparison.traces]
