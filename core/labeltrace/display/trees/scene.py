"""Everything that the browser player shows, as JSON. It only plays this; it never searches."""

import json
import math
from dataclasses import dataclass

from labeltrace.chains.judging.comparison import Comparison
from labeltrace.chains.judging.recorded_tree import RecordedTree
from labeltrace.chains.trees.node import spell
from labeltrace.chains.trees.table_tree import TableTree
from labeltrace.display.trees.layout import Drawing
from labeltrace.display.trees.numbers import show, show_edge, show_node
from labeltrace.display.trees.order_panel import StudentOrder, describe_order
from labeltrace.display.trees.panel import Json, describe_panel, finite_log
from labeltrace.display.trees.verdict import verdict
from labeltrace.scenarios.examples import Example, Handwriting
from labeltrace.scenarios.tree_scenario import TreeScenario

ALWAYS_UNFOLDED_LABELS, MOST_UNFOLDED_LABELS = 3, 7
_MOST_NAMED_LABELS = 5


@dataclass(frozen=True)
class Staging:
    """How to present a comparison."""

    title: str = ""
    lesson: str = ""
    remark: str = ""
    """Follows the lesson, and the verdict."""
    editable: bool = False
    unfolded: bool = False
    """Draw every branch, touched or not. For small trees only."""
    named: bool = False
    """Write each node's prefix beside it, if the tree is small enough."""
    handwriting: Handwriting | None = None
    order: StudentOrder | None = None
    """A last panel."""


def staging_of(scenario: TreeScenario, example: Example) -> Staging:
    order = None
    if scenario.order and example.ruling:
        order = StudentOrder(scenario.order.name, example.ruling)
    return Staging(
        example.title,
        example.lesson,
        unfolded=scenario.unfolded and example.tree.n_labels <= MOST_UNFOLDED_LABELS,
        handwriting=example.handwriting,
        order=order,
    )


def scene_json(comparison: Comparison, staging: Staging) -> str:
    tree = comparison.tree
    drawing = Drawing(tree)
    is_whole = not isinstance(tree, RecordedTree)
    if is_whole and (staging.unfolded or tree.n_labels <= ALWAYS_UNFOLDED_LABELS):
        drawing.add_everything()
    panels = [describe_panel(comparison, outcome, drawing) for outcome in comparison.outcomes]
    if staging.order:
        panels.append(describe_order(staging.order, drawing))
    scene: Json = {
        "title": staging.title,
        "lesson": f"{staging.lesson} {staging.remark}".strip(),
        "verdict": f"{verdict(comparison)} {staging.remark}".strip(),
        "labels": tree.labels,
        "truth": comparison.truth and spell(comparison.truth),
        "editable": staging.editable,
        "named": (staging.named or bool(staging.order)) and tree.n_labels <= _MOST_NAMED_LABELS,
        "sparse": not isinstance(tree, TableTree) and not staging.unfolded,
        "handwriting": staging.handwriting and _describe_handwriting(staging.handwriting),
        "nodes": _describe_nodes(drawing),
        "panels": panels,
    }
    scene["routes"] = _add_factors(scene["nodes"], panels, drawing) if is_whole else []
    return json.dumps(scene, allow_nan=False, separators=(",", ":"))


def _describe_handwriting(handwriting: Handwriting) -> Json:
    return {
        "pixels": handwriting.pixels,
        "rowsSeen": handwriting.rows_seen,
        "segments": handwriting.segments,
    }


def _describe_nodes(drawing: Drawing) -> list[Json]:
    return [
        {
            "parent": parent,
            "value": node.value,
            "depth": node.depth,
            "row": row,
            "g": show_node(node.log_g),
            "edge": show_edge(node.log_edge),
            "longG": show(node.log_g, 4),
            "longEdge": show(node.log_edge, 4),
            "logG": finite_log(node.log_g),
        }
        for node, parent, row in zip(drawing.nodes, drawing.parents, drawing.rows(), strict=True)
    ]


def _add_factors(nodes: list[Json], panels: list[Json], drawing: Drawing) -> list[str]:
    """Give each bounded node the factors of its deepest bound; a shallower one uses the first.

    Many factors share a route, so routes are listed once and returned.
    """
    depths: dict[int, int] = {}
    for replay in (panel["replay"] for panel in panels if "replay" in panel):
        for entry in replay["met"]:
            if "h" in entry:
                depths[entry["node"]] = max(depths.get(entry["node"], 0), replay["lookAhead"])
    routes: dict[str, int] = {}
    for index, depth in depths.items():
        nodes[index]["factors"] = [
            (round(math.exp(log_edge), 4), routes.setdefault(route, len(routes)))
            for log_edge, route in drawing.explainer.factors(drawing.nodes[index], depth)
        ]
    return list(routes)
