"""Gets a table: from uploaded files, or from OpenML."""

from functools import partial
from typing import Any
from uuid import uuid4

import streamlit as st

from labeltrace.base.encodings import ENCODINGS
from labeltrace.base.errors import InputError
from labeltrace.data import limits
from labeltrace.data.formats.choosing import with_choices
from labeltrace.data.formats.data_table import DataTable
from labeltrace.data.formats.delimited import SEPARATORS
from labeltrace.data.formats.layout import Layout
from labeltrace.data.formats.openml import PAPER_SETS, fetch_table
from labeltrace.data.formats.reading import read_files
from labeltrace.data.formats.unpacking import File
from labeltrace.data.loading import layout_of
from labeltrace.sharing.classroom import is_classroom
from pages.data.choice_box import choice_box
from pages.data.columns import chosen_columns, column_controls
from pages.data.own_data import kept, set_own_data
from pages.data.questions import show_error, with_answers
from pages.host.text import notice
from pages.host.uploads import forget_files, take_files
from pages.server.memory import Held

_AUTOMATIC = {"": "Work it out"}


def loading_controls() -> None:
    state = st.session_state
    label = "A table (CSV, TSV, xlsx), ARFF with its XML, or LIBSVM. Packed files are fine."
    take_files(label, "data_upload", limits.FILE_MB, _take_files)
    if not is_classroom():
        _openml_controls()
    if state.get("data_origin"):
        st.button("Forget my data", on_click=_forget, size="small")
    st.caption("Your data is not stored. It stays in the server's memory until you reload.")


def loaded_table() -> tuple[DataTable, dict[str, Any]] | None:
    """Shows why, where there is none."""
    origin = st.session_state.get("data_origin")
    if origin is None:
        return None
    layout = Layout()
    if not isinstance(origin, DataTable):
        with st.sidebar.expander("Read it differently"):
            layout = _layout_controls(any(file.name.lower().endswith("xlsx") for file in origin))
    # Another layout may have other columns, so each has its own choices.
    key = table_key(f"columns_{layout!r}")
    choices = chosen_columns(key)
    table = None
    decimals = {"": layout.decimal, **choices.decimals}
    options = vars(layout) | {"kinds": choices.kinds, "decimal": decimals, "id": choices.naming}
    try:
        layout = layout_of(with_answers(options))
        table = kept("table", (key, layout), partial(_read, origin, layout), "Reading…")
    except InputError as error:
        show_error(error)
    with st.sidebar.expander("Change a column"):
        column_controls(table, key)
    return None if table is None else (table, options)


def _read(origin: list[File] | DataTable, layout: Layout) -> DataTable:
    if isinstance(origin, DataTable):
        return with_choices(origin, layout.columns)
    return read_files(origin, layout)


def table_key(name: str) -> str:
    """A control's key, which changes with the file."""
    return f"table_{st.session_state.get('data_id')}_{name}"


def _layout_controls(is_workbook: bool) -> Layout:
    separator = encoding = sheet = ""
    if is_workbook:
        sheet = st.text_input(
            "Sheet", key=table_key("sheet"), max_chars=100, persist_state="session"
        )
    else:
        separator = choice_box("Separator", _AUTOMATIC | SEPARATORS, table_key("separator"))
        encoding = choice_box("Letters", _AUTOMATIC | ENCODINGS, table_key("encoding"))
    decimal = choice_box(
        "Decimal mark", _AUTOMATIC | {".": "point", ",": "comma"}, table_key("decimal")
    )
    header = choice_box(
        "First row", _AUTOMATIC | {"names": "names", "data": "data"}, table_key("header")
    )
    skip = st.multiselect(
        "Rows to skip",
        range(1, 21),
        key=table_key("skip"),
        placeholder="None",
        persist_state="session",
    )
    named = header == "names" if header else None
    return Layout(
        separator or None, decimal or None, named, sheet or None, encoding or None, tuple(skip)
    )


def _take_files(files: list[File]) -> None:
    earlier = st.session_state.get("data_origin")
    if isinstance(earlier, list):  # an ARFF file and its XML may come one at a time
        if all(map(_is_xml, files)):
            files = files + [file for file in earlier if not _is_xml(file)]
        elif all(map(_is_xml, earlier)):
            files = files + earlier
    _start(files)


def _is_xml(file: File) -> bool:
    return file.name.lower().endswith(".xml")


def _openml_controls() -> None:
    with st.expander("Or fetch one from OpenML"):
        label = "One of the paper's sets, or type an id"
        wanted = st.selectbox(label, PAPER_SETS, accept_new_options=True, key="openml")
        if st.button("Download from openml.org"):
            try:
                with st.spinner("Downloading…"):
                    held = st.session_state.data_upload_held = Held(fetch_table(wanted))
                _start(held.value)
            except InputError as error:
                notice(str(error))


def _start(origin: list[File] | DataTable | None) -> None:
    st.session_state.data_origin, st.session_state.data_id = origin, uuid4().hex


def _forget() -> None:
    _start(None)
    set_own_data(None)
    forget_files("data_upload")
    for key in ("kept_table", "kept_dataset"):
        st.session_state.pop(key, None)
