"""The user's own tree: its history, and the controls that change it."""

from collections.abc import Callable

import streamlit as st

from labeltrace.base.errors import InputError
from labeltrace.base.names import default_names
from labeltrace.chains.trees.editing import with_labels
from labeltrace.chains.trees.random_trees import random_table
from labeltrace.chains.trees.table_tree import TableTree
from labeltrace.scenarios.tree_scenario import TreeScenario, table_scenario
from pages.widgets.text import notice
from pages.widgets.trees.presets import preset

TITLE = "Your own tree"
MAX_LABELS = 6
UNDO_DEPTH = 100
_SPARE_NAMES = ("beach", "sunset", "people", "boat", "dog", "bird", *default_names(MAX_LABELS))


def own_tree() -> TableTree:
    return _history()[-1]


def remember(tree: TableTree) -> None:
    """Make this the user's tree. Undo brings back the one before."""
    history = _history()
    if tree != history[-1]:
        history.append(tree)
        del history[:-UNDO_DEPTH]
    st.session_state.own_refusal = None


def own_controls() -> Callable[[], TreeScenario]:
    tree = own_tree()
    if not st.session_state.get("own_refusal"):  # a refused text stays, to be mended
        st.session_state.own_labels = ", ".join(tree.labels)
    st.text_input(
        "Labels, separated by commas",
        key="own_labels",
        max_chars=200,
        on_change=_rename,
        persist_state="session",
    )
    if refusal := st.session_state.get("own_refusal"):
        notice(refusal)
    with st.container(horizontal=True, gap="xsmall"):
        full, single = tree.n_labels >= MAX_LABELS, tree.n_labels == 1
        st.button("Add label", on_click=_add_label, disabled=full, size="small")
        st.button("Drop last", on_click=_drop_label, disabled=single, size="small")
        st.button("Undo", on_click=_undo, disabled=len(_history()) == 1, size="small")
    _random_controls()
    lesson = "With these probabilities on the edges, which searches find the best answer?"
    return lambda: table_scenario(own_tree(), title=TITLE, lesson=lesson)


def note_controls() -> None:
    st.session_state.own_controls = _shown_by_controls()


def controls_are_stale() -> bool:
    """As after the first edit of an edge, which gives Undo something to do."""
    return bool(st.session_state.own_controls != _shown_by_controls())


def _shown_by_controls() -> tuple[object, ...]:
    return own_tree().labels, len(_history()) == 1, st.session_state.get("own_refusal")


def _history() -> list[TableTree]:
    history: list[TableTree] = st.session_state.setdefault("own_history", [preset("paper").table])
    return history


def _random_controls() -> None:
    st.session_state.setdefault("own_uncertainty", 0.6)
    with st.expander("Random tree"):
        st.slider(
            "Uncertainty",
            0.0,
            1.0,
            step=0.05,
            key="own_uncertainty",
            on_change=_randomise,
            help="At 0 every edge is 0 or 1; at 1 every edge is one half.",
            persist_state="session",
        )
        st.number_input(
            "Seed", 0, 999_999, key="own_seed", on_change=_randomise, persist_state="session"
        )
        st.button("New random tree", on_click=_next_seed)


def _next_seed() -> None:
    st.session_state.own_seed = (st.session_state.own_seed + 1) % 1_000_000
    _randomise()


def _randomise() -> None:
    state = st.session_state
    remember(random_table(own_tree().labels, state.own_uncertainty, state.own_seed))


def _rename() -> None:
    names = [name.strip() for name in st.session_state.own_labels.split(",") if name.strip()]
    try:
        if len(names) > MAX_LABELS:
            raise InputError(f"Your own tree can have {MAX_LABELS} labels, not {len(names)}.")
        remember(with_labels(own_tree(), names, _history()))
    except InputError as error:
        st.session_state.own_refusal = str(error)


def _add_label() -> None:
    labels = own_tree().labels
    name = next(name for name in _SPARE_NAMES if name not in labels)
    remember(with_labels(own_tree(), [*labels, name][:MAX_LABELS], _history()))


def _drop_label() -> None:
    labels = own_tree().labels
    remember(with_labels(own_tree(), labels[:-1] or labels))


def _undo() -> None:
    if len(_history()) > 1:  # a double click can arrive before the button is disabled
        _history().pop()
    st.session_state.own_refusal = None
