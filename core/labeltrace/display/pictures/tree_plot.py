"""Draws a tree at one step of a search. A band's thickness is its node's probability.

A `NumberedTree` has every number, and an `Overview` those that the step uses and others that fit.
"""

import math
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate, pairwise

from labeltrace.display.pictures.canvas import BAD, GOOD, INK, SOFT, Box, Canvas, Style, tint
from labeltrace.display.pictures.column_names import ColumnNames
from labeltrace.display.pictures.node_shapes import NODE_HEIGHT, draw_halo, draw_node, node_width
from labeltrace.display.pictures.parts import Options
from labeltrace.display.pictures.text import SMALL_FONT, shortened, text_width
from labeltrace.display.pictures.tree_frame import TreeFrame
from labeltrace.display.trees.panel import Json

_LOG_THINNEST_ANSWER = math.log(0.16)
_BAND_COLOURS = {"unseen": tint(INK, 0.14), "cut": tint(BAD, 0.3), "blank": SOFT}
_NARROWEST_WORD, _LONGEST_WORD = 26.0, 70.0
_AROUND_EDGE = 4.0
_NODE_WITH_CODE = 22.5
"""The height of a node and the digits under it."""
_MOST_TRIED = 40
_WIDTH_PER_SPARE_NUMBER = 45


def _word(node: Json) -> str:
    """Return a node's name in a tree of words. Of "9 more, each below 0.1" it is "9 more"."""
    name = node["name"].partition(", ")[0] if node.get("isMore") else node["name"]
    return shortened(name, _LONGEST_WORD, SMALL_FONT, bold=True)


class TreePlot(ABC):
    """A scene's tree at one width. Every panel draws with the same plot."""

    least_height: float
    best_height: float
    names: ColumnNames
    """They have room above the tree, and the panel draws them."""

    def __init__(self, scene: Json, options: Options) -> None:
        self._scene, self._options = scene, options
        self._nodes: list[Json] = scene["nodes"]
        self._words = bool(scene["words"])
        self._n_levels = max(*self._all("depth"), 1) if self._words else len(scene["labels"])
        self._xs: list[float] = []
        self._ys: list[float] = []
        self._height = 0.0

    @abstractmethod
    def draw(self, canvas: Canvas, height: float, frame: TreeFrame) -> None: ...

    def _all(self, field: str) -> list[int]:
        return [node[field] for node in self._nodes]

    def _place_rows(self, field: str, top: float, bottom: float, tallest_row: float) -> float:
        """Spread the rows between two heights, and return the distance between two."""
        last = max(self._all(field))
        row_height = min((bottom - top) / max(last, 1), tallest_row)
        first = (top + bottom - last * row_height) / 2
        self._ys = [first + row * row_height for row in self._all(field)]
        return row_height

    def _x(self, index: int) -> float:
        return self._xs[int(self._nodes[index]["depth"])]

    def _log_g(self, index: int) -> float:
        log_g = self._nodes[index]["logG"]
        return -math.inf if log_g is None else float(log_g)

    def _number(self, index: int, node: Json, bound: str | None) -> str:
        if not index and self._words:
            return _word({"name": self._scene["prompt"].rpartition(" ")[2] or "root"})
        if not index and self._scene["named"]:
            return "root"  # its 1 would read as the node 1
        sign = "≥" if self._scene["costs"] else "≤"
        return bound or (sign if node.get("isMore") else "") + str(node["g"])

    def _thicknesses(self, widest: float) -> list[float]:
        logs = list(map(self._log_g, range(len(self._nodes))))
        leaves = (
            log
            for log, node in zip(logs, self._nodes, strict=True)
            if node.get("isLeaf") and log > -math.inf
        )
        # In a long chain even the best leaf would vanish, so there the scale is squeezed.
        power = _LOG_THINNEST_ANSWER / min(max(leaves, default=0), _LOG_THINNEST_ANSWER)
        return [max(widest * math.exp(power * log), 0.4) for log in logs]

    def _bands(self, canvas: Canvas, frame: TreeFrame, thickness: list[float]) -> None:
        missed = tint(GOOD if "optimum" in frame.states else INK, 0.45)
        colours = dict.fromkeys(frame.path_to(frame.optimum), missed)
        colours |= dict.fromkeys(frame.path_to(frame.focus), frame.colour)
        families = defaultdict(list)
        for index in sorted(range(1, len(self._nodes)), key=self._ys.__getitem__):
            families[self._nodes[index]["parent"]].append(index)
        starts = {}
        for parent, children in families.items():  # which leave it side by side
            total, above = sum(thickness[child] for child in children), 0.0
            for child in children:
                side = above / (total - thickness[child]) - 0.5 if len(children) > 1 else 0
                starts[child] = self._ys[parent] + side * (thickness[parent] - thickness[child])
                above += thickness[child]
        for index in sorted(starts, key=lambda at: (at in colours, frame.states[at] != "unseen")):
            left = self._x(self._nodes[index]["parent"])
            bend = self._bend(index)
            across, down = bend - left, self._ys[index] - starts[index]
            curve = f"c{across / 2:.1f} 0 {across / 2:.1f} {down:.1f} {across:.1f} {down:.1f}"
            colour = colours.get(index) or _BAND_COLOURS.get(frame.states[index], tint(INK, 0.36))
            moves = f"{curve}h{self._x(index) - bend:.1f}"
            style: Style = {"stroke": colour, "stroke_width": thickness[index]}
            if self._nodes[index].get("isMore"):
                style["stroke_dasharray"] = "3 2"
            canvas.path(left, starts[index], moves, **style)

    @abstractmethod
    def _bend(self, index: int) -> float:
        """Return the x at which a node's band becomes level."""


