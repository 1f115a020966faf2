"""The browser player as a Streamlit component, and the edits that it sends back."""

import json

import streamlit as st

from labeltrace.base.errors import InputError
from labeltrace.base.numbers import read_probability
from labeltrace.chains.editing import with_edge
from labeltrace.chains.table import TableTree
from labeltrace.chains.tree import Tree
from labeltrace.display.assets import script, styles
from pages.widgets.trees.sources import adopt

_KEY = "tree_player"


def show_player(scene_json: str, tree: Tree) -> None:
    component = st.components.v2.component(
        "labeltrace_trees",
        js=script("streamlit_trees.js"),
        css=styles("player", "panels", "tree", "details", "popups", "digits"),
    )
    reply = json.dumps(st.session_state.get("edit_reply"))
    # Bytes pass through Streamlit untouched; a dict would be walked and encoded on every rerun.
    data = f'{{"scene":{scene_json},"reply":{reply}}}'.encode()
    component(key=_KEY, data=data, on_edit_change=lambda: _apply_edit(tree))


def _apply_edit(tree: Tree) -> None:
    edit = st.session_state[_KEY].get("edit")
    if not isinstance(edit, dict) or not isinstance(tree, TableTree):
        return
    refusal = None
    try:
        probability = read_probability(str(edit.get("text")), "A probability")
        adopt(tree, with_edge(tree, str(edit.get("prefix")), edit.get("value") == 1, probability))
    except InputError as error:
        refusal = str(error)
    st.session_state.edit_reply = {"id": str(edit.get("id")), "refusal": refusal}
