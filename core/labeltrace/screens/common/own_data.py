"""A user's uploaded data, which a host may lend to the screens. No state holds any of it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

from labeltrace.base.phrases import clipped
from labeltrace.data.columns.dataset import Dataset

SOURCE = "data"
"""Its id in the lists of trees and tables."""
FEWEST_ROWS = 6
GONE = "The file behind this row is not loaded. For its other rows, load it again on Your data."


@dataclass(frozen=True)
class OwnData:
    dataset: Dataset
    id: str
    """The same whenever the same file is read in the same way."""
    kept: Callable[[str, Hashable, Callable[[], Any]], Any]
    """Given a slot, a key and a way to make a model, returns it from this user's own cache."""

    @property
    def title(self) -> str:
        return f"Your data: {clipped(self.dataset.name, 30)}"

    @property
    def can_be_split(self) -> bool:
        return len(self.dataset.Y) >= FEWEST_ROWS

    def title_of_row(self, place: int) -> str:
        rows = self.dataset.rows
        number = 1 + int(place if rows is None else rows[place])
        return clipped(f"Row {number} of {self.dataset.name}", 120)
