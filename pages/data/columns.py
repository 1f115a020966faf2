"""The controls that overrule what was guessed about single columns."""

from collections.abc import Mapping
from dataclasses import replace

import streamlit as st

from labeltrace.data.formats.choices import KINDS, ColumnChoices
from labeltrace.data.formats.data_table import DataTable

_MARKS = {".": "point", ",": "comma"}
_MOST_LISTED = 2_000


def chosen_columns(key: str) -> ColumnChoices:
    choices: ColumnChoices = st.session_state.get(key, ColumnChoices())
    return choices


def column_controls(table: DataTable | None, key: str) -> None:
    """Each control shows how the table was read, and so is new whenever the choices are."""
    choices = chosen_columns(key)
    if table is not None:
        names = [column.name for column in table.columns[:_MOST_LISTED]]
        _kind_controls(table, names, key)
        box = f"{key}_{choices}_naming"
        st.multiselect(
            "Rows are named by",
            names,
            [names[place] for place in table.naming if place < len(names)],
            key=box,
            placeholder="Their numbers alone",
            help="Predictions carry these columns, exactly as written.",
            on_change=lambda: _store(key, replace(choices, naming=tuple(st.session_state[box]))),
        )
    if choices != ColumnChoices():
        st.button("Undo these changes", on_click=_store, args=(key, ColumnChoices()), size="small")


def _kind_controls(table: DataTable, names: list[str], key: str) -> None:
    state, choices = st.session_state, chosen_columns(key)
    name = st.selectbox("Column", names, key=f"{key}_column", persist_state="session")
    column = table.columns[table.place_of(name)]
    kind_box, mark_box = (f"{key}_{choices}_{name}_{what}" for what in ("kind", "mark"))
    st.selectbox(
        "It holds",
        KINDS,
        KINDS.index(column.kind) if column.kind in KINDS else None,
        key=kind_box,
        placeholder=column.kind,
        filter_mode=None,
        on_change=lambda: _store(key, _with_kind(choices, name, state[kind_box])),
    )
    if column.kind in ("number", "mixed") and "Header" in table.understood:
        st.selectbox(
            "Its decimal mark",
            list(_MARKS),
            None if column.kind == "mixed" else list(_MARKS).index(column.mark or "."),
            _MARKS.__getitem__,
            key=mark_box,
            placeholder="Not known",
            filter_mode=None,
            on_change=lambda: _store(
                key, replace(choices, decimals=_with(choices.decimals, name, state[mark_box]))
            ),
        )


def _with_kind(choices: ColumnChoices, name: str, kind: str | None) -> ColumnChoices:
    kinds, decimals = _with(choices.kinds, name, kind), _with(choices.decimals, name, None)
    return replace(choices, kinds=kinds, decimals=decimals)


def _with(settings: Mapping[str, str], name: str, value: str | None) -> dict[str, str]:
    """None takes a setting back."""
    return {column: each for column, each in {**settings, name: value}.items() if each}


def _store(key: str, choices: ColumnChoices) -> None:
    st.session_state[key] = choices
