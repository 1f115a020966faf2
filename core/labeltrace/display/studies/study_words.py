"""What a study's methods, scores and protocol are called, and how its figures are written."""

from typing import Any

from labeltrace.base.phrases import counted
from labeltrace.display.intervals import interval_words as interval_names
from labeltrace.display.look import Look
from labeltrace.display.trees import tree_words as tree_names
from labeltrace.display.trees.alone_panel import ALONE
from labeltrace.experiments.studies.evaluation import Evaluation

_BASELINES = {
    "independent": ALONE,
    "iblr": Look("Neighbours", "IBLR_GML", "#D55E00", "Predicts one grade from neighbours."),
}
SCORES = {
    "subset_loss": "Subset 0/1 loss",
    "hamming_loss": "Hamming loss",
    "f1": "F₁",
    "optimal": "Solved optimally",
    "explored": "Nodes explored",
    "evaluations": "Evaluations",
    "seconds": "Time",
    "claimed": "Claimed",
    "recall": "Recall",
    "precision": "Precision",
    "width": "Width",
    "expected_f1": "Expected F₁",
}
COSTS = ("explored", "evaluations", "seconds")
_TUNING = {
    "quick": "C = 1",
    "light": "C tuned on one split in two",
    "paper": "C tuned as in the paper",
}


def look_in(study: str, method: str) -> Look:
    names = interval_names if study == "grades" else tree_names
    return _BASELINES.get(method) or names.look_of(method)


def written(score: str, value: float | None) -> str:
    """Format a score's value. Shares are in percent."""
    if value is None:
        return "–"
    if score == "seconds":
        size, unit = next(((s, u) for s, u in ((1, "s"), (1e-3, "ms")) if value >= s), (1e-6, "µs"))
        return f"{float(f'{value / size:.2g}'):g} {unit}"
    if score in COSTS:
        return f"{value:,.2f}" if value < 1_000 else f"{value:,.0f}"
    return f"{value:.2f}" if score == "width" else f"{100 * value:.2f}"


def written_p(p: float) -> str:
    return f"{p:.2g}" if p >= 1e-4 else "< 0.0001"


def size_line(dataset: dict[str, Any]) -> str:
    nouns = ["row", "feature"]
    if "grades" not in dataset:  # whose name gives its labels
        nouns.append("label")
    sizes = (counted(dataset[f"{noun}s"], noun) for noun in nouns)
    return ", ".join(sizes)


def protocol_line(evaluation: Evaluation) -> str:
    protocol = evaluation.protocol
    parts = [f"{protocol['folds']}-fold cross-validation", _TUNING[protocol["name"]]]
    if protocol.get("folds_per_draw", protocol["folds"]) < protocol["folds"]:
        parts[0] = f"{protocol['folds_per_draw']} of {protocol['folds']} folds"
    if "tolerance" in protocol:
        parts.append(f"tolerance {protocol['tolerance']:g}")
    if protocol.get("draws", 1) > 1:
        parts[0] += f" on each of {protocol['draws']} draws of labels"
    if protocol["scaled"]:
        parts.append("scaled features")
    return ", ".join([*parts, f"seed {protocol['seed']}"])
