"""The papers' figures. They are shown beside ours, and never enter a computation of ours."""

import json
from functools import cache
from typing import Any

from labeltrace.base.locations import SAMPLE_DIR

Figures = dict[str, Any]
_SAME_SEARCH = {"beam:1": "greedy", "epsilon:0.5": "greedy", "astar:0": "epsilon:0"}


@cache
def paper(family: str) -> dict[str, Any]:
    """Return the published figures for "chains" or for "grades"."""
    text = (SAMPLE_DIR / "published" / f"{family}.json").read_text(encoding="utf-8")
    return dict(json.loads(text))


def published_chains(rows: int, features: int, labels: int, cardinality: float) -> Figures | None:
    """Return the paper's entry for a data set, found by size: a file's name proves nothing."""
    for entry in paper("chains")["datasets"]:
        gap = abs(entry["cardinality"] - cardinality)
        whole = entry["rows"] == rows and gap < 0.01
        if entry["labels"] == labels and (whole or (entry["features"] == features and gap < 0.1)):
            return dict(entry)
    return None


def published_grades(**size: int) -> Figures | None:
    """Return the paper's entry with these numbers of rows, features, labels and grades."""
    matches = (each for each in paper("grades")["datasets"] if size.items() <= each.items())
    return next(matches, None)


def figures_of(family: str, entry: Figures | None, method: str) -> dict[str, float] | None:
    """Return the method's published figures, in the units of our own results."""
    source, name = paper(family), _SAME_SEARCH.get(method, method)
    if entry is None or name not in source["methods"]:
        return None
    at = source["methods"].index(name)
    return {
        score: round(values[at] / 100, 6) if score in source["percent"] else values[at]
        for score, values in entry.items()
        if isinstance(values, list)
    }


def published_results(family: str) -> list[dict[str, Any]]:
    """Return the paper's tables in the shape of our results."""
    return [
        {"dataset": entry["name"], "method": method, **(figures_of(family, entry, method) or {})}
        for entry in paper(family)["datasets"]
        for method in paper(family)["methods"]
    ]
