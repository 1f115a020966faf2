"""Each search's rule, in full, for someone who has to carry it out by hand."""

from labeltrace.chains.searching.methods import parse_method
from labeltrace.display.trees.tree_words import look_of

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
    name = {
        "greedy": "greedy search",
        "beam": f"beam search with width {parsed.setting}",
        "epsilon": f"ε-A with ε = {parsed.setting}",
        "exhaustive": "exhaustive search",
        "exact": "branch and bound",
    }
    return name.get(parsed.name) or look_of(method).title


def rule_of(method: str) -> str:
    parsed = parse_method(method)
    setting = parsed.setting
    levels = {"inf": "each level", "1": "the next level"}.get(
        setting, f"each of the next {setting} levels"
    )
    scaled = f", each times {parsed.scale:g}" if parsed.scale < 1 else ""
    return {
        "greedy": "Take the likelier child, until you reach a leaf.",
        "beam": f"Keep the best {setting} of each whole level by g, the last level too, and take "
        "them best first.",
        "epsilon": f"Take the best g in the queue; a leaf ends the search. Queue each child with "
        f"g > {setting}; if neither passes, park the parent. If the queue empties, go on greedily "
        "from each parked node, in the order parked.",
        "astar": f"Take the open node with the best g × ĥ, until that is a leaf. ĥ is the product "
        f"of the largest edge on {levels} below the node{scaled}; a leaf's is 1.",
        "exhaustive": "Take every node, depth first, 0 before 1.",
        "exact": "Go depth first, likelier child first, but skip a node whose g × ĥ is not above "
        "the best leaf so far. ĥ is the product of the largest edge on each level below the node.",
    }[parsed.name]
