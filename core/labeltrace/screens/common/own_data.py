"""The data set of the page "Your data", as the other screens see it. No state holds any of it."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from labeltrace.base.phrases import clipped
from labeltrace.data.columns.dataset import Dataset
from labeltrace.data.columns.row_finding import find_row, name_of_row
from labeltrace.experiments.feature_terms import FeatureTerms
from labeltrace.experiments.split import hold_out_a_third, where_held_out
from labeltrace.scenarios.fields import LONGEST_PARAGRAPH
from labeltrace.scenarios.scenario import Scenario
from labeltrace.scenarios.tree_scenario import TreeScenario
from labeltrace.screens.common.action import Action
from labeltrace.screens.common.controls import Note, Part, Text
from labeltrace.screens.common.memory import TabMemory

Value = TypeVar("Value")
SOURCE = "data"
"""Its id in the lists of trees and tables."""
FEWEST_ROWS = 6
ROW_FINDER = "Go to a row: name, id or number"
ROW_FINDER_HELP = "Part of a name or text will do. “row 7” is always the file's seventh."
GONE = "The file behind this row is not loaded. For its other rows, load it again on Your data."


class ReplayedRow(NamedTuple):
    """What is known of a row that an experiment opened, beyond its scenario."""

    text: str = ""
    terms: tuple[FeatureTerms, ...] = ()


class LostData(NamedTuple):
    """A file that the user loaded, and that the server no longer has."""

    name: str


def joined(texts: Iterable[str]) -> str:
    return clipped(" · ".join(filter(None, map(str.strip, texts))), LONGEST_PARAGRAPH)


@dataclass(frozen=True)
class OwnData:
    dataset: Dataset
    id: str
    """The same whenever the same file is read in the same way."""
    memory: TabMemory

    def cached(self, key: Hashable, make: Callable[[], Value]) -> Value:
        """Return a value that depends on this data and the key alone, such as a trained model."""
        return self.memory.cached((self.id, key), make)

    @property
    def title(self) -> str:
        return f"Your data: {clipped(self.dataset.name, 30)}"

    @property
    def can_be_split(self) -> bool:
        return len(self.dataset.Y) >= FEWEST_ROWS

    def title_of_row(self, place: int) -> str:
        return clipped(f"Row {self.dataset.row_number(place)} of {self.dataset.name}", 120)

    def text_of_row(self, place: int) -> str:
        return joined(cells[place] for cells in (self.dataset.texts or {}).values())

    def note_replay(self, scenario: Scenario, place: int, terms: tuple[FeatureTerms, ...]) -> None:
        row = ReplayedRow(self.text_of_row(place), terms)
        self.cached(_replay_key(scenario), lambda: row)

    def replayed(self, scenario: Scenario) -> ReplayedRow:
        return self.memory.find((self.id, _replay_key(scenario))) or ReplayedRow()

    def for_third(self, third: int) -> Dataset:
        """Return the data set with its words weighted by the rows that are not held out."""
        if not self.dataset.texts:
            return self.dataset
        training, _ = hold_out_a_third(len(self.dataset.Y), third)
        return self.cached(("words", third), lambda: self.dataset.fitted_on(training))

    def row_finder(self, place: int, third: int) -> list[Part]:
        """Return the box that goes to a row, and a note on the row that is shown."""
        name, number = name_of_row(self.dataset, place), self.dataset.row_number(place)
        remark = f"This is row {number} of your file{': ' if name else ''}{name}."
        if self.dataset.texts and not self.text_of_row(place):
            remark += " Its text is empty."
        if third:
            remark += " Another third of the rows is now held out, so the model has not seen it."
        return [Text(ROW_FINDER, "find_row", help=ROW_FINDER_HELP), Note(remark, "caption", "row")]

    def row_asked_for(self, action: Action) -> dict[str, int]:
        """Return the typed row, if any, as the fields `third` and `row`, from 1."""
        if not (typed := action.read(str).strip()):
            return {}
        third, row = where_held_out(len(self.dataset.Y), find_row(self.dataset, typed))
        return {"third": third, "row": row + 1}


def _replay_key(scenario: Scenario) -> Hashable:
    """Return a key that outlasts a change of searches, but not an edit of the numbers."""
    if isinstance(scenario, TreeScenario):
        return scenario.title, scenario.logistic and scenario.logistic.scores
    return scenario.title, scenario.table.rows
