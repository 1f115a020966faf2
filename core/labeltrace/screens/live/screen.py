"""The activity "Live class": the class's own activities, and afterwards its record."""

from labeltrace.base.errors import InputError
from labeltrace.base.phrases import file_stem
from labeltrace.scenarios.scenario import Scenario
from labeltrace.scenarios.tree_scenario import TreeScenario
from labeltrace.screens.common.action import Action
from labeltrace.screens.common.controls import Button, Grid, Note, Part, Row, Select
from labeltrace.screens.common.live_class import SCREEN
from labeltrace.screens.common.screen import Address, Context, Download, Screen
from labeltrace.screens.common.view import View
from labeltrace.screens.common.work import Content, Item
from labeltrace.screens.live import class_search, next_node, ratings
from labeltrace.screens.live.controls import about_live_classes
from labeltrace.screens.live.record import record_csv, record_in, record_table
from labeltrace.screens.live.state import LiveState

_ACTS = {"next_node": next_node.act, "class_search": class_search.act, "ratings": ratings.act}
_VIEWS = {"next_node": next_node.view, "class_search": class_search.view, "ratings": ratings.view}
ACTIVITIES = tuple(_ACTS)


class LiveScreen(Screen[LiveState]):
    name, page, title, noun = SCREEN, "practice", "Live class", "Class"
    state_type, can_undo = LiveState, False

    def start(self, context: Context) -> LiveState:
        return LiveState()

    def act(self, state: LiveState, action: Action, context: Context) -> LiveState:
        match action.name:
            case "leave":
                if state.scenario:
                    context.opening = state.scenario.but(step=action.value, clock="nodes")
                elif state.activity:
                    context.opening = Address(state.page, {})
                return LiveState()
            case "record":
                return LiveState(record=action.read(str))
            case "save_record":
                item = context.work.item(str(action.item))
                content = record_csv(record_in(item.content))
                context.downloads.append(Download(f"{file_stem(item.name)}.csv", content))
            case _ if state.activity and context.live.is_on:
                return _ACTS[state.activity](state, action, context)
        return state

    def view(self, state: LiveState, context: Context) -> View:
        if state.activity and context.live.is_on:
            stage = _VIEWS[state.activity](state, context)
            return View(stage=stage, waiting=state.activity == "ratings")
        main: list[Part] = [Note("Live class", "heading"), about_live_classes(context.live)]
        if items := context.work.items(SCREEN):
            shown = state.record if state.record in items else next(iter(items))
            titles = {id_: item.name for id_, item in items.items()}
            chooser = Select("The votes of", "record", shown, titles)
            main += [
                Row([chooser, Button("Download as CSV", "save_record", item=shown)]),
                Grid(record_table(record_in(items[shown].content)), "class-record"),
            ]
        return View(main=main)

    def page_of(self, state: LiveState, context: Context) -> str:
        return state.page if state.activity and context.live.is_on else self.page

    def from_item(self, id_: str, item: Item, present: LiveState, context: Context) -> LiveState:
        return LiveState(record=id_)

    def check(self, content: Content) -> None:
        record_in(content)


def begin(action: Action, scenario: Scenario | None, page: str, context: Context) -> LiveState:
    """Return the first state of the activity that the action names, on the scenario in view."""
    state = LiveState().but(activity=action.name, came_from=page, run=context.live.ballot_id + 1)
    if action.name == "ratings":
        typed = action.read(dict[str, str]).get("things", "")
        return state.but(things=ratings.things_in(typed))
    if not isinstance(scenario, TreeScenario):
        raise InputError("That needs a tree. Go to Search trees, or to a lesson that shows one.")
    state = state.but(scenario=scenario)
    return next_node.started(state) if action.name == "next_node" else state
