"""Finds values that lie far from all others in their column, as 999999 or -999 for a gap do."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Floats = NDArray[np.float64]

_FAR, _FAR_FOR_A_CODE = 10, 3
"""How many times as far from the median as any other value."""
_CODE = re.compile(r"-?99+(\.9+)?|0")
_FEWEST_ROWS = 5
"""Fewer rows away from the median show no range to stray from."""
_MOST_VALUES, _MOST_SHARE = 3, 0.02
"""More different values than both are a second group, and no strays."""


class Strays(NamedTuple):
    column: int
    rows: NDArray[np.intp]
    first_value: float
    low: float
    high: float
    """The ends of the other values."""

    def described(self, first_row: int) -> str:
        """`first_row` is the number by which the user knows the first of `rows`."""
        more = f" ({len(self.rows):,} rows stray so)" if len(self.rows) > 1 else ""
        return (
            f"has {self.first_value:.15g} in row {first_row}, far from its other values, "
            f"{self.low:.15g} to {self.high:.15g}{more}"
        )


def find_strays(features: Any) -> list[Strays]:
    """Of an array or a sparse matrix, which may have gaps."""
    found = []
    for column, values in columns_of(features, _beyond_shares(features)):
        if len(rows := np.flatnonzero(are_strays(values))):
            others = np.delete(values, rows)
            low, high = np.nanmin(others), np.nanmax(others)
            found.append(Strays(column, rows, values[rows[0]], low, high))
    return found


def are_strays(values: Floats) -> NDArray[np.bool_]:
    """Going out from the median, whatever lies beyond the first great leap."""
    known = np.sort(values[np.isfinite(values)])
    if len(known) <= _FEWEST_ROWS:
        return np.zeros(len(values), bool)
    middle = known[len(known) // 2]
    distances = np.sort(abs(known[known != middle] - middle))
    leaps = np.flatnonzero(distances[1:] / _FAR_FOR_A_CODE > distances[:-1])
    for last in leaps[leaps + 1 >= _FEWEST_ROWS]:
        reach, beyond = distances[last], known[abs(known - middle) > distances[last]]
        different = np.unique(beyond)
        if len(different) > _MOST_VALUES and len(beyond) > _MOST_SHARE * len(known):
            continue
        tail = reach / distances[last // 2]  # in a long tail, long leaps are usual
        are_codes = all(_CODE.fullmatch(f"{value:.15g}") for value in different)
        if are_codes or distances[last + 1] / reach > max(_FAR, tail):
            return np.isin(values, different)
    return np.zeros(len(values), bool)


def columns_of(features: Any, places: Any) -> Iterator[tuple[int, Floats]]:
    """One at a time, so that a sparse matrix is never made dense."""
    if not sparse.issparse(features):
        yield from ((int(at), features[:, at].astype(float)) for at in places)
        return
    chosen = sparse.csc_array(features[:, places])
    for at, place in enumerate(places):
        values, stored = np.zeros(features.shape[0]), slice(*chosen.indptr[at : at + 2])
        values[chosen.indices[stored]] = chosen.data[stored]
        yield int(place), values


def _beyond_shares(features: Any) -> Any:
    """The columns worth a look. Most of a wide table's hold 0 to 1, or hardly anything."""
    if not sparse.issparse(features):
        return np.flatnonzero(((features < 0) | (features > 1)).any(axis=0))
    cells = features.tocoo()
    beyond = np.unique(cells.col[(cells.data < 0) | (cells.data > 1)])
    return beyond[np.bincount(cells.col)[beyond] > _FEWEST_ROWS]
