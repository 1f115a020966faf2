"""The orders of nodes that the known mistakes give. Each runs one of the real searches, with
other numbers or another end."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from labeltrace.chains.judging.referee import preferring
from labeltrace.chains.searching.bounds import Bound, LevelBound
from labeltrace.chains.searching.catalogue import record_of
from labeltrace.chains.searching.events import Explored
from labeltrace.chains.searching.frontier import TieChooser
from labeltrace.chains.searching.methods import bound_of, look_ahead, parse_method
from labeltrace.chains.searching.settings import Method
from labeltrace.chains.searching.walk import Walk
from labeltrace.chains.trees.node import Node, Prefix
from labeltrace.chains.trees.tree import Oracle, Tree

MAX_DIAGNOSED_LABELS = 8
"""Some mistakes visit the whole tree."""

Order = tuple[Prefix, ...]
"""The nodes taken after the root."""


def mistakes_in_order(
    tree: Tree, method: str, order: Order, *, is_whole: bool = True
) -> tuple[str, ...]:
    """Return the ids of the mistakes that give this wrong order.

    Unless the order `is_whole`, a mistake need only begin with it.
    """
    if tree.n_labels > MAX_DIAGNOSED_LABELS:
        return ()
    end = None if is_whole else len(order)
    return tuple(
        mistake
        for mistake, orders in mistaken_orders(tree, method, order)
        if any(each[:end] == order for each in orders)
    )


def mistaken_orders(
    tree: Tree, method: str, preferred: Sequence[Prefix]
) -> Iterator[tuple[str, list[Order]]]:
    """Yield each mistake that the method allows, with the ways to write down its order.

    A tie goes to the node that comes first in `preferred`.
    """
    parsed, choose_tie = parse_method(method), preferring(preferred)

    def run(
        name: str,
        bound: Bound | None = None,
        log_g: Callable[[Node], float] = lambda node: node.log_g,
    ) -> Order:
        search = parse_method(name)
        walk = _MistakenWalk(tree, search, choose_tie, bound, log_g)
        list(record_of(search).start(walk, search))
        return tuple(walk.taken[1:])

    is_astar = parsed.name in ("astar", "counting")
    if is_astar:
        yield "best-path-bound", [run(method, _BestPathBound(look_ahead(tree, parsed)))]
        yield "heuristic-only", [run(method, log_g=lambda node: 0.0)]
        yield "no-heuristic", [run("astar:0")]
    if is_astar or parsed.name in ("beam", "epsilon"):
        yield "last-edge", [run(method, log_g=lambda node: node.log_edge)]
    if is_astar or parsed.name == "epsilon":
        right = run(method)
        seen = next((at for at, node in enumerate(right, 1) if len(node) == tree.n_labels - 1), 0)
        leaf = _likelier_child(tree, right[seen - 1] if seen else (), choose_tie)
        yield "stops-at-first-leaf-seen", [(*right[:seen], leaf), right[:seen]]
    if parsed.name == "beam" and parsed.number > 1:  # a parent has two children, so none is cut
        by_level = run(f"beam:{2**tree.n_labels}")
        yield "beam-per-parent", [by_level, _grouped_by_parent(by_level)]
    if parsed.name != "greedy":
        yield "greedy", [run("greedy")]


@dataclass(frozen=True)
class _BestPathBound(LevelBound):
    def log_h(self, oracle: Oracle, node: Node) -> float:
        def best(node: Node, levels: int) -> float:
            children = oracle.children(node) if levels else ()
            return max((each.log_edge + best(each, levels - 1) for each in children), default=0.0)

        return best(node, self.depth)


class _MistakenWalk(Walk):
    """A walk whose search sees `log_g(node)` in place of each node's g."""

    def __init__(
        self,
        tree: Tree,
        method: Method,
        choose_tie: TieChooser,
        bound: Bound | None,
        log_g: Callable[[Node], float],
    ) -> None:
        bound = bound or bound_of(tree, method)
        super().__init__(tree, bound, choose_tie=choose_tie, log_discount=method.log_discount)
        self.taken: list[Prefix] = []
        self._log_g = log_g

    def explore(self, node: Node) -> Explored:
        event = super().explore(node)
        self.taken.append(node.prefix)
        for child in node.children:
            child.log_g = self._log_g(child)
        return event


def _likelier_child(tree: Tree, parent: Prefix, choose_tie: TieChooser) -> Prefix:
    yes = tree.probability(parent)
    return choose_tie([(*parent, 0), (*parent, 1)]) if yes == 0.5 else (*parent, int(yes > 0.5))


def _grouped_by_parent(order: Order) -> Order:
    """Return the order with each level's siblings together, in the order of their parents."""

    def key(node: Prefix) -> tuple[int, list[int]]:
        return len(node), [places[node[:depth]] for depth in range(1, len(node) + 1)]

    places = {node: place for place, node in enumerate(order)}
    return tuple(sorted(order, key=key))
