"""What a screen must be able to do."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

import numpy as np
from pydantic import BaseModel

from labeltrace.base.errors import InputError
from labeltrace.scenarios.fields import Record
from labeltrace.scenarios.scenario import Scenario
from labeltrace.screens.common.action import Action
from labeltrace.screens.common.history import Storage
from labeltrace.screens.common.live_class import LiveClass
from labeltrace.screens.common.memory import TabMemory
from labeltrace.screens.common.own_data import LostData, OwnData
from labeltrace.screens.common.view import View
from labeltrace.screens.common.work import Content, Item, ItemDraft, Work

NEW = "new"
"""As a state's `work`, this asks for a new item."""
WORK_SOURCE = "work:"
OPENED = "opened"
"""In a list of sources, what is shown and is none of the others."""
Query = Mapping[str, str]
Link = Callable[[str, str], str]
"""Given a page and a query, the address at which others can open it."""


class State(Record):
    work: str = ""
    """The id of the item in "My work" that this shows. An edit changes that item too."""


class UiState(BaseModel):
    """What the user is looking at just now. None of it outlives the page."""

    place: dict[str, Any] = {}
    """Where the player stands."""
    comparing: bool = False
    """Whether they have scrolled to what lies under the player."""
    dialog: str = ""
    choices: dict[str, Any] = {}
    """The values of local controls."""
    scene: str = ""
    """The fingerprint of the scene that the browser has, which need not be sent again."""
    storage_fault: str = ""
    may_lose_work: bool = False
    """Whether there is unexported work that the browser has not promised to keep."""
    is_large: bool = False
    """Whether the screen is so large that all text is enlarged."""

    def choice(self, name: str, options: Any, usual: str) -> str:
        chosen = self.choices.get(name)
        return chosen if isinstance(chosen, str) and chosen in options else usual


class Address(NamedTuple):
    page: str
    query: Query


class Download(NamedTuple):
    name: str
    content: str | bytes


@dataclass
class Context:
    """What a screen may use beside its state, and what it may ask for beside the next one."""

    storage: Storage
    work: Work
    ui: UiState
    rng: np.random.Generator
    link: Link
    live: LiveClass
    tab_memory: TabMemory | None = None
    """Only a server has one."""
    load_data: Callable[["Context"], OwnData | LostData | None] | None = None
    runs_code: bool = False
    """Whether the browser can get the Python that runs a user's program. No server runs one."""
    download_python: Callable[[], object] | None = None
    """Fetches that Python to the server. Only the user of that machine may ask for it."""
    job: str = ""
    """A program for the browser to run."""
    is_private: bool = False
    """Whether the user sits at the server's own machine, and no class shares it."""
    downloads: list[Download] = field(default_factory=list)
    opening: Scenario | Address | None = None
    """A scenario to open on its own page, or an address to go to, after this action."""
    warning: str = ""
    """A message about an action that was done only in part."""

    @property
    def memory(self) -> TabMemory:
        if self.tab_memory is None:
            raise InputError("That needs the full app.")
        return self.tab_memory

    @property
    def data(self) -> OwnData | None:
        """The data set that is loaded on the page "Your data", if any."""
        return self._loaded if isinstance(self._loaded, OwnData) else None

    @property
    def lost_data(self) -> LostData | None:
        return self._loaded if isinstance(self._loaded, LostData) else None

    def refresh_data(self) -> None:
        """Look the data up anew on its next use, since an action may have changed it."""
        vars(self).pop("_loaded", None)

    @cached_property
    def _loaded(self) -> OwnData | LostData | None:
        return self.load_data(self) if self.load_data else None


S = TypeVar("S", bound=State)


