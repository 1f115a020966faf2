"""Plotly charts of a comparison."""

import math
from html import escape

import plotly.graph_objects as go

from labeltrace.chains.node import Prefix
from labeltrace.display.comparison import RANKED_LABEL_SETS, Comparison
from labeltrace.display.names import labels_on, look_of
from labeltrace.display.numbers import show

_UNCHOSEN = "#A9B1BC"
_TEXT_SIZE = 15
_ABOVE_BAR = {"xanchor": "left", "yanchor": "bottom", "showarrow": False, "font_size": _TEXT_SIZE}


def label_set_figure(comparison: Comparison) -> go.Figure:
    """The most probable label sets, and any other that a search returned."""
    bars: dict[Prefix, float] = dict(comparison.ranking.label_sets[:RANKED_LABEL_SETS])
    for trace in comparison.traces:
        bars.setdefault(trace.prediction, trace.log_probability)
    order = sorted(bars, key=lambda values: -bars[values])
    captions, colours = [], []
    for position, values in enumerate(order):
        looks = [look_of(t.method) for t in comparison.traces if t.prediction == values]
        tags = [*dict.fromkeys(look.title for look in looks)]
        tags += ["true"] * (values == comparison.truth)
        names = _clipped(labels_on(values, comparison.tree.labels), 64 - len(", ".join(tags)))
        # Plotly reads a little HTML in every text, so users' names are escaped.
        text = f"{escape(names, quote=False)}  <b>{', '.join(tags)}</b>"
        captions.append({"x": 0, "y": position - 0.14, "text": text, **_ABOVE_BAR})
        colours.append(looks[0].colour if looks else _UNCHOSEN)
    lengths = [math.exp(bars[values]) for values in order]
    texts = [show(bars[values]) for values in order]
    bar = go.Bar(x=lengths, orientation="h", width=0.34, text=texts, marker_color=colours)
    figure = _bar_chart([bar], [""] * len(order), "probability", room=1.25 * max(lengths))
    return figure.update_layout(annotations=captions, yaxis_range=[len(order) - 0.6, -0.8])


def cost_figure(comparison: Comparison) -> go.Figure:
    """Explored nodes beside evaluations: fewer nodes can cost more."""
    looks = [look_of(trace.method) for trace in comparison.traces]
    colours = [look.colour for look in looks]
    explored = [trace.n_explored for trace in comparison.traces]
    evaluations = [trace.evaluations for trace in comparison.traces]
    bars = [
        go.Bar(
            x=counts,
            orientation="h",
            text=[f"{count:,} {unit}" for count in counts],
            marker={"color": colours, "pattern": {"shape": pattern}},
        )
        for counts, unit, pattern in ((explored, "explored", ""), (evaluations, "evaluations", "/"))
    ]
    names = [look.title for look in looks]
    return _bar_chart(bars, names, "count", room=1.5 * max(explored + evaluations))


def _clipped(text: str, room: int) -> str:
    room = max(room, 12)
    return text if len(text) <= room else text[: room - 1] + "…"


def _bar_chart(bars: list[go.Bar], names: list[str], unit: str, room: float) -> go.Figure:
    for bar in bars:
        bar.update(
            textposition="outside", textfont_size=_TEXT_SIZE, constraintext="none", hoverinfo="skip"
        )
    axis = {"fixedrange": True, "automargin": True, "tickfont": {"size": _TEXT_SIZE}}
    ticks = {
        "tickvals": list(range(len(names))),
        "ticktext": names,
        "range": [len(names) - 0.5, -0.5],
    }
    layout = {
        "template": None,
        "height": 440,
        "showlegend": False,
        "margin": {"l": 0, "r": 10, "t": 10, "b": 0},
        "xaxis": {**axis, "title": unit, "range": [0, room], "exponentformat": "e"},
        "yaxis": {**axis, **ticks, "showgrid": False, "zeroline": False},
    }
    return go.Figure(bars, layout)
