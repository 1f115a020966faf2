"""What all pictures share."""

from html import escape
from typing import Any, NamedTuple

from labeltrace.base.phrases import clipped

Figure = dict[str, Any]
"""A Plotly chart as a plain specification."""

CHART_FONT = {"size": 15}
CHART_AXIS = {"fixedrange": True, "automargin": True, "tickfont": CHART_FONT}
CHART_LAYOUT = {"font": CHART_FONT, "margin": {"l": 0, "r": 10, "t": 10, "b": 0}}
_CHART_HEIGHT, _LARGE_SCREEN = 440, 1.35


class Look(NamedTuple):
    """How a method appears. Colours are Okabe and Ito's, which are safe for colour-blind eyes
    and hold on a dark background."""

    title: str
    """Its plain name, with the setting."""
    aside: str
    """A second name, or nothing."""
    colour: str
    rule: str
    about_aside: str = ""
    """What the aside means, if it is an abbreviation."""

    @property
    def full_name(self) -> str:
        return f"{self.title} ({self.aside})" if self.aside else self.title


def chart_text(text: str, max_length: int) -> str:
    """Return a user's text, clipped and escaped: Plotly reads a little HTML in every text."""
    return escape(clipped(text, max_length), quote=False)


def clickable(chart: Figure, action: str) -> Figure:
    """Return the chart, set to send this action and a point's `customdata` on a click."""
    return chart | {"layout": chart["layout"] | {"meta": {"action": action}}}


def sized(chart: Figure, is_screen_large: bool) -> Figure:
    """Return the chart with a height and, on a large screen, larger text and marks."""
    scale = _LARGE_SCREEN if is_screen_large else 1
    enlarged: Figure = _enlarged(chart, scale)
    return enlarged | {"layout": enlarged["layout"] | {"height": round(_CHART_HEIGHT * scale)}}


def _enlarged(part: Any, scale: float, name: str = "") -> Any:
    if isinstance(part, list):
        return [_enlarged(each, scale, name) for each in part]
    if isinstance(part, dict):
        return {key: _enlarged(each, scale, key) for key, each in part.items()}
    return part * scale if name in ("size", "ax", "ay") else part
