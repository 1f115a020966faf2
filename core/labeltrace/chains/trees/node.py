"""A node of the probability tree, as a running search holds it."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

from labeltrace.base.ties import log_above

Prefix = tuple[int, ...]
"""The values of the first labels in chain order. The root is `()`."""


def spell(prefix: Prefix) -> str:
    """Return a prefix as text: `(1, 0)` as `"10"`."""
    return "".join(map(str, prefix))


@dataclass(slots=True, eq=False, repr=False)
class Node:
    """A prefix with its probability g and its bound h, both as logarithms."""

    parent: Node | None = None
    depth: int = 0
    bits: int = 0
    """The prefix as a binary number, so that equally deep prefixes compare at once."""
    log_edge: float = 0.0
    log_g: float = 0.0
    log_h: float = 0.0
    log_edges: tuple[float, float] | None = None
    """What the classifier said here, once it has been asked."""
    children: tuple[Node, ...] = ()
    carried: Any = None
    """Whatever the tree keeps to make the children's answers cheap."""

    @property
    def value(self) -> int:
        """Return the value of the last label in the prefix."""
        return self.bits & 1

    @property
    def prefix(self) -> Prefix:
        return tuple(map(int, f"{self.bits:0{self.depth}b}")) if self.depth else ()

    @property
    def edge(self) -> float:
        """Return the edge's probability, rounded so that 0.6 is 0.6 again after the logarithm."""
        return float(f"{math.exp(self.log_edge):.15g}")

    @property
    def log_priority(self) -> float:
        return self.log_g + self.log_h

    def child(self, value: int, log_edge: float) -> Node:
        return Node(self, self.depth + 1, 2 * self.bits + value, log_edge, self.log_g + log_edge)

    def __lt__(self, other: Node) -> bool:
        """Return whether this goes first: the better, else the deeper, else the smaller prefix."""
        mine, theirs = self.log_priority, other.log_priority
        if log_above(mine, theirs):
            return True
        if log_above(theirs, mine):
            return False
        return (-self.depth, self.bits) < (-other.depth, other.bits)
