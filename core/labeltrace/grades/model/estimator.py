"""A classifier that predicts an interval of grades for each label."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.dummy import DummyClassifier
from sklearn.pipeline import Pipeline
from sklearn.utils import _safe_indexing, check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from labeltrace.base.errors import InputError, quote
from labeltrace.base.model_faults import (
    checked_rows,
    convergence_faults,
    has_converged,
    stray_faults,
    training_faults,
    warn_of,
)
from labeltrace.base.names import default_names
from labeltrace.grades.judging.scores import hits_and_sizes
from labeltrace.grades.model.iblr import GradedIblr
from labeltrace.grades.model.one_vs_rest import OneVsRestLogistic
from labeltrace.grades.posteriors.checking import Floats, Integers
from labeltrace.grades.posteriors.scale import (
    as_grades,
    declared_scale,
    inferred_scale,
    positions_on,
)
from labeltrace.grades.searching import promise
from labeltrace.grades.searching.batch import batch_intervals
from labeltrace.grades.searching.matrix import expected_f, first_best
from labeltrace.grades.searching.methods import checked_beta, is_iblr, parse_method


class IntervalClassifier(ClassifierMixin, BaseEstimator):
    """One probabilistic classifier for each label, and a search over their posteriors.

    Parameters
    ----------
    estimator : classifier with `predict_proba`, optional
        The default is `OneVsRestLogistic()`; `CumulativeLogistic()` is an ordinal model.
        It is trained on positions on the scale, so it sees the grades in their order.
    method : str
        The search behind `predict_interval`; see `labeltrace.search_intervals`. Or "iblr", the
        paper's deterministic IBLR_GML, which is a learner of its own: it takes no `estimator`,
        and is certain of one grade for each label.
    beta : float
    grades : list, optional
        The scale, lowest first. Words need it. Declare it for numbers too wherever the
        training rows might lack a grade.
    coverage : float, optional
        A promise, such as 0.9, in place of `method` and `beta`: each label's interval holds the
        true grade at least so often, on average over rows like the training rows. A quarter of
        those are held back to set the widths.
    random_state : int
        Seeds the choice of the rows that are held back.

    Attributes
    ----------
    grades_ : ndarray of shape (grades,)
        The scale, lowest first.
    classes_ : ndarray, or a list with one for each label
        The grade of each column of `predict_proba`. They are sorted if y had one dimension, as
        scikit-learn's scorers need, and else in the order of the scale.
    estimators_ : list of fitted classifiers, one for each label; none for "iblr"
    warnings_ : list of str
        What `fit` warned of: that it did not converge, is no better than guessing, met
        a stray value, or had too few rows for its promise.

    References
    ----------
    Lastra, Luaces and Bahamonde, "Interval prediction for graded multi-label classification",
    Pattern Recognition Letters.
    """

    # For older pickles, which lack these.
    coverage: float | None = None
    random_state: Any = promise.HOLD_BACK_SEED
    _promised: float | None = None

    def __init__(
        self,
        estimator: Any = None,
        method: str = "exact",
        beta: float = 1.0,
        grades: Any = None,
        *,
        coverage: float | None = None,
        random_state: Any = promise.HOLD_BACK_SEED,
    ) -> None:
        self.estimator = estimator
        self.method = method
        self.beta = beta
        self.grades = grades
        self.coverage = coverage
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> IntervalClassifier:
        """Fit to X of shape (rows, features) and grades y of shape (rows, labels).

        If y has shape (rows,), there is one label, and predictions have no axis for labels.
        """
        self._fit(X, y)
        self.warnings_ += stray_faults(X)
        warn_of(self.warnings_)
        return self

    def _fit(self, X: Any, y: Any, label_names: Sequence[str] | None = None) -> None:
        if y is None:
            raise InputError(
                "IntervalClassifier requires y to be passed, but the target y is None."
            )
        checked_beta(self.beta)
        coverage = None if self.coverage is None else promise.checked_coverage(self.coverage)
        estimator = OneVsRestLogistic() if self.estimator is None else self.estimator
        if not hasattr(estimator, "predict_proba"):
            name = type(estimator).__name__
            raise InputError(f"{name} gives no probabilities: it has no predict_proba.")
        features, values = self._features(X, reset=True), as_grades(y)
        n_rows = features.shape[0]
        if values.ndim not in (1, 2) or len(values) != n_rows or not values.size:
            raise InputError(
                f"y must have shape ({n_rows}, labels) to match X, not {values.shape}."
            )
        self._one_label = values.ndim == 1
        values = values.reshape(n_rows, -1)
        declared = self.grades is not None
        self.grades_ = declared_scale(self.grades) if declared else inferred_scale(y, values)
        columns = getattr(y, "columns", default_names(values.shape[1]))
        names = label_names or [str(column) for column in columns]
        _refuse_ranks(values, self.grades_)
        positions = positions_on(self.grades_, values, names)
        self.classes_ = self._classes(values.shape[1])
        if coverage is None:
            self._learn(estimator, features, positions, names)
        else:
            self._learn_to_promise(coverage, estimator, features, positions, names)
        self._promised = coverage

    def _classes(self, n_labels: int) -> Any:
        # scikit-learn's scorers take the columns to be sorted. They refuse several labels.
        if self._one_label:
            return self.grades_[_sorting(self.grades_)]
        return [self.grades_] * n_labels

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        if state.get("_one_label") and "classes_" in state:  # an older pickle's are not sorted
            self.classes_ = self._classes(1)

    def _learn_to_promise(
        self, coverage: float, estimator: Any, features: Any, positions: Any, names: Sequence[str]
    ) -> None:
        rng = check_random_state(self.random_state)
        learning, held_back = promise.hold_back(len(positions), coverage, rng)
        self._learn(estimator, _safe_indexing(features, learning), positions[learning], names)
        if len(held_back):
            posteriors = self._posteriors_of(_safe_indexing(features, held_back))
            self._limits = promise.surprise_limits(posteriors, positions[held_back], coverage)
        else:
            self._limits = np.full(len(names), np.inf)
            fewest = promise.fewest_rows(coverage)
            self.warnings_.append(
                f"Too few rows to promise {100 * coverage:g}%, so every interval is the whole "
                f"scale. That takes {2 * fewest:,} rows, half of them to test the model on, and "
                f"training had {len(positions):,}."
            )

    def _learn(self, estimator: Any, features: Any, positions: Any, names: Sequence[str]) -> None:
        if is_iblr(self.method):
            if self.estimator is not None:
                raise InputError("iblr is a learner of its own, so it takes no estimator.")
            self._iblr: GradedIblr | None = GradedIblr(features, positions, len(self.grades_))
            self.estimators_ = []
        else:
            parse_method(self.method, len(names), len(self.grades_))
            self._iblr = None
            self.estimators_ = [
                (clone(estimator) if np.ptp(column) else DummyClassifier()).fit(features, column)
                for column in positions.T
            ]
        self.warnings_ = self._faults(features, positions, names)

    def _faults(self, features: Any, positions: Any, names: Sequence[str]) -> list[str]:
        faults, tried = [], checked_rows(len(positions))
        if self.estimators_:
            faults += convergence_faults(names, map(has_converged, self.estimators_))
        with suppress(ValueError):  # a classifier that cannot predict says so when it is asked to
            posteriors = self._posteriors_of(_safe_indexing(features, tried))
            faults += training_faults(names, posteriors, positions[tried], features.shape)
        return faults

    def predict_proba(self, X: Any) -> Floats:
        """Return the posteriors, of shape (rows, labels, grades), in the order of `classes_`.

        A grade that a label never showed has probability 0.
        """
        posteriors = self._posteriors(X)
        return posteriors[:, 0, _sorting(self.grades_)] if self._one_label else posteriors

    def predict(self, X: Any) -> NDArray[Any]:
        """Return the most probable grades, the lowest among equals, of shape (rows, labels)."""
        likeliest = first_best(np.moveaxis(self._posteriors(X), -1, 0))
        return self._shaped(self.grades_[likeliest])

    def predict_interval(self, X: Any) -> NDArray[Any]:
        """Return the first and the last grade of each interval, of shape (rows, labels, 2)."""
        posteriors = self._posteriors(X)
        return self._shaped(self.grades_[self._intervals_of(posteriors)])

    def _intervals_of(self, posteriors: Floats) -> Integers:
        """Return the intervals as positions on the scale."""
        if self.coverage != self._promised:
            raise InputError("A promise is made in training. Fit again after changing coverage.")
        if self.coverage is not None:
            return promise.promised_intervals(posteriors, self._limits)
        method = "point" if is_iblr(self.method) else self.method
        return batch_intervals(posteriors, method, self.beta)

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Return the mean F of the intervals. `sample_weight` has a weight for each row."""
        intervals, truth = self.predict_interval(X), as_grades(y)
        if self._one_label:
            intervals, truth = intervals[:, None], truth.reshape(-1, 1)
        f = expected_f(*hits_and_sizes(truth, intervals, self.grades_), self.beta)
        weights = None if sample_weight is None else _checked_weights(sample_weight, len(f))
        return float(np.average(f, weights=weights))

    def _posteriors(self, X: Any) -> Floats:
        check_is_fitted(self)
        return self._posteriors_of(self._features(X, reset=False))

    def _posteriors_of(self, features: Any) -> Floats:
        if is_iblr(self.method) != (self._iblr is not None):
            raise InputError(
                "iblr is a learner of its own. Fit again after changing to or from it."
            )
        if self._iblr is not None:
            return np.eye(len(self.grades_))[self._iblr.predict(features)]
        posteriors = np.zeros((features.shape[0], len(self.estimators_), len(self.grades_)))
        for label, model in enumerate(self.estimators_):
            posteriors[:, label, model.classes_] = model.predict_proba(features)
        return posteriors

    def _shaped(self, by_label: NDArray[Any]) -> NDArray[Any]:
        return by_label[:, 0] if self._one_label else by_label

    def _features(self, X: Any, *, reset: bool) -> Any:
        # A data frame goes through whole, since a pipeline may pick its columns by name.
        if hasattr(X, "columns"):
            return validate_data(self, X, reset=reset, skip_check_array=True)
        if isinstance(self.estimator, Pipeline) and isinstance(next(iter(X), None), str):
            return np.asarray(X, dtype=object)  # texts, which its first step makes features of
        return validate_data(self, X, reset=reset, accept_sparse="csr", ensure_all_finite=False)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.target_tags.multi_output = True
        return tags


def _sorting(scale: NDArray[Any]) -> Integers:
    """Return the positions that sort a scale. Numbers among words sort as words."""
    return np.argsort(scale.astype(str) if scale.dtype == object else scale)


def _refuse_ranks(values: NDArray[Any], scale: NDArray[Any]) -> None:
    """Raise `InputError` if y holds ranks, as `cross_val_predict` passes for probabilities."""
    are_ranks = values.dtype.kind == "i" and values.min() == 0 and values.max() < len(scale)
    if are_ranks and 0 not in scale.tolist():
        raise InputError(
            f"y holds 0, which is not on the scale {quote(scale.tolist())}. If this is "
            'cross_val_predict with method="predict_proba", it has renumbered the grades in sorted '
            f"order. Give it positions on the scale as y, with grades=range({len(scale)})."
        )


def _checked_weights(sample_weight: Any, n_rows: int) -> Floats:
    weights = np.asarray(sample_weight, dtype=float)
    if weights.shape != (n_rows,):
        raise InputError(f"sample_weight must have shape ({n_rows},), not {weights.shape}.")
    if not (np.isfinite(weights).all() and weights.min() >= 0 and weights.any()):
        raise InputError("sample_weight must hold finite numbers from 0 up, and not only 0.")
    return weights
