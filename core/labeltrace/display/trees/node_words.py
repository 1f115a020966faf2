"""What nodes and their values are called on screen."""

from labeltrace.chains.searching.events import NodeRecord
from labeltrace.chains.searching.trace import Trace
from labeltrace.chains.trees.node import spell

_LONGEST_CODE = 14


def yes_or_no(value: int | None) -> str:
    return "yes" if value else "no"


def last_decision(node: NodeRecord, trace: Trace) -> str:
    return f"{trace.labels[node.depth - 1]} = {yes_or_no(node.value)}"


def node_name(node: NodeRecord, trace: Trace) -> str:
    """Return a name such as "node 01, happy = yes". A deep node goes by its id."""
    if not node.depth:
        return "the root"
    code = spell(trace.prefix(node)) if node.depth <= _LONGEST_CODE else f"#{node.id}"
    return f"node {code}, {last_decision(node, trace)}"
