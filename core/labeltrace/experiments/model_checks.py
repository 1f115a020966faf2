"""What a user must be told about a fitted model."""

from typing import Any


def warnings_about(fitted_model: Any) -> list[str]:
    """Plain sentences, if a `ProbabilisticChain` or an `IntervalClassifier` did not converge, is
    no better than guessing on its training rows, or met a stray value."""
    return list(getattr(fitted_model, "warnings_", ()))  # an older pickle has none
