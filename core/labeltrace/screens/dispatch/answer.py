"""Answers a browser. The answer depends on nothing but the request and the browser's storage, so
a request can be repeated, and a server can be restarted, at any moment."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np
from pydantic import ValidationError

from labeltrace.base.caching import fingerprint
from labeltrace.base.errors import InputError
from labeltrace.base.validation import plain_error
from labeltrace.display.look import sized
from labeltrace.grades.posteriors.checking import UnscaledError
from labeltrace.scenarios.scenario import Scenario, scenario_from
from labeltrace.screens.common.action import Action
from labeltrace.screens.common.controls import Button, Note, Part, Select
from labeltrace.screens.common.live_class import BallotBox, LiveClass
from labeltrace.screens.common.memory import TabMemory
from labeltrace.screens.common.own_data import LostData, OwnData
from labeltrace.screens.common.screen import Context, Link, ScenarioScreen, Screen
from labeltrace.screens.common.view import View
from labeltrace.screens.common.voting import handle_vote
from labeltrace.screens.common.work import Work
from labeltrace.screens.dispatch import lesson_building, my_work, share, site_building
from labeltrace.screens.dispatch.addresses import address_id, app_link, step_name
from labeltrace.screens.dispatch.messages import Address, Dialog, Refusal, Reply, Request
from labeltrace.screens.dispatch.navigator import Arrival, Navigator
from labeltrace.screens.dispatch.timeline import Timeline
from labeltrace.screens.intervals.screen import IntervalScreen
from labeltrace.screens.lessons.screen import LessonScreen
from labeltrace.screens.live.controls import joining_parts, with_class_controls
from labeltrace.screens.live.phones import broadcast
from labeltrace.screens.live.screen import ACTIVITIES, LiveScreen, begin
from labeltrace.screens.practice.be_the_algorithm import BeTheAlgorithmScreen
from labeltrace.screens.practice.break_the_algorithm import BreakTheAlgorithmScreen
from labeltrace.screens.practice.write_a_search import WriteASearchScreen
from labeltrace.screens.trees.screen import TreeScreen

COURSE: tuple[Screen[Any], ...] = (
    TreeScreen(),
    IntervalScreen(),
    LessonScreen(),
    BeTheAlgorithmScreen(),
    BreakTheAlgorithmScreen(),
    WriteASearchScreen(),
    LiveScreen(),
)
_FOLLOWED = (TreeScreen.name, IntervalScreen.name, LessonScreen.name, LiveScreen.name)
"""The screens that a live class sees."""
_USUAL_LINK = partial(app_link, "http://localhost:8501/")


@dataclass(frozen=True)
class Host:
    screens: Sequence[Screen[Any]] = COURSE
    link: Link = _USUAL_LINK
    memory: TabMemory | None = None
    load_data: Callable[[Context], OwnData | LostData | None] | None = None
    sites: site_building.Sites | None = None
    rng: np.random.Generator = field(default_factory=np.random.default_rng)
    runs_code: bool = False
    download_python: Callable[[], object] | None = None
    ballot_box: BallotBox | None = None
    is_private: bool = False


def answer(request: Request, storage: Mapping[str, str], host: Host) -> Reply:
    dispatcher = Dispatcher(request, dict(storage), host)
    refusals = {}
    for at, action in enumerate(request.actions):
        try:
            dispatcher.act(action)
        except InputError as error:
            refusals[at] = Refusal(str(error), isinstance(error, UnscaledError))
        except ValidationError as error:
            refusals[at] = Refusal(str(plain_error(error)), False)
    return replace(dispatcher.reply(storage), refusals=refusals)


class Dispatcher:
    def __init__(self, request: Request, storage: dict[str, str], host: Host) -> None:
        work, ui = Work(storage, request.now), request.ui.model_copy(deep=True)
        self._id, self._sites = request.id, host.sites
        live = LiveClass(storage, work, host.ballot_box)
        self._context = Context(
            storage,
            work,
            ui,
            host.rng,
            host.link,
            live,
            host.memory,
            host.load_data,
            host.runs_code,
            host.download_python,
            is_private=host.is_private,
        )
        self._navigator = Navigator(host.screens, request.screen, self._context)

    def act(self, action: Action) -> None:
        navigator, context = self._navigator, self._context
        screen = navigator.screens.get(action.screen, navigator.screen)
        match action.name:
            case "look":
                pass
            case "undo":
                navigator.timeline(screen).undo()
            case "redo":
                navigator.timeline(screen).redo()
            case "afresh":
                navigator.timeline(screen).show(screen.start(context))
            case "arrive":
                navigator.arrive(action.read(Arrival))
            case "activity":
                navigator.open_screen(action.read(str))
            case "open_source":
                navigator.open_source(str(action.item), action.read(str))
            case "open_scenario":
                navigator.open_scenario(scenario_from(action.value))
            case "open_file":
                navigator.open_file(action)
            case "open_item":
                navigator.open_item(str(action.item))
            case name if name in my_work.ACTIONS:
                my_work.act(action, context)
            case "save_view" if isinstance(screen, ScenarioScreen):
                context.downloads.append(share.file_of(self._scenario(screen), action, context))
            case "add_view" if isinstance(screen, ScenarioScreen):
                lesson_building.add_view(self._scenario(screen), action, self._lessons, context)
            case "copy_lesson":
                lesson_building.copy_shown(self._lessons, context)
            case "save_lesson":
                context.downloads.append(lesson_building.lesson_file(str(action.item), context))
            case "save_site" if self._sites:
                context.downloads.append(site_building.site_file(action, self._sites, context))
            case "live_start":
                context.live.start()
            case "live_end":
                context.live.end()
            case name if name in ACTIVITIES:
                shown = screen.shown_scenario(navigator.timeline(screen).state, context)
                first_state = begin(action, shown, navigator.page(), context)
                navigator.open_screen(LiveScreen.name)
                navigator.timeline(navigator.screen).show(first_state)
            case _ if handle_vote(action, context.live):
                pass
            case _:
                navigator.forward(action, screen)
        context.refresh_data()

    def reply(self, stored: Mapping[str, str]) -> Reply:
        navigator, context = self._navigator, self._context
        screen = navigator.screen
        timeline = navigator.timeline(screen)
        view, page, query = self._view(), navigator.page(), navigator.query()
        timeline.history.note_address(address_id(query))
        context.live.close_unless_shown()
        followed = view.stage if screen.name in _FOLLOWED else None
        live = broadcast(followed, context) if context.live.is_on else None
        scene = fingerprint(view.stage.scene) if view.stage else ""
        if view.stage and scene == context.ui.scene:
            view = replace(view, stage=replace(view.stage, scene=""))
        charts = {title: sized(each, context.ui.is_large) for title, each in view.charts.items()}
        view = replace(view, charts=charts)
        dialog = self._dialog()
        now = context.storage
        writes = {key: now.get(key) for key in {*stored, *now} if now.get(key) != stored.get(key)}
        return Reply(
            id=self._id,
            screen=screen.name,
            address=Address(
                page, query, navigator.has_navigated, step_name(screen), page == screen.page
            ),
            view=view,
            scene=scene,
            can_share=isinstance(screen, ScenarioScreen),
            is_stored=screen.is_stored,
            history=_history_buttons(timeline),
            dialog=dialog,
            place=navigator.place,
            writes=writes,
            choices=context.ui.choices,
            warning=context.warning,
            downloads=context.downloads,
            job=context.job,
            live=live,
        )

    @property
    def _lessons(self) -> Timeline[Any]:
        return self._navigator.timeline(self._navigator.screens[LessonScreen.name])

    def _view(self) -> View:
        screen = self._navigator.screen
        try:
            view = screen.view(self._navigator.timeline(screen).state, self._context)
        except InputError as error:  # such as a server without room for one more model
            restart = Button("Start this page afresh", "afresh")
            view = View(main=[Note(str(error), "alert"), restart])
        titles = {each.name: each.title for each in self._navigator.activities(screen.page)}
        sidebar, live = list(view.sidebar), self._context.live
        if len(titles) > 1 and self._navigator.page() == screen.page:
            sidebar.insert(0, Select("Activity", "activity", screen.name, titles, look="lead"))
        if live.is_on or screen.name in _FOLLOWED:
            is_tree = view.stage is not None and view.stage.kind == TreeScreen.file_kind
            can_search = is_tree and screen.name in (TreeScreen.name, LessonScreen.name)
            sidebar = with_class_controls(sidebar, self._context, can_search)
        return replace(view, sidebar=sidebar)

    def _scenario(self, screen: ScenarioScreen[Any]) -> Scenario:
        ui, state = self._context.ui, self._navigator.timeline(screen).state
        place = ui.place | {"hide_controls": ui.choices.get("hide_controls") is True}
        scenario = screen.scenario(state, self._context, place)
        text = screen.private_text(state, self._context)
        consent = share.text_consent(text, ui)
        return scenario.but(text=text) if consent and consent.value else scenario

    def _dialog(self) -> Dialog | None:
        screen, context = self._navigator.screen, self._context
        if context.ui.dialog == "share" and isinstance(screen, ScenarioScreen):
            text = screen.private_text(self._navigator.timeline(screen).state, context)
            consent = share.text_consent(text, context.ui)
            return share.dialog(self._scenario(screen), screen.page, self._sites, consent, context)
        if context.ui.dialog == "class":
            return Dialog("Live class", joining_parts(context))
        if context.ui.dialog == "work":
            return my_work.dialog(self._navigator.screens, context)
        return None


def _history_buttons(timeline: Timeline[Any]) -> list[Part]:
    if not timeline.screen.can_undo:
        return []
    history = timeline.history
    return [
        Button("Undo", "undo", enabled=history.can_undo, repeats=True, help="Ctrl+Z"),
        Button("Redo", "redo", enabled=history.can_redo, repeats=True, help="Ctrl+Shift+Z"),
    ]
