"""Refuses a pipeline that cannot be a link of a chain."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.feature_selection import SelectorMixin
from sklearn.pipeline import Pipeline

from labeltrace.base.errors import InputError
from labeltrace.chains.trees.rows import link_input

_MOST_TRIED_PREFIXES = 50
_CURE = (
    "A chain gives each classifier an array: the features, then the earlier labels. Select "
    'features by position, from 0, and keep the other columns, as remainder="passthrough" does.'
)


@contextmanager
def explaining_column_names() -> Iterator[None]:
    """Raise `InputError` with the cure if a model wants a data frame."""
    try:
        yield
    except ValueError as error:
        if "dataframe" not in str(error).lower():
            raise
        raise InputError(
            f"The model selects columns by name, and they have none. {_CURE}"
        ) from error


def check_keeps_labels(link: Any, features: Any, earlier: Any) -> None:
    """Raise `InputError` if a step of a fitted pipeline gives the same whatever the `earlier`
    labels are. A step that selects columns by their merit may drop them."""
    link = getattr(link, "best_estimator_", link)
    if not isinstance(link, Pipeline) or not (earlier != earlier[0]).any():
        return
    prefixes = np.unique(earlier, axis=0)[-_MOST_TRIED_PREFIXES:]
    inputs = link_input(features[[0] * len(prefixes)], prefixes)
    for step in (step for _, step in link.steps[:-1] if hasattr(step, "transform")):
        if isinstance(step, SelectorMixin):
            return
        inputs = step.transform(inputs)
        cells = inputs.toarray() if sparse.issparse(inputs) else np.asarray(inputs)
        if ((cells == cells[0]) | (cells != cells)).all():  # NaN differs from itself
            raise InputError(
                f"The model's {type(step).__name__} drops the earlier labels, so there would be "
                f"no chain. {_CURE}"
            )
