"""Where a bound is paid for in model calls, they are shown beside the nodes."""

from sklearn.naive_bayes import GaussianNB

from labeltrace import ProbabilisticChain, compare, load_dataset, search
from tests.screens.tab import Tab


def test_a_printed_comparison_counts_the_calls_that_a_bound_takes():
    data = load_dataset("emotions")
    tree = ProbabilisticChain(GaussianNB()).fit(data.X, data.Y).tree(data.X[0])
    beam, astar = search(tree, "beam:2"), search(tree, "astar:inf")
    header, *rows = repr(compare(beam, astar)).splitlines()
    assert header.endswith("Explored  Model calls")
    assert [row.split()[-2:] for row in rows] == [["13", "11"], [str(astar.n_explored), "63"]]
    assert "Model calls" not in repr(compare(beam, search(tree, "greedy")))


def test_the_panels_count_calls_under_a_model_that_is_not_logistic():
    tab = Tab()
    assert not tab.scene["showEvaluations"]
    sample = {"name": "emotions", "row": 1, "model": "neighbours"}
    tab.do("open_scenario", {"format": 1, "kind": "tree", "sample": sample})
    assert tab.scene["showEvaluations"]
