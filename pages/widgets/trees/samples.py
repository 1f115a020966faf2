"""Trees from real data: a held-out row, under a chain trained on the other rows."""

from __future__ import annotations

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
from pages.widgets.trees.held_out_controls import row_controls, training_controls
from pages.widgets.warm_up import load_slow_libraries

if TYPE_CHECKING:
    from labeltrace.experiments.held_out import HeldOut


def sample_scenario(name: str) -> TreeScenario:
    place = st.container()
    with place:
        data = _dataset(name)
    sample = _training_controls(name)
    with place:
        row = row_controls(name, SAMPLES[name].row.lower(), _train(training_of(sample)))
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
    model, first, percent = training_controls(name, short_names(name), MODELS)
    training = {
        "first_labels": first,
        "noise_percent": percent,
        "top_half": top_half,
        "model": model,
    }
    return SampleRow.model_validate({"name": name, "row": 1, **training})
