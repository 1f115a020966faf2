"""The rules of interaction, screen by screen."""

import json

import numpy as np
import pytest

from labeltrace import Dataset, load_tree, search
from labeltrace.screens.common.own_data import OwnData
from labeltrace.server.store import Store
from labeltrace.server.tab_memory import StoredMemory
from labeltrace.teaching.lessons.lesson import built_in_lessons, read_lesson, work_out
from labeltrace.teaching.practice.attempt import attempt_from
from tests.screens.tab import Host, Tab


def titles(tab):
    return [panel["title"] for panel in tab.scene["panels"]]


def prompt(tab):
    return tab.reply["view"]["stage"]["prompt"]


def saved_tree(tab):
    return load_tree(json.loads(tab.open_dialog("share").download("Scenario file")))


def test_there_are_one_to_six_panels_and_a_bad_setting_spoils_only_its_own():
    tab = (
        Tab()
        .use("Add a search")
        .use("Add a search")
        .do("add_search")
        .use("Setting of search 2", "0")
    )
    assert ["replay" in panel for panel in tab.scene["panels"]] == [True, False] + [True] * 4
    assert (tab.shows("Setting of search 2"), tab.control("Add a search")["enabled"]) == (
        "0",
        False,
    )
    for _ in range(7):
        tab.do("remove_search")
    assert (titles(tab), tab.control("Remove search 1")["enabled"]) == (["Beam of 3"], False)


def test_a_worked_tree_brings_its_searches_and_gives_yours_back():
    tab = Tab().use("Setting of search 2", "5").use("Tree", "A wider beam loses").reload()
    assert titles(tab)[:3] == ["Beam of 1", "Beam of 2", "Beam of 3"]
    assert titles(tab.use("Tree", "Tags for a photo"))[:2] == ["Greedy", "Beam of 5"]


def test_a_dropped_label_comes_back_with_its_edges():
    tab = Tab().use("Tree", "Your own tree").use("Drop last").use("Drop last").reload()
    assert "Only the last" in tab.use("Add label").use("Labels", "sunset").refusal
    assert saved_tree(tab.use("Add label")).probability("01") == 0.7


def test_a_random_tree_never_replaces_one_that_was_named():
    tab = Tab().use("Tree", "Your own").use("New random tree").use("New random tree")
    ((key, _),) = tab.work.items()
    tab.open_dialog("work").use("Name of", "Week 3")
    named = tab.work[key]
    tab.use("New random tree").use("Seed", "7")
    assert (tab.names, tab.work[key]) == (["Random tree", "Week 3"], named)


def test_a_random_tree_follows_its_seed_and_never_replaces_typed_edges():
    tab = Tab().do("edge", {"prefix": "", "value": 0, "text": "1/4"}).use("New random tree")
    first = saved_tree(tab)
    assert saved_tree(tab.use("New random tree")) != first == saved_tree(tab.use("Seed", "1"))
    assert tab.names == ["Random tree", "Your own tree"]
    assert saved_tree(tab.use("Tree", "Your own tree")).probability("") == 0.75


def test_each_sample_waits_as_it_was_left_and_a_bad_row_is_named():
    tab = Tab().use("Tree", "Emotions").use("Held-out", "7").use("Label order", ["sad"])
    assert 'from 1 to 197, not "0"' in tab.use("Held-out", "0").refusal
    tab.use("Tree", "Digits").reload().use("Tree", "Emotions")
    assert (tab.scene["title"], tab.scene["labels"][0]) == ("Song 7", "sad")


@pytest.mark.parametrize(
    ("finder", "greedy", "exact"),
    [("Exact is right", False, True), ("Greedy is right", True, False), ("Neither", False, False)],
)
def test_a_finder_moves_on_to_a_row_of_its_kind(finder, greedy, exact):
    tab = Tab().use("Tree", "Emotions").use(finder)
    first, *_, last = (panel["result"] for panel in tab.scene["panels"])
    are_right = [result["code"] == tab.scene["truth"] for result in (first, last)]
    assert (first["optimal"], are_right) == (False, [greedy, exact])
    assert tab.scene["title"] != tab.use(finder).scene["title"]


