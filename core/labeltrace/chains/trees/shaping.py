"""Temperature, top-k and top-p, which reshape a node's edges in that order."""

import math
from dataclasses import dataclass
from numbers import Integral, Real

import numpy as np
from numpy.typing import NDArray

from labeltrace.base.errors import InputError, quote
from labeltrace.base.ties import TOLERANCE
from labeltrace.chains.trees.distribution import Distribution, NotRecordedError


@dataclass(frozen=True)
class Shape:
    temperature: float = 1.0
    top_k: int | None = None
    top_p: float | None = None

    def __post_init__(self) -> None:
        if not (_is_number(self.temperature) and 1e-6 <= self.temperature < math.inf):
            raise InputError(
                f"The temperature must be a number above 0, not {quote(self.temperature)}. "
                "For the likeliest token alone, use top_k=1."
            )
        is_count = isinstance(self.top_k, Integral) and _is_number(self.top_k) and self.top_k >= 1
        if self.top_k is not None and not is_count:
            raise InputError(f"top_k must be a whole number, 1 or more, not {quote(self.top_k)}.")
        if self.top_p is not None and not (_is_number(self.top_p) and 0 < self.top_p <= 1):
            raise InputError(f"top_p must be above 0 and at most 1, not {quote(self.top_p)}.")

    @property
    def changes_nothing(self) -> bool:
        return self.temperature == 1 and self.top_k is None and self.top_p in (None, 1)

    def __str__(self) -> str:
        settings = {"temperature": self.temperature, "top-k": self.top_k, "top-p": self.top_p}
        is_off = {"temperature": self.temperature == 1, "top-p": self.top_p == 1}
        return ", ".join(
            f"{name} {value:g}"
            for name, value in settings.items()
            if value and not is_off.get(name)
        )

    def apply(self, given: Distribution) -> Distribution:
        """Return the tokens that are kept, with edges that sum to 1 again."""
        n_listed = int((given.log_edges >= given.log_unlisted).sum())  # not a rare one, once drawn
        if given.n_unlisted and (self.top_k is None or self.top_k > n_listed):
            raise NotRecordedError(
                f"Only the {n_listed} likeliest tokens were recorded here, and reshaping needs "
                f"them all. Set top-k to {n_listed} or less."
            )
        kept = given.likeliest(self.top_k or n_listed)
        kept = kept[given.log_edges[kept] > -math.inf]
        if self.top_p is not None and self.top_p < 1:
            totals = np.exp(self._log_edges(given, kept)).cumsum()
            kept = kept[: totals.searchsorted(self.top_p - TOLERANCE) + 1]
        kept = np.sort(kept)
        is_whole = len(kept) == len(given.tokens)  # then a vocabulary needs no copy
        tokens = given.tokens if is_whole else [given.tokens[at] for at in kept.tolist()]
        return Distribution(tokens, self._log_edges(given, kept))

    def _log_edges(self, given: Distribution, kept: NDArray[np.intp]) -> NDArray[np.float64]:
        scaled = (given.log_edges[kept] - given.log_edges[kept].max()) / self.temperature
        return np.asarray(scaled - np.log(np.exp(scaled).sum()))


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)
