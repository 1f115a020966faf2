"""Mark answers: `labeltrace check`, on a page."""

import json

import streamlit as st

from labeltrace.base.errors import InputError
from labeltrace.base.phrases import counted
from labeltrace.data.formats.unpacking import File
from labeltrace.scenarios.scenario import scenario_json
from labeltrace.screens.common.action import Action
from labeltrace.screens.desk.timeline import present_state
from labeltrace.teaching.homework import grade_book
from labeltrace.teaching.homework.hand_ins import ZIP_LIMIT_MB, unpack
from labeltrace.teaching.homework.key import LIMIT_MB, Key, read_key
from labeltrace.teaching.homework.marking import Result, mark_all
from pages.homework.worksheets import WorksheetScreen
from pages.host.line import browser_storage, send
from pages.host.text import notice, plain_table
from pages.host.uploads import take_files, take_upload
from pages.server.memory import Held


def show_marking() -> None:
    state = st.session_state
    st.subheader("Mark answers", anchor=False)
    st.write(
        "Files are read as text. No student's code is run. The key, the answers and the "
        "marks are not stored: save the marks before you reload."
    )
    left, right = st.columns(2, gap="medium")
    with left:
        label = "The key: key.json, or a scenario that everyone had"
        take_upload(
            label, "key_file", LIMIT_MB, lambda file: state.update(marking_key=read_key(file))
        )
        key = state.get("marking_key") or _key_of_worksheets()
        st.text(_about(key))
    with right:
        label = "The answers: text files, practice attempts, or a zip of them"
        take_files(label, "answer_files", ZIP_LIMIT_MB, _add_answers)
        held: Held[dict[str, bytes]] | None = state.get("answers")
        with st.container(horizontal=True, vertical_alignment="center"):
            if st.button("Mark them", type="primary", disabled=not held) and held:
                _mark(held, key)
            if held:
                st.text(f"{counted(len(held.value), 'file')} so far.")
                st.button("Remove them", on_click=state.update, args=({"answers": None},))
    marked, results = state.get("marks", (None, []))
    if marked == (held, key):
        _show_marks(results)
    else:  # they are of other answers, or by another key
        state.pop("marks", None)


def _key_of_worksheets() -> Key | None:
    made = present_state(WorksheetScreen(), browser_storage())
    return read_key(made.key) if made and made.key else None


def _add_answers(files: list[File]) -> None:
    earlier = held.value if (held := st.session_state.get("answers")) else {}
    st.session_state.answers = Held(earlier | {file.name: file.content for file in files})


def _mark(files: Held[dict[str, bytes]], key: Key | None) -> None:
    try:
        with st.spinner("Marking…"):
            st.session_state.marks = (files, key), mark_all(unpack(files.value.items()), key)
    except InputError as error:
        notice(str(error))


def _about(key: Key | None) -> str:
    if key is None:
        return "No key yet. Practice attempts need none."
    questions = counted(len(key.sheets[0].questions), "question")
    if key.is_common:
        return f"In use: a scenario, with {questions} for everyone."
    return f"In use: the key to {counted(len(key.sheets), 'sheet')} of {questions}."


def _show_marks(results: list[Result]) -> None:
    views = {
        f"{result.who}, Q{number}": mark.view
        for result in results
        for number, mark in enumerate(result.marks, start=1)
        if mark.view and mark.mistake
    }
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{grade_book.tally(results)}**", width="content")
        book = grade_book.grade_book(results)
        st.download_button(
            "Save for the grade book", book, "grades.csv", "text/csv", on_click="ignore"
        )
        if views:
            chosen = st.selectbox(
                "A mistaken order", views, label_visibility="collapsed", width=260
            )
            opening = Action(name="open_scenario", value=json.loads(scenario_json(views[chosen])))
            st.button("Show it beside the search", on_click=send, args=(opening,))
    plain_table(grade_book.marks_table(results), "marks")
