"""What the two main pages put around their player: the share button, the address, the cue."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import streamlit as st

from labeltrace.base.errors import InputError
from labeltrace.scenarios.links import address_token
from labeltrace.scenarios.scenario import Scenario, changed
from pages.widgets.player import Address, Cue, Stage, fingerprint
from pages.widgets.share.menu import share_menu

_NO_SIDEBAR = """<style>
[data-testid="stSidebar"], [data-testid="stExpandSidebarButton"] { display: none; }
</style>"""


def shared_stage(scenario: Scenario, scene_json: str) -> Stage:
    state, token = st.session_state, address_token(scenario)
    cue = state.get(f"{scenario.KIND}_cue")
    # A cue is for the scene that it came with, not for whatever a later visit shows.
    if cue and cue.setdefault("scene", fingerprint(scene_json)) != fingerprint(scene_json):
        cue = state[f"{scenario.KIND}_cue"] = None
    usual = not cue and state.setdefault(f"{scenario.KIND}_first_view", token) == token
    return Stage(
        partial(_act, scenario),
        cue=Cue(cue["id"], cue["place"]) if cue else None,
        address=Address({"view": token}, placed=True, usual=usual) if token else Address({}),
        controls="hidden" if state.get("hide_controls") else "shown",
    )


def hide_sidebar_if_asked() -> None:
    if st.session_state.get("hide_controls"):
        st.html(_NO_SIDEBAR)


def show_share_menu(methods: Sequence[str]) -> None:
    """If it was asked for. `methods` are those whose traces can be saved."""
    if st.session_state.pop("controls_came_back", False):
        st.rerun()  # the sidebar lies outside a fragment
    if scenario := st.session_state.pop("shared", None):
        share_menu(scenario, methods)


def _act(scenario: Scenario, action: str, place: Any) -> None:
    state = st.session_state
    if action == "unhide":
        state.hide_controls, state.controls_came_back = False, True
    elif action == "share" and isinstance(place, dict):
        known = {
            name: value for name, value in place.items() if name in scenario.PLACE.model_fields
        }
        try:
            state.shared = changed(scenario, known)
        except InputError:
            state.shared = scenario
