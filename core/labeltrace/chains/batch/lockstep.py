"""Runs the traced searches on many rows. On a chain that is not linear they advance together, so
that each classifier answers for all of them at once."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product

from labeltrace.chains.searching.events import Event, Explored
from labeltrace.chains.trees.model_tree import ModelTree, ask
from labeltrace.chains.trees.node import Prefix
from labeltrace.chains.trees.tree import Tree

_MOST_KNOWN_NODES = 500_000
"""Beyond this the rows finish one by one, to bound the memory."""


def rows_at_once(look_ahead: int) -> int:
    """Return how many rows to search together. A deep bound asks about many nodes per step."""
    return max(min(1_000, 50_000 >> look_ahead), 1)


class Runner:
    """One row's search. It halts before any step that could need an answer that it lacks."""

    def __init__(
        self,
        tree: Tree,
        events: Iterator[Event],
        look_ahead: int,
        on_event: Callable[[Event, Prefix], None],
    ) -> None:
        """Set the search up. `on_event` is called with every event and its node's prefix."""
        self.tree, self._look_ahead = tree, look_ahead
        self._events, self._on_event = events, on_event
        self._prefixes: dict[int, Prefix] = {0: ()}
        self.needed = self._needs([()])

    def advance(self) -> bool:
        """Run until the search needs a classifier's answer. Return False once it has ended."""
        while not self._is_waiting():
            if (event := next(self._events, None)) is None:
                return False
            prefix = self._prefixes[event.node.id]
            self._on_event(event, prefix)
            if isinstance(event, Explored):
                met = {child.id: (*prefix, value) for value, child in enumerate(event.children)}
                self._prefixes |= met
                self.needed = self._needs(list(met.values()))
        return True

    def _needs(self, met: list[Prefix]) -> list[list[Prefix]]:
        """Return, by level, the prefixes needed to explore these nodes and bound their children."""
        if not met or not isinstance(self.tree, ModelTree):
            return []
        levels = min(self._look_ahead + 1, self.tree.n_labels - len(met[0]))
        return [
            [(*node, *rest) for node in met for rest in product((0, 1), repeat=below)]
            for below in range(levels)
        ]

    def _is_waiting(self) -> bool:
        while self.needed and isinstance(self.tree, ModelTree):
            self.needed[0] = [prefix for prefix in self.needed[0] if prefix not in self.tree.known]
            if self.needed[0]:
                return True
            del self.needed[0]
        return False


def run_together(runners: Iterable[Runner]) -> None:
    """Run the searches to their ends, in sweeps down the chain, since a search mostly needs the
    next level next. Nothing else should hold the runners: a finished one frees its nodes."""
    active = [runner for runner in runners if runner.advance()]
    while active:
        known = sum(len(_model_tree(runner).known) for runner in active)
        moving, resting = (active[:1], active[1:]) if known > _MOST_KNOWN_NODES else (active, [])
        levels: list[list[Runner]] = [[] for _ in active[0].tree.labels]
        for runner in moving:
            levels[len(runner.needed[0][0])].append(runner)
        for depth in range(len(levels)):
            waiting, levels[depth] = levels[depth], []
            if waiting:
                ask([(_model_tree(runner), runner.needed[0]) for runner in waiting])
            for runner in waiting:
                if runner.advance():
                    levels[len(runner.needed[0][0])].append(runner)
        active = [runner for level in levels for runner in level] + resting


def _model_tree(runner: Runner) -> ModelTree:
    assert isinstance(runner.tree, ModelTree), "no other tree makes a search wait"
    return runner.tree
