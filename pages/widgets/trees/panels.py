"""Which searches to show: between one and six, each with its own setting."""

from uuid import uuid4

import streamlit as st

from labeltrace.scenarios.scenario import MAX_PANELS
from labeltrace.scenarios.tree_scenario import DEFAULT_METHODS
from pages.widgets.trees.redrawing import redraw_trees

_CHOICES = {
    "greedy": "Greedy",
    "beam": "Beam, width",
    "epsilon": "ε-A, with ε",
    "astar": "A*, depth",
    "exhaustive": "Exhaustive",
    "exact": "Branch and bound",
    "sample": "Sample, draws",
}
_FIRST_SETTINGS = {"beam": "2", "epsilon": "0.25", "astar": "inf", "sample": "10"}
_WORTH_ADDING = (*DEFAULT_METHODS, "astar:1", "beam:3")


def chosen_methods() -> tuple[str, ...]:
    """Method strings as typed, so some may be wrong; such a panel says why."""
    return tuple(_panels().values())


def set_methods(methods: tuple[str, ...]) -> None:
    st.session_state.panels = {uuid4().hex: method for method in methods}


def panel_controls() -> None:
    st.markdown("**Searches**")
    panels = _panels()
    for number, (key, method) in enumerate(panels.items(), start=1):
        _panel_row(number, key, method, removable=len(panels) > 1)
    st.button("Add a search", on_click=_add, disabled=len(panels) >= MAX_PANELS, size="small")


def _panels() -> dict[str, str]:
    if "panels" not in st.session_state:
        set_methods(DEFAULT_METHODS)
    panels: dict[str, str] = st.session_state.panels
    return panels


def _panel_row(number: int, key: str, method: str, *, removable: bool) -> None:
    name, _, setting = method.partition(":")
    st.session_state[f"name_{key}"], st.session_state[f"setting_{key}"] = name, setting
    with st.container(horizontal=True, wrap=False, gap="xsmall", vertical_alignment="center"):
        st.selectbox(
            f"Search {number}",
            _CHOICES,
            format_func=_CHOICES.__getitem__,
            key=f"name_{key}",
            on_change=_change_method,
            args=(key,),
            label_visibility="collapsed",
            filter_mode=None,
        )
        if name in _FIRST_SETTINGS:
            st.text_input(
                f"Setting of search {number}",
                key=f"setting_{key}",
                on_change=_change_setting,
                args=(key,),
                label_visibility="collapsed",
                autocomplete="off",
                width=64,
            )
        st.button(
            "✕",
            key=f"remove_{key}",
            on_click=_remove,
            args=(key,),
            disabled=not removable,
            type="tertiary",
            help=f"Remove search {number}",
        )


def _change_method(key: str) -> None:
    name = st.session_state[f"name_{key}"]
    _panels()[key] = f"{name}:{_FIRST_SETTINGS[name]}" if name in _FIRST_SETTINGS else name


def _change_setting(key: str) -> None:
    name, colon, _ = _panels().get(key, "").partition(":")
    if colon:
        _panels()[key] = f"{name}:{st.session_state[f'setting_{key}']}"
        redraw_trees()


def _add() -> None:
    if len(_panels()) < MAX_PANELS:
        method = next(method for method in _WORTH_ADDING if method not in chosen_methods())
        _panels()[uuid4().hex] = method


def _remove(key: str) -> None:
    if len(_panels()) > 1:
        _panels().pop(key, None)
