"""Whether methods differ over several data sets: Wilcoxon, and Friedman with Bergmann–Hommel.

García and Herrera, Journal of Machine Learning Research 9, 2677-2694.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from labeltrace.base.errors import InputError

MOST_PARTITIONED = 9
FEWEST_CONCLUSIVE = 6
"""With fewer pairs, even a clean sweep has a two-sided Wilcoxon p above 0.05."""
_MOST_ENUMERATED = 13
_DECIMALS = 12  # so that equal differences tie, however they were rounded

Floats = NDArray[np.float64]


def wilcoxon_p(differences: Floats) -> float:
    """Return Wilcoxon's two-sided p. Pairs that tie are left out."""
    rounded = np.round(differences, _DECIMALS)
    untied = rounded[rounded != 0]
    if not len(untied):
        return 1.0
    sizes = np.abs(untied)
    if len(untied) > _MOST_ENUMERATED or len(np.unique(sizes)) == len(sizes):
        return float(stats.wilcoxon(untied).pvalue)
    # For a few pairs of which some are equal in size, `wilcoxon` runs this very test, but ranks
    # them anew for each pattern of signs, one pattern at a time.
    signed_ranks = np.sign(untied) * stats.rankdata(sizes)
    test = stats.permutation_test(
        (signed_ranks,), np.sum, permutation_type="samples", vectorized=True, n_resamples=np.inf
    )
    return float(test.pvalue)


def paired(first: str, second: str, gains: Floats) -> dict[str, Any]:
    """Return the wins, ties, losses and p of two methods. `gains` are the first's advantages."""
    rounded = np.round(gains, _DECIMALS)
    return {
        "first": first,
        "second": second,
        "wins": int((rounded > 0).sum()),
        "ties": int((rounded == 0).sum()),
        "losses": int((rounded < 0).sum()),
        "mean_gain": float(np.mean(gains)),
        "wilcoxon_p": wilcoxon_p(gains),
    }


def compare_methods(methods: Sequence[str], merits: Floats) -> dict[str, Any]:
    """Return Friedman's test, with no correction for ties, and a test of each pair. `merits` has a
    row for each data set and a column for each method, and higher is better."""
    (n_sets, k), names = merits.shape, list(methods)
    if n_sets < 2:
        raise InputError(f"A test over data sets needs at least 2 of them, not {n_sets}.")
    if k < 2:
        raise InputError("A test needs at least 2 methods that ran on every data set.")
    ranks = stats.rankdata(-np.round(merits, _DECIMALS), axis=1).mean(axis=0)
    chi_squared = 12 * n_sets / (k * (k + 1)) * float(((ranks - (k + 1) / 2) ** 2).sum())
    pairs = [tuple(sorted(pair, key=ranks.__getitem__)) for pair in combinations(range(k), 2)]
    adjusted = adjusted_p(ranks, n_sets)
    return {
        "n_datasets": n_sets,
        "mean_ranks": dict(zip(names, ranks.tolist(), strict=True)),
        "friedman_chi_squared": chi_squared,
        "friedman_p": float(stats.chi2.sf(chi_squared, k - 1)),
        "procedure": "Bergmann–Hommel" if k <= MOST_PARTITIONED else "Holm",
        "pairs": [
            paired(names[a], names[b], merits[:, a] - merits[:, b]) | {"adjusted_p": float(p)}
            for (a, b), p in zip(pairs, adjusted, strict=True)
        ],
    }


def adjusted_p(ranks: Floats, n_sets: int) -> Floats:
    """Return the adjusted p for each pair of methods, in the order of `combinations`."""
    k = len(ranks)
    first, second = np.triu_indices(k, 1)
    z = np.abs(ranks[first] - ranks[second]) / np.sqrt(k * (k + 1) / (6 * n_sets))
    raw = 2 * stats.norm.sf(z)
    order = np.argsort(raw, kind="stable")
    if k <= MOST_PARTITIONED:
        blocks = np.array(list(_partitions(k)))
        inside = blocks[:, first] == blocks[:, second]
        of_set = inside.sum(axis=1) * np.where(inside, raw, 1).min(axis=1)
        adjusted = np.where(inside, of_set[:, None], 0).max(axis=0)[order]
    else:
        adjusted = raw[order] * np.arange(len(raw), 0, -1)
    # Pairs with the same raw p share one value, whichever of them comes first.
    in_order = np.round(-z[order], _DECIMALS)
    last_equal = np.searchsorted(in_order, in_order, side="right") - 1
    rising: Floats = np.maximum.accumulate(adjusted)[last_equal].clip(max=1)
    return rising[np.argsort(order)]


def _partitions(size: int) -> Iterator[tuple[int, ...]]:
    """Yield every partition of so many items, as each item's block number."""
    if size == 1:
        yield (0,)
        return
    for blocks in _partitions(size - 1):
        yield from ((*blocks, block) for block in range(max(blocks) + 2))
