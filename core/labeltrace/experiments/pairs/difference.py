"""Whether one of two searches does better on the same rows, or only seems to."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from scipy import stats

SIGNIFICANT = 0.05
_DRAWS, _DRAWS_AT_ONCE = 20_000, 500
_DECIMALS = 12  # so that equal gains count as one value, however they were rounded


class Difference(NamedTuple):
    difference: float
    """The mean gain of the second search."""
    interval: tuple[float, float]
    """95%, by a percentile bootstrap over the rows."""
    p: float


def difference_of(gains: Any, seed: int) -> Difference:
    """`gains` has the second search's score less the first's, for each row. Few gains differ, so
    a resample need only say how often it takes each."""
    values, counts = np.unique(np.round(gains, _DECIMALS), return_counts=True)
    luck, n_rows = np.random.default_rng(seed), len(gains)
    totals = _drawn(lambda size: luck.multinomial(n_rows, counts / n_rows, size) @ values)
    low, high = (np.quantile(totals, [SIGNIFICANT / 2, 1 - SIGNIFICANT / 2]) / n_rows).tolist()
    return Difference(float(np.mean(gains)), (low, high), _p(values, counts, luck))


def _p(values: Any, counts: Any, luck: np.random.Generator) -> float:
    """How often the total would be as far from 0 if each row's gain were as likely a loss. A test
    of ranks could point the other way than the mean, as when many small losses buy a few large
    gains."""
    values, counts = values[values != 0], counts[values != 0]
    if not len(values):
        return 1.0
    if np.ptp(abs(values)) == 0:  # as for right and wrong, where this is McNemar's exact test
        return float(stats.binomtest(int(counts[values < 0].sum()), int(counts.sum())).pvalue)
    totals = _drawn(
        lambda size: (2 * luck.binomial(counts, 0.5, (size, len(counts))) - counts) @ values
    )
    as_far = abs(totals) >= abs(counts @ values) - 10.0 ** -(_DECIMALS // 2)
    return float((1 + as_far.sum()) / (1 + len(totals)))


def _drawn(draw: Callable[[int], Any]) -> Any:
    return np.concatenate([draw(_DRAWS_AT_ONCE) for _ in range(_DRAWS // _DRAWS_AT_ONCE)])
