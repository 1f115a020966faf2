"""Writes each point's name beside it, where it covers no other name, point or line."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from labeltrace.display.look import Figure

Point = tuple[float, float]
_FONT, _LINE, _MARK = 16, 24, 11.0
_ARROW = {"arrowhead": 0, "arrowwidth": 1, "arrowcolor": "#8C8C8C", "standoff": 7}
ABOVE_OR_BELOW = [(0, side * (30 + _LINE * lane)) for lane in range(6) for side in (-1, 1)]
TO_THE_RIGHT = [(52, side * _LINE * lane) for lane in range(5) for side in (-1, 1)]
AROUND = [
    (dx * reach, dy * reach)
    for reach in (1, 1.6, 2.4, 3.4)
    for dx, dy in ((0, -30), (44, -26), (-44, -26), (56, 0), (-56, 0), (-44, 26), (44, 26), (0, 30))
]
_DOTS_ON_A_LINE = 40


def point_labels(
    named: Sequence[tuple[str, Point]],
    corners: tuple[Point, Point],
    pixels: Point,
    offsets: Sequence[Point],
    lines: Sequence[Sequence[Point]] = (),
) -> list[Figure]:
    """Return Plotly annotations. Points are in the axes' units; `pixels` is the least plot size.
    Names also keep clear of the `lines` and of their points."""
    (left, bottom), (right, top) = corners

    def spot(x: float, y: float) -> Point:
        return pixels[0] * (x - left) / (right - left), pixels[1] * (top - y) / (top - bottom)

    spots = [spot(*point) for _, point in named]
    marks = [*spots, *(spot(*point) for line in lines for point in line)]
    taken = [(x, y, _MARK, _MARK) for x, y in marks]
    for start, end in (ends for line in lines for ends in pairwise(line)):
        taken += [(*spot(*dot), 0, 0) for dot in np.linspace(start, end, _DOTS_ON_A_LINE)]
    labels = []
    for (x, y), (name, point) in sorted(zip(spots, named, strict=True)):
        half = 0.27 * _FONT * len(name) + 3

        def faults(offset: Point, x: float = x, y: float = y, half: float = half) -> int:
            at = x + offset[0], y + offset[1]
            hits = (
                abs(at[0] - a) < half + w and abs(at[1] - b) < _LINE / 2 + h for a, b, w, h in taken
            )
            inside = _MARK <= at[1] <= pixels[1] - _MARK and half <= at[0] <= pixels[0] - half
            return sum(hits) + (0 if inside else _DOTS_ON_A_LINE)

        dx, dy = min(offsets, key=faults)
        taken.append((x + dx, y + dy, half, _LINE / 2))
        label = {"x": point[0], "y": point[1], "text": name, "font": {"size": _FONT}}
        labels.append({**label, "ax": dx, "ay": dy, **_ARROW})
    return labels
