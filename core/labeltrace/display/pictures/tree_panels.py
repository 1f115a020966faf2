"""Searches of one tree side by side, each with its heading, its sentence and its answer."""

import math
from collections.abc import Iterator
from functools import partial

from labeltrace.base.phrases import counted
from labeltrace.display.pictures.bar_plot import Bar, draw_bars, histogram_bars, label_bars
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
from labeltrace.display.pictures.text import SMALL_FONT, shortened, text_width
from labeltrace.display.pictures.tree_frame import TreeFrame
from labeltrace.display.pictures.tree_plot import NumberedTree, Overview, TreePlot
from labeltrace.display.trees.panel import Json

_HEADING, _PADDING = 13.0, 4.0
_NARROWEST_PANEL = 165
_MOST_NUMBERED_ROWS = 32
_LONGEST_PROMPT = 40
_SIGNS = {
    "≤": "≤ the most that it can lead to",
    "≥": "≥ the least that it can cost",
    "≈": "≈ a guess at what it leads to",
}
_SEGMENTS = ("m1 0h5", "m7 1v5", "m7 8v5", "m1 14h5", "m0 8v5", "m0 1v5", "m1 7h5")
"""Of a digit: clockwise from the top, then the middle, as in `data/digits.py`."""


def last_tree_step(scene: Json, *, by_evaluations: bool) -> int:
    replays = [panel["replay"]["frames"] for panel in scene["panels"] if "replay" in panel]
    ends = (frames[-1]["evaluations"] if by_evaluations else len(frames) - 1 for frames in replays)
    return max(ends, default=0)


class TreePanels:
    def __init__(self, scene: Json, options: Options) -> None:
        self.scene, self.options = scene, options
        self.frames = [
            TreeFrame(scene, panel, options, options.miss == number) if "replay" in panel else None
            for number, panel in enumerate(scene["panels"], start=1)
        ]
        self._replayed = [frame for frame in self.frames if frame]
        has_started = options.is_in_series or any(frame.step for frame in self._replayed)
        self.progress = 1.0
        """The share of the replay that has passed, by which a histogram fills."""
        if options.step is not None:
            last = last_tree_step(scene, by_evaluations=options.by_evaluations)
            self.progress = min(options.step / last, 1) if last else float(not options.veiled)
        self.has_numbers = bool(self._replayed) and (has_started or not scene["sparse"])

    def layouts(self, width: float) -> Iterator[Layout]:
        """Yield the arrangements that fit this width, the most wanted first."""
        count = len(self.frames)
        most = max(min(int(width / _NARROWEST_PANEL), count, 2 if count == 4 else 3), 1)
        insides = {n: (width + GAP) / n - GAP - 2 * _PADDING for n in range(most, 0, -1)}
        n_rows = max(node["row"] for node in self.scene["nodes"])
        if self.has_numbers and n_rows < _MOST_NUMBERED_ROWS:
            for columns, inside in insides.items():
                for is_brief in (False, True) if self.scene["words"] else (False,):
                    plot = NumberedTree(self.scene, self.options, inside, is_brief=is_brief)
                    if plot.fits:
                        yield _Grid(self, plot, columns, inside)
        for columns, inside in insides.items():
            if columns == 1 or inside >= self._narrowest_overview():
                yield _Grid(self, Overview(self.scene, self.options, inside), columns, inside)
        yield _Grid(self, Overview(self.scene, self.options, insides[most]), most, insides[most])

    def key(self) -> list[KeyEntry]:
        if self.options.blank:
            return []
        has_histogram = any("histogram" in panel for panel in self.scene["panels"])
        entries = [KeyEntry("expected draws", _draw_expected)] if has_histogram else []
        if not self._replayed:
            return entries
        states = {state for frame in self._replayed for state in frame.states}
        entries += [
            KeyEntry(meaning, partial(_draw_symbol, state=state))
            for state, meaning in MEANINGS.items()
            if state in states
        ]
        signs = {bound[0] for frame in self._replayed for bound in frame.bounds.values()}
        shown = self.scene["nodes"] if self.has_numbers else []
        if any(node.get("isMore") for node in shown):
            signs.add("≥" if self.scene["costs"] else "≤")
        entries += [
            KeyEntry(meaning, sign=rf"{sign}\d")
            for sign, meaning in _SIGNS.items()
            if sign in signs
        ]
        hint = "Thick is likely." if self.scene["words"] else "Up is yes; thick is likely."
        costs = [KeyEntry("Numbers are costs, −log p.")] if self.scene["costs"] else []
        names = "".join(node.get("name", "") for node in shown)
        signs_in_words = [
            KeyEntry(text) for text in ("␣ a space", "↵ a new line") if text[0] in names
        ]
        return [*entries, *signs_in_words, *costs, KeyEntry(hint)]

    def caption(self) -> list[str]:
        is_finished = all(frame.is_finished for frame in self._replayed)
        return [self.scene["verdict"]] if is_finished and not self.options.veiled else []

    def description(self) -> str:
        if self.options.blank:
            return "The tree"
        return ", ".join(panel["title"] for panel in self.scene["panels"])

    def _narrowest_overview(self) -> float:
        if self.scene["words"]:
            return 42.0 * max(int(node["depth"]) for node in self.scene["nodes"])
        return 10.0 * len(self.scene["labels"])


