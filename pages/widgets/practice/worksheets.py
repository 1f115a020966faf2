"""Make worksheets: `labeltrace worksheet`, on a page."""

import io
import zipfile
from collections.abc import Callable

import streamlit as st

from labeltrace.base.errors import InputError
from labeltrace.base.phrases import counted
from labeltrace.data.formats.reading import text_of
from labeltrace.data.formats.unpacking import File
from labeltrace.display.table import Table
from labeltrace.teaching.homework.key import Key
from labeltrace.teaching.homework.printing import worksheet_files
from labeltrace.teaching.homework.roster import LIMIT_MB, read_roster
from labeltrace.teaching.homework.setting import (
    DEFAULT_METHODS,
    LABELS,
    secret_seed,
    set_worksheets,
)
from pages.widgets.text import notice, plain_table
from pages.widgets.uploads import take_upload

TITLE = "Homework: make worksheets"
_LONGEST_ROSTER = 200_000


def show() -> None:
    state = st.session_state
    state.setdefault("sheet_seed", secret_seed())
    state.setdefault("sheet_methods", ", ".join(DEFAULT_METHODS))
    state.setdefault("sheet_labels", 4)
    state.setdefault("sheet_intervals", True)
    if (loaded := state.pop("loaded_roster", None)) is not None:
        state.roster = loaded
    st.subheader("Make worksheets", anchor=False)
    st.write("Each student gets a different exercise with the same number of steps.")
    left, right = st.columns(2, gap="medium")
    with left:
        st.text_area(
            "Roster: one name on each line, or a table with the columns name and id",
            key="roster",
            height=200,
            persist_state="session",
        )
        take_upload("Or load it from a CSV or xlsx file", "roster_file", LIMIT_MB, _load_roster)
    with right:
        st.text_input(
            "Searches to ask about", key="sheet_methods", max_chars=200, persist_state="session"
        )
        st.selectbox("Labels in the tree", LABELS, key="sheet_labels", persist_state="session")
        st.text_input(
            "Seed. Keep it secret: it gives the answers away",
            key="sheet_seed",
            type="password",  # the screen may be a projector
            autocomplete="off",
            max_chars=200,
            persist_state="session",
        )
        st.toggle(
            "Ask about intervals of grades too", key="sheet_intervals", persist_state="session"
        )
        if st.button("Make the worksheets", type="primary"):
            _make()
    if "worksheets" in state:
        _offer(*state.worksheets)


def _load_roster(content: bytes) -> None:
    text = text_of(File("the roster", content), LIMIT_MB).lstrip("\ufeff")
    read_roster(text)
    st.session_state.loaded_roster = text


def _make() -> None:
    state, progress = st.session_state, st.empty()
    try:
        if len(state.roster) > _LONGEST_ROSTER:
            raise InputError(f"A roster has up to {_LONGEST_ROSTER:,} characters.")
        students = read_roster(state.roster)
        shares = (done / len(students) for done in range(1, len(students) + 1))
        key = set_worksheets(
            students,
            state.sheet_seed,
            state.sheet_methods.replace(", ", " ").replace(",", " ").split(),
            state.sheet_labels,
            intervals=state.sheet_intervals,
            on_sheet=lambda: progress.progress(next(shares)),
        )
        state.worksheets = key, worksheet_files(key)
    except InputError as error:
        notice(str(error))
    progress.empty()


def _offer(key: Key, files: dict[str, str]) -> None:
    st.markdown(f"**{counted(len(key.sheets), 'worksheet')}.** Save the key: marking needs it.")
    sheets = {name: text for name, text in files.items() if name.startswith("sheets/")}
    downloads: list[tuple[str, str, Callable[[], str | bytes]]] = [
        ("All sheets, to print", "all-sheets.html", lambda: files["all-sheets.html"]),
        ("One file for each student", "sheets.zip", lambda: _zipped(sheets)),
        ("Key for marking", "key.json", lambda: files["key/key.json"]),
        ("Key, to print", "key.html", lambda: files["key/key.html"]),
    ]
    with st.container(horizontal=True, gap="xsmall"):
        for label, name, make in downloads:
            st.download_button(label, make, name, "application/octet-stream", on_click="ignore")
    rows = [[sheet.name, sheet.id, sheet.code] for sheet in key.sheets]
    plain_table(Table(["Student", "Id", "Sheet"], rows), "sheets")


def _zipped(files: dict[str, str]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()
