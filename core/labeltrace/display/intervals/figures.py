"""Plotly charts of interval searches, as plain specifications."""

from collections.abc import Sequence
from html import escape
from textwrap import wrap

import numpy as np

from labeltrace.display.intervals.catalogue import look_of, words_of
from labeltrace.display.intervals.interval_words import amount, f_name, span
from labeltrace.display.look import CHART_AXIS, CHART_FONT, CHART_LAYOUT, Figure, chart_text
from labeltrace.grades.judging.comparison import Comparison
from labeltrace.grades.searching.knapsack import best_totals
from labeltrace.grades.searching.matrix import expected_f

_MOST_WRITTEN_CELLS = 60
_LONGEST_GRADE_IN_A_CELL = 3
"""Longer ones are numbered, with a key under the chart."""
_KEY_LINE = 60


def best_curve(comparison: Comparison) -> tuple[list[int], list[float]]:
    """Return each total number of grades, and the best expected F that any split reaches."""
    n_grades, n_labels = comparison.matrix.mass.shape
    masses = best_totals(comparison.matrix.mass[:, None, :], n_labels * (n_grades - 1))[0, 0]
    sizes = np.arange(n_labels, n_labels * n_grades + 1)
    return sizes.tolist(), expected_f(masses, sizes, n_labels, comparison.beta).tolist()


def curve_figure(comparison: Comparison) -> Figure:
    sizes, values = best_curve(comparison)
    # On a long scale the far tail would squeeze every search into one corner.
    shown = max(40, 2 * max(trace.size for trace in comparison.traces) - sizes[0])
    sizes, values = sizes[:shown], values[:shown]
    line = {"color": "#8C8C8C", "width": 2}
    data: list[Figure] = [
        {"name": "best possible", "x": sizes, "y": values, "mode": "lines", "line": line}
    ]
    if greedy := comparison.trace("greedy"):
        path = [event for event in greedy.events if event.size <= greedy.size]
        data.append(
            {
                "name": "greedy's path",
                "x": [event.size for event in path],
                "y": [event.expected_f for event in path],
                "mode": "lines+markers",
                "line": {"color": look_of("greedy").colour, "width": 3, "dash": "dot"},
            }
        )
    for order, trace in enumerate(comparison.traces):
        look, symbol = look_of(trace.method), words_of(trace.method).marker
        # Each smaller than the last, so that methods that end together all show.
        marker = {"color": look.colour, "symbol": symbol, "size": 28 - 4 * order}
        point = {"x": [trace.size], "y": [trace.expected_f], "mode": "markers"}
        data.append({"name": look.title, **point, "marker": marker})
    hover = {"type": "scatter", "hovertemplate": "%{x} grades: %{y:.4f}"}
    layout = {
        "legend": {"orientation": "h", "y": 1, "yanchor": "bottom", "font": CHART_FONT},
        "xaxis": {**CHART_AXIS, "title": {"text": "grades in all"}, "dtick": 1 + len(sizes) // 14},
        "yaxis": {**CHART_AXIS, "title": {"text": f"expected {f_name(comparison.beta)}"}},
    }
    return {"data": [hover | series for series in data], "layout": CHART_LAYOUT | layout}


def matrix_figure(comparison: Comparison) -> Figure:
    matrix, table = comparison.matrix, comparison.table
    widths, labels = range(1, matrix.n_grades + 1), range(matrix.n_labels)
    # Plotly reads a little HTML in every text, so users' names are escaped.
    is_wordy = max(map(len, table.grades)) > _LONGEST_GRADE_IN_A_CELL
    names = [str(at + 1) for at in range(matrix.n_grades)] if is_wordy else table.grades

    def cells(grades: Sequence[str]) -> list[list[str]]:
        return [
            [
                f"{escape(span(matrix.interval(label, width), grades), quote=False)}"
                f"<br>{amount(matrix.mass[width - 1, label])}"
                for width in widths
            ]
            for label in labels
        ]

    roomy = matrix.n_grades <= 7 and matrix.n_labels <= 8
    heat_map = {
        "type": "heatmap",
        "x": list(widths),
        "z": matrix.mass.T.tolist(),
        "text": cells(names),
        "customdata": cells(table.grades),
        "texttemplate": "%{text}" if matrix.mass.size <= _MOST_WRITTEN_CELLS else "",
        "hovertemplate": "width %{x}: %{customdata}<extra></extra>",
        "colorscale": [[0, "#f2f7fc"], [1, "#5fa6e0"]],
        "textfont": {"color": "#10141c", "size": 15 if roomy else 11},
        "showscale": matrix.mass.size > _MOST_WRITTEN_CELLS,
        "zmin": 0,
        "zmax": 1,
        "xgap": 1,
        "ygap": 1,
    }
    key = "; ".join(f"{at + 1} = {grade}" for at, grade in enumerate(table.grades))
    lines = ["width", *(wrap(key, _KEY_LINE) if is_wordy else [])]
    title = "<br>".join(escape(line, quote=False) for line in lines)
    names = [chart_text(name, 22) for name in table.labels]
    layout = {
        "xaxis": {**CHART_AXIS, "title": {"text": title}, "dtick": 1 + matrix.n_grades // 13},
        "yaxis": {
            **CHART_AXIS,
            "tickvals": list(labels),
            "ticktext": names,
            "autorange": "reversed",
        },
    }
    return {"data": [heat_map], "layout": CHART_LAYOUT | layout}