class NumberedTree(TreePlot):
    _TOP = 11.0

    def __init__(self, scene: Json, options: Options, width: float, *, is_brief: bool) -> None:
        """`is_brief` leaves out how improbable a stub's children are."""
        super().__init__(scene, options)
        self._is_brief = is_brief
        self._has_codes = scene["named"] and not options.blank
        self._widths, self._edges = [0.0] * (self._n_levels + 1), [0.0] * (self._n_levels + 1)
        for node, text in self._possible_texts():
            depth = node["depth"]
            self._widths[depth] = max(self._widths[depth], node_width(text))
            edge = text_width(self._edge_text(node), SMALL_FONT) + _AROUND_EDGE if depth else 0
            self._edges[depth] = max(self._edges[depth], edge)
        # Beyond the last level stand an answer's tip, and the leaves' codes.
        right = 4 + self._has_codes * (text_width("0" * self._n_levels, SMALL_FONT) + 2)
        slack = (width - right - sum(self._widths) - sum(self._edges)) / self._n_levels
        self.fits = slack >= 0
        slack = min(slack, 110)
        self._edges = [0, *(edge + slack for edge in self._edges[1:])]
        ends = accumulate(map(sum, zip(self._edges, self._widths, strict=True)))
        self._xs = [end - own / 2 for end, own in zip(ends, self._widths, strict=True)]
        self._slack, self.names = slack, ColumnNames(scene, self._xs, width)
        self._bottom = NODE_HEIGHT / 2 + (8 if self._has_codes else 2)
        rows, around = max(self._all("row")), self.names.height + self._TOP + self._bottom
        least_row = max(11.5, _NODE_WITH_CODE / self._closest_forks() if self._has_codes else 0)
        self.least_height = around + rows * least_row
        self.best_height = around + rows * max(least_row, 13 if rows > 4 else 20)

    def _closest_forks(self) -> float:
        """Return the fewest rows between two nodes of a level, other than the leaves'."""
        places = sorted((node["depth"], node["row"]) for node in self._nodes)
        gaps = (b[1] - a[1] for a, b in pairwise(places) if a[0] == b[0] < self._n_levels)
        return float(min(gaps, default=math.inf))

    def draw(self, canvas: Canvas, height: float, frame: TreeFrame) -> None:
        row = self._place_rows("row", self.names.height + self._TOP, height - self._bottom, 34)
        thickness = self._thicknesses(min(0.36 * row, 7))
        if self._options.blank:  # or the bands would give g away
            thickness = [0.6] * len(thickness)
        self._bands(canvas, frame, thickness)
        revealed = set(frame.path_to(frame.optimum))
        for index, state in enumerate(frame.states):
            is_hidden = state == "unseen" and index not in revealed
            if not (is_hidden and self._scene["sparse"]) or index in self._scene["lit"]:
                self._node(canvas, frame, index, is_hidden and self._options.veiled)
                self._edge(canvas, frame, index, thickness[index])

    def _possible_texts(self) -> Iterator[tuple[Json, str]]:
        """Yield each node with all that it says at some step, so that the columns never move."""
        if self._options.blank:
            yield from ((node, "0" * max(self._n_levels, 4)) for node in self._nodes)
            return
        for index, node in enumerate(self._nodes):
            yield node, self._number(index, node, None)
        replays = [panel["replay"] for panel in self._scene["panels"] if "replay" in panel]
        for met in (met for replay in replays for met in replay["met"]):
            node = self._nodes[met["node"]] | met.get("more", {})
            has_bound = met.get("priority", node["g"]) != node["g"]
            bound = f"≤{met['priority']}" if has_bound else None
            yield node, self._number(met["node"], node, bound)

    def _edge_text(self, node: Json) -> str:
        if node.get("isMore"):
            return _word(node) if self._is_brief else str(node["name"])
        if self._words:
            return f"{_word(node)} {node['edge']}"
        return f"{'yes' if node['value'] else 'no'} {node['edge']}"

    def _node(self, canvas: Canvas, frame: TreeFrame, index: int, is_veiled: bool) -> None:
        state, depth = frame.states[index], self._nodes[index]["depth"]
        text = "" if is_veiled else self._number(index, frame.node(index), frame.bounds.get(index))
        code = "".join(str(self._nodes[at]["value"]) for at in frame.path_to(index))
        if self._options.blank:
            text = code or "root"
        width = max(self._widths[depth], node_width(text))
        left, y = self._left(index), self._ys[index]
        box = Box(left + width / 2, y, width, NODE_HEIGHT)
        if index in self._scene["lit"]:
            draw_halo(canvas, box)
        draw_node(canvas, box, state, text)
        if self._has_codes and depth == self._n_levels:
            canvas.text(left + self._widths[depth] + 6, y, code, SOFT, SMALL_FONT, anchor="start")
        elif self._has_codes:
            canvas.text(self._x(index), y + NODE_HEIGHT - 0.5, code, SOFT, SMALL_FONT)

    def _edge(self, canvas: Canvas, frame: TreeFrame, index: int, thickness: float) -> None:
        if index:
            x, y = (
                self._left(index) - 2 - 2.5 * bool(self._scene["lit"]),
                self._ys[index] - thickness / 2 - 4,
            )
            ink = SOFT if frame.states[index] == "unseen" else INK
            canvas.text(x, y, self._edge_text(frame.node(index)), ink, SMALL_FONT, anchor="end")

    def _left(self, index: int) -> float:
        return self._x(index) - self._widths[int(self._nodes[index]["depth"])] / 2

    def _bend(self, index: int) -> float:
        edge = self._edges[int(self._nodes[index]["depth"])]
        return self._left(index) - edge + self._slack + _AROUND_EDGE


