"""One record for each tree search: all that `teaching` needs to know of it."""

from collections.abc import Callable
from dataclasses import dataclass

from labeltrace.base.numbers import log
from labeltrace.base.ties import log_above, log_tied
from labeltrace.chains.searching.catalogue import SEARCHES
from labeltrace.chains.searching.events import Cut
from labeltrace.chains.searching.methods import parse_method
from labeltrace.chains.searching.settings import Method
from labeltrace.chains.searching.trace import Trace
from labeltrace.display.trees.searches.catalogue import look_of

_EXACT = "it is exact, so it always finds the most probable answer"
_ONE_LABEL = "with one label, every search takes the likelier of the two leaves"


@dataclass(frozen=True, kw_only=True)
class TaughtSearch:
    """No part has a default, so a new search cannot be taught like another by oversight."""

    name: Callable[[Method], str]
    """As it reads in a sentence."""
    rule: Callable[[Method], str]
    """In full, for someone who has to carry it out by hand."""
    why_no_counterexample: Callable[[Method, int], str] | None
    """For a number of labels; empty where it can miss. None if luck decides, and not the tree."""
    ties_with_bar: Callable[[Method, Trace], bool] | None
    """Whether a node tied with a bar that it had to beat, a tie that no chooser is asked about.
    None if nodes compete only with each other."""


def _title(method: Method) -> str:
    return look_of(str(method)).full_name


def _astar_rule(method: Method) -> str:
    levels = {"inf": "each level", "1": "the next level"}.get(
        method.setting, f"each of the next {method.setting} levels"
    )
    scaled = f", each times {method.scale:g}" if method.scale < 1 else ""
    return (
        "Take the open node with the best g × ĥ, until that is a leaf. ĥ is the product "
        f"of the largest edge on {levels} below the node{scaled}; a leaf's is 1."
    )


def _why_beam_cannot_miss(method: Method, n_labels: int) -> str:
    if n_labels == 1:
        return _ONE_LABEL
    if method.number >= 2 ** (n_labels - 1):
        return (
            f"a beam of {2 ** (n_labels - 1)} or more cuts nothing above the leaves of "
            f"{n_labels} labels, so it sees them all"
        )
    return ""


def _why_epsilon_cannot_miss(method: Method, n_labels: int) -> str:
    if n_labels == 1:
        return _ONE_LABEL
    # A miss loses an inner node with g ≤ ε, which must outweigh each of up to 2^m − 2 other leaves.
    if not log_above(log(method.number), -log(2**n_labels - 1)):
        return (
            f"on {n_labels} labels, cut-off search is exact unless ε is above 1/{2**n_labels - 1}"
        )
    return ""


def _why_astar_cannot_miss(method: Method, n_labels: int) -> str:
    if SEARCHES[method.name].is_exact(method):
        return _EXACT
    if method.number == 1:
        return "with one factor, the scale changes every bound alike"
    if n_labels == 1:
        return _ONE_LABEL
    if n_labels == 2:
        return "with two labels, the scale changes both bounds alike"
    return ""


def _a_node_equals_epsilon(method: Method, trace: Trace) -> bool:
    return any(log_tied(node.log_priority, log(method.number)) for node in trace.nodes[1:])


def _a_bound_equals_the_best_leaf(method: Method, trace: Trace) -> bool:
    cuts = (event for event in trace.events if isinstance(event, Cut))
    return any(log_tied(cut.node.log_priority, cut.log_bar) for cut in cuts)


TAUGHT_SEARCHES = {
    "greedy": TaughtSearch(
        name=lambda method: "greedy search",
        rule=lambda method: "Take the likeliest child, until you reach a leaf.",
        why_no_counterexample=lambda method, n_labels: _ONE_LABEL if n_labels == 1 else "",
        ties_with_bar=None,
    ),
    "beam": TaughtSearch(
        name=lambda method: f"beam search with width {method.setting}",
        rule=lambda method: (
            f"Keep the best {method.setting} of each whole level by g, the last level too, and "
            "take them best first."
        ),
        why_no_counterexample=_why_beam_cannot_miss,
        ties_with_bar=None,
    ),
    "epsilon": TaughtSearch(
        name=lambda method: f"cut-off search with ε = {method.setting}",
        rule=lambda method: (
            "Take the best g in the queue; a leaf ends the search. Queue each child with "
            f"g > {method.setting}; if neither passes, park the parent. If the queue empties, go "
            "on greedily from each parked node, in the order parked."
        ),
        why_no_counterexample=_why_epsilon_cannot_miss,
        ties_with_bar=_a_node_equals_epsilon,
    ),
    "astar": TaughtSearch(
        name=_title,
        rule=_astar_rule,
        why_no_counterexample=_why_astar_cannot_miss,
        ties_with_bar=None,
    ),
    "counting": TaughtSearch(
        name=_title,
        rule=lambda method: (
            "Take the open node with the best g × ĥ, until that is a leaf. For ĥ, go down every "
            "path below the node, but in place of each edge use the largest of that level and "
            "value that comes after as many 1s below the node; after "
            f"{method.setting} or more, the largest of that level and value. Take the best product."
        ),
        why_no_counterexample=lambda method, n_labels: _EXACT,
        ties_with_bar=None,
    ),
    "sample": TaughtSearch(
        name=_title,
        rule=lambda method: look_of(str(method)).rule,
        why_no_counterexample=None,
        ties_with_bar=None,
    ),
    "exhaustive": TaughtSearch(
        name=lambda method: "exhaustive search",
        rule=lambda method: "Take every node, depth first, 0 before 1.",
        why_no_counterexample=lambda method, n_labels: _EXACT,
        ties_with_bar=None,
    ),
    "exact": TaughtSearch(
        name=lambda method: "branch and bound",
        rule=lambda method: (
            "Go depth first, likelier child first, but skip a node whose g × ĥ is not above the "
            "best leaf so far. ĥ is the product of the largest edge on each level below the node."
        ),
        why_no_counterexample=lambda method, n_labels: _EXACT,
        ties_with_bar=_a_bound_equals_the_best_leaf,
    ),
}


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
