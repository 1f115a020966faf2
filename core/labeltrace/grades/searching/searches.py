"""The interval searches. Each starts from one grade for every label and yields its steps."""

from collections.abc import Iterator

from labeltrace.base.ties import TOLERANCE
from labeltrace.grades.searching.allocation import Allocation
from labeltrace.grades.searching.events import Chosen, Event, Priced, Refused, Widened
from labeltrace.grades.searching.knapsack import budget_widths
from labeltrace.grades.searching.matrix import expected_f, first_best


def binary_relevance(state: Allocation) -> Iterator[Event]:
    """Run BR_nd: each label maximises its own F, as if it were the only one."""
    own_f = expected_f(state.best.mass, state.every_width, 1, state.beta)
    for label, width in enumerate(first_best(own_f) + 1):
        state.set_width(label, int(width))
        yield Chosen(*state.totals(), label, state.interval(label))


def greedy(state: Allocation) -> Iterator[Event]:
    """Run GML_nd: widen the label that gains most, until that would not raise F."""
    while not state.has_every_grade():
        (label, gain), price = state.best_bid(), state.price()
        state.widen(label)
        if gain <= price + TOLERANCE:
            yield Refused(*state.totals(), label, state.interval(label), gain, price)
            state.widen(label, -1)
            return
        yield Widened(*state.totals(), label, state.interval(label), gain, price)


def exact(state: Allocation) -> Iterator[Event]:
    """Run Dinkelbach's iteration: price a grade by the present F, let each label buy, repeat."""
    while True:
        *_, before = state.totals()
        price = state.price()
        state.set_widths(first_best(state.best.mass - price * state.every_width) + 1)
        event = Priced(*state.totals(), price, state.intervals())
        yield event
        if event.expected_f <= before + TOLERANCE:
            return


def fixed_budget(state: Allocation, budget: int) -> Iterator[Event]:
    """Choose the intervals that hold the most mass in exactly `budget` grades."""
    for label, width in enumerate(budget_widths(state.best.mass[:, None, :], budget)[0]):
        state.set_width(label, int(width))
        yield Chosen(*state.totals(), label, state.interval(label))
