"""One search at one step. Thickness is probability, and only a small tree has all its numbers."""

import math

from labeltrace.display.slides.canvas import (
    ACCENT,
    FAINT,
    FONT,
    INK,
    LINE,
    MARGIN,
    PAPER,
    SOFT,
    WIDTH,
    Box,
    Canvas,
    text_width,
    wrapped,
)
from labeltrace.display.slides.tree_frame import TreeFrame
from labeltrace.display.trees.panel import Json

_TOP, _BOTTOM, _KEY, _SENTENCE = 160, 705, 755, 785
_NODE_HEIGHT = 1.3 * FONT
_MOST_NUMBERED_ROWS, _MOST_NUMBERED_LABELS = 15, 5
_WIDEST_BAND = 34
_LOG_THINNEST_ANSWER = math.log(0.16)
_PIXEL = 22


def tree_slide(scene: Json, panel: Json, frame: TreeFrame, *, veiled: bool = False) -> str:
    """Return the step as SVG. `veiled` leaves out what the search has not worked out."""
    canvas = start_slide(
        scene, panel, "why it missed" if frame.explains_miss else f"step {frame.step}"
    )
    _TreeDrawing(canvas, scene, frame, panel["colour"], veiled).draw()
    sentence = frame.sentence
    if frame.is_finished and "result" in panel and not frame.explains_miss:
        result = panel["result"]
        judgement = "" if veiled else f" ({result['judgement']})"
        sentence += f" Answer: {result['names']}{judgement}."
    return canvas.svg(canvas.paragraph(_SENTENCE, sentence))


def start_slide(scene: Json, panel: Json, remark: str = "") -> Canvas:
    title = panel["title"] + (f" ({panel['aside']})" if panel["aside"] else "")
    canvas = Canvas(f"{title}, {remark}" if remark else title, scene["title"])
    for row, pixels in enumerate(scene["handwriting"]["pixels"] if scene["handwriting"] else ()):
        for column, ink in enumerate(pixels):
            box = Box(MARGIN + (column + 0.5) * _PIXEL, _TOP + row * _PIXEL, _PIXEL, _PIXEL)
            canvas.box(box, fill=INK, fill_opacity=max(ink, 0.04))
    return canvas


def left_of_picture(scene: Json) -> float:
    return MARGIN + (9 * _PIXEL if scene["handwriting"] else 0)


