"""What is said about each known mistake, and where it is taught."""

from typing import NamedTuple

from labeltrace.scenarios.scenario import Scenario
from labeltrace.scenarios.tree_scenario import TreeScenario


class Mistake(NamedTuple):
    did: str
    """Completes "40% …" and "It looks as if you …"."""
    lesson: int
    step: int
    """The step of that built-in lesson, counted from 1."""

    @property
    def where_taught(self) -> str:
        return f"Lesson {self.lesson}, step {self.step}"


MISTAKES = {
    "no-heuristic": Mistake("ran A* without ĥ, ranking by g alone", 5, 2),
    "heuristic-only": Mistake("ran A* without g, ranking by ĥ alone", 5, 2),
    "best-path-bound": Mistake("took the best path for ĥ, not each level's largest edge", 5, 1),
    "last-edge": Mistake("used a node's last edge in place of g, the product of its edges", 1, 2),
    "beam-per-parent": Mistake("kept the best children of each parent, not of the level", 3, 1),
    "stops-at-first-leaf-seen": Mistake("stopped on seeing a leaf, before its turn came", 5, 2),
    "greedy": Mistake("followed greedy search where another search was asked for", 2, 2),
    "labels-alone": Mistake("chose each label's interval as if it were the only label", 9, 1),
    "stops-in-valley": Mistake("gave greedy search's intervals as the best ones", 10, 2),
}
_RULE_TAUGHT_AT = {"beam": (3, 1), "epsilon": (4, 1), "astar": (5, 2)}


def mistake_in(id_: str, view: Scenario | None) -> Mistake:
    """Return a known mistake. Whoever followed greedy search lacks the rule that was asked for."""
    mistake = MISTAKES[id_]
    if id_ == "greedy" and isinstance(view, TreeScenario) and view.order:
        asked = view.order.method.partition(":")[0]
        return Mistake(mistake.did, *_RULE_TAUGHT_AT.get(asked, mistake[1:]))
    return mistake
