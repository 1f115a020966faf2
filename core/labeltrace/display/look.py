"""What all pictures share."""

from typing import Any, NamedTuple

Figure = dict[str, Any]
"""A Plotly chart as a plain specification."""

CHART_FONT = {"size": 15}
CHART_AXIS = {"fixedrange": True, "automargin": True, "tickfont": CHART_FONT}
CHART_LAYOUT = {"font": CHART_FONT, "margin": {"l": 0, "r": 10, "t": 10, "b": 0}}


class Look(NamedTuple):
    """How a method appears. Colours are Okabe and Ito's, which are safe for colour-blind eyes
    and hold on a dark background."""

    title: str
    """The paper's abbreviation, with the parameter."""
    family: str
    colour: str
    rule: str
