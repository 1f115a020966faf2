"""Puts a scene on a page, with its title, key and caption.

A figure has the width that was asked for, and text of 7 and 8 points. A slide is laid out on the
narrowest page of 16 by 9 that holds it, and then enlarged.
"""

import re
from itertools import count
from numbers import Real

from labeltrace.base.errors import InputError, quote
from labeltrace.display.pictures.board import Board
from labeltrace.display.pictures.canvas import (
    ACCENT,
    FAINT,
    INK,
    SOFT,
    Box,
    Canvas,
    Paragraph,
    height_of,
    tint,
)
from labeltrace.display.pictures.parts import GAP, Layout, Options, draw_key
from labeltrace.display.pictures.text import FONT
from labeltrace.display.pictures.tree_panels import TreePanels, last_tree_step
from labeltrace.display.trees.panel import Json

NARROWEST_CM, WIDEST_CM = 6, 100
SLIDE_WIDTH = 960
"""In points, as a slide program's."""
_POINTS_PER_CM = 72 / 2.54
_TALLEST_FIGURE = 22 * _POINTS_PER_CM
_NARROWEST_SLIDE, _SLIDE_GROWTH = 400, 1.08
_WIDEST_NUMBERED_SLIDE, _WIDEST_QUESTION_SLIDE = 600, 900
"""Beyond these, text is too small to be worth having every number."""
_HANDWRITING = 36.0


def last_step(scene: Json, *, by_evaluations: bool = False) -> int:
    """Return the step at which the longest search of a scene ends."""
    if "lanes" in scene:
        return max(len(lane["steps"]) for lane in scene["lanes"])
    return last_tree_step(scene, by_evaluations=by_evaluations)


def draw_picture(scene: Json, options: Options) -> str:
    """Return a scene of trees or of intervals as SVG."""
    content = Board(scene, options) if "lanes" in scene else TreePanels(scene, options)
    if options.width_cm is None:
        return _slide(scene, content)
    page = _Page(scene, content, figure_width(options.width_cm), margin=2)
    layouts = list(content.layouts(page.inside))
    room = max(_TALLEST_FIGURE, page.inside) - page.around
    fitting = (each for each in layouts if options.needs_numbers or each.best_height <= room)
    layout = next(fitting, None) or min(layouts, key=lambda each: each.best_height)
    height = max(min(layout.best_height, room), layout.least_height)
    return page.svg(layout, height + page.around, scale=1)


def figure_width(width_cm: float) -> float:
    """Return the width in points, or raise `InputError` if no figure is so wide."""
    if not (isinstance(width_cm, Real) and NARROWEST_CM <= width_cm <= WIDEST_CM):
        raise InputError(
            f"A figure is {NARROWEST_CM} to {WIDEST_CM} cm wide, not {quote(width_cm)}."
        )
    return width_cm * _POINTS_PER_CM


def text_slide(options: Options) -> str:
    """Return a slide of the title, question and answer alone, as large as they fit."""
    paragraphs = [
        Paragraph(options.title, SOFT, bold=True),
        *(Paragraph(line, INK, 1.7 * FONT) for line in options.question.splitlines()),
        *(Paragraph(line, ACCENT, 1.3 * FONT) for line in options.answer.splitlines()),
    ]
    width: float = _NARROWEST_SLIDE
    while (spare := width * 9 / 16 - height_of(paragraphs, 0.8 * width)) < 2 * GAP:
        width *= _SLIDE_GROWTH
    canvas = Canvas()
    canvas.at(0.1 * width, spare / 2).write(paragraphs, 0.8 * width)
    return canvas.svg(width, width * 9 / 16, options.title, SLIDE_WIDTH / width)


def _slide(scene: Json, content: Board | TreePanels) -> str:
    is_worked_by_hand = content.options.needs_numbers and not scene.get("sparse")
    widest = _WIDEST_QUESTION_SLIDE if is_worked_by_hand else _WIDEST_NUMBERED_SLIDE
    fallback: tuple[_Page, Layout] | None = None
    for width in (_NARROWEST_SLIDE * _SLIDE_GROWTH**n for n in count()):
        if fallback and width > widest:
            break
        page = _Page(scene, content, width, margin=width / 50)
        room = width * 9 / 16 - page.around
        layout = next((x for x in content.layouts(page.inside) if x.least_height <= room), None)
        if layout and layout.has_all_numbers:
            return page.svg(layout, width * 9 / 16, SLIDE_WIDTH / width)
        if layout and not fallback:
            fallback = page, layout
    assert fallback
    page, layout = fallback
    return page.svg(layout, page.width * 9 / 16, SLIDE_WIDTH / page.width)


class _Page:
    def __init__(
        self, scene: Json, content: Board | TreePanels, width: float, margin: float
    ) -> None:
        options = content.options
        self.width, self.inside, self._margin = width, width - 2 * margin, margin
        self._title = options.title or content.description()
        self._handwriting = scene.get("handwriting")
        self._indent = _HANDWRITING + GAP if self._handwriting else 0
        self._header = [
            Paragraph(options.title, INK, 1.25 * FONT, bold=True),
            Paragraph(scene["text"] and f"“{scene['text']}”", SOFT),
            *(Paragraph(line, INK, 1.15 * FONT) for line in options.question.splitlines()),
            *(Paragraph(line, ACCENT, 1.15 * FONT) for line in options.answer.splitlines()),
        ]
        self._top = max(height_of(self._header, self.inside - self._indent), self._indent - GAP)
        self._top += GAP if self._top else 0
        self._key = content.key()
        self._key_height = draw_key(Canvas(), self._key, self.inside) + 2
        self._caption = list(map(Paragraph, content.caption())) if options.caption else []
        self._bottom = self._key_height + height_of(self._caption, self.inside) + 2
        self.around = self._top + self._bottom + 2 * margin
        """The height of all but the layout."""

    def svg(self, layout: Layout, height: float, scale: float) -> str:
        canvas = Canvas().at(self._margin, self._margin)
        if self._handwriting:
            _draw_handwriting(canvas, self._handwriting)
        canvas.at(self._indent, 0).write(self._header, self.inside - self._indent)
        layout.draw(canvas.at(0, self._top), height - self.around)
        below = canvas.at(0, self._top + height - self.around + 2)
        written = "\n".join(canvas.root.itertext())
        key = [entry for entry in self._key if re.search(entry.sign, written)]
        below.at(0, draw_key(below, key, self.inside) + 2).write(self._caption, self.inside)
        return canvas.svg(self.width, height, self._title, scale)


def _draw_handwriting(canvas: Canvas, handwriting: Json) -> None:
    """Draw the digit, faint in the rows that the model does not see."""
    pixel = _HANDWRITING / len(handwriting["pixels"])
    for row, inks in enumerate(handwriting["pixels"]):
        colour = INK if row < handwriting["rowsSeen"] else FAINT
        for column, ink in enumerate(inks):
            box = Box((column + 0.5) * pixel, (row + 0.5) * pixel, pixel, pixel)
            canvas.box(box, fill=tint(colour, min(max(ink, 0.06), 1)))
