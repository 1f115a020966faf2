"""IBLR_GML: one grade for each label, from the grades of a row's nearest neighbours.

Each level t is a multi-label task, "grade ≥ t", learnt by IBLR-ML (Cheng and Hüllermeier 2009;
Cheng, Dembczyński and Hüllermeier 2010). That the grade is the highest level predicted is our
reading, unchecked against the original.
"""

from typing import Any

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import MaxAbsScaler, MinMaxScaler

from labeltrace.base.errors import InputError
from labeltrace.base.progress import report_fit
from labeltrace.grades.posteriors.checking import Floats, Integers

NEIGHBOURS = 10
_ALMOST_NO_PENALTY = 1e4


class GradedIblr:
    """Grades are positions on the scale, of shape (rows, labels)."""

    def __init__(self, features: Any, grades: Integers, n_grades: int) -> None:
        if len(grades) < 2:
            raise InputError("iblr learns from neighbours, so 1 sample is too few.")
        self._scaler = (MaxAbsScaler if sparse.issparse(features) else MinMaxScaler)().fit(features)
        self._index = NearestNeighbors(n_neighbors=min(NEIGHBOURS, len(grades) - 1))
        self._index.fit(self._scaler.transform(features))
        self._grades = grades
        # Asked about no rows, the index leaves each training row out of its own neighbours.
        nearby = grades[self._index.kneighbors(return_distance=False)]
        self._levels = [
            _fit_level((nearby >= level).mean(axis=1), grades >= level)
            for level in range(1, n_grades)
        ]

    def predict(self, features: Any) -> Integers:
        scaled = self._scaler.transform(features)
        nearby = self._grades[self._index.kneighbors(scaled, return_distance=False)]
        grades = np.zeros((len(nearby), nearby.shape[2]), np.intp)
        for level, (weights, intercepts) in enumerate(self._levels, start=1):
            grades[(nearby >= level).mean(axis=1) @ weights + intercepts > 0] = level
        return grades


def _fit_level(shares: Floats, reached: Any) -> tuple[Floats, Floats]:
    """Fit one logistic model for each label, on every label's share of neighbours."""
    n_labels = reached.shape[1]
    weights, intercepts = np.zeros((n_labels, n_labels)), np.where(reached[0], 1.0, -1.0)
    for label in np.flatnonzero(reached.any(axis=0) & ~reached.all(axis=0)):
        report_fit()
        model = LogisticRegression(solver="liblinear", C=_ALMOST_NO_PENALTY, random_state=0)
        model.fit(shares, reached[:, label])
        weights[:, label], intercepts[label] = model.coef_[0], model.intercept_[0]
    return weights, intercepts
