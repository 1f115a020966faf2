"""The heuristic ĥᵈ: over the next d levels, the product of each level's largest edge.

No path below a node can do better on any level, so ĥᵈ is never too low. Each tree works it out
in its own way: a linear chain in closed form, any other by enumeration.
Mena, Montañés, Quevedo and del Coz, Machine Learning 106(1), equations 14 and 28.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from labeltrace.base.errors import InputError
from labeltrace.chains.trees.node import Node
from labeltrace.chains.trees.tree import Factor, Oracle, Tree

MAX_ENUMERATED_LEVELS = 10
_MOST_ENUMERATED_LABELS = 14
"""Each node is asked once, so a tree this small bounds the cost of any depth."""


class Bound(ABC):
    """A heuristic: the most that the labels below a node could be worth."""

    is_trusted = True
    """Whether a proof may rest on it."""

    @abstractmethod
    def log_h(self, oracle: Oracle, node: Node) -> float: ...

    @abstractmethod
    def factors(self, oracle: Oracle, node: Node) -> list[Factor]:
        """Return the edges whose product it is, for an explanation after the search."""


@dataclass(frozen=True)
class LevelBound(Bound):
    """ĥᵈ."""

    depth: int

    def log_h(self, oracle: Oracle, node: Node) -> float:
        levels = min(self.depth, oracle.levels_below(node))
        return oracle.tree._log_bound(oracle, node, levels) if levels else 0.0

    def factors(self, oracle: Oracle, node: Node) -> list[Factor]:
        levels = min(self.depth, oracle.levels_below(node))
        return oracle.tree._bound_factors(oracle, node, levels) if levels else []


def cheap_depth(tree: Tree) -> int:
    """Return the d for a search that chooses its own: all levels where that is cheap, else 1."""
    if not tree.can_look_ahead:
        return 0
    return tree.n_labels if tree._has_cheap_bound() else 1


def check_depth(tree: Tree, depth: int) -> None:
    if depth and not tree.can_look_ahead:
        raise InputError(
            "A* cannot look ahead in a language model: that would take a model call for every "
            "token of the vocabulary. Use astar:0, which takes the most probable open node."
        )
    if not tree.is_yes_no:
        return  # its width is not known yet, so it refuses a level when it comes to it
    levels = min(depth, tree.n_labels - 1)
    affordable = tree._has_cheap_bound() or tree.n_labels <= _MOST_ENUMERATED_LABELS
    if levels > MAX_ENUMERATED_LEVELS and not affordable:
        raise InputError(
            f"A* would look {levels} levels ahead, which on a model that is not linear takes "
            f"2^{levels} model calls for each node. Use astar:{MAX_ENUMERATED_LEVELS} or less."
        )
