"""The choice of a lesson, and the controls that copy, load and rearrange lessons."""

import streamlit as st

from labeltrace.base.errors import InputError, quote
from labeltrace.base.phrases import clipped
from labeltrace.teaching.lessons.lesson import (
    LIMIT_MB,
    Lesson,
    built_in_lessons,
    read_lesson,
    standalone_steps,
)
from labeltrace.teaching.lessons.presenting import Bookmark
from pages.widgets.lessons.own_lesson import TITLE, add_steps, own_lesson, own_steps, save_button
from pages.widgets.share.opening import arrival_query, complain
from pages.widgets.source_box import source_box
from pages.widgets.uploads import take_upload

OWN, LOADED = "own", "loaded"


def lessons() -> dict[str, Lesson]:
    """By id. The built-in ones are "1", "2" …"""
    shelf = {str(number): lesson for number, lesson in enumerate(built_in_lessons(), start=1)}
    extra = {OWN: own_lesson(), LOADED: st.session_state.get("loaded_lesson")}
    return shelf | {name: lesson for name, lesson in extra.items() if lesson}


def turn_to(name: str, at: Bookmark | None = None) -> None:
    state = st.session_state
    state.lesson, state.bookmark = name, at or Bookmark()
    state.turns = state.get("turns", 0) + 1


def lesson_controls() -> str:
    state, shelf = st.session_state, lessons()
    _follow_link(shelf)
    if (wanted := state.pop("lesson_to_open", None)) in shelf:
        turn_to(wanted, Bookmark(len(own_steps()) - 1 if wanted == OWN else 0))
    if state.get("lesson") not in shelf or "bookmark" not in state:
        turn_to("1")
    titles = {
        name: f"{name}. {lesson.title}" if name.isdigit() else lesson.title
        for name, lesson in shelf.items()
    }
    name = source_box("Lesson", titles, "lesson", lambda: turn_to(state.lesson))
    lesson = shelf[name]
    state.lesson_step = state.bookmark.step
    st.selectbox(
        "Step",
        range(len(lesson.steps)),
        format_func=lambda at: f"{at + 1} of {len(lesson.steps)}",
        key="lesson_step",
        on_change=lambda: turn_to(name, Bookmark(state.lesson_step)),
        filter_mode=None,
    )
    st.caption("→ or a clicker steps through the search, then reveals, then moves on.")
    if name == OWN:
        _editing_controls(lesson, state.bookmark.step)
    with st.expander("Make your own"):
        st.caption("On the two main pages, Share adds the view to your lesson.")
        if name != OWN:
            st.button("Copy into my lesson", on_click=_copy, args=(lesson,))
            save_button(lesson, "Save this lesson's file")
        take_upload("Load a lesson file", "lesson_file", LIMIT_MB, _load)
    return name


def _follow_link(shelf: dict[str, Lesson]) -> None:
    query = arrival_query()
    if "lesson" not in query:
        return
    name, step = query["lesson"], query.get("step", "1")
    if name not in shelf:
        complain(f"There is no lesson {quote(name)}. They run from 1 to {len(shelf)}.")
        return
    steps = [str(number) for number in range(1, len(shelf[name].steps) + 1)]
    if step not in steps:
        complain(f"Lesson {name} has no step {quote(step)}. It has {len(steps)}.")
    turn_to(name, Bookmark(steps.index(step) if step in steps else 0))


def _editing_controls(lesson: Lesson, at: int) -> None:
    st.text_input(
        "Title",
        placeholder=TITLE,
        key="own_lesson_title",
        max_chars=60,
        live=True,
        persist_state="session",
    )
    with st.container(horizontal=True, gap="xsmall"):
        last = len(lesson.steps) - 1
        st.button("Earlier", on_click=_move, args=(at, at - 1), disabled=at == 0, size="small")
        st.button("Later", on_click=_move, args=(at, at + 1), disabled=at == last, size="small")
        st.button("Remove", on_click=_remove, args=(at,), size="small")
    save_button(lesson, "Save my lesson")
    st.caption("A reload loses it, so save it.")


def _move(source: int, target: int) -> None:
    steps = own_steps()
    if max(source, target) < len(steps):
        steps.insert(target, steps.pop(source))
        turn_to(OWN, Bookmark(target))


def _remove(at: int) -> None:
    del own_steps()[at : at + 1]
    turn_to(OWN, Bookmark(max(min(at, len(own_steps()) - 1), 0)))


def _copy(lesson: Lesson) -> None:
    try:
        add_steps(standalone_steps(lesson))
        turn_to(OWN, Bookmark(len(own_steps()) - len(lesson.steps)))
    except InputError as error:
        complain(f"{quote(clipped(lesson.title, 40))} was not copied. {error}")


def _load(content: bytes) -> None:
    st.session_state.loaded_lesson = read_lesson(content)
    st.session_state.lesson_to_open = LOADED
