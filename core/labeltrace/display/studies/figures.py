"""Plotly charts of a study, as plain specifications."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import compress
from typing import Any, NamedTuple

from labeltrace.chains.searching.methods import parse_method
from labeltrace.display.look import CHART_AXIS, CHART_FONT, CHART_LAYOUT, Figure, chart_text
from labeltrace.display.studies.point_labels import (
    ABOVE_OR_BELOW,
    AROUND,
    TO_THE_RIGHT,
    Point,
    point_labels,
)
from labeltrace.display.studies.study_words import is_exact, look_in
from labeltrace.display.studies.symbols import symbols_of
from labeltrace.experiments.studies.evaluation import Evaluation, Result

_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "triangle-down", "star", "cross", "x")
_DASHES = ("solid", "dash", "dot", "dashdot", "longdash")
_AXES = {
    "subset_loss": ("subset 0/1 loss, % (lower is better)", 100),
    "hamming_loss": ("Hamming loss, % (lower is better)", 100),
    "optimal": ("rows solved optimally, %", 100),
    "search_errors": ("search errors, % of rows", 100),
    "f1": ("true F₁, %", 100),
    "noise": ("label noise, %", 100),
    "width": ("grades in an interval", 1),
    "explored": ("nodes for one row", 1),
    "evaluations": ("model calls for one row", 1),
    "seconds": ("microseconds for one row", 1e6),
}
_LEGEND = {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom", "font": CHART_FONT}
_FULL_WIDTH, _HALF_WIDTH, _PLOT_HEIGHT = 920, 420, 350
_LOGARITHMIC_SPREAD, _FEWEST_IN_A_BIN = 5, 30
_SAME_PLACE = 0.015
"""As a share of each axis. Nearer points of a line share one name."""


class _Family(NamedTuple):
    """Searches that differ in one setting, and are drawn as a line."""

    title: str
    letter: str
    dash: str


_FAMILIES = {
    "beam": _Family("Beam of width B", "B", "solid"),
    "epsilon": _Family("Cut-off at ε", "ε", "dash"),
}


def study_figures(
    evaluation: Evaluation, cost: str = "explored", quality: str = "subset_loss"
) -> dict[str, Figure]:
    """Return the study's charts by title. `cost` and `quality` are the axes for chains."""
    if evaluation.study == "chains":
        return {"Cost against quality": _chart(evaluation, cost, quality, _FULL_WIDTH)}
    if evaluation.study == "searches":
        return {"Search errors against model calls": errors_against_calls(evaluation)}
    if evaluation.study == "noise":
        return {
            "Nodes against noise": _chart(evaluation, "noise", "explored", _HALF_WIDTH),
            "Time against noise": _chart(evaluation, "noise", "seconds", _HALF_WIDTH),
        }
    return {
        "F₁ against width": _chart(evaluation, "width", "f1", _HALF_WIDTH),
        "Calibration: do intervals hold the truth as often as promised?": _calibration(evaluation),
    }


def errors_against_calls(
    evaluation: Evaluation, pixels: Point = (_FULL_WIDTH - 100, _PLOT_HEIGHT - 40)
) -> Figure:
    """Return a chart with a line for the beams, one for the cut-offs, and a point for each other
    search. Both lines start at greedy search: the narrowest beam, and the highest cut-off.
    The points' names are placed for a plot of so many `pixels`."""
    x, y = "evaluations", "search_errors"
    drawn = [each for each in evaluation.results if each[y] is not None]
    across, up = _Axis.around(drawn, x, (0.1, 0.1)), _Axis.around(drawn, y, (0.2, 0.12))
    greedy = [each for each in drawn if each["method"] == "greedy"]
    data, named, lines = [], [], [[each] for each in drawn]
    for name, family in _FAMILIES.items():
        if own := [each for each in drawn if each["method"].startswith(f"{name}:")]:
            line = greedy + sorted(own, key=_setting, reverse=name == "epsilon")
            colour = look_in("chains", own[0]["method"]).colour
            style = {
                "mode": "lines+markers",
                "line": {"color": colour, "dash": family.dash, "width": 3},
                "marker": {"color": colour, "symbol": symbols_of([name])[0], "size": 10},
            }
            data.append(_points(line, family.title) | style)
            named += _settings_along(line[len(greedy) :], family.letter, across, up)
            lines.append(line)
    alone = [
        each
        for each in drawn
        if is_exact(each["method"]) or each["method"].partition(":")[0] not in _FAMILIES
    ]
    for each, symbol in zip(alone, symbols_of([each["method"] for each in alone]), strict=True):
        look = look_in("chains", each["method"])
        marker = {"color": look.colour, "symbol": symbol, "size": 15}
        title = chart_text(look.title, 24) + (" (exact)" if is_exact(each["method"]) else "")
        data.append(_points([each], title) | {"marker": marker})
    if spent := [each for each in drawn if each["budget_reached"]]:
        data.append(_rings(spent, x, y))
    figure = _figure(data, across.layout(), up.layout())
    low, high = zip(across.ends, up.ends, strict=True)
    places = [[(across.place(each), up.place(each)) for each in line] for line in lines]
    figure["layout"]["annotations"] = point_labels(named, (low, high), pixels, AROUND, places)
    return figure


