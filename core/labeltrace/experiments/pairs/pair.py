"""The figures of a comparison of two searches."""

from typing import Literal

from pydantic import BaseModel


class Contest(BaseModel):
    """The figures under one order of the labels. For grades, read "has the higher true F₁" for
    "is the only one right", and "has the higher expected F₁" for "is more probable"."""

    labels: tuple[str, ...]
    rows: int
    agree: int
    first_more_probable: int
    second_more_probable: int
    first_only_right: int
    second_only_right: int
    first_score: float
    """The share of the rows that are wholly right; for grades, the mean F₁."""
    second_score: float
    difference: float
    """The second's score less the first's."""
    interval: tuple[float, float] | None
    """None for grades, where too few rows differ."""
    p: float
    first_cost: float
    """The mean for a row."""
    second_cost: float


class Pair(Contest):
    """The figures with the labels in the data's order, and those under any other orders."""

    study: Literal["chains", "grades"]
    first: str
    second: str
    cost_unit: str
    partings: dict[str, int]
    """By label, the rows on which it is the first that they answer differently."""
    orders: tuple[Contest, ...] = ()
