"""What searches of many rows return, without their traces."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

RESULT = np.dtype(
    [
        ("log_probability", "f8"),
        ("explored", "i8"),
        ("evaluations", "i8"),
        ("certified", "?"),
        ("budget_reached", "?"),
    ],
    align=True,
)


@dataclass(frozen=True, eq=False)
class Answers:
    """One search for each row. Every attribute is an array with the rows as its first axis."""

    predictions: NDArray[np.int64]
    _results: NDArray[Any]

    @property
    def log_probability(self) -> NDArray[np.float64]:
        return self._results["log_probability"]

    @property
    def probability(self) -> NDArray[np.float64]:
        return np.exp(self.log_probability)

    @property
    def explored(self) -> NDArray[np.int64]:
        return self._results["explored"]

    @property
    def evaluations(self) -> NDArray[np.int64]:
        return self._results["evaluations"]

    @property
    def certified(self) -> NDArray[np.bool_]:
        return self._results["certified"]

    @property
    def budget_reached(self) -> NDArray[np.bool_]:
        return self._results["budget_reached"]

    @classmethod
    def joined(cls, parts: Sequence["Answers"]) -> "Answers":
        predictions = np.concatenate([part.predictions for part in parts])
        return cls(predictions, np.concatenate([part._results for part in parts]))

    def __repr__(self) -> str:
        return f"<Answers for {len(self.predictions):,} rows>"


def blank_answers(shape: tuple[int, ...], n_labels: int) -> Answers:
    return Answers(np.zeros((*shape, n_labels), np.int64), np.zeros(shape, RESULT))
