"""Posteriors with their intervals: every search's result, or one step of one search."""

from dataclasses import dataclass
from unicodedata import normalize

from labeltrace.display.intervals.interval_words import amount
from labeltrace.display.intervals.scene import Json
from labeltrace.display.slides.canvas import (
    BAD,
    FAINT,
    LINE,
    MARGIN,
    SOFT,
    WASH,
    WIDTH,
    Box,
    Canvas,
    text_width,
    wrapped,
)

_TOP, _GUTTER, _GAP = 95, 260, 30
_NARROWEST_GRADE = 78
_LANE = 44


def board_slide(board: Json, lane: Json, step: int, *, veiled: bool = False) -> str:
    """Return a step as SVG. Step 0 shows every lane's result or, if `veiled`, only the bars."""
    if step:
        moment = lane["steps"][step - 1]
        canvas = Canvas(f"{lane['title']} ({lane['aside']}), step {step}", board["title"])
        lanes, price = [lane | {"intervals": moment["intervals"]}], moment["price"]
        start = "It would be" if moment["refused"] else "F ="
        sentences = [moment["sentence"]]
        sentences += [f"{start} {moment['formula']}"] if moment["formula"] else []
    else:
        canvas = Canvas(board["title"])
        lanes, price = ([], None) if veiled else (board["lanes"], board["price"])
        scores = "; ".join(f"{each['title']} {each['expected']}" for each in lanes)
        sentences = [f"Expected {normalize('NFKC', board['score'])}: {scores}."] if lanes else []
    if price:
        sentences.append(f"The dashed line is the price of a grade, {price['text']}.")
    bottom = _Cards(canvas, board, lanes, price["value"] if price else None).draw()
    for sentence in sentences:
        bottom = canvas.paragraph(bottom, sentence)
    return canvas.svg(bottom)


@dataclass
class _Cards:
    canvas: Canvas
    board: Json
    lanes: list[Json]
    price: float | None

    def __post_init__(self) -> None:
        grades, count = self.board["grades"], len(self.board["labels"])
        room = WIDTH - 2 * MARGIN - _GUTTER + _GAP
        longest = max(text_width(word) + 1 for grade in grades for word in grade.split() or [""])
        narrowest = len(grades) * max(longest, _NARROWEST_GRADE) + _GAP
        self._columns = max(min(int(room // narrowest), count), 1)
        self._grade = (room / self._columns - _GAP) / len(grades)
        self._names = [wrapped(grade, self._grade, 3) for grade in grades]
        self._plot = 340 if count == self._columns else 130
        self._tallest = max(self.board["price"]["value"], *map(max, self.board["rows"]))
        self._axis = max(map(len, self._names)) * LINE + 10

    def draw(self) -> float:
        """Draw the cards, and return the y at which they end."""
        height = 2.3 * LINE + self._plot + self._axis + len(self.lanes) * _LANE + _GAP
        for label in range(len(self.board["labels"])):
            row, column = divmod(label, self._columns)
            left = MARGIN + _GUTTER + column * (self._grade * len(self._names) + _GAP)
            floor = _TOP + row * height + 2.3 * LINE + self._plot
            self._bars(label, left, floor)
            for at, lane in enumerate(self.lanes):
                y = floor + self._axis + (at + 0.5) * _LANE
                self._lane(lane, label, left, y)
                if column == 0:
                    self.canvas.text(left - 15, y, lane["title"], anchor="end")
        return _TOP + (row + 1) * height

    def _bars(self, label: int, left: float, floor: float) -> None:
        canvas = self.canvas
        width = self._grade * len(self._names)
        scale = self._plot / self._tallest
        name = "".join(wrapped(self.board["labels"][label], width, 1))
        canvas.text(left, floor - self._plot - 1.8 * LINE, name, anchor="start", bold=True)
        heights = [p * scale for p in self.board["rows"][label]]
        bars = [
            Box(left + (grade + 0.5) * self._grade, floor - height / 2, 0.8 * self._grade, height)
            for grade, height in enumerate(heights)
        ]
        for bar in bars:
            canvas.box(bar, fill=FAINT)
        if self.price is not None:
            d = f"M{left:.1f} {floor - self.price * scale:.1f}h{width:.1f}"
            canvas.add("path", d=d, stroke=BAD, stroke_width=2.5, stroke_dasharray="10 7")
        for bar, p, lines in zip(bars, self.board["rows"][label], self._names, strict=True):
            y, number = floor - bar.height - 0.55 * LINE, amount(p)
            if self.price is not None and 0 < self.price * scale - bar.height < 1.1 * LINE:
                y = floor - self.price * scale - 0.55 * LINE  # clear of the line
            canvas.text(bar.x, y, number)
            for at, line in enumerate(lines):
                canvas.text(bar.x, floor + (at + 0.6) * LINE, line, SOFT)

    def _lane(self, lane: Json, label: int, left: float, y: float) -> None:
        (first, last), width = lane["intervals"][label], self._grade * len(self._names)
        count = last - first + 1
        held = Box(left + (first + count / 2) * self._grade, y, count * self._grade, _LANE - 8)
        self.canvas.box(Box(left + width / 2, y, width, _LANE - 8), fill=WASH)
        colour = lane["colour"]
        self.canvas.box(held, fill=colour, fill_opacity=0.35, stroke=colour, stroke_width=3, rx=8)
        self.canvas.text(held.x, y, lane["captions"][f"{label} {count}"][1], bold=True)
