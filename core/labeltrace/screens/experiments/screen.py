"""The page "Experiments": the searches over whole data sets, beside the published figures.

Its other modules load scikit-learn, so they are imported on use: the first page must not wait.
"""

from collections.abc import Callable

from labeltrace.base.errors import InputError, quote
from labeltrace.base.files import checked_shape
from labeltrace.base.spreadsheet import csv_bytes
from labeltrace.screens.common.action import Action
from labeltrace.screens.common.controls import Select
from labeltrace.screens.common.screen import Context, Download, Query, Screen
from labeltrace.screens.common.view import View
from labeltrace.screens.common.work import Content, Item
from labeltrace.screens.experiments.runs import Runs
from labeltrace.screens.experiments.state import (
    EXPERIMENTS,
    OWN_DATA,
    RANGES,
    SCREEN,
    Result,
    StudyState,
)

_VIEW_ACTIONS = frozenset(
    {"tab", "cost", "quality", "replayed", "rows", "noise", "listed", "width_cm"}
)
_RUN_ACTIONS = frozenset(
    {
        "run",
        "poll",
        "cancel",
        "save",
        "save_latex",
        "save_chart",
        "save_table",
        "replay",
        "open_row",
    }
)
_CARRIED_OVER = ("model", "protocol", "folds", "seed", "scaled", "max_nodes")
"""What an experiment takes from the last when it is first opened."""
_SETTINGS = StudyState.model_fields.keys() - {"work", "others"}


class StudyScreen(Screen[StudyState]):
    name, page, title, noun = SCREEN, "experiments", "Experiments", "Results"
    state_type = StudyState
    navigation_actions = frozenset({"experiment"})
    skipped_by_undo = _VIEW_ACTIONS | _RUN_ACTIONS

    def __init__(self, own_runs: Callable[[], Runs]) -> None:
        self._own_runs = own_runs

    def start(self, context: Context) -> StudyState:
        return StudyState()

    def act(self, state: StudyState, action: Action, context: Context) -> StudyState:
        from labeltrace.screens.experiments import settings, study

        match action.name:
            case "experiment" if action.read(str) == state.experiment:
                return state
            case "experiment" if action.value in state.others:
                return state.others[action.value].replacing(state)
            case "experiment":
                carried = {name: getattr(state, name) for name in _CARRIED_OVER}
                both_on_chains = {state.experiment, action.value} <= settings.TREE_STUDIES.keys()
                data = state.data if action.value == "pair" or both_on_chains else ""
                first = StudyState().but(**carried, experiment=action.value, data=data)
                return first.replacing(state)
            case "source" if context.data:
                if not settings.suits(state, context.data.dataset):
                    name = "chains" if context.data.dataset.grades is None else "grades"
                    state = self.act(state, Action(name="experiment", value=name), context)
                return state.but(data=OWN_DATA + context.data.id)
            case "first" | "second":
                return settings.with_side(state, action.name, action.read(str), context)
            case "figures":
                return state.but(figures=action.value, methods=None)
            case "add_method":
                return settings.with_method(state, action.read(str), context)
            case name if name in RANGES:
                return state.but(**{name: action.whole_number("It", *RANGES[name])})
            case name if name in _SETTINGS:
                return state.but(**{name: action.value})
            case "save_table":
                table = action.read(list[list[str]])
                context.downloads.append(Download("pairs.csv", csv_bytes(table)))
        if state.experiment == "across":
            return state
        return study.act(state, action, context, self._own_runs())

    def view(self, state: StudyState, context: Context) -> View:
        from labeltrace.screens.experiments import across, study

        if state.experiment == "across":
            view = across.view(state, context)
        else:
            view = study.view(state, context, self._own_runs())
        box = Select("Experiment", "experiment", state.experiment, EXPERIMENTS, look="lead")
        return View([box, *view.sidebar], None, view.main, view.charts, view.waiting)

    def address(self, state: StudyState, context: Context) -> Query:
        fields = {"experiment": state.experiment} | state.but(others={}).written()
        return {
            name: " ".join(value) if isinstance(value, list) else str(value)
            for name, value in fields.items()
        }

    def from_address(self, query: Query, present: StudyState, context: Context) -> StudyState:
        if "experiment" not in query:
            return present
        state = StudyState()
        for name in (name for name in query if name in _SETTINGS):
            try:
                if name in RANGES:
                    Action(name=name, value=query[name]).whole_number(name, *RANGES[name])
                value = query[name].split() if name == "methods" else query[name]
                state = state.but(**{name: value})
            except InputError as error:
                raise InputError(f"The link's {name} cannot be {quote(query[name])}.") from error
        return state.replacing(present)

    def from_item(self, id_: str, item: Item, present: StudyState, context: Context) -> StudyState:
        config = checked_shape(item.content, Result).order
        return StudyState(**config.model_dump()).replacing(present)

    def check(self, content: Content) -> None:
        from labeltrace.screens.experiments.results import summary

        try:
            summary(checked_shape(content, Result))
        except (LookupError, TypeError, ValueError) as error:
            raise InputError("These are not the results of an experiment.") from error
