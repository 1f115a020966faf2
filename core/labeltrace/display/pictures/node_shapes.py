"""How a node looks in each state. The shapes are those of `web/trees/shapes.js`, so that colour is
never the only cue."""

from itertools import pairwise

from labeltrace.display.pictures.canvas import (
    ACCENT,
    BAD,
    GOOD,
    INK,
    MARKER,
    PAPER,
    PARKED,
    SOFT,
    WASH,
    Box,
    Canvas,
    Style,
    tint,
)
from labeltrace.display.pictures.text import SMALL_FONT, text_width

NODE_HEIGHT = 10.0
MEANINGS = {
    "open": "open",
    "current": "current",
    "explored": "explored",
    "cut": "cut",
    "parked": "parked",
    "held": "below a parked node",
    "answer": "answer",
    "best": "answer, the most probable",
    "optimum": "most probable, missed",
    "better": "a better answer",
}
"""The states that the key explains, in its order."""

_STYLES: dict[str, Style] = {
    "blank": {"fill": PAPER, "stroke": INK},
    "unseen": {"fill": WASH, "stroke": WASH},
    "open": {"fill": tint(ACCENT, 0.13), "stroke": ACCENT},
    "current": {"fill": MARKER, "stroke": "#6b5200"},
    "explored": {"fill": SOFT, "stroke": SOFT},
    "cut": {"fill": PAPER, "stroke": BAD},
    "parked": {"fill": PARKED, "stroke": PARKED},
    "held": {"fill": PAPER, "stroke": PARKED, "stroke_dasharray": "1.6 1.1"},
    "answer": {"fill": INK, "stroke": INK},
    "best": {"fill": GOOD, "stroke": GOOD},
    "optimum": {"fill": PAPER, "stroke": GOOD, "stroke_width": 1.6},
    "better": {"fill": PAPER, "stroke": INK, "stroke_width": 1.2},
}
_INKS = {"unseen": SOFT, "cut": BAD} | dict.fromkeys(
    ("explored", "parked", "answer", "best"), PAPER
)


def node_width(text: str) -> float:
    return max(text_width(text, SMALL_FONT, bold=True) + 5, 12)


def draw_node(canvas: Canvas, box: Box, state: str, text: str = "") -> None:
    style = _STYLES[state]
    thin = 0.7 if box.height > 5 else 0.45
    outline = _outline(state, box.width / 2, box.height / 2)
    canvas.path(box.x, box.y, outline, **{"stroke_width": thin, **style, "data_state": state})
    canvas.text(box.x, box.y, text, _INKS.get(state, INK), SMALL_FONT, bold=state != "unseen")


def draw_halo(canvas: Canvas, box: Box) -> None:
    """Point out the node that will be drawn in this box."""
    ring = Box(box.x, box.y, box.width + 6, box.height + 3)
    style: Style = {"fill": tint(MARKER, 0.6), "stroke": INK, "stroke_width": 0.6}
    canvas.box(ring, rx=3, stroke_dasharray="1.6 1.1", data_state="lit", **style)


def _outline(state: str, x: float, y: float) -> str:
    """Return the relative moves around a centre, for half a width and half a height."""
    tip, notch = 0.5 * y, 0.25 * y
    match state:
        case "open":
            side, arc = 2 * (x - y), f"a{y:.1f} {y:.1f} 0 0 1 0 "
            top = f"m{y - x:.1f} {-y:.1f}h{side:.1f}"
            return f"{top}{arc}{2 * y:.1f}h{-side:.1f}{arc}{-2 * y:.1f}z"
        case "current":
            corners = [(-x, -y), (x - notch, -y), (x + tip, 0), (x - notch, y), (-x, y)]
        case "cut":
            right = [(x + notch, -y), (x - notch, 0), (x + notch, y)]
            corners = right + [(-across, -down) for across, down in right]
        case "parked" | "held":
            corners = [(notch - x, -y), (x + notch, -y), (x - notch, y), (-x - notch, y)]
        case "answer" | "best" | "optimum" | "better":
            right = [(x - notch, -y), (x + tip, 0), (x - notch, y)]
            corners = right + [(-across, -down) for across, down in right]
        case _:
            corners = [(-x, -y), (x, -y), (x, y), (-x, y)]
    moves = [f"{b[0] - a[0]:.2f} {b[1] - a[1]:.2f}" for a, b in pairwise([(0, 0), *corners])]
    return f"m{'l'.join(moves)}z"
