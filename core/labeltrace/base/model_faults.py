"""Two ways in which a fitted model can be worthless, and the sentences that say so."""

import warnings
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.pipeline import Pipeline

from labeltrace.base.errors import ModelWarning
from labeltrace.base.phrases import counted, first_few

_MOST_CHECKED_ROWS = 1_000
_STANDARD_ERRORS = 2


def checked_rows(n_rows: int) -> Any:
    """The training rows on which a new model is tried."""
    return np.sort(np.random.default_rng(0).permutation(n_rows)[:_MOST_CHECKED_ROWS])


def has_converged(model: Any) -> bool:
    """True also of a model that does not tell."""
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
    """Both have shape (rows, labels), and `rows` says which they are, as in "held-out". To pass,
    a model beats the commonest answer in whole rows or in single labels."""
    commonest_row = Counter(map(tuple, truth.tolist())).most_common(1)[0][0]
    commonest_values = [np.bincount(column).argmax() for column in truth.T.astype(np.intp)]
    wrong, guessed_wrong = predicted != truth, truth != commonest_values
    if (
        not guessed_wrong.any()
        or _clearly_fewer(wrong.sum(axis=1), guessed_wrong.sum(axis=1))
        or _clearly_fewer(wrong.any(axis=1), (truth != commonest_row).any(axis=1))
    ):
        return []
    luck = ", a gap that could be luck" if wrong.sum() < guessed_wrong.sum() else ""
    return [
        "The model is no better than guessing the commonest answer: on "
        f"{counted(len(truth), f'{rows} row')} it gets {1 - wrong.mean():.0%} of the labels right, "
        f"and guessing gets {1 - guessed_wrong.mean():.0%}{luck}. It may need other features, or "
        "more rows."
    ]


def warn_of(faults: Iterable[str]) -> None:
    """From the line that called `fit`."""
    for fault in faults:
        warnings.warn(fault, ModelWarning, stacklevel=3)


def _clearly_fewer(errors: Any, guess_errors: Any) -> bool:
    """By a paired test, or by half, since a handful of rows can pass no test."""
    saved = guess_errors.astype(float) - errors
    is_significant = saved.sum() > _STANDARD_ERRORS * np.sqrt(saved @ saved)
    return bool(is_significant or 2 * errors.sum() <= guess_errors.sum())
