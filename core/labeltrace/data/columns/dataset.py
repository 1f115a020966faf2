"""A multi-label data set."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from numpy.typing import NDArray

if TYPE_CHECKING:
    from labeltrace.data.columns.encoding import Encoding


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Features `X` of shape (rows, features) and labels `Y` of shape (rows, labels)."""

    name: str
    X: Any
    """An array of floats, or CSR for a sparse file. A missing number is NaN."""
    Y: NDArray[Any]
    feature_names: tuple[str, ...]
    label_names: tuple[str, ...]
    credit: str = ""
    grades: tuple[Any, ...] | None = None
    """The scale, lowest first. None where the labels are 0 and 1."""
    notes: tuple[str, ...] = ()
    """What was left out or is missing."""
    rows: NDArray[Any] | None = None
    """Each row's place among a file's rows, from 0."""
    _encoding: Encoding | None = None
    _ratings: NDArray[Any] | None = None
    """Y before it was cut into bins."""
    row_names: dict[str, list[str]] | None = None
    """By the name of each column that names the rows, its cells as the file has them."""

    def __repr__(self) -> str:
        rows, features = self.X.shape
        return f"<Dataset {self.name}: {rows} rows, {features} features, {self.Y.shape[1]} labels>"
