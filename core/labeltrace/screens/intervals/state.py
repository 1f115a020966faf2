"""What the page "Grade intervals" remembers."""

from typing import Annotated, Any, Self

from pydantic import Field

from labeltrace.scenarios.fields import Record
from labeltrace.scenarios.grade_scenario import GradeScenario, Person
from labeltrace.screens.common.screen import State
from labeltrace.screens.intervals.board import budget_within


class DataRow(Record):
    """A held-out row of the user's data, counted from 1."""

    data: str
    labels: tuple[str, ...] = ()
    row: Annotated[int, Field(ge=1)] = 1
    ordinal: bool = False
    third: Annotated[int, Field(ge=0, le=2)] = 0
    """Which third of the rows is held out."""


class Settings(Record):
    beta: float = 1
    budget: int | None = None


class BoardState(State):
    scenario: GradeScenario
    original: GradeScenario | None = None
    """What Reset brings back; none before the first edit."""
    original_work: str = ""
    data_row: DataRow | None = None
    """Where the table came from, if from the user's data."""
    person: Person | None = None
    """The questionnaire as it was left."""
    reading: str = ""
    """How a pasted table was understood, until the next change."""
    own_settings: Settings | None = None
    """Set aside while a replayed row, a link or a file shows its own."""

    def showing(self, table: GradeScenario, **changes: Any) -> Self:
        """Return the state that shows another table, under the same β and budget."""
        budget = budget_within(self.scenario.budget, table.table)
        scenario = table.but(beta=self.scenario.beta, budget=budget)
        fresh = {
            "scenario": scenario,
            "work": "",
            "original": None,
            "original_work": "",
            "data_row": None,
            "reading": "",
        }
        return self.but(**fresh | changes)
