"""The choice of a tree."""

from labeltrace.base.errors import InputError, quote
from labeltrace.base.phrases import clipped
from labeltrace.scenarios.examples import DEEP_TITLE, DRAWING_TITLE
from labeltrace.scenarios.samples import SAMPLES
from labeltrace.scenarios.tree_scenario import DEFAULT_METHODS, SampleRow
from labeltrace.screens.common import own_data
from labeltrace.screens.common.controls import Note, Part, Select
from labeltrace.screens.common.screen import NEW, OPENED, Context, work_source
from labeltrace.screens.trees import deep_chain, model_trees, own_tree, word_trees
from labeltrace.screens.trees.data_rows import DataRows, rows_behind
from labeltrace.screens.trees.presets import PRESETS, preset, preset_of
from labeltrace.screens.trees.state import DataRow, TreeState
from labeltrace.screens.trees.trained_rows import DRAWING, SampleRows, source_of

OWN, DEEP = "own", "deep"


def chosen(state: TreeState, source: str, context: Context) -> TreeState:
    """Switch to a source. A worked tree that needs its own searches has them only while shown."""
    if source == OPENED:
        return state
    state = state.searching(state.own_searches or state.searches)
    if source in PRESETS:
        worked = preset(source)
        if worked.methods != DEFAULT_METHODS:
            state = state.searching(worked.methods, own_searches=state.searches)
        return state.showing(worked)
    if source in state.samples:
        return SampleRows(state.samples[source]).shown(state, state.samples[source])
    if source in SAMPLES:
        first = SampleRow.model_validate({"name": source, "row": 1})
        return SampleRows(first).at_first_greedy_miss(state)
    if source == DRAWING:
        blank = SampleRow(name="digits", row=1, drawn=())
        return SampleRows(blank).shown(state, blank)
    if source == DEEP:
        return deep_chain.shown(state, state.deep)
    if source == model_trees.SOURCE:
        return model_trees.chosen(state, context)
    if source == OWN:
        return own_tree.own(state, preset("paper").table, NEW)
    if source == own_data.SOURCE and (data := _suitable_data(context)):
        return DataRows(DataRow(data=data.id, row=1), data).at_first_greedy_miss(state)
    raise InputError(f"There is no tree {quote(source)}.")


def controls(state: TreeState, own: dict[str, str], is_saved: bool, context: Context) -> list[Part]:
    """Return the list of trees and the chosen one's controls. `own` lists the user's trees."""
    scenario, rows = state.scenario, rows_behind(state, context)
    titles = {name: preset(name).title for name in PRESETS}
    if (model := scenario.language_model) or model_trees.choices(context):
        titles[model_trees.SOURCE] = model_trees.TITLE
    titles |= own
    titles[OWN] = "Start another of your own" if own else own_tree.TITLE
    titles |= {name: sample.title for name, sample in SAMPLES.items()}
    titles[DRAWING] = DRAWING_TITLE
    titles[DEEP] = DEEP_TITLE
    if data := _suitable_data(context):
        titles[own_data.SOURCE] = data.title

    details: list[Part] = []
    if rows:
        source = source_of(scenario.sample) if scenario.sample else own_data.SOURCE
        details = rows.controls()
    elif scenario.random_chain:
        source, details = DEEP, deep_chain.controls(scenario.random_chain)
    elif not (source := preset_of(scenario)) or is_saved:
        source = work_source(state.work) if is_saved else OPENED
        details = own_tree.controls(state) if own_tree.is_editable(scenario) else []
    if scenario.words:
        details = word_trees.controls(scenario.words, state.searches)
    if model:
        source, details = model_trees.SOURCE, model_trees.choice_controls(model, context) + details
    if state.data_row and not rows:
        details.insert(0, Note(own_data.GONE, "caption"))
    if source == OPENED:
        titles[OPENED] = f"Opened: {clipped(scenario.title or 'a tree', 40)}"
    return [Select("Tree", "source", source, titles, look="lead"), *details]


def _suitable_data(context: Context) -> own_data.OwnData | None:
    data = context.data
    return data if data and data.can_be_split and data.dataset.grades is None else None
