"""Exact inference against scikit-learn's greedy `ClassifierChain.predict`, on the papers' data."""

import sys
import warnings
from collections.abc import Callable
from functools import partial
from statistics import median
from time import process_time
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.multioutput import ClassifierChain
from threadpoolctl import threadpool_limits

from benchmarks.data_files import data_file
from benchmarks.report import Report
from benchmarks.rival_chains import exhaustive_rivals
from benchmarks.size import size
from benchmarks.timing import in_turns, peak_mb
from labeltrace import ProbabilisticChain, load_dataset
from labeltrace.chains.batch.compiled import search_scores
from labeltrace.chains.model.training import logistic
from labeltrace.chains.searching.methods import parse_method
from labeltrace.chains.trees.linear import LabelWeights
from labeltrace.experiments.split import hold_out_a_third

SETS = {
    "emotions": False,
    "yeast": False,
    "medical": True,
    "enron": True,
    "bibtex": True,
    "corel5k": True,
}
"""Whether each is given as CSR."""


class Case:
    def __init__(self, name: str) -> None:
        data = load_dataset(data_file(f"{name}.arff"))
        training, test = hold_out_a_third(len(data.Y))
        features = sparse.csr_matrix(data.X) if SETS[name] else np.ascontiguousarray(data.X)
        self.name, self.X, self.test = name, features[training], features[test]
        self.Y = data.Y[training][:, np.ptp(data.Y[training], axis=0) > 0]
        self.theirs = ClassifierChain(logistic(1.0)).fit(self.X, self.Y)

    def ours(self, method: str) -> ProbabilisticChain:
        return ProbabilisticChain.from_sklearn(self.theirs, method=method)

    def predicting(self, method: str, features: Any = None) -> Callable[[], Any]:
        chain, rows = self.ours(method), self.test if features is None else features
        return lambda: chain.predict(rows)


def against_scikit_learn(case: Case, report: Report) -> None:
    assert np.array_equal(case.predicting("greedy")(), case.theirs.predict(case.test))
    answers = case.ours("exact").search_all(case.test)
    assert answers.certified.all()
    linear = case.ours("exact")._linear
    assert linear is not None
    scores = linear.scores(case.test)
    jobs: dict[str, Callable[[], Any]] = {
        "theirs": partial(case.theirs.predict, case.test),
        "exact": case.predicting("exact"),
        "product": partial(linear.scores, case.test),
        "odds": partial(np.exp, scores),
    }
    times = in_turns(jobs, seconds=4, rounds=9, clock=process_time)
    theirs, exact, product, odds = (median(times[name]) for name in jobs)
    report.add(
        f"{case.name}: exact, {theirs / exact:.1f} × faster (target 100 ×)",
        times["exact"],
        theirs / 100,
    )
    shape = (
        f"{case.test.shape[0]:,} rows × {case.Y.shape[1]} labels, "
        f"{answers.explored.mean():,.0f} nodes a row"
    )
    print(
        f"    scikit-learn {theirs:.3f} ms; product {product:.3f} ms, odds {odds:.3f} ms; {shape}"
    )


def bound_against_none(case: Case, report: Report) -> None:
    times = in_turns(
        {method: case.predicting(method) for method in ("epsilon:0", "astar:inf")}, seconds=6
    )
    blind, guided = (median(times[method]) for method in ("epsilon:0", "astar:inf"))
    report.add(
        f"{case.name}: astar:inf, {guided / blind:.1f} × epsilon:0 (target 15 ×)",
        times["astar:inf"],
        15 * blind,
    )
    nodes = [case.ours(method).search_all(case.test).explored for method in times]
    each = 1e6 * blind / nodes[0].sum()
    print(
        f"    epsilon:0 {blind:.0f} ms, {each:.0f} ns a node; nodes a row: "
        f"{nodes[0].mean():,.0f} and {nodes[1].mean():,.0f}"
    )


def fitting(case: Case, report: Report) -> None:
    times = in_turns(
        {
            "theirs": lambda: ClassifierChain(logistic(1.0)).fit(case.X, case.Y),
            "ours": lambda: ProbabilisticChain().fit(case.X, case.Y),
            "two": lambda: ProbabilisticChain(n_jobs=2).fit(case.X, case.Y),
        },
        seconds=6,
    )
    report.add(f"{case.name}: fit (target: scikit-learn's)", times["ours"], median(times["theirs"]))
    print(f"    with two threads {median(times['two']):.0f} ms")


def growth(case: Case, report: Report) -> None:
    stack = sparse.vstack if SETS[case.name] else np.vstack
    jobs: dict[str, Callable[[], Any]] = {
        "few": case.predicting("exact"),
        "many": case.predicting("exact", stack([case.test] * 10)),
    }
    times, peaks = in_turns(jobs, seconds=3), {name: peak_mb(job) for name, job in jobs.items()}
    report.add(
        f"{case.name}: 10 × the rows (target 15 × the time)",
        times["many"],
        15 * median(times["few"]),
    )
    report.add_ratio(
        f"    memory {peaks['few']:.1f} MB, then {peaks['many']:.1f} MB",
        peaks["many"] / peaks["few"],
        10.5,
    )


def memory_against_nodes(report: Report) -> None:
    """200 labels near one half, where every search runs to its budget. A* shows that the
    measurement does see a kernel's memory."""
    random = np.random.default_rng(0)
    scores, weights = (
        random.normal(0, 0.05, (1, 200)),
        LabelWeights(random.normal(0, 0.05, (200, 200))),
    )

    def peak(method: str, budget: int) -> float:
        job = partial(search_scores, scores, weights, parse_method(method), budget, np.arange(200))
        job()
        return peak_mb(job)

    few, many = peak("exact", 1_000), peak("exact", size(1_000_000, 1_000))
    report.add_ratio(
        f"exact, 1,000 × the nodes: {few:.2f} MB, then {many:.2f} MB", many / few, 1.05
    )
    print(
        f"    astar:inf, 100 × the nodes: {peak('astar:inf', 1_000):.2f} MB, then "
        f"{peak('astar:inf', size(100_000, 1_000)):.2f} MB"
    )


def main(*names: str) -> int:
    warnings.simplefilter("error", RuntimeWarning)
    report = Report("Chains, one thread each, C = 1")
    memory_against_nodes(report)
    with threadpool_limits(1):
        for case in map(Case, names or SETS):
            against_scikit_learn(case, report)
            if case.name == "emotions":
                exhaustive_rivals(case.X, case.Y, case.test)
            if case.name == "corel5k":
                bound_against_none(case, report)
            if case.name in ("yeast", "bibtex"):
                growth(case, report)
            fitting(case, report)
    return report.missed


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
