"""Posteriors from real data: a held-out person's answers, predicted from their other answers."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import streamlit as st

from labeltrace.base.caching import SharedCache
from labeltrace.base.errors import InputError
from labeltrace.data.samples.catalogue import load_sample
from labeltrace.data.samples.personality import ANSWERS, QUESTIONS
from labeltrace.scenarios.grade_scenario import Person
from labeltrace.scenarios.scenario import MAX_BOARD_LABELS
from pages.widgets.grades.held_out_controls import held_out_version, model_control, row_control
from pages.widgets.grades.workspace import Workspace
from pages.widgets.server.page_work import waiting
from pages.widgets.server.warm_up import load_slow_libraries

if TYPE_CHECKING:
    from labeltrace.experiments.held_out_grades import HeldOutGrades

TITLE = "Personality: real answers"
_TRAINED: SharedCache[tuple[HeldOutGrades, str]] = SharedCache(32)
_FIRST_QUESTIONS = tuple(QUESTIONS[code] for code in ("A3", "C5", "E4", "N1"))
_LESSON = (
    "How well does each statement fit, from 1 (not at all) to 6 (very well)? Predicted from their "
    "other answers; ✓ is what they said."
)


def questionnaire_controls() -> Person:
    st.session_state.setdefault("questions", list(_FIRST_QUESTIONS))
    chosen = st.multiselect(
        "Answers to predict",
        QUESTIONS.values(),
        max_selections=MAX_BOARD_LABELS,
        key="questions",
        persist_state="session",
    )
    if not chosen:
        st.caption("None is chosen, so the usual four are shown.")
    questions = tuple(chosen) or _FIRST_QUESTIONS
    ordinal = model_control("ordinal")
    held_out, credit = _train(questions, ordinal)
    person = row_control("person", "person", held_out)
    st.caption(credit)
    return Person(questions=questions, person=person, ordinal=ordinal)


def person_workspace(chosen: Person) -> Workspace:
    held_out, _ = _train(chosen.questions, chosen.ordinal)
    version = held_out_version(held_out, chosen.person - 1, chosen.questions, ANSWERS)
    return Workspace(f"Person {chosen.person}", _LESSON, version, chosen)


def check_person(chosen: Person) -> None:
    if len(chosen.questions) > MAX_BOARD_LABELS:
        raise InputError(f"The page predicts up to {MAX_BOARD_LABELS} answers.")
    count = len(_train(chosen.questions, chosen.ordinal)[0].truth)
    if chosen.person > count:
        raise InputError(
            f"There are {count} held-out people, so there is no person {chosen.person}."
        )


def restore_person(chosen: Person) -> None:
    state = st.session_state
    state.questions, state.ordinal, state.person = (
        list(chosen.questions),
        chosen.ordinal,
        chosen.person,
    )


def _train(questions: tuple[str, ...], ordinal: bool) -> tuple[HeldOutGrades, str]:
    with waiting("Training…", unless=(questions, ordinal) in _TRAINED):
        return _TRAINED.get((questions, ordinal), partial(_fit, questions, ordinal))


def _fit(questions: tuple[str, ...], ordinal: bool) -> tuple[HeldOutGrades, str]:
    load_slow_libraries()
    from labeltrace.experiments.held_out_grades import HeldOutGrades

    data = load_sample("bfi", labels=questions)
    return HeldOutGrades(data.X, data.Y, ANSWERS, ordinal=ordinal), data.credit