def test_on_a_forest_a_row_is_found_where_the_losses_differ():
    tab = Tab().use("Tree", "Emotions").use("Search 1", "Sample").use("Model", "Forest")
    tab.ui["comparing"] = True
    losses = next(part for part in tab.use("Losses differ").parts() if part.get("name") == "losses")
    assert (titles(tab)[0], len({row[1] for row in losses["rows"]})) == ("Sample of 10", 3)


@pytest.mark.parametrize(
    ("page", "box", "grades"), [("", "Tree", None), ("grade_intervals", "Example", (0, 1))]
)
def test_a_row_of_own_data_outlives_the_data_and_no_feature_is_stored(page, box, grades):
    features = np.random.default_rng(0).normal(size=(30, 2)) + 0.000123
    dataset = Dataset(
        "songs.csv", features, (features > 0).astype(int), ("x", "y"), ("a", "b"), grades=grades
    )
    own = OwnData(dataset, "id", StoredMemory(Store(), "tab"))
    tab = Tab(page, host=Host(load_data=lambda _: own))
    scene = tab.use(box, "Your data").use("Held-out", "3").scene
    assert not any(
        f"{value:.6f}"[:-1] in "".join(tab.storage.values()) for value in abs(features).flat
    )
    tab.host = Host()
    if not page:
        assert scene["workings"]["features"]
        scene["workings"]["features"] = []
    assert (tab.reload().scene, tab.work) == (scene, {})
    assert tab.shows(box) == f"Opened: {scene['title']}"
    assert "not loaded" in tab.do("row", "4").refusal


def test_key_presses_on_a_bar_are_one_step_and_one_item():
    tab = Tab("grade_intervals")
    for value in (1, 0.9, 0.65):
        tab.do("bar", {"label": 0, "grade": 0, "value": value}, gesture="keys")
    assert tab.scene["rows"][0] == pytest.approx([0.65, 0.1, 0.1, 0.1, 0.05])
    assert tab.do("bar", {"value": 7}, gesture="keys").scene["rows"][0][0] == 0.65
    assert len(tab.names) == 1
    assert tab.do("undo").scene["rows"][0][0] == pytest.approx(0.3)


def test_the_budget_follows_the_table_and_reset_keeps_the_edits_in_my_work():
    tab = Tab("grade_intervals").use("Fix a budget", True).use("Grades in all", 15)
    tab.do("drop_label").do("drop_grade")
    assert (tab.shows("Grades in all"), "Reset brings back" in tab.scene["lesson"]) == (8, True)
    assert tab.reload().do("reset").scene["labels"] == ["Room", "Food", "Service"]
    assert tab.use("Example", "(edited)").scene["labels"] == ["Food", "Service"]


def test_a_pasted_table_is_a_new_item_and_an_opened_one_replaces_none():
    tab = Tab("grade_intervals").do("sharpen").do("table", {"text": "tea 0.5 0.5"})
    tab.do("open_scenario", {"format": 1, "kind": "intervals", "posteriors": [[1.0]]})
    assert tab.names == ["A guest rates a hotel (edited)", "Your own table"]
    assert tab.do("undo").scene["labels"] == ["tea"]


def test_the_true_grades_survive_what_leaves_every_label_with_one():
    tab = Tab("grade_intervals").use("Example", "scoring example").do("drop_label")
    tab.do("grades", {"text": "a,b,c,d,e,f,g,h,i,j"}).do("rename", {"text": "Z"})
    assert tab.scene["truth"] == [3, 5, 2]
    assert "no true grades" in tab.do("add_label").scene["lesson"]


def test_every_lesson_asks_and_then_reveals():
    tab = Tab("lessons")
    for lesson in built_in_lessons():
        for index in range(len(lesson.steps)):
            step = work_out(lesson, index)
            assert (prompt(tab)["text"], prompt(tab)["answer"]) == (step.ask, "")
            tab.do("choose", step.choices.index(step.right)) if step.right else tab.use("Reveal")
            assert prompt(tab)["answer"] == ("Right. " if step.right else "") + step.answer
            tab.do("next")
    assert not tab.control("Next lesson")["enabled"]


