"""The tree player, and the edits that it sends back."""

from typing import Any

from labeltrace.base.errors import InputError
from labeltrace.base.numbers import read_probability
from labeltrace.chains.editing import with_edge
from labeltrace.chains.table import TableTree
from labeltrace.chains.tree import Tree
from pages.widgets.player import mount_player
from pages.widgets.trees.sources import adopt

_STYLE_SHEETS = ("panels", "tree", "details", "popups", "digits")


def show_player(scene_json: str, tree: Tree) -> None:
    mount_player("trees", _STYLE_SHEETS, scene_json, lambda edit, _: _apply_edit(tree, edit))


def _apply_edit(tree: Tree, edit: dict[str, Any]) -> dict[str, str | None]:
    refusal = None
    try:
        if not isinstance(tree, TableTree):
            raise InputError("A tree from a fitted chain cannot be edited.")
        probability = read_probability(str(edit.get("text")), "A probability")
        adopt(tree, with_edge(tree, str(edit.get("prefix")), edit.get("value") == 1, probability))
    except InputError as error:
        refusal = str(error)
    return {"id": str(edit.get("id")), "refusal": refusal}
