"""A pipeline's step for models that cannot take the rescaling into their weights."""

from typing import Any, Self

from sklearn.base import BaseEstimator, TransformerMixin

from labeltrace.base.units import choose_units


class UnitStep(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    def fit(self, X: Any, y: Any = None) -> Self:
        self.units_ = choose_units(X)
        return self

    def transform(self, X: Any) -> Any:
        return self.units_.apply(X)
