"""A classifier chain whose prediction is a search."""

from __future__ import annotations

import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.linear_model import LogisticRegression
from sklearn.multioutput import ClassifierChain
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from labeltrace.base.errors import InputError, quote
from labeltrace.base.names import checked_names, default_names
from labeltrace.chains.linear import LinearTree
from labeltrace.chains.links import as_linear, fit_link
from labeltrace.chains.methods import parse_method
from labeltrace.chains.model_tree import ModelTree, link_input
from labeltrace.chains.run import search
from labeltrace.chains.tree import Tree


class ProbabilisticChain(ClassifierMixin, BaseEstimator):
    """One classifier for each label, trained on the features and the true earlier labels.

    Parameters
    ----------
    estimator : classifier with `predict_proba`, optional
        The default is LIBLINEAR logistic regression with C = 1, on the features as given.
    method : str
        The search that `predict` uses; see `labeltrace.search`.
    order : list of int or "random", optional
        The columns of Y in chain order. The default is Y's own order.
    random_state : int, optional
        Seeds a random order.

    Attributes
    ----------
    order_ : ndarray of shape (labels,)
    estimators_ : list of fitted classifiers, in chain order
    label_names_ : tuple of str, in Y's order

    References
    ----------
    Mena, Montañés, Quevedo and del Coz, "A family of admissible heuristics for A* to perform
    inference in probabilistic classifier chains", Machine Learning 106(1), 143-169.
    """

    def __init__(
        self,
        estimator: Any = None,
        method: str = "exact",
        order: Any = None,
        random_state: Any = None,
    ) -> None:
        self.estimator = estimator
        self.method = method
        self.order = order
        self.random_state = random_state

    def fit(self, X: Any, Y: Any, *, label_names: Any = None) -> ProbabilisticChain:
        """Fit to X of shape (rows, features) and Y of shape (rows, labels), holding 0 and 1.

        Labels take their names from `label_names`, else from Y's columns, else A, B, C …
        """
        parse_method(self.method)
        estimator = self._base_estimator()
        features = self._features(X, reset=True)
        values, self.label_names_ = _read_labels(Y, label_names, features.shape[0])
        self.order_ = self._chain_order(values.shape[1])
        ordered = values[:, self.order_]
        self.estimators_ = [
            fit_link(estimator, link_input(features, ordered[:, :position]), ordered[:, position])
            for position in range(ordered.shape[1])
        ]
        self._linear = as_linear(self.estimators_, self.n_features_in_)
        return self

    @classmethod
    def from_sklearn(cls, chain: ClassifierChain) -> ProbabilisticChain:
        """Adopt the classifiers and the order of a fitted `ClassifierChain`."""
        if not isinstance(chain, ClassifierChain):
            raise InputError(f"from_sklearn needs a ClassifierChain, not a {type(chain).__name__}.")
        check_is_fitted(chain)
        if chain.chain_method_ != "predict":
            raise InputError(
                f"This chain passes {chain.chain_method_} from link to link. "
                'A probability tree needs label values: use chain_method="predict".'
            )
        adopted = cls(clone(chain.estimators_[0]), order=[int(column) for column in chain.order_])
        adopted.label_names_ = default_names(len(chain.order_))
        adopted.order_ = np.array(chain.order_)
        for column, link in zip(chain.order_, chain.estimators_, strict=True):
            if not set(link.classes_) <= {0, 1}:
                raise InputError(f"Label column {column} holds values other than 0 and 1.")
        adopted.estimators_ = list(chain.estimators_)
        adopted.n_features_in_ = chain.n_features_in_
        if hasattr(chain, "feature_names_in_"):
            adopted.feature_names_in_ = chain.feature_names_in_
        adopted._linear = as_linear(adopted.estimators_, adopted.n_features_in_)
        return adopted

    def tree(self, x: Any) -> Tree:
        """The probability tree of one example. Its labels are in chain order."""
        check_is_fitted(self)
        if hasattr(x, "to_frame"):
            x = x.to_frame().T
        elif np.ndim(x) == 1:
            x = x.reshape(1, -1) if sparse.issparse(x) else np.reshape(x, (1, -1))
        example = self._features(x, reset=False)
        if example.shape[0] != 1:
            raise InputError(f"tree takes one example, not {example.shape[0]} rows.")
        return self._tree(example)

    def predict(self, X: Any) -> NDArray[np.int64]:
        """Each row's label set, of shape (rows, labels), with columns in Y's order."""
        check_is_fitted(self)
        features = self._features(X, reset=False)
        predictions = np.empty((features.shape[0], len(self.order_)), dtype=np.int64)
        unfinished = 0
        for row in range(features.shape[0]):
            trace = search(self._tree(features[row : row + 1]), self.method)
            predictions[row, self.order_] = trace.prediction
            unfinished += trace.budget_reached and not trace.certified
        if unfinished:
            message = f"The search ran out of nodes on {unfinished} rows; those are not certified."
            warnings.warn(message, RuntimeWarning, stacklevel=2)
        return predictions

    def _tree(self, example: Any) -> Tree:
        labels = [self.label_names_[column] for column in self.order_]
        if self._linear is None:
            return ModelTree(self.estimators_, example, labels)
        _refuse_gaps(example)
        return LinearTree(self._linear.scores(example)[0], self._linear.label_weights, labels)

    def _base_estimator(self) -> Any:
        if self.estimator is None:
            return LogisticRegression(solver="liblinear", random_state=0)
        if not hasattr(self.estimator, "predict_proba"):
            name = type(self.estimator).__name__
            raise InputError(f"{name} gives no probabilities: it has no predict_proba.")
        return self.estimator

    def _features(self, X: Any, *, reset: bool) -> Any:
        # Whether NaN is allowed is the base model's business.
        return validate_data(self, X, reset=reset, accept_sparse="csr", ensure_all_finite=False)

    def _chain_order(self, n_labels: int) -> NDArray[np.int64]:
        if self.order is None:
            return np.arange(n_labels)
        if isinstance(self.order, str) and self.order == "random":
            return np.asarray(check_random_state(self.random_state).permutation(n_labels))
        order = np.asarray(self.order)
        if order.ndim != 1 or order.dtype.kind not in "iu" or sorted(order) != [*range(n_labels)]:
            raise InputError(
                f'order must be "random" or list each of the columns 0 to {n_labels - 1} once, '
                f"not {quote(self.order)}."
            )
        return order


