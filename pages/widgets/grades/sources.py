"""The choice of a table. Each keeps its edits while the user looks at another."""

from collections.abc import Callable, Hashable
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.widgets.grades import questionnaire
from pages.widgets.grades.presets import PRESETS, preset_workspace
from pages.widgets.grades.workspace import Workspace
from pages.widgets.source_box import source_box


def source_controls(details: DeltaGenerator) -> Workspace:
    """A source's own controls go into `details`."""
    titles = {name: preset.title for name, preset in PRESETS.items()}
    titles["questionnaire"] = questionnaire.TITLE
    source = source_box("Posteriors", titles, "grade_source")
    if source in PRESETS:
        return _workspace(source, partial(preset_workspace, source))
    with details:
        return _workspace(*questionnaire.questionnaire_controls())


def _workspace(key: Hashable, make: Callable[[], Workspace]) -> Workspace:
    earlier: dict[Hashable, Workspace] = st.session_state.get("workspaces", {})
    kept = {name: space for name, space in earlier.items() if space.history or name == key}
    if key not in kept:
        kept[key] = make()
    st.session_state.workspaces = kept
    return kept[key]
