"""The choice of a tree."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from labeltrace.base.phrases import clipped
from labeltrace.chains.trees.table_tree import TableTree
from labeltrace.scenarios.examples import DEEP_TITLE
from labeltrace.scenarios.samples import SAMPLES
from labeltrace.scenarios.tree_scenario import DEFAULT_METHODS, TreeScenario
from pages.widgets.data.own_data import FEWEST_ROWS, SOURCE, own_data, own_title
from pages.widgets.source_box import source_box
from pages.widgets.trees import own_tree
from pages.widgets.trees.deep_chain import deep_controls
from pages.widgets.trees.own_rows import own_row_controls
from pages.widgets.trees.panels import chosen_methods, set_methods
from pages.widgets.trees.presets import PRESETS, preset
from pages.widgets.trees.samples import sample_controls

OWN, DEEP = "own", "deep"
LARGE = "large"
"""An opened tree that cannot become the user's own: it is large, or logistic."""


def source_controls() -> Callable[[], TreeScenario]:
    """What it returns gives the chosen tree, even after a change that redrew the trees alone."""
    own_tree.note_controls()
    titles = {name: preset(name).title for name in PRESETS}
    titles[OWN] = own_tree.TITLE
    titles |= {name: sample.title for name, sample in SAMPLES.items()}
    titles[DEEP] = DEEP_TITLE
    data = own_data()
    if data and data.grades is None and len(data.Y) >= FEWEST_ROWS:
        titles[SOURCE] = own_title(data)
    large: TreeScenario | None = st.session_state.get("large_tree")
    if large:
        titles[LARGE] = f"Opened: {clipped(large.title or 'a tree', 40)}"
    source = source_box("Tree", titles, "source", _suit_methods_to_source)
    if large and source == LARGE:
        fields = ("title", "lesson", "labels", "tree", "logistic", "truth")
        return partial(TreeScenario.model_validate, {name: getattr(large, name) for name in fields})
    if data and source == SOURCE:
        return own_row_controls(data)
    if source in PRESETS:
        return partial(preset, source)
    if source in SAMPLES:
        return sample_controls(source)
    return own_tree.own_controls() if source == OWN else deep_controls()


def editable_tree(scenario: TreeScenario) -> TableTree | None:
    small = scenario.tree and scenario.table.n_labels <= own_tree.MAX_LABELS
    return scenario.table if small else None


def adopt(before: TreeScenario, after: TableTree) -> None:
    """An edit makes any typed-in tree the user's own. Undo leads back through both."""
    own_tree.remember(before.table)
    own_tree.remember(after)
    if st.session_state.source != OWN:
        st.session_state.source, st.session_state.own_controls = OWN, None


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
