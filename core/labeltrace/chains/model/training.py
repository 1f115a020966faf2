"""Fits the links of a chain: each on the features and the true earlier labels."""

import warnings
from contextvars import copy_context
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from sklearn import config_context
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import RepeatedStratifiedKFold
from sklearn.utils.parallel import Parallel, delayed

from labeltrace.base.progress import report_fit
from labeltrace.base.units import choose_units
from labeltrace.chains.model.classifiers import ConstantLink
from labeltrace.chains.model.pipelines import check_keeps_labels, explaining_column_names
from labeltrace.chains.trees.rows import link_input

PAPER_GRID = (1e-3, 1e-2, 1e-1, 1.0, 1e1, 1e2, 1e3)
_FOLDS, _USUAL_TOLERANCE = 2, 1e-4


class Tuning(NamedTuple):
    repeats: int = 5
    tolerance: float | None = None


_AS_IN_THE_PAPER = Tuning()


def logistic(C: float, tolerance: float | None = None) -> LogisticRegression:
    return LogisticRegression(
        solver="liblinear", C=C, tol=tolerance or _USUAL_TOLERANCE, random_state=0
    )


def fit_default_links(
    C: float | None,
    features: Any,
    labels: Any,
    n_jobs: int | None = None,
    *,
    tuning: Tuning = _AS_IN_THE_PAPER,
    chained: bool = True,
) -> list[Any]:
    """Fit logistic links that work whatever the features' units, and take the features as given.
    With no `C`, each link's is chosen as in the paper."""
    units = choose_units(features, labels)
    estimator = None if C is None else logistic(C, tuning.tolerance)
    links = fit_links(
        estimator, units.apply(features), labels, n_jobs, tuning=tuning, chained=chained
    )
    for link in links:
        if not isinstance(link, ConstantLink):
            link.coef_, link.intercept_ = units.restore(link.coef_, link.intercept_)
    return links


def fit_links(
    estimator: Any,
    features: Any,
    labels: Any,
    n_jobs: int | None = None,
    *,
    tuning: Tuning = _AS_IN_THE_PAPER,
    chained: bool = True,
) -> list[Any]:
    """Fit one classifier for each of the `labels`, which are in chain order. With no `estimator`,
    each link's C is chosen as in the paper. Links that are not `chained` see no labels.

    Threads share the data; processes would copy it to the disk.
    """
    inputs = link_input(features, labels)
    if sparse.issparse(inputs) and max(inputs.nnz, *inputs.shape) < 2**31:  # as LIBLINEAR needs
        inputs.indices = inputs.indices.astype(np.int32)
        inputs.indptr = inputs.indptr.astype(np.int32)
    # Each link would check the same features again.
    is_plain = estimator is None or type(estimator) is LogisticRegression
    cells = inputs.data if sparse.issparse(inputs) else inputs
    finite = is_plain and bool(np.isfinite(cells).all())
    n_features = features.shape[1]
    context = copy_context()  # so that whoever watches also hears from the other threads
    jobs = (
        delayed(context.copy().run)(
            _fit_link,
            estimator,
            inputs,
            n_features + place if chained else n_features,
            values,
            tuning,
        )
        for place, values in enumerate(labels.T)
    )
    with config_context(assume_finite=finite or None), explaining_column_names():
        links = list(Parallel(n_jobs, prefer="threads")(jobs))
    trained = [place for place, link in enumerate(links) if not isinstance(link, ConstantLink)]
    if chained and trained:
        check_keeps_labels(links[trained[-1]], features, labels[:, : trained[-1]])
    return links


def _fit_link(estimator: Any, inputs: Any, n_columns: int, values: Any, tuning: Tuning) -> Any:
    report_fit()
    if values.min() == values.max():
        return ConstantLink(values)
    own = inputs[:, :n_columns]
    if estimator is None:
        return logistic(paper_choice(own, values, tuning), tuning.tolerance).fit(own, values)
    return clone(estimator).fit(own, values)


def paper_choice(inputs: Any, values: Any, tuning: Tuning) -> float:
    """Return the C with the least Brier loss; 1 for a label too rare for the folds."""
    if np.bincount(values).min() < _FOLDS:
        return 1.0
    losses = dict.fromkeys(PAPER_GRID, 0.0)
    folds = RepeatedStratifiedKFold(n_splits=_FOLDS, n_repeats=tuning.repeats, random_state=0)
    with config_context(skip_parameter_validation=True), warnings.catch_warnings():
        # A trial that does not converge is judged by its loss like any other.
        warnings.simplefilter("ignore", ConvergenceWarning)
        for train, test in folds.split(values, values):
            known, unseen = inputs[train], inputs[test]
            for C in PAPER_GRID:
                report_fit()
                model = logistic(C, tuning.tolerance).fit(known, values[train])
                yes = model.predict_proba(unseen)[:, 1]
                losses[C] += float(np.mean((yes - values[test]) ** 2))
    return min(losses, key=losses.__getitem__)
