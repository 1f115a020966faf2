"""A user's uploaded data, which a host may lend to the screens. No state holds any of it."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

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


def joined(texts: Iterable[str]) -> str:
    return clipped(" · ".join(filter(None, map(str.strip, texts))), LONGEST_PARAGRAPH)


@dataclass(frozen=True)
class OwnData:
    dataset: Dataset
    id: str
    """The same whenever the same file is read in the same way."""
    kept: Callable[[str, Hashable, Callable[[], Any]], Any]
    """Given a slot, a key and a way to make a model, returns it from this user's own cache."""
    _replays: dict[Hashable, ReplayedRow] = field(default_factory=dict)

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
        self._replays[_replay_key(scenario)] = ReplayedRow(self.text_of_row(place), terms)

    def replayed(self, scenario: Scenario) -> ReplayedRow:
        return self._replays.get(_replay_key(scenario), ReplayedRow())

    def for_third(self, third: int) -> Dataset:
        """With its words weighted by the rows that are not held out."""
        if not self.dataset.texts:
            return self.dataset
        training, _ = hold_out_a_third(len(self.dataset.Y), third)
        data: Dataset = self.kept("words", third, lambda: self.dataset.fitted_on(training))
        return data

    def row_finder(self, place: int, third: int) -> list[Part]:
        """For the row that is shown."""
        name, number = name_of_row(self.dataset, place), self.dataset.row_number(place)
        remark = f"This is row {number} of your file{': ' if name else ''}{name}."
        if self.dataset.texts and not self.text_of_row(place):
            remark += " Its text is empty."
        if third:
            remark += " Another third of the rows is now held out, so the model has not seen it."
        return [Text(ROW_FINDER, "find_row", help=ROW_FINDER_HELP), Note(remark, "caption", "row")]

    def row_asked_for(self, action: Action) -> dict[str, int]:
        """As the fields `third` and `row`, from 1; none if nothing was typed."""
        if not (typed := action.read(str).strip()):
            return {}
        third, row = where_held_out(len(self.dataset.Y), find_row(self.dataset, typed))
        return {"third": third, "row": row + 1}


def _replay_key(scenario: Scenario) -> Hashable:
    """It outlasts a change of searches, but not an edit of the numbers."""
    if isinstance(scenario, TreeScenario):
        return scenario.title, scenario.logistic and scenario.logistic.scores
    return scenario.title, scenario.table.rows
