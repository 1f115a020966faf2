"""Where ĥ∞ collapses: chains trained on noisy labels, with C = 0.1, on 40 held-out rows."""

import sys
import warnings
from functools import partial
from time import perf_counter

import numpy as np

from benchmarks.data_files import data_file
from benchmarks.report import Report
from benchmarks.size import size
from labeltrace import ProbabilisticChain, load_dataset
from labeltrace.chains.batch import compiled, kernel_calls
from labeltrace.chains.batch.answers import Answers
from labeltrace.chains.searching.methods import parse_method
from labeltrace.chains.searching.run import DEFAULT_MAX_NODES
from labeltrace.chains.trees.linear import Floats, LabelWeights
from labeltrace.experiments.held_out import flip_labels
from labeltrace.experiments.split import SEED, hold_out_a_third

ROWS = size(40, 2)
HARD = [("medical", 18), ("enron", 10), ("mediamill-2500", 8), ("bibtex", 4)]
HARDEST = [("enron", 20), ("bibtex", 10)]
_ONLY_LEVELS = "exact, by ĥ∞ alone"


def noisy_rows(name: str, percent: int) -> tuple[Floats, LabelWeights]:
    data = load_dataset(data_file(f"{name}.arff"))
    training, held_out = hold_out_a_third(len(data.Y))
    labels = flip_labels(data.Y[training], percent / 100, SEED)
    with warnings.catch_warnings(action="ignore"):
        linear = ProbabilisticChain(C=0.1).fit(data.X[training], labels)._linear
    assert linear is not None
    return linear.scores(data.X[held_out[:ROWS]]), linear.label_weights


def timed(scores: Floats, weights: LabelWeights, name: str) -> tuple[Answers, float]:
    """With the time to build its tables."""
    method = parse_method("exact" if name == _ONLY_LEVELS else name)
    compiled.load_kernels(method)
    run = compiled.search_scores
    if name == _ONLY_LEVELS:
        run = partial(kernel_calls.branch_and_bound, count=0)
    fresh, start = LabelWeights(weights.effect), perf_counter()
    answers = run(scores, fresh, method, DEFAULT_MAX_NODES, np.arange(scores.shape[1]))
    return answers, perf_counter() - start


def main() -> int:
    report = Report("Noisy chains")
    for name, percent in HARD + HARDEST:
        rows, title = noisy_rows(name, percent), f"{name} {percent}%"
        methods = ("astar:inf", "counting:8", _ONLY_LEVELS, "exact")
        runs = {method: timed(*rows, method) for method in methods}
        for method, (answers, seconds) in runs.items():
            print(
                f"  {title}, {method}: {answers.explored.mean():,.0f} nodes and "
                f"{1000 * seconds / ROWS:.1f} ms a row, {answers.certified.sum()} proved"
            )
        (papers, _), (counted, _), (_, slow), (exact, quick) = runs.values()
        unproved, is_hard = 100 * (1 - exact.certified.mean()), (name, percent) in HARD
        report.add_ratio(f"{title}: per cent not proved", unproved, 3 if is_hard else 10)
        if is_hard:
            share = 100 * counted.explored.mean() / papers.explored.mean()
            report.add_ratio(f"{title}: counting's nodes, in per cent of ĥ∞'s", share, 10)
            report.add_ratio(f"{title}: exact's time against that by ĥ∞ alone", quick / slow, 1)
    return report.missed


if __name__ == "__main__":
    sys.exit(main())
