"""A live class as its lecturer's screens see it, and what its phones are sent."""

import csv
import gzip
import json
import re
from base64 import b64decode
from itertools import product
from random import Random

import numpy as np
import pytest

from labeltrace import TableTree, search
from labeltrace.chains.trees.node import spell
from labeltrace.scenarios.links import link_query
from labeltrace.scenarios.tree_scenario import TreeScenario
from labeltrace.teaching.lessons.lesson import built_in_lessons, work_out
from tests.browser.harness import ROOT
from tests.screens.tab import Host, Tab

FROZEN = ROOT / "tests" / "frozen"


class Box:
    """Stands in for the server's ballots."""

    def __init__(self):
        self.ballots = {}

    def votes(self, secret, ballot_id, close):
        return self.ballots.get(ballot_id, [])

    def end(self, secret):
        self.ballots.clear()


class Lecturer(Tab):
    def __init__(self, page="", query=""):
        super().__init__(page, query, host=Host(ballot_box=Box()))
        self.use("Start a live class")

    def at(self, **place):
        self.ui["place"] = place
        return self.do("look")

    def votes_are(self, *answers):
        votes = [each if isinstance(each, tuple) else (each,) for each in answers]
        self.host.ballot_box.ballots[self.reply["live"]["ballot"]["id"]] = votes
        return self

    def tap(self, *prefixes):
        return self.votes_are(*(self.phone["poll"]["taps"][prefix] for prefix in prefixes))

    def click(self):
        return self.do("next", "clicker")

    @property
    def prompt(self):
        return self.reply["view"]["stage"]["prompt"]

    @property
    def tallies(self):
        return [each["counts"] for each in self.prompt["poll"]["tallies"]]

    @property
    def phone(self):
        return json.loads(gzip.decompress(b64decode(self.reply["live"]["view"])))

    def exported(self):
        self.go("practice", "activity=live")
        return list(csv.reader(self.download("Download as CSV").decode("utf-8-sig").splitlines()))


def on_tree(table, *methods):
    return Lecturer("", link_query(TreeScenario(tree=table, methods=methods)))


def random_table(rng, values):
    prefixes = ("".join(bits) for depth in range(3) for bits in product("01", repeat=depth))
    return {prefix: rng.choice(values) for prefix in prefixes}


@pytest.mark.parametrize(
    ("page", "activity"),
    [("", "class_search"), ("lessons", "ratings"), ("grade_intervals", "ratings")],
)
def test_an_activity_stays_under_the_page_that_it_was_started_on(page, activity):
    tab = Lecturer(page)
    screen = tab.reply["screen"]
    assert tab.do(activity, {"things": "tea"}).reload().address == (page, "activity=live")
    assert tab.go(page).reply["screen"] == screen
    assert tab.go("practice").use("Activity", "Live class").address == (page, "activity=live")
    assert tab.do("leave", 0).reply["screen"] == screen


def test_without_a_classroom_it_says_what_is_needed():
    tab = Tab().use("Start a live class").open_dialog("class")
    assert "needs the app" in tab.reply["dialog"]["parts"][0]["text"]
    assert tab.reply["live"] is None


def test_a_clicker_shows_the_votes_and_a_second_vote_stands_beside_the_first():
    tab = Lecturer("lessons", "lesson=0")
    assert "Nobody has voted" in tab.use("Show the votes").refusal
    assert tab.votes_are(0, 0, 1).do("look").tallies == []
    assert (tab.click().tallies, tab.prompt["answer"]) == ([[2], [1]], "")
    again = tab.prompt["clicker"]["back"]
    assert tab.do(again["action"], again["value"]).tallies == []
    tab.votes_are(1, 1).click()
    tab.host = Host(ballot_box=Box())  # a restart
    assert tab.reload().click().tallies == [[2, 0], [1, 2]]
    assert (tab.phone["poll"]["right"], tab.phone["poll"]["tallies"]) == ([1], [])
    assert [row[2:] for row in tab.exported()[1:]] == [
        ["1", "the digit 2", "no", "2"],
        ["1", "no digit", "yes", "1"],
        ["2", "the digit 2", "no", "0"],
        ["2", "no digit", "yes", "2"],
    ]


def test_phones_get_a_step_of_text_and_vote_on_it():
    tab = Lecturer("lessons").use("Copy into my lesson").use("Add a step of text")
    tab.use("Text", "Ready?").use("Choices", "yes\nno")
    assert (tab.phone["prompt"]["text"], tab.phone["scene"]) == ("Ready?", None)
    assert [each["counts"] for each in tab.votes_are(1).click().prompt["poll"]["tallies"]] == [
        [0],
        [1],
    ]


