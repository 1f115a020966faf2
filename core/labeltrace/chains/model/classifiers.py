"""The links of a chain: one classifier for each label."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression, LogisticRegressionCV

from labeltrace.chains.trees.linear import Floats, LabelWeights
from labeltrace.chains.trees.linear_chain import LinearChain  # older pickles look for it here


class ConstantLink:
    """Stands in for a label that showed one class only. Smoothed, so no branch is impossible."""

    classes_ = (0, 1)

    def __init__(self, values: Any) -> None:
        self.yes = (float(values.sum()) + 1) / (len(values) + 2)

    def predict_proba(self, inputs: Any) -> Floats:
        return np.tile([1 - self.yes, self.yes], (inputs.shape[0], 1))


def as_linear(links: Sequence[Any], n_features: int) -> LinearChain | None:
    """Return the links as a `LinearChain`; None unless each is known to be logistic."""
    weights, intercepts = np.zeros((n_features + len(links), len(links))), np.zeros(len(links))
    for position, link in enumerate(links):
        if isinstance(link, ConstantLink):
            intercepts[position] = np.log(link.yes / (1 - link.yes))
        elif is_logistic(link):
            coefficients = link.coef_.toarray() if sparse.issparse(link.coef_) else link.coef_
            weights[: coefficients.shape[1], position] = coefficients[0]
            intercepts[position] = np.ravel(link.intercept_)[0]
        else:
            return None
    return LinearChain(weights[:n_features], intercepts, LabelWeights(weights[n_features:]))


def is_logistic(link: Any) -> bool:
    """Return whether the classifier's probability is known to be a sigmoid of a linear score."""
    # A subclass may have its own predict_proba, and older scikit-learn's binary
    # "multinomial" model is a sigmoid of twice the score.
    plain = type(link) in (LogisticRegression, LogisticRegressionCV)
    return plain and getattr(link, "multi_class", None) != "multinomial"
