"""The paper's posteriors: one logistic regression for each grade, normalised."""

from __future__ import annotations

from typing import Any

import numpy as np
from scipy.special import log_expit, softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import RepeatedKFold
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from labeltrace.base.model_faults import has_converged
from labeltrace.base.progress import report_fit
from labeltrace.base.units import choose_units
from labeltrace.grades.model.joint_fit import JointFit, suits_joint_fit
from labeltrace.grades.posteriors.checking import Floats

PAPER_GRID = (1e-3, 1e-2, 1e-1, 1.0, 10.0)


class GradeModel(ClassifierMixin, BaseEstimator):
    """What the two models of one label's grade share. `classes_` are in ascending order."""

    def predict(self, X: Any) -> Any:
        likeliest = self.predict_proba(X).argmax(axis=1)
        return self.classes_[likeliest]

    def _training_data(self, X: Any, y: Any) -> tuple[Any, Any]:
        """Return the features, and each row's place among `classes_`."""
        features, grades = validate_data(self, X, y, accept_sparse="csr", dtype=np.float64)
        check_classification_targets(grades)
        self.classes_, places = np.unique(grades, return_inverse=True)
        return features, places

    def _features(self, X: Any) -> Any:
        check_is_fitted(self)
        return validate_data(self, X, reset=False, accept_sparse="csr", dtype=np.float64)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags


class OneVsRestLogistic(GradeModel):
    """LIBLINEAR one against the rest, normalised in log space so that it cannot give 0 / 0.

    Parameters
    ----------
    C : float or "paper"
        "paper" picks C from 10⁻³ … 10¹ by 2-fold cross-validation repeated 3 times. The paper
        names no criterion; this uses the Brier loss.
    """

    def __init__(self, C: float | str = 1.0) -> None:
        self.C = C

    def fit(self, X: Any, y: Any) -> OneVsRestLogistic:
        features, places = self._training_data(X, y)
        count, units = len(self.classes_), choose_units(features, places)
        features = units.apply(features)
        self.C_ = _tuned(features, places, count) if self.C == "paper" else self.C
        weights, intercepts, self.converged_ = _fit(features, places, count, self.C_)
        self.coef_, self.intercept_ = units.restore(weights, intercepts)
        return self

    def predict_proba(self, X: Any) -> Floats:
        return _posteriors(self._features(X), self.coef_, self.intercept_)


def _fit(features: Any, places: Any, count: int, C: Any) -> tuple[Floats, Floats, bool]:
    """Fit each grade, and return the weights, the intercepts, and whether all converged."""
    converged = True
    weights, intercepts = np.zeros((count, features.shape[1])), np.full(count, -np.inf)
    for place in np.unique(places):
        report_fit()
        if (places == place).all():
            intercepts[place] = 0
        else:
            model = LogisticRegression(solver="liblinear", C=C, random_state=0)
            model.fit(features, places == place)
            weights[place], intercepts[place] = model.coef_[0], model.intercept_[0]
            converged &= has_converged(model)
    return weights, intercepts, converged


def _posteriors(features: Any, weights: Floats, intercepts: Floats) -> Floats:
    return np.asarray(softmax(log_expit(features @ weights.T + intercepts), axis=1))


def _tuned(features: Any, places: Any, count: int) -> float:
    if len(places) < 2:
        return 1.0
    losses = dict.fromkeys(PAPER_GRID, 0.0)
    for train, test in RepeatedKFold(n_splits=2, n_repeats=3, random_state=0).split(places):
        known = (features[train], places[train], count)
        unseen = features[test]
        joint = JointFit(*known) if suits_joint_fit(known[0]) else None
        for C in PAPER_GRID:
            report_fit()
            weights, intercepts = joint.solve(C) if joint else _fit(*known, C)[:2]
            posteriors = _posteriors(unseen, weights, intercepts)
            losses[C] += float(((posteriors - np.eye(count)[places[test]]) ** 2).sum())
    return min(losses, key=losses.__getitem__)
