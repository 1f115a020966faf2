"""One record for each tree search: all that the rest of `chains` needs to know of it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from labeltrace.base.errors import InputError
from labeltrace.chains.batch import kernel_calls
from labeltrace.chains.searches.astar import astar
from labeltrace.chains.searches.beam import beam
from labeltrace.chains.searches.branch_and_bound import branch_and_bound
from labeltrace.chains.searches.epsilon import epsilon_approximate
from labeltrace.chains.searches.exhaustive import exhaustive
from labeltrace.chains.searches.greedy import greedy
from labeltrace.chains.searches.own import own_search
from labeltrace.chains.searches.sampling import sampling
from labeltrace.chains.searching import settings
from labeltrace.chains.searching.bounds import Bound, cheap_depth
from labeltrace.chains.searching.counting_bound import counting_bound
from labeltrace.chains.searching.events import Event
from labeltrace.chains.searching.own_bound import OwnBound
from labeltrace.chains.searching.settings import Method
from labeltrace.chains.searching.walk import Walk
from labeltrace.chains.trees.tree import Tree


@dataclass(frozen=True, kw_only=True)
class Search:
    """No part has a default, so a new search cannot behave like another by oversight."""

    forms: tuple[str, ...]
    """How messages list it."""
    example: str
    read_setting: Callable[[str, str, str], Method] | None
    """A reader from `settings.py`; None if nothing may follow the name."""
    start: Callable[[Walk, Method], Iterator[Event]]
    look_ahead: Callable[[Tree, Method], int]
    """How many levels its bound looks down."""
    own_bound: Callable[[Tree, Method], Bound] | None
    """None for ĥᵈ."""
    is_exact: Callable[[Method], bool]
    """Whether, given enough nodes, it finds the most probable leaf of every tree."""
    is_random: bool
    is_greedy: bool
    """Any search that runs out of nodes ends greedily, which to a greedy one is no change."""
    check_size: Callable[[Tree, int], None] | None
    """Refuses a tree that is too large for so many nodes; None if it takes any."""
    kernel: kernel_calls.KernelCall | None
    """Without one, a batch runs the traced search on each row."""

    @property
    def has_bound(self) -> bool:
        return self.look_ahead is not _no_look_ahead


def _no_look_ahead(tree: Tree, method: Method) -> int:
    return 0


def _start_beam(walk: Walk, method: Method) -> Iterator[Event]:
    walk.length_penalty = method.length_penalty
    return beam(walk, int(method.number))


def _start_branch_and_bound(walk: Walk, method: Method) -> Iterator[Event]:
    # Its first leaf is greedy's, and a sequence from any other open node is usually far worse.
    walk.waits_for_a_leaf = not walk.tree.is_yes_no
    return branch_and_bound(walk)


def _start_sampling(walk: Walk, method: Method) -> Iterator[Event]:
    return sampling(walk, int(method.number), method.seed or 0, by_count=method.by_count)


def _start_own(walk: Walk, method: Method) -> Iterator[Event]:
    assert method.function is not None, "no text gives this method"
    return own_search(walk, method.function)


def _counting_bound(tree: Tree, method: Method) -> Bound:
    if not tree.is_yes_no:
        raise InputError("The counting bound needs a tree of yes/no labels, and this is of words.")
    return counting_bound(tree, int(method.number))


def _check_every_node_fits(tree: Tree, limit: int) -> None:
    if tree.is_yes_no and 2 ** (tree.n_labels + 1) - 1 > limit:
        raise InputError(
            f"exhaustive search on {tree.n_labels} labels would explore 2^{tree.n_labels + 1} − 1 "
            f"nodes, and the limit is {limit:,} ({(limit + 1).bit_length() - 2} labels). "
            "astar:inf finds an equally probable answer."
        )


SEARCHES = {
    "greedy": Search(
        forms=("greedy",),
        example="greedy",
        read_setting=None,
        start=lambda walk, method: greedy(walk),
        look_ahead=_no_look_ahead,
        own_bound=None,
        is_exact=lambda method: False,
        is_random=False,
        is_greedy=True,
        check_size=None,
        kernel=kernel_calls.greedy,
    ),
    "beam": Search(
        forms=("beam:B",),
        example="beam:2",
        read_setting=settings.read_width,
        start=_start_beam,
        look_ahead=_no_look_ahead,
        own_bound=None,
        is_exact=lambda method: False,
        is_random=False,
        is_greedy=False,
        check_size=None,
        kernel=kernel_calls.beam,
    ),
    "epsilon": Search(
        forms=("epsilon:E",),
        example="epsilon:0.25",
        read_setting=settings.read_epsilon,
        start=lambda walk, method: epsilon_approximate(walk, method.number),
        look_ahead=_no_look_ahead,
        own_bound=None,
        is_exact=lambda method: method.number == 0,
        is_random=False,
        is_greedy=False,
        check_size=None,
        kernel=kernel_calls.epsilon_approximate,
    ),
    "astar": Search(
        forms=("astar:D", "astar:inf"),
        example="astar:inf",
        read_setting=settings.read_depth_and_scale,
        start=lambda walk, method: astar(walk),
        look_ahead=lambda tree, method: int(min(method.number, tree.n_labels)),
        own_bound=None,
        is_exact=lambda method: method.scale == 1 or method.number == 0,
        is_random=False,
        is_greedy=False,
        check_size=None,
        kernel=kernel_calls.astar,
    ),
    "counting": Search(
        forms=("counting:T",),
        example="counting:8",
        read_setting=settings.read_count,
        start=lambda walk, method: astar(walk),
        look_ahead=lambda tree, method: tree.n_labels if tree.is_yes_no else 0,
        own_bound=_counting_bound,
        is_exact=lambda method: True,
        is_random=False,
        is_greedy=False,
        check_size=None,
        kernel=kernel_calls.counting,
    ),
    "sample": Search(
        forms=("sample:N",),
        example="sample:20",
        read_setting=settings.read_draws,
        start=_start_sampling,
        look_ahead=_no_look_ahead,
        own_bound=None,
        is_exact=lambda method: False,
        is_random=True,
        is_greedy=False,
        check_size=None,
        kernel=None,
    ),
    "exhaustive": Search(
        forms=("exhaustive",),
        example="exhaustive",
        read_setting=None,
        start=lambda walk, method: exhaustive(walk),
        look_ahead=_no_look_ahead,
        own_bound=None,
        is_exact=lambda method: True,
        is_random=False,
        is_greedy=False,
        check_size=_check_every_node_fits,
        kernel=None,
    ),
    "exact": Search(
        forms=("exact",),
        example="exact",
        read_setting=None,
        start=_start_branch_and_bound,
        look_ahead=lambda tree, method: cheap_depth(tree),
        own_bound=None,
        is_exact=lambda method: True,
        is_random=False,
        is_greedy=False,
        check_size=None,
        kernel=kernel_calls.branch_and_bound,
    ),
}

_OWN = Search(
    forms=(),
    example="",
    read_setting=None,
    start=_start_own,
    look_ahead=_no_look_ahead,
    own_bound=None,
    is_exact=lambda method: False,
    is_random=False,
    is_greedy=False,
    check_size=None,
    kernel=None,
)
OWN_SEARCHES = {
    "own": _OWN,
    "heuristic": replace(
        _OWN,
        start=lambda walk, method: astar(walk),
        look_ahead=lambda tree, method: int(tree.can_look_ahead),
        own_bound=lambda tree, method: OwnBound(method.function),
    ),
}
"""A user's functions. They can be named in a trace, but not run by name."""


def record_of(method: Method) -> Search:
    return OWN_SEARCHES.get(method.name) or SEARCHES[method.name]
