"""An SVG drawing whose text is real text. Lengths are in points."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from labeltrace.base.phrases import printable
from labeltrace.display.pictures.text import FONT, FONTS, IN_OUR_FONTS, LINE_SPACING, wrapped

# As in web/common/colours.css.
INK, SOFT, FAINT, WASH, PAPER = "#1d2330", "#585c66", "#c9cacd", "#f1f2f3", "#ffffff"
ACCENT, GOOD, BAD, PARKED, MARKER = "#0b63b6", "#00714f", "#b83d00", "#8b3f9e", "#ffd84d"
SIGNATURE = "Drawn by labeltrace"
LINE = LINE_SPACING * FONT
_LEFTWARD = r"[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
_RIGHT_TO_LEFT = re.compile(rf"{_LEFTWARD}(?:[ \d_\u200c-]*{_LEFTWARD})*(?: \d+(?![\d.]))?")
"""A name in Hebrew, Arabic or the like. Unless isolated, it pulls what follows to its left."""

Style = dict[str, str | float]


def tint(colour: str, share: float) -> str:
    """Return a share of the colour mixed with white."""
    channels = bytes.fromhex(colour.removeprefix("#"))
    return "#" + bytes(round(255 - share * (255 - each)) for each in channels).hex()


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


class Paragraph(NamedTuple):
    text: str
    colour: str = INK
    size: float = FONT
    bold: bool = False

    def lines(self, width: float) -> list[str]:
        return wrapped(self.text, width, self.size, bold=self.bold)


def height_of(paragraphs: Sequence[Paragraph], width: float) -> float:
    return sum(len(each.lines(width)) * each.size * LINE_SPACING for each in paragraphs)


@dataclass(frozen=True)
class Canvas:
    root: Element = field(default_factory=lambda: Element("svg"))
    left: float = 0
    top: float = 0

    def at(self, x: float, y: float) -> "Canvas":
        """Return the same drawing with its origin moved."""
        return replace(self, left=self.left + x, top=self.top + y)

    def path(self, x: float, y: float, moves: str, **style: str | float) -> None:
        """Draw relative moves from a point, by default with no fill."""
        start = f"M{self.left + x:.1f} {self.top + y:.1f}"
        self._add("path", {"d": start + moves, "fill": "none", **style})

    def box(self, box: Box, **style: str | float) -> None:
        x, y = self.left + box.x - box.width / 2, self.top + box.y - box.height / 2
        self._add("rect", {"x": x, "y": y, "width": box.width, "height": box.height, **style})

    def text(
        self,
        x: float,
        y: float,
        text: str,
        colour: str = INK,
        size: float = FONT,
        *,
        anchor: str = "middle",
        bold: bool = False,
        upward: bool = False,
    ) -> None:
        """Draw a line of text with its middle at `y` or, if it runs upward, at `x`."""
        if not text:
            return
        x, y = self.left + x, self.top + y
        # Not every slide program knows dominant-baseline.
        style: Style = {"x": x, "y": y + 0.35 * size, "fill": colour, "font_size": size}
        style |= {"text_anchor": anchor, "font_weight": "bold" if bold else "normal"}
        if upward:
            style["transform"] = f"rotate(-90 {x:.1f} {y:.1f})"
        isolated = _RIGHT_TO_LEFT.sub("\u2068\\g<0>\u2069", printable(text))
        self._add("text", style).text = isolated.translate(IN_OUR_FONTS)

    def write(self, paragraphs: Sequence[Paragraph], width: float) -> None:
        """Draw paragraphs downward from the origin."""
        top = 0.0
        for each in paragraphs:
            step = each.size * LINE_SPACING
            for line in each.lines(width):
                y = top + step / 2
                self.text(0, y, line, each.colour, each.size, anchor="start", bold=each.bold)
                top += step

    def svg(self, width: float, height: float, title: str, scale: float) -> str:
        """Return the drawing on white paper of this size, enlarged by `scale`."""
        root = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img")
        root.attrib |= {"width": f"{width * scale:.2f}pt", "height": f"{height * scale:.2f}pt"}
        root.attrib |= {"viewBox": f"0 0 {width:.2f} {height:.2f}", "font-family": FONTS}
        SubElement(root, "title").text = printable(title)
        SubElement(root, "metadata").text = SIGNATURE
        SubElement(root, "rect", width=f"{width:.2f}", height=f"{height:.2f}", fill=PAPER)
        root.extend(self.root)
        return tostring(root, encoding="unicode")

    def _add(self, tag: str, attributes: Style) -> Element:
        written = {
            name.replace("_", "-"): value if isinstance(value, str) else f"{round(value, 2):g}"
            for name, value in attributes.items()
        }
        return SubElement(self.root, tag, written)