class _TreeDrawing:
    def __init__(
        self, canvas: Canvas, scene: Json, frame: TreeFrame, colour: str, veiled: bool
    ) -> None:
        self._canvas, self._frame, self._colour, self._veiled = canvas, frame, colour, veiled
        self._nodes, self._labels, self._named = scene["nodes"], scene["labels"], scene["named"]
        self._short_labels = scene["shortLabels"]
        self._is_small = (
            max(node["row"] for node in self._nodes) <= _MOST_NUMBERED_ROWS
            and len(self._labels) <= _MOST_NUMBERED_LABELS
        )
        self._left = left_of_picture(scene) + 40
        self._column = (WIDTH - MARGIN - 130 - self._left) / len(self._labels)
        rows = [node["row" if self._is_small else "flowRow"] for node in self._nodes]
        row_height = min((_BOTTOM - _TOP) / max(*rows, 1), 110)
        top = (_TOP + _BOTTOM - row_height * max(rows)) / 2
        self._ys = [top + row * row_height for row in rows]
        leaves = [node for node in self._nodes if node["depth"] == len(self._labels)]
        best = max((node["logG"] for node in leaves if node["logG"] is not None), default=0)
        # In a long chain even the best leaf would vanish, so there the scale is squeezed.
        self._power = _LOG_THINNEST_ANSWER / min(best, _LOG_THINNEST_ANSWER)

    def draw(self) -> None:
        self._column_names()
        self._bands()
        boxes = self._boxes_in_place() if self._is_small else self._callouts()
        for index, box in boxes.items():
            self._node(box, self._frame.states[index], self._number(index))
        self._key({self._frame.states[index] for index in boxes} - {"unseen"})

    def _x(self, index: int) -> float:
        node = self._nodes[index]
        is_stub = node["isStub"] and not self._is_small
        return float(self._left + (node["depth"] - 0.5 * is_stub) * self._column)

    def _column_names(self) -> None:
        """Draw the labels' names from the first on, skipping any that lacks room."""
        is_tight = text_width(max(self._labels, key=len)) > self._column
        widest, taken_to = min(max(self._column, 150), 330), 0.0
        for depth, label in enumerate(self._short_labels if is_tight else self._labels, start=1):
            name, x = "".join(wrapped(label, widest, 1)), self._left + depth * self._column
            if x - text_width(name) / 2 >= taken_to:
                self._canvas.text(x, _TOP - 55, name, SOFT, bold=True)
                taken_to = x + text_width(name) / 2 + 5

    def _bands(self) -> None:
        frame = self._frame
        colours = dict.fromkeys(frame.path_to(frame.focus), self._colour)
        if frame.explains_miss:
            to_optimum = frame.path_to(frame.replay["miss"]["optimum"])
            colours = dict.fromkeys(to_optimum, ACCENT) | colours
        for index in sorted(range(1, len(self._nodes)), key=colours.__contains__):
            node, parent = self._nodes[index], self._nodes[index]["parent"]
            side = -1 if node["value"] else 1
            start = self._ys[parent] + side * (self._thickness(parent) - self._thickness(index)) / 2
            left, right, end = self._x(parent), self._x(index), self._ys[index]
            bend = left + (right - left) * (0.3 if self._is_small else 0.5)
            level = left + 2 * (bend - left)
            d = f"M{left:.1f} {start:.1f}C{bend:.1f} {start:.1f} {bend:.1f} {end:.1f} "
            d += f"{level:.1f} {end:.1f}H{right:.1f}"
            grey = "#e2e3e5" if frame.states[index] == "unseen" else "#aeb0b4"
            colour, width = colours.get(index, grey), self._thickness(index)
            self._canvas.add("path", d=d, fill="none", stroke=colour, stroke_width=width)

    def _thickness(self, index: int) -> float:
        log_g = self._nodes[index]["logG"]
        share = 0 if log_g is None else math.exp(self._power * log_g)
        return max(_WIDEST_BAND * share, 1.5)

    def _number(self, index: int) -> str:
        if self._veiled and self._frame.states[index] == "unseen":
            return ""
        if self._named and not index:
            return "root"
        bound = self._frame.bounds.get(index)
        return self._frame.replay["boundSign"] + bound if bound else str(self._nodes[index]["g"])

    def _box(self, index: int) -> Box:
        width = max(text_width(self._number(index)), 2 * FONT) + 16
        return Box(self._x(index), self._ys[index], width, _NODE_HEIGHT)

    def _boxes_in_place(self) -> dict[int, Box]:
        boxes = {index: self._box(index) for index in range(len(self._nodes))}
        for index, node in enumerate(self._nodes[1:], start=1):
            box = boxes[index]
            text = f"{'yes' if node['value'] else 'no'} {node['edge']}"
            width = text_width(text, 0.8 * FONT) + 8
            edge = Box(box.x - (box.width + width) / 2 - 2, box.y, width, 0.9 * _NODE_HEIGHT)
            self._canvas.box(edge, fill=PAPER, rx=6)
            self._canvas.text(edge.x, edge.y, text, size=0.9 * FONT)
            if self._named:
                code = "".join(str(self._nodes[at]["value"]) for at in self._frame.path_to(index))
                is_leaf = node["depth"] == len(self._labels)
                x, y = (box.x + box.width / 2 + 8, box.y) if is_leaf else (box.x - 20, box.y - LINE)
                self._canvas.text(x, y, code, SOFT, size=0.9 * FONT, anchor="start")
        return boxes

    def _callouts(self) -> dict[int, Box]:
        """Return a box for each noted node, in the nearest free place above or below it."""
        boxes: dict[int, Box] = {}
        for index in self._frame.noted():
            home = self._box(index)
            side = -1 if self._nodes[index]["value"] else 1
            for shift in (0, 1, -1, 2, -2, 3, -3):
                box = home._replace(y=home.y + side * shift * 1.1 * _NODE_HEIGHT)
                if _TOP - LINE <= box.y <= _BOTTOM + 10 and not any(map(box.meets, boxes.values())):
                    boxes[index] = box
                    self._canvas.add(
                        "path", d=f"M{home.x:.1f} {home.y:.1f}V{box.y:.1f}", stroke=INK
                    )
                    break
        return boxes

    def _node(self, box: Box, state: str, number: str) -> None:
        """Draw a node. Each state has its own outline, so that colour is never the only cue."""
        colour = self._colour
        styles: dict[str, dict[str, str | float]] = {
            "unseen": {"stroke": FAINT},
            "open": {"stroke": colour, "stroke_width": 3, "rx": box.height / 2},
            "explored": {"stroke": colour, "stroke_width": 3},
            "current": {"stroke": INK, "stroke_width": 4, "fill": "#ffd84d"},
            "cut": {"stroke": SOFT, "stroke_width": 2, "stroke_dasharray": "3 5"},
            "parked": {"stroke": "#8b3f9e", "stroke_width": 3, "stroke_dasharray": "14 6"},
            "answer": {"stroke": colour, "stroke_width": 4, "fill": INK},
            "most probable": {"stroke": ACCENT, "stroke_width": 7},
        }
        self._canvas.box(box, **{"fill": PAPER, **styles[state]})
        ink = {"answer": PAPER, "unseen": SOFT}.get(state, INK)
        self._canvas.text(box.x, box.y, number, ink, bold=state != "unseen")

    def _key(self, states: set[str]) -> None:
        x = float(MARGIN)
        for state in sorted(states):
            self._node(Box(x + 20, _KEY, 40, 22), state, "")
            self._canvas.text(x + 50, _KEY, state, SOFT, anchor="start")
            x += 70 + text_width(state)
        if self._frame.bounds:
            sign = self._frame.replay["boundSign"]
            meaning = (
                "the most that it can lead to" if sign == "≤" else "a guess at what it leads to"
            )
            self._canvas.text(x, _KEY, f"{sign} {meaning}", SOFT, anchor="start")
