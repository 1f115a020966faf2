"""Posteriors as bars, with each search's intervals under them."""

import math
from collections.abc import Iterator
from unicodedata import normalize

from labeltrace.base.phrases import counted
from labeltrace.display.intervals.scene import Json
from labeltrace.display.pictures.canvas import (
    BAD,
    FAINT,
    GOOD,
    INK,
    LINE,
    PAPER,
    SOFT,
    Box,
    Canvas,
    Paragraph,
    Style,
    height_of,
    tint,
)
from labeltrace.display.pictures.parts import GAP, KeyEntry, Layout, Options
from labeltrace.display.pictures.text import (
    SMALL_FONT,
    shortened,
    text_width,
    wrapped,
    wraps_whole,
)

_LANE, _AXIS_LINE = 11.0, 8.0
_NUMBERED_GRADE = 17.0
"""The narrowest column that has room for a bar's number."""
_THREE_DECIMALS = 21.0
_WIDEST_GRADE, _LONGEST_UPWARD = 60.0, 70.0
_VALLEY: Style = {"fill": PAPER, "stroke": BAD, "stroke_width": 1}
_DASHED: Style = {"fill": "none", "stroke_width": 0.7, "stroke_dasharray": "2.4 1.6"}


class Board:
    """At a step above 0, every lane stands at that step of its own search."""

    def __init__(self, board: Json, options: Options) -> None:
        self.board, self.options = board, options
        step = options.step or 0
        self.lanes: list[Json] = [] if options.veiled and not step else board["lanes"]
        self.moments: list[Json] = [
            lane["steps"][min(step, len(lane["steps"])) - 1] if step and lane["steps"] else lane
            for lane in self.lanes
        ]
        """For each lane, its step, or else the lane itself."""
        self.shows_results = bool(self.lanes) and not step
        lone = self.moments[0] if step and len(self.lanes) == 1 else {}
        self.price: Json | None = board["price"] if self.shows_results else lone.get("price")
        self.notes: list[str] = board["notes"] if self.shows_results else lone.get("notes", [])
        has_stopped = self.shows_results or (lone.get("refused") and not options.veiled)
        has_greedy = any(lane["name"] == "greedy" for lane in self.lanes)
        valleys = board["valleys"] if has_stopped and has_greedy else {}
        self.valleys = {int(label): grade for label, grade in valleys.items()}

    def layouts(self, width: float) -> Iterator[Layout]:
        """Yield the arrangements that fit this width: first those with level names of grades."""
        grids = [_Cards(self, width, n) for n in range(len(self.board["labels"]), 0, -1)]
        grids.sort(
            key=lambda grid: (not grid.has_all_numbers, grid.is_upward, grid.rows, grid.columns)
        )
        yield from (grid for grid in grids if grid.grade >= _AXIS_LINE or grid.columns == 1)

    def key(self) -> list[KeyEntry]:
        entries = []
        if self.price:
            whose = " at the optimum" if self.shows_results else ""
            meaning = f"the price of a grade{whose}, {self.price['text']}"
            entries.append(KeyEntry(meaning, _price_symbol))
        if self.board["truth"]:
            entries.append(KeyEntry("the true grade", _truth_symbol))
        if self.valleys:
            entries.append(KeyEntry("the valley that stops greedy search", _valley_symbol))
        if self.shows_results and any(lane["before"] for lane in self.lanes):
            entries.append(KeyEntry("where it was", lambda canvas: _outline_symbol(canvas, INK)))
        if any(moment.get("refused") for moment in self.moments):
            entries.append(KeyEntry("refused", lambda canvas: _outline_symbol(canvas, BAD)))
        if self.lanes:
            meaning = "In brackets: the probability that the true grade is in the interval."
            entries.append(KeyEntry(meaning, sign=r"\([01]"))
        return entries

    def caption(self) -> list[str]:
        if self.shows_results:
            return [*self.board["changes"], self.board["verdict"]]
        sentences = []
        for lane, moment in zip(self.lanes, self.moments, strict=True):
            start = "It would be" if moment.get("refused") else "F ="
            formula = f" {start} {moment['formula']}" if moment.get("formula") else ""
            sentences.append(f"{lane['title']}: {moment.get('sentence', lane['rule'])}{formula}")
        return sentences

    def description(self) -> str:
        return f"Posteriors of {', '.join(self.board['labels'])}"

    def scores(self) -> list[Paragraph]:
        score, lines = normalize("NFKC", self.board["score"]), []
        for lane in self.lanes if self.shows_results else []:
            grades = counted(lane["size"], "grade")
            line = f"{lane['title']}: expected {score} {lane['expected']} with {grades}"
            is_best = lane["optimal"]
            lines.append(
                Paragraph(f"{line}, the best", GOOD, bold=True) if is_best else Paragraph(line)
            )
        return lines


