"""What a study's methods, scores and protocol are called, and how its figures are written."""

import re
from typing import Any

from labeltrace.base.phrases import counted
from labeltrace.chains.searching.methods import recorded_method, search_of
from labeltrace.display.intervals.catalogue import look_of as interval_look
from labeltrace.display.look import Look
from labeltrace.display.trees.alone_panel import ALONE
from labeltrace.display.trees.searches.catalogue import look_of as tree_look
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
    "search_errors": "Search errors",
    "explored": "Nodes explored",
    "evaluations": "Model calls",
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
    "paper": "C tuned as by {authors}",
}


def authors_of(study: str) -> str:
    """Return the short name of the paper that a study repeats."""
    return "Lastra et al." if study == "grades" else "Mena et al."


def look_in(study: str, method: str) -> Look:
    look_of = interval_look if study == "grades" else tree_look
    return _BASELINES.get(method) or look_of(method)


def is_exact(method: str) -> bool:
    """Return whether a tree search always finds the most probable answer, given enough nodes."""
    return method not in _BASELINES and search_of(method).is_exact(recorded_method(method))


def written(score: str, value: float | None) -> str:
    """Format a score's value. Shares are in percent."""
    if value is None:
        return "–"
    if score == "seconds":
        units = ((1, "s"), (1e-3, "ms"), (1e-6, "µs"))
        size, unit = next((each for each in units if value >= each[0]), units[-1])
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
    model = protocol.get("classifier") or _TUNING[protocol["name"]].format(
        authors=authors_of(evaluation.study)
    )
    parts = [f"{protocol['folds']}-fold cross-validation", model]
    if protocol.get("folds_per_draw", protocol["folds"]) < protocol["folds"]:
        parts[0] = f"{protocol['folds_per_draw']} of {protocol['folds']} folds"
    if "tolerance" in protocol:
        parts.append(f"tolerance {protocol['tolerance']:g}")
    if protocol.get("draws", 1) > 1:
        parts[0] += f" on each of {protocol['draws']} draws of labels"
    if protocol["scaled"]:
        parts.append("scaled features")
    return ", ".join([*parts, f"seed {protocol['seed']}"])


def heading_line(evaluation: Evaluation) -> str:
    """Return a sentence that names one data set, its size and the protocol."""
    (dataset,) = evaluation.datasets
    return f"{dataset['name']}: {size_line(dataset)}; {protocol_line(evaluation)}."


def label_words(evaluation: Evaluation) -> str:
    """Return the words that tell one data set's LaTeX table from those of other runs."""
    model = re.split(r" =|\(", evaluation.protocol.get("classifier") or "")[0]
    return f"{evaluation.datasets[0]['name']} {model}"


COLUMN_MEANINGS = {
    "searches": (
        "**Search errors**: the rows on which the answer is less probable than the chain's best.",
        "**Model calls** count classifier outputs, a heuristic's too. **Nodes explored** are those "
        "that a search takes.",
        "**Subset 0/1 loss**: the rows with any label wrong. The most probable answer need not be "
        "the true one.",
    ),
    "chains": (
        "**Subset 0/1 loss**: the rows with any label wrong. **Hamming loss**: the single "
        "labels that are wrong.",
        "**Nodes explored** are those that a search takes. **Model calls** count classifier "
        "outputs, a heuristic's too.",
        "**Solved optimally**: the rows on which the answer is the chain's most probable one, "
        "which need not be the true one.",
        "**Cut-off** is ε-approximate search, which drops every node that is not above ε.",
    ),
    "grades": (
        "**Recall**: the true grades that lie in their interval. **Precision**: the predicted "
        "grades that are true. **F₁** balances the two.",
        "**Claimed**: the probability that the model gives to its intervals. Where recall is "
        "lower, the model is too sure. Add the method coverage:0.9 for intervals with a promise.",
        "**Expected F₁** is what the posteriors promise. **Solved optimally**: the rows on "
        "which no other intervals promise more.",
        "**Point** takes one grade for each label, and **Greedy** widens intervals one grade at a "
        "time. **Neighbours** predicts one grade from the nearest rows.",
    ),
}
"""What the columns of a study's table mean. **This** is bold."""
