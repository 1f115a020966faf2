"""Every order that a search may take under some breaking of its ties, in exact fractions."""

from fractions import Fraction

from tests.chains.reference import Reference


class TiedOrders(Reference):
    def of(self, method):
        name, _, setting = method.partition(":")
        orders = {
            "greedy": lambda: self._completions([""]),
            "beam": lambda: self._beam([""], int(setting)),
            "epsilon": lambda: self._epsilon([""], [], Fraction(setting)),
            "astar": lambda: self._astar([""], 99 if setting == "inf" else int(setting)),
            "exact": lambda: self._bound([""], -1),
        }[name]()
        return {tuple(node for node in order if node) for order in orders}

    def _tied(self, nodes, score):
        return [node for node in nodes if score(node) == max(map(score, nodes))]

    def _children(self, node):
        return [node + "0", node + "1"] if len(node) < self.m else []

    def _completions(self, starts):
        if not starts:
            yield []
        elif len(starts[0]) == self.m:
            yield from self._completions(starts[1:])
        else:
            for child in self._tied(self._children(starts[0]), self.edge):
                yield from ([child, *rest] for rest in self._completions([child, *starts[1:]]))

    def _best_few(self, nodes, count):
        if not nodes or not count:
            yield []
            return
        for node in self._tied(nodes, self.g):
            others = [other for other in nodes if other != node]
            yield from ([node, *rest] for rest in self._best_few(others, count - 1))

    def _beam(self, kept, width):
        level = [child for node in kept for child in self._children(node)]
        for chosen in self._best_few(level, width):
            yield from (chosen + rest for rest in (self._beam(chosen, width) if chosen else [[]]))

    def _epsilon(self, queue, parked, epsilon):
        if not queue:
            yield from self._completions(parked)
        for node in self._tied(queue, self.g):
            passing = [child for child in self._children(node) if self.g(child) > epsilon]
            others = [other for other in queue if other != node] + passing
            going_on = self._epsilon(others, parked + [node] * (not passing), epsilon)
            yield from ([node, *rest] for rest in (going_on if len(node) < self.m else [[]]))

    def _astar(self, queue, depth):
        for node in self._tied(queue, lambda node: self.g(node) * self.h(node, depth)):
            others = [other for other in queue if other != node] + self._children(node)
            going_on = self._astar(others, depth) if len(node) < self.m else [[]]
            yield from ([node, *rest] for rest in going_on)

    def _bound(self, stack, best):
        if not stack:
            yield []
            return
        node, *below = stack
        if self.g(node) * self.h(node, 99) <= best:
            yield from self._bound(below, best)
        elif len(node) == self.m:
            yield from ([node, *rest] for rest in self._bound(below, self.g(node)))
        else:
            for first in self._tied(self._children(node), self.edge):
                pair = [first, *(child for child in self._children(node) if child != first)]
                yield from ([node, *rest] for rest in self._bound(pair + below, best))
