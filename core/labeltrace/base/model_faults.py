"""The ways in which a fitted model can be worthless, and the sentences that say so."""

import warnings
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.pipeline import Pipeline

from labeltrace.base.errors import ModelWarning, quote
from labeltrace.base.phrases import counted, first_few
from labeltrace.base.strays import find_strays

_MOST_CHECKED_ROWS = 1_000
_STANDARD_ERRORS = 2
_FEWEST_EXCEPTIONS = 20
"""A label with fewer rows away from its commonest value cannot be judged alone."""
_MOST_NOISY_FEATURES = 10
"""The penalty keeps further features from fitting noise as freely."""
_MOST_STRAY_COLUMNS = 3


def checked_rows(n_rows: int) -> Any:
    """Return the training rows on which a new model is tried."""
    return np.sort(np.random.default_rng(0).permutation(n_rows)[:_MOST_CHECKED_ROWS])


def has_converged(model: Any) -> bool:
    """Return whether the model's training converged; True if the model does not say."""
    if isinstance(model, Pipeline):
        return has_converged(model[-1])
    if isinstance(model, LogisticRegression | SGDClassifier):
        return bool(np.max(getattr(model, "n_iter_", 0)) < model.max_iter)
    return bool(getattr(model, "converged_", True))


def convergence_faults(names: Sequence[str], converged: Iterable[bool]) -> list[str]:
    failed = [name for name, done in zip(names, converged, strict=True) if not done]
    if not failed:
        return []
    return [
        f"Training did not converge for {first_few(failed)}, so the probabilities may be off. "
        "Features on more similar scales usually help."
    ]


def guessing_faults(predicted: Any, truth: Any, rows: str) -> list[str]:
    """Return a warning unless the model beats guessing, in whole rows or in single labels.

    Both arrays have shape (rows, labels), and `rows` says which they are, as in "held-out".
    """
    commonest_row = Counter(map(tuple, truth.tolist())).most_common(1)[0][0]
    commonest_values = [np.bincount(column).argmax() for column in truth.T.astype(np.intp)]
    wrong, guessed_wrong = predicted != truth, truth != commonest_values
    if (
        not guessed_wrong.any()
        or _clearly_fewer(wrong.sum(axis=1), guessed_wrong.sum(axis=1))
        or _clearly_fewer(wrong.any(axis=1), (truth != commonest_row).any(axis=1))
    ):
        return []
    caveat = ", a gap that could be luck" if wrong.sum() < guessed_wrong.sum() else ""
    return [
        "The model is no better than guessing the commonest answer: on "
        f"{counted(len(truth), f'{rows} row')} it gets {1 - wrong.mean():.0%} of the labels right, "
        f"and guessing gets {1 - guessed_wrong.mean():.0%}{caveat}. It may need other features, or "
        "more rows."
    ]


def label_faults(
    names: Sequence[str], posteriors: Any, truth: Any, rows: str, margin: float = 0
) -> list[str]:
    """Return a warning that names the labels of which the model has learnt nothing.

    `posteriors` has shape (rows, labels, values). A rare label is seldom the likelier answer, so it
    also passes if its probabilities follow the truth, by `margin` more standard errors.
    """
    failed = []
    for name, own, true in zip(names, posteriors.swapaxes(0, 1), truth.T, strict=True):
        guessed_wrong = true != np.bincount(true.astype(np.intp)).argmax()
        if guessed_wrong.sum() < _FEWEST_EXCEPTIONS:
            continue
        expected = own @ np.arange(own.shape[1])
        agreement = np.corrcoef(expected, true)[0, 1] if expected.std() > 0 else 0
        follows = agreement * np.sqrt(len(true)) > _STANDARD_ERRORS + margin
        if not follows and not _clearly_fewer(own.argmax(axis=1) != true, guessed_wrong):
            failed.append(name)
    if not failed:
        return []
    return [
        f"For {first_few(failed)}, the model is no better than guessing the commonest answer, on "
        f"{counted(len(truth), f'{rows} row')}. It may need other features, or more rows."
    ]


def training_faults(
    names: Sequence[str], posteriors: Any, truth: Any, training_shape: tuple[int, ...]
) -> list[str]:
    """Return warnings from the `checked_rows`, allowing for the noise that each feature fits."""
    n_rows, n_features = (*training_shape, _MOST_NOISY_FEATURES)[:2]  # texts have one dimension
    margin = np.sqrt(min(n_features, _MOST_NOISY_FEATURES) * len(truth) / n_rows)
    return guessing_faults(posteriors.argmax(axis=-1), truth, "training") or label_faults(
        names, posteriors, truth, "training", margin
    )


def stray_faults(X: Any) -> list[str]:
    """Return warnings of stray values in X, which a fit has accepted. Indices count from 0."""
    names, places = getattr(X, "columns", None), None
    if hasattr(X, "select_dtypes"):  # a pipeline may take words too
        places = np.flatnonzero([kind.kind in "fiu" for kind in X.dtypes])
        X = X.iloc[:, places].to_numpy(dtype=float, na_value=np.nan)
    features = sparse.csr_array(X) if sparse.issparse(X) else np.asarray(X)
    if features.dtype.kind not in "fiu":
        return []
    faults = []
    for each in find_strays(features)[:_MOST_STRAY_COLUMNS]:
        column = each.column if places is None else places[each.column]
        name = "" if names is None else f" ({quote(names[column])})"
        faults.append(
            f"Column {column}{name} of X {each.described(each.rows[0])}. That can spoil the model. "
            "If it is a slip or marks a gap, replace it, as with the column's median."
        )
    return faults


def warn_of(faults: Iterable[str]) -> None:
    """Issue a `ModelWarning` for each fault, from the line that called `fit`."""
    for fault in faults:
        warnings.warn(fault, ModelWarning, stacklevel=3)


def _clearly_fewer(errors: Any, guess_errors: Any) -> bool:
    """Return whether `errors` are fewer by a paired test or, as few rows pass none, by half."""
    saved = guess_errors.astype(float) - errors
    is_significant = saved.sum() > _STANDARD_ERRORS * np.sqrt(saved @ saved)
    return bool(is_significant or 2 * errors.sum() <= guess_errors.sum())