def _settings_along(
    line: list[Result], letter: str, across: "_Axis", up: "_Axis"
) -> list[tuple[str, Point]]:
    """Return the names of a line's points, with one for all that lie in one place."""
    groups: list[list[Result]] = []
    for each in (each for each in line if not is_exact(each["method"])):
        if groups and all(a.share_between(each, groups[-1][0]) < _SAME_PLACE for a in (across, up)):
            groups[-1].append(each)
        else:
            groups.append([each])
    return [
        (
            f"{letter} = " + ", ".join(f"{_setting(each):g}" for each in group),
            (across.place(group[0]), up.place(group[0])),
        )
        for group in groups
    ]


def _setting(result: Result) -> float:
    return parse_method(result["method"]).number


def _points(results: list[Result], name: str) -> Figure:
    return {
        "type": "scatter",
        "mode": "markers",
        "name": name,
        "x": _values(results, "evaluations"),
        "y": _values(results, "search_errors"),
        "hovertext": [chart_text(look_in("chains", each["method"]).title, 24) for each in results],
        "hovertemplate": "%{hovertext}: %{y:.2f}% with %{x:.4~g} calls<extra></extra>",
    }


class _Axis(NamedTuple):
    score: str
    is_log: bool
    ends: tuple[float, float]

    @classmethod
    def around(cls, results: list[Result], score: str, margins: tuple[float, float]) -> "_Axis":
        values = _values(results, score) or [0]
        is_log = _AXES[score][1] != 100 and 0 < _LOGARITHMIC_SPREAD * min(values) < max(values)
        low, high = (math.log10(end) if is_log else end for end in (min(values), max(values)))
        span = high - low or 1
        return cls(score, is_log, (low - margins[0] * span, high + margins[1] * span))

    def place(self, result: Result) -> float:
        (value,) = _values([result], self.score)
        return math.log10(value) if self.is_log else value

    def share_between(self, one: Result, other: Result) -> float:
        return abs(self.place(one) - self.place(other)) / (self.ends[1] - self.ends[0])

    def layout(self) -> Figure:
        title = _AXES[self.score][0] + (" (log scale)" if self.is_log else "")
        span, marks = self.ends[1] - self.ends[0], {}
        if self.is_log:
            steps = (1,) if span > 3.5 else (1, 2, 5) if span > 1.5 else (1, 1.5, 2, 3, 5, 7)
            ticks = [step * 10.0**power for power in range(-2, 9) for step in steps]
            marks = {"type": "log", "tickvals": ticks, "ticktext": [f"{t:,.9g}" for t in ticks]}
        elif self.score in ("optimal", "noise"):  # the margin for names is no part of the scale
            top = 100 if self.score == "optimal" else int(self.ends[1] - 0.2 * span)
            step = 1 if span < 12 else 5 if span < 45 else 10
            marks = {"tickvals": list(range(0, top + 1, step))}
        elif self.score == "search_errors":  # nor is the margin below zero
            marks = {"tickvals": round_ticks(0, self.ends[1])}
        return {"title": {"text": title, "font": CHART_FONT}, "range": list(self.ends), **marks}


