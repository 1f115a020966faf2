"""The searches again, naively and in exact fractions, sharing no code with the library."""

from fractions import Fraction
from itertools import product

from hypothesis import strategies as st

PAPER = {"": 0.6, "0": 0.8, "1": 0.6, "00": 0.6, "01": 0.7, "10": 1.0, "11": 0.6}


def strings(length):
    return ["".join(values) for values in product("01", repeat=length)]


def prefixes(n_labels):
    return [prefix for depth in range(n_labels) for prefix in strings(depth)]


def spelled(nodes):
    return ["".join(map(str, node)) for node in nodes]


def tables_of(probabilities, most_labels=5):
    return st.integers(1, most_labels).flatmap(
        lambda m: st.fixed_dictionaries(dict.fromkeys(prefixes(m), probabilities))
    )


# Tenths give ties that floats get wrong (0.6 × 0.4 against 0.8 × 0.3), and zeros.
tables = st.one_of(
    tables_of(st.integers(0, 10).map(lambda tenths: tenths / 10)),
    tables_of(st.sampled_from([0.0, 0.25, 0.5, 0.5, 0.75, 1.0])),
    tables_of(st.integers(1, 99).map(lambda hundredths: hundredths / 100)),
)


class Reference:
    def __init__(self, table):
        self.table = {prefix: Fraction(str(value)) for prefix, value in table.items()}
        self.m = max(map(len, table)) + 1

    def edge(self, node):
        yes = self.table[node[:-1]]
        return yes if node[-1] == "1" else 1 - yes

    def g(self, node):
        return self.g(node[:-1]) * self.edge(node) if node else Fraction(1)

    def h(self, node, depth):
        bound = Fraction(1)
        for level in range(1, min(depth, self.m - len(node)) + 1):
            bound *= max(self.edge(node + rest) for rest in strings(level))
        return bound

    def best_below(self, node=""):
        return max(self.g(node + rest) for rest in strings(self.m - len(node)))

    def ranked(self, nodes, depth=0):
        return sorted(
            nodes, key=lambda node: (-self.g(node) * self.h(node, depth), -len(node), node)
        )

    def completion(self, node):
        path = []
        while len(node) < self.m:
            node += "1" if self.table[node] > Fraction(1, 2) else "0"
            path.append(node)
        return path

    def greedy(self):
        return ["", *self.completion("")]

    def beam(self, width):
        explored = kept = [""]
        for _ in range(self.m):
            kept = self.ranked(node + value for node in kept for value in "01")[:width]
            explored = explored + kept
        return explored

    def epsilon(self, epsilon):
        explored, queue, parked = [], [""], []
        while queue:
            node, *queue = self.ranked(queue)
            explored.append(node)
            if len(node) == self.m:
                return explored
            passing = [node + v for v in "01" if self.g(node + v) > Fraction(str(epsilon))]
            queue += passing
            parked += [] if passing else [node]
        return explored + [step for node in parked for step in self.completion(node)]

    def astar(self, depth):
        explored, queue = [], [""]
        while not explored or len(explored[-1]) < self.m:
            node, *queue = self.ranked(queue, depth)
            explored.append(node)
            queue += [node + "0", node + "1"]
        return explored
