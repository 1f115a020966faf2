"""A node as the author of a lesson or a scenario writes it."""

from labeltrace.base.errors import InputError, quote
from labeltrace.chains.trees.node import Prefix
from labeltrace.chains.trees.sequence_tree import SequenceTree
from labeltrace.chains.trees.tree import Tree, read_prefix


def read_node(tree: Tree, text: str) -> Prefix:
    """Read digits such as `10`, or tokens as they are shown, with slashes between: `dog/has`."""
    if not isinstance(tree, SequenceTree):
        prefix = read_prefix(text)
        if len(prefix) > tree.n_labels:
            raise InputError(f"The tree has only {tree.n_labels} labels.")
        return prefix
    prefix = ()
    for word in text.split("/") if text else ():
        is_leaf = len(prefix) == tree.max_length or bool(prefix and tree._stops_at(prefix))
        edges = {} if is_leaf else tree.next_tokens(prefix)
        same = [token for token in edges if tree.token_text(token).strip() == word.strip()]
        if not same:
            raise InputError(f"The tree has no node {quote(text)}.")
        prefix = (*prefix, max(same, key=edges.__getitem__))
    return prefix
