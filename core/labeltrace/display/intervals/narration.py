"""Each step of an interval search: a sentence, the formula with its numbers, and a note on
each label."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache

from labeltrace.base.ties import TOLERANCE
from labeltrace.display.intervals.catalogue import Choice, words_of
from labeltrace.display.intervals.interval_words import amount, amounts, span, width_of
from labeltrace.grades.searching.events import Chosen, Event, Priced, Refused, Started, Widened
from labeltrace.grades.searching.matrix import Interval
from labeltrace.grades.searching.trace import IntervalTrace


@dataclass
class Step:
    intervals: list[Interval]
    formula: str
    sentence: str = ""
    notes: list[str] = field(default_factory=list)
    price: float | None = None
    label: int | None = None
    """The label that this step is about."""
    refused: Interval | None = None


class Narrator:
    def __init__(self, trace: IntervalTrace, grades: Sequence[str]) -> None:
        self._trace, self._grades = trace, grades
        self._bid = cache(self._describe_bid)

    def steps(self) -> Iterator[Step]:
        events, before = self._trace.events, list[Interval]()
        for number, (event, after) in enumerate(zip(events, self._trace._replay(), strict=True)):
            step = Step(list(after), self._formula(event), notes=[""] * len(after))
            previous = events[max(number - 1, 0)]
            match event:
                case Started():
                    step.sentence = "Starts with each label's most probable grade."
                    step.notes = [f"holds {amount(mass)}" for mass in self._trace.matrix.mass[0]]
                case Widened() | Refused():
                    self._auction(step, event, previous, before)
                case Priced():
                    self._market(step, event, previous)
                case Chosen():
                    self._choice(step, event)
            before = step.intervals
            yield step

    def _formula(self, event: Event) -> str:
        square, count = self._trace.beta**2, len(self._trace.labels)
        labels = f"{count}" if square == 1 else f"{square:g} × {count}"
        fraction = f"{1 + square:g} × {amount(event.mass)} / ({event.size} + {labels})"
        return f"{fraction} = {event.expected_f:.4f}"

    def _describe_bid(self, label: int, width: int) -> str:
        if width == len(self._grades):
            return "has every grade"
        return f"bids {amount(self._trace.matrix.gain(label, width))}"

    def _auction(
        self, step: Step, event: Widened | Refused, previous: Event, before: list[Interval]
    ) -> None:
        step.notes = [self._bid(label, width_of(held)) for label, held in enumerate(before)]
        step.label, step.price = event.label, event.price
        name, old, new = self._trace.labels[event.label], before[event.label], event.interval
        gain, price = amounts(event.gain, event.price)
        was, now = amounts(previous.expected_f, event.expected_f, 4)
        if isinstance(event, Refused):
            step.refused = new
            step.notes[event.label] += ": refused"
            falls = event.gain < event.price - TOLERANCE
            outcome = f"would fall from {was} to {now}" if falls else f"would stay at {was}"
            step.sentence = (
                f"The best bid, {gain} from {name}, is not above the price {price}: "
                f"F {outcome}, so the search stops."
            )
            return
        step.notes[event.label] += ": wins"
        verb = "widens" if new[0] <= old[0] and old[1] <= new[1] else "jumps"
        step.sentence = (
            f"{name} bids the most, {gain}, which is above the price {price}: it {verb} from "
            f"{span(old, self._grades)} to {span(new, self._grades)}, and F rises to {now}."
        )

    def _market(self, step: Step, event: Priced, previous: Event) -> None:
        step.price, price = event.price, amount(event.price)
        for label, width in enumerate(map(width_of, event.intervals)):
            mass = float(self._trace.matrix.mass[width - 1, label])
            profit = amount(mass - width * event.price)
            step.notes[label] = f"buys width {width}: {amount(mass)} − {width} × {price} = {profit}"
        was, now = amounts(previous.expected_f, event.expected_f, 4)
        rises = event.expected_f > previous.expected_f + TOLERANCE
        outcome = f"F rises to {now}" if rises else "F does not rise, so this is optimal"
        step.sentence = (
            f"A grade costs {was} / {1 + self._trace.beta**2:g} = {price}, and each label buys the "
            f"width with the most mass left after paying; {outcome}."
        )

    def _choice(self, step: Step, event: Chosen) -> None:
        step.label, width = event.label, width_of(event.interval)
        name, chosen = self._trace.labels[event.label], span(event.interval, self._grades)
        mass = float(self._trace.matrix.mass[width - 1, event.label])
        step.notes[event.label] = f"holds {amount(mass)}"
        if why_chosen := words_of(self._trace.method).why_chosen:
            step.sentence = why_chosen(self._trace, Choice(name, chosen, width, mass))