class Overview(TreePlot):
    _NARROWEST_COLUMN, _QUIET_COLUMN = 8.5, 0.15

    def __init__(self, scene: Json, options: Options, width: float) -> None:
        super().__init__(scene, options)
        self._width = width
        left, right = 11, 34 if self._words else 17
        shares = [1.0] * self._n_levels
        if (width - left - right) / self._n_levels < self._NARROWEST_COLUMN and not self._words:
            for label in scene["quiet"]:
                shares[label] = self._QUIET_COLUMN
        self._column = (width - left - right) / sum(shares)
        self._xs = [left + self._column * done for done in accumulate(shares, initial=0)]
        self.names = ColumnNames(scene, self._xs, width)
        rows = max(self._all("flowRow")) + 2
        lowest, tallest = (80, 125) if self._words else (58, 90)
        self.least_height = self.names.height + min(max(4 * rows, lowest), tallest)
        self.best_height = self.names.height + min(max(11.5 * rows, 80), 0.62 * width, 260)

    def draw(self, canvas: Canvas, height: float, frame: TreeFrame) -> None:
        self._height = height
        row = self._place_rows("flowRow", self.names.height + 8, height - 8, 28)
        self._bands(canvas, frame, self._thicknesses(min(max(0.9 * row, 4), self._column, 10)))
        size = max(min(0.55 * row, 0.3 * self._column, 4.2), 1.6)
        marks = {
            index: Box(self._x(index), self._ys[index], 1.5 * size, size)
            for index, state in enumerate(frame.states)
            if state != "unseen"
        }
        callouts = self._callouts(frame, marks)
        for index, mark in marks.items():
            if index not in callouts or callouts[index][0].y != mark.y:
                draw_node(canvas, mark, frame.states[index])
        for index, (box, _) in callouts.items():
            canvas.path(
                self._x(index),
                box.y,
                f"v{self._ys[index] - box.y:.1f}",
                stroke=SOFT,
                stroke_width=0.5,
            )
        for index, (box, text) in callouts.items():
            if index in self._scene["lit"]:
                draw_halo(canvas, box)
            draw_node(canvas, box, frame.states[index], text)

    def _x(self, index: int) -> float:
        x = super()._x(index)
        return (x + self._x(self._nodes[index]["parent"])) / 2 if self._is_short(index) else x

    def _is_short(self, index: int) -> bool:
        return bool(self._nodes[index]["isStub"])

    def _bend(self, index: int) -> float:
        return self._x(index)

    def _text(self, frame: TreeFrame, index: int) -> str:
        node = frame.node(index)
        is_veiled = self._options.veiled and frame.states[index] == "unseen"
        number = "?" if is_veiled else self._number(index, node, frame.bounds.get(index))
        return f"{_word(node)} {number}" if self._words and index else number

    def _callouts(self, frame: TreeFrame, marks: dict[int, Box]) -> dict[int, tuple[Box, str]]:
        """Return a box and its text for each essential node, moved up or down if need be, and for
        the likeliest others that have room where they stand."""
        placed: dict[int, tuple[Box, str]] = {}
        middle = (self.names.height + self._height) / 2

        def place(index: int, text: str, shifts: tuple[int, ...], keep_clear: list[Box]) -> None:
            width = node_width(text)
            # A word's box is wide, and a leaf has room on its right.
            ahead = width / 2 - 6 if self._words and self._nodes[index].get("isLeaf") else 0
            x = min(max(self._x(index) + ahead, width / 2 + 2), self._width - width / 2 - 2)
            taken = [*keep_clear, *(box for box, _ in placed.values())]
            inward = 1 if self._ys[index] < middle else -1
            for shift in shifts:
                y = self._ys[index] + inward * shift * (NODE_HEIGHT + 1.5)
                is_inside = self.names.height + 5 <= y <= self._height - 5
                if is_inside and not any(map(Box(x, y, width + 5, NODE_HEIGHT + 1).meets, taken)):
                    placed[index] = Box(x, y, width, NODE_HEIGHT), text
                    return

        # From the rim inward, so that a number which has to move stays in its node's order.
        for index in sorted(frame.essential(), key=lambda at: -abs(self._ys[at] - middle)):
            place(index, self._text(frame, index), (0, 1, 2, -1, -2), [])
        if self._words and self._column < _NARROWEST_WORD:
            return placed
        if self._words:  # a path cannot be read without its words
            for index in [*frame.path_to(frame.focus), *frame.path_to(frame.optimum)]:
                if index not in placed:
                    place(index, _word(frame.node(index)), (0, 1, -1, 2, -2), [])
        others = [at for at in marks if at and at not in placed and not self._is_short(at)]
        others.sort(key=lambda at: (frame.states[at] == "explored", -self._log_g(at)))
        most = len(placed) + self._width / _WIDTH_PER_SPARE_NUMBER * (6 if self._words else 1)
        for index in others[:_MOST_TRIED]:
            if len(placed) >= most:
                break
            text = _word(frame.node(index)) if self._words else self._text(frame, index)
            place(index, text, (0,), [mark for at, mark in marks.items() if at != index])
        return placed
