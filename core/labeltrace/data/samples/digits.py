"""Handwritten digits, with the seven segments of a display as their labels."""

from collections.abc import Collection

import numpy as np

from labeltrace.data.columns.dataset import Dataset

SEGMENTS = ("top", "top right", "low right", "bottom", "low left", "top left", "middle")
IMAGE_SIDE = 8

_LIT = (
    "1111110",
    "0110000",
    "1101101",
    "1111001",
    "0110011",
    "1011011",
    "1011111",
    "1110000",
    "1111111",
    "1111011",
)
"""For each digit, which of `SEGMENTS` are on."""


PIXEL_NAMES = tuple(
    f"pixel in row {row + 1}, column {column + 1}"
    for row in range(IMAGE_SIDE)
    for column in range(IMAGE_SIDE)
)


def digit_shown(lit: Collection[str]) -> int | None:
    """Return the digit that these segments make, if any."""
    pattern = "".join(str(int(segment in lit)) for segment in SEGMENTS)
    return _LIT.index(pattern) if pattern in _LIT else None


def load_digit_segments() -> Dataset:
    """Load the digits. Pixels run from 0 to 1, row by row, so the top half comes first."""
    from sklearn.datasets import load_digits

    digits = load_digits()
    segments = np.array([[int(lit) for lit in pattern] for pattern in _LIT])
    return Dataset(
        "digits",
        digits.data / 16,
        segments[digits.target],
        tuple(digits.feature_names),
        SEGMENTS,
        "Digits: Alpaydin 1998 (UCI), as shipped with scikit-learn.",
    )
