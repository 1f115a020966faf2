import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import f1_score, hamming_loss, zero_one_loss
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.multioutput import ClassifierChain, MultiOutputClassifier

from labeltrace import ProbabilisticChain, load_dataset, search
from labeltrace.chains.model import training
from labeltrace.display.studies.figures import study_figures
from labeltrace.display.studies.tables import noise_table
from labeltrace.experiments.studies.chain_study import ChainStudy, NoiseStudy
from labeltrace.experiments.studies.finding import find_rows
from labeltrace.experiments.studies.protocol import Protocol
from labeltrace.experiments.studies.running import run_study
from labeltrace.scenarios.examples import example_of
from labeltrace.scenarios.study_rows import replay_of
from tests.experiments.conftest import evaluate, run

DATA, QUICK = load_dataset("emotions"), Protocol.named("quick", seed=5)
FOLDS = KFold(3, shuffle=True, random_state=5)


@pytest.fixture(scope="module")
def outcome():
    return run_study(ChainStudy(DATA, QUICK))


def result_of(outcome, method):
    return next(each for each in outcome.evaluation.results if each["method"] == method)


@pytest.mark.parametrize(
    ("method", "rival"), [("greedy", ClassifierChain), ("independent", MultiOutputClassifier)]
)
def test_losses_are_those_of_scikit_learns_own_cross_validation(outcome, method, rival):
    predicted = cross_val_predict(rival(training.logistic(1)), DATA.X, DATA.Y, cv=FOLDS)
    result = result_of(outcome, method)
    assert result["subset_loss"] == pytest.approx(zero_one_loss(DATA.Y, predicted))
    assert result["hamming_loss"] == pytest.approx(hamming_loss(DATA.Y, predicted))
    assert result["f1"] == pytest.approx(
        f1_score(DATA.Y, predicted, average="samples", zero_division=1)
    )


def test_costs_and_optimal_shares_are_those_of_traces_and_brute_force(outcome):
    trees = [
        chain.tree(x)
        for known, unseen in FOLDS.split(DATA.X)
        for chain in [ProbabilisticChain().fit(DATA.X[known], DATA.Y[known])]
        for x in DATA.X[unseen]
    ]
    best = np.array([search(tree, "exhaustive").probability for tree in trees])
    for method in ("beam:2", "epsilon:0.25", "astar:2"):
        traces, result = [search(tree, method) for tree in trees], result_of(outcome, method)
        assert result["explored"] == pytest.approx(np.mean([each.n_explored for each in traces]))
        assert result["evaluations"] == pytest.approx(
            np.mean([each.evaluations for each in traces])
        )
        found = np.isclose([each.probability for each in traces], best, rtol=1e-9, atol=0)
        assert result["optimal"] == pytest.approx(found.mean())


def test_each_fold_is_fitted_once_for_all_searches(monkeypatch):
    fits, fit = [], training._fit_link
    monkeypatch.setattr(training, "_fit_link", lambda *given: fits.append(1) or fit(*given))
    run_study(ChainStudy(DATA, QUICK, ["greedy", "beam:2", "exact"]))
    assert len(fits) == 3 * 6


@pytest.mark.parametrize(("method", "reason"), [("greedy", "missed"), ("astar:1", "costly")])
def test_a_listed_row_replays_with_its_folds_model_and_the_listed_numbers(outcome, method, reason):
    finds, count = find_rows(outcome, method, reason, None, 5)
    assert count == (
        round(593 * (1 - result_of(outcome, method)["optimal"])) if reason == "missed" else 593
    )
    for find in finds:
        scenario = replay_of(outcome, find.location, method, missed=reason == "missed")
        own, best = (search(example_of(scenario).tree, each) for each in scenario.methods)
        assert scenario.truth == tuple(DATA.Y[find.location.row - 1])
        assert find.location.row - 1 in list(FOLDS.split(DATA.X))[find.location.fold.number][1]
        if reason == "missed":
            logs = own.log_probability, best.log_probability
            assert logs == pytest.approx((find.value, find.against), abs=1e-6)
        else:
            assert own.n_explored == find.value


