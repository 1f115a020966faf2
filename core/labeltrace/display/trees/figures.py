"""Plotly charts of a comparison, as plain specifications."""

import math
from html import escape

from labeltrace.base.phrases import clipped
from labeltrace.chains.judging.comparison import RANKED_LABEL_SETS, Comparison
from labeltrace.chains.trees.node import Prefix
from labeltrace.display.look import CHART_AXIS, CHART_FONT, CHART_LAYOUT, Figure
from labeltrace.display.trees.names import names_of
from labeltrace.display.trees.numbers import show
from labeltrace.display.trees.searches.catalogue import look_of

_UNCHOSEN = "#A9B1BC"
_ABOVE_BAR = {
    "x": 0,
    "xanchor": "left",
    "yanchor": "bottom",
    "showarrow": False,
    "font": CHART_FONT,
}


def label_set_figure(comparison: Comparison) -> Figure:
    """Return a chart of the most probable label sets, and any other that a search returned."""
    logs: dict[Prefix, float] = dict(comparison.ranking.label_sets[:RANKED_LABEL_SETS])
    for trace in comparison.traces:
        logs.setdefault(trace.prediction, trace.log_probability)
    order = sorted(logs, key=lambda values: -logs[values])
    captions, colours = [], []
    for position, values in enumerate(order):
        looks = [look_of(t.method) for t in comparison.traces if t.prediction == values]
        tags = [*dict.fromkeys(look.title for look in looks)]
        if values == comparison.truth:
            tags.append("true")
        names = clipped(names_of(comparison.tree).answer(values), 64 - len(", ".join(tags)))
        # Plotly reads a little HTML in every text, so users' names are escaped.
        text = f"{escape(names, quote=False)}  <b>{', '.join(tags)}</b>"
        captions.append({"y": position - 0.14, "text": text, **_ABOVE_BAR})
        colours.append(looks[0].colour if looks else _UNCHOSEN)
    lengths = [math.exp(logs[values]) for values in order]
    texts = [show(logs[values]) for values in order]
    bar = {"x": lengths, "width": 0.34, "text": texts, "marker": {"color": colours}}
    figure = _bar_chart([bar], [""] * len(order), "probability", end=1.25 * max(lengths))
    figure["layout"]["annotations"] = captions
    figure["layout"]["yaxis"]["range"] = [len(order) - 0.6, -0.8]
    return figure


def cost_figure(comparison: Comparison) -> Figure:
    """Return a chart of explored nodes beside model calls: fewer nodes can cost more."""
    looks = [look_of(trace.method) for trace in comparison.traces]
    explored = [trace.n_explored for trace in comparison.traces]
    evaluations = [trace.evaluations for trace in comparison.traces]
    bars = [
        {
            "x": counts,
            "text": [f"{count:,} {unit}" for count in counts],
            "marker": {"color": [look.colour for look in looks], "pattern": {"shape": pattern}},
        }
        for counts, unit, pattern in ((explored, "explored", ""), (evaluations, "model calls", "/"))
    ]
    names = [look.title for look in looks]
    return _bar_chart(bars, names, "count", end=1.6 * max(explored + evaluations))


def _bar_chart(bars: list[Figure], names: list[str], unit: str, end: float) -> Figure:
    style = {
        "type": "bar",
        "orientation": "h",
        "textposition": "outside",
        "textfont": CHART_FONT,
        "constraintext": "none",
        "hoverinfo": "skip",
    }
    ticks = {"tickvals": [*range(len(names))], "ticktext": names, "range": [len(names) - 0.5, -0.5]}
    layout = {
        "showlegend": False,
        "xaxis": {**CHART_AXIS, "title": {"text": unit}, "range": [0, end], "exponentformat": "e"},
        "yaxis": {**CHART_AXIS, **ticks, "showgrid": False, "zeroline": False},
    }
    return {"data": [style | bar for bar in bars], "layout": CHART_LAYOUT | layout}
