"""Draws the chart of search errors as SVG for print, from its Plotly specification."""

import math
from functools import partial
from html import unescape
from itertools import pairwise

from labeltrace.display.look import Figure
from labeltrace.display.pictures.canvas import FAINT, INK, LINE, SOFT, Canvas
from labeltrace.display.pictures.parts import GAP, KeyEntry, draw_key
from labeltrace.display.pictures.picture import figure_width
from labeltrace.display.pictures.text import SMALL_FONT, text_width
from labeltrace.display.studies.figures import errors_against_calls, round_ticks
from labeltrace.display.studies.point_labels import Point
from labeltrace.experiments.studies.evaluation import Evaluation

_POINTS_PER_PIXEL = 0.5
_LEFT, _EDGE, _BELOW, _LOWEST_PLOT = 30, 3, 2 * LINE + GAP, 130
_SHAPES = {
    "circle": (0, (0.9,) * 24),
    "circle-open": (0, (1,) * 24),
    "square": (45, (1.2,) * 4),
    "diamond": (0, (1.3,) * 4),
    "pentagon": (0, (1,) * 5),
    "triangle-up": (0, (1.1,) * 3),
    "triangle-right": (90, (1.1,) * 3),
    "triangle-down": (180, (1.1,) * 3),
    "triangle-left": (270, (1.1,) * 3),
    "star": (0, (1.3, 0.55) * 5),
    "hexagram": (0, (1.2, 0.7) * 6),
    "x": (0, (0.4, 1.1, 1.1) * 4),
}
"""A polygon's turn in degrees, and its corners' distances from the middle."""


def chart_svg(evaluation: Evaluation, width_cm: float) -> str:
    """Return the chart at this width, with text of 7 and 8 points."""
    width = figure_width(width_cm)
    size = width - _LEFT - _EDGE, max(0.45 * width, _LOWEST_PLOT)
    pixels = size[0] / _POINTS_PER_PIXEL, size[1] / _POINTS_PER_PIXEL
    chart, canvas = errors_against_calls(evaluation, pixels), Canvas()
    plot = _Plot(canvas.at(_LEFT, _EDGE), chart["layout"], size)
    plot.draw_axes()
    for label in chart["layout"]["annotations"]:
        plot.draw_label(label)
    for trace in chart["data"]:
        plot.draw_trace(trace)
    key = [KeyEntry(unescape(each["name"]), partial(_draw_sample, each)) for each in chart["data"]]
    top = _EDGE + size[1] + _BELOW
    height = top + draw_key(canvas.at(_EDGE, top), key, width - 2 * _EDGE) + _EDGE
    return canvas.svg(width, height, "Search errors against model calls", scale=1)


class _Plot:
    def __init__(self, canvas: Canvas, layout: Figure, size: Point) -> None:
        self._canvas, (self._width, self._height) = canvas, size
        self._across, self._up = layout["xaxis"], layout["yaxis"]

    def draw_axes(self) -> None:
        canvas, width, height, free_from = self._canvas, self._width, self._height, -math.inf
        for value in self._across.get("tickvals") or round_ticks(*self._across["range"]):
            x, text = self._spot_of(value, 0)[0], f"{value:,.9g}"
            half = text_width(text, SMALL_FONT) / 2
            if max(free_from + half, 0) <= x <= width - half:
                canvas.path(x, 0, f"v{height:.1f}", stroke=FAINT, stroke_width=0.3)
                canvas.text(x, height + LINE / 2 + 1, text, SOFT, SMALL_FONT)
                free_from = x + half + GAP
        for value in self._up["tickvals"]:
            if (y := self._spot(0, value)[1]) <= height:
                canvas.path(0, y, f"h{width:.1f}", stroke=FAINT, stroke_width=0.3)
                canvas.text(-3, y, f"{value:g}", SOFT, SMALL_FONT, anchor="end")
        canvas.path(0, 0, f"v{height:.1f}h{width:.1f}", stroke=SOFT, stroke_width=0.5)
        canvas.text(width / 2, height + 1.5 * LINE + 1, self._across["title"]["text"])
        canvas.text(LINE / 2 - _LEFT, height / 2, self._up["title"]["text"], upward=True)

    def draw_label(self, label: Figure) -> None:
        x, y = self._spot(label["x"], label["y"])
        dx, dy = _POINTS_PER_PIXEL * label["ax"], _POINTS_PER_PIXEL * label["ay"]
        # The pointer ends at the edge of the text.
        share = 1 - 1 / max(abs(dx) / (text_width(label["text"]) / 2 + 1), abs(dy) / (LINE / 2), 1)
        self._canvas.path(
            x, y, _moves([(0, 0), (share * dx, share * dy)]), stroke=SOFT, stroke_width=0.4
        )
        self._canvas.text(x + dx, y + dy, label["text"], INK)

    def draw_trace(self, trace: Figure) -> None:
        spots = list(map(self._spot_of, trace["x"], trace["y"]))
        _draw_line(self._canvas, trace, spots)
        for spot in spots:
            _draw_marker(self._canvas.at(*spot), trace["marker"])

    def _spot_of(self, x: float, y: float) -> Point:
        return self._spot(math.log10(x) if self._across.get("type") == "log" else x, y)

    def _spot(self, x: float, y: float) -> Point:
        """Return where a point lies. As in Plotly's layout, a logarithmic axis takes exponents."""
        (left, right), (bottom, top) = self._across["range"], self._up["range"]
        return self._width * (x - left) / (right - left), self._height * (top - y) / (top - bottom)


def _draw_sample(trace: Figure, canvas: Canvas) -> None:
    _draw_line(canvas, trace, [(-7, 0), (7, 0)])
    _draw_marker(canvas, trace["marker"] | {"size": min(trace["marker"]["size"], 15)})


def _draw_line(canvas: Canvas, trace: Figure, spots: list[Point]) -> None:
    if line := trace.get("line"):
        dashes = "none" if line["dash"] == "solid" else "3 2"
        canvas.path(*spots[0], _moves(spots), stroke=line["color"], stroke_dasharray=dashes)


def _draw_marker(canvas: Canvas, marker: Figure) -> None:
    (turn, distances), colour = _SHAPES[marker["symbol"]], marker["color"]
    radius, corners = _POINTS_PER_PIXEL * marker["size"] / 2, []
    for at, distance in enumerate(distances):
        angle = math.radians(turn + 360 * at / len(distances))
        corners.append((radius * distance * math.sin(angle), -radius * distance * math.cos(angle)))
    fill = "none" if marker["symbol"].endswith("-open") else colour
    canvas.path(*corners[0], _moves(corners) + "z", fill=fill, stroke=colour, stroke_width=0.5)


def _moves(spots: list[Point]) -> str:
    return "".join(f"l{x - a:.2f} {y - b:.2f}" for (a, b), (x, y) in pairwise(spots))
