import json
from itertools import combinations, permutations

import numpy as np
import pytest
from scipy import stats

from labeltrace.experiments.significance import adjusted_p, compare_methods, wilcoxon_p
from tests.experiments.conftest import evaluate, run


def test_bergmann_hommel_on_garcia_and_herreras_ranks():
    found = sorted(adjusted_p(np.array([63, 97.5, 66, 130, 93.5]) / 30, 30))
    expected = [4.487e-7, 1.042e-6, 0.01152, 0.02909, 0.03185, 0.03185, 0.03829, 0.03829, 1, 1]
    assert found == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize("seed", range(5))
def test_friedman_and_wilcoxon_are_scipys(seed):
    merits = np.random.default_rng(seed).normal(size=(12, 4)) + np.arange(4) / 2
    tested, expected = compare_methods("abcd", merits), stats.friedmanchisquare(*merits.T)
    assert (tested["friedman_chi_squared"], tested["friedman_p"]) == pytest.approx(tuple(expected))
    for pair, (a, b) in zip(tested["pairs"], combinations(merits.T, 2), strict=True):
        assert pair["wilcoxon_p"] == pytest.approx(stats.wilcoxon(a, b).pvalue)


@pytest.mark.parametrize("size", [1, 2, 5, 9, 14, 20])
def test_wilcoxon_is_scipys_among_ties_too(size):
    gains = np.random.default_rng(size).choice([-0.1, 0.1, 0.2, 0.3], size)
    assert wilcoxon_p(np.append(gains, 1e-15)) == pytest.approx(stats.wilcoxon(gains).pvalue)
    assert wilcoxon_p(np.zeros(size)) == 1


def test_the_order_of_the_methods_does_not_matter_even_among_ties():
    ranks = np.array([1.5, 1.5, 3, 4, 5])
    found = {
        tuple(np.sort(adjusted_p(np.array(each), 9)).round(12)) for each in permutations(ranks)
    }
    assert len(found) == 1


def test_above_nine_methods_holm_takes_over_and_says_so():
    tested = evaluate("significance", "--published", "chains", "--score", "explored")
    ranks = np.array(list(tested["mean_ranks"].values()))
    raw = sorted(
        2 * stats.norm.sf(abs(a - b) / np.sqrt(110 / 72)) for a, b in combinations(ranks, 2)
    )
    holm = np.maximum.accumulate([min(1, (45 - at) * p) for at, p in enumerate(raw)])
    assert sorted(pair["adjusted_p"] for pair in tested["pairs"]) == pytest.approx(holm)
    assert "Holm's procedure replaces" in run("significance", "--published", "chains").stdout


def test_the_interval_papers_own_table_does_not_separate_its_two_searches():
    pair = evaluate("significance", "--published", "grades")["pairs"][-1]
    assert (pair["first"], pair["second"], pair["wins"]) == ("greedy", "br", 10)
    assert (pair["adjusted_p"], pair["wilcoxon_p"]) == pytest.approx((0.055, 0.013), abs=1e-3)


def test_saved_results_are_tested_like_a_joint_run_and_too_few_are_refused(tmp_path):
    methods = ["--method", "greedy", "--method", "exact", "--method", "astar:1", "--folds", 2]
    files = [tmp_path / f"{name}.json" for name in ("emotions", "digits")]
    for file in files:
        evaluate("chains", file.stem, *methods, "--out", file)
    joint = evaluate("chains", "emotions", "digits", *methods)["significance"]
    assert joint.items() <= evaluate("significance", *files).items()
    assert joint["pairs"][-1]["ties"] == 2
    assert "too few data sets" in run("significance", *files).stdout
    assert "at least 2 of them, not 1" in run("significance", files[0]).stderr
    assert "comes twice" in run("significance", files[0], files[0]).stderr
    files[0].write_text(json.dumps({"format": 1, "kind": "tree"}))
    assert "emotions.json: The file is of kind" in run("significance", *files).stderr
