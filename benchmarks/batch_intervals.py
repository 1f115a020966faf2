"""Batch `exact` against batch `br`, and against itself with more labels."""

import sys
from functools import partial
from statistics import median

import numpy as np

from benchmarks.report import Report
from benchmarks.size import size
from benchmarks.timing import in_turns
from labeltrace import batch_intervals


def measure(n_rows: int, n_labels: int, methods: list[str]) -> dict[str, list[float]]:
    posteriors = np.random.default_rng(0).dirichlet(np.ones(20), (size(n_rows, 2), n_labels))
    return in_turns(
        {each: partial(batch_intervals, posteriors, each) for each in methods}, rounds=7
    )


def main() -> int:
    report = Report("Batch intervals, 20 grades")
    times = measure(10_000, 20, ["br", "exact"])
    br = median(times["br"])
    report.add(
        f"exact, 10,000 rows × 20 labels (br: {br:.0f} ms; target 2 × br)", times["exact"], 2 * br
    )
    per_label = median(measure(1000, 10, ["exact"])["exact"]) / 10
    for n_labels in (100, 1000):
        name = f"exact, 1,000 rows × {n_labels:,} labels (target 1.5 × linear)"
        report.add(name, measure(1000, n_labels, ["exact"])["exact"], 1.5 * per_label * n_labels)
    return report.missed


if __name__ == "__main__":
    sys.exit(main())
