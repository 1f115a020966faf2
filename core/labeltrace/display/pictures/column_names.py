"""The labels' names above a tree: level if they fit, in turn on two lines if need be, or else
running upward."""

from collections.abc import Sequence
from itertools import pairwise

from labeltrace.display.pictures.canvas import SOFT, Canvas
from labeltrace.display.pictures.text import SMALL_FONT, text_width, wrapped, wraps_whole
from labeltrace.display.trees.panel import Json

_LINE = 1.15 * SMALL_FONT
_MOST_LEVEL_LINES = 3
_LONGEST_UPWARD = 85.0
_MOST_NUMBERED_IN_FULL = 8
_WIDEST_NAME = 1.6
"""In columns. A wider name would stand over its neighbours too."""


class ColumnNames:
    def __init__(self, scene: Json, xs: Sequence[float], width: float) -> None:
        """`xs` holds the middle of each level of the tree, from the root's."""
        self._xs, self._width = xs[1:], width
        self.is_upward = False
        self._lines: dict[int, list[str]] = {}
        """By label."""
        if not scene["words"]:
            full, short = scene["labels"], scene["shortLabels"]
            if len(full) > _MOST_NUMBERED_IN_FULL and short[-1].isdecimal():
                full = short  # at any width, so that the pages of a deck agree
            self._lines = self._level(full) or self._level(short)
            if not self._lines:
                self.is_upward, self._lines = True, self._upward(scene)
        if self.is_upward:
            lines = (line for name in self._lines.values() for line in name)
            self.height = max(text_width(line, SMALL_FONT) for line in lines) + 3
        else:
            self.height = max(map(len, self._lines.values()), default=0) * _LINE + 1

    def draw(self, canvas: Canvas) -> None:
        for label, lines in self._lines.items():
            for at, line in enumerate(lines):
                if self.is_upward:
                    x = self._xs[label] + (at - (len(lines) - 1) / 2) * _LINE
                    y = self.height - 1
                    canvas.text(x, y, line, SOFT, SMALL_FONT, anchor="start", upward=True)
                else:
                    y = self.height - (len(lines) - at - 0.5) * _LINE
                    canvas.text(self._middle(label, lines), y, line, SOFT, SMALL_FONT, bold=True)

    def _middle(self, label: int, lines: list[str]) -> float:
        return min(self._xs[label], self._width - _half_width(lines))

    def _level(self, names: Sequence[str]) -> dict[int, list[str]]:
        """Return the names in the fewest level lines that keep them apart, or nothing."""
        column = self._width / len(names)
        for room in (_WIDEST_NAME * column, 1.3 * column, column, 0.8 * column, 0.65 * column):
            if not all(
                wraps_whole(name, room, SMALL_FONT, _MOST_LEVEL_LINES, bold=True) for name in names
            ):
                break
            lines = [wrapped(name, room, SMALL_FONT, bold=True) for name in names]
            if self._are_apart(dict(enumerate(lines))):
                return dict(enumerate(lines))
        if not names[-1].isdecimal() and 2 * _half_width(names) > _WIDEST_NAME * column:
            return {}
        staggered = {at: [name] if at % 2 else [name, ""] for at, name in enumerate(names)}
        rows = [{at: name for at, name in staggered.items() if at % 2 == row} for row in (0, 1)]
        return staggered if all(map(self._are_apart, rows)) else {}

    def _are_apart(self, names: dict[int, list[str]]) -> bool:
        spans = [(self._middle(at, lines), _half_width(lines)) for at, lines in names.items()]
        return all(a[0] + a[1] + 2.5 <= b[0] - b[1] for a, b in pairwise([(-2.5, 0), *spans]))

    def _upward(self, scene: Json) -> dict[int, list[str]]:
        """Return the names that have room, those in an answer first."""
        column = min((b - a for a, b in pairwise(self._xs)), default=self._width)
        most_lines = min(max(int((column - 2) / _LINE), 1), 3)
        shown: dict[int, list[str]] = {}
        tags, quiet = scene["tags"], set(scene["quiet"])
        for label in sorted(range(len(self._xs)), key=lambda at: (at not in tags, at in quiet)):
            if all(abs(self._xs[label] - self._xs[other]) >= _LINE for other in shown):
                name = scene["shortLabels"][label]
                shown[label] = wrapped(name, _LONGEST_UPWARD, SMALL_FONT, most_lines=most_lines)
        return shown


def _half_width(lines: Sequence[str]) -> float:
    return max((text_width(line, SMALL_FONT, bold=True) for line in lines), default=0) / 2
