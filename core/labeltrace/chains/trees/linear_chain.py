"""A trained logistic chain, with no need of the library that trained it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from labeltrace.chains.trees.linear import Floats, LabelWeights


@dataclass(frozen=True)
class LinearChain:
    """A chain of logistic regressions as plain arrays, in chain order."""

    feature_weights: Floats
    intercepts: Floats
    label_weights: LabelWeights

    def scores(self, features: Any) -> Floats:
        """Return each label's score while every earlier one is off, of shape (rows, labels)."""
        with np.errstate(all="ignore"):  # the caller names what is not finite
            scores = np.ascontiguousarray(features @ self.feature_weights, dtype=float)
        scores += self.intercepts
        return scores

    def first_probabilities(self, features: Any) -> Floats:
        """Return those scores as probabilities."""
        return np.asarray(np.exp(-np.logaddexp(0, -self.scores(features))))
