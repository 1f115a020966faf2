"""A data file and its labels, as tables and charts."""

from typing import Any

import numpy as np

from labeltrace.base.phrases import clipped, counted, listing
from labeltrace.data.columns.dataset import Dataset
from labeltrace.data.columns.word_features import is_prose
from labeltrace.data.formats.data_table import Column, DataTable
from labeltrace.data.formats.tag_lists import TAG_SEPARATORS, is_printed_list
from labeltrace.display.look import CHART_AXIS, CHART_LAYOUT, Figure, chart_text
from labeltrace.display.table import Table

PREVIEW_ROWS, PREVIEW_COLUMNS = 5, 24
MOST_CHARTED_LABELS = 15
_COLOUR, _NEUTRAL = "#3A9BD9", "#EEF1F4"


def understood_line(table: DataTable) -> str:
    facts = [f"{name}: {value}" for name, value in table.understood.items()]
    if table.naming:
        facts.append(f"Rows named by: {listing([table.columns[at].name for at in table.naming])}")
    return (
        f"{counted(table.n_rows, 'row')}, {counted(len(table.columns), 'column')}. "
        f"{'. '.join(facts)}."
    )


def kind_words(column: Column) -> str:
    """Return the column's kind, with the decimal mark or separator that it was read with."""
    if column.kind == "number" and column.mark == ",":
        return "number, decimal comma"
    if column.kind == "number" and column.unit:
        return f"number, in {column.unit}"
    if column.kind == "tags" and is_prose(column):
        return "text, or tags between commas"
    if column.kind == "tags" and column.mark and not all(map(is_printed_list, column.words[:50])):
        return f"tags, split at {TAG_SEPARATORS.get(column.mark, column.mark)}"
    return column.kind


def _first_cells(table: DataTable, place: int) -> list[str]:
    if table.columns[place].kind in ("id", "number") and place in table.written:
        return list(table.written[place][:PREVIEW_ROWS])
    return table.texts(place, slice(PREVIEW_ROWS))


def preview_table(table: DataTable) -> Table:
    """Return the first rows under each column's kind; of many columns, those at both ends."""
    places, half = list(range(len(table.columns))), PREVIEW_COLUMNS // 2
    shown = places if len(places) <= PREVIEW_COLUMNS + 6 else places[:half] + places[-half:]
    columns = [
        [kind_words(table.columns[at]), *(clipped(text, 30) for text in _first_cells(table, at))]
        for at in shown
    ]
    names = [clipped(table.columns[at].name, 60) for at in shown]
    if shown != places:
        names.insert(half, f"… {len(places) - len(shown):,} more …")
        columns.insert(half, [""] * len(columns[0]))
    return Table(names, list(zip(*columns, strict=True)))


def kinds_table(table: DataTable) -> Table:
    rows, by_kind = [], dict[str, list[str]]()
    for column in table.columns:
        by_kind.setdefault(kind_words(column), []).append(column.name)
    for kind, names in by_kind.items():
        shown = names if len(names) <= 6 else [*names[:3], "…", *names[-2:]]
        rows.append([kind, f"{len(names):,}", ", ".join(shown)])
    return Table(["Kind", "Columns", "Names"], rows)


def label_counts(data: Dataset) -> Any:
    """Count, for each label, the rows in which it is on, or else the rows with each grade."""
    if data.grades is None:
        return data.Y.sum(axis=0)
    return np.array([(grade == data.Y).sum(axis=0) for grade in data.grades]).T


def cardinality(data: Dataset) -> float | None:
    return float(data.Y.sum(axis=1).mean()) if data.grades is None else None


def size_line(data: Dataset) -> str:
    rows, features = data.X.shape
    size = (
        f"{counted(rows, 'row')}, {counted(features, 'feature')}, "
        f"{counted(len(data.label_names), 'label')}."
    )
    if data.grades is not None:
        return f"{size} Grades, lowest first: {', '.join(map(str, data.grades))}."
    return f"{size} A row has {cardinality(data):.3f} labels on average (the cardinality)."


def frequency_table(data: Dataset, most: int = 30) -> Table:
    counts, total = label_counts(data), len(data.Y)
    note = f"And {len(counts) - most:,} more labels." if len(counts) > most else ""
    if data.grades is not None:
        rows = [
            [name, *map(str, each)]
            for name, each in zip(data.label_names[:most], counts.tolist(), strict=False)
        ]
        return Table(["Label", *map(str, data.grades)], rows, note)
    order = np.argsort(-counts, kind="stable")[:most]
    rows = [[data.label_names[at], f"{counts[at]:,}", f"{counts[at] / total:.1%}"] for at in order]
    return Table(["Label", "Rows", "Share"], rows, note)


def label_figures(data: Dataset) -> dict[str, Figure]:
    counts = label_counts(data)
    some = len(data.label_names) > MOST_CHARTED_LABELS
    if data.grades is None:
        order = np.argsort(-counts, kind="stable")[:MOST_CHARTED_LABELS]
        names, chosen = [data.label_names[at] for at in order], data.Y[:, order].astype(int)
        which = f" (the {len(order)} commonest)" if some else ""
        bars = {
            "type": "bar",
            "orientation": "h",
            "x": counts[order].tolist(),
            "marker": {"color": _COLOUR},
            "text": counts[order].tolist(),
            "hoverinfo": "skip",
            "textposition": "outside",
            "cliponaxis": False,
        }
        return {
            f"Rows with each label{which}": _figure(bars, names),
            f"Rows with both labels{which}": _figure(_heat(chosen.T @ chosen), names, names),
        }
    names = list(data.label_names[:MOST_CHARTED_LABELS])
    which = f" (the first {MOST_CHARTED_LABELS})" if some else ""
    places = np.array([data.Y[:, : len(names)] == grade for grade in data.grades]).argmax(axis=0)
    with np.errstate(all="ignore"):
        centred = (places - places.mean(axis=0)) / places.std(axis=0)
    together = np.nan_to_num(centred.T @ centred / len(places)).round(2)
    signed = {"colorscale": [[0, "#E69F00"], [0.5, _NEUTRAL], [1, _COLOUR]], "zmin": -1, "zmax": 1}
    return {
        f"Rows with each grade{which}": _figure(
            _heat(counts[: len(names)]), names, list(map(str, data.grades))
        ),
        f"Correlation of the labels' grades{which}": _figure(
            _heat(together) | signed, names, names
        ),
    }


def _heat(values: Any) -> Figure:
    numbers = {"texttemplate": "%{z}", "textfont": {"size": 15, "color": "#111111"}}
    written = numbers if values.shape[1] <= 8 else {}
    scale = {
        "colorscale": [[0, _NEUTRAL], [1, _COLOUR]],
        "showscale": not written,
        "zmin": 0,
        "zmax": max(float(values.max()), 1),
    }
    return {
        "type": "heatmap",
        "z": values.tolist(),
        "hovertemplate": "%{z}<extra></extra>",
        **scale,
        **written,
    }


def _figure(data: Figure, down: list[str], across: list[str] | None = None) -> Figure:
    def axis(names: list[str]) -> Figure:
        ticks = [chart_text(name, 18) for name in names]
        return CHART_AXIS | {
            "tickvals": list(range(len(names))),
            "ticktext": ticks,
            "showgrid": False,
            "zeroline": False,
        }

    axes = {
        "yaxis": axis(down) | {"autorange": "reversed"},
        "xaxis": axis(across) if across else CHART_AXIS | {"range": [0, 1.15 * max(*data["x"], 1)]},
    }
    return {"data": [data], "layout": CHART_LAYOUT | axes}
