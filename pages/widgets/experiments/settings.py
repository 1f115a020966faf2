"""The controls of an experiment, and the study that they describe."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, NamedTuple

import streamlit as st

from labeltrace.base.errors import InputError
from labeltrace.chains.searching.run import DEFAULT_MAX_NODES
from labeltrace.data.columns.dataset import Dataset
from labeltrace.display.studies.study_words import look_in
from labeltrace.experiments.significance import FEWEST_CONCLUSIVE
from labeltrace.experiments.studies.chain_study import (
    CHAIN_METHODS,
    NOISE_METHODS,
    ChainStudy,
    NoiseStudy,
)
from labeltrace.experiments.studies.grade_study import GRADE_METHODS, GradeStudy
from labeltrace.experiments.studies.protocol import USUAL_FOLDS, Protocol
from labeltrace.experiments.trained_samples import sample_data, short_names
from labeltrace.scenarios.samples import SAMPLES
from labeltrace.scenarios.scenario import MAX_BOARD_LABELS
from pages.widgets.data.own_data import SOURCE, own_data, own_key, own_title
from pages.widgets.grades.questionnaire import TITLE as QUESTIONNAIRE
from pages.widgets.source_box import source_box

_PROTOCOLS = {"quick": "Quick", "paper": "The paper's (slower)"}
_METHODS = {"chains": CHAIN_METHODS, "noise": NOISE_METHODS, "grades": GRADE_METHODS}
_MOST_METHODS, _MOST_FOLDS, _MOST_DRAWS = 16, 20, 10


class Order(NamedTuple):
    """All that decides an experiment's result."""

    kind: str
    source: str
    protocol: Protocol
    methods: tuple[str, ...]
    options: tuple[tuple[str, int], ...]

    def study(self) -> ChainStudy | GradeStudy:
        if not self.methods:
            raise InputError("Choose at least one method.")
        make: Any = {"chains": ChainStudy, "noise": NoiseStudy, "grades": GradeStudy}[self.kind]
        study: ChainStudy | GradeStudy = make(
            _dataset(self.source), self.protocol, self.methods, **dict(self.options)
        )
        return study


def order_controls(kind: str) -> Order:
    graded, data = kind == "grades", own_data()
    family = "grades" if graded else "chains"
    titles = {"bfi": QUESTIONNAIRE} if graded else {k: each.title for k, each in SAMPLES.items()}
    if data and (data.grades is not None) == graded:
        titles[SOURCE] = own_title(data)
        if not st.session_state.get(own_key("offered")):
            st.session_state.update({f"{family}_data": SOURCE, own_key("offered"): True})
    source = source_box("Data", titles, f"{family}_data")
    if data and SOURCE not in titles:
        theirs = ("grades", "chains") if data.grades else ("yes/no labels", "grade intervals")
        st.caption("Your data has {}, so it does not suit {}.".format(*theirs))
    name: Any = source_box("Protocol", _PROTOCOLS, "protocol")
    options = _draw_controls(source, name) if graded else {}
    with st.expander("Methods"):
        methods = _method_controls(kind)
    with st.expander("Folds, seed and more"):
        folds = _number("Folds", 2, _MOST_FOLDS, USUAL_FOLDS[name], f"{name}_folds")
        seed = _number("Seed", 0, 999_999, 0, "study_seed")
        if not graded:
            most = DEFAULT_MAX_NODES
            options["max_nodes"] = _number("Most nodes for one row", 1, most, most, "study_nodes")
        scaled = st.toggle("Scale the features", key="study_scaled", persist_state="session")
    return Order(kind, source, Protocol(name, folds, seed, scaled), methods, (*options.items(),))


def _dataset(source: str) -> Dataset:
    if source == SOURCE and (data := own_data()):
        return data
    return replace(sample_data(source), label_names=tuple(short_names(source)))


def _method_controls(kind: str) -> tuple[str, ...]:
    titles = {look_in(kind, method).title: method for method in _METHODS[kind]}
    st.session_state.setdefault(f"{kind}_methods", list(titles))
    chosen = st.multiselect(
        f"Type to add another, as in {'budget:20' if kind == 'grades' else 'astar:4'}",
        titles,
        key=f"{kind}_methods",
        accept_new_options=True,
        max_selections=_MOST_METHODS,
        persist_state="session",
    )
    return tuple(titles.get(each, each) for each in chosen)


def _draw_controls(source: str, protocol: str) -> dict[str, int]:
    pool = len(_dataset(source).label_names)
    key = own_key("drawn") if source == SOURCE else "drawn"
    most, usual = min(pool, MAX_BOARD_LABELS), pool if pool <= 10 else 10
    why = "So many graded columns are drawn at random to be predicted. The others become features."
    drawn = _number(f"Labels to draw, of {pool}", 1, most, usual, key, why)
    why = (
        f"With {FEWEST_CONCLUSIVE} or more, a test can tell whether the optimal search really wins."
    )
    often = FEWEST_CONCLUSIVE if protocol == "paper" else 1
    draws = _number("Draws", 1, _MOST_DRAWS, often, f"{protocol}_draws", why) if drawn < pool else 1
    return {"drawn": drawn, "draws": draws}


def _number(label: str, low: int, high: int, usual: int, key: str, why: str | None = None) -> int:
    st.session_state.setdefault(key, usual)
    return st.number_input(label, low, high, key=key, help=why, persist_state="session")
