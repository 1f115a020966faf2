"""A finished study: its figures, and the way from a figure back to single rows."""

from abc import ABC, abstractmethod
from itertools import compress
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from labeltrace.base.caching import slow_property
from labeltrace.base.errors import quote
from labeltrace.experiments.studies.evaluation import Evaluation
from labeltrace.experiments.studies.study import Arrays, Fold, Study

AnyStudy = TypeVar("AnyStudy", bound=Study)
PerRow = dict[str, Any]
"""Arrays with an entry for each tested row, fold after fold."""


class Spot(NamedTuple):
    """Where a row was tested."""

    fold: Fold
    place: int
    """Among the fold's test rows."""
    row: int
    """In the file, from 1."""


class Outcome(ABC, Generic[AnyStudy]):
    def __init__(self, study: AnyStudy, folds: dict[Fold, Arrays]) -> None:
        self.study, self.folds = study, folds

    @slow_property
    @abstractmethod
    def evaluation(self) -> Evaluation: ...

    @abstractmethod
    def _rows_of_fold(self, method: str, fold: Fold) -> PerRow: ...

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for fold in self.folds.values() for array in fold.values())

    def per_row(self, method: str, variant: float | None = None) -> PerRow:
        parts = [self._rows_of_fold(method, fold) for fold in self._folds_of(variant)]
        return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}

    def spot(self, index: int, variant: float | None = None) -> Spot:
        """Of an entry of `per_row`."""
        places = self.study.data.rows
        for fold in self._folds_of(variant):
            rows = self.study.test_rows(fold)
            if index < len(rows):
                return Spot(
                    fold, index, 1 + int(rows[index] if places is None else places[rows[index]])
                )
            index -= len(rows)
        raise IndexError(index)

    def _note_on_constants(self, labels: Any, remedy: str) -> list[str]:
        folds = {fold.number: fold for fold in self.folds}.values()
        trained = (np.delete(labels, self.study.test_rows(fold), axis=0) for fold in folds)
        constant = np.any([np.ptp(each, axis=0) == 0 for each in trained], axis=0)
        names = [quote(name) for name in compress(self.study.data.label_names, constant)]
        listed = ", ".join(names[:5])
        if len(names) > 5:
            listed += f" and {len(names) - 5} more"
        note = f"These labels never vary among some fold's training rows, {remedy}: {listed}."
        return [note] if names else []

    def _folds_of(self, variant: float | None) -> list[Fold]:
        return [fold for fold in self.folds if variant in (None, fold.variant)]

    def _evaluation(
        self, settings: dict[str, Any], dataset: dict[str, Any], **lists: list[dict[str, Any]]
    ) -> Evaluation:
        name = dataset["name"]
        named = {key: [{"dataset": name, **each} for each in own] for key, own in lists.items()}
        protocol = self.study.protocol.settings | settings
        return Evaluation.model_validate(
            {
                "study": self.study.kind,
                "protocol": protocol,
                "datasets": [dataset | {"digest": self.study.digest[:16]}],
                **named,
            }
        )
