"""What a search leaves behind. Events are immutable and of constant size."""

import math
from dataclasses import dataclass
from typing import Literal

from labeltrace.chains.trees.node import Token

CutReason = Literal["sibling", "beam", "epsilon", "bound"]
ResumeReason = Literal["parked", "budget"]


@dataclass(frozen=True, slots=True)
class NodeRecord:
    """A node as the search saw it. It names its parent; `Trace.prefix` spells out its path."""

    id: int
    """The root is 0; the others count up as the search meets them."""
    parent: int | None
    value: Token
    """The label's value, 0 or 1, or the token that leads here. None at the root and at a stub."""
    depth: int
    log_edge: float
    log_g: float
    log_h: float
    """0, for h = 1, at the root, at leaves, and in searches without a heuristic."""
    text: str = ""
    """The token as it is written."""
    ends: bool = False
    """Whether it is a leaf before the greatest length."""
    n_unmet: int = 0
    """Above 0 for a stub, which stands for so many siblings, and has the best of their edges."""

    def __setstate__(self, values: list[object]) -> None:
        """Restore a pickle. One of format 1 lacks the last fields."""
        NodeRecord.__init__(self, *values)  # type: ignore[arg-type]

    @property
    def log_priority(self) -> float:
        return self.log_g + self.log_h

    @property
    def g(self) -> float:
        return math.exp(self.log_g)

    @property
    def h(self) -> float:
        return math.exp(self.log_h)

    @property
    def priority(self) -> float:
        return math.exp(self.log_priority)


@dataclass(frozen=True, slots=True)
class Explored:
    """The search took a node. A leaf has no `children`.

    A label's are for 0 and for 1. Tokens come likeliest first, and a stub for the rest comes last.
    """

    node: NodeRecord
    evaluations: int
    children: tuple[NodeRecord, ...]


@dataclass(frozen=True, slots=True)
class Revealed:
    """The search took a stub. `children` replace it: one sibling, and a stub if more remain."""

    node: NodeRecord
    evaluations: int
    children: tuple[NodeRecord, ...]


@dataclass(frozen=True, slots=True)
class Drawn:
    """A random draw of tokens ended at this leaf."""

    node: NodeRecord
    evaluations: int


@dataclass(frozen=True, slots=True)
class Cut:
    """The search gave a node up, because its priority was not above `log_bar`.

    `rival` set that bar: the likelier sibling, the last node kept in the beam, or the best
    leaf so far. Where the bar is ε there is no rival.
    """

    node: NodeRecord
    evaluations: int
    reason: CutReason
    log_bar: float
    rival: NodeRecord | None


@dataclass(frozen=True, slots=True)
class Parked:
    """Neither child was above ε (`log_bar`), so the node waits for a greedy completion."""

    node: NodeRecord
    evaluations: int
    log_bar: float


@dataclass(frozen=True, slots=True)
class Resumed:
    """A greedy completion starts here: at a parked node, or because the budget is spent."""

    node: NodeRecord
    evaluations: int
    reason: ResumeReason


@dataclass(frozen=True, slots=True)
class Answered:
    """The last event: the best leaf, and the largest bound of any branch left open or cut."""

    node: NodeRecord
    evaluations: int
    log_open_bound: float


Event = Explored | Revealed | Drawn | Cut | Parked | Resumed | Answered
