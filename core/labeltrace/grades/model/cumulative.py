"""An ordinal model of one label's grade."""

from __future__ import annotations

import warnings
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit, logit
from sklearn.exceptions import ConvergenceWarning
from sklearn.preprocessing import StandardScaler

from labeltrace.base.errors import InputError, quote
from labeltrace.base.units import choose_units
from labeltrace.grades.model.one_vs_rest import GradeModel
from labeltrace.grades.posteriors.checking import Floats

_SMALLEST_GAP = 1e-8


class CumulativeLogistic(GradeModel):
    """Proportional odds: P(grade ≤ k) = sigmoid(thresholds_[k] − x · coef_).

    All grades share one weight vector and the thresholds ascend, so unlike separate models
    for "grade ≥ k" it can never give a negative probability.

    Parameters
    ----------
    C : float
        The inverse strength of the L2 penalty on the weights, as in `LogisticRegression`.
    """

    def __init__(self, C: float = 1.0) -> None:
        self.C = C

    def fit(self, X: Any, y: Any) -> CumulativeLogistic:
        if not self.C > 0:
            raise InputError(f"C must be above 0, not {quote(self.C)}.")
        features, places = self._training_data(X, y)
        self.coef_, self.thresholds_ = np.zeros(features.shape[1]), np.empty(0)
        self.converged_ = True
        if len(self.classes_) > 1:
            units = choose_units(features, places)
            likelihood = _Likelihood(units.apply(features), places, self.C)
            weights, thresholds, self.converged_ = likelihood.maximise()
            (self.coef_,), shift = units.restore(weights[None], np.zeros(1))
            self.thresholds_ = thresholds - shift
        return self

    def predict_proba(self, X: Any) -> Floats:
        scores = self._features(X) @ self.coef_
        up_to = expit(self.thresholds_ - scores[:, None])
        return np.asarray(np.diff(up_to, axis=1, prepend=0.0, append=1.0))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = True  # on classes that have no order
        return tags


class _Likelihood:
    """Optimised over standardised weights, the first threshold, and the gaps to the others."""

    def __init__(self, features: Any, places: Any, C: float) -> None:
        self.features, self.places, self.C = features, places, C
        spread = StandardScaler(with_mean=False).fit(features)
        self.mean, self.scale = spread.mean_, np.sqrt(spread.var_ + 1 / (C * len(places)))

    def maximise(self) -> tuple[Floats, Floats, bool]:
        """Return the weights, the thresholds, and whether it converged."""
        n_features = len(self.scale)
        cuts = logit(np.bincount(self.places).cumsum()[:-1] / len(self.places))
        start = np.concatenate([np.zeros(n_features), np.diff(cuts, prepend=0.0)])
        bounds = [(None, None)] * (n_features + 1) + [(_SMALLEST_GAP, None)] * (len(cuts) - 1)
        options = {"maxiter": 2000, "ftol": 1e-12, "gtol": 1e-7}
        fit = minimize(
            self._loss, start, jac=True, bounds=bounds, method="L-BFGS-B", options=options
        )
        if fit.status == 1:
            warnings.warn("The ordinal model did not converge.", ConvergenceWarning, stacklevel=3)
        weights = fit.x[:n_features] / self.scale
        return weights, fit.x[n_features:].cumsum() + self.mean @ weights, fit.status != 1

    def _loss(self, parameters: Floats) -> tuple[float, Floats]:
        n_features, places = len(self.scale), self.places
        weights = parameters[:n_features] / self.scale
        cuts = np.concatenate([[-np.inf], parameters[n_features:].cumsum(), [np.inf]])
        scores = self.features @ weights - self.mean @ weights
        upper, lower = cuts[places + 1] - scores, cuts[places] - scores
        # sigmoid(u) − sigmoid(l) = sigmoid(u) × sigmoid(−l) × (1 − exp(l − u)), without cancelling.
        inside = -np.expm1(cuts[places] - cuts[places + 1])
        log_likelihood = (log_expit(upper) + log_expit(-lower) + np.log(inside)).sum()
        by_upper, by_lower = expit(-upper) + (1 / inside - 1), -expit(lower) - (1 / inside - 1)
        by_score = by_upper + by_lower
        by_weight = self.features.T @ by_score - self.mean * by_score.sum() + weights / self.C
        size = len(cuts)
        by_cut = -np.bincount(places + 1, by_upper, size) - np.bincount(places, by_lower, size)
        gradient = np.concatenate([by_weight / self.scale, by_cut[-2:0:-1].cumsum()[::-1]])
        loss = weights @ weights / (2 * self.C) - log_likelihood
        return loss / len(places), gradient / len(places)
