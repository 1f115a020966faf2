"""Checks what `ProbabilisticChain` is given."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.utils import check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_array

from labeltrace.base.errors import InputError, quote
from labeltrace.base.names import checked_names, default_names


def read_labels(Y: Any, names: Any, n_rows: int) -> tuple[NDArray[np.int64], tuple[str, ...]]:
    if names is None and hasattr(Y, "columns"):
        names = [str(column) for column in Y.columns]
    if hasattr(Y, "isna") and Y.isna().to_numpy().any():
        Y = Y.astype(object).where(Y.notna(), np.nan)  # pandas' NA cannot be compared
    values = Y.toarray() if sparse.issparse(Y) else np.asarray(Y)
    if values.ndim != 2 or values.shape[0] != n_rows or values.shape[1] == 0:
        raise InputError(f"Y must have shape ({n_rows}, labels) to match X, not {values.shape}.")
    labels = default_names(values.shape[1]) if names is None else checked_names(names)
    if len(labels) != values.shape[1]:
        raise InputError(f"Y has {values.shape[1]} columns, but {len(labels)} names are given.")
    for row, column in np.argwhere((values != 0) & (values != 1))[:1]:
        not_text = ", not text" if isinstance(values[row, column], str) else ""
        raise InputError(
            f"Label column {column} ({quote(labels[column])}) holds "
            f"{quote(values[row, column])} in row {row}. Labels must be the numbers 0 and 1"
            f"{not_text}."
        )
    return values.astype(np.int64), labels


def in_order_of(Y: Any, names: tuple[str, ...]) -> Any:
    """Return Y with its named columns in the order of `names`, if the labels were given names."""
    named = getattr(Y, "columns", getattr(Y, "index", None)) if hasattr(Y, "iloc") else None
    given = [] if named is None else list(named)
    if not any(isinstance(name, str) for name in given):
        return Y
    if sorted(map(str, given)) == sorted(names):
        return Y[sorted(given, key=lambda name: names.index(str(name)))]
    if names != default_names(len(names)) and Y.ndim == 2:
        raise InputError(
            f"Y has the columns {quote(given)}, but the labels are {quote(list(names))}."
        )
    return Y


def single_label(y: Any) -> tuple[Any, Any]:
    """Return the classes of a one-dimensional y, and y as a column of 0 and 1."""
    y = check_array(y, ensure_2d=False, dtype=None, input_name="y")
    check_classification_targets(y)
    classes, places = np.unique(y, return_inverse=True)
    if len(classes) > 2:
        raise InputError(
            f"Only binary classification is supported, and y has {len(classes)} classes. "
            "For several labels, give Y one column of 0 and 1 for each."
        )
    if len(classes) == 1 and classes[0] in (0, 1):
        return np.array([0, 1], classes.dtype), y.astype(int)[:, None]
    return classes, places[:, None]


def chain_order(order: Any, names: tuple[str, ...], random_state: Any) -> NDArray[np.int64]:
    n_labels = len(names)
    if order is None:
        return np.arange(n_labels, dtype=np.int64)
    if isinstance(order, str) and order == "random":
        return np.asarray(check_random_state(random_state).permutation(n_labels), np.int64)
    columns = np.array(order)
    if columns.ndim == 1 and set(columns.tolist()) <= set(names):
        columns = np.array([names.index(name) for name in columns.tolist()])
    if columns.ndim != 1 or columns.dtype.kind not in "iu" or sorted(columns) != [*range(n_labels)]:
        raise InputError(
            f'order must be "random" or list each of the columns 0 to {n_labels - 1} once, '
            f"not {quote(order)}."
        )
    return columns.astype(np.int64)


def refuse_gaps(features: Any, names: Sequence[str] | None, model: str) -> None:
    """Raise `InputError` naming the first value that is NaN or infinite, if there is one."""
    if sparse.issparse(features):
        cells = features.tocoo()
        places = np.column_stack([cells.row, cells.col])[~np.isfinite(cells.data)]
    else:
        places = np.argwhere(~np.isfinite(features))
    for row, column in places[:1]:
        name = "" if names is None else f" ({quote(names[column])})"
        value = "NaN" if np.isnan(features[row, column]) else "inf"
        how = ", as with SimpleImputer" if value == "NaN" else ""
        raise InputError(
            f"Column {column}{name} of X holds {value} in row {row}, which {model} cannot take. "
            f"Replace it first{how}, or use a model that can."
        )


@contextmanager
def naming_gaps(features: Any, names: Sequence[str] | None, model: str) -> Iterator[None]:
    """Let the base model decide whether NaN is allowed, and name the column if it refuses."""
    try:
        yield
    except ValueError as error:
        if any(word in str(error).lower() for word in ("nan", "infinity", "finite", "missing")):
            refuse_gaps(features, names, model)
        raise
