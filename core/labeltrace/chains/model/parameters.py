"""Checks the parameters of a `ProbabilisticChain`, and a `ClassifierChain` that it is to adopt."""

from numbers import Integral, Real
from typing import Any

from sklearn.multioutput import ClassifierChain
from sklearn.utils.validation import check_is_fitted

from labeltrace.base.errors import InputError, quote
from labeltrace.chains.searching.methods import method_from

LOSSES = ("subset", "hamming", "f")


def check_prediction_settings(chain: Any) -> None:
    method_from(chain.method)
    if chain.loss not in LOSSES:
        raise InputError(f'loss must be "subset", "hamming" or "f", not {quote(chain.loss)}.')
    _positive_number(chain.beta, "beta")
    whole_number(chain.max_nodes, "max_nodes")
    whole_number(chain.n_samples, "n_samples")


def check_classifier(estimator: Any, C: object) -> None:
    if estimator is None:
        if C != "paper":
            _positive_number(C, "C", ' or "paper"')
    elif C != 1:
        raise InputError("C is for the default classifier. Set it on your own estimator.")
    elif not hasattr(estimator, "predict_proba"):
        name = type(estimator).__name__
        raise InputError(f"{name} gives no probabilities: it has no predict_proba.")


def check_adoptable(chain: Any) -> None:
    if not isinstance(chain, ClassifierChain):
        raise InputError(f"from_sklearn needs a ClassifierChain, not a {type(chain).__name__}.")
    check_is_fitted(chain)
    if chain.chain_method_ != "predict":
        raise InputError(
            f"This chain passes {chain.chain_method_} from link to link. "
            'A probability tree needs label values: use chain_method="predict".'
        )
    if chain.cv is not None:
        raise InputError(
            "This chain was fitted with cv=, so its links learnt from predicted labels, and "
            "their product is not the probability of a label set. Fit it with cv=None."
        )
    for column, link in zip(chain.order_, chain.estimators_, strict=True):
        if not set(link.classes_) <= {0, 1}:
            raise InputError(f"Label column {column} holds values other than 0 and 1.")


def count_of_sets(k: object, n_labels: int, budget: int) -> int:
    count = whole_number(k, "k")
    if count > min(2**n_labels, budget):
        limit = f"{n_labels} labels have {2**n_labels:,} label sets"
        raise InputError(f"k cannot be {count:,}: {limit}, and max_nodes is {budget:,}.")
    return count


def whole_number(value: object, name: str) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or value < 1:
        raise InputError(f"{name} must be a whole number, 1 or more, not {quote(value)}.")
    return int(value)


def _positive_number(value: object, name: str, otherwise: str = "") -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 < float(value) <= 1e12:
        raise InputError(f"{name} must be a number above 0{otherwise}, not {quote(value)}.")
    return float(value)
