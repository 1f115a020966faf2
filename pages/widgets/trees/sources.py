"""The choice of a tree."""

import streamlit as st

from labeltrace.chains.scenario import DEFAULT_METHODS
from labeltrace.chains.table import TableTree
from pages.widgets.source_box import source_box
from pages.widgets.trees import deep_chain, own_tree
from pages.widgets.trees.example import Example
from pages.widgets.trees.panels import chosen_methods, set_methods
from pages.widgets.trees.presets import PRESETS, preset, preset_example
from pages.widgets.trees.samples import SAMPLES, sample_example

OWN = "own"


def source_controls() -> Example:
    titles = {name: preset(name).title for name in PRESETS}
    titles[OWN] = own_tree.TITLE
    titles |= {name: sample.title for name, sample in SAMPLES.items()}
    titles["deep"] = deep_chain.TITLE
    source = source_box("Tree", titles, "source", _suit_methods_to_source)
    if source in PRESETS:
        return preset_example(source)
    if source in SAMPLES:
        return sample_example(source)
    return own_tree.own_example() if source == OWN else deep_chain.deep_example()


def adopt(before: TableTree, after: TableTree) -> None:
    """An edit makes any typed-in tree the user's own. Undo leads back through both."""
    own_tree.remember(before)
    own_tree.remember(after)
    st.session_state.source = OWN


def _suit_methods_to_source() -> None:
    """A preset that needs its own searches brings them, and takes them away again."""
    state = st.session_state
    if state.get("lent_methods") == chosen_methods():
        set_methods(state.methods_before_loan)
    state.lent_methods = None
    if state.source in PRESETS and preset(state.source).methods != DEFAULT_METHODS:
        state.methods_before_loan, state.lent_methods = (
            chosen_methods(),
            preset(state.source).methods,
        )
        set_methods(state.lent_methods)
