from plotly.graph_objects import Figure

from labeltrace import load_dataset, load_tree
from labeltrace.chains.judging import comparison
from labeltrace.display import datasets
from labeltrace.display.intervals import figures as of_intervals
from labeltrace.display.studies.figures import study_figures
from labeltrace.display.trees import figures
from labeltrace.experiments.studies.chain_study import ChainStudy, NoiseStudy
from labeltrace.experiments.studies.grade_study import GradeStudy
from labeltrace.experiments.studies.protocol import Protocol
from labeltrace.experiments.studies.running import run_study
from labeltrace.scenarios.grade_scenario import GradeScenario


def test_every_kind_of_chart_is_valid_plotly():
    """The app skips this check, for speed."""
    trees = comparison.compare(load_tree({"tree": {"": 0.6}}), ["greedy"])
    board = GradeScenario(posteriors=[[0.2, 0.8]], budget=2).compare()
    songs, poll, quick = load_dataset("emotions"), load_dataset("bfi"), Protocol.named("quick")
    charts = [figures.cost_figure(trees), figures.label_set_figure(trees)]
    charts += [of_intervals.curve_figure(board), of_intervals.matrix_figure(board)]
    charts += [each for data in (songs, poll) for each in datasets.label_figures(data).values()]
    for study in (
        ChainStudy(songs, quick),
        NoiseStudy(songs, quick, max_nodes=9),
        GradeStudy(poll, quick, drawn=2),
    ):
        charts += study_figures(run_study(study).evaluation).values()
    assert all(Figure(chart).data for chart in charts)
