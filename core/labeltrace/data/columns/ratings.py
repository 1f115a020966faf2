"""Continuous ratings as grades."""

import math
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray

from labeltrace.base.errors import InputError, quote

MAX_BINS = 1_000


def cut_ratings(ratings: Any, low: float, high: float, bins: int) -> NDArray[np.intp]:
    """Cut ratings into bins of equal length over the declared range, numbered from 0.

    A rating on a boundary goes to the higher bin; `high` itself goes to the last.

    >>> cut_ratings([-10, -6, 0, 10], low=-10, high=10, bins=5).tolist()
    [0, 1, 2, 4]
    """
    if not isinstance(bins, Integral) or not 1 <= bins <= MAX_BINS:
        raise InputError(f"bins must be a whole number from 1 to {MAX_BINS:,}, not {quote(bins)}.")
    if not -math.inf < low < high < math.inf:
        raise InputError(f"The range of ratings must rise, and {low} to {high} does not.")
    values = np.asarray(ratings, dtype=float)
    for index in np.argwhere(~((values >= low) & (values <= high))):
        fact = f"The rating at {index.tolist()} is {values[tuple(index)]}"
        raise InputError(f"{fact}, outside {low} to {high}.")
    cut = np.floor((values - low) / (high - low) * bins + 1e-9).astype(np.intp)
    return np.minimum(cut, bins - 1)
