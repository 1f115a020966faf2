"""The controls that say what each column is for."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import streamlit as st

from labeltrace.base.errors import InputError, quote
from labeltrace.base.numbers import bare_number
from labeltrace.data.columns.labels import are_tick_boxes, proposed_grades
from labeltrace.data.columns.places import places_of
from labeltrace.data.columns.proposals import proposal_text, proposed_labels, proposed_text
from labeltrace.data.columns.roles import Roles, holds_lists, unfit_columns
from labeltrace.data.columns.scales import MOST_GRADES
from labeltrace.data.columns.word_features import is_wordy
from labeltrace.data.formats.cells import listed, written_list
from labeltrace.data.formats.data_table import DataTable
from labeltrace.data.formats.scale_words import is_no_answer, known_order
from labeltrace.data.formats.tag_lists import TAG_SEPARATORS, WHOLE_CELL, reuse_of_tags
from labeltrace.data.formats.words import truth_of
from pages.data.choice_box import choice_box
from pages.data.loading import table_key
from pages.host.text import notice

_MOST_LISTED_COLUMNS = 300
_MOST_CHIPS = 24
_TAG_MARKS = {"": "Work it out", **TAG_SEPARATORS, WHOLE_CELL: "nothing: a cell is one tag"}
_MEANINGS = {
    "plain": "Yes/no, or grades as numbers",
    "tags": "Tags, as in rock; happy",
    "words": "Grades in an order that I give",
    "ratings": "Ratings to cut into bins",
}


def role_controls(table: DataTable) -> Roles | None:
    """None while there are no labels, or an order of grades awaits its confirmation."""
    shape = hash(tuple(column.name for column in table.columns))  # another layout, other columns
    first, second = st.columns([3, 2])
    with first:
        labels = _columns_box(
            "Labels: the columns to predict", table, f"{shape}_labels", proposed_labels(table)
        )
        places = _known_places(table, labels)
        text = _text_columns(table, places, shape)
        unfit = [name for name in unfit_columns(table) if name not in text]
        name = f"{shape}_unused_{hash(tuple(unfit))}"  # a column may have been given another kind
        unused = _columns_box("Columns that are not features", table, name, unfit)
    with second:
        likely = _likely_meaning(table, places)
        key = table_key(f"{shape}_meaning_{likely}")
        st.session_state.setdefault(key, likely)
        meaning = choice_box("The labels hold", _MEANINGS, key)
        missing = listed(_text("Codes for “missing”", "missing", "", placeholder="99, or age=99"))
    if not labels:
        for column in [column for column in table.columns if column.fault][:1]:
            notice(f"Column {quote(column.name)}: {column.fault}")
        st.write("Choose the labels: the columns that are to be predicted from the others.")
        return None
    fields: dict[str, Any] = {"tags": meaning == "tags", "text": tuple(text)}
    if meaning == "words" and places:
        proposal = written_list(proposed_grades(table, places, missing))
        typed = _text("The grades, lowest first", f"grades_{hash(proposal)}", proposal)
        # Not keyed by the text: the click that ends its typing would tick a box that is gone.
        key = table_key(f"sure_{hash(proposal)}")
        if not st.checkbox("This order is right", key=key, persist_state="session"):
            return None
        fields["grades"] = tuple(listed(typed))
    elif meaning == "tags":
        with second:
            mark = choice_box("Tags are separated by", _TAG_MARKS, table_key("tag_separator"))
        fields["tag_separator"] = mark or None
    elif meaning == "ratings" and places:
        fields["bins"] = _bin_controls(table, places)
    keep = set(places_of(table, unfit)) - set(_known_places(table, unused))
    kept_names = tuple(table.columns[place].name for place in sorted(keep))
    return Roles(
        tuple(labels), missing=tuple(missing), ignore=tuple(unused), keep=kept_names, **fields
    )


def _text_columns(table: DataTable, labels: list[int], shape: int) -> list[str]:
    """Only a table with words gets this control."""
    others = (column for at, column in enumerate(table.columns) if at not in labels)
    if not any(column.kind == "text" or is_wordy(column) for column in others):
        return []
    proposal = proposed_text(table, labels)
    name = f"{shape}_text_{hash(tuple(proposal))}"
    return _columns_box("Text: columns whose words are features", table, name, proposal)


def _columns_box(label: str, table: DataTable, name: str, first: Sequence[str]) -> list[str]:
    key = table_key(name)
    if len(table.columns) > _MOST_LISTED_COLUMNS or len(first) > _MOST_CHIPS:
        return listed(_text(f"{label} (a..b means from a to b)", name, proposal_text(table, first)))
    st.session_state.setdefault(key, list(first))
    options = [column.name for column in table.columns]
    return st.multiselect(
        label, options, key=key, placeholder="None", wrap=True, persist_state="session"
    )


def _text(label: str, name: str, first: str, placeholder: str = "") -> str:
    st.session_state.setdefault(table_key(name), first)
    return st.text_input(
        label, key=table_key(name), placeholder=placeholder, persist_state="session"
    )


def _known_places(table: DataTable, names: Sequence[str]) -> list[int]:
    """A wrong name is reported later, once every control has been drawn."""
    try:
        return places_of(table, names)
    except InputError:
        return []


def _likely_meaning(table: DataTable, places: list[int]) -> str:
    columns = [table.columns[place] for place in places]
    if any(map(holds_lists, columns)):
        return "tags"
    worded = [
        column.words[:MOST_GRADES]
        for column in columns
        if column.kind in ("category", "mixed", "text")
    ]
    answers = [word for words in worded for word in words if not is_no_answer(word)]
    are_plain = all(map(bare_number, answers)) or None not in map(truth_of, answers)
    if are_plain or are_tick_boxes(table, places):
        return "plain"
    if known_order(answers):
        return "words"
    if len(columns) == 1 and reuse_of_tags(answers, " ") >= 2:
        return "tags"
    return "words" if any(column.kind == "category" for column in columns) else "plain"


def _bin_controls(table: DataTable, places: list[int]) -> tuple[float, float, int]:
    seen = np.concatenate([table.values(place) for place in places[:50]])
    seen = seen[np.isfinite(seen)]
    firsts = {"low": np.floor(seen.min(initial=0)), "high": np.ceil(seen.max(initial=1))}
    ends = []
    with st.container(horizontal=True):
        for name, first in firsts.items():
            st.session_state.setdefault(table_key(name), float(first))
            label = f"{name.capitalize()}est possible rating"
            ends.append(
                st.number_input(
                    label, key=table_key(name), step=1.0, format="%g", persist_state="session"
                )
            )
        count = st.number_input(
            "Bins", 2, MOST_GRADES, 5, key=table_key("bins"), persist_state="session"
        )
    return ends[0], ends[1], count
