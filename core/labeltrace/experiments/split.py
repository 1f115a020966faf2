"""The split behind every held-out row that the pages show."""

import numpy as np
from numpy.typing import NDArray

SEED = 0


def hold_out_a_third(n_rows: int, third: int = 0) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Return the training rows, and the held-out rows in their original order. Every row is held
    out by one of the thirds 0, 1 and 2."""
    parts = _thirds(n_rows)
    held_out = parts.pop(third)
    return np.concatenate(parts), np.sort(held_out)


def where_held_out(n_rows: int, place: int) -> tuple[int, int]:
    """Return the third that holds this row out, and the row's place among its rows."""
    third, rows = next((at, rows) for at, rows in enumerate(_thirds(n_rows)) if place in rows)
    return third, int((rows < place).sum())


def _thirds(n_rows: int) -> list[NDArray[np.int64]]:
    size = n_rows // 3
    return np.split(np.random.default_rng(SEED).permutation(n_rows), [size, 2 * size])
