"""What `display` needs to know of a tree search.

No part has a default, so a new search cannot speak like another by oversight.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from labeltrace.chains.searching.events import Cut, NodeRecord
from labeltrace.chains.searching.settings import Method
from labeltrace.chains.searching.trace import Trace
from labeltrace.chains.trees.node import Prefix
from labeltrace.display.look import Look
from labeltrace.display.trees.names import names_of
from labeltrace.display.trees.numbers import Probabilities
from labeltrace.display.trees.step_phrases import StepPhrases
from labeltrace.display.trees.turn import Turn

IN_THE_PAPER = "in Mena, Montañés, Quevedo and del Coz's paper on classifier chains."


class SearchChoice(NamedTuple):
    """A search in a menu."""

    title: str
    first_setting: str
    """Empty if it takes none."""


class LostBranch(NamedTuple):
    """The node at which a search left the way to a better leaf."""

    trace: Trace
    node: NodeRecord
    log_bar: float
    """What it had to beat: the bar of its cut or, if it was left open, the answer."""
    numbers: Probabilities

    @property
    def name(self) -> str:
        return names_of(self.trace).in_step(self.node, self.trace)


@dataclass(frozen=True, kw_only=True)
class Coaching:
    """What is said to a student who carries the search out by hand."""

    ranks_by_bound: bool
    """Whether nodes are compared by g × ĥ, and not by g."""
    reason: Callable[[Turn], str]
    """Why the node that is due is next."""
    numbers: Callable[[Turn], str]
    """What the choice rests on, without the choice."""
    too_early: Callable[[Turn, Prefix], str]
    """The whole reply to taking an open node that is not next."""
    why_cut: Callable[[Turn, Cut], str] | None
    """None if it cuts nothing but the siblings of a greedy descent."""


@dataclass(frozen=True, kw_only=True)
class SearchWords:
    choice: SearchChoice
    look: Callable[[Method], Look]
    pseudocode: Mapping[str, str]
    """Each line under the key by which `pseudocode.py` finds it. `{}` stands for the setting."""
    ranks_within_levels: bool
    """Whether its open nodes are listed level by level."""
    narrator: Callable[[Trace, Probabilities], StepPhrases]
    why_lost: Callable[[LostBranch], str]
    """For a branch that was lost neither to a greedy descent nor to the node budget."""
    coaching: Coaching | None
    """None for a random search, in which no move is right or wrong."""


def never_explored(lost: LostBranch) -> str:
    """Return why a branch was lost, for a search with no reason of its own."""
    return f"{lost.name} ({lost.numbers.show(lost.node.log_g)}) was never explored"
