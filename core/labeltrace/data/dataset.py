"""A multi-label data set."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Features `X` of shape (rows, features) and labels `Y` of shape (rows, labels)."""

    name: str
    X: NDArray[np.float64]
    Y: NDArray[Any]
    feature_names: tuple[str, ...]
    label_names: tuple[str, ...]
    credit: str = ""

    def __repr__(self) -> str:
        rows, features = self.X.shape
        return f"<Dataset {self.name}: {rows} rows, {features} features, {self.Y.shape[1]} labels>"
