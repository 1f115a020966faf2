"""Charts of two searches, with a point for each row. A point's `customdata` names its row."""

from collections import Counter
from typing import Any

import numpy as np

from labeltrace.base.phrases import counted
from labeltrace.display.look import CHART_AXIS, CHART_FONT, CHART_LAYOUT, Figure, chart_text
from labeltrace.display.pairs.sentences import cost_name, titles, titles_of
from labeltrace.display.studies.study_words import look_in
from labeltrace.display.studies.symbols import symbols_of
from labeltrace.experiments.pairs.pair import Contest, Pair
from labeltrace.experiments.pairs.paired_rows import AGREE, PairedRows, winners

MOST_POINTS = 2_000
"""Of the rows on which they differ."""
_MOST_LABELS = 12
_GREY = "#8C8C8C"
_SPARE_COLOURS = ("#D55E00", "#3A9BD9")
_LEGEND = {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom"}
_LARGEST_LOG = 30


def pair_figures(rows: PairedRows) -> dict[str, Figure]:
    differing = np.flatnonzero(rows.parted_at != AGREE)
    shown = np.sort(np.random.default_rng(0).permutation(differing)[:MOST_POINTS])
    some = f" ({len(shown):,} of {len(differing):,} rows)" if len(shown) < len(differing) else ""
    partings = {f"Where they part{some}": _partings(rows, shown)} if len(shown) else {}
    return partings | {f"Cost against gain{some}": _cost_against_gain(rows, shown)}


def order_figure(pair: Pair) -> Figure:
    contests: list[Contest] = [pair, *pair.orders]
    sides = zip(
        titles(pair),
        ("first_score", "second_score"),
        _styles(pair.study, (pair.first, pair.second)),
        strict=True,
    )
    data = [
        {
            "type": "scatter",
            "mode": "markers",
            "name": chart_text(title, 24),
            "x": list(range(len(contests))),
            "y": [100 * (1 - getattr(each, score)) for each in contests],
            "marker": {"color": colour, "symbol": symbol, "size": 16, "opacity": 0.85},
            "hovertemplate": "%{y:.2f}%",
        }
        for title, score, (colour, symbol) in sides
    ]
    ticks = list(range(0, len(contests), 1 + len(contests) // 25))
    across = _axis(
        "label order", tickvals=ticks, ticktext=[str(at or "the data's") for at in ticks]
    )
    return _figure(data, across, _axis("subset 0/1 loss, % (lower is better)"))


def _partings(rows: PairedRows, shown: Any) -> Figure:
    counts = Counter(rows.parted_at[rows.parted_at != AGREE].tolist())
    listed = sorted(label for label, _ in counts.most_common(_MOST_LABELS))
    names = [f"{chart_text(rows.labels[label], 16)} ({counts[label]:,})" for label in listed]
    if rest := counts.total() - sum(counts[label] for label in listed):
        names.append(f"other labels ({rest:,})")
    lines = np.full(len(rows.labels), len(listed))
    lines[listed] = range(len(listed))
    spread = np.random.default_rng(0).uniform(-0.25, 0.25, len(rows.parted_at))
    data = _points(rows, shown, rows.parting_value, lines[rows.parted_at] + spread)
    if rows.outcome.study.kind == "grades":
        across, even = _axis(f"gain of {_second(rows)} in expected F₁"), 0.0
    else:
        across, even = _axis("P(yes) at that label; 0.5 is a toss-up"), 0.5
    ends = [len(names) - 0.5, -0.5]
    down = _axis("", tickvals=list(range(len(names))), ticktext=names, range=ends)
    figure = _figure(data, across, down)
    line = {"color": _GREY, "dash": "dot", "width": 1.5}
    place = {"x0": even, "x1": even, "y0": 0, "y1": 1, "yref": "paper", "layer": "below"}
    figure["layout"]["shapes"] = [{"type": "line", "line": line, **place}]
    return figure


def _cost_against_gain(rows: PairedRows, shown: Any) -> Figure:
    cost, second = rows.cost[1] - rows.cost[0], _second(rows)
    if rows.outcome.study.kind == "grades":
        gain, up = rows.score[1] - rows.score[0], _axis("its gain in true F₁")
    else:
        logs = (rows.model_score[1] - rows.model_score[0]).clip(-_LARGEST_LOG, _LARGEST_LOG)
        gain = np.exp(logs)
        up = _axis("its probability ÷ the other's", **_ratios(logs[shown]))
    # Rows on which they agree lie on top of each other, so one point stands for all of one cost.
    agreeing = np.flatnonzero(rows.parted_at == AGREE)
    _, first, counts = np.unique(cost[agreeing], return_index=True, return_counts=True)
    same = _trace(rows, agreeing[first], cost, gain, "same answer", _GREY, "line-ns-open")
    same["text"] = [
        f"{text} and {counted(count - 1, 'other')}" if count > 1 else text
        for text, count in zip(same["text"], counts.tolist(), strict=True)
    ]
    data = [*([same] if len(agreeing) else []), *_points(rows, shown, cost, gain)]
    return _figure(data, _axis(f"extra {cost_name(rows.cost_unit)} of {second}"), up)


def _ratios(logs: Any) -> Figure:
    """Return the settings of a logarithmic axis, if a plain one would hide ratios below 1."""
    if np.abs(logs).max(initial=0) < np.log(4):
        return {}
    steps = (1,) if np.ptp(np.append(logs, 0)) > np.log(1_000) else (1, 2, 5)
    ticks = [step * 10.0**power for power in range(-13, 14) for step in steps]
    return {"type": "log", "tickvals": ticks, "ticktext": [f"{tick:,.6g}" for tick in ticks]}


def _points(rows: PairedRows, shown: Any, x: Any, y: Any) -> list[Figure]:
    study, won = rows.outcome.study, winners(rows.score)
    is_graded = study.kind == "grades"
    styles = [("equal F₁" if is_graded else "both wrong", _GREY, "square-open")]
    for title, style in zip(
        titles_of(study.kind, study.methods), _styles(study.kind, study.methods), strict=True
    ):
        styles.append((f"{chart_text(title, 24)} {'wins' if is_graded else 'is right'}", *style))
    groups = [(shown[won[shown] == side], style) for side, style in enumerate(styles)]
    groups.sort(key=lambda group: (group[1][1] != _GREY, -len(group[0])))  # the rarest on top
    return [_trace(rows, own, x, y, *style) for own, style in groups if len(own)]


def _trace(
    rows: PairedRows, own: Any, x: Any, y: Any, name: str, colour: str, symbol: str
) -> Figure:
    named = [f"Row {rows.outcome.study.data.row_number(place)}" for place in rows.places[own]]
    size = 12 if len(own) < 200 and colour != _GREY else 8
    return {
        "type": "scatter",
        "mode": "markers",
        "name": name,
        "x": x[own].round(6).tolist(),
        "y": [float(f"{value:.5g}") for value in y[own]],
        "customdata": named,
        "text": named,
        "hoverinfo": "text",
        "marker": {"color": colour, "symbol": symbol, "size": size, "opacity": 0.85},
    }


def _styles(study: str, methods: tuple[str, ...]) -> list[tuple[str, str]]:
    """Return each side's colour and symbol. The colours are the methods' own, if distinct."""
    own = tuple(look_in(study, method).colour for method in methods)
    colours = own if len({*own, _GREY}) == 3 else _SPARE_COLOURS
    return list(zip(colours, symbols_of(methods), strict=True))


def _second(rows: PairedRows) -> str:
    study = rows.outcome.study
    return chart_text(titles_of(study.kind, study.methods)[1], 24)


def _axis(title: str, **rest: Any) -> Figure:
    named = {"title": {"text": title, "font": CHART_FONT}}
    return CHART_AXIS | {"showgrid": True, "zeroline": False} | named | rest


def _figure(data: list[Figure], across: Figure, up: Figure) -> Figure:
    legend = _LEGEND | {"font": CHART_FONT}
    layout = {"xaxis": across, "yaxis": up, "legend": legend, "showlegend": True}
    return {"data": data, "layout": CHART_LAYOUT | layout | {"hovermode": "closest"}}
