"""Answers a browser. The answer depends on nothing but the request and the browser's storage, so
a request can be repeated, and a server can be restarted, at any moment."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import parse_qsl

import numpy as np
from pydantic import BaseModel

from labeltrace.base.caching import fingerprint
from labeltrace.base.errors import InputError, quote
from labeltrace.base.files import kind_of, parse_json
from labeltrace.grades.posteriors.checking import UnscaledError
from labeltrace.scenarios.links import read_link
from labeltrace.scenarios.scenario import Scenario, check_fits_page, place_of, scenario_from
from labeltrace.screens.common.action import Action
from labeltrace.screens.common.controls import Button, Note, Part, Select
from labeltrace.screens.common.own_data import OwnData
from labeltrace.screens.common.screen import Context, Query, ScenarioScreen, Screen
from labeltrace.screens.common.view import View
from labeltrace.screens.common.work import Work
from labeltrace.screens.desk import lesson_building, my_work, share
from labeltrace.screens.desk.addresses import address_id, place_in, step_name, view_part
from labeltrace.screens.desk.messages import Address, Dialog, Refusal, Reply, Request
from labeltrace.screens.desk.timeline import Timeline
from labeltrace.screens.intervals.screen import IntervalScreen
from labeltrace.screens.lessons.screen import LessonScreen
from labeltrace.screens.practice.being import BeingScreen
from labeltrace.screens.practice.breaking import BreakingScreen
from labeltrace.screens.trees.screen import TreeScreen

COURSE: tuple[Screen[Any], ...] = (
    TreeScreen(),
    IntervalScreen(),
    LessonScreen(),
    BeingScreen(),
    BreakingScreen(),
)
_TOO_BIG = (
    "This view is too big for an address, so only the tab that showed it has it. "
    "Ask for a scenario file."
)


@dataclass(frozen=True)
class Host:
    screens: Sequence[Screen[Any]] = COURSE
    url: str = "http://localhost:8501/"
    data: OwnData | None = None
    luck: np.random.Generator = field(default_factory=np.random.default_rng)


class _Arrival(BaseModel):
    page: str
    query: str


def answer(request: Request, storage: Mapping[str, str], host: Host) -> Reply:
    desk, refusals = Desk(request, dict(storage), host), {}
    for at, action in enumerate(request.actions):
        try:
            desk.act(action)
        except InputError as error:
            refusals[at] = Refusal(str(error), isinstance(error, UnscaledError))
    return replace(desk.reply(storage), refusals=refusals)


class Desk:
    def __init__(self, request: Request, storage: dict[str, str], host: Host) -> None:
        self._request, self._host = request, host
        self._screens = {screen.name: screen for screen in host.screens}
        self._timelines: dict[str, Timeline[Any]] = {}
        self._screen = self._screens.get(request.screen, host.screens[0])
        self._place: dict[str, Any] | None = None
        self._has_travelled = False
        work = Work(storage, request.now)
        self.context = Context(
            storage, work, request.sight.model_copy(deep=True), host.luck, host.url, host.data
        )

    def timeline(self, screen: Screen[Any]) -> Timeline[Any]:
        if screen.name not in self._timelines:
            self._timelines[screen.name] = Timeline(screen, self.context)
        return self._timelines[screen.name]

    def act(self, action: Action) -> None:
        screen = self._screens.get(action.screen, self._screen)
        match action.name:
            case "arrive":
                self._arrive(action.read(_Arrival))
            case "look":
                pass
            case "undo":
                self.timeline(screen).undo()
            case "redo":
                self.timeline(screen).redo()
            case "afresh":
                self.timeline(screen).show(screen.start(self.context))
            case "activity":
                self._go_to(self._screen_named(action.read(str)))
            case "open_source":
                self._open_source(self._screen_named(str(action.item)), action)
            case "open_scenario":
                self._open_scenario(scenario_from(action.value))
            case "open_file":
                self._open_file(parse_json(action.file(my_work.LIMIT_MB)))
            case "open_item":
                self._open_item(str(action.item))
            case name if name in my_work.ACTIONS:
                my_work.act(action, self.context)
            case "save_view" if isinstance(screen, ScenarioScreen):
                self.context.downloads.append(
                    share.file_of(self._shared(screen), action, self.context)
                )
            case "add_view" if isinstance(screen, ScenarioScreen):
                lesson_building.add_view(self._shared(screen), action, self._lessons, self.context)
            case "copy_lesson":
                lesson_building.copy_shown(self._lessons, self.context)
            case "save_lesson":
                self.context.downloads.append(
                    lesson_building.lesson_file(str(action.item), self.context)
                )
            case _:
                self._pass_on(action, screen)

    def reply(self, stored: Mapping[str, str]) -> Reply:
        screen, context, timeline = self._screen, self.context, self.timeline(self._screen)
        try:
            view = screen.view(timeline.state, context)
        except InputError as error:  # such as a server without room for one more model
            afresh = Button("Start this page afresh", "afresh")
            view = View(main=[Note(str(error), "alert"), afresh])
        scene = fingerprint(view.stage.scene) if view.stage else ""
        if view.stage and scene == context.sight.scene:
            view = replace(view, stage=replace(view.stage, scene=""))
        query = self._query(timeline)
        timeline.history.note_address(address_id(query))
        now = context.storage
        return Reply(
            self._request.id,
            screen.name,
            Address(screen.page, query, self._has_travelled, step_name(screen)),
            replace(view, sidebar=[*self._activity_box(), *view.sidebar]),
            scene,
            isinstance(screen, ScenarioScreen),
            screen.is_stored,
            _history_buttons(timeline),
            self._dialog(),
            self._place,
            {key: now.get(key) for key in {*stored, *now} if now.get(key) != stored.get(key)},
            context.sight.choices,
            context.complaint,
            downloads=context.downloads,
        )

    @property
    def _lessons(self) -> Timeline[Any]:
        return self.timeline(self._screens[LessonScreen.name])

    def _pass_on(self, action: Action, screen: Screen[Any]) -> None:
        self.timeline(screen).act(action)
        self._has_travelled |= action.name in screen.journeys
        scenario, self.context.opening = self.context.opening, None
        if scenario:
            self._open_scenario(scenario)

    def _arrive(self, arrival: _Arrival) -> None:
        """A bare address means the page as this tab left it."""
        last = self.context.storage.get(f"tab/address/{arrival.page}", "")
        query = dict(parse_qsl(arrival.query or last))
        here = self._activities(arrival.page) or [self._screen]
        named = (screen for screen in here if screen.name == query.get("activity"))
        self._go_to(next(named, here[0]))
        self._has_travelled = False
        wanted = view_part(query, self._screen)
        is_shown = address_id(wanted) == self.timeline(self._screen).history.step.address
        if query.get("activity", self._screen.name) != self._screen.name:
            raise InputError(f"The link's activity cannot be {quote(query['activity'])}.")
        if arrival.query and not is_shown:
            self._follow(query)
        if arrival.query or is_shown:
            self._place = place_in(query, self._screen) or self._place

    def _follow(self, query: Query) -> None:
        screen, context, timeline = self._screen, self.context, self.timeline(self._screen)
        is_placed = isinstance(screen, ScenarioScreen) and view_part(query, screen) != query
        is_link = "lesson" not in query and ("view" in query or is_placed)
        # The history knows more of a view than its link does, such as the data behind it.
        known = timeline.history.shown_at(address_id(view_part(query, screen)))
        if known and (is_link or "kept" in query):
            timeline.show(timeline.read(known))
        elif "kept" in query and "work" in query:
            self._open_item(query["work"])
        elif "kept" in query:
            raise InputError(_TOO_BIG)
        elif is_link:
            self._open_scenario(read_link(query), query)
        else:
            timeline.show(screen.from_address(query, timeline.state, context))
        self._has_travelled = False

    def _open_scenario(self, scenario: Scenario, query: Query | None = None) -> None:
        check_fits_page(scenario)
        screen = self._screen_for(scenario.KIND)
        assert isinstance(screen, ScenarioScreen)
        timeline, unplaced = self.timeline(screen), scenario.but(**scenario.PLACE().model_dump())
        timeline.show(screen.from_scenario(unplaced, query or {}, timeline.state, self.context))
        self._go_to(screen)
        self._place = place_of(scenario)

    def _open_source(self, screen: Screen[Any], action: Action) -> None:
        self.timeline(screen).act(Action(name="source", value=action.value))
        self._go_to(screen)

    def _open_file(self, document: object) -> None:
        """Any file of ours opens from any page."""
        if kind_of(document) == my_work.KIND:
            my_work.take_in(document, self._screens, self.context)
            return
        screen = self._screen_for(kind_of(document))
        if isinstance(screen, ScenarioScreen):
            self._open_scenario(scenario_from(document))
        else:
            timeline = self.timeline(screen)
            timeline.show(screen.from_file(document, timeline.state, self.context))
            self._go_to(screen)

    def _open_item(self, id_: str) -> None:
        item = self.context.work.item(id_)
        timeline = self.timeline(screen := self._screen_named(item.screen))
        timeline.show(screen.from_item(id_, item, timeline.state, self.context))
        self._go_to(screen)

    def _go_to(self, screen: Screen[Any]) -> None:
        self._screen, self._has_travelled, self.context.sight.dialog = screen, True, ""
        self._place = {} if isinstance(screen, ScenarioScreen) else None

    def _screen_named(self, name: str) -> Screen[Any]:
        if name not in self._screens:
            raise InputError(f"This labeltrace has no page for {quote(name)}.")
        return self._screens[name]

    def _screen_for(self, kind: object) -> Screen[Any]:
        if kind is None:
            return self._host.screens[0]  # which says what the file lacks
        for screen in self._host.screens:
            if kind and screen.file_kind == kind:
                return screen
        raise InputError(
            f"The file is of kind {quote(kind)}. This opens a scenario, a lesson, an attempt, "
            "or exported work."
        )

    def _activities(self, page: str) -> list[Screen[Any]]:
        return [screen for screen in self._host.screens if screen.page == page]

    def _activity_box(self) -> list[Part]:
        titles = {screen.name: screen.title for screen in self._activities(self._screen.page)}
        box = Select("Activity", "activity", self._screen.name, titles, look="lead")
        return [box] if len(titles) > 1 else []

    def _query(self, timeline: Timeline[Any]) -> Query:
        screen, state = timeline.screen, timeline.state
        query = screen.address(state, self.context)
        if query is None:
            query = {"kept": timeline.history.step.key}
            if screen.kept_name(state, self.context):
                query["work"] = state.work
        if len(self._activities(screen.page)) > 1:
            return {"activity": screen.name, **query}
        return query

    def _shared(self, screen: ScenarioScreen[Any]) -> Scenario:
        place = {"hide_controls": self.context.sight.choices.get("hide_controls") is True}
        state = self.timeline(screen).state
        return screen.scenario(state, self.context, self.context.sight.place | place)

    def _dialog(self) -> Dialog | None:
        screen, wanted = self._screen, self.context.sight.dialog
        if wanted == "share" and isinstance(screen, ScenarioScreen):
            return share.dialog(self._shared(screen), self.context.url + screen.page, self.context)
        return my_work.dialog(self._screens, self.context) if wanted == "work" else None


def _history_buttons(timeline: Timeline[Any]) -> list[Part]:
    if not timeline.screen.can_undo:
        return []
    history = timeline.history
    return [
        Button("Undo", "undo", enabled=history.can_undo, repeats=True, help="Ctrl+Z"),
        Button("Redo", "redo", enabled=history.can_redo, repeats=True, help="Ctrl+Shift+Z"),
    ]
