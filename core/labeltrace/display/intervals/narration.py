"""Each step of an interval search: a sentence, the formula with its numbers, and a note on
each label."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache

from labeltrace.base.ties import TOLERANCE
from labeltrace.display.intervals.catalogue import Choice, words_of
from labeltrace.display.intervals.interval_words import amount, amounts, span, width_of
from labeltrace.grades.judging.comparison import Comparison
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


def trade_off(comparison: Comparison) -> str:
    """Return a sentence that sets the widest interval found against its label's likeliest grade."""
    table = comparison.table
    found = (pair for trace in comparison.traces for pair in enumerate(trace.intervals))
    label, widest = max(found, key=lambda pair: width_of(pair[1]))
    if (width := width_of(widest)) == 1:
        return ""
    row = table.rows[label]
    narrow, wide = amounts(max(row), float(comparison.matrix.mass[width - 1, label]))
    likeliest = table.grades[row.index(max(row))]
    return (
        f"For {table.labels[label]}, “{likeliest}” is right with probability {narrow}. "
        f"“{span(widest, table.grades)}” is right with {wide}, but names {width} of the "
        f"{len(row)} grades."
    )


class Narrator:
    def __init__(self, trace: IntervalTrace, grades: Sequence[str]) -> None:
        self._trace, self._grades = trace, grades
        self._bid = cache(self._describe_bid)

    def lines(self) -> Iterator[tuple[str, str]]:
        """Yield each step's formula and sentence. Unlike a `Step`, they don't grow with labels."""
        previous, held = self._trace.events[0], list[Interval]()
        replay = self._trace._replay()
        for event in self._trace.events:
            yield self._formula(event), self._sentence(event, previous, held)
            previous, held = event, next(replay)

    def steps(self) -> Iterator[Step]:
        trace, before = self._trace, list[Interval]()
        for event, after, line in zip(trace.events, trace._replay(), self.lines(), strict=True):
            step = Step(list(after), *line, notes=self._notes(event, before))
            if isinstance(event, Widened | Refused | Priced):
                step.price = event.price
            if isinstance(event, Widened | Refused | Chosen):
                step.label = event.label
            if isinstance(event, Refused):
                step.refused = event.interval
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

    def _sentence(self, event: Event, previous: Event, before: list[Interval]) -> str:
        match event:
            case Started():
                return "Starts with each label's most probable grade."
            case Widened() | Refused():
                return self._greedy_sentence(event, previous, before[event.label])
            case Priced():
                return self._exact_sentence(event, previous)
            case Chosen():
                return self._choice(event)

    def _notes(self, event: Event, before: list[Interval]) -> list[str]:
        match event:
            case Started():
                return [f"holds {amount(mass)}" for mass in self._trace.matrix.mass[0]]
            case Widened() | Refused():
                notes = [self._bid(label, width_of(held)) for label, held in enumerate(before)]
                notes[event.label] += ": wins" if isinstance(event, Widened) else ": refused"
                return notes
            case Priced():
                bought = enumerate(event.intervals)
                return [self._purchase(label, held, event.price) for label, held in bought]
            case Chosen():
                notes = [""] * len(before)
                notes[event.label] = f"holds {amount(self._mass(event.label, event.interval))}"
                return notes

    def _mass(self, label: int, interval: Interval) -> float:
        return float(self._trace.matrix.mass[width_of(interval) - 1, label])

    def _purchase(self, label: int, interval: Interval, price: float) -> str:
        width, mass = width_of(interval), self._mass(label, interval)
        profit = amount(mass - width * price)
        return f"buys width {width}: {amount(mass)} − {width} × {amount(price)} = {profit}"

    def _greedy_sentence(self, event: Widened | Refused, previous: Event, old: Interval) -> str:
        name, new = self._trace.labels[event.label], event.interval
        gain, price = amounts(event.gain, event.price)
        was, now = amounts(previous.expected_f, event.expected_f, 4)
        if isinstance(event, Refused):
            falls = event.gain < event.price - TOLERANCE
            outcome = f"would fall from {was} to {now}" if falls else f"would stay at {was}"
            return (
                f"The best bid, {gain} from {name}, is not above the price {price}: "
                f"F {outcome}, so the search stops."
            )
        verb = "widens" if new[0] <= old[0] and old[1] <= new[1] else "jumps"
        return (
            f"{name} bids the most, {gain}, which is above the price {price}: its interval "
            f"{verb} ({span(old, self._grades)} → {span(new, self._grades)}), and F rises to {now}."
        )

    def _exact_sentence(self, event: Priced, previous: Event) -> str:
        price = amount(event.price)
        was, now = amounts(previous.expected_f, event.expected_f, 4)
        rises = event.expected_f > previous.expected_f + TOLERANCE
        outcome = f"F rises to {now}" if rises else "F does not rise, so this is optimal"
        return (
            f"A grade costs {was} / {1 + self._trace.beta**2:g} = {price}, and each label buys the "
            f"width with the most probability left after paying; {outcome}."
        )

    def _choice(self, event: Chosen) -> str:
        name, chosen = self._trace.labels[event.label], span(event.interval, self._grades)
        mass = self._mass(event.label, event.interval)
        why_chosen = words_of(self._trace.method).why_chosen
        choice = Choice(name, chosen, width_of(event.interval), mass)
        return why_chosen(self._trace, choice) if why_chosen else ""
