"""Finds values that lie far from all others in their column, as 999999 or -999 for a gap do."""

import re
import warnings
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Floats = NDArray[np.float64]

_FAR, _FAR_FOR_A_CODE = 10, 3
"""How many times as far from the median as any other value."""
_NINES = re.compile(r"-?99+(\.9+)?")
_CODE = re.compile(r"0|-[1-9]|-?(7+|8+|9+)[6-9]")
_FEWEST_ROWS = 5
"""Fewer rows away from the median show no range to stray from."""
_FEW_ROWS, _SMALL_SHARE = 2, 0.02
"""More rows than both are a second group, unless they hold a code."""
_FEWEST_VALUES, _WIDE_GAP, _LARGE_SHARE = 10, 0.15, 0.2
"""A repeated end is a code among so many values, past this part of the range, to this share."""
_SAMPLED_ROWS = 500


class Strays(NamedTuple):
    column: int
    rows: NDArray[np.intp]
    first_value: float
    low: float
    high: float
    """The ends of the usual values."""

    def described(self, first_row: int, usual: str = "its other values") -> str:
        """Return a phrase about them. `first_row` is the user's number for the first row."""
        more = f" ({len(self.rows):,} rows in all)" if len(self.rows) > 1 else ""
        return (
            f"has {self.first_value:.15g} in row {first_row}, far from {usual}, "
            f"{self.low:.12g} to {self.high:.12g}{more}"
        )


def find_strays(features: Any) -> list[Strays]:
    """Return the strays in each column of an array or a sparse matrix, which may hold NaN."""
    found = []
    for column, values in _columns_of(features, _candidate_columns(features)):
        if len(rows := np.flatnonzero(_are_strays(values))):
            others = np.delete(values, rows)
            low, high = np.nanmin(others), np.nanmax(others)
            found.append(Strays(column, rows, values[rows[0]], low, high))
    return found


def find_beyond(known: Any, new: Any, widths: float = 1) -> list[Strays]:
    """Return the values of `new` outside the range of `known` by more than `widths` times it."""
    (lows, highs), (new_lows, new_highs) = _ends(known), _ends(new)
    spans = highs - lows
    places = np.flatnonzero((spans > 0) & (np.fmax(lows - new_lows, new_highs - highs) > spans))
    found = []
    columns = zip(_columns_of(known, places), _columns_of(new, places), strict=True)
    for (column, usual), (_, values) in columns:
        low, high, span = lows[column], highs[column], spans[column]
        middle_half = np.ptp(np.nanquantile(usual, [0.25, 0.75]))
        # A long tail goes on beyond what a sample shows of it.
        margin = span * np.clip(span / (4 * middle_half) if middle_half else _FAR, widths, _FAR)
        if len(rows := np.flatnonzero((values < low - margin) | (values > high + margin))):
            found.append(Strays(column, rows, values[rows[0]], low, high))
    return found


def _are_strays(values: Floats) -> NDArray[np.bool_]:
    """Return a mask of the values beyond the first large gap, going out from the median."""
    known = np.sort(values[np.isfinite(values)])
    if len(known) <= _FEWEST_ROWS:
        return np.zeros(len(values), bool)
    middle = known[len(known) // 2]
    distances = np.sort(abs(known[known != middle] - middle))
    jumps = np.flatnonzero(distances[1:] / _FAR_FOR_A_CODE > distances[:-1])
    for last in jumps[jumps + 1 >= _FEWEST_ROWS]:
        reach = distances[last]
        beyond = known[abs(known - middle) > reach]
        tail = reach / distances[last // 2]  # in a long tail, long jumps are usual
        is_far = distances[last + 1] / reach > max(_FAR, tail**2)
        are_few = len(beyond) <= max(_FEW_ROWS, _SMALL_SHARE * len(known))
        different = np.unique(beyond)
        if all(map(is_nines, different)) or (is_far and are_few):
            return np.isin(values, different)
        if not different.any() and (is_far or are_few):  # 0 is a real value as often as a code
            return np.asarray(values == 0)
    # No jump shows -999 beside incomes, but its sign does.
    is_code = known[0] < 0 and is_nines(known[0]) and (known[known > known[0]] >= 0).all()
    return np.isin(values, known[:1] if is_code else _repeated_ends(known))


def _repeated_ends(known: Floats) -> list[float]:
    """Return the least and the greatest value if it is like a code, repeats and stands apart, as
    -1 or 0 does among adults' ages."""
    different, counts = np.unique(known, return_counts=True)
    if len(different) < _FEWEST_VALUES:
        return []
    gaps = np.diff(different)
    wide = max(_FAR_FOR_A_CODE * gaps[1:-1].max(), _WIDE_GAP * (different[-1] - different[0]))
    ends = (at for at in (0, -1) if gaps[at] > wide and _CODE.fullmatch(f"{different[at]:.15g}"))
    return [different[at] for at in ends if 1 < counts[at] <= _LARGE_SHARE * len(known)]


def is_nines(value: float) -> bool:
    """Return whether the value is a usual code for missing, such as 99 or -9999."""
    return _NINES.fullmatch(f"{value:.15g}") is not None


def _candidate_columns(features: Any) -> Any:
    """Return the columns worth sorting, so that a large table is checked quickly."""
    low, high = _ends(features)
    is_beyond_shares = (low < 0) | (high > 1)
    if sparse.issparse(features):
        n_stored = np.bincount(features.tocoo().col, minlength=len(low))
        return np.flatnonzero(is_beyond_shares & (n_stored > _FEWEST_ROWS))
    places = np.flatnonzero(is_beyond_shares)
    low, high = low[places], high[places]
    some = features[:: 1 + len(features) // _SAMPLED_ROWS, places].astype(float)
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # only gaps, or inf
        quantile = np.nanquantile if np.isnan(some).any() else np.quantile
        lower, upper = quantile(some, [0.1, 0.9], axis=0)
        is_compact = np.maximum(lower - low, high - upper) < 1.5 * (upper - lower)
        inner = np.where((some > low) & (some < high), some, np.nan)
        gaps = np.array([np.fmin.reduce(inner) - low, high - np.fmax.reduce(inner)])
        is_apart = (gaps > _WIDE_GAP * (high - low)) & (np.array([low, high]) % 1 == 0)
    # A code that fills a tenth of the rows is itself among those quantiles.
    has_common_end = ((lower == low) | (upper == high)) & (np.maximum(high, -low) >= 99)
    return places[
        ~is_compact | is_apart.any(axis=0) | has_common_end | ((low <= -99) & (lower >= 0))
    ]


def _ends(features: Any) -> tuple[Floats, Floats]:
    """Return each column's least and greatest value, ignoring NaN."""
    if sparse.issparse(features):
        ends = [np.ravel(end(axis=0).toarray()) for end in (features.nanmin, features.nanmax)]
    else:
        ends = [np.fmin.reduce(features, axis=0), np.fmax.reduce(features, axis=0)]
    return ends[0].astype(float), ends[1].astype(float)


def _columns_of(features: Any, places: Any) -> Iterator[tuple[int, Floats]]:
    """Yield the columns one at a time, so that a sparse matrix is never made dense."""
    if not sparse.issparse(features):
        yield from ((int(at), features[:, at].astype(float)) for at in places)
        return
    chosen = sparse.csc_array(features[:, places])
    for at, place in enumerate(places):
        values = np.zeros(features.shape[0])
        stored = slice(*chosen.indptr[at : at + 2])
        values[chosen.indices[stored]] = chosen.data[stored]
        yield int(place), values