def test_a_step_is_added_once_to_the_chosen_lesson_though_another_tab_has_added_too():
    tab, ask = Tab().open_dialog("share").use("Share", "For my class"), {"ask": "Who?"}
    tab.use("Add this view", ask).use("Add this view", ask)
    Tab(work=tab.work).do("add_view", {"ask": "Why?"})
    lesson = read_lesson(tab.use("Add this view", {"ask": "How?"}).download("Save my lesson"))
    assert [step.ask for step in lesson.steps] == ["Who?", "Why?", "How?"]
    tab.use("Add to", "A new lesson").use("Add this view", ask).use("Add this view", ask)
    assert tab.names == ["My lesson", "My lesson (2)"]
    assert (tab.go("lessons").shows("Lesson"), tab.shows("Step")) == (
        "My lesson (2)",
        "1 of 1: Who?",
    )
    assert tab.use("Save my lesson").reply["downloads"][0][0] == "my-lesson-2.json"


def test_a_loaded_lesson_is_kept_once_and_replaces_none():
    tab = Tab("lessons").use("Copy into my lesson").use("Title", "Week 1").use("Later")
    file = tab.download("Save my lesson")
    assert read_lesson(file).title == "Week 1"
    assert "{nonsense}" in tab.use("Ask the class", "{nonsense}").refusal
    assert prompt(tab.use("Ask the class", "Of {labels}?"))["text"] == "Of 7?"
    tab.use("Remove").use("Load a lesson", file).use("Load a lesson", file)
    assert tab.names == ["Week 1", "Week 1 (2)"]


def test_the_echo_of_a_double_click_is_no_move_but_a_second_widening_is():
    tab = Tab("practice", "search=intervals").use("Hint")
    bids = [float(note.split()[1]) for note in tab.scene["notes"]]
    pick = {"move": bids.index(max(bids)), "turn": 1}
    assert (
        len(tab.do("pick", pick).do("pick", pick).reply["address"]["query"]["moves"].split()) == 2
    )
    assert len(tab.do("pick", pick | {"turn": 2}).reply["address"]["query"]["moves"].split()) == 3


def test_trying_again_keeps_the_finished_attempt_and_a_new_tab_goes_on():
    tab = (
        Tab("practice", "activity=be&search=greedy&exercise=2").use("Your name", "Zoë").use("Hint")
    )
    attempt = attempt_from(json.loads(tab.download("Save my attempt")))
    for node in search(attempt.exercise.tree, "greedy").explored[1:]:
        tab.do("pick", {"move": "".join(map(str, node)), "turn": 99})
    assert "Score: 2.5 of 3" in prompt(Tab("practice", "exercise=2", work=tab.work))["text"]
    assert len(tab.use("Try again").use("Hint").names) == 2


def test_following_the_hints_breaks_greedy_search_and_starting_again_loses_nothing():
    tab = Tab("practice", "activity=break&goal=greedy")
    while tab.control("Hint")["enabled"]:
        node, _, _, _, value = prompt(tab.use("Hint"))["answer"].split("into node ")[1].split()[:5]
        tab.do("edge", {"prefix": node[:-1], "value": 1, "text": value.rstrip(".")}).reload()
    assert "Not yet" in prompt(tab.use("Start again"))["answer"]
    assert "Done!" in prompt(Tab("practice", "activity=break&goal=greedy", work=tab.work))["answer"]


def test_an_exercise_allows_no_other_labels():
    tab = Tab("practice", "activity=break&goal=intervals")
    assert "Only the probabilities" in tab.do("add_label").refusal


def test_grades_are_reordered_or_renamed_and_both_at_once_is_refused():
    tab = Tab("grade_intervals").do("table", {"text": "label,low,mid,high\ntea,0.1,0.3,0.6"})
    assert "Reorder them first" in tab.do("grades", {"text": "high, fair, low"}).refusal
    assert tab.do("grades", {"text": "high, mid, low"}).scene["rows"] == [[0.6, 0.3, 0.1]]
    for names in ("high, fair, low", "1, 2, 3", "0, 1, 2"):
        assert tab.do("grades", {"text": names}).scene["rows"] == [[0.6, 0.3, 0.1]]
        assert not tab.refusal
