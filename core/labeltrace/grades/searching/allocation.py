"""The state of an interval search."""

import numpy as np

from labeltrace.base.ties import TOLERANCE
from labeltrace.grades.posteriors.checking import Floats, Integers
from labeltrace.grades.searching.matrix import BestIntervals, Interval, expected_f, grade_price

_BLOCK = 256


class Allocation:
    """How many grades each label has. S says which ones.

    Each block of labels keeps its mass and its best bid, so a step need not visit every label.
    """

    def __init__(self, best: BestIntervals, beta: float) -> None:
        self.best, self.beta = best, beta
        self.every_width = np.arange(1, best.n_grades + 1)[:, None]
        self._gains = np.diff(best.mass, axis=0, append=-np.inf)
        self.set_widths(np.ones(best.n_labels, dtype=np.intp))

    @property
    def widths(self) -> Integers:
        """Return a read-only view of the widths, since the totals must follow every change."""
        widths = self._widths.view()
        widths.flags.writeable = False
        return widths

    def set_widths(self, widths: Integers) -> None:
        cells = widths - 1, np.arange(len(widths))
        self._widths, self._size = widths, int(widths.sum())
        self._masses, self._bids = self.best.mass[cells], self._gains[cells]
        blocks = [slice(start, start + _BLOCK) for start in range(0, len(widths), _BLOCK)]
        self._block_masses = np.array([self._masses[block].sum() for block in blocks])
        self._block_bids = np.array([self._bids[block].max() for block in blocks])

    def set_width(self, label: int, width: int) -> None:
        self._size += width - int(self._widths[label])
        self._widths[label] = width
        self._masses[label] = self.best.mass[width - 1, label]
        self._bids[label] = self._gains[width - 1, label]
        block = label // _BLOCK
        labels = slice(block * _BLOCK, (block + 1) * _BLOCK)
        self._block_masses[block] = self._masses[labels].sum()
        self._block_bids[block] = self._bids[labels].max()

    def widen(self, label: int, grades: int = 1) -> None:
        self.set_width(label, int(self._widths[label]) + grades)

    def totals(self) -> tuple[float, int, float]:
        """Return the mass, the size and the expected F."""
        mass = float(self._block_masses.sum())
        return mass, self._size, expected_f(mass, self._size, self.best.n_labels, self.beta)

    def price(self) -> float:
        mass, size, _ = self.totals()
        return grade_price(mass, size, self.best.n_labels, self.beta)

    def bids(self) -> Floats:
        """Return what each label would gain from one more grade; -inf if it has them all."""
        return self._bids.copy()

    def best_bid(self) -> tuple[int, float]:
        """Return the label with the highest bid, the first among equals, and its gain."""
        enough = self._block_bids.max() - TOLERANCE
        start = _BLOCK * int((self._block_bids >= enough).argmax())
        label = start + int((self._bids[start : start + _BLOCK] >= enough).argmax())
        return label, float(self._bids[label])

    def has_every_grade(self) -> bool:
        return self._size == self.best.mass.size

    def interval(self, label: int) -> Interval:
        return self.best.interval(label, int(self._widths[label]))

    def intervals(self) -> tuple[Interval, ...]:
        return tuple(map(self.interval, range(self.best.n_labels)))
