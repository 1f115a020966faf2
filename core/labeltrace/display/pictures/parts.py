"""What the pictures of trees and of intervals have in common."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from labeltrace.display.pictures.canvas import LINE, SOFT, Canvas
from labeltrace.display.pictures.text import SMALL_FONT, text_width, wrapped

GAP = 5.0
_SYMBOL_WIDTH = 17.0


@dataclass(frozen=True, kw_only=True)
class Options:
    """What a picture shows of a scene, and at what size."""

    step: int | None = None
    """None for the results. A search with fewer steps stands at its last."""
    by_evaluations: bool = False
    """Whether `step` counts calls of the model, and not nodes."""
    miss: int = 0
    """The panel that explains its miss, counted from 1."""
    veiled: bool = False
    """Leave out what the searches have not worked out, for a question."""
    needs_numbers: bool = False
    """Keep every number, even if that makes a figure tall or a slide's text small."""
    blank: bool = False
    """Draw a tree with only its edges' probabilities and its nodes' codes, for a worksheet."""
    is_in_series: bool = False
    """Leave room for any step's words, so that the trees stay in place from picture to picture."""
    width_cm: float | None = None
    """None for a slide of 16 by 9."""
    title: str = ""
    question: str = ""
    answer: str = ""
    caption: bool = True
    """Whether to write the steps' sentences and the verdict."""


class Layout(Protocol):
    """One way to arrange a scene at a given width."""

    least_height: float
    best_height: float
    has_all_numbers: bool

    def draw(self, canvas: Canvas, height: float) -> None: ...


class KeyEntry(NamedTuple):
    meaning: str
    draw_symbol: Callable[[Canvas], None] | None = None
    """Draws it around the origin."""
    sign: str = ""
    """A pattern. If no text in the picture has it, the entry is left out."""


def draw_key(canvas: Canvas, entries: Sequence[KeyEntry], width: float) -> float:
    """Draw the key in as many lines as it needs, and return its height."""
    x, y = 0.0, LINE / 2 + 1
    for meaning, draw_symbol, _ in entries:
        indent = _SYMBOL_WIDTH if draw_symbol else 0
        for line in wrapped(meaning, width - indent, SMALL_FONT):
            length = indent + text_width(line, SMALL_FONT)
            if x and x + length > width:
                x, y = 0, y + LINE
            if draw_symbol:
                draw_symbol(canvas.at(x + _SYMBOL_WIDTH / 2 - 1, y))
            canvas.text(x + indent, y, line, SOFT, SMALL_FONT, anchor="start")
            x, draw_symbol = x + length + 1.6 * GAP, None
    return y + LINE / 2 if entries else 0
