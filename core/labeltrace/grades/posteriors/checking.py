"""Checks a table of posteriors: one row for each label, one column for each grade."""

from collections.abc import Callable, Iterable, Sequence
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from labeltrace.base.errors import InputError, quote
from labeltrace.base.names import checked_names, default_names

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]

SUM_TOLERANCE = 0.02 + 1e-9
"""Typed rows such as 0.33, 0.33, 0.33 are rescaled; anything further from 1 is refused."""
MAX_GRADES = 1_000


class UnscaledError(InputError):
    """A row is sound but for its sum, as counts and percentages are."""


def read_posteriors(
    posteriors: Any,
    labels: Iterable[str] | None = None,
    grades: Sequence[str] | None = None,
    *,
    rescale: bool = False,
) -> tuple[Floats, tuple[str, ...]]:
    """Return the rows, each summing to 1, and the labels' names. `grades` is for messages."""
    if hasattr(posteriors, "to_numpy"):
        if labels is None and all(isinstance(name, str) for name in posteriors.index):
            labels = list(posteriors.index)
        posteriors = posteriors.to_numpy()
    rows = list(posteriors) if _is_list(posteriors) else []
    if not rows or not all(map(_is_list, rows)):
        raise InputError(
            "Posteriors are one row of probabilities for each label, as in [[0.2, 0.5, 0.3]]."
        )
    names = default_names(len(rows)) if labels is None else checked_names(labels)
    if len(names) != len(rows):
        raise InputError(f"There are {len(rows)} rows of posteriors but {len(names)} labels.")
    expected = len(rows[0]) if grades is None else len(grades)

    def place(index: tuple[int, ...]) -> str:
        label = f"Label {quote(names[index[0]])}"
        if len(index) == 1:
            return label
        grade = f"grade {quote(grades[index[1]])}" if grades else f"position {index[1]}"
        return f"{label} at {grade}"

    for label, row in enumerate(rows):
        if len(row) != expected:
            raise InputError(
                f"{place((label,))} has {len(row)} values, but the scale has {expected} grades."
            )
        if not (isinstance(row, np.ndarray) and row.ndim == 1 and row.dtype.kind in "fiub"):
            for grade, value in enumerate(row):
                if not isinstance(value, Real):
                    raise InputError(f"{place((label, grade))} is {quote(value)}, not a number.")
    return normalised(np.array(rows, dtype=float), place, rescale=rescale), names


def normalised(
    values: Floats, place: Callable[[tuple[int, ...]], str], *, rescale: bool = False
) -> Floats:
    """Check and rescale the last axis. `place` names an index of a row or of a value."""
    if not 1 <= values.shape[-1] <= MAX_GRADES:
        raise InputError(f"A scale has 1 to {MAX_GRADES:,} grades, not {values.shape[-1]:,}.")
    with np.errstate(all="ignore"):
        sums = values.sum(axis=-1)
    if not (np.isfinite(sums).all() and values.min(initial=0) >= 0):
        for index in map(tuple, np.argwhere(~np.isfinite(values) | (values < 0))):
            value = values[index]
            not_finite = "NaN" if np.isnan(value) else "infinite"
            cause = f"negative ({value:g})" if value < 0 else not_finite
            raise InputError(f"{place(index)} is {cause}. A probability is a number from 0 to 1.")
    for index in map(tuple, np.argwhere((sums == 0) | np.isinf(sums))):
        cause = "is all zeros" if sums[index] == 0 else "holds numbers too large to add"
        raise InputError(f"{place(index)} {cause}, so it has no probabilities.")
    if not rescale:
        for index in map(tuple, np.argwhere(abs(sums - 1) > SUM_TOLERANCE)):
            raise UnscaledError(f"{place(index)} sums to {sums[index]:.6g}, not to 1.")
    scaled: Floats = values / sums[..., None]
    return scaled


def _is_list(value: object) -> bool:
    if isinstance(value, np.ndarray):
        return value.ndim > 0
    return isinstance(value, Sequence) and not isinstance(value, str | bytes)
