"""The lesson that a lecturer builds from views, without an editor."""

from collections.abc import Sequence

import streamlit as st

from labeltrace.base.errors import InputError
from labeltrace.base.phrases import counted
from labeltrace.scenarios.scenario import Scenario
from labeltrace.teaching.lessons.lesson import (
    MAX_STEPS,
    Lesson,
    LessonStep,
    lesson_json,
    step_for_view,
)
from pages.widgets.text import notice

TITLE = "My lesson"


def own_steps() -> list[LessonStep]:
    steps: list[LessonStep] = st.session_state.setdefault("own_steps", [])
    return steps


def own_lesson() -> Lesson | None:
    title = st.session_state.get("own_lesson_title", "").strip() or TITLE
    return Lesson(title=title, steps=tuple(own_steps())) if own_steps() else None


def add_steps(steps: Sequence[LessonStep]) -> None:
    if len(own_steps()) + len(steps) > MAX_STEPS:
        raise InputError(f"A lesson has up to {MAX_STEPS} steps, and yours has {len(own_steps())}.")
    own_steps().extend(steps)


def save_button(lesson: Lesson, label: str) -> None:
    st.download_button(
        label, lesson_json(lesson), "lesson.json", "application/json", on_click="ignore"
    )


def add_view_controls(scenario: Scenario) -> None:
    with st.form("lesson_step", border=False):
        ask = st.text_area(
            "Ask the class", placeholder="Which search will miss?", max_chars=1_000, height=68
        )
        answer = st.text_area(
            "Then reveal",
            "{verdict}",
            max_chars=1_000,
            height=68,
            help="What stands in braces is worked out from the view, such as `{verdict}`, "
            "`{probability greedy}` on a tree, or `{f exact}` on posteriors.",
        )
        added = st.form_submit_button("Add this view to my lesson", type="primary")
    try:
        if added:
            add_steps([step_for_view(scenario, ask.strip() or "What will happen?", answer.strip())])
            st.session_state.lesson_to_open = "own"
    except InputError as error:
        notice(str(error))
    if lesson := own_lesson():
        with st.container(horizontal=True, vertical_alignment="center"):
            count = counted(len(lesson.steps), "step")
            st.markdown(f"Your lesson has {count}, on the page Lessons. A reload loses it.")
            save_button(lesson, "Save my lesson")
