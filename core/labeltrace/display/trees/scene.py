"""Everything that the browser player shows, as JSON. It only plays this; it never searches."""

import json
from dataclasses import dataclass

from labeltrace.chains.judging.comparison import Comparison, Refusal
from labeltrace.chains.judging.recorded_tree import RecordedTree
from labeltrace.chains.searching.bounds import Bound, LevelBound
from labeltrace.chains.searching.methods import bound_of, recorded_method
from labeltrace.chains.searching.trace import Trace
from labeltrace.chains.trees.linear import LinearTree
from labeltrace.chains.trees.node import Prefix, spell
from labeltrace.chains.trees.recorded_sequences import RecordedSequences
from labeltrace.chains.trees.sequence_tree import SequenceTree
from labeltrace.chains.trees.table_tree import TableTree
from labeltrace.chains.trees.tree import Tree
from labeltrace.display.trees.alone_panel import describe_alone
from labeltrace.display.trees.layout import Drawing
from labeltrace.display.trees.names import names_of, visible
from labeltrace.display.trees.numbers import COSTS, PROBABILITIES, Probabilities, show
from labeltrace.display.trees.order_panel import StudentOrder, describe_order
from labeltrace.display.trees.panel import Json, describe_panel, finite_log
from labeltrace.display.trees.short_labels import short_labels
from labeltrace.display.trees.verdict import verdict
from labeltrace.display.unfinished import panel_until
from labeltrace.experiments.feature_terms import FeatureTerms
from labeltrace.scenarios.examples import Example, Handwriting
from labeltrace.scenarios.tree_scenario import TreeScenario

ALWAYS_UNFOLDED_LABELS, MOST_UNFOLDED_LABELS = 3, 7
_MOST_SMALL_LABELS = 4
_MOST_NAMED_LABELS = 5
_MOST_UNFOLDED_WORDS = 63
_TYPED_DIGITS = 6
_RARE_SHARE, _MOST_TAGS = 0.25, 6


@dataclass(frozen=True)
class SceneOptions:
    """How to present a comparison."""

    title: str = ""
    lesson: str = ""
    editable: bool = False
    drawable: bool = False
    unfolded: bool = False
    """Draw every branch, touched or not. For small trees only."""
    named: bool = False
    """Write each node's digits beside it, if the tree is small enough."""
    close_up: bool = False
    """Show every number, if the tree is small enough."""
    lit: tuple[Prefix, ...] = ()
    """Nodes to point out."""
    show_costs: bool = False
    handwriting: Handwriting | None = None
    order: StudentOrder | None = None
    """A last panel."""
    alone: tuple[float, ...] | None = None
    feature_terms: tuple[FeatureTerms, ...] = ()
    show_evaluations: bool = False
    text: str = ""
    remark: str = ""
    until: int = 0
    """If set, the one search ends after this many nodes, and unmet nodes are not drawn."""


def scene_options(scenario: TreeScenario, example: Example) -> SceneOptions:
    order = None
    if scenario.order and example.ruling:
        order = StudentOrder(scenario.order.name, example.ruling)
    return SceneOptions(
        example.title,
        example.lesson,
        unfolded=scenario.unfolded and example.tree.n_labels <= MOST_UNFOLDED_LABELS,
        handwriting=example.handwriting,
        order=order,
        alone=example.alone,
        feature_terms=example.feature_terms,
        show_evaluations=scenario.show_evaluations or scenario.always_counts_calls,
        text=scenario.text,
        remark=scenario.remark,
        lit=example.lit,
        show_costs=scenario.show_costs,
    )


