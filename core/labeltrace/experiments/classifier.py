"""A base classifier other than the default: one of ours by name, or the user's own."""

import hashlib
import io
import pickle
import re
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FunctionType
from typing import Any, cast

from scipy import sparse
from sklearn.base import clone
from sklearn.multioutput import ClassifierChain
from sklearn.pipeline import Pipeline
from sklearn.utils import get_tags

from labeltrace.base.errors import InputError, quote
from labeltrace.base.phrases import listing
from labeltrace.chains.model.classifiers import is_logistic
from labeltrace.chains.model.estimator import ProbabilisticChain
from labeltrace.chains.model.parameters import check_classifier
from labeltrace.experiments.models import MODELS, Model, base_classifier

_MOST_DENSE_CELLS = 100_000_000
_LONGEST_STEP = 60
_VERSIONED_PACKAGES = {
    *("builtins", "collections", "copyreg", "functools", "labeltrace", "numpy", "scipy"),
    *("sklearn", "catboost", "lightgbm", "xgboost"),
}
"""Code that cannot change without its package's version."""


class Classifier:
    """`title` names it in results. `key` is equal only for classifiers that train alike."""

    def __init__(self, given: Any, source: str = "") -> None:
        self._given: Any
        if isinstance(given, str):
            if given not in MODELS:
                raise InputError(
                    f"There is no model {quote(given)}. There are {listing(list(MODELS))}."
                )
            self._given, self.title = given, MODELS[given].lower()
        else:
            self._given = _checked(given)
            self.title = f"{source} = {_described(given)}" if source else _described(given)
        self.is_linear = is_logistic(given)
        self.key = _key_of(self.estimator(sys.maxsize, 0))

    def estimator(self, n_rows: int, seed: int) -> Any:
        """Return it unfitted, for so many training rows. `seed` fills each unset `random_state`."""
        if isinstance(self._given, str):
            return base_classifier(cast(Model, self._given), n_rows)
        unset = {
            name: seed
            for name, value in self._given.get_params().items()
            if name.rpartition("__")[2] == "random_state" and value is None
        }
        return clone(self._given).set_params(**unset)

    def readable(self, features: Any) -> Any:
        """Return the features, made dense unless it says that it takes them sparse."""
        if isinstance(self._given, str) or not sparse.issparse(features):
            return features
        if hasattr(self._given, "__sklearn_tags__") and get_tags(self._given).input_tags.sparse:
            return features
        n_rows, n_features = features.shape
        if n_rows * n_features > _MOST_DENSE_CELLS:
            raise InputError(
                f"{self.title} takes no sparse features, and {n_rows:,} rows of {n_features:,} are "
                'too many to make dense. Choose a model that takes them, such as "boosted".'
            )
        return features.toarray()


def classifier_from(given: Any, source: str = "") -> Classifier | None:
    """Return the classifier for a name or an estimator; None for the default logistic one.
    `source` says where an estimator is defined, as in FILE.py:NAME."""
    if given is None or (isinstance(given, str) and given == "logistic"):
        return None
    return Classifier(given, source)


@contextmanager
def naming_failures(classifier: Classifier | None) -> Iterator[None]:
    """Raise `InputError` for whatever the classifier raises while it is trained or asked."""
    try:
        yield
    except Exception as error:
        if classifier is None or isinstance(error, InputError):
            raise
        raise InputError(
            f"The model {classifier.title} failed: {type(error).__name__}: {error}"
        ) from error


def _checked(given: Any) -> Any:
    if isinstance(given, type):
        raise InputError(f"Give a classifier, not its class: write {given.__name__}().")
    if not (hasattr(given, "fit") and hasattr(given, "get_params")):
        raise InputError(f"A model must be a scikit-learn classifier, and {quote(given)} is none.")
    if isinstance(given, ClassifierChain | ProbabilisticChain):
        raise InputError(
            "Give the classifier for one label, not a chain. Chains are trained from it."
        )
    check_classifier(given, 1)
    return clone(given)


def _described(estimator: Any) -> str:
    """Return the classifier with the settings that are not its defaults, then any steps before it.
    Nothing in it differs from run to run."""
    if not isinstance(estimator, Pipeline):
        text = re.sub(r"<function (\S+) at 0x\w+>", r"\1", " ".join(repr(estimator).split()))
        return re.sub(r" at 0x\w+", "", text)
    *steps, last = (_described(step) for _, step in estimator.steps if hasattr(step, "fit"))
    short = [each if len(each) <= _LONGEST_STEP else each.partition("(")[0] for each in steps]
    return f"{last} after {listing(short)}" if short else last


def _key_of(estimator: Any) -> str:
    """Return a digest of the estimator's classes and parameters. If it has any of a user's code,
    which may be edited under the same name, return a key that holds for this run alone."""
    content = io.BytesIO()
    try:
        _LibraryPickler(content).dump(estimator)
    except (pickle.PicklingError, TypeError):
        return secrets.token_hex(16)
    return hashlib.sha256(content.getvalue()).hexdigest()


class _LibraryPickler(pickle.Pickler):
    """Writes a class or function as its name and version, and refuses one without a version."""

    def persistent_id(self, obj: Any) -> str | None:
        if not isinstance(obj, type | FunctionType):
            return None
        package = str(obj.__module__).partition(".")[0]
        if package not in _VERSIONED_PACKAGES or "<" in obj.__qualname__:
            raise pickle.PicklingError
        version = getattr(sys.modules[package], "__version__", "")
        return f"{obj.__module__}.{obj.__qualname__} {version}"
