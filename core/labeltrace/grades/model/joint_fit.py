"""LIBLINEAR's logistic objective, for all grades of a label at once.

Choosing C takes 30 fits for each grade, and this makes them many times cheaper. It serves that
choice alone: the model that predicts is LIBLINEAR's own.
"""

from typing import Any

import numpy as np
from scipy.optimize import minimize

from labeltrace.grades.posteriors.checking import Floats

_MOST_FEATURES = 300
_LARGEST_FEATURE = 1e5


def suits_joint_fit(features: Any) -> bool:
    """Return whether the features are few and small enough: the fit squares their range."""
    is_narrow = isinstance(features, np.ndarray) and features.shape[1] <= _MOST_FEATURES
    return bool(is_narrow and np.abs(features).max() <= _LARGEST_FEATURE)


class JointFit:
    def __init__(self, features: Floats, places: Any, count: int) -> None:
        # LIBLINEAR penalises the intercept like any weight, so the axes may be turned freely.
        inputs = np.column_stack([features, np.ones(len(features))])
        spread, self._axes = np.linalg.eigh(inputs.T @ inputs)
        self._inputs, self._count = inputs @ self._axes, count
        self._seen = np.unique(places)
        self._targets = (places[:, None] == self._seen).astype(float)
        shares = self._targets.mean(axis=0)
        self._curvature = np.outer(spread.clip(0), shares * (1 - shares))
        self._weights = np.zeros_like(self._curvature)

    def solve(self, C: float) -> tuple[Floats, Floats]:
        """Fit from the last solution. Return weights, as (grades, features), and intercepts."""
        unit = 1 / np.sqrt(self._curvature + 1 / C)  # in these units the loss is nearly a bowl
        start = (self._weights / unit).ravel()
        options = {"ftol": 1e-12, "gtol": 1e-3}
        found = minimize(self._loss, start, (unit, C), "L-BFGS-B", jac=True, options=options)
        self._weights = found.x.reshape(unit.shape) * unit
        solved = np.zeros((self._count, len(unit)))
        solved[:, -1] = -np.inf
        solved[self._seen] = (self._axes @ self._weights).T
        return solved[:, :-1], solved[:, -1]

    def _loss(self, point: Floats, unit: Floats, C: float) -> tuple[float, Floats]:
        weights = point.reshape(unit.shape) * unit
        scores = self._inputs @ weights
        small = np.exp(-np.abs(scores))
        likelier = 1 / (1 + small)
        loss = scores.clip(0).sum() - np.log(likelier).sum() - np.vdot(scores, self._targets)
        errors = 0.5 + np.copysign(likelier - 0.5, scores) - self._targets
        gradient = self._inputs.T @ errors + weights / C
        return float(loss + np.vdot(weights, weights) / (2 * C)), (gradient * unit).ravel()
