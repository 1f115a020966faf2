"""The controls of a chain that is trained on data: how it is trained, and which row is shown."""

from __future__ import annotations

import random
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import streamlit as st

from pages.widgets.share.opening import complain
from pages.widgets.source_box import source_box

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


def row_controls(name: str, noun: str, held_out: HeldOut) -> int:
    key, count = f"{name}_row", len(held_out.rows)
    st.session_state.setdefault(key, 1 + next(iter(held_out.disagreements("exact")), 0))
    label = f"Held-out {noun} (1 to {count})"
    row = st.number_input(label, 1, count, key=key, persist_state="session") - 1
    st.caption("Find a row. In the first three, greedy misses the most probable answer.")
    with st.container(horizontal=True, gap="xsmall"):
        for winner, text in _FINDERS.items():
            rows = held_out.disagreements(winner)
            following = next((later for later in rows if later > row), rows[0] if rows else row)
            st.button(
                text,
                on_click=_set,
                args=(key, following + 1),
                disabled=not rows,
                size="small",
            )
        st.button(
            "Hardest row",
            on_click=_set,
            args=(key, held_out.hardest_row() + 1),
            size="small",
        )
        st.button("Losses differ", on_click=_find_losses, args=(key, held_out, row), size="small")
    return row


def _find_losses(key: str, held_out: HeldOut, row: int) -> None:
    if (found := held_out.row_where_losses_differ(row)) is None:
        complain("The three losses want no more than two answers on the rows that were tried.")
    else:
        _set(key, found + 1)


def _set(key: str, value: object) -> None:
    st.session_state[key] = value