def round_ticks(low: float, high: float) -> list[float]:
    """Return up to seven round numbers from `low` to `high`."""
    power = 10.0 ** math.floor(math.log10((high - low) / 6))
    step = next(each * power for each in (1, 2, 5, 10) if (high - low) / (each * power) <= 6)
    return [round(n * step, 9) for n in range(math.ceil(low / step), math.floor(high / step) + 1)]


def _styled(evaluation: Evaluation) -> Iterator[tuple[list[Result], Figure]]:
    """Yield each method's results and style. Methods of one colour differ in symbol and dashes."""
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


def _chart(evaluation: Evaluation, x: str, y: str, width: int) -> Figure:
    are_lines = x == "noise"
    drawn = [each for each in evaluation.results if None not in (each[x], each[y])]
    across = _Axis.around(drawn, x, (0.06, 0.3) if are_lines else (70 / width, 70 / width))
    up = _Axis.around(drawn, y, (0.1, 0.1) if are_lines else (0.35, 0.35))
    data, named = [], []
    for results, style in _styled(evaluation):
        if own := [each for each in results if each in drawn]:
            mode = {"mode": "lines+markers" if are_lines else "markers", "showlegend": False}
            data.append({**style, **mode, "x": _values(own, x), "y": _values(own, y)})
            named.append((style["name"], (across.place(own[-1]), up.place(own[-1]))))
    if spent := [each for each in drawn if each.get("budget_reached")]:
        data.append(_rings(spent, x, y))
    figure = _figure(data, across.layout(), up.layout())
    low, high = zip(across.ends, up.ends, strict=True)
    offsets = TO_THE_RIGHT if are_lines else ABOVE_OR_BELOW
    figure["layout"]["annotations"] = point_labels(
        named, (low, high), (width, _PLOT_HEIGHT), offsets
    )
    return figure


def _rings(spent: list[Result], x: str, y: str) -> Figure:
    return {
        "type": "scatter",
        "mode": "markers",
        "name": "some rows were cut short at the node budget",
        "x": _values(spent, x),
        "y": _values(spent, y),
        "marker": {"symbol": "circle-open", "size": 26, "color": "#D55E00", "line": {"width": 2}},
        "text": [f"rows cut short: {each['budget_reached']:,}" for each in spent],
        "hoverinfo": "text",
    }


def _calibration(evaluation: Evaluation) -> Figure:
    line = {"color": "#8C8C8C", "dash": "dot", "width": 1.5}
    diagonal = {"name": "as promised", "x": [0, 100], "y": [0, 100], "line": line}
    data = [{"type": "scatter", "mode": "lines", **diagonal}]
    for (result,), style in _styled(evaluation):
        if bins := _full_bins(result["calibration"]):
            x, y = ([100 * share for share in bins[name]] for name in ("promised", "real"))
            text = [f"{count:,} intervals" for count in bins["intervals"]]
            hollow = {"symbol": f"{style['marker']['symbol']}-open", "line": {"width": 2}}
            hover = {"text": text, "hovertemplate": "promised %{x:.1f}%, real %{y:.1f}%: %{text}"}
            marks = {"mode": "markers", "marker": style["marker"] | hollow}
            data.append({**style, **marks, **hover, "x": x, "y": y})
    titles = ({"text": f"{kind} coverage, %", "font": CHART_FONT} for kind in ("promised", "real"))
    return _figure(data, *({"title": title, "range": [-3, 103]} for title in titles))


def _full_bins(bins: dict[str, list[Any]] | None) -> dict[str, list[Any]] | None:
    """Return the bins without those of only a few intervals, which are mostly noise."""
    if bins is None:
        return None
    full = [count >= min(_FEWEST_IN_A_BIN, max(bins["intervals"])) for count in bins["intervals"]]
    return {name: list(compress(values, full)) for name, values in bins.items()}


def _values(results: list[Result], name: str) -> list[float]:
    return [each[name] * _AXES[name][1] for each in results]


def _figure(data: list[Any], x: Figure, y: Figure) -> Figure:
    axis = CHART_AXIS | {"showgrid": True, "zeroline": False}
    layout = {"xaxis": axis | x, "yaxis": axis | y, "legend": _LEGEND, "showlegend": True}
    return {"data": data, "layout": CHART_LAYOUT | layout}