class Screen(ABC, Generic[S]):
    name: str
    other_names: ClassVar[tuple[str, ...]] = ()
    """Further activities in an address that lead here."""
    page: str
    """Its path in the address. The screens of one page are its activities."""
    title: str
    noun: ClassVar[str] = ""
    """What "My work" calls its items."""
    state_type: type[S]
    file_kind: ClassVar[str] = ""
    """The kind of file that `from_file` takes."""
    is_stored: ClassVar[bool] = True
    """If not, its states never leave the memory of the page."""
    can_undo: ClassVar[bool] = True

    navigation_actions: ClassVar[frozenset[str]] = frozenset()
    """Actions that lead elsewhere, so that the browser's Back returns from them."""
    skipped_by_undo: ClassVar[frozenset[str]] = frozenset()
    """Actions that Undo skips."""
    clearing_undo: ClassVar[frozenset[str]] = frozenset()
    """Actions that Undo cannot go past."""

    @abstractmethod
    def start(self, context: Context) -> S: ...

    @abstractmethod
    def act(self, state: S, action: Action, context: Context) -> S:
        """Return the next state. Raise `InputError` to refuse the action and change nothing."""

    @abstractmethod
    def view(self, state: S, context: Context) -> View: ...

    def page_of(self, state: S, context: Context) -> str:
        """Return the page that the address names and the navigation marks."""
        return self.page

    def address(self, state: S, context: Context) -> Query | None:
        """Return the query that names this view, or None if the view is too big for an address."""
        return {}

    def from_address(self, query: Query, present: S, context: Context) -> S:
        return present

    def from_file(self, document: object, present: S, context: Context) -> S:
        raise NotImplementedError

    def to_item(self, state: S) -> ItemDraft:
        """Return what "My work" saves of a state that has a `work`."""
        raise NotImplementedError

    def from_item(self, id_: str, item: Item, present: S, context: Context) -> S:
        raise NotImplementedError

    def showing_item(self, id_: str, present: S, context: Context) -> S:
        if present.work == id_ and self.saved_name(present, context):
            return present
        return self.from_item(id_, context.work.item(id_), present, context)

    def check(self, content: Content) -> None:
        """Raise `InputError` for an imported item that `from_item` could not open."""
        raise NotImplementedError

    def shown_scenario(self, state: S, context: Context) -> Scenario | None:
        """Return what the player shows, at its place, if a live class may follow it."""
        return None

    def revisited(self, state: S, left: S) -> S:
        """Adjust a state that Undo or Redo has brought back. `left` was shown until now."""
        return state

    def saved_name(self, state: S, context: Context) -> str:
        """Return the name of the item in "My work" that holds just what is shown, or else ""."""
        is_saved = state.work and context.work.holds(state.work, self.to_item(state).content)
        return context.work.item(state.work).name if is_saved else ""


class SourceScreen(Screen[S]):
    """A screen that lists the user's own items among what it can show."""

    def from_work_source(self, source: str, present: S, context: Context) -> S:
        return self.showing_item(source.removeprefix(WORK_SOURCE), present, context)

    def work_sources(self, context: Context) -> dict[str, str]:
        """Return the titles of the user's items, sorted by name so that an edit moves none."""
        items = sorted(context.work.items(self.name).items(), key=lambda pair: pair[1].name)
        return {work_source(id_): item.name for id_, item in items}


class ScenarioScreen(SourceScreen[S]):
    """A screen whose view is a scenario, and so can be shared. `file_kind` is the scenario's."""

    @abstractmethod
    def scenario(self, state: S, context: Context, place: Mapping[str, Any]) -> Scenario: ...

    @abstractmethod
    def from_scenario(self, scenario: Any, query: Query, present: S, context: Context) -> S:
        """Return the state that shows a scenario. `query` is the rest of its address, if any."""

    def shown_scenario(self, state: S, context: Context) -> Scenario:
        return self.scenario(state, context, context.ui.place)

    def private_text(self, state: S, context: Context) -> str:
        """Return text that is shown, but is left out of the scenario unless the user agrees."""
        return ""


def work_source(id_: str) -> str:
    return WORK_SOURCE + id_
