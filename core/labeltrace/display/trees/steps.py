"""Groups a trace's events into steps: one explored node and what followed from it."""

import heapq
import math
from collections.abc import Callable
from dataclasses import dataclass, field

from labeltrace.base.ties import log_above
from labeltrace.chains.searching.events import Cut, Explored, NodeRecord, Parked, Resumed, Revealed
from labeltrace.chains.searching.methods import recorded_method
from labeltrace.chains.searching.trace import Trace


@dataclass
class Step:
    number: int
    """The root is step 1, so this is also the count of explored nodes."""
    explored: Explored
    resumed: Resumed | None
    """Set on the first step of a greedy completion."""
    completing: bool
    log_runner_up: float | None
    """The best priority among the other unexplored nodes when this one was taken."""
    log_unresolved: float
    """The best sound bound among all unexplored nodes, open or cut, after this step."""
    best_leaf: NodeRecord | None
    cuts: list[Cut] = field(default_factory=list)
    parked: Parked | None = None
    revealed: list[Revealed] = field(default_factory=list)
    """The stubs that were taken before the next node."""

    @property
    def node(self) -> NodeRecord:
        return self.explored.node


def steps_of(trace: Trace) -> list[Step]:
    steps: list[Step] = []
    ranked = _Unexplored(lambda node: node.log_priority)
    bounded = _Unexplored(trace._proved_bound())
    resumed: Resumed | None = None
    waiting_cuts: list[Cut] = []
    completing, best = False, None
    penalty = recorded_method(trace.method).length_penalty

    def score(leaf: NodeRecord) -> float:
        return float(leaf.log_g / leaf.depth**penalty)

    for event in trace.events:
        match event:
            case Resumed():
                resumed, completing = event, True
            case Cut():
                # A completion cuts before it explores; that cut belongs to the coming step.
                (waiting_cuts if resumed else steps[-1].cuts).append(event)
            case Parked():
                steps[-1].parked = event
            case Revealed(node=stub, children=children):
                steps[-1].revealed.append(event)
                ranked.add(children)
                ranked.best_without(stub)
                bounded.add(children)
                steps[-1].log_unresolved = _or_log_zero(bounded.best_without(stub))
            case Explored(node=node, children=children):
                runner_up = ranked.best_without(node)
                ranked.add(children)
                bounded.add(children)
                if not children and (best is None or log_above(score(node), score(best))):
                    best = node
                left = _or_log_zero(bounded.best_without(node))
                number = len(steps) + 1
                steps.append(
                    Step(number, event, resumed, completing, runner_up, left, best, waiting_cuts)
                )
                resumed, waiting_cuts = None, []
    steps[-1].best_leaf = trace.events[-1].node  # among tied leaves, the search's own choice
    return steps


def _or_log_zero(log_value: float | None) -> float:
    return -math.inf if log_value is None else log_value


class _Unexplored:
    def __init__(self, score: Callable[[NodeRecord], float]) -> None:
        self._score = score
        self._heap: list[tuple[float, int]] = []
        self._taken: set[int] = set()

    def add(self, nodes: tuple[NodeRecord, ...]) -> None:
        for node in nodes:
            heapq.heappush(self._heap, (-self._score(node), node.id))

    def best_without(self, node: NodeRecord) -> float | None:
        self._taken.add(node.id)
        while self._heap and self._heap[0][1] in self._taken:
            heapq.heappop(self._heap)
        return -self._heap[0][0] if self._heap else None
