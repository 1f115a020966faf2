"""Turns a drawn digit into pixels, as the sample's own were made: the drawing is scaled to fill
32 × 32 dots, and each pixel is the share of ink in a block of 4 × 4."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from labeltrace.data.samples.digits import IMAGE_SIDE

Stroke = Sequence[tuple[int, int]]  # points, as x and then y from the top left

_BLOCK = 4
_DOTS = IMAGE_SIDE * _BLOCK
_PEN_RADIUS = 2.9
_WIDEST = 20  # in dots, both as in the sample's images


def drawn_pixels(strokes: Sequence[Stroke]) -> NDArray[np.float64]:
    """Return 8 × 8 pixels. Where a digit stands and how large it is makes no difference."""
    lines = [np.array(stroke, dtype=float) for stroke in strokes if stroke]
    if not lines:
        return np.zeros((IMAGE_SIDE, IMAGE_SIDE))
    points = np.vstack(lines)
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    width, height = np.maximum(np.ptp(points, axis=0), 1)
    upright = (_DOTS - 2 * _PEN_RADIUS) / max(height, width / 2)
    scale = np.array([min(upright, (_WIDEST - 2 * _PEN_RADIUS) / width), upright])
    dots = np.dstack(np.meshgrid(*[np.arange(_DOTS) + 0.5] * 2)).reshape(-1, 2)
    is_inked = np.zeros(len(dots), dtype=bool)
    for line in lines:
        placed = (line - middle) * scale + _DOTS / 2
        for start, end in pairwise([placed[0], *placed]):
            is_inked |= _distances(dots, start, end) <= _PEN_RADIUS
    blocks = is_inked.reshape(IMAGE_SIDE, _BLOCK, IMAGE_SIDE, _BLOCK)
    return np.asarray(blocks.mean(axis=(1, 3)))


def _distances(
    dots: NDArray[np.float64], start: NDArray[np.float64], end: NDArray[np.float64]
) -> NDArray[np.float64]:
    way = end - start
    along = np.clip((dots - start) @ way / max(float(way @ way), 1e-9), 0, 1)
    return np.asarray(np.hypot(*(dots - start - along[:, None] * way).T))
