"""A node of the probability tree, as a running search holds it."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

from labeltrace.base.ties import TOLERANCE

Token = Any
"""What a child is called: 0 or 1 for a label, and text or a whole number in a sequence."""
Prefix = tuple[Token, ...]
"""The values of the first labels in chain order, or the first tokens. The root is `()`."""

_POSITION_BITS = 32


def spell(prefix: Prefix) -> str:
    """Return a prefix as text: `(1, 0)` as `"10"`."""
    return "".join(map(str, prefix))


@dataclass(slots=True, eq=False, repr=False)
class Node:
    """A prefix with its probability g and its bound h, both as logarithms."""

    parent: Node | None = None
    depth: int = 0
    bits: int = 0
    """The prefix as one number, so that equally deep prefixes compare at once."""
    log_edge: float = 0.0
    log_g: float = 0.0
    log_h: float = 0.0
    log_edges: tuple[float, float] | None = None
    """What the classifier said here, once it has been asked."""
    children: tuple[Node, ...] = ()
    carried: Any = None
    """Whatever the tree keeps to make the children's answers cheap."""
    value: Token = None
    """The last one in the prefix."""
    text: str = ""
    ends: bool = False
    """Whether it is a leaf before the greatest length."""
    n_unmet: int = 0
    """Above 0 for a stub, which stands for so many siblings, and has the best of their edges."""

    @property
    def prefix(self) -> Prefix:
        values, node = [], self
        while node.parent is not None:
            values.append(node.value)
            node = node.parent
        return tuple(reversed(values))

    @property
    def edge(self) -> float:
        """Return the edge's probability, rounded so that 0.6 is 0.6 again after the logarithm."""
        return float(f"{math.exp(self.log_edge):.15g}")

    @property
    def log_priority(self) -> float:
        return self.log_g + self.log_h

    def child(self, value: int, log_edge: float) -> Node:
        """Return the child for 0 or for 1."""
        bits = 2 * self.bits + value
        return Node(self, self.depth + 1, bits, log_edge, self.log_g + log_edge, value=value)

    def named_child(self, token: Token, position: int, log_edge: float) -> Node:
        """Return the child that the tree lists at this position."""
        bits = (self.bits << _POSITION_BITS) + position
        return Node(self, self.depth + 1, bits, log_edge, self.log_g + log_edge, value=token)

    def __lt__(self, other: Node) -> bool:
        """Return whether this goes first: the better, else the deeper, else the first listed."""
        mine, theirs = self.log_g + self.log_h, other.log_g + other.log_h
        if mine > theirs + TOLERANCE:  # `log_above`, without a call in every search's hottest line
            return True
        if theirs > mine + TOLERANCE:
            return False
        return (-self.depth, self.bits) < (-other.depth, other.bits)
