"""The edits that the tree player sends back."""

from collections.abc import Callable
from typing import Any

from labeltrace.base.errors import InputError
from labeltrace.base.numbers import read_probability
from labeltrace.chains.trees.editing import with_edge
from labeltrace.chains.trees.table_tree import TableTree


def edit_edge(
    tree: TableTree | None, edit: dict[str, Any], keep: Callable[[TableTree], None]
) -> dict[str, str | None]:
    """Hands the edited tree to `keep`, and returns the reply for the player."""
    refusal = None
    try:
        if tree is None:
            raise InputError("This tree cannot be edited.")
        probability = read_probability(str(edit.get("text")), "A probability")
        keep(with_edge(tree, str(edit.get("prefix")), edit.get("value") == 1, probability))
    except InputError as error:
        refusal = str(error)
    return {"id": str(edit.get("id")), "refusal": refusal}
