"""Searches of one tree side by side, each with its heading, its sentence and its answer."""

import math
from collections.abc import Iterator
from functools import partial

from labeltrace.base.phrases import counted
from labeltrace.display.pictures.canvas import (
    FAINT,
    GOOD,
    INK,
    LINE,
    SOFT,
    WASH,
    Box,
    Canvas,
    Paragraph,
    height_of,
    tint,
)
from labeltrace.display.pictures.node_shapes import MEANINGS, draw_node
from labeltrace.display.pictures.parts import GAP, KeyEntry, Layout, Options
from labeltrace.display.pictures.text import FONT, SMALL_FONT, shortened, text_width
from labeltrace.display.pictures.tree_frame import TreeFrame
from labeltrace.display.pictures.tree_plot import NumberedTree, Overview, TreePlot
from labeltrace.display.trees.panel import Json

_HEADING, _PADDING = 13.0, 4.0
_NARROWEST_PANEL = 165
_MOST_NUMBERED_ROWS = 32
_MOST_BARS = 16
_SEGMENTS = ("m1 0h5", "m7 1v5", "m7 8v5", "m1 14h5", "m0 8v5", "m0 1v5", "m1 7h5")
"""Of a digit: clockwise from the top, then the middle, as in `data/digits.py`."""


class TreePanels:
    def __init__(self, scene: Json, options: Options) -> None:
        self.scene, self.options = scene, options
        self.frames = [
            TreeFrame(scene, panel, options, options.miss == number) if "replay" in panel else None
            for number, panel in enumerate(scene["panels"], start=1)
        ]
        self._replayed = [frame for frame in self.frames if frame]
        has_started = options.is_in_series or any(frame.step for frame in self._replayed)
        self.has_numbers = bool(self._replayed) and (has_started or not scene["sparse"])

    def layouts(self, width: float) -> Iterator[Layout]:
        """Yield the arrangements that fit this width, the most wanted first."""
        count = len(self.frames)
        most = max(min(int(width / _NARROWEST_PANEL), count, 2 if count == 4 else 3), 1)
        insides = {n: (width + GAP) / n - GAP - 2 * _PADDING for n in range(most, 0, -1)}
        n_rows = max(node["row"] for node in self.scene["nodes"])
        if self.has_numbers and n_rows < _MOST_NUMBERED_ROWS:
            for columns, inside in insides.items():
                if (plot := NumberedTree(self.scene, self.options, inside)).fits:
                    yield _Grid(self, plot, columns, inside)
        for columns, inside in insides.items():
            if columns == 1 or inside / len(self.scene["labels"]) >= self._narrowest_level():
                yield _Grid(self, Overview(self.scene, self.options, inside), columns, inside)
        yield _Grid(self, Overview(self.scene, self.options, insides[most]), most, insides[most])

    def key(self) -> list[KeyEntry]:
        if self.options.blank or not self._replayed:
            return []
        colours = {state: frame.colour for frame in self._replayed[::-1] for state in frame.states}
        entries = [
            KeyEntry(meaning, partial(_draw_symbol, state=state, colour=colours[state]))
            for state, meaning in MEANINGS.items()
            if state in colours
        ]
        signs = {bound[0] for frame in self._replayed for bound in frame.bounds.values()}
        meanings = {"≤": "≤ the most that it can lead to", "≈": "≈ a guess at what it leads to"}
        entries += [KeyEntry(meanings[sign]) for sign in sorted(signs)]
        hint = "Thick is likely." if self.scene.get("words") else "Up is yes; thick is likely."
        return [*entries, KeyEntry(hint)]

    def caption(self) -> list[str]:
        is_finished = all(frame.is_finished for frame in self._replayed)
        return [self.scene["verdict"]] if is_finished and not self.options.veiled else []

    def description(self) -> str:
        if self.options.blank:
            return "The tree"
        return ", ".join(panel["title"] for panel in self.scene["panels"])

    def _narrowest_level(self) -> float:
        return 42 if self.scene.get("words") else 10


def _draw_symbol(canvas: Canvas, state: str, colour: str) -> None:
    draw_node(canvas, Box(0, 0, 11, 6.5), state, colour)


