"""Experiments, under a host that does all work at once."""

import json
import re

import pytest

from labeltrace.experiments.studies.running import run_study
from labeltrace.screens.dispatch.answer import COURSE
from labeltrace.screens.experiments.runs import RunStatus
from labeltrace.screens.experiments.screen import StudyScreen
from tests.screens.tab import Host, Tab


class RunsAtOnce(dict):
    def start(self, config, study):
        self[config] = run_study(study)

    def status(self, config):
        return RunStatus(1, 1, True, "") if config in self else None

    def outcome_of(self, config):
        return self.get(config)


def new_server():
    runs = RunsAtOnce()
    return Host([*COURSE, StudyScreen(lambda: runs)])


def texts(tab):
    return " ".join(part.get("text", "") for part in tab.parts())


def test_a_run_is_taken_up_again_after_a_restart_and_its_results_feed_a_test():
    tab = Tab("experiments", host=new_server()).use("Chosen methods", ["greedy"])
    tab.use("Type to add another", "astar: inf").use("Run the experiment")
    tab.host = new_server()
    assert "Starting" in texts(tab.reload())
    assert "emotions: 593 rows" in texts(tab.do("poll").do("poll"))
    assert "settings have changed" in texts(tab.use("Seed", "1"))
    assert tab.do("undo").find("Run the experiment") is None
    tab.use("Data", "Digits").use("Run the experiment").do("poll").use("Experiment", "Tests over")
    assert (tab.shows("Figures"), len(tab.names)) == ("My runs on chains", 2)
    assert b"Greedy" in tab.download("Download as CSV")


def test_an_experiment_is_found_as_it_was_left():
    tab = Tab("experiments", host=new_server()).use("Data", "Digits")
    left = tab.use("Chosen methods", ["greedy"]).address
    other = tab.use("Experiment", "Interval searches").use("Seed", "5").address
    assert tab.reload().use("Experiment", "loss and cost").address == left
    assert tab.use("Experiment", "Interval searches").address == other


@pytest.mark.parametrize("experiment", ["chains", "searches", "pair"])
def test_the_page_opens_on_an_example_which_is_kept_only_once_it_is_run(experiment):
    tab = Tab("experiments", f"experiment={experiment}", host=new_server())
    assert tab.reply["view"]["waiting"]
    assert "emotions: 593 rows" in texts(tab.do("poll"))
    assert (tab.reply["view"]["waiting"], tab.names) == (False, [])
    assert rb"\toprule" in tab.do("tab", "Table").download("Download as LaTeX")
    assert "emotions: 593 rows" in texts(Tab(*tab.address, host=tab.host))  # for the next user
    assert len(tab.use("Run the experiment").do("poll").names) == 1
    assert "593" not in texts(tab.use("Data", "Digits"))
    assert not tab.reply["view"]["waiting"]


def test_an_example_that_failed_is_not_awaited_for_ever():
    runs = RunsAtOnce()
    runs.status = lambda config: RunStatus(0, 3, True, "It failed.")
    tab = Tab("experiments", host=Host([*COURSE, StudyScreen(lambda: runs)]))
    assert tab.find("Run the experiment")
    assert not tab.reply["view"]["waiting"]


def test_a_miss_under_boosted_trees_opens_as_the_tree_that_was_searched():
    tab = Tab("experiments", "experiment=searches&folds=2&methods=greedy", host=new_server())
    tab.use("Model", "Boosted").use("Run the experiment").do("poll").do("tab", "Replay a row")
    assert "boosted trees" in texts(tab)
    own, best = re.findall(r"0\.\d+", tab.control("▶ Row")["label"])
    results = [json.dumps(each["result"]) for each in tab.use("▶ Row").scene["panels"]]
    assert (own in results[0], best in results[1]) == (True, True)


def test_a_tree_too_large_to_write_out_is_not_offered_for_a_replay():
    query = "experiment=chains&data=yeast&model=neighbours&folds=2&methods=greedy"
    tab = Tab("experiments", query, host=new_server()).use("Run the experiment").do("poll")
    assert "up to 10 labels, and this data has 14" in texts(tab.do("tab", "Replay a row"))


def test_the_server_takes_no_file_for_a_model():
    assert (
        "cannot be" in Tab("experiments", "experiment=pair&model=m.py:x", host=new_server()).refusal
    )


def replay_a_row(tab, experiment, *settings):
    tab.go("experiments").use("Experiment", experiment)
    for label, value in settings:
        tab.use(label, value)
    tab.use("Run the experiment").do("poll").do("tab", "Replay a row").use("▶ Row")


def test_a_replayed_row_leaves_the_settings_of_ones_own_table():
    tab = Tab("grade_intervals", host=new_server()).do("sharpen").use("β", 2)
    tab.use("Fix a budget", True).use("Grades in all", 7)
    replay_a_row(tab, "Interval searches", ("Chosen methods", ["greedy"]))
    assert (tab.shows("β"), tab.shows("Fix a budget")) == (1, False)
    tab.reload().use("Example", "(edited)")
    assert (tab.shows("β"), tab.shows("Grades in all")) == (2, 7)


def test_a_replayed_row_leaves_the_searches_of_ones_own_tree():
    tab = Tab(host=new_server()).do("roll").use("Setting of search 2", "5")
    own = tab.address
    replay_a_row(tab, "loss and cost", ("Chosen methods", ["greedy"]))
    assert tab.do("open_item", item=next(iter(tab.work)).removeprefix("work/")).address == own


@pytest.mark.parametrize("query", ["experiment=x", "experiment=chains&folds=99"])
def test_a_bad_link_to_an_experiment_is_named(query):
    assert "cannot be" in Tab("experiments", query, host=new_server()).refusal
