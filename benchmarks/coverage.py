"""Intervals that are 90% sure, beside MAPIE's sets with their gaps filled.

Both get the same fitted models and the same held-back rows.
Each seed draws ten of the graded columns as labels, and a quarter of the rows to test on.
"""

import sys
import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
from joblib import Parallel, delayed
from mapie.classification import SplitConformalClassifier

from benchmarks.data_files import data_file
from benchmarks.size import size
from labeltrace import IntervalClassifier, cut_ratings, load_dataset
from labeltrace.grades.searching.promise import hold_back

COVERAGE, SEEDS, N_LABELS = 0.9, size(20, 1), size(10, 2)
SCORES = ("lac", "aps")
_TOLERATED = 0.01


def data_sets() -> Iterator[tuple[str, Any, Any, Any]]:
    """A name, other features, the graded columns as features, and their places on the scale."""
    bela = load_dataset(data_file("bela-e.csv"), labels=["q1..q48"], keep=["age"])
    yield "BeLa-E, 5 grades", bela.X, bela.Y, bela.Y - 1
    ratings = np.loadtxt(data_file("jester-1.1.csv"), delimiter=",", skiprows=1)
    for count in (10, 20):
        yield (
            f"Jester, {count} grades",
            ratings[:, :0],
            ratings,
            cut_ratings(ratings, -10, 10, count),
        )


def one_seed(others: Any, ratings: Any, positions: Any, seed: int) -> dict[str, Any]:
    """By method, the coverage and the mean width."""
    warnings.simplefilter("ignore")
    rng = np.random.default_rng(seed)
    labels = rng.permutation(positions.shape[1])[:N_LABELS]
    X, truth = np.hstack([others, np.delete(ratings, labels, axis=1)]), positions[:, labels]
    test, training = np.split(rng.permutation(len(X)), [len(X) // 4])
    scale = range(positions.max() + 1)
    model = IntervalClassifier(grades=scale, coverage=COVERAGE, random_state=seed)
    found = {"ours": model.fit(X[training], truth[training]).predict_interval(X[test])}
    held_back = training[hold_back(len(training), COVERAGE, np.random.RandomState(seed))[1]]
    for score in SCORES:
        by_label = [
            filled_sets(fitted, score, X[held_back], truth[held_back, label], X[test])
            for label, fitted in enumerate(model.estimators_)
        ]
        found[score] = np.stack(by_label, axis=1)
    return {name: measured(intervals, truth[test]) for name, intervals in found.items()}


def filled_sets(fitted: Any, score: str, X: Any, y: Any, unseen: Any) -> Any:
    """An empty set stays empty, as the interval from 0 to −1."""
    rival = SplitConformalClassifier(fitted, COVERAGE, score, prefit=True, random_state=0)
    known = np.isin(y, fitted.classes_)  # MAPIE refuses a grade that the model never saw
    sets = rival.conformalize(X[known], y[known]).predict_set(unseen)[1][..., 0]
    first, last = (
        fitted.classes_[sets.argmax(axis=1)],
        fitted.classes_[::-1][sets[:, ::-1].argmax(axis=1)],
    )
    return np.where(sets.any(axis=1)[:, None], np.column_stack([first, last]), [0, -1])


def measured(intervals: Any, truth: Any) -> tuple[float, float]:
    first, last = intervals[..., 0], intervals[..., 1]
    return float(((first <= truth) & (truth <= last)).mean()), float((last - first + 1).mean())


def main() -> int:
    missed = 0
    print(f"Coverage and width over {SEEDS} seeds, for a promise of {COVERAGE:.0%}")
    for name, *arrays in data_sets():
        runs = Parallel(size(-1, 1))(delayed(one_seed)(*arrays, seed) for seed in range(SEEDS))
        means = {method: np.mean([run[method] for run in runs], axis=0) for method in runs[0]}
        coverage, width = means["ours"]
        ratio = width / min(means[score][1] for score in SCORES)
        is_missed = abs(coverage - COVERAGE) > _TOLERATED or ratio > 1
        figures = "; ".join(
            f"{each} {held:.2%}, {wide:.2f}" for each, (held, wide) in means.items()
        )
        print(
            f"{name}: {figures}; width ratio {ratio:.3f}{'  MISSED' if is_missed else ''}",
            flush=True,
        )
        missed += is_missed
    return missed


if __name__ == "__main__":
    sys.exit(main())