def _draw_symbol(canvas: Canvas, state: str) -> None:
    draw_node(canvas, Box(0, 0, 11, 6.5), state)


def _draw_expected(canvas: Canvas) -> None:
    canvas.box(Box(3, 0, 1, 8), fill=INK)


class _Grid:
    def __init__(self, panels: TreePanels, plot: TreePlot, columns: int, inside: float) -> None:
        self._scene, self._options = panels.scene, panels.options
        self._panels = sorted(
            zip(self._scene["panels"], panels.frames, strict=True),
            key=lambda each: "alone" not in each[0],  # it comes first, as in the player
        )
        self._progress = panels.progress
        self._is_decided = self._options.step is None and not self._options.veiled
        self._plot, self._columns, self._inside = plot, columns, inside
        self._rows = math.ceil(len(self._panels) / columns)
        self._text_width = inside - (13 if self._scene["handwriting"] else 0)
        self._footers = [
            max(self._footer_height(*each) for each in self._panels[first : first + columns])
            for first in range(0, len(self._panels), columns)
        ]
        # Upward names are tall, so the first row's serve the rows below it.
        shares_names = plot.names.is_upward and all(frame for _, frame in self._panels)
        self._saved = plot.names.height if shares_names else 0
        self._frame = 0 if self._options.blank else _HEADING + 2 * _PADDING
        self._around = self._rows * (self._frame + GAP) - GAP - (self._rows - 1) * self._saved
        self._around += 0 if self._options.blank else sum(self._footers)
        bars = max(len(self._bars(panel)) for panel, _ in self._panels) * LINE
        self.has_all_numbers = isinstance(plot, NumberedTree) or not panels.has_numbers
        self.least_height = self._rows * max(plot.least_height, bars) + self._around
        self.best_height = self._rows * max(plot.best_height, bars) + self._around

    def draw(self, canvas: Canvas, height: float) -> None:
        room = (height - self._around) / self._rows
        for row, footer in enumerate(self._footers):
            saved = self._saved if row else 0
            panels = self._panels[row * self._columns :][: self._columns]
            for column, (panel, frame) in enumerate(panels):
                corner = canvas.at(column * (self._inside + 2 * _PADDING + GAP), 0)
                self._panel(corner, panel, frame, room - saved, footer, saved)
            canvas = canvas.at(0, self._frame + room - saved + footer + GAP)

    def _panel(
        self,
        canvas: Canvas,
        panel: Json,
        frame: TreeFrame | None,
        room: float,
        footer: float,
        saved: float,
    ) -> None:
        """`room` is the height for the tree, and `saved` that of the names if they are left out."""
        if not self._options.blank:
            width, height = self._inside + 2 * _PADDING, self._frame + room + footer
            self._heading(canvas, panel, frame, width, height)
            canvas = canvas.at(_PADDING, _HEADING + _PADDING / 2)
        if frame:
            if not saved:
                self._plot.names.draw(canvas)
            self._plot.draw(canvas.at(0, -saved), room + saved, frame)
        elif bars := self._bars(panel):
            draw_bars(canvas, bars, self._inside, room)
        else:
            canvas.write([Paragraph(panel["notice"], SOFT)], self._inside)
        if not self._options.blank:
            below = canvas.at(0, room + _PADDING / 2)
            below.write(self._paragraphs(panel, frame), self._text_width)
            if self._scene["handwriting"]:
                self._digit(below.at(self._inside - 9, footer - 15), panel, frame)

    def _heading(
        self, canvas: Canvas, panel: Json, frame: TreeFrame | None, width: float, height: float
    ) -> None:
        canvas.box(Box(width / 2, _HEADING / 2, width, _HEADING), fill=tint(panel["colour"], 0.16))
        outline = Box(width / 2, height / 2, width, height)
        canvas.box(outline, fill="none", stroke=FAINT, stroke_width=0.5)
        canvas.box(Box(0.75, height / 2, 1.5, height), fill=panel["colour"])
        count = ""
        if frame:
            count = f"{frame.step:,} explored"
            if self._scene["showEvaluations"] or self._options.by_evaluations:
                count += f", {counted(frame.moment['evaluations'], 'call')}"
        elif histogram := panel.get("histogram"):
            count = counted(histogram["totals"][self._stage(histogram)], "draw")
        canvas.text(width - _PADDING, _HEADING / 2, count, SOFT, SMALL_FONT, anchor="end")
        room = self._inside - text_width(count, SMALL_FONT) - GAP
        title = shortened(panel["title"], room, bold=True)
        canvas.text(_PADDING, _HEADING / 2, title, anchor="start", bold=True)

    def _paragraphs(self, panel: Json, frame: TreeFrame | None) -> list[Paragraph]:
        """Return what stands under a panel's tree: its sentence, and its answer so far."""
        sentence, answer = "", Paragraph("")
        if frame:
            sentence = frame.sentence
            if frame.is_finished:
                answer = self._answer(panel, frame)
            elif self._scene["words"]:
                answer = Paragraph(f"{self._continued(frame.moment.get('text', ''))} …", bold=True)
        elif alone := panel.get("alone"):
            sentence = alone["closing" if self._is_decided else "rule"]
            answer = Paragraph(alone["names"] if self._is_decided else "", bold=True)
        elif "result" in panel:
            is_drawing = "histogram" in panel and self._progress < 1
            is_finished = not (is_drawing or self._options.veiled)
            sentence = panel.get("histogram", {}).get("closing" if is_finished else "rule", "")
            answer = self._answer(panel, None) if is_finished else answer
        return [Paragraph(sentence if self._options.caption else ""), answer]

    def _answer(self, panel: Json, frame: TreeFrame | None) -> Paragraph:
        result = panel["result"]
        names = result["names"]
        if frame and frame.moment.get("text"):
            names = self._continued(frame.moment["text"])
        elif self._scene.get("prompt"):
            names = f"… {names}"
        judgement = "" if self._options.veiled else f", {result['judgement']}"
        is_best = frame.answer_state == "best" if frame else result["optimal"]
        text = f"Answer ({result['probability']}{judgement}): {names}"
        return Paragraph(text, GOOD if is_best else INK, bold=True)

    def _continued(self, text: str) -> str:
        """Return the end of the prompt, followed by a search's words."""
        prompt: str = self._scene["prompt"]
        if len(prompt) > _LONGEST_PROMPT:
            prompt = f"…{prompt[-_LONGEST_PROMPT:]}"
        return f"{prompt}{self._scene['separator']}{text}" if prompt and text else prompt + text

    def _footer_height(self, panel: Json, frame: TreeFrame | None) -> float:
        least = 16 if self._scene["handwriting"] else 0
        if frame and self._options.is_in_series:
            longest = max((each["sentence"] for each in frame.replay["frames"]), key=len)
            reserved = [Paragraph(longest * self._options.caption), self._answer(panel, frame)]
            least = max(least, math.ceil(height_of(reserved, 0.97 * self._text_width)))
        return max(height_of(self._paragraphs(panel, frame), self._text_width), least)

    def _bars(self, panel: Json) -> list[Bar]:
        if "histogram" in panel:
            return histogram_bars(panel, self._stage(panel["histogram"]))
        if "alone" in panel:
            return label_bars(panel, self._scene["labels"], is_decided=self._is_decided)
        return []

    def _stage(self, histogram: Json) -> int:
        return int(self._progress * (len(histogram["totals"]) - 1))

    def _digit(self, canvas: Canvas, panel: Json, frame: TreeFrame | None) -> None:
        """Draw the segments that the search has lit so far."""
        values: list[int] = []
        if frame:
            values = [self._scene["nodes"][at]["value"] for at in frame.path_to(frame.focus)]
        elif "alone" in panel and self._is_decided:
            values = list(map(int, panel["alone"]["code"]))
        for label, segment in enumerate(self._scene["handwriting"]["segments"]):
            is_lit = label < len(values) and values[label]
            canvas.path(0, 0, _SEGMENTS[segment], stroke=INK if is_lit else WASH, stroke_width=1.6)
