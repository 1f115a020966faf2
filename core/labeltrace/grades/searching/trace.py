"""The record of one interval search."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from labeltrace.base.writing import SavedAsJson
from labeltrace.grades.searching.events import Chosen, Event, Priced, Refused, Started, Widened
from labeltrace.grades.searching.matrix import BestIntervals, Interval


@dataclass(frozen=True, repr=False)
class IntervalTrace(SavedAsJson):
    """Every event of one search. `search_intervals` makes it; everything else only reads it."""

    method: str
    beta: float
    labels: tuple[str, ...]
    posteriors: tuple[tuple[float, ...], ...]
    events: tuple[Event, ...]

    @cached_property
    def intervals(self) -> tuple[Interval, ...]:
        """Return each label's first and last position on the scale, inclusive."""
        *_, last = self._replay()
        return tuple(last)

    @property
    def expected_f(self) -> float:
        return self._outcome.expected_f

    @property
    def mass(self) -> float:
        """Return the expected number of labels whose interval holds the true grade."""
        return self._outcome.mass

    @property
    def size(self) -> int:
        """Return the number of grades in all intervals together."""
        return self._outcome.size

    @cached_property
    def matrix(self) -> BestIntervals:
        """Return the paper's matrix S, as `mass` and `start`, each of shape (widths, labels)."""
        return BestIntervals(np.array(self.posteriors))

    def to_json(self) -> str:
        from labeltrace.grades.searching.trace_file import write_trace

        return write_trace(self.method, self.beta, self.labels, self.posteriors, self.events)

    @classmethod
    def from_json(cls, content: str | bytes) -> IntervalTrace:
        from labeltrace.grades.searching.trace_file import read_trace

        return cls(*read_trace(content))

    def _replay(self) -> Iterator[list[Interval]]:
        """Yield the intervals after each event. The list is reused."""
        intervals: list[Interval] = []
        for event in self.events:
            if isinstance(event, Started | Priced):
                intervals = list(event.intervals)
            elif isinstance(event, Widened | Chosen):
                intervals[event.label] = event.interval
            yield intervals

    @property
    def _outcome(self) -> Event:
        return next(event for event in reversed(self.events) if not isinstance(event, Refused))

    def _repr_html_(self) -> str | None:
        from labeltrace.sharing.notebook import compare

        return compare(self)._repr_html_()

    def __repr__(self) -> str:
        return (
            f"<IntervalTrace {self.method}: {self.size} grades for {len(self.labels)} labels, "
            f"expected F {self.expected_f:.4f}>"
        )
