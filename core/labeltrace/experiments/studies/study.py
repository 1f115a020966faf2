"""What every study is: a list of folds, each of which can be worked out alone."""

import hashlib
import json
from abc import ABC, abstractmethod
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from labeltrace.base.units import choose_units
from labeltrace.data.columns.dataset import Dataset
from labeltrace.experiments.models import gap_filler, learning_rows
from labeltrace.experiments.studies.protocol import Protocol

Arrays = dict[str, NDArray[Any]]
"""All that is known about one fold, by name."""


class Fold(NamedTuple):
    variant: float
    """The level of noise, or the number of the draw or of the label order."""
    number: int


class Study(ABC):
    kind: str
    methods: tuple[str, ...]

    def __init__(self, data: Dataset, protocol: Protocol) -> None:
        protocol.check(data.name, len(data.Y))
        self.data, self.protocol = data, protocol

    @abstractmethod
    def folds(self) -> list[Fold]: ...

    @abstractmethod
    def is_complete(self, known: Arrays) -> bool: ...

    @abstractmethod
    def complete(self, fold: Fold, known: Arrays) -> Arrays:
        """Return the fold with what it lacked, reusing a model fitted for other methods."""

    @abstractmethod
    def _inputs(self) -> list[Any]:
        """Return the arrays that decide a fold's models, beside the features and the protocol."""

    @abstractmethod
    def _targets(self) -> Any:
        """Return the labels as numbers."""

    @cached_property
    def rescaled(self) -> list[str]:
        """Return the features whose units the models would change, given all rows."""
        X = self.data.X
        if self.protocol.scaled or self.protocol.classifier or not X.shape[1]:
            return []
        units = choose_units(gap_filler(X)(X), self._targets())
        return [self.data.feature_names[column] for column in units.columns]

    def test_rows(self, fold: Fold) -> NDArray[np.int64]:
        return self.protocol.test_rows(len(self.data.Y), fold.number)

    def features(self, fold: Fold, coverage: float | None = None) -> Any:
        """Return all rows' features, with words weighted by the rows that the fold learns from."""
        training = self.protocol.training_rows(len(self.data.Y), fold.number)
        return self.data.fitted_on(learning_rows(training, coverage)).X

    def key(self, fold: Fold) -> str:
        """Return a key that is equal only for folds with the same models."""
        parts = [self.digest, self.protocol.settings, float(fold.variant), fold.number]
        if self.rescaled:  # a fold that was saved without the rescaling has other models
            parts.append("rescaled")
        if self.protocol.classifier:
            parts.append(self.protocol.classifier.key)
        return hashlib.sha256(json.dumps(parts).encode()).hexdigest()

    @cached_property
    def digest(self) -> str:
        X = self.data.X
        stored = [X] if isinstance(X, np.ndarray) else [X.shape, X.data, X.indices, X.indptr]
        return digest_of([np.asarray(each, dtype="<f8") for each in (*stored, *self._inputs())])


def digest_of(arrays: list[NDArray[Any]]) -> str:
    digest = hashlib.sha256()
    for array in arrays:
        digest.update(f"{array.dtype.str}{array.shape}".encode())
        digest.update(np.ascontiguousarray(array).tobytes())
    return digest.hexdigest()