def _price_symbol(canvas: Canvas) -> None:
    canvas.path(-6, 0, "h12", stroke=INK, **_DASHED)


def _truth_symbol(canvas: Canvas) -> None:
    canvas.box(Box(0, 0, 11, 7), fill=INK, rx=2)


def _valley_symbol(canvas: Canvas) -> None:
    canvas.box(Box(0, 0, 9, 6), **_VALLEY)


def _outline_symbol(canvas: Canvas, colour: str) -> None:
    canvas.box(Box(0, 0, 12, 7), rx=2, stroke=colour, **_DASHED)


class _Cards:
    """A card for each label, in rows. The lanes' names stand before each row."""

    def __init__(self, shown: Board, width: float, columns: int) -> None:
        self._shown, self._board, self._width = shown, shown.board, width
        labels, grades = self._board["labels"], self._board["grades"]
        self.columns, self.rows = columns, math.ceil(len(labels) / columns)
        titles = [text_width(lane["title"], SMALL_FONT, bold=True) + GAP for lane in shown.lanes]
        self._gutter = min(max(titles, default=0), 0.3 * width)
        room = (width - self._gutter + 2 * GAP) / columns - 2 * GAP
        self.grade = max(min(room / len(grades), _WIDEST_GRADE), 1)
        self._card = self.grade * len(grades)
        self.has_all_numbers = self.grade >= _NUMBERED_GRADE
        has_third = any(round(p, 2) != round(p, 3) for row in self._board["rows"] for p in row)
        self._decimals = 3 if has_third and self.grade >= _THREE_DECIMALS else 2
        level = self.grade - 2
        self.is_upward = not all(wraps_whole(g, level, SMALL_FONT, 3, bold=False) for g in grades)
        if self.is_upward:
            self._axis = [[shortened(grade, _LONGEST_UPWARD, SMALL_FONT)] for grade in grades]
            self._axis_height = max(text_width(name, SMALL_FONT) for (name,) in self._axis) + 6
        else:
            self._axis = [wrapped(grade, level, SMALL_FONT) for grade in grades]
            self._axis_height = max(map(len, self._axis)) * _AXIS_LINE + 4
        self._head = max(height_of(self._heading(at), self._card) for at in range(len(labels)))
        gap = GAP if self.rows == 1 else 2 * GAP
        self._around = self._head + LINE + self._axis_height + len(shown.lanes) * _LANE + gap
        self._scores = height_of(shown.scores(), width)
        self.least_height = self.rows * (self._around + 30) + self._scores
        self.best_height = (
            self.rows * (self._around + (70 if self.rows == 1 else 42)) + self._scores
        )

    def draw(self, canvas: Canvas, height: float) -> None:
        row_height = (height - self._scores) / self.rows
        plot = row_height - self._around
        used = self._gutter + self.columns * (self._card + 2 * GAP) - 2 * GAP
        left = (self._width - used) / 2 + self._gutter
        for label in range(len(self._board["labels"])):
            row, column = divmod(label, self.columns)
            card = canvas.at(left + column * (self._card + 2 * GAP), row * row_height)
            if row and not column:  # or a title would seem to belong to the intervals above it
                rule = f"h{self._width:.1f}"
                canvas.path(0, row * row_height - GAP / 2, rule, stroke=SOFT, stroke_width=0.4)
            card.write(self._heading(label), self._card)
            floor = card.at(0, self._head + LINE + plot)
            self._bars(floor, label, plot)
            self._grades(floor, label)
            for at, lane in enumerate(self._shown.lanes):
                strip = floor.at(0, self._axis_height + (at + 0.5) * _LANE)
                self._lane(strip, lane, self._shown.moments[at], label)
                if column == 0:
                    title = shortened(
                        lane["title"], self._gutter - GAP + 0.1, SMALL_FONT, bold=True
                    )
                    strip.text(-GAP, 0, title, INK, SMALL_FONT, anchor="end", bold=True)
        canvas.at(0, height - self._scores).write(self._shown.scores(), self._width)

    def _heading(self, label: int) -> list[Paragraph]:
        note = self._shown.notes[label] if self._shown.notes else ""
        return [
            Paragraph(self._board["labels"][label], bold=True),
            Paragraph(note, SOFT, SMALL_FONT),
        ]

    def _bars(self, floor: Canvas, label: int, plot: float) -> None:
        price, row = self._shown.price, self._board["rows"][label]
        scale = plot / max(price["value"] if price else 0, *map(max, self._board["rows"]))
        bars = [
            Box((grade + 0.5) * self.grade, -p * scale / 2, 0.8 * self.grade, p * scale)
            for grade, p in enumerate(row)
        ]
        for grade, bar in enumerate(bars):
            floor.box(
                bar, **_VALLEY if self._shown.valleys.get(label) == grade else {"fill": FAINT}
            )
        floor.path(0, 0, f"h{self._card:.1f}", stroke=SOFT, stroke_width=0.5)
        line = price["value"] * scale if price else -math.inf
        if price:
            floor.path(0, -line, f"h{self._card:.1f}", stroke=INK, **_DASHED)
        for grade in range(len(row)) if self.has_all_numbers else [row.index(max(row))]:
            number, bar = f"{row[grade]:.{self._decimals}f}", bars[grade]
            width = text_width(number, SMALL_FONT)
            x = min(max(bar.x, width / 2), self._card - width / 2)
            is_crossed = bar.height < line < bar.height + SMALL_FONT + 1
            floor.text(x, -(line if is_crossed else bar.height) - 4.5, number, INK, SMALL_FONT)

    def _grades(self, floor: Canvas, label: int) -> None:
        truth = self._board["truth"]
        for grade, lines in enumerate(self._axis):
            x, is_true = (grade + 0.5) * self.grade, bool(truth) and truth[label] == grade
            if is_true:
                mark = Box(x, self._axis_height / 2, self.grade - 0.5, self._axis_height - 2.5)
                floor.box(mark, fill=INK, rx=2, data_state="true")
            ink = PAPER if is_true else SOFT
            for at, line in enumerate(lines):
                if self.is_upward:
                    floor.text(x, 3, line, ink, SMALL_FONT, anchor="end", upward=True)
                else:
                    floor.text(x, 2 + (at + 0.5) * _AXIS_LINE, line, ink, SMALL_FONT)

    def _lane(self, strip: Canvas, lane: Json, moment: Json, label: int) -> None:
        def box_of(interval: list[int]) -> Box:
            count = interval[1] - interval[0] + 1
            return Box((interval[0] + count / 2) * self.grade, 0, count * self.grade, _LANE - 2)

        first, last = held = moment["intervals"][label]
        strip.path(0, 0, f"h{self._card:.1f}", stroke=FAINT, stroke_width=0.3)
        box, colour = box_of(held), lane["colour"]
        strip.box(box, fill=tint(colour, 0.5), stroke=colour, stroke_width=0.7, rx=2)
        before = {int(at): interval for at, interval in lane["before"].items()}
        drawn = [*held]
        if self._shown.shows_results and before.get(label):
            strip.box(box_of(before[label]), rx=2, stroke=INK, **_DASHED)
            drawn += before[label]
        if moment.get("refused") and moment["label"] == label:
            strip.box(box_of(moment["refused"]), rx=2, stroke=BAD, **_DASHED)
            drawn += moment["refused"]
        span, mass = lane["captions"][f"{label} {last - first + 1}"]
        mass = f"({mass})"
        captions = [f"{span} {mass}", span, mass, ""]
        fitting = next(text for text in captions if text_width(text, SMALL_FONT) <= box.width)
        strip.text(box.x, 0, fitting, INK, SMALL_FONT)
        if not fitting.endswith(mass):
            self._beside(strip, mass, min(drawn) * self.grade, (max(drawn) + 1) * self.grade)

    def _beside(self, strip: Canvas, text: str, left: float, right: float) -> None:
        """Write text after a stretch of a lane or else before it, if there is room."""
        width = text_width(text, SMALL_FONT) + 2
        x = right + width / 2 if right + width <= self._card + 2 else left - width / 2
        if x >= width / 2 - 2:
            strip.box(Box(x, 0, width - 1, 1), fill=PAPER)
            strip.text(x, 0, text, INK, SMALL_FONT)
