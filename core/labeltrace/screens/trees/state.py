"""What the page "Search trees" remembers."""

from typing import Annotated, Any, Self

from pydantic import Field

from labeltrace.base.errors import InputError
from labeltrace.chains.searching.methods import parse_method
from labeltrace.scenarios.fields import Paragraph, Record
from labeltrace.scenarios.scenario import MAX_PANELS
from labeltrace.scenarios.tree_scenario import (
    DEFAULT_METHODS,
    MAX_SEED,
    ChainRow,
    RandomChain,
    SampleRow,
    TreeScenario,
)
from labeltrace.scenarios.words import Words
from labeltrace.screens.common.screen import State

_SETTINGS = ("methods", "max_nodes", "unfolded", "show_evaluations", "show_costs")

Searches = Annotated[tuple[str, ...], Field(min_length=1, max_length=MAX_PANELS)]


class RandomSettings(Record):
    """The settings of a random tree."""

    uncertainty: Annotated[float, Field(ge=0, le=1)] = 0.6
    seed: Annotated[int, Field(ge=0, le=MAX_SEED)] = 0


class DataRow(ChainRow):
    data: str
    """The id of the user's data."""
    third: Annotated[int, Field(ge=0, le=2)] = 0
    """Which third of the rows is held out."""
    sentence: Paragraph = ""
    """Typed in place of the row's text."""


class TreeState(State):
    scenario: TreeScenario
    """Its methods are those of the `searches` that can be read."""
    searches: Searches = DEFAULT_METHODS
    """As typed, so some may be wrong; such a panel says why."""
    own_searches: Searches | None = None
    """Set aside while a worked tree, a replayed row or a link shows its own."""
    data_row: DataRow | None = None
    """Where the scenario came from, if from the user's data."""
    samples: dict[str, SampleRow] = Field(default={})
    """Each sample as it was left."""
    deep: RandomChain = RandomChain(n_labels=50, uncertainty=0.3, seed=0)
    model_words: Words | None = None
    """The language model and its prompt, as they were left."""
    dice: RandomSettings = RandomSettings()
    dropped: dict[str, float] = Field(default={})
    """The user's tree before labels were dropped, for when they are added again."""

    def showing(self, tree: TreeScenario, **changes: Any) -> Self:
        """Return the state that shows another tree, under the same searches."""
        settings = {name: getattr(self.scenario, name) for name in _SETTINGS}
        fresh = {"scenario": tree.but(**settings), "work": "", "data_row": None, "dropped": {}}
        left = self.scenario.words if self.scenario.language_model else self.model_words
        return self.but(**fresh | changes, model_words=left)

    def searching(
        self, searches: tuple[str, ...], own_searches: tuple[str, ...] | None = None
    ) -> Self:
        scenario = self.scenario.but(methods=tuple(filter(is_method, searches)))
        return self.but(scenario=scenario, searches=searches, own_searches=own_searches)


def is_method(text: str) -> bool:
    try:
        parse_method(text)
    except InputError:
        return False
    return True