def scene_json(comparison: Comparison, options: SceneOptions) -> str:
    tree, numbers = comparison.tree, COSTS if options.show_costs else PROBABILITIES
    drawing, is_complete = _first_drawing(tree, options)
    panels = [describe_panel(comparison, each, drawing, numbers) for each in comparison.outcomes]
    if options.until:
        panels = [panel_until(panels[0], options.until)]
        if not is_complete:
            drawing = Drawing(tree)
            drawing.add_trace(comparison.traces[0], options.until)
    if options.order:
        panels.append(describe_order(options.order, drawing))
    if options.alone:
        panels.append(describe_alone(options.alone, comparison))
    lit = [drawing.add_path(prefix) for prefix in options.lit]
    is_small = tree.is_yes_no and tree.n_labels <= _MOST_SMALL_LABELS
    has_no_thin = options.editable or options.unfolded or not tree.is_yes_no
    thin = set() if has_no_thin else drawing.thin_branches(_explored(panels))
    tags = _tags_in_answers(comparison) if tree.is_yes_no and not options.until else []
    is_typed = bool(options.order and not options.order.under_way)
    can_be_named = tree.is_yes_no and tree.n_labels <= _MOST_NAMED_LABELS
    named = (options.named or is_typed) and can_be_named
    scene: Json = {
        "title": options.title,
        "lesson": options.lesson,
        "text": options.text,
        "verdict": ""
        if options.until
        else f"{verdict(comparison, numbers)} {options.remark}".strip(),
        "labels": tree.labels,
        "shortLabels": short_labels(tree.labels),
        "words": not tree.is_yes_no,
        "costs": options.show_costs,
        "truth": comparison.truth and spell(comparison.truth),
        "editable": options.editable,
        "drawable": options.drawable,
        "named": named,
        "closeUp": named or (options.close_up and (can_be_named or bool(options.order))),
        "sparse": not (isinstance(tree, TableTree) or is_complete or is_small),
        "handwriting": options.handwriting and _describe_handwriting(options.handwriting),
        "nodes": _describe_nodes(drawing, thin, numbers, options.editable),
        "lit": lit,
        "quiet": [at for at in drawing.quiet_labels(thin) if at not in tags],
        "tags": tags,
        "workings": _workings(tree, options) if isinstance(tree, LinearTree) else None,
        "showEvaluations": options.show_evaluations or not tree.is_yes_no,
        "routes": [],
        "panels": panels,
    }
    if isinstance(tree, SequenceTree):
        scene |= {"prompt": visible(tree.prompt), "separator": tree.separator}
        if tree.reshaping:
            title = f"{options.title} ({tree.reshaping})" if options.title else tree.reshaping
            scene |= {"title": title, "reshaping": tree.reshaping}
    if not isinstance(tree, RecordedTree | RecordedSequences):
        searches = list(zip(comparison.outcomes, panels, strict=False))  # other panels come last
        scene["routes"] = _add_factors(scene["nodes"], searches, drawing, numbers)
    return json.dumps(scene, allow_nan=False, separators=(",", ":"))


def _first_drawing(tree: Tree, options: SceneOptions) -> tuple[Drawing, bool]:
    """Return the drawing that the searches add to, and whether it is the whole tree already."""
    drawing = Drawing(tree)
    if isinstance(tree, RecordedTree) or (options.until and not options.unfolded):
        return drawing, False
    if isinstance(tree, SequenceTree):
        is_complete = tree._has_cheap_bound() and drawing.add_everything(_MOST_UNFOLDED_WORDS)
        return (drawing, True) if is_complete else (Drawing(tree), False)
    is_typed = options.editable or (options.close_up and isinstance(tree, TableTree))
    always_unfolded = ALWAYS_UNFOLDED_LABELS + (1 if is_typed else 0)
    is_wanted = options.unfolded or tree.n_labels <= always_unfolded
    return drawing, is_wanted and drawing.add_everything()


def _tags_in_answers(comparison: Comparison) -> list[int]:
    """Return the labels that some answer has on, if they are few enough to point out."""
    answers = [trace.prediction for trace in comparison.traces]
    on = [at for at, values in enumerate(zip(*answers, strict=True)) if any(values)]
    return on if len(on) <= min(_RARE_SHARE * comparison.tree.n_labels, _MOST_TAGS) else []


