"""Plotly charts of a study, as plain specifications. No text in them comes from a user."""

from collections import Counter
from collections.abc import Iterator
from itertools import compress
from typing import Any

from labeltrace.display.look import CHART_AXIS, CHART_FONT, CHART_LAYOUT, Figure
from labeltrace.display.studies.names import look_in
from labeltrace.experiments.studies.evaluation import Evaluation, Result

_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "triangle-down", "star", "cross", "x")
_DASHES = ("solid", "dash", "dot", "dashdot", "longdash")
_AXES = {
    "subset_loss": ("subset 0/1 loss, %", 100),
    "optimal": ("rows solved optimally, %", 100),
    "f1": ("true F₁, %", 100),
    "noise": ("label noise, %", 100),
    "width": ("grades in an interval", 1),
    "explored": ("nodes for one row", 1),
    "evaluations": ("evaluations for one row", 1),
    "seconds": ("microseconds for one row", 1e6),
}
_ABOVE, _MOST_ABOVE = {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom"}, 6
_LOGARITHMIC_SPREAD = 5
_FEWEST_IN_A_BIN = 30


def study_figures(evaluation: Evaluation) -> dict[str, Figure]:
    if evaluation.study == "chains":
        return {
            "Loss against nodes": _chart(evaluation, "explored", "subset_loss"),
            "Optimal answers against evaluations": _chart(evaluation, "evaluations", "optimal"),
        }
    if evaluation.study == "noise":
        return {
            "Nodes against noise": _chart(evaluation, "noise", "explored"),
            "Time against noise": _chart(evaluation, "noise", "seconds"),
        }
    return {
        "F₁ against width": _chart(evaluation, "width", "f1"),
        "Calibration: do intervals hold the truth as often as promised?": _calibration(evaluation),
    }


def _styled(evaluation: Evaluation) -> Iterator[tuple[list[Result], Figure]]:
    """Each method's results and style. Methods of one colour differ in symbol and dashes."""
    uses = Counter[str]()
    for at, method in enumerate(dict.fromkeys(each["method"] for each in evaluation.results)):
        look, symbol = look_in(evaluation.study, method), _SYMBOLS[at % len(_SYMBOLS)]
        dash = _DASHES[uses[look.colour] % len(_DASHES)]
        uses[look.colour] += 1
        style = {
            "type": "scatter",
            "name": look.title,
            "marker": {"color": look.colour, "symbol": symbol, "size": 14, "opacity": 0.9},
            "line": {"color": look.colour, "dash": dash, "width": 3},
            "hovertemplate": "%{x:.4~g}, %{y:.4~g}",
        }
        yield [each for each in evaluation.results if each["method"] == method], style


def _chart(evaluation: Evaluation, x: str, y: str) -> Figure:
    data, spent = [], list[Result]()
    for results, style in _styled(evaluation):
        if known := [each for each in results if None not in (each[x], each[y])]:
            mode = "lines+markers" if x == "noise" else "markers"
            data.append({**style, "mode": mode, "x": _values(known, x), "y": _values(known, y)})
            spent += [each for each in known if each.get("budget_reached")]
    axes = [
        _axis(name, [v for each in data for v in each[key]]) for name, key in ((x, "x"), (y, "y"))
    ]
    if spent:
        ring = {"symbol": "circle-open", "size": 26, "color": "#D55E00", "line": {"width": 2}}
        data.append(
            {
                "type": "scatter",
                "mode": "markers",
                "name": "rows cut short",
                "x": _values(spent, x),
                "y": _values(spent, y),
                "marker": ring,
                "text": [
                    f"{each['budget_reached']:,} cut short: the true cost is higher"
                    for each in spent
                ],
                "hoverinfo": "text",
            }
        )
    return _figure(data, *axes)


def _calibration(evaluation: Evaluation) -> Figure:
    line = {"color": "#8C8C8C", "dash": "dot", "width": 1.5}
    data = [{"mode": "lines", "name": "as promised", "x": [0, 100], "y": [0, 100], "line": line}]
    for (result,), style in _styled(evaluation):
        if bins := _full_bins(result["calibration"]):
            x, y = ([100 * share for share in bins[name]] for name in ("promised", "real"))
            sizes = [
                5 + 13 * (count / max(bins["intervals"])) ** 0.5 for count in bins["intervals"]
            ]
            text = [f"{count:,} intervals" for count in bins["intervals"]]
            own = {
                "marker": style["marker"] | {"size": sizes},
                "line": style["line"] | {"width": 2},
            }
            hover = {"text": text, "hovertemplate": "promised %{x:.1f}%, real %{y:.1f}%: %{text}"}
            data.append({**style, **own, **hover, "mode": "lines+markers", "x": x, "y": y})
    titles = ("promised coverage, % (larger marks: more intervals)", "real coverage, %")
    return _figure(data, *({"title": {"text": text}, "range": [-3, 103]} for text in titles))


def _full_bins(bins: dict[str, list[Any]] | None) -> dict[str, list[Any]] | None:
    """A bin of a few intervals is mostly luck."""
    if bins is None:
        return None
    full = [count >= min(_FEWEST_IN_A_BIN, max(bins["intervals"])) for count in bins["intervals"]]
    return {name: list(compress(values, full)) for name, values in bins.items()}


def _values(results: list[Result], name: str) -> list[float]:
    return [each[name] * _AXES[name][1] for each in results]


def _axis(name: str, values: list[float]) -> Figure:
    title = _AXES[name][0]
    is_wide = bool(values) and 0 < _LOGARITHMIC_SPREAD * min(values) < max(values)
    if is_wide and _AXES[name][1] != 100:
        steps = (1,) if max(values) > 300 * min(values) else (1, 2, 5)
        ticks = [step * 10.0**power for power in range(-2, 9) for step in steps]
        marks = {"tickvals": ticks, "ticktext": [f"{tick:,.9g}" for tick in ticks]}
        return {"title": {"text": f"{title} (log scale)"}, "type": "log", **marks}
    return {"title": {"text": title}}


def _figure(data: list[Any], x: Figure, y: Figure) -> Figure:
    axis = CHART_AXIS | {"showgrid": True, "zeroline": False}
    legend = {"font": CHART_FONT} | (_ABOVE if len(data) <= _MOST_ABOVE else {})
    layout = {"xaxis": axis | x, "yaxis": axis | y, "legend": legend, "showlegend": True}
    return {"data": data, "layout": CHART_LAYOUT | layout}
