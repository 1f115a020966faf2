"""Which screen is shown, and the ways to another: an address, a file, or an item of My work."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import parse_qsl, urlencode

from pydantic import BaseModel

from labeltrace.base.errors import InputError, quote
from labeltrace.base.files import kind_of, parse_json
from labeltrace.chains.searching import trace_file
from labeltrace.scenarios.links import read_link
from labeltrace.scenarios.scenario import Scenario, check_fits_page, place_of, scenario_from
from labeltrace.scenarios.tree_scenario import TreeScenario
from labeltrace.screens.common.action import Action
from labeltrace.screens.common.screen import Address, Context, Query, ScenarioScreen, Screen
from labeltrace.screens.dispatch import my_work
from labeltrace.screens.dispatch.addresses import address_id, place_in, view_part
from labeltrace.screens.dispatch.timeline import Timeline

_TOO_BIG = (
    "This view is too big for an address, so only the tab that showed it has it. "
    "Ask for a scenario file."
)


class Arrival(BaseModel):
    page: str
    query: str


def _names_of(screen: Screen[Any]) -> tuple[str, ...]:
    return (screen.name, *screen.other_names)


class Navigator:
    def __init__(self, screens: Sequence[Screen[Any]], shown: str, context: Context) -> None:
        self.screens = {screen.name: screen for screen in screens}
        self.screen = self.screens.get(shown, screens[0])
        self.place: dict[str, Any] | None = None
        """Where to put the player, if the user has just arrived."""
        self.has_navigated = False
        """Whether the browser's history needs a new entry."""
        self._context = context
        self._timelines: dict[str, Timeline[Any]] = {}

    def timeline(self, screen: Screen[Any]) -> Timeline[Any]:
        if screen.name not in self._timelines:
            self._timelines[screen.name] = Timeline(screen, self._context)
        return self._timelines[screen.name]

    def forward(self, action: Action, screen: Screen[Any]) -> None:
        self.timeline(screen).act(action)
        self.has_navigated |= action.name in screen.navigation_actions
        opening, self._context.opening = self._context.opening, None
        if isinstance(opening, Address):
            self.arrive(Arrival(page=opening.page, query=urlencode(opening.query)))
            self.has_navigated = True
        elif opening:
            self.open_scenario(opening)

    def arrive(self, arrival: Arrival) -> None:
        """Show what an address names. One without a query means the page as this tab left it."""
        given = dict(parse_qsl(arrival.query))
        page = given.pop("page", arrival.page)  # as in a link from a site
        query = given or self._last_query(page)
        # An activity is found on any page, since a link may be from before it moved.
        named = (each for each in self.screens.values() if query.get("activity") in _names_of(each))
        self._go_to(next(named, (self.activities(page) or [self.screen])[0]))
        self.has_navigated = False
        wanted = view_part(query, self.screen)
        is_shown = address_id(wanted) == self.timeline(self.screen).history.step.address
        if query.get("activity", self.screen.name) not in _names_of(self.screen):
            raise InputError(f"The link's activity cannot be {quote(query['activity'])}.")
        if given and not is_shown:
            self._open_query(query)
        if given or is_shown:
            self.place = place_in(query, self.screen) or self.place

    def _last_query(self, page: str) -> dict[str, str]:
        """Return the query with which this tab left a page, unless that activity has moved."""
        query = dict(parse_qsl(self._context.storage.get(f"tab/address/{page}", "")))
        names = [name for screen in self.activities(page) for name in _names_of(screen)]
        return query if query.get("activity") in (None, *names) else {}

    def _open_query(self, query: Query) -> None:
        screen, context = self.screen, self._context
        timeline = self.timeline(screen)
        is_placed = isinstance(screen, ScenarioScreen) and view_part(query, screen) != query
        is_link = "lesson" not in query and ("view" in query or is_placed)
        # The history knows more of a view than its link does, such as the data behind it.
        known = timeline.history.shown_at(address_id(view_part(query, screen)))
        if known and (is_link or "kept" in query):
            timeline.show(timeline.read(known))
        elif "kept" in query and "work" in query:
            self.open_item(query["work"])
        elif "kept" in query:
            raise InputError(_TOO_BIG)
        elif is_link:
            self.open_scenario(read_link(query), query)
        else:
            timeline.show(screen.from_address(query, timeline.state, context))
        self.has_navigated = False

    def open_scenario(self, scenario: Scenario, query: Query | None = None) -> None:
        check_fits_page(scenario)
        screen = self._for_kind(scenario.KIND)
        assert isinstance(screen, ScenarioScreen)
        timeline = self.timeline(screen)
        unplaced = scenario.but(**scenario.PLACE().model_dump())
        timeline.show(screen.from_scenario(unplaced, query or {}, timeline.state, self._context))
        self._go_to(screen)
        self.place = place_of(scenario)

    def open_screen(self, name: str) -> None:
        self._go_to(self._named(name))

    def open_source(self, name: str, source: str) -> None:
        screen = self._named(name)
        self.timeline(screen).act(Action(name="source", value=source))
        self._go_to(screen)

    def open_file(self, action: Action) -> None:
        """Open any of our files on the screen for its kind, whichever page is shown."""
        document = parse_json(action.file(my_work.LIMIT_MB))
        if kind_of(document) == trace_file.KIND:
            trees = self._for_kind(TreeScenario.KIND)
            self.forward(action.model_copy(update={"name": "open_trace"}), trees)
            return
        if kind_of(document) == my_work.KIND:
            my_work.import_work(document, self.screens, self._context)
            return
        screen = self._for_kind(kind_of(document))
        if isinstance(screen, ScenarioScreen):
            self.open_scenario(scenario_from(document))
        else:
            timeline = self.timeline(screen)
            timeline.show(screen.from_file(document, timeline.state, self._context))
            self._go_to(screen)

    def open_item(self, id_: str) -> None:
        item = self._context.work.item(id_)
        screen = self._named(item.screen)
        timeline = self.timeline(screen)
        timeline.show(screen.showing_item(id_, timeline.state, self._context))
        self._go_to(screen)

    def _go_to(self, screen: Screen[Any]) -> None:
        self.screen = screen
        self.has_navigated = True
        self._context.ui.dialog = ""
        self.place = {} if isinstance(screen, ScenarioScreen) else None

    def _named(self, name: str) -> Screen[Any]:
        if name not in self.screens:
            raise InputError(f"This labeltrace has no page for {quote(name)}.")
        return self.screens[name]

    def _for_kind(self, kind: object) -> Screen[Any]:
        if kind is None:
            return next(iter(self.screens.values()))  # which says what the file lacks
        for screen in self.screens.values():
            if kind and screen.file_kind == kind:
                return screen
        raise InputError(
            f"The file is of kind {quote(kind)}. This opens a scenario, a lesson, an attempt, "
            "a tree's trace, or exported work."
        )

    def activities(self, page: str) -> list[Screen[Any]]:
        return [screen for screen in self.screens.values() if screen.page == page]

    def page(self) -> str:
        return self.screen.page_of(self.timeline(self.screen).state, self._context)

    def query(self) -> Query:
        """Return the query that names what is shown, without the player's place."""
        timeline = self.timeline(self.screen)
        screen, state = timeline.screen, timeline.state
        query = screen.address(state, self._context)
        if query is None:
            query = {"kept": timeline.history.step.key}
            if screen.saved_name(state, self._context):
                query["work"] = state.work
        if len(self.activities(screen.page)) > 1:
            return {"activity": screen.name, **query}
        return query
