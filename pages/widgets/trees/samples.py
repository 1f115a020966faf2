"""Trees from real data: a held-out row, under a chain trained on the other rows."""

from __future__ import annotations

import random
from typing import TYPE_CHECKING

import streamlit as st

from labeltrace.data.dataset import Dataset
from labeltrace.experiments.models import MODELS
from labeltrace.sharing.samples import (
    SAMPLES,
    Training,
    sample_data,
    short_names,
    trained,
    training_of,
)
from labeltrace.sharing.tree_scenario import SampleRow, TreeScenario
from pages.widgets.share.opening import complain
from pages.widgets.source_box import source_box
from pages.widgets.warm_up import load_slow_libraries

if TYPE_CHECKING:
    from labeltrace.experiments.held_out import HeldOut, Winner

_FINDERS: dict[Winner, str] = {
    "exact": "Exact is right",
    "greedy": "Greedy is right",
    "neither": "Neither is",
}


def sample_scenario(name: str) -> TreeScenario:
    row_controls = st.container()
    with row_controls:
        data = _dataset(name)
    sample = _training_controls(name)
    with row_controls:
        row = _row_controls(name, _train(training_of(sample)))
    st.caption(data.credit)
    return TreeScenario(sample=sample.model_copy(update={"row": row + 1}))


def restore_sample(sample: SampleRow) -> None:
    state, name = st.session_state, sample.name
    state[f"{name}_row"], state[f"{name}_noise"] = sample.row, sample.noise_percent
    state[f"{name}_order"] = list(dict.fromkeys(sample.first_labels))
    state[f"{name}_model"] = sample.model
    if name == "digits":
        state.digits_top_half = sample.top_half


# These caches show the wait, and make a second user wait for the first one's result.
@st.cache_resource(max_entries=len(SAMPLES), show_spinner="Loading the data…")
def _dataset(name: str) -> Dataset:
    load_slow_libraries()
    return sample_data(name)


@st.cache_resource(max_entries=24, show_spinner="Training the chain…")
def _train(training: Training) -> HeldOut:
    return trained(training)


def _training_controls(name: str) -> SampleRow:
    top_half = name == "digits" and st.toggle(
        "Show the model only the top half", key="digits_top_half", persist_state="session"
    )
    names = short_names(name)
    with st.expander("Model, label order and noise"):
        model = source_box("Model", MODELS, f"{name}_model")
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
    training = {
        "first_labels": first,
        "noise_percent": percent,
        "top_half": top_half,
        "model": model,
    }
    return SampleRow.model_validate({"name": name, "row": 1, **training})


def _row_controls(name: str, held_out: HeldOut) -> int:
    key, count = f"{name}_row", len(held_out.rows)
    st.session_state.setdefault(key, 1 + next(iter(held_out.disagreements("exact")), 0))
    label = f"Held-out {SAMPLES[name].row.lower()} (1 to {count})"
    row = st.number_input(label, 1, count, key=key, persist_state="session") - 1
    st.caption("Find a row where greedy and exact search disagree, or another:")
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
