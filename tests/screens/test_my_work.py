import json
from pathlib import Path

import pytest

from labeltrace.screens.common import history
from labeltrace.server.screens import app_screens
from tests.screens.tab import Host, Tab

FROZEN = Path(__file__).parents[1] / "frozen"


def edit(tab, yes, prefix=""):
    return tab.do("edge", {"prefix": prefix, "value": 1, "text": str(yes)})


def roots(tab):
    return sorted(json.loads(text)["content"]["tree"][""] for text in tab.work.values())


def one_of_each():
    tab = edit(Tab(), 0.3).open_dialog("share").do("add_view", {"ask": "Who?", "answer": "Nobody."})
    tab.go("grade_intervals").do("bar", {"label": 0, "grade": 0, "value": 0.65})
    tab.go("practice").use("Hint").use("Activity", "Break")
    return edit(tab, 0.55)


def test_an_edit_of_a_worked_tree_makes_a_new_item_and_replaces_none():
    tab = edit(edit(Tab(), 0.1), 0.2).use("Tree", "Greedy at its worst")
    edit(tab, 0.3)
    assert (tab.names, roots(tab)) == (
        ["Greedy at its worst (edited)", "Your own tree"],
        [0.2, 0.3],
    )
    assert tab.scene["title"] == tab.shows("Tree") == "Greedy at its worst (edited)"


def test_undoing_too_far_removes_no_item_and_opening_the_shown_one_is_no_step():
    tab = edit(Tab(), 0.1).open_dialog("work").use("Name of", "Mine").use("Open Mine")
    assert tab.do("undo").scene["title"] == "Tags for a photo"
    assert tab.use("Tree", "A wider beam").names == ["Mine"]


def test_two_tabs_on_one_tree_each_keep_their_edit():
    first = edit(Tab(), 0.1)
    second = Tab(*first.address, work=first.work)
    edit(first, 0.2)
    assert second.do("look").shows("Tree") == "Opened: Your own tree"
    edit(second, 0.3)
    edit(first, 0.4)
    assert roots(first) == [0.3, 0.4]
    second.do("undo").do("undo")
    assert roots(first) == [0.3, 0.4]


def test_going_back_to_an_older_version_and_undoing_that_changes_no_item():
    tab = edit(Tab(), 0.1)
    older = tab.address
    edit(tab, 0.2).go(*older).do("undo").do("redo")
    assert roots(tab) == [0.2]
    assert roots(edit(tab, 0.3)) == [0.2, 0.3]


def test_an_item_is_renamed_everywhere_and_its_deletion_is_asked_about():
    tab = edit(Tab(), 0.1).use("Tree", "Start another").open_dialog("work")
    assert "another that is called" in tab.use("Name of Your own tree (2)", "Your own tree").refusal
    tab.use("Name of Your own tree (2)", "<b>Week 2</b>")
    assert Tab(*tab.address).scene["title"] == tab.scene["title"] == "<b>Week 2</b>"
    assert len(tab.use("Delete <b>").names) == 2
    assert tab.use("Yes, delete it").names == ["Your own tree"]
    assert len(edit(tab, 0.9).names) == 2


def test_exported_work_opens_whole_in_another_browser_and_replaces_nothing():
    tab = one_of_each().open_dialog("work")
    file, other = tab.download("Export all"), edit(Tab(), 0.9).open_dialog("work")
    assert other.use("Open a file", file).names == sorted([*tab.names, "Your own tree (2)"])
    assert "already" in other.use("Open a file", file).refusal
    assert len(other.names) == 6


@pytest.mark.parametrize(
    "content", [{}, {"tree": {"": 7}, "goal": "greedy", "steps": [{"ask": "{x}"}]}]
)
@pytest.mark.parametrize("screen", [screen.name for screen in app_screens(dict, [])])
def test_a_damaged_item_stops_the_whole_import(screen, content):
    items = json.loads(one_of_each().open_dialog("work").download("Export all"))
    items["items"].append({"screen": screen, "name": "Damaged", "content": content})
    tab = (
        Tab(host=Host(app_screens(dict, [])))
        .open_dialog("work")
        .use("Open a file", json.dumps(items).encode())
    )
    assert ('"Damaged"' in tab.refusal, tab.names) == (True, [])


def test_what_cannot_be_read_is_left_as_it_is():
    work = {"work/a": '{"format": 2, "kind": "work-item"}', "work/b": "{"}
    tab = Tab(work=dict(work))
    tab.own = dict.fromkeys(tab.own, "{")
    edit(tab, 0.1).open_dialog("work")
    assert work.items() < tab.work.items()
    assert any("cannot read 2 more items" in part.get("text", "") for part in tab.parts())


def test_the_history_is_bounded_in_steps_and_in_size(monkeypatch):
    monkeypatch.setattr(history, "MOST_STEPS", 5)
    tab = Tab()
    for yes in range(12):
        edit(tab, yes / 20)
    assert sum(key.startswith("tab/trees/") for key in tab.own) == 6
    monkeypatch.setattr(history, "_MOST_CHARACTERS", 10)
    assert roots(edit(tab, 0.9).do("undo")) == [0.55]
    assert not tab.control("Undo")["enabled"]


def test_the_frozen_storage_and_export_open_whole():
    stored = json.loads((FROZEN / "browser-storage-1.json").read_text(encoding="utf-8"))
    tab = Tab(
        work={k: text for k, text in stored.items() if k.startswith("work/")},
        host=Host(app_screens(dict, [])),
    )
    tab.own = {key: text for key, text in stored.items() if key.startswith("tab/")}
    assert tab.go("").scene["nodes"][2]["g"] == "0.3"
    assert tab.do("undo").scene["title"] == "The paper's tree"
    assert tab.do("redo").go("grade_intervals").scene["rows"][0][0] == 0.65
    assert tab.go("lessons").shows("Lesson") == "My lesson"
    assert tab.go("practice").shows("Activity") == "Break the algorithm"
    assert tab.use("Activity", "Be the").reply["address"]["query"]["moves"] == "?"
    assert tab.go("experiments").find("Download as CSV")

    other = Tab(host=Host(app_screens(dict, []))).open_dialog("work")
    assert other.use("Open a file", (FROZEN / "work-1.json").read_bytes()).names == tab.names
    screens = {other.open_dialog("work").use(f"Open {name}").reply["screen"] for name in tab.names}
    assert screens == {"trees", "intervals", "lessons", "be", "break", "experiments"}