def _describe_handwriting(handwriting: Handwriting) -> Json:
    return {
        "pixels": handwriting.pixels,
        "rowsSeen": handwriting.rows_seen,
        "segments": handwriting.segments,
        "strokes": handwriting.strokes,
    }


def _explored(panels: list[Json]) -> set[int]:
    replays = (panel["replay"] for panel in panels if "replay" in panel)
    return {frame["node"] for replay in replays for frame in replay["frames"]}


def _describe_nodes(
    drawing: Drawing, thin: set[int], numbers: Probabilities, editable: bool
) -> list[Json]:
    placed = zip(
        drawing.nodes, drawing.parents, drawing.rows(), drawing.flow_rows(thin), strict=True
    )
    nodes = [
        {
            "parent": parent,
            "value": node.value,
            "depth": node.depth,
            "row": row,
            "flowRow": flow_row,
            "isStub": index in thin,
            "g": numbers.show(node.log_g),
            "edge": numbers.show(node.log_edge),
            "logG": finite_log(node.log_g),
            **({"isLeaf": True} if drawing.oracle.is_leaf(node) and not node.n_unmet else {}),
            **({"typedEdge": show(node.log_edge, _TYPED_DIGITS)} if editable else {}),
        }
        for index, (node, parent, row, flow_row) in enumerate(placed)
    ]
    if not drawing.oracle.tree.is_yes_no:
        _add_tokens(nodes, drawing, numbers)
    return nodes


def _add_tokens(nodes: list[Json], drawing: Drawing, numbers: Probabilities) -> None:
    names = names_of(drawing.oracle.tree)
    for entry, node, side in zip(nodes, drawing.nodes, drawing.sides(), strict=True):
        entry |= {"side": side, "value": "", "name": ""}
        if node.n_unmet:
            entry |= {
                "isMore": True,
                "value": "…",
                "name": numbers.stub(node.n_unmet, node.log_g),
            }
        elif node.depth:
            entry |= {"value": names.code((node.value,)), "name": names.edge(node.value)}
            if "typedEdge" in entry:
                entry["typedEdge"] = f"{node.value} {entry['typedEdge']}"


def _workings(tree: LinearTree, options: SceneOptions) -> Json:
    """Return the terms of each label's score."""
    effects = tree.weights.effect.round(3) + 0.0  # without -0.0
    return {
        "scores": tree.scores.round(3).tolist(),
        "effects": [effects[:label, label].tolist() for label in range(tree.n_labels)],
        "features": [terms._asdict() for terms in options.feature_terms],
    }


def _add_factors(
    nodes: list[Json],
    searches: list[tuple[Trace | Refusal, Json]],
    drawing: Drawing,
    numbers: Probabilities,
) -> list[str]:
    """Give each bounded node the factors of its deepest ĥᵈ; a shallower one uses the first.
    Those of another bound go with its panel.

    Many factors share a route, so routes are listed once and returned.
    """
    routes: dict[str, int] = {}

    def factors(bound: Bound, index: int) -> list[tuple[str, int]]:
        return [
            (numbers.show(log_edge), routes.setdefault(route, len(routes)))
            for log_edge, route in bound.factors(drawing.oracle, drawing.nodes[index])
        ]

    depths: dict[int, int] = {}
    for trace, panel in (search for search in searches if "replay" in search[1]):
        bound = bound_of(drawing.oracle.tree, recorded_method(trace.method))
        for entry in (
            entry for entry in panel["replay"]["met"] if "h" in entry and "more" not in entry
        ):
            if isinstance(bound, LevelBound):
                depths[entry["node"]] = max(depths.get(entry["node"], 0), bound.depth)
            else:
                entry["factors"] = factors(bound, entry["node"])
    for index, depth in depths.items():
        nodes[index]["factors"] = factors(LevelBound(depth), index)
    return list(routes)
