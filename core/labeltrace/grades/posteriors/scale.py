"""The ordered scale of grades."""

import math
from collections.abc import Iterable, Mapping, Set
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from labeltrace.base.errors import InputError, quote
from labeltrace.grades.posteriors.checking import MAX_GRADES, Integers

MAX_INFERRED_GRADES = 101
MAX_INFERRED_FRACTIONS = 21


def declared_scale(grades: Any) -> NDArray[Any]:
    """Return the checked scale, of numbers or words and lowest first, as an array."""
    if isinstance(grades, str | Set | Mapping) or not isinstance(grades, Iterable):
        raise InputError(f"grades must be a list in order, lowest first, not {quote(grades)}.")
    listed = list(grades)
    if not 1 <= len(listed) <= MAX_GRADES:
        raise InputError(f"A scale has 1 to {MAX_GRADES:,} grades, not {len(listed):,}.")
    for position, grade in enumerate(listed):
        if not isinstance(grade, str | Real | np.bool_) or grade != grade:
            raise InputError(f"A grade is a number or a word, not {quote(grade)}.")
        if grade in listed[:position]:
            raise InputError(f"The scale lists {quote(grade)} twice.")
    mixed = len({isinstance(grade, str) for grade in listed}) > 1
    return np.array(listed, dtype=object if mixed else None)


def inferred_scale(table: Any, values: NDArray[Any]) -> NDArray[Any]:
    """Return a pandas ordered categorical's order, or the numbers seen with their gaps filled."""
    kinds = np.atleast_1d(getattr(table, "dtypes", []))
    orders = {tuple(k.categories) if getattr(k, "ordered", False) else None for k in kinds}
    if len(orders) == 1 and None not in orders:
        return declared_scale(orders.pop())
    seen = [value for value in dict.fromkeys(values.ravel().tolist()) if not _is_missing(value)]
    for word in (value for value in seen if not isinstance(value, Real)):
        raise InputError(
            f"The grade {quote(word)} is not a number, and words have no order of their own. "
            'Declare it, lowest first, as in grades=["low", "medium", "high"].'
        )
    whole = all(float(value).is_integer() for value in seen)
    most = MAX_INFERRED_GRADES if whole else MAX_INFERRED_FRACTIONS
    if len(seen) > most or not all(map(math.isfinite, seen)):
        raise InputError(
            f"The grades take {len(seen):,} different values. Cut continuous ratings into bins "
            "with cut_ratings, or declare the scale with grades=[…]."
        )
    scale = np.array(sorted(seen))
    if len(seen) > 2 and whole:
        step = np.gcd.reduce(np.diff(scale).astype(np.int64))
        if (scale[-1] - scale[0]) / step < 2 * len(seen):  # a gap or two, not another kind of scale
            return np.arange(scale[0], scale[-1] + step, step).astype(scale.dtype)
    return scale


def as_grades(table: Any) -> NDArray[Any]:
    """Return the grades as an array in which numbers stay numbers, even beside words."""
    values = np.asarray(table) if hasattr(table, "dtype") else np.asarray(table, dtype=object)
    if values.size and isinstance(values.flat[0], list | tuple | np.ndarray):
        raise InputError("The rows of grades have different lengths.")
    return values


def positions_on(scale: NDArray[Any], values: NDArray[Any], columns: Iterable[str]) -> Integers:
    """Return the positions of `values`, of shape (rows, labels, …). `columns` names the labels."""
    position_of = {grade: position for position, grade in enumerate(scale.tolist())}
    found = [position_of.get(value, -1) for value in values.ravel().tolist()]
    positions = np.array(found, dtype=np.intp).reshape(values.shape)
    for index in map(tuple, np.argwhere(positions < 0)):
        place = f"Label {quote(list(columns)[index[1]])} in row {index[0]}"
        if _is_missing(values[index]):
            raise InputError(f"{place} has no grade. Leave that row out.")
        raise InputError(
            f"{place} is {quote(values[index])}, which is not on the scale {quote(scale.tolist())}."
        )
    return positions


def _is_missing(value: object) -> bool:
    return value is None or str(value) in ("nan", "<NA>")
