"""The lecturer's overrides. They live in the session's memory alone, so they must be saved."""

import streamlit as st

from labeltrace.base.errors import InputError
from labeltrace.teaching.homework.key import Key
from labeltrace.teaching.homework.overrides import LIMIT_MB, Overrides, read_overrides
from labeltrace.teaching.homework.result import Result
from pages.host.text import notice
from pages.host.uploads import take_upload

# It outlasts the component, since the overrides outlast a visit to another page.
_WARN_BEFORE_LEAVING = """export default ({ data }) => {
  window.onbeforeunload = data.unsaved ? (event) => event.preventDefault() : null;
};"""


def held_overrides() -> Overrides:
    held: Overrides = st.session_state.get("overrides", Overrides())
    return held


def decide(decision: Overrides) -> None:
    """A blank takes an earlier decision back."""
    st.session_state.overrides = held_overrides().updated(decision).decided


def tie_overrides_to(key: Key | None, files: list[Result]) -> None:
    st.session_state.overrides = held_overrides().tied_to(key, files)


def show_saving() -> None:
    overrides = held_overrides()
    is_unsaved = bool(overrides) and overrides != st.session_state.get("saved_overrides")
    if overrides:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.download_button(
                "Save my overrides",
                overrides.to_json(),
                "grades-overrides.json",
                "application/json",
                on_click=st.session_state.update,
                args=({"saved_overrides": overrides},),
            )
            told = f"You have set {overrides.summary}."
            if is_unsaved:
                notice(f"{told} Save that: a reload loses it.")
            else:
                st.text(f"{told} That is saved.")
    guard = st.components.v2.component("labeltrace_unsaved_overrides", js=_WARN_BEFORE_LEAVING)
    guard(key="unsaved_overrides", data={"unsaved": is_unsaved})


def show_loading() -> None:
    with st.expander("Load saved overrides"):
        label = "grades-overrides.json, from here or from the command"
        take_upload(label, "overrides_file", LIMIT_MB, _load)


def _load(content: bytes) -> None:
    """What was set here is newer than the file, and stays."""
    loaded = read_overrides(content).decided
    if not loaded:
        raise InputError("The file sets no mark and no owner.")
    st.session_state.overrides = loaded.updated(held_overrides())
    st.session_state.saved_overrides = loaded