@pytest.mark.parametrize("leave", ["page", "step", "reveal", "end"])
def test_votes_are_kept_however_the_lecturer_moves_on(leave):
    tab = Lecturer("lessons", "lesson=0").votes_are(0, 1, 1)
    ways = {"page": lambda: tab.go("grade_intervals"), "step": lambda: tab.use("Step", "2 of")}
    ways |= {
        "reveal": lambda: tab.use("Reveal"),
        "end": lambda: tab.use("End the class").use("Yes, end it"),
    }
    ways[leave]()
    assert [row[-1] for row in tab.exported()[1:]] == ["1", "2"]


@pytest.mark.parametrize("number", range(len(built_in_lessons())))
def test_no_lesson_sends_a_phone_its_answer_before_the_reveal(number):
    lesson = built_in_lessons()[number]
    tab = Lecturer("lessons", f"lesson={number}")
    for index, step in enumerate(lesson.steps):
        stage = tab.use("Step", f"{index + 1} of").reply["view"]["stage"]
        place, worked = stage["cue"]["place"], work_out(lesson, index, None)
        if not step.answer or place["step"] == "end":
            continue
        phone = tab.at(**place).phone
        assert json.dumps(worked.answer)[1:-1] not in json.dumps(phone)
        if step.choices:
            assert (phone["poll"]["choices"], phone["poll"]["right"]) == ([*worked.choices], [])
        scene = phone["scene"]
        if phone["kind"] == "tree" and place["clock"] == "nodes":
            for replay in (panel["replay"] for panel in scene["panels"] if "replay" in panel):
                assert len(replay["frames"]) <= place["step"] + 1
                assert all(entry.get("explored", 0) <= place["step"] for entry in replay["met"])
        if stage["prompt"]["veiled"]:
            assert not re.search('"(verdict|judgement|expected)": "[^"]', json.dumps(scene))


@pytest.mark.parametrize("seed", range(12))
def test_every_node_that_some_tie_break_takes_next_is_right(seed):
    rng = Random(seed)
    table = random_table(rng, [0.5, 0.5, 0.25, 0.75])
    method = rng.choice(["greedy", "beam:2", "epsilon:0", "astar:inf"])
    orders = {
        search(TableTree(table), method, choose_tie=Random(trial).choice).explored
        for trial in range(300)
    }
    shown = search(TableTree(table), method).explored
    tab = on_tree(table, method).at(step=1).do("next_node")
    for step in range(1, len(shown)):
        poll = tab.at(step=step).phone["poll"]
        assert (poll["right"], len(tab.phone["scene"]["panels"][0]["replay"]["frames"])) == (
            [],
            step + 1,
        )
        right = tab.click().phone["poll"]["right"]
        wanted = {spell(order[step]) for order in orders if order[:step] == shown[:step]}
        assert {prefix for prefix, choice in poll["taps"].items() if choice in right} == wanted
        tab.click()


def test_votes_stand_on_their_nodes_and_the_popular_mistake_gets_its_reason():
    tab = Lecturer().at(step=2, enlarged=4).do("next_node").tap("0", "0", "0", "10", "11").click()
    assert [(each["count"], each["isRight"]) for each in tab.scene["votes"]] == [
        (1, False),
        (1, False),
        (3, False),
    ]
    answer = tab.click().prompt["answer"]
    assert answer.startswith("1 of 5 had it.")
    assert "“not beach” got 3 votes: likeliest so far, but its bound is lower." in answer
    assert tab.use("Back to the searches").reply["place"]["step"] == 3


@pytest.mark.parametrize("method", ["sample:3", "exact", "counting:2", "exhaustive", "beam:3"])
def test_any_search_of_a_trained_chain_can_be_asked_about(method):
    scenario = TreeScenario(sample={"name": "emotions", "row": 3}, methods=[method])
    tab = Lecturer("", link_query(scenario)).at(step=3).do("next_node")
    met = tab.scene["panels"][0]["replay"]["met"]
    assert len(tab.scene["nodes"]) == len(met) == 7
    assert (tab.scene["closeUp"], len(tab.scene["labels"]) < 6) == (True, True)
    assert "of 4 had it" in tab.votes_are(0, 1, 2, 3).click().click().prompt["answer"]


