"""Be the algorithm: the student makes each move."""

from functools import partial
from typing import Any

import streamlit as st

from labeltrace.base.errors import InputError
from labeltrace.base.files import parse_json
from labeltrace.teaching.homework.roster import plain_words
from labeltrace.teaching.practice.attempt import (
    INTERVALS,
    Attempt,
    attempt_from,
    attempt_prompt,
    new_attempt,
)
from pages.widgets.player import Address, Cue, Stage, mount_player
from pages.widgets.practice.links import from_link
from pages.widgets.source_box import source_box
from pages.widgets.uploads import take_upload

TITLE = "Be the algorithm"
_SEARCHES = {
    "greedy": "Greedy",
    "beam:2": "Beam, width 2",
    "beam:3": "Beam, width 3",
    "epsilon:0.25": "ε-A, with ε = 0.25",
    "epsilon:0": "ε-A, with ε = 0",
    "astar:1": "A*, depth 1",
    "astar:inf": "A*, every level",
    "exact": "Branch and bound",
    INTERVALS: "Greedy intervals",
}
_LABELS = range(3, 5)
_EXERCISES = range(1, 1_000_000)
_KEPT_ATTEMPTS = 50

Choice = tuple[str, int, int]


def show() -> None:
    with st.sidebar:
        choice = _controls()
        attempt = _attempts().get(choice) or new_attempt(*choice)
        _saving_controls(attempt)
    progress, (search, labels, exercise) = attempt.progress, choice
    query = {"activity": "be", "search": search, "labels": str(labels), "exercise": str(exercise)}
    step = 0 if search == INTERVALS else "end"
    stage = Stage(
        partial(_act, choice),
        cue=Cue(f"{choice} {attempt.moves}", {"step": step}),
        prompt=attempt_prompt(attempt),
        address=Address(query),
    )
    scene = attempt.exercise.scene(progress.done, hinted=progress.hinted)
    mount_player("intervals" if search == INTERVALS else "tree", "being", scene, stage)


def _attempts() -> dict[Choice, Attempt]:
    attempts: dict[Choice, Attempt] = st.session_state.setdefault("attempts", {})
    return attempts


def _controls() -> Choice:
    state = st.session_state
    for key, allowed in (("search", _SEARCHES), ("labels", _LABELS), ("exercise", _EXERCISES)):
        from_link(key, allowed)
    if loaded := state.pop("loaded_attempt", None):
        state.search, state.labels, state.exercise = _choice_of(loaded)
        state.student = loaded.name
    search = source_box("Search", _SEARCHES, "search")
    with st.container(horizontal=True, wrap=False):
        labels = st.selectbox(
            "Labels", _LABELS, key="labels", filter_mode=None, persist_state="session"
        )
        exercise = st.number_input(
            "Exercise", _EXERCISES[0], _EXERCISES[-1], key="exercise", persist_state="session"
        )
    return search, labels, exercise


def _saving_controls(attempt: Attempt) -> None:
    name = st.text_input(
        "Your name", key="student", max_chars=100, live=True, persist_state="session"
    )
    st.download_button(
        "Save my attempt",
        attempt.to_json(name.strip()),
        "-".join([*plain_words(f"{name[:40]} {attempt.method}").split(), f"{attempt.seed}.json"]),
        "application/json",
        on_click="ignore",
        disabled=not (attempt.moves and name.strip()),
    )
    if not name.strip():
        st.caption("Saving needs your name.")
    with st.expander("Go on with a saved attempt"):
        take_upload("An attempt file", "attempt_file", 1, _load)


def _choice_of(attempt: Attempt) -> Choice:
    return attempt.method, len(attempt.labels), attempt.seed


def _load(content: bytes) -> None:
    attempt = attempt_from(parse_json(content))
    search, labels, exercise = choice = _choice_of(attempt)
    if search not in _SEARCHES or labels not in _LABELS or exercise not in _EXERCISES:
        raise InputError("This attempt is not at one of this page's exercises.")
    _attempts()[choice] = st.session_state.loaded_attempt = attempt


def _act(choice: Choice, action: str, value: Any) -> None:
    attempts = _attempts()
    if action == "restart":
        attempts.pop(choice, None)
    elif action == "another":
        st.session_state.exercise = choice[2] % _EXERCISES[-1] + 1
    elif action == "pick":
        attempt = attempts.pop(choice, None) or new_attempt(*choice)
        is_card = isinstance(value, int) and value in range(len(attempt.labels))
        attempts[choice] = attempt.after(attempt.labels[value] if is_card else str(value))
        for old in list(attempts)[:-_KEPT_ATTEMPTS]:
            del attempts[old]
