"""The page "Your data": load a file, check how it was read, and name its labels."""

from functools import partial

import streamlit as st

from labeltrace.base.errors import InputError
from labeltrace.data.columns.roles import dataset_of
from labeltrace.data.loading import roles_of
from labeltrace.display.datasets import preview_table, understood_line
from pages.data.loading import loaded_table, loading_controls
from pages.data.own_data import kept, set_own_data
from pages.data.questions import show_error, with_answers
from pages.data.roles import role_controls
from pages.data.summary import show_summary
from pages.host.text import plain_table, plain_text
from pages.server.warm_up import warm_up

_INVITATION = """
### Your data

Load a file in the sidebar, with one row for each example. Some columns are the labels, and the rest
are what they are predicted from: numbers, categories or free text.

| The labels can be | Example | Shown on |
|---|---|---|
| Columns of yes and no | `1`, `0`, `yes`, `FALSE` | Search trees |
| One column of tags | `rock; happy` | Search trees |
| Grades | `1` to `5`, or `low`, `medium`, `high` | Grade intervals |
| Ratings, cut into bins | `-7.5`, `3.2` | Grade intervals |
"""


def show_your_data() -> None:
    warm_up()
    with st.sidebar:
        loading_controls()
    if (loaded := loaded_table()) is None:
        st.markdown(_INVITATION)
        return
    table, options = loaded
    plain_text(table.name, "data-name", strong=True)
    plain_text(understood_line(table), "understood")
    plain_table(preview_table(table), "preview")
    if roles := role_controls(table):
        options = with_answers(options | vars(roles))
        roles = roles_of(options)
        try:
            data = kept("dataset", (table, roles), partial(dataset_of, table, roles), "Encoding…")
        except InputError as error:
            show_error(error)
        else:
            set_own_data(data)
            show_summary(table, options, data)
