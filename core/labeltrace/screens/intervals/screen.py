"""The page "Grade intervals"."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from labeltrace.base.errors import InputError, quote
from labeltrace.base.files import checked_shape
from labeltrace.base.phrases import clipped
from labeltrace.display.intervals.figures import curve_figure, matrix_figure
from labeltrace.display.intervals.report import summary_table
from labeltrace.display.look import Figure
from labeltrace.grades.judging.comparison import Comparison
from labeltrace.grades.posteriors.grade_table import GradeTable
from labeltrace.scenarios.grade_scenario import GradePlace, GradeScenario
from labeltrace.scenarios.links import address_token
from labeltrace.scenarios.scenario import MAX_GRADES, check_fits_page
from labeltrace.scenarios.trial import Trial
from labeltrace.screens.common import own_data
from labeltrace.screens.common.action import Action
from labeltrace.screens.common.controls import Grid, Note, Part, Select, Slider, Tabs, Toggle
from labeltrace.screens.common.screen import (
    NEW,
    OPENED,
    WORK_SOURCE,
    Context,
    Query,
    ScenarioScreen,
    UiState,
    work_source,
)
from labeltrace.screens.common.view import Stage, View
from labeltrace.screens.common.work import Content, Item, ItemDraft, edited_name
from labeltrace.screens.intervals import board, trained_rows
from labeltrace.screens.intervals.presets import PRESETS, preset
from labeltrace.screens.intervals.rules import RULES
from labeltrace.screens.intervals.state import BoardState, DataRow, Settings

_QUESTIONNAIRE = "questionnaire"
_OWN_TITLE = "Your own table"
_KEPT_FIELDS = ("labels", "grades", "posteriors", "truth", "lesson", "text", "sample", "trial")
_TABS = ("Charts", "Table", "The rules")


class IntervalScreen(ScenarioScreen[BoardState]):
    name, page, title, noun = "intervals", "grade_intervals", "Grade intervals", "Table"
    state_type, file_kind = BoardState, GradeScenario.KIND
    navigation_actions = frozenset({"source"})

    def start(self, context: Context) -> BoardState:
        return BoardState(scenario=preset("shared_budget"))

    def act(self, state: BoardState, action: Action, context: Context) -> BoardState:
        scenario, table = state.scenario, state.scenario.table
        match action.name:
            case "source":
                if (source := action.read(str)) == OPENED:
                    return state
                return _with_own_settings(self._from_source(source, state, context), context)
            case "beta":
                return _with_settings(state, context, beta=action.read(float))
            case "use_budget":
                wanted = 2 * len(table.labels) if action.read(bool) else None
                return _with_settings(state, context, budget=board.budget_within(wanted, table))
            case "budget":
                budget = board.budget_within(action.read(int), table)
                return _with_settings(state, context, budget=budget)
            case "reset" if state.original:
                first = state.showing(
                    state.original, work=state.original_work, data_row=state.data_row
                )
                first = trained_rows.with_trial(first, context)
                return first.but(scenario=board.outlined(first.scenario, scenario))
            case name if name in board.ACTIONS:
                new = board.edited(scenario, action, context.rng)
                is_pasted = name == "table"
                if new.table != table:
                    state = state.but(reading=board.how_it_was_read(action) if is_pasted else "")
                return _edited(state, new, is_pasted=is_pasted)
            case name if name in trained_rows.ACTIONS:
                return trained_rows.act(state, action, context)
        return state

    def view(self, state: BoardState, context: Context) -> View:
        scenario = self._titled(state, context)
        if state.original and not scenario.lesson:
            scenario = scenario.but(
                lesson=state.reading or _after_reshaping(scenario, state.original)
            )
        scenario = scenario.but(text=scenario.text or self.private_text(state, context))
        comparison = scenario.compare(scenario.true_positions)
        scene = board.scene_of(scenario, comparison, can_reset=state.original is not None)
        sidebar = [
            self._source_box(state, context),
            *_settings(scenario),
            *trained_rows.controls(state, context),
        ]
        return View(
            sidebar,
            Stage(GradeScenario.KIND, scene),
            *_comparison(comparison, scenario.trial, context.ui),
        )

    def scenario(
        self, state: BoardState, context: Context, place: Mapping[str, Any]
    ) -> GradeScenario:
        return self._titled(state, context).but(**checked_shape(place, GradePlace).model_dump())

    def private_text(self, state: BoardState, context: Context) -> str:
        return trained_rows.text_behind(state, context)

    def address(self, state: BoardState, context: Context) -> Query | None:
        token = address_token(self._titled(state, context))
        return {"view": token} if token else None

    def from_scenario(
        self, scenario: GradeScenario, query: Query, present: BoardState, context: Context
    ) -> BoardState:
        state = present.showing(scenario).but(
            scenario=scenario.but(pinned=scenario.pinned and bool(scenario.before))
        )
        state = state.but(work=context.work.find(self.name, self.to_item(state).content))
        state = state.but(own_settings=None if state.work else _settings_to_keep(present))
        origins = [preset(name) for name in PRESETS if _has_lesson_of(scenario, name)]
        if scenario.sample and trained_rows.can_predict(scenario.sample):
            origins = [trained_rows.person_scenario(scenario.sample)]
        if origins and not _is_alike(origins[0].table, scenario.table):
            return state.but(original=origins[0])
        return state if scenario.trial else trained_rows.with_trial(state, context)

    def to_item(self, state: BoardState) -> ItemDraft:
        written = state.scenario.written()
        return ItemDraft(
            state.scenario.title, {name: written[name] for name in _KEPT_FIELDS if name in written}
        )

    def from_item(self, id_: str, item: Item, present: BoardState, context: Context) -> BoardState:
        state = present.showing(_table_in(item.content).but(title=item.name), work=id_)
        return _with_own_settings(state, context)

    def check(self, content: Content) -> None:
        _table_in(content)

    def revisited(self, state: BoardState, left: BoardState) -> BoardState:
        """Make the outlines show what Undo moved."""
        was, now = left.scenario, state.scenario
        if was.pinned or now.pinned or was.table.labels != now.table.labels:
            return state
        return state.but(scenario=board.outlined(now, was))

    def _from_source(self, source: str, state: BoardState, context: Context) -> BoardState:
        if source in PRESETS:
            return state.showing(preset(source))
        if source == _QUESTIONNAIRE:
            return trained_rows.showing_person(state, state.person or trained_rows.FIRST_PERSON)
        if source.startswith(WORK_SOURCE):
            return self.from_work_source(source, state, context)
        if source == own_data.SOURCE and (data := _suitable_data(context)):
            return trained_rows.showing_row(state, DataRow(data=data.id), data)
        raise InputError(f"There is no table {quote(source)}.")

    def _source_box(self, state: BoardState, context: Context) -> Select:
        titles = {name: each.title for name, each in PRESETS.items()} | self.work_sources(context)
        titles[_QUESTIONNAIRE] = trained_rows.QUESTIONNAIRE_TITLE
        if data := _suitable_data(context):
            titles[own_data.SOURCE] = data.title
        if (source := self._source_of(state, context)) == OPENED:
            titles[OPENED] = f"Opened: {clipped(state.scenario.title or 'a table', 40)}"
        return Select("Example", "source", source, titles, look="lead")

    def _source_of(self, state: BoardState, context: Context) -> str:
        scenario = state.scenario
        if self.saved_name(state, context):
            return work_source(state.work)
        if state.original:
            return OPENED
        if scenario.sample:
            return _QUESTIONNAIRE
        if trained_rows.data_behind(state, context):
            return own_data.SOURCE
        shown = scenario.title, scenario.table
        return next(
            (name for name in PRESETS if (preset(name).title, preset(name).table) == shown), OPENED
        )

    def _titled(self, state: BoardState, context: Context) -> GradeScenario:
        name = self.saved_name(state, context)
        return state.scenario.but(title=name) if name else state.scenario


def _with_settings(state: BoardState, context: Context, **settings: Any) -> BoardState:
    changed = state.but(scenario=board.changed(state.scenario, **settings))
    return trained_rows.with_trial(changed, context) if state.scenario.trial else changed


def _settings_to_keep(state: BoardState) -> Settings | None:
    """Return the user's β and budget, or None if they have no table and have set neither."""
    shown = Settings(beta=state.scenario.beta, budget=state.scenario.budget)
    if state.own_settings:
        return state.own_settings
    return shown if state.work or shown != Settings() else None


