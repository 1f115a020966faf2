"""The interval searches. Each starts from one grade for every label and yields its steps."""

from collections.abc import Iterator

import numpy as np

from labeltrace.base.ties import TOLERANCE
from labeltrace.grades.posteriors.checking import Floats
from labeltrace.grades.searching.events import Chosen, Event, Priced, Refused, Widened
from labeltrace.grades.searching.knapsack import budget_widths
from labeltrace.grades.searching.matrix import (
    BestIntervals,
    Interval,
    expected_f,
    first_best,
    grade_price,
)


class Allocation:
    """How many grades each label has. S says which ones."""

    def __init__(self, best: BestIntervals, beta: float) -> None:
        self.best, self.beta = best, beta
        self.widths = np.ones(best.n_labels, dtype=np.intp)
        self.every_width = np.arange(1, best.n_grades + 1)[:, None]
        self._labels = np.arange(best.n_labels)

    def totals(self) -> tuple[float, int, float]:
        """The mass, the size and the expected F."""
        mass = float(self.best.mass[self.widths - 1, self._labels].sum())
        size = int(self.widths.sum())
        return mass, size, expected_f(mass, size, self.best.n_labels, self.beta)

    def price(self) -> float:
        mass, size, _ = self.totals()
        return grade_price(mass, size, self.best.n_labels, self.beta)

    def bids(self) -> Floats:
        """What each label would gain from one grade more; -inf where it has them all."""
        wider = np.minimum(self.widths, self.best.n_grades - 1)
        gains = self.best.mass[wider, self._labels] - self.best.mass[self.widths - 1, self._labels]
        return np.where(self.widths < self.best.n_grades, gains, -np.inf)

    def interval(self, label: int) -> Interval:
        return self.best.interval(label, int(self.widths[label]))

    def intervals(self) -> tuple[Interval, ...]:
        return tuple(map(self.interval, range(self.best.n_labels)))


def binary_relevance(state: Allocation) -> Iterator[Event]:
    """BR_nd: each label maximises its own F, as if it were the only one."""
    own_f = expected_f(state.best.mass, state.every_width, 1, state.beta)
    for label, width in enumerate(first_best(own_f) + 1):
        state.widths[label] = width
        yield Chosen(*state.totals(), label, state.interval(label))


def greedy(state: Allocation) -> Iterator[Event]:
    """GML_nd: widen the label that gains most, until that would not raise F."""
    while (state.widths < state.best.n_grades).any():
        bids, price = state.bids(), state.price()
        label = int(first_best(bids))
        gain = float(bids[label])
        state.widths[label] += 1
        if gain <= price + TOLERANCE:
            yield Refused(*state.totals(), label, state.interval(label), gain, price)
            state.widths[label] -= 1
            return
        yield Widened(*state.totals(), label, state.interval(label), gain, price)


def exact(state: Allocation) -> Iterator[Event]:
    """Dinkelbach's iteration: price a grade by the present F, let each label buy, repeat."""
    while True:
        *_, before = state.totals()
        price = state.price()
        state.widths = first_best(state.best.mass - price * state.every_width) + 1
        event = Priced(*state.totals(), price, state.intervals())
        yield event
        if event.expected_f <= before + TOLERANCE:
            return


def fixed_budget(state: Allocation, budget: int) -> Iterator[Event]:
    """The most mass for exactly `budget` grades in all."""
    for label, width in enumerate(budget_widths(state.best.mass[:, None, :], budget)[0]):
        state.widths[label] = width
        yield Chosen(*state.totals(), label, state.interval(label))
