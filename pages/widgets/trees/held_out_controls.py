"""The controls of a chain that is trained on data: how it is trained, and which row is shown."""

from __future__ import annotations

import random
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import streamlit as st

from pages.widgets.server.page_work import taking_turns
from pages.widgets.share.opening import complain
from pages.widgets.source_box import source_box
from pages.widgets.trees.redrawing import redraw_trees

if TYPE_CHECKING:
    from labeltrace.experiments.held_out import HeldOut, Winner

_FINDERS: dict[Winner, str] = {
    "exact": "Exact is right",
    "greedy": "Greedy is right",
    "neither": "Neither is",
}


def training_controls(
    name: str, names: list[str], models: Mapping[Any, str]
) -> tuple[str, list[str], int]:
    """The model, the labels that go first, and the noise in percent. `name` starts the keys."""
    with st.expander("Model, label order and noise"):
        model = source_box("Model", models, f"{name}_model")
        first = st.multiselect(
            "Label order",
            names,
            key=f"{name}_order",
            placeholder="As in the data",
            help="The labels that you pick go first; the others follow as in the data.",
            persist_state="session",
        )
        st.button(
            "Shuffle", on_click=_set, args=(f"{name}_order", random.sample(names, len(names)))
        )
        percent = st.slider(
            "Label noise",
            0,
            50,
            format="%d%%",
            key=f"{name}_noise",
            help="The share of the training labels that are flipped.",
            persist_state="session",
        )
    return model, first, percent


def row_controls(name: str, noun: str, held_out: HeldOut) -> Callable[[], int]:
    """What it returns gives the chosen row, from 0."""
    key, count = f"{name}_row", len(held_out.rows)
    if key not in st.session_state:
        st.session_state[key] = 1 + next(iter(held_out.disagreements("exact")), 0)
    label = f"Held-out {noun} (1 to {count})"
    st.number_input(label, 1, count, key=key, on_change=_change_row, persist_state="session")
    st.caption("Find a row. In the first three, greedy misses the most probable answer.")
    with st.container(horizontal=True, gap="xsmall"):
        for winner, text in _FINDERS.items():
            rows = held_out.disagreements(winner)
            st.button(text, on_click=_next_of, args=(key, rows), disabled=not rows, size="small")
        hardest = held_out.hardest_row() + 1
        st.button("Hardest row", on_click=_set, args=(key, hardest), size="small")
        st.button("Losses differ", on_click=_find_losses, args=(key, held_out), size="small")
    return lambda: int(st.session_state[key]) - 1


def _change_row() -> None:
    opened = st.session_state.get("opened_tree")
    if not (opened and opened.order):  # whose button comes and goes with its row
        redraw_trees()


def _next_of(key: str, rows: list[int]) -> None:
    _set(key, 1 + next((row for row in rows if row >= st.session_state[key]), rows[0]))


def _find_losses(key: str, held_out: HeldOut) -> None:
    with taking_turns():
        found = held_out.row_where_losses_differ(st.session_state[key] - 1)
    if found is None:
        complain("The three losses want no more than two answers on the rows that were tried.")
    else:
        _set(key, found + 1)


def _set(key: str, value: object) -> None:
    st.session_state[key] = value
