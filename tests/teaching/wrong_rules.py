"""The known mistakes again, in exact fractions and sharing no code with the library."""

from fractions import Fraction

from tests.chains.reference import strings
from tests.teaching.tied_orders import TiedOrders


class NoHeuristic(TiedOrders):
    def h(self, node, depth):
        return 1


class HeuristicOnly(TiedOrders):
    def g(self, node):
        return 1


class LastEdge(TiedOrders):
    def g(self, node):
        return self.edge(node) if node else 1


class BestPath(TiedOrders):
    def h(self, node, depth):
        if not depth or len(node) == self.m:
            return 1
        return max(self.edge(node + v) * self.h(node + v, depth - 1) for v in "01")


def wrong_orders(table, method):
    """Return every order that each mistake can give, under any breaking of ties."""
    right, name = TiedOrders(table), method.partition(":")[0]
    orders = {} if name == "greedy" else {"greedy": right.of("greedy")}
    if name in ("beam", "epsilon", "astar"):
        orders["last-edge"] = LastEdge(table).of(method)
    if name == "astar":
        orders["no-heuristic"] = NoHeuristic(table).of(method)
        orders["heuristic-only"] = HeuristicOnly(table).of(method)
        orders["best-path-bound"] = BestPath(table).of(method)
    if name in ("epsilon", "astar"):
        orders["stops-at-first-leaf-seen"] = stopped = set()
        for order in right.of(method):
            end = [len(node) for node in order].index(right.m - 1) + 1
            leaves = right._tied(right._children(order[end - 1]), right.edge)
            stopped |= {order[:end], *((*order[:end], leaf) for leaf in leaves)}
    if name == "beam":  # of one way to break ties only, since whole levels have too many
        by_level, by_parent, level = [], [], [""]
        for depth in range(1, right.m + 1):
            by_level += sorted(strings(depth), key=right.g, reverse=True)
            pairs = (sorted(right._children(node), key=right.g, reverse=True) for node in level)
            level = [child for pair in pairs for child in pair]
            by_parent += level
        orders["beam-per-parent"] = {tuple(by_level), tuple(by_parent)}
    return orders


def _best_interval(row, width):
    """Return the mass, and the first and last grade."""
    starts = range(len(row) - width + 1)
    mass, start = max((sum(Fraction(str(p)) for p in row[at : at + width]), -at) for at in starts)
    return mass, 1 - start, width - start


def _written(rows, widths):
    spans = (_best_interval(row, width)[1:] for row, width in zip(rows, widths, strict=True))
    return ", ".join(f"{name} {a}-{b}" for name, (a, b) in zip("ABC", spans, strict=True))


def labels_alone(rows):
    widths = [
        max(range(1, len(row) + 1), key=lambda w, row=row: _best_interval(row, w)[0] / (w + 1))
        for row in rows
    ]
    return _written(rows, widths)


def stops_in_valley(rows):
    def f(widths):
        mass = sum(_best_interval(row, w)[0] for row, w in zip(rows, widths, strict=True))
        return mass / (sum(widths) + len(rows))

    widths = [1] * len(rows)
    while True:
        growing = [at for at, width in enumerate(widths) if width < len(rows[at])]
        best = max(([w + (i == at) for i, w in enumerate(widths)] for at in growing), key=f)
        if f(best) <= f(widths):
            return _written(rows, widths)
        widths = best