def _refuse_gaps(example: Any) -> None:
    if not np.isfinite(example.data if sparse.issparse(example) else example).all():
        values = (example.toarray() if sparse.issparse(example) else example)[0]
        column = int(np.argmin(np.isfinite(values)))
        raise InputError(
            f"Feature {column} of the example is {values[column]}, which logistic regression "
            "cannot take."
        )


def _read_labels(Y: Any, names: Any, n_rows: int) -> tuple[NDArray[np.int64], tuple[str, ...]]:
    if names is None and hasattr(Y, "columns"):
        names = [str(column) for column in Y.columns]
    values = Y.toarray() if sparse.issparse(Y) else np.asarray(Y)
    if values.ndim != 2 or values.shape[0] != n_rows or values.shape[1] == 0:
        raise InputError(f"Y must have shape ({n_rows}, labels) to match X, not {values.shape}.")
    labels = default_names(values.shape[1]) if names is None else checked_names(names)
    if len(labels) != values.shape[1]:
        raise InputError(f"Y has {values.shape[1]} columns, but {len(labels)} names are given.")
    for row, column in np.argwhere((values != 0) & (values != 1)):
        raise InputError(
            f"Label column {column} ({quote(labels[column])}) holds "
            f"{quote(values[row, column])} in row {row}. Labels must be 0 or 1."
        )
    return values.astype(np.int64), labels
