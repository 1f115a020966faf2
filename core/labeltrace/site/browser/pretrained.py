"""Reads the samples that `site/samples.py` wrote: trained weights, and held-out rows."""

import json
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np

from labeltrace.base.errors import InputError
from labeltrace.chains.trees.linear import LabelWeights
from labeltrace.chains.trees.linear_chain import LinearChain
from labeltrace.chains.trees.rows import LinearRows
from labeltrace.data.columns.dataset import Dataset
from labeltrace.experiments.held_out_rows import HeldOutPosteriors, HeldOutRows
from labeltrace.experiments.trained_samples import Training, short_names

_NEEDS_TRAINING = (
    "That needs a model that this site does not carry, and training is in the full app. "
    "There, Share gives a link that opens here too."
)


def _linear(feature_weights: Any, intercepts: Any, effects: Any) -> LinearChain:
    return LinearChain(np.array(feature_weights), np.array(intercepts), LabelWeights(effects))


class _PretrainedChain(HeldOutRows):
    def __init__(self, training: Training, data: Dataset, stored: dict[str, Any]) -> None:
        order, names = list(training.order), short_names(training.name)
        labels = tuple(names[column] for column in order)
        super().__init__(np.asarray(data.rows), training.seen(data.X), data.Y[:, order], labels)
        self.warnings = stored["warnings"]
        self.linear = self._chain = _linear(*stored["chain"])
        self._alone = _linear(*stored["alone"])

    def alone(self, features: Any) -> Any:
        return self._alone.first_probabilities(features)

    def _chain_rows(self, features: Any) -> LinearRows:
        return LinearRows(self._chain.scores(features), self._chain.label_weights)


class SitePretrained:
    def __init__(self, read: Callable[[str], str], questions: Sequence[str]) -> None:
        """`read` returns a sample's JSON, given its name."""
        self.questions = tuple(questions)
        self._sample = cache(lambda name: json.loads(read(name)))
        self._data, self._chain = cache(self._read_data), cache(self._read_chain)

    def trainings(self, name: str) -> list[Training]:
        return [
            Training(
                name, tuple(each["order"]), each["noise_percent"], each["top_half"], "logistic"
            )
            for each in self._sample(name)["chains"]
        ]

    def held_out_data(self, name: str) -> Dataset:
        return self._data(name)

    def trained(self, training: Training) -> HeldOutRows:
        return self._chain(training)

    def trained_on_answers(self, questions: tuple[str, ...], ordinal: bool) -> HeldOutPosteriors:
        if questions != self.questions:
            raise InputError(_NEEDS_TRAINING)
        stored = self._sample("bfi")["ordinal" if ordinal else "logistic"]
        arrays = (np.array(stored[field]) for field in ("rows", "posteriors", "truth"))
        rows, posteriors, truth = arrays
        return HeldOutPosteriors(rows, posteriors, truth, stored["mean_f1"], stored["warnings"])

    def _read_data(self, name: str) -> Dataset:
        data = self._sample(name)["data"]
        names = tuple(data["feature_names"]), tuple(data["label_names"])
        features, labels, rows = (np.array(data[field]) for field in ("X", "Y", "rows"))
        return Dataset(name, features, labels, *names, data["credit"], rows=rows)

    def _read_chain(self, training: Training) -> HeldOutRows:
        offered = self.trainings(training.name)
        if training not in offered:
            raise InputError(_NEEDS_TRAINING)
        stored = self._sample(training.name)["chains"][offered.index(training)]
        return _PretrainedChain(training, self._data(training.name), stored)
