"""What a user must be told about a fitted model."""

from typing import Any


def warnings_about(fitted_model: Any) -> list[str]:
    """Return a fitted estimator's warnings: no convergence, mere guessing, or a stray value."""
    return list(getattr(fitted_model, "warnings_", ()))  # an older pickle has none
