"""A view of the page "Grade intervals"."""

from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from labeltrace.base.errors import InputError, quote
from labeltrace.base.names import checked_names
from labeltrace.base.ties import TOLERANCE
from labeltrace.data.samples.personality import QUESTIONS
from labeltrace.grades.judging.comparison import Comparison, compare
from labeltrace.grades.posteriors.checking import read_posteriors
from labeltrace.grades.posteriors.grade_table import GradeTable
from labeltrace.grades.searching.methods import MAX_BETA, parse_method
from labeltrace.scenarios.fields import Paragraph, Place, Record, Title
from labeltrace.scenarios.trial import Trial, trial_of


def board_methods(budget: int | None) -> list[str]:
    return ["point", "br", "greedy", "exact", *([] if budget is None else [f"budget:{budget}"])]


class Person(Record):
    """A held-out person of the questionnaire, counted from 1."""

    questions: tuple[str, ...]
    person: Annotated[int, Field(ge=1)]
    ordinal: bool = False

    @model_validator(mode="after")
    def _check(self) -> Self:
        for unknown in set(checked_names(self.questions, "question")) - set(QUESTIONS.values()):
            raise InputError(f"The questionnaire has no statement {quote(unknown)}.")
        return self


class Posteriors(Record):
    """A table, and the settings under which it is searched."""

    labels: tuple[str, ...] | None = None
    grades: tuple[str, ...] | None = None
    posteriors: tuple[tuple[Any, ...], ...]  # read_posteriors has better messages
    beta: Annotated[float, Field(ge=0, le=MAX_BETA)] = 1
    budget: int | None = None

    @cached_property
    def table(self) -> GradeTable:
        grades = None if self.grades is None else checked_names(self.grades, "grade")
        values = (value for row in self.posteriors for value in row)
        if any(isinstance(value, int) and value > 2**53 for value in values):
            raise InputError("The posteriors hold a number far too large for a probability.")
        scaled, labels = read_posteriors(self.posteriors, self.labels, grades)
        # Rescaling moves the last digits, so a row that needs none stays as it was saved.
        rows = [
            tuple(map(float, given if abs(sum(given) - 1) < TOLERANCE else row))
            for given, row in zip(self.posteriors, scaled, strict=True)
        ]
        numbered = tuple(str(number) for number in range(1, len(rows[0]) + 1))
        return GradeTable(labels, grades or numbered, tuple(rows))

    def compare(self, truth: tuple[int, ...] | None = None) -> Comparison:
        return compare(self.table, board_methods(self.budget), self.beta, truth)

    @model_validator(mode="after")
    def _check_table(self) -> Self:
        table = self.table
        parse_method(board_methods(self.budget)[-1], len(table.labels), len(table.grades))
        return self


class GradePlace(Place):
    replay: Literal["point", "br", "greedy", "exact", "budget", "coverage"] = "greedy"


class GradeScenario(GradePlace, Posteriors):
    KIND: ClassVar[str] = "intervals"
    PLACE: ClassVar[type[Place]] = GradePlace

    title: Title = ""
    lesson: Paragraph = ""
    text: Paragraph = ""
    """The example's own words."""
    truth: tuple[str, ...] | None = None
    """Each label's true grade, by name."""
    sample: Person | None = None
    before: Posteriors | None = None
    """What the outlines show."""
    pinned: bool = False
    with_point: bool = False
    """Whether the point prediction gets a lane."""
    trial: Trial | None = None
    """Where the posteriors come from a trained model."""

    @property
    def true_positions(self) -> tuple[int, ...] | None:
        return None if self.truth is None else tuple(map(self.table.grades.index, self.truth))

    def tried_on(self, posteriors: Any, truth: Any, row: int) -> Self:
        """Return a copy with a trial of its searches on held-out rows, of which it shows one."""
        methods = board_methods(self.budget)
        return self.but(trial=trial_of(posteriors, truth, row, methods, self.beta))

    @model_validator(mode="after")
    def _check(self) -> Self:
        labels, grades = self.table.labels, self.table.grades
        if self.truth is not None and len(self.truth) != len(labels):
            raise InputError(f'"truth" has {len(self.truth)} grades for {len(labels)} labels.')
        for unknown in set(self.truth or ()) - set(grades):
            raise InputError(f'"truth" has {quote(unknown)}, which is not one of the grades.')
        if self.trial and self.trial.limits is not None and len(self.trial.limits) != len(labels):
            raise InputError('"trial" must have a limit for each label.')
        if self.before and len(self.before.table.grades) != len(grades):
            raise InputError('"before" must have as many grades as the posteriors.')
        return self


def table_fields(table: GradeTable) -> dict[str, Any]:
    return {"labels": table.labels, "grades": table.grades, "posteriors": table.rows}