class _Grid:
    def __init__(self, panels: TreePanels, plot: TreePlot, columns: int, inside: float) -> None:
        self._scene, self._options = panels.scene, panels.options
        self._panels = sorted(
            zip(self._scene["panels"], panels.frames, strict=True),
            key=lambda each: "alone" not in each[0],  # it comes first, as in the player
        )
        self._plot, self._columns, self._inside = plot, columns, inside
        self._rows = math.ceil(len(self._panels) / columns)
        self._text_width = inside - (13 if self._scene["handwriting"] else 0)
        self._footer = max(self._footer_height(*each) for each in self._panels)
        self._around = 0 if self._options.blank else _HEADING + self._footer + 2 * _PADDING
        bars = min(len(self._scene["labels"]), _MOST_BARS) * LINE
        bars *= any("alone" in panel for panel in self._scene["panels"])
        self.has_all_numbers = isinstance(plot, NumberedTree) or not panels.has_numbers
        self.least_height = self._rows * (max(plot.least_height, bars) + self._around + GAP) - GAP
        self.best_height = self._rows * (max(plot.best_height, bars) + self._around + GAP) - GAP

    def draw(self, canvas: Canvas, height: float) -> None:
        width, height = self._inside + 2 * _PADDING, (height + GAP) / self._rows - GAP
        room = height - self._around
        for at, (panel, frame) in enumerate(self._panels):
            row, column = divmod(at, self._columns)
            corner = canvas.at(column * (width + GAP), row * (height + GAP))
            if frame and self._options.blank:
                self._plot.draw(corner, room, frame)
                continue
            self._heading(corner, panel, frame, width, height)
            inside = corner.at(_PADDING, _HEADING + _PADDING / 2)
            if frame:
                self._plot.draw(inside, room, frame)
            elif "alone" in panel:
                self._bars(inside, room, panel)
            else:
                inside.write([Paragraph(panel["notice"], SOFT)], self._inside)
            footer = inside.at(0, room + _PADDING / 2)
            footer.write(self._paragraphs(panel, frame), self._text_width)
            if self._scene["handwriting"]:
                self._digit(footer.at(self._inside - 9, self._footer - 15), panel, frame)

    def _heading(
        self, canvas: Canvas, panel: Json, frame: TreeFrame | None, width: float, height: float
    ) -> None:
        canvas.box(Box(width / 2, _HEADING / 2, width, _HEADING), fill=tint(panel["colour"], 0.16))
        outline = Box(width / 2, height / 2, width, height)
        canvas.box(outline, fill="none", stroke=FAINT, stroke_width=0.5)
        canvas.box(Box(0.75, height / 2, 1.5, height), fill=panel["colour"])
        count = ""
        if frame:
            count = f"explored {frame.step}"
            if self._scene["showEvaluations"] or self._options.by_evaluations:
                count += f", {counted(frame.moment['evaluations'], 'call')}"
        canvas.text(width - _PADDING, _HEADING / 2, count, SOFT, SMALL_FONT, anchor="end")
        room = self._inside - text_width(count, SMALL_FONT) - GAP
        title = shortened(panel["title"], room, bold=True)
        canvas.text(_PADDING, _HEADING / 2, title, anchor="start", bold=True)
        used, aside = text_width(title, bold=True) + 2, f"({panel['aside']})"
        if panel["aside"] and used + text_width(aside) <= room:
            canvas.text(_PADDING + used, _HEADING / 2, aside, SOFT, anchor="start")

    def _paragraphs(self, panel: Json, frame: TreeFrame | None) -> list[Paragraph]:
        """Return what stands under a panel's tree."""
        sentences = [frame.sentence] if frame else []
        is_answered = "result" in panel and (frame is None or frame.is_finished)
        answers = [self._answer(panel, frame)] if is_answered else []
        if alone := panel.get("alone"):
            is_answered = self._options.step is None and not self._options.veiled
            sentences = [alone["closing" if is_answered else "rule"]]
            answers = [Paragraph(alone["names"], bold=True)] if is_answered else []
        if frame and self._scene.get("words") and not is_answered:
            answers = [Paragraph(self._scene["prompt"] + frame.moment["text"], bold=True)]
        return [*map(Paragraph, sentences if self._options.caption else []), *answers]

    def _answer(self, panel: Json, frame: TreeFrame | None) -> Paragraph:
        result, is_veiled = panel["result"], self._options.veiled
        if is_veiled and frame is None:
            return Paragraph("")
        names = result["names"]
        if frame and self._scene.get("words"):
            names = self._scene["prompt"] + frame.moment["text"]
        judgement = "" if is_veiled else f", {result['judgement']}"
        is_best = frame.answer_state == "best" if frame else result["optimal"]
        text = f"Answer: {names} ({result['probability']}){judgement}"
        return Paragraph(text, GOOD if is_best else INK, bold=True)

    def _footer_height(self, panel: Json, frame: TreeFrame | None) -> float:
        least = 16 if self._scene["handwriting"] else 0
        if frame and self._options.is_in_series:
            longest = max((each["sentence"] for each in frame.replay["frames"]), key=len)
            reserved = [Paragraph(longest * self._options.caption), self._answer(panel, frame)]
            least = max(least, math.ceil(height_of(reserved, 0.97 * self._text_width)))
        return max(height_of(self._paragraphs(panel, frame), self._text_width), least)

    def _bars(self, canvas: Canvas, height: float, panel: Json) -> None:
        """Draw what classifiers without a chain say: a bar for each of the likeliest labels."""
        alone, labels = panel["alone"], self._scene["labels"]
        shown = sorted(sorted(range(len(labels)), key=lambda at: -alone["shares"][at])[:_MOST_BARS])
        left = min(max(text_width(labels[at]) for at in shown) + 1, self._inside / 2)
        full, row = self._inside - left - 4.5 * FONT, min(height / len(shown), 20)
        is_decided = self._options.step is None and not self._options.veiled
        for place, at in enumerate(shown):
            y, length = (place + 0.5) * row, full * alone["shares"][at]
            canvas.text(left, y, shortened(labels[at], left), anchor="end")
            canvas.box(Box(left + 3 + full / 2, y, full, 0.65 * row), fill=WASH)
            fill = panel["colour"] if is_decided and alone["code"][at] == "1" else FAINT
            canvas.box(Box(left + 3 + length / 2, y, length, 0.65 * row), fill=fill)
            canvas.text(left + full + 6, y, alone["numbers"][at], INK, SMALL_FONT, anchor="start")

    def _digit(self, canvas: Canvas, panel: Json, frame: TreeFrame | None) -> None:
        """Draw the segments that the search has lit so far."""
        values: list[int] = []
        if frame:
            values = [self._scene["nodes"][at]["value"] for at in frame.path_to(frame.focus)]
        elif "alone" in panel and self._options.step is None and not self._options.veiled:
            values = list(map(int, panel["alone"]["code"]))
        for label, segment in enumerate(self._scene["handwriting"]["segments"]):
            is_lit = label < len(values) and values[label]
            canvas.path(0, 0, _SEGMENTS[segment], stroke=INK if is_lit else WASH, stroke_width=1.6)