def _with_own_settings(state: BoardState, context: Context) -> BoardState:
    """Bring back any β and budget that were set aside."""
    if not (own := state.own_settings):
        return state
    budget = board.budget_within(own.budget, state.scenario.table)
    state = state.but(scenario=state.scenario.but(beta=own.beta, budget=budget), own_settings=None)
    return trained_rows.with_trial(state, context) if state.scenario.trial else state


def _has_lesson_of(scenario: GradeScenario, name: str) -> bool:
    """Compare the first sentences only, since a saved view may word the rest differently."""
    return scenario.lesson.startswith(PRESETS[name].lesson.partition(". ")[0])


def _is_alike(one: GradeTable, other: GradeTable) -> bool:
    """Return whether two tables nearly agree. Another machine's model may differ in late digits."""
    is_same_shape = (one.labels, one.grades) == (other.labels, other.grades)
    return is_same_shape and np.allclose(one.rows, other.rows, rtol=0, atol=1e-4)


def _edited(state: BoardState, scenario: GradeScenario, *, is_pasted: bool) -> BoardState:
    """Apply an edit. The first one makes the table the user's own, as does pasting another."""
    old, new = state.scenario, scenario.table
    if new == old.table:
        return state.but(scenario=scenario)
    if not state.original:
        state = state.but(original=old.but(before=None, pinned=False), original_work=state.work)
    is_reshaped = (new.labels, new.grades) != (old.table.labels, old.table.grades)
    if is_reshaped:  # a lesson holds only for the labels and grades that it speaks of
        scenario = scenario.but(lesson="", text="", sample=None)
    if is_pasted and is_reshaped:
        return state.but(scenario=scenario.but(title=_OWN_TITLE), work=NEW, data_row=None)
    if state.work:
        return state.but(scenario=scenario)
    title = edited_name(old.title) if old.title else _OWN_TITLE
    return state.but(scenario=scenario.but(title=title), work=NEW)