def test_noise_costs_nodes_and_rows_at_the_budget_are_counted_and_marked():
    free = run_study(NoiseStudy(DATA, QUICK, ["epsilon:0", "astar:inf"], levels=[0, 0.25]))
    clean, _, noisy, bounded = (each["explored"] for each in free.evaluation.results)
    assert noisy > 1.5 * clean > bounded
    over = int((free.per_row("epsilon:0", 0.25)["explored"] > 20).sum())
    tight = run_study(NoiseStudy(DATA, QUICK, ["epsilon:0"], 20, [0.25])).evaluation
    assert tight.results[0]["budget_reached"] == over > 0
    assert noise_table(tight, "explored").rows[0][1].endswith(f"({over} cut short)")
    assert noise_table(tight, "seconds").rows[0][1].endswith("†")
    assert all("cut short" in f["data"][-1]["name"] for f in study_figures(tight).values())


def test_published_figures_go_by_the_data_and_not_by_its_name(outcome, tmp_path):
    assert result_of(outcome, "greedy")["published"] == {
        "subset_loss": 0.7283,
        "explored": 7,
        "seconds": 0.0004,
    }
    assert result_of(outcome, "exact")["published"] is None
    labels = pd.DataFrame(DATA.Y[:60, :3], columns=["a", "b", "c"]).assign(c=0)
    labels.assign(x=DATA.X[:60, 0]).to_csv(tmp_path / "emotions.csv", index=False)
    document = evaluate(
        "chains",
        tmp_path / "emotions.csv",
        "--labels",
        "a,b,c",
        "--protocol",
        "light",
        "--folds",
        2,
    )
    assert not any(each["published"] for each in document["results"])
    assert 'constant probability there: "c".' in document["datasets"][0]["notes"][0]


@pytest.mark.slow
def test_the_papers_protocol_comes_near_its_figures_on_medical(shared):
    file = shared / "benchmarks" / "medical.arff"
    methods = ["--method", "greedy", "--method", "astar:inf"]
    for result in evaluate("chains", file, *methods, "--protocol", "light", "--folds", 3)[
        "results"
    ]:
        assert result["subset_loss"] == pytest.approx(result["published"]["subset_loss"], abs=0.05)
        assert result["explored"] == pytest.approx(result["published"]["explored"], rel=0.1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("chains emotions --folds 594", "has only 593"),
        ("chains emotions --folds 1", "2 folds or more"),
        ("chains bfi", "are grades"),
        ("grades emotions", "yes and no"),
        ("chains emotions --method br", "Unknown method"),
        ("chains emotions emotions", "twice"),
        ("chains emotions --out figures.xlsx", ".csv, .json or .tex"),
        ("noise emotions --level 10", "0.1 for 10%"),
        ("noise emotions --method independent", "counts nodes"),
        ("grades bfi --draw 26", "1 to 25"),
        ("grades bfi --draws 3", "Draw fewer"),
        ("grades bfi --folds-per-draw 11", "1 to 10 folds"),
        ("grades bfi --method beam:2", "Unknown method"),
        ("significance", "either"),
        ("significance --published grades --score explored", 'no "explored"'),
        ("significance --published grades --method br", "2 methods"),
    ],
)
def test_bad_input_gets_one_message(arguments, message):
    result = run(*arguments.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_the_tolerance_reaches_the_solver():
    study = ChainStudy(DATA, Protocol.named("quick", seed=5, tolerance=0.1), ["greedy"])
    predicted = cross_val_predict(
        ClassifierChain(training.logistic(1).set_params(tol=0.1)), DATA.X, DATA.Y, cv=FOLDS
    )
    assert result_of(run_study(study), "greedy")["hamming_loss"] == pytest.approx(
        hamming_loss(DATA.Y, predicted)
    )


def test_a_read_only_fold_is_timed_with_the_kernels_that_are_already_compiled(outcome):
    from labeltrace.chains.batch.kernels.greedy import greedy

    study, before = ChainStudy(DATA, QUICK, ["greedy"], max_nodes=50), len(greedy.signatures)
    fold, known = next(iter(outcome.folds.items()))
    study.complete(
        fold, known | {"scores": np.broadcast_to(known["scores"], known["scores"].shape)}
    )
    assert len(greedy.signatures) == before
