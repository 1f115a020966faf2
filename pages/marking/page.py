"""Mark answers: `labeltrace check`, on a page."""

import json
from typing import NamedTuple

import streamlit as st

from labeltrace.base.errors import InputError
from labeltrace.base.phrases import counted
from labeltrace.data.formats.unpacking import File
from labeltrace.scenarios.scenario import scenario_json
from labeltrace.screens.common.action import Action
from labeltrace.screens.dispatch.timeline import present_state
from labeltrace.teaching.homework import grade_book
from labeltrace.teaching.homework.class_marks import class_marks
from labeltrace.teaching.homework.course_import import course_import
from labeltrace.teaching.homework.hand_ins import ZIP_LIMIT_MB, HandIn, unpack
from labeltrace.teaching.homework.key import LIMIT_MB, Key, read_key
from labeltrace.teaching.homework.marking import mark_files
from labeltrace.teaching.homework.overrides import SetOwner
from labeltrace.teaching.homework.result import Result
from labeltrace.teaching.homework.roster import Roster
from pages.host.line import browser_storage, send
from pages.host.screens import WORKSHEETS
from pages.host.text import notice, plain_table
from pages.host.uploads import take_files, take_upload
from pages.marking.override_file import held_overrides, show_loading, show_saving, tie_overrides_to
from pages.marking.review import show_changing, show_giving, show_waiting
from pages.server.memory import Held


class _Marked(NamedTuple):
    answers: Held[list[File]]
    key: Key | None
    owners: tuple[SetOwner, ...]
    hand_ins: list[HandIn]
    files: list[Result]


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
        show_loading()
    with right:
        label = "The answers: text files, practice attempts, or a zip of them"
        take_files(label, "answer_files", ZIP_LIMIT_MB, _add_answers)
        held: Held[list[File]] | None = state.get("answers")
        with st.container(horizontal=True, vertical_alignment="center"):
            is_asked = st.button("Mark them", type="primary", disabled=not held)
            if held:
                st.text(f"{counted(len(held.value), 'file')} so far.")
                st.button("Remove them", on_click=state.update, args=({"answers": None},))
    marked: _Marked | None = state.get("marks")
    if marked and (marked.answers, marked.key) != (held, key):
        marked = state.marks = None
    overrides = held_overrides()
    with st.container():
        show_saving()
    with st.container():
        try:
            if held and (is_asked or (marked and marked.owners != overrides.owners)):
                marked = state.marks = _mark(held, key, overrides.owners)
            if marked:
                tie_overrides_to(key, marked.files)
                _show_marks(marked)
        except InputError as error:
            notice(str(error))


def _key_of_worksheets() -> Key | None:
    made = present_state(WORKSHEETS, browser_storage())
    return read_key(made.key) if made and made.key else None


def _add_answers(files: list[File]) -> None:
    earlier = held.value if (held := st.session_state.get("answers")) else []
    st.session_state.answers = Held([*earlier, *files])


def _mark(answers: Held[list[File]], key: Key | None, owners: tuple[SetOwner, ...]) -> _Marked:
    with st.spinner("Marking…"):
        hand_ins = unpack((file.name, file.content) for file in answers.value)
        return _Marked(answers, key, owners, hand_ins, mark_files(hand_ins, key, owners))


def _about(key: Key | None) -> str:
    if key is None:
        return "No key yet. Practice attempts need none."
    questions = counted(len(key.sheets[0].questions), "question")
    if key.is_common:
        return f"In use: a scenario, with {questions} for everyone."
    return f"In use: the key to {counted(len(key.sheets), 'sheet')} of {questions}."


def _show_marks(marked: _Marked) -> None:
    results, unused, n_foreign, _ = class_marks(marked.files, marked.key, held_overrides())
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{grade_book.tally(results)}**", width="content")
        book = grade_book.grade_book(results)
        st.download_button(
            "Save for the grade book", book, "grades.csv", "text/csv", on_click="ignore"
        )
        if marked.key and marked.key.roster:
            with st.popover("For Canvas or Moodle"):
                _offer_import(marked.key.roster, results, marked.key.title)
    with st.container():  # what follows keeps its place, and so stays unfolded
        if unused:
            notice(grade_book.about_unused(unused))
        if n_foreign:
            notice(grade_book.about_foreign(n_foreign))
        show_waiting(results, marked.key, marked.hand_ins)
    plain_table(grade_book.marks_table(results), "marks")
    show_changing(results, marked.key)
    show_giving(marked.files, marked.key, marked.hand_ins)
    _offer_replay(results)


def _offer_import(roster: Roster, results: list[Result], name: str) -> None:
    column = st.text_input("The assignment's name there", name, max_chars=200)
    try:
        rows = course_import(roster, results, column)
    except InputError as error:
        notice(str(error))
        return
    st.text(" ".join(rows.advice))
    label = "Save the roster with points"
    st.download_button(label, rows.content, "grades-import.csv", "text/csv", on_click="ignore")


def _offer_replay(results: list[Result]) -> None:
    views = {
        f"{result.who}, Q{number}": mark.view
        for result in results
        for number, mark in enumerate(result.marks, start=1)
        if mark.view and mark.mistake
    }
    if views:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            chosen = st.selectbox("A mistaken order", views, width=320)
            opening = Action(name="open_scenario", value=json.loads(scenario_json(views[chosen])))
            st.button("Show it beside the search", on_click=send, args=(opening,))
