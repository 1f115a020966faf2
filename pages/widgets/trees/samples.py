"""Trees from real data: a held-out row, under a chain trained on the other rows."""

from __future__ import annotations

import random
from typing import TYPE_CHECKING, NamedTuple

import streamlit as st

from labeltrace.data.dataset import Dataset
from labeltrace.data.digits import IMAGE_SIDE
from labeltrace.data.samples import load_dataset
from labeltrace.display.trees.names import labels_on
from labeltrace.display.trees.scene import Handwriting, Staging
from pages.widgets.trees.example import Example
from pages.widgets.warm_up import load_slow_libraries

if TYPE_CHECKING:
    from labeltrace.experiments.held_out import HeldOut, Winner


class Sample(NamedTuple):
    title: str
    row: str
    question: str


SAMPLES = {
    "emotions": Sample("Emotions: real songs", "Song", "Which emotions does it stir?"),
    "yeast": Sample("Yeast: real genes", "Gene", "Which of 14 classes of function is it in?"),
    "digits": Sample("Digits: real handwriting", "Image", "Which segments should a display light?"),
}
_FINDERS: dict[Winner, str] = {
    "exact": "Exact is right",
    "greedy": "Greedy is right",
    "neither": "Neither is",
}


class Training(NamedTuple):
    order: tuple[int, ...]
    noise: float
    top_half: bool


def sample_example(name: str) -> Example:
    sample, row_controls = SAMPLES[name], st.container()
    with row_controls:
        data = _dataset(name)
    training = _training_controls(name, data)
    with row_controls:
        held_out = _train(name, training)
        row = _row_controls(name, held_out)
    st.caption(data.credit)
    tree, truth = held_out.tree(row), held_out.truth(row)
    handwriting = None
    if name == "digits":
        pixels = data.X[held_out.rows[row]].reshape(IMAGE_SIDE, IMAGE_SIDE).tolist()
        rows_seen = IMAGE_SIDE // 2 if training.top_half else IMAGE_SIDE
        handwriting = Handwriting(pixels, rows_seen, training.order)
    lesson = f"{sample.question} True labels: {labels_on(truth, tree.labels)}."
    staging = Staging(f"{sample.row} {row + 1}", lesson, handwriting=handwriting)
    return Example((name, tuple(training), row), tree, staging, truth)


@st.cache_resource(max_entries=len(SAMPLES), show_spinner="Loading the data…")
def _dataset(name: str) -> Dataset:
    load_slow_libraries()
    return load_dataset(name)


@st.cache_resource(max_entries=24, show_spinner="Training the chain…")
def _train(name: str, training: Training) -> HeldOut:
    from labeltrace.experiments.held_out import HeldOut  # scikit-learn is slow to import

    data = _dataset(name)
    features = data.X[:, : IMAGE_SIDE**2 // 2] if training.top_half else data.X
    return HeldOut(features, data.Y, _short_names(data), training.order, training.noise)


def _short_names(data: Dataset) -> list[str]:
    """A column of the tree has room for "happy", not for "happy-pleased"."""
    return [name.split("-")[0] for name in data.label_names]


def _training_controls(name: str, data: Dataset) -> Training:
    top_half = name == "digits" and st.toggle(
        "Show the model only the top half", key="digits_top_half", persist_state="session"
    )
    names = _short_names(data)
    with st.expander("Label order and noise"):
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
    order = tuple(names.index(label) for label in dict.fromkeys([*first, *names]))
    return Training(order, percent / 100, top_half)


def _row_controls(name: str, held_out: HeldOut) -> int:
    key, count = f"{name}_row", len(held_out.rows)
    st.session_state.setdefault(key, 1 + next(iter(held_out.disagreements("exact")), 0))
    label = f"Held-out {SAMPLES[name].row.lower()} (1 to {count})"
    row = st.number_input(label, 1, count, key=key, persist_state="session") - 1
    st.caption("Find a row where greedy and exact search disagree, or the hardest:")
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
    return row


def _set(key: str, value: object) -> None:
    st.session_state[key] = value
