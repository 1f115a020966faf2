"""A classifier chain whose prediction is a search."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import replace
from numbers import Integral
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.multioutput import ClassifierChain
from sklearn.utils import check_random_state, get_tags
from sklearn.utils.validation import check_is_fitted, validate_data

from labeltrace.base.errors import InputError
from labeltrace.base.model_faults import (
    checked_rows,
    convergence_faults,
    has_converged,
    stray_faults,
    training_faults,
    warn_of,
)
from labeltrace.base.names import default_names
from labeltrace.chains.batch.answers import Answers
from labeltrace.chains.batch.many_rows import rank_rows, search_rows, tree_of
from labeltrace.chains.judging import losses
from labeltrace.chains.model import inputs
from labeltrace.chains.model.classifiers import as_linear
from labeltrace.chains.model.parameters import (
    check_adoptable,
    check_classifier,
    check_prediction_settings,
    count_of_sets,
    whole_number,
)
from labeltrace.chains.model.progress_bar import SearchProgress
from labeltrace.chains.model.row_work import forks_on_greedy_path, in_threads, warn_of_budget
from labeltrace.chains.model.training import fit_default_links, fit_links, logistic
from labeltrace.chains.searching.methods import AnyMethod, method_from, with_default_seed
from labeltrace.chains.searching.run import DEFAULT_MAX_NODES
from labeltrace.chains.searching.settings import Method
from labeltrace.chains.trees.linear import Floats
from labeltrace.chains.trees.rows import ChainRows, LinearRows, ModelRows
from labeltrace.chains.trees.tree import Tree

Result = TypeVar("Result")


class ProbabilisticChain(ClassifierMixin, BaseEstimator):
    """One classifier for each label, trained on the features and the true earlier labels.

    Parameters
    ----------
    estimator : classifier with `predict_proba`, optional
        The default is LIBLINEAR logistic regression. It rescales columns in awkward units.
    method : str or function
        The search that `predict` uses; see `labeltrace.search`.
    order : list or "random", optional
        The columns of Y in chain order, by position or by name. The default is Y's own order.
    random_state : int, optional
        Seeds a random order, and all sampling.
    C : float or "paper"
        For the default classifier. "paper" picks each label's from 10⁻³ … 10³ by Brier loss,
        under stratified 2-fold cross-validation repeated 5 times. That takes 70 more fits.
    loss : "subset", "hamming" or "f"
        What `predict` aims at: the most probable label set, by `method`; the fewest wrong labels;
        or the highest expected F-measure, with `beta`.
    max_nodes : int
        Each row's budget of nodes.
    n_samples : int
        The draws behind marginals and the F-measure, where a chain is too long to enumerate.
    n_jobs : int, optional
        Threads for fitting, and for searching a linear chain.
    verbose : bool
        Whether a search that takes over two seconds shows its progress and the share proved.

    Attributes
    ----------
    order_ : ndarray of shape (labels,)
    estimators_ : list of fitted classifiers, in chain order
    label_names_ : tuple of str, in Y's order
    warnings_ : list of str
        What `fit` warned of: that it did not converge, is no better than guessing, or met
        a stray value.

    References
    ----------
    Mena, Montañés, Quevedo and del Coz, "A family of admissible heuristics for A* to perform
    inference in probabilistic classifier chains", Machine Learning 106(1), 143-169.
    """

    classes_: Any
    verbose = True  # for a model that was stored without it

    def __init__(
        self,
        estimator: Any = None,
        method: AnyMethod = "exact",
        order: Any = None,
        random_state: Any = None,
        *,
        C: float | str = 1.0,
        loss: str = "subset",
        beta: float = 1.0,
        max_nodes: int = DEFAULT_MAX_NODES,
        n_samples: int = 1_000,
        n_jobs: int | None = None,
        verbose: bool = True,
    ) -> None:
        self.estimator = estimator
        self.method = method
        self.order = order
        self.random_state = random_state
        self.C = C
        self.loss = loss
        self.beta = beta
        self.max_nodes = max_nodes
        self.n_samples = n_samples
        self.n_jobs = n_jobs
        self.verbose = verbose

    def fit(self, X: Any, Y: Any, *, label_names: Any = None) -> ProbabilisticChain:
        """Fit to X of shape (rows, features) and Y of shape (rows, labels), holding 0 and 1.

        Labels take their names from `label_names`, else from Y's columns, else A, B, C …
        A one-dimensional Y is a single label, with any two classes.
        """
        self._fit(X, Y, label_names)
        self.warnings_ += stray_faults(X)
        warn_of(self.warnings_)
        return self

    def _fit(self, X: Any, Y: Any, label_names: Any) -> None:
        check_prediction_settings(self)
        if Y is None:
            raise InputError("fit requires y to be passed, but the target y is None.")
        check_classifier(self.estimator, self.C)
        features = self._checked(X, reset=True)
        self._single = not sparse.issparse(Y) and np.asarray(Y).ndim == 1
        classes, Y = inputs.single_label(Y) if self._single else (None, Y)
        values, names = inputs.read_labels(Y, label_names, features.shape[0])
        order = inputs.chain_order(self.order, names, self.random_state)
        with inputs.naming_gaps(features, self._feature_names, self._model_name):
            self._adopt(self._fit_links(features, values[:, order]), order, names)
        if self._single:
            self.classes_ = classes
        tried = checked_rows(len(values))
        with suppress(ValueError):  # a classifier that cannot predict says so when it is asked to
            forks = forks_on_greedy_path(self._rows(features[tried]))
            in_order = [names[at] for at in order]
            truth = values[tried][:, order]
            self.warnings_ += training_faults(in_order, forks, truth, features.shape)

    def _fit_links(self, features: Any, labels: Any) -> list[Any]:
        if self.estimator is not None:
            return fit_links(self.estimator, features, labels, self.n_jobs)
        C = None if self.C == "paper" else float(self.C)
        return fit_default_links(C, features, labels, self.n_jobs)

    @classmethod
    def from_sklearn(cls, chain: ClassifierChain, **parameters: Any) -> ProbabilisticChain:
        """Adopt the classifiers and the order of a fitted `ClassifierChain`. `parameters` are
        those of the constructor that act on prediction, such as `method`."""
        check_adoptable(chain)
        order = np.array(chain.order_, dtype=np.int64)
        adopted = cls(clone(chain.estimators_[0]), order=order.tolist(), **parameters)
        check_prediction_settings(adopted)
        check_classifier(adopted.estimator, adopted.C)
        adopted._single, adopted.n_features_in_ = False, chain.n_features_in_
        if hasattr(chain, "feature_names_in_"):
            adopted.feature_names_in_ = chain.feature_names_in_
        adopted._adopt(list(chain.estimators_), order, default_names(len(order)))
        return adopted

    def predict(self, X: Any) -> Any:
        """Return each row's best label set under `loss`: shape (rows, labels), in Y's order."""
        if self.loss == "subset":
            values = warn_of_budget(self.search_all(X), self.max_nodes).predictions
        else:
            values = self._decode(X, self.loss).astype(np.int64)
        return self.classes_[values[:, 0]] if self._single else values

    def predict_proba(self, X: Any) -> Floats:
        """Return each label's marginal probability, of shape (rows, labels), in Y's order."""
        marginals = self._decode(X, "marginals")
        if self._single:
            return np.hstack([1 - marginals, marginals])[:, : len(self.classes_)]
        return marginals

    def search_all(self, X: Any, method: AnyMethod | None = None) -> Answers:
        """Search every row, and keep each one's probability, count of nodes and proof.

        The counts are those of `search`, except that `exact` cuts by another bound here, which is
        quicker on many rows.
        """
        parsed = self._method(method)
        budget = whole_number(self.max_nodes, "max_nodes")
        return self._in_threads(X, lambda rows: search_rows(rows, parsed, budget, self.order_))

    def top_label_sets(self, X: Any, k: int) -> tuple[NDArray[np.int64], Floats]:
        """Return the k most probable label sets, best first, of shape (rows, k, labels), and their
        probabilities, of shape (rows, k). A set that the budget did not reach has NaN."""
        check_is_fitted(self)
        budget = whole_number(self.max_nodes, "max_nodes")
        count = count_of_sets(k, len(self.order_), budget)
        ranked = self._in_threads(X, lambda rows: rank_rows(rows, count, budget, self.order_))
        return warn_of_budget(ranked, budget).predictions, ranked.probability

    def label_set_probability(self, X: Any, Y: Any, *, log: bool = False) -> Floats:
        """Return the probability of each row's set in Y, or of Y's only set: shape (rows,)."""

        def work(rows: ChainRows) -> Floats:
            given = inputs.in_order_of(Y, self.label_names_)
            if not sparse.issparse(Y) and np.ndim(Y) == 1:
                if self._single:
                    given = np.asarray(given)[:, None] == self.classes_[-1]
                else:
                    given = [given] * rows.n_rows
            values, _ = inputs.read_labels(given, self.label_names_, rows.n_rows)
            return rows.log_probability(values[:, self.order_].astype(np.int8))

        logs = self._on_rows(X, work)
        return logs if log else np.exp(logs)

    def tree(self, x: Any) -> Tree:
        """Return the probability tree of one example. Its labels are in chain order."""
        if hasattr(x, "to_frame"):
            x = x.to_frame().T
        elif np.ndim(x) == 1:
            x = x.reshape(1, -1) if sparse.issparse(x) else np.reshape(x, (1, -1))

        def work(rows: ChainRows) -> Tree:
            if rows.n_rows != 1:
                raise InputError(f"tree takes one example, not {rows.n_rows} rows.")
            tree = tree_of(rows, 0, tuple(self.label_names_[column] for column in self.order_))
            tree.probability(())  # so that a model refuses the example now, if it is going to
            return tree

        return self._on_rows(x, work)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        base = logistic(1.0) if self.estimator is None else self.estimator
        if hasattr(base, "__sklearn_tags__"):
            tags.input_tags = replace(get_tags(base).input_tags, pairwise=False)
        tags.target_tags.multi_output = tags.classifier_tags.multi_label = True
        tags.classifier_tags.multi_class = False
        return tags

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "estimators_")

    def _adopt(self, links: list[Any], order: NDArray[np.int64], names: tuple[str, ...]) -> None:
        self.estimators_, self.order_, self.label_names_ = links, order, names
        self.classes_ = [np.array([0, 1]) for _ in links]
        self._linear = as_linear(links, self.n_features_in_)
        self.warnings_ = convergence_faults([names[at] for at in order], map(has_converged, links))
        seed = 0 if self.random_state is None else self.random_state
        self._seed = int(
            seed if isinstance(seed, Integral) else check_random_state(seed).randint(2**31 - 1)
        )

    def _method(self, given: AnyMethod | None) -> Method:
        method = method_from(self.method if given is None else given)
        return with_default_seed(method, getattr(self, "_seed", 0))

    @property
    def _model_name(self) -> str:
        return "logistic regression" if self.estimator is None else type(self.estimator).__name__

    @property
    def _feature_names(self) -> Any:
        return getattr(self, "feature_names_in_", None)

    def _checked(self, X: Any, *, reset: bool) -> Any:
        is_plain = type(X) in (np.ndarray, sparse.csr_array, sparse.csr_matrix) and not reset
        fits = is_plain and X.dtype.kind == "f" and X.shape[1:] == (self.n_features_in_,)
        # scikit-learn's checks take longer than the search of a small test set.
        if fits and X.shape[0] and self._feature_names is None:
            return X
        return validate_data(self, X, reset=reset, accept_sparse="csr", ensure_all_finite=False)

    def _on_rows(self, X: Any, work: Callable[[ChainRows], Result]) -> Result:
        if not hasattr(self, "estimators_"):
            check_is_fitted(self)
        features = self._checked(X, reset=False)
        if self._linear is None:
            with inputs.naming_gaps(features, self._feature_names, self._model_name):
                return work(self._rows(features))
        return work(self._rows(features))

    def _rows(self, features: Any) -> ChainRows:
        if self._linear is None:
            return ModelRows(self.estimators_, features)
        scores = self._linear.scores(features)
        if not np.isfinite(scores).all():
            inputs.refuse_gaps(features, self._feature_names, self._model_name)
            raise InputError("X holds numbers so large that a label's score overflows.")
        return LinearRows(scores, self._linear.label_weights)

    def _in_threads(self, X: Any, work: Callable[[ChainRows], Answers]) -> Answers:
        def run(rows: ChainRows) -> Answers:
            with SearchProgress(rows.n_rows) if self.verbose else nullcontext():
                return in_threads(work, self.n_jobs, rows)

        return self._on_rows(X, run)

    def _decode(self, X: Any, wanted: str) -> Floats:
        check_prediction_settings(self)

        def work(rows: ChainRows) -> Floats:
            found = losses.distributions(rows, range(rows.n_rows), self.n_samples, self._seed)
            in_order = np.empty((rows.n_rows, rows.n_labels))
            for row, each in enumerate(found):
                in_order[row, self.order_] = (
                    each.best_for_f(self.beta) if wanted == "f" else each.marginals()
                )
            if wanted == "hamming":
                return losses.best_for_hamming(in_order).astype(float)
            return in_order

        return self._on_rows(X, work)
