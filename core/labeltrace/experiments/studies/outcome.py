"""A finished study: its figures, and the way from a figure back to single rows."""

from abc import ABC, abstractmethod
from functools import cached_property
from itertools import compress
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from labeltrace.base.model_faults import convergence_faults
from labeltrace.base.phrases import first_few
from labeltrace.experiments.studies.evaluation import Evaluation
from labeltrace.experiments.studies.study import Arrays, Fold, Study

AnyStudy = TypeVar("AnyStudy", bound=Study)
PerRow = dict[str, Any]
"""Arrays with an entry for each tested row, fold after fold."""


class RowLocation(NamedTuple):
    """Where a row was tested."""

    fold: Fold
    place: int
    """Among the fold's test rows."""
    row: int
    """In the file, from 1."""


class Outcome(ABC, Generic[AnyStudy]):
    def __init__(self, study: AnyStudy, folds: dict[Fold, Arrays]) -> None:
        self.study, self.folds = study, folds

    @cached_property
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

    def locate(self, index: int, variant: float | None = None) -> RowLocation:
        """Return where an entry of `per_row` was tested."""
        for fold in self._folds_of(variant):
            rows = self.study.test_rows(fold)
            if index < len(rows):
                return RowLocation(fold, index, self.study.data.row_number(rows[index]))
            index -= len(rows)
        raise IndexError(index)

    def place_in_data(self, location: RowLocation) -> int:
        return int(self.study.test_rows(location.fold)[location.place])

    def _note_on_constants(self, labels: Any, remedy: str) -> list[str]:
        folds = {fold.number: fold for fold in self.folds}.values()
        trained = (np.delete(labels, self.study.test_rows(fold), axis=0) for fold in folds)
        constant = np.any([np.ptp(each, axis=0) == 0 for each in trained], axis=0)
        names = list(compress(self.study.data.label_names, constant))
        note = f"These labels never vary among some fold's training rows, {remedy}"
        return [f"{note}: {first_few(names)}."] if names else []

    def _notes_on_models(self) -> list[str]:
        names = self.study.data.label_names
        failed = {at for fold in self.folds for at in self._unconverged(fold)}
        notes = convergence_faults(names, (at not in failed for at in range(len(names))))
        if rescaled := self.study.rescaled:
            notes.append(f"Features that were rescaled to suit the models: {first_few(rescaled)}.")
        return notes

    def _unconverged(self, fold: Fold) -> list[int]:
        """Return the columns of Y that did not converge. An earlier release's fold lists none."""
        return list(self.folds[fold].get("unconverged", ()))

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
