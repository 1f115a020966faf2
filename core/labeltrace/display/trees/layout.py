"""One drawing for all panels: the nodes that any of them touched, each on its own row."""

import math
from collections.abc import Callable, Collection, Iterable

from labeltrace.chains.searching.trace import Trace
from labeltrace.chains.trees.node import Node, Prefix
from labeltrace.chains.trees.tree import Oracle, Tree

_LOG_UNLIKELY = math.log(0.1)
_STUB_ROWS = 0.2


class Drawing:
    """The part of a tree that is unfolded. Nodes are numbered parent before child."""

    def __init__(self, tree: Tree) -> None:
        self.oracle = Oracle(tree)
        self.nodes = [Node()]
        self.parents = [-1]
        self._first_child: dict[int, int] = {}

    def child(self, index: int, value: int) -> int:
        """Return a child's number, unfolding the parent if necessary."""
        if index not in self._first_child:
            self._first_child[index] = len(self.nodes)
            self.nodes += self.oracle.children(self.nodes[index])
            self.parents += [index, index]
        return self._first_child[index] + value

    def add_trace(self, trace: Trace, n_nodes: int | None = None) -> list[int]:
        """Unfold what a search met, and return this drawing's number for each of its node ids."""
        numbers = [0]
        for record in trace.nodes[1:n_nodes]:
            numbers.append(self.child(numbers[record.parent or 0], record.value or 0))
        return numbers

    def add_path(self, values: Prefix) -> int:
        index = 0
        for value in values:
            index = self.child(index, value)
        return index

    def add_everything(self) -> None:
        for index, node in enumerate(self.nodes):  # the list grows as this runs
            if node.depth < self.oracle.n_labels:
                self.child(index, 0)

    def stubs(self, explored: Collection[int]) -> set[int]:
        """Return the unlikely branches that no search entered."""
        return {
            index
            for index, node in enumerate(self.nodes)
            if node.log_edge < _LOG_UNLIKELY
            and index not in self._first_child
            and index not in explored
        }

    def quiet_labels(self, stubs: set[int]) -> list[int]:
        """Return the labels at which nothing is decided: every fork has a stub."""
        forks = self._first_child.items()
        contested = {self.nodes[at].depth for at, no in forks if stubs.isdisjoint((no, no + 1))}
        return [at for at in range(self.oracle.n_labels) if at not in contested]

    def rows(self) -> list[float]:
        """Return the rows for a tree with all its numbers: one per node, with parents midway."""
        return self._layout(lambda index: 1, lambda no: 0.5)

    def flow_rows(self, stubs: Collection[int]) -> list[float]:
        """Return the rows for a whole tree at once: stubs are thin, and likely edges straight."""
        return self._layout(
            lambda index: _STUB_ROWS if index in stubs else 1,
            lambda no: round(math.exp(self.nodes[no].log_edge), 2),
        )

    def _layout(self, height: Callable[[int], float], rise: Callable[[int], float]) -> list[float]:
        """Return each node's row in Reingold and Tilford's layout, yes above no. `rise` takes a no
        child, and gives the share of the gap to its sibling that lies above their parent.

        A subtree's outline holds, for each of its levels, its top and bottom relative to its root.
        """
        offsets = [0.0] * len(self.nodes)
        outlines: dict[int, list[tuple[float, float]]] = {}
        for index in reversed(range(len(self.nodes))):
            outline = [(-height(index) / 2, height(index) / 2)]
            if (no := self._first_child.get(index)) is not None:
                upper, lower = outlines.pop(no + 1), outlines.pop(no)
                gap = max(a[1] - b[0] for a, b in zip(upper, lower, strict=False))
                offsets[no + 1], offsets[no] = -gap * rise(no), gap * (1 - rise(no))
                outline += _merge(_shift(upper, offsets[no + 1]), _shift(lower, offsets[no]))
            outlines[index] = outline
        rows = [0.0]
        for parent, offset in zip(self.parents[1:], offsets[1:], strict=True):
            rows.append(rows[parent] + offset)
        top = min(rows)
        return [round(row - top, 6) for row in rows]


def _shift(outline: Iterable[tuple[float, float]], rows: float) -> list[tuple[float, float]]:
    return [(top + rows, bottom + rows) for top, bottom in outline]


def _merge(
    upper: list[tuple[float, float]], lower: list[tuple[float, float]]
) -> list[tuple[float, float]]:
    both = [(above[0], below[1]) for above, below in zip(upper, lower, strict=False)]
    return both + upper[len(both) :] + lower[len(both) :]