def test_playing_the_search_closes_the_vote_but_shows_no_tally_unasked():
    tab = Lecturer("lessons", "lesson=3").votes_are(0, 0, 1)
    assert (tab.at(step=1).phone["poll"]["is_open"], tab.tallies) == (False, [])
    assert tab.use("Show the votes").tallies[:2] == [[2], [1]]
    assert tab.find("← Vote again") is None  # the answer may be in view
    assert tab.at().use("← Vote again").phone["poll"]["is_open"]


def test_a_right_choice_that_is_set_during_the_vote_counts():
    tab = Lecturer("lessons", "lesson=0").use("Copy into my lesson").votes_are(0)
    tab.use("The right one", tab.control("The right one")["options"][1][1]).use("Reveal")
    assert tab.phone["poll"]["right"] == [0]
    assert [row[4] for row in tab.exported()[1:]] == ["yes", "no"]


def test_a_vote_shows_no_cuts_and_goes_back_to_all_the_searches():
    tab = Lecturer().at(step=2).do("next_node")
    assert not any("cut" in entry for entry in tab.phone["scene"]["panels"][0]["replay"]["met"])
    assert not tab.use("A*").use("Back to the searches").reply["place"].get("enlarged")


def test_a_finished_search_has_no_next_node():
    tab = Lecturer().at(step=7).do("next_node")
    assert (tab.reply["screen"], "Step back" in tab.refusal) == ("trees", True)


@pytest.mark.parametrize(
    ("moves", "judgement", "code"),
    [(["1", "11", "110"], "missed", "111"), (["1", "11", "10", "111"], "most probable", "101")],
)
def test_the_class_is_judged_like_any_search(moves, judgement, code):
    tab = Lecturer().use("Let the class search")
    assert "Nobody has voted" in tab.click().refusal
    for explored, prefix in enumerate(moves, start=1):
        assert len(tab.scene["nodes"]) == 2 * explored + 1
        tab.tap(prefix, prefix, "0").click().click()
    titles = [panel["title"] for panel in tab.scene["panels"]]
    result = tab.scene["panels"][-1]["result"]
    assert (titles, tab.reply["screen"]) == (["Greedy", "A*", "The class"], "trees")
    assert (result["judgement"], result["code"]) == (judgement, code)
    assert result["explored"] == len(moves) + 1


@pytest.mark.parametrize("seed", range(5))
def test_the_class_mean_true_f_is_the_expected_f(seed):
    grades = np.random.default_rng(seed).binomial(4, [0.2, 0.5, 0.9], (40, 3))
    tab = Lecturer().do("ratings", {"things": " Tea \n\n=Food\nRoom\n"})
    phone = tab.votes_are(*map(tuple, grades.tolist())).do("poll").phone
    first, last = np.array(phone["poll"]["intervals"]).T
    hits = ((first <= grades) & (grades <= last)).sum(axis=1)
    mean_f = np.mean(2 * hits / ((last - first + 1).sum() + 3))
    expected, true = map(float, re.findall(r"0\.\d{4}", phone["prompt"]["answer"]))
    assert expected == true == pytest.approx(mean_f, abs=0.000051)
    assert tab.use("Close the ratings").reply["screen"] == "intervals"
    assert tab.scene["rows"][0] == pytest.approx(np.bincount(grades[:, 0], minlength=5) / 40)
    assert tab.exported()[6][3] == "'=Food, grade 1"


@pytest.mark.parametrize("things", ["", "a\na", "a\n" * 7, "x" * 41])
def test_things_that_cannot_be_rated_are_refused(things):
    tab = Lecturer().do("ratings", {"things": things})
    assert (tab.reply["screen"], "thing" in tab.refusal) == ("trees", True)


@pytest.mark.parametrize("query", ["activity=be", "activity=live"])
def test_phones_see_nothing_of_other_pages(query):
    assert Lecturer().go("practice", query).phone["scene"] is None


def test_a_stored_class_goes_on_and_its_record_opens():
    stored = json.loads((FROZEN / "live-class-1.json").read_text(encoding="utf-8"))
    work = {key: text for key, text in stored.items() if key.startswith("work/")}
    tab = Tab(work=work, host=Host(ballot_box=Box()))
    tab.own = {key: text for key, text in stored.items() if key.startswith("tab/")}
    assert "Which node comes next?" in tab.go("practice").reply["view"]["stage"]["prompt"]["text"]
    assert tab.reply["live"]["ballot"]["id"] == 2
    elsewhere = Tab().open_dialog("work")
    elsewhere.use("Open a file", tab.open_dialog("work").download("Export all")).use("Open Class")
    assert b'"no digit","yes",2' in elsewhere.download("Download as CSV")
