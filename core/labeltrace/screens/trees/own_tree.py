"""A tree of the user's own. An edit makes any small typed-in tree one."""

import re

from pydantic import BaseModel

from labeltrace.base.errors import InputError
from labeltrace.base.names import default_names
from labeltrace.base.numbers import read_probability
from labeltrace.chains.trees.editing import with_edge, with_labels
from labeltrace.chains.trees.random_trees import random_table
from labeltrace.chains.trees.table_tree import TableTree
from labeltrace.scenarios.tree_scenario import MAX_SEED, TreeScenario, table_scenario
from labeltrace.screens.common.action import Action
from labeltrace.screens.common.controls import Button, Fold, Number, Part, Row, Slider, Text
from labeltrace.screens.common.screen import NEW
from labeltrace.screens.common.work import edited_name
from labeltrace.screens.trees.presets import preset
from labeltrace.screens.trees.state import RandomSettings, TreeState

TITLE = "Your own tree"
LESSON = "With these probabilities on the edges, which searches find the best answer?"
MAX_EDITED_LABELS = 6
ACTIONS = ("edge", "labels", "add_label", "drop_label", "uncertainty", "seed", "roll")

_RANDOM_TITLE = "Random tree"
_UNNAMED = re.compile(rf"(({TITLE}|{_RANDOM_TITLE})( \(\d+\))?)?")
_SPARE_NAMES = (
    "beach",
    "sunset",
    "people",
    "boat",
    "dog",
    "bird",
    *default_names(MAX_EDITED_LABELS),
)


class _Edge(BaseModel):
    prefix: str
    value: int
    text: str


def is_editable(scenario: TreeScenario) -> bool:
    return scenario.tree is not None and scenario.table.n_labels <= MAX_EDITED_LABELS


def edge_edited(tree: TableTree, action: Action) -> TableTree:
    edge = action.read(_Edge)
    return with_edge(
        tree, edge.prefix, edge.value == 1, read_probability(edge.text, "A probability")
    )


def own(state: TreeState, tree: TableTree, work: str, title: str = TITLE) -> TreeState:
    return state.showing(table_scenario(tree, title=title, lesson=LESSON), work=work)


def act(state: TreeState, action: Action, saved_name: str) -> TreeState:
    """Return the next state. `saved_name` is the tree's name in My work, if it is there."""
    if not is_editable(state.scenario):
        raise InputError("This tree cannot be edited.")
    tree, dice = state.scenario.table, state.dice
    match action.name:
        case "edge":
            return _edited(state, edge_edited(tree, action))
        case "labels":
            names = [name.strip() for name in action.read(str).split(",") if name.strip()]
            return _relabelled(state, names)
        case "add_label":
            spare = next(name for name in _SPARE_NAMES if name not in tree.labels)
            return _relabelled(state, [*tree.labels, spare][:MAX_EDITED_LABELS])
        case "drop_label":
            return _relabelled(state, list(tree.labels[:-1] or tree.labels))
        case "uncertainty":
            return _with_random_tree(state, saved_name, dice.but(uncertainty=action.read(float)))
        case "seed":
            seed = action.whole_number("The seed", 0, MAX_SEED)
            return _with_random_tree(state, saved_name, dice.but(seed=seed))
        case _:
            seed = (dice.seed + 1) % (MAX_SEED + 1)
            return _with_random_tree(state, saved_name, dice.but(seed=seed))


def controls(state: TreeState) -> list[Part]:
    labels, dice = state.scenario.table.labels, state.dice
    add = Button("Add label", "add_label", enabled=len(labels) < MAX_EDITED_LABELS, repeats=True)
    drop = Button("Drop last", "drop_label", enabled=len(labels) > 1, repeats=True)
    why = "At 0 every edge is 0 or 1; at 1 every edge is one half."
    random = [
        Slider("Uncertainty", "uncertainty", dice.uncertainty, 0, 1, 0.05, help=why),
        Number("Seed", "seed", dice.seed, 0, MAX_SEED),
        Button("New random tree", "roll", repeats=True),
    ]
    return [
        Text("Labels, separated by commas", "labels", ", ".join(labels)),
        Row([add, drop]),
        Fold("Random tree", random),
    ]


def _edited(state: TreeState, tree: TableTree) -> TreeState:
    if tree == state.scenario.table:
        return state
    title = state.scenario.title
    if not state.work:
        title = TITLE if title in ("", TITLE, preset("paper").title) else edited_name(title)
    return own(state, tree, state.work or NEW, title).but(dropped=state.dropped)


def _relabelled(state: TreeState, names: list[str]) -> TreeState:
    if len(names) > MAX_EDITED_LABELS:
        raise InputError(f"Your own tree can have {MAX_EDITED_LABELS} labels, not {len(names)}.")
    tree = state.scenario.table
    longest = state.dropped | tree.to_dict()
    edited = _edited(state, with_labels(tree, names, [TableTree(longest)]))
    return edited.but(dropped=longest) if len(names) < tree.n_labels else edited


def _with_random_tree(state: TreeState, saved_name: str, dice: RandomSettings) -> TreeState:
    """Show a new random tree. It replaces the last, unless the user has edited or named that."""
    tree = state.scenario.table
    new = random_table(tree.labels, dice.uncertainty, dice.seed)
    last = random_table(tree.labels, state.dice.uncertainty, state.dice.seed)
    is_untouched = tree.to_dict() in (last.to_dict(), preset("paper").tree)
    if is_untouched and _UNNAMED.fullmatch(saved_name):
        return _edited(state, new).but(dice=dice)
    return own(state, new, NEW, _RANDOM_TITLE).but(dice=dice)
