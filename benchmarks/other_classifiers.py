"""Exact search under classifiers that are not linear, against scikit-learn's greedy chain."""

import sys
import warnings
from collections.abc import Callable
from functools import partial
from statistics import median
from time import process_time
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.multioutput import ClassifierChain
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from threadpoolctl import threadpool_limits

from benchmarks.data_files import data_file
from benchmarks.report import Report
from benchmarks.size import size
from benchmarks.timing import in_turns, peak_mb
from labeltrace import ProbabilisticChain, load_dataset
from labeltrace.experiments.split import hold_out_a_third

SETS = size(("emotions", "yeast", "enron"), ("emotions",))
MODELS = {
    "boosted": (HistGradientBoostingClassifier(max_iter=size(100, 2), random_state=0), 2),
    "forest": (RandomForestClassifier(size(100, 2), random_state=0), 2),
    "network": (MLPClassifier(max_iter=size(50, 2), random_state=0), 5),
}
"""Each classifier, and how many times scikit-learn's time exact search may take."""


def fitted(name: str, model: str) -> tuple[ClassifierChain, Any]:
    """Return scikit-learn's chain, and the third of the rows that it has not seen."""
    data = load_dataset(data_file(f"{name}.arff"))
    training, test = hold_out_a_third(len(data.Y))
    X = data.X.toarray() if sparse.issparse(data.X) else data.X
    Y = data.Y[training][:, np.ptp(data.Y[training], axis=0) > 0]
    return ClassifierChain(MODELS[model][0]).fit(X[training], Y), X[test]


def against_scikit_learn(
    title: str, theirs: ClassifierChain, X: Any, target: float, report: Report
) -> None:
    ours = ProbabilisticChain.from_sklearn(theirs, verbose=False)
    assert np.array_equal(ours.search_all(X, "greedy").predictions, theirs.predict(X))
    answers = ours.search_all(X)
    jobs: dict[str, Callable[[], Any]] = {
        method: partial(ours.search_all, X, method) for method in ("exact", "greedy", "beam:4")
    }
    times = in_turns({"theirs": partial(theirs.predict, X), **jobs}, seconds=3, clock=process_time)
    calls = answers.evaluations.mean() / len(ours.order_)
    unit = median(times["theirs"])
    exact, greedy, beam = (median(times[method]) / unit for method in jobs)
    report.add_ratio(f"{title}: exact, over scikit-learn's {unit:,.0f} ms", exact, target)
    print(
        f"    greedy {greedy:.2f} ×, beam:4 {beam:.2f} ×;"
        f" exact proves {answers.certified.mean():.1%} with {calls:.1f} × greedy's model calls"
    )


def growth(theirs: ClassifierChain, X: Any, report: Report) -> None:
    ours = ProbabilisticChain.from_sklearn(theirs, verbose=False)
    jobs = {"few": partial(ours.predict, X), "many": partial(ours.predict, np.vstack([X] * 10))}
    times = in_turns(jobs, clock=process_time)
    peaks = {name: peak_mb(job) for name, job in jobs.items()}
    report.add_ratio("    10 × the rows: time", median(times["many"]) / median(times["few"]), 12)
    few, many = peaks["few"], peaks["many"]
    report.add_ratio(f"    10 × the rows: {few:.0f} MB, then {many:.0f} MB", many / few, 10.5)


def memory_under_noise(report: Report) -> None:
    """Labels near one half, where every row runs to its budget. The pipeline hides that the
    classifiers are linear."""
    rng, n_labels = np.random.default_rng(0), size(200, 20)
    X, Y = rng.normal(size=(400, 5)), rng.integers(0, 2, (400, n_labels))
    theirs = ClassifierChain(make_pipeline(LogisticRegression(C=1e-3))).fit(X, Y)
    ours = ProbabilisticChain.from_sklearn(theirs, max_nodes=size(100_000, 100), verbose=False)
    few, many = (peak_mb(partial(ours.search_all, X[:rows])) for rows in (40, size(200, 80)))
    report.add_ratio(
        f"200 noisy labels, 5 × the rows: {few:.0f} MB, then {many:.0f} MB", many / few, 1.5
    )


def main(*names: str) -> int:
    warnings.simplefilter("ignore", ConvergenceWarning)
    report = Report("Chains of other classifiers, one thread each, in processor time")
    with threadpool_limits(1):
        for name in names or SETS:
            for model, (_, target) in MODELS.items():
                theirs, X = fitted(name, model)
                against_scikit_learn(f"{name}, {model}", theirs, X, target, report)
                if name == "yeast":
                    growth(theirs, X, report)
        memory_under_noise(report)
    return report.missed


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
