"""What the screen "Live class" remembers."""

from typing import Annotated, Literal

from pydantic import Field

from labeltrace.scenarios.fields import Count, Tokens
from labeltrace.scenarios.tree_scenario import TreeScenario
from labeltrace.screens.common.screen import State
from labeltrace.screens.pages import CLASSROOM_PAGES


class LiveState(State):
    activity: Literal["", "next_node", "class_search", "ratings"] = ""
    run: Count = 0
    """Tells this run of an activity from earlier ones, whose votes stay their own."""
    is_revealed: bool = False

    scenario: TreeScenario | None = None
    came_from: str = ""
    """The page on which the activity was started. Some stored states have "trees" for the first."""
    panel: Count = 0
    n_explored: Count = 1
    taken: Annotated[tuple[Tokens, ...], Field(max_length=500)] = ()
    """The nodes that the class has explored, after the root."""

    things: tuple[str, ...] = ()
    record: str = ""
    """The item of My work that is shown when there is no activity."""

    @property
    def page(self) -> str:
        return self.came_from if self.came_from in CLASSROOM_PAGES else ""
