"""The interval searches again, by brute force in exact fractions."""

from fractions import Fraction
from itertools import product

from hypothesis import strategies as st

OPENING = [[0.3, 0.2, 0.2, 0.2, 0.1], [0.05, 0.65, 0.25, 0.05, 0], [0.05, 0.05, 0.4, 0.15, 0.35]]


def _rows(n_grades):
    weights = st.lists(st.integers(0, 6), min_size=n_grades, max_size=n_grades).filter(any)
    row = weights.map(lambda counts: [Fraction(count, sum(counts)) for count in counts])
    return st.lists(row, min_size=1, max_size=3)


# Small counts give many ties and zeros.
tables = st.integers(1, 5).flatmap(_rows)
betas = st.sampled_from([0, Fraction(1, 2), 1, 1, 2])


def floats(table):
    return [[float(value) for value in row] for row in table]


def width(interval):
    return interval[1] - interval[0] + 1


def mass(table, intervals):
    return sum(sum(row[a : b + 1]) for row, (a, b) in zip(table, intervals, strict=True))


def score(table, intervals, beta):
    size = sum(map(width, intervals))
    return (1 + beta**2) * mass(table, intervals) / (size + beta**2 * len(table))


def every_choice(table):
    grades = range(len(table[0]))
    return product([(a, b) for a in grades for b in grades if a <= b], repeat=len(table))


def best_of_width(row, size):
    return max(
        ((a, a + size - 1) for a in range(len(row) - size + 1)), key=lambda i: mass([row], [i])
    )


def greedy(table, beta):
    held = [best_of_width(row, 1) for row in table]
    while True:
        options = [
            [*held[:at], best_of_width(row, width(held[at]) + 1), *held[at + 1 :]]
            for at, row in enumerate(table)
            if width(held[at]) < len(row)
        ]
        best = max(options, key=lambda option: mass(table, option), default=held)
        if score(table, best, beta) <= score(table, held, beta):
            return tuple(held)
        held = best