def _after_reshaping(scenario: GradeScenario, original: GradeScenario) -> str:
    lost = (
        "It has no true grades to score against. " if original.truth and not scenario.truth else ""
    )
    return f"{lost}Reset brings back “{original.title or 'How likely each grade is'}”."


def _settings(scenario: GradeScenario) -> list[Part]:
    why = (
        "At 0 only narrow intervals count. The larger β, the more it matters to hold the "
        "true grade."
    )
    highest = max(scenario.beta, 4)
    parts: list[Part] = [
        Slider("β: how much being right matters", "beta", scenario.beta, 0, highest, 0.1, help=why),
        Toggle("Fix a budget of grades", "use_budget", scenario.budget is not None),
    ]
    fewest, *more = board.budgets(scenario.table)
    if scenario.budget is None:
        return parts
    if not more:
        remark = f"With one grade on the scale, the budget can only be {fewest}."
        return [*parts, Note(remark, "caption")]
    return [*parts, Slider("Grades in all", "budget", scenario.budget, fewest, more[-1])]


def _comparison(
    comparison: Comparison, trial: Trial | None, ui: UiState
) -> tuple[list[Part], dict[str, Figure]]:
    tab = ui.choice("grade_tab", _TABS, "Charts")
    parts: list[Part] = []
    charts = {}
    if tab == "Table":
        parts = [Grid(summary_table(comparison, trial), "comparison")]
    elif tab == "The rules":
        parts = RULES
    elif ui.comparing:
        charts = {
            "Expected F against the number of grades": curve_figure(comparison),
            "The matrix S: each label's best interval of each width": matrix_figure(comparison),
        }
    return [Tabs("Comparison", "grade_tab", tab, _TABS, parts)], charts


def _suitable_data(context: Context) -> own_data.OwnData | None:
    data = context.data
    grades = data.dataset.grades if data and data.can_be_split else None
    return data if grades and len(grades) <= MAX_GRADES else None


def _table_in(content: Content) -> GradeScenario:
    scenario = checked_shape({name: content.get(name) for name in _KEPT_FIELDS}, GradeScenario)
    check_fits_page(scenario)
    return scenario
