"""What nodes and their values are called on screen."""

from collections.abc import Sequence

from labeltrace.chains.searching.events import NodeRecord


def yes_or_no(value: int | None) -> str:
    return "yes" if value else "no"


def node_name(node: NodeRecord, labels: Sequence[str]) -> str:
    """The last decision on the way to a node, as in "happy = yes"."""
    return f"{labels[node.depth - 1]} = {yes_or_no(node.value)}" if node.depth else "the root"
