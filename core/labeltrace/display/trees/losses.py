"""What each of three losses wants from one tree."""

from typing import Any

import numpy as np

from labeltrace.base.phrases import labels_on
from labeltrace.chains.batch.many_rows import rows_of
from labeltrace.chains.judging.comparison import Comparison
from labeltrace.chains.judging.losses import (
    DRAWS_ON_SCREEN,
    best_for_hamming,
    distributions,
    is_enumerated,
)
from labeltrace.chains.trees.node import spell
from labeltrace.display.table import Table
from labeltrace.display.trees.numbers import show

_MOST_LISTED_LABELS = 14


def loss_table(comparison: Comparison) -> Table:
    """Return each loss's answer, scored in all three ways, to show that it wins only its own."""
    rows, row = rows_of(comparison.tree)
    (distribution,) = distributions(rows, [row], DRAWS_ON_SCREEN, seed=0)
    marginals, labels = distribution.marginals(), comparison.tree.labels
    answers: dict[str, Any] = {
        "Every label right (subset 0/1)": np.array(comparison.best_known[0].values, np.int8),
        "Fewest wrong labels (Hamming)": best_for_hamming(marginals),
        "Best F₁": distribution.best_for_f(1),
    }
    lines: list[list[str]] = []
    for aim, values in answers.items():
        log_g = sum(
            float(rows.log_edges(np.array([row]), values[None, :depth])[values[depth], 0])
            for depth in range(len(labels))
        )
        prefix, wrong = tuple(values.tolist()), np.abs(values - marginals).sum()
        scores = [show(log_g), f"{wrong:.3f}", f"{distribution.expected_f(values, 1):.3f}"]
        scores[len(lines)] += " (best)"
        lines.append([aim, spell(prefix), labels_on(prefix, labels), *scores])
    count = len({line[1] for line in lines})
    note = {
        1: "Here all three want the same answer.",
        2: "Here they want two different answers.",
    }.get(count, "Here the three want three different answers.")
    note += (
        " The searches above serve the first aim. Hamming takes each label whose own "
        "probability is above 0.5"
    )
    shares = ", ".join(f"{name} {share:.3f}" for name, share in zip(labels, marginals, strict=True))
    note += f": {shares}." if len(labels) <= _MOST_LISTED_LABELS else "."
    if not is_enumerated(rows):
        note += f" The last two aims are estimated from {DRAWS_ON_SCREEN:,} draws."
    header = ["Aim", "Answer", "Labels on", "P(all right)", "Expected wrong labels", "Expected F₁"]
    return Table(header, lines, note)
