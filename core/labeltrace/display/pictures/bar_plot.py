"""The panels that have bars in place of a tree: each label alone, and a histogram of draws."""

from collections.abc import Sequence
from typing import NamedTuple

from labeltrace.display.pictures.canvas import FAINT, INK, WASH, Box, Canvas
from labeltrace.display.pictures.text import SMALL_FONT, shortened, text_width
from labeltrace.display.trees.panel import Json

_MOST_LABELS = 16
_TALLEST_ROW, _GAP = 20.0, 3.0


class Bar(NamedTuple):
    name: str
    share: float
    """Of the full length."""
    number: str
    colour: str
    expected: float | None = None
    """The share at which a line crosses it."""


def label_bars(panel: Json, labels: Sequence[str], *, is_decided: bool) -> list[Bar]:
    """Return what classifiers without a chain say about the likeliest labels."""
    alone = panel["alone"]
    likeliest = sorted(range(len(labels)), key=lambda at: -alone["shares"][at])[:_MOST_LABELS]
    return [
        Bar(
            labels[at],
            alone["shares"][at],
            alone["numbers"][at],
            panel["colour"] if is_decided and alone["code"][at] == "1" else FAINT,
        )
        for at in sorted(likeliest)
    ]


def histogram_bars(panel: Json, stage: int) -> list[Bar]:
    """Return the answers that have been drawn by this stage, each at its final place."""
    bars, totals = panel["histogram"]["bars"], panel["histogram"]["totals"]
    longest = max(max(bar["counts"][-1], bar["expected"]) for bar in bars)
    return [
        Bar(
            bar["name"] if count else "",
            count / longest,
            f"{count:,}" if count else "",
            panel["colour"],
            bar["expected"] / longest * totals[stage] / totals[-1] if count else None,
        )
        for bar in bars
        for count in [bar["counts"][stage]]
    ]


def draw_bars(canvas: Canvas, bars: Sequence[Bar], width: float, height: float) -> None:
    names = min(max(text_width(bar.name) for bar in bars) + 1, 0.6 * width)
    numbers = max(text_width(bar.number, SMALL_FONT) for bar in bars)
    left, row = names + _GAP, min(height / len(bars), _TALLEST_ROW)
    full, thickness = width - left - numbers - _GAP, 0.65 * row
    for at, bar in enumerate(bars):
        y, length = (at + 0.5) * row, full * bar.share
        canvas.text(names, y, shortened(bar.name, names), anchor="end")
        canvas.box(Box(left + full / 2, y, full, thickness), fill=WASH)
        canvas.box(Box(left + length / 2, y, length, thickness), fill=bar.colour)
        if bar.expected is not None:
            canvas.box(Box(left + full * bar.expected, y, 1, thickness + 2), fill=INK)
        canvas.text(left + full + _GAP, y, bar.number, INK, SMALL_FONT, anchor="start")
