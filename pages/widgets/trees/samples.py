"""Trees from real data: a held-out row, under a chain trained on the other rows."""

from collections.abc import Callable

import streamlit as st

from labeltrace.experiments.models import MODELS
from labeltrace.experiments.trained_samples import (
    LOADED,
    TRAINED,
    sample_data,
    short_names,
    trained,
)
from labeltrace.scenarios.samples import SAMPLES, training_of
from labeltrace.scenarios.tree_scenario import SampleRow, TreeScenario
from pages.widgets.server.page_work import waiting
from pages.widgets.server.warm_up import load_slow_libraries
from pages.widgets.trees.held_out_controls import row_controls, training_controls


def sample_controls(name: str) -> Callable[[], TreeScenario]:
    place = st.container()
    with place, waiting("Loading the data…", unless=name in LOADED):
        load_slow_libraries()
        data = sample_data(name)
    sample = _training_controls(name)
    training = training_of(sample)
    with place:
        with waiting("Training the chain…", unless=training in TRAINED):
            held_out = trained(training)
        row = row_controls(name, SAMPLES[name].row.lower(), held_out)
    st.caption(data.credit)
    return lambda: TreeScenario(sample=sample.model_copy(update={"row": row() + 1}))


def restore_sample(sample: SampleRow) -> None:
    state, name = st.session_state, sample.name
    state[f"{name}_row"], state[f"{name}_noise"] = sample.row, sample.noise_percent
    state[f"{name}_order"] = list(dict.fromkeys(sample.first_labels))
    state[f"{name}_model"] = sample.model
    if name == "digits":
        state.digits_top_half = sample.top_half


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
