"""Each search's rule, in full, for someone who has to carry it out by hand."""

from labeltrace.chains.searching.methods import parse_method
from labeltrace.teaching.tree_searches import TAUGHT_SEARCHES

COUNTING = (
    "A node is explored when the search takes it, not when it only works out its g. Leaves count, "
    "and no node counts twice. The root is always first, so leave it out."
)
TIES = (
    "Among equal values the deeper node goes first, then the smaller (0 before 1); among labels "
    "the earlier, and among intervals the lower. Any other choice among equals is accepted too. "
    "A value equal to ε or to the price is not above it."
)


def method_name(method: str) -> str:
    parsed = parse_method(method)
    return TAUGHT_SEARCHES[parsed.name].name(parsed)


def rule_of(method: str) -> str:
    parsed = parse_method(method)
    return TAUGHT_SEARCHES[parsed.name].rule(parsed)
