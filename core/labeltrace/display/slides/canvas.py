"""An SVG drawing whose text is real text."""

import textwrap
from typing import NamedTuple
from xml.etree import ElementTree

from labeltrace.base.phrases import printable

WIDTH, MARGIN = 1600, 40
FONT = 26
LINE = 1.3 * FONT
INK, SOFT, FAINT, WASH, PAPER = "#1d2330", "#585c66", "#c9cacd", "#f1f2f3", "#ffffff"
ACCENT, BAD = "#0b63b6", "#b83d00"

_HEIGHT = WIDTH * 9 // 16
_LETTER = 0.58
"""In ems. No font is measured, so this errs on the wide side."""
_FONTS = "Arial, Helvetica, Liberation Sans, DejaVu Sans, sans-serif"


class Box(NamedTuple):
    """A rectangle, placed by its centre."""

    x: float
    y: float
    width: float
    height: float

    def meets(self, other: "Box") -> bool:
        return (
            abs(self.x - other.x) < (self.width + other.width) / 2
            and abs(self.y - other.y) < (self.height + other.height) / 2
        )


def text_width(text: str, size: float = FONT) -> float:
    return _LETTER * size * len(text)


def wrapped(text: str, width: float, most_lines: int | None = None) -> list[str]:
    letters = max(int(width / text_width("0")), 2)
    lines = textwrap.wrap(text, letters)
    if most_lines and len(lines) > most_lines:
        last = " ".join(lines[most_lines - 1 :])[: letters - 1]
        return [*lines[: most_lines - 1], f"{last}…"]
    return lines


class Canvas:
    def __init__(self, title: str, aside: str = "") -> None:
        self._root = ElementTree.Element("svg", xmlns="http://www.w3.org/2000/svg", role="img")
        self.add("title").text = printable(title)
        self._paper = self.add("rect", fill=PAPER)
        room = WIDTH - 2 * MARGIN
        heading = "".join(wrapped(title, room / 1.4 * (0.55 if aside else 1), 1))
        self.text(MARGIN, 48, heading, size=1.4 * FONT, anchor="start", bold=True)
        self.text(WIDTH - MARGIN, 48, "".join(wrapped(aside, 0.4 * room, 1)), SOFT, anchor="end")

    def add(self, tag: str, **attributes: str | float) -> ElementTree.Element:
        written = {
            name.replace("_", "-"): value if isinstance(value, str) else f"{round(value, 2):g}"
            for name, value in attributes.items()
        }
        return ElementTree.SubElement(self._root, tag, written)

    def box(self, box: Box, **style: str | float) -> None:
        left, top = box.x - box.width / 2, box.y - box.height / 2
        self.add("rect", x=left, y=top, width=box.width, height=box.height, **style)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        colour: str = INK,
        *,
        size: float = FONT,
        anchor: str = "middle",
        bold: bool = False,
    ) -> None:
        """Draw text with its middle at `y`. Not every slide program knows dominant-baseline."""
        if text:
            style = {"text_anchor": anchor, "font_weight": "bold" if bold else "normal"}
            element = self.add("text", x=x, y=y + 0.35 * size, fill=colour, font_size=size, **style)
            element.text = printable(text)

    def paragraph(self, top: float, text: str) -> float:
        """Draw wrapped text, and return the y at which it ends."""
        lines = wrapped(text, 1.15 * (WIDTH - 2 * MARGIN))  # prose is narrower than digits
        for at, line in enumerate(lines):
            self.text(MARGIN, top + (at + 0.5) * LINE, line, anchor="start")
        return top + len(lines) * LINE

    def svg(self, bottom: float) -> str:
        """Return the drawing as a slide of 16 by 9. A taller one shrinks to fit."""
        height = max(bottom + MARGIN / 2, _HEIGHT)
        width = height * WIDTH / _HEIGHT
        frame = {"x": f"{(WIDTH - width) / 2:g}", "y": "0", "width": f"{width:g}"}
        frame["height"] = f"{height:g}"
        self._paper.attrib |= frame
        size = {"width": str(WIDTH), "height": str(_HEIGHT), "viewBox": " ".join(frame.values())}
        self._root.attrib |= size | {"font-family": _FONTS}
        return ElementTree.tostring(self._root, encoding="unicode")
