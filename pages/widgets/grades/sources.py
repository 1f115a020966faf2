"""The choice of a table. Each keeps its edits while the user looks at another."""

from collections.abc import Callable, Hashable
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from labeltrace.base.phrases import clipped
from labeltrace.scenarios.grade_scenario import GradeScenario
from labeltrace.scenarios.scenario import MAX_GRADES
from pages.widgets.data.own_data import FEWEST_ROWS, SOURCE, own_data, own_title
from pages.widgets.grades import questionnaire
from pages.widgets.grades.own_rows import own_row_controls
from pages.widgets.grades.presets import PRESETS, preset_workspace
from pages.widgets.grades.settings import restore_settings
from pages.widgets.grades.workspace import Version, Workspace
from pages.widgets.source_box import source_box

_QUESTIONNAIRE, _OPENED = "questionnaire", "opened"
_MOST_KEPT = 20


def source_controls(details: DeltaGenerator) -> Workspace:
    """A source's own controls go into `details`."""
    titles = {name: preset.title for name, preset in PRESETS.items()}
    titles[_QUESTIONNAIRE] = questionnaire.TITLE
    data = own_data()
    if data and data.grades and len(data.grades) <= MAX_GRADES and len(data.Y) >= FEWEST_ROWS:
        titles[SOURCE] = own_title(data)
    opened: Workspace | None = st.session_state.get("opened_workspace")
    if opened:
        titles[_OPENED] = f"Opened: {clipped(opened.title, 40)}"
    source = source_box("Posteriors", titles, "grade_source")
    if opened and source == _OPENED:
        return opened
    if source in PRESETS:
        return _workspace(source, partial(preset_workspace, source))
    with details:
        if data and source == SOURCE:
            return _workspace(*own_row_controls(data))
        person = questionnaire.questionnaire_controls()
    return _workspace(person, partial(questionnaire.person_workspace, person))


def restore(scenario: GradeScenario) -> None:
    state, words = st.session_state, (scenario.title, scenario.lesson)
    presets = [name for name, preset in PRESETS.items() if (preset.title, preset.lesson) == words]
    if person := scenario.sample:
        state.grade_source = _QUESTIONNAIRE
        questionnaire.restore_person(person)
        workspace = _workspace(person, partial(questionnaire.person_workspace, person))
    elif presets:
        state.grade_source = presets[0]
        workspace = _workspace(presets[0], partial(preset_workspace, presets[0]))
    else:
        state.grade_source = _OPENED
        first = Version(scenario.table, scenario.true_positions)
        earlier = state.get("opened_workspace")  # Undo leads back to what was done there
        history = [earlier.version] if earlier and earlier.history else []
        workspace = Workspace(
            scenario.title or "Posteriors", scenario.lesson, first, history=history
        )
        state.opened_workspace = workspace
    workspace.restore(scenario)
    restore_settings(scenario)


def _workspace(key: Hashable, make: Callable[[], Workspace]) -> Workspace:
    earlier: dict[Hashable, Workspace] = st.session_state.get("workspaces", {})
    kept = {name: space for name, space in earlier.items() if space.history or name == key}
    kept[key] = kept.pop(key) if key in kept else make()
    st.session_state.workspaces = dict(list(kept.items())[-_MOST_KEPT:])
    return kept[key]
