"""An address gives the same view in a browser that has never seen it."""

import json
import subprocess
import sys
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest

from labeltrace.scenarios.links import read_link
from labeltrace.site.python import APP_ONLY
from tests.browser.harness import ROOT
from tests.screens.tab import Tab

FROZEN = Path(__file__).parents[1] / "frozen"
EDGE = {"prefix": "1", "value": 1, "text": "0.35"}
BAR = {"label": 1, "grade": 0, "value": 0.5}


@pytest.mark.parametrize(
    "make",
    [
        lambda: Tab().do("edge", EDGE).use("Setting of search 2", "x").use("Add a search"),
        lambda: Tab().use("Tree", "Random deep").use("Labels", 7).use("Draw every", True),
        lambda: Tab().use("Tree", "Digits").use("Show the model only", True).use("Hardest"),
        lambda: Tab("grade_intervals").use("Fix a budget", True).do("bar", BAR).do("pin"),
        lambda: Tab("grade_intervals").use("Example", "Personality").use("Held-out", "9"),
        lambda: Tab("lessons", "lesson=5&step=3").use("Reveal").use("0.9"),
        lambda: Tab("lessons").do("choose", 1),
        lambda: Tab("practice").use("Search", "Beam, width 2").use("Hint").use("not beach"),
        lambda: Tab("practice", "activity=break&goal=epsilon").do("edge", EDGE),
        lambda: Tab("practice", "activity=break&goal=intervals").do("bar", BAR),
    ],
)
def test_it_holds_the_view(make):
    tab = make()
    stranger = Tab(*tab.address)
    assert (tab.refusal, stranger.refusal, stranger.work) == ("", "", {})
    assert stranger.scene == tab.scene
    assert stranger.reply["view"]["stage"]["prompt"] == tab.reply["view"]["stage"]["prompt"]
    assert stranger.address == tab.address


@pytest.mark.parametrize("query", (FROZEN / "links-1.txt").read_text().split())
@pytest.mark.parametrize("page", ["", "grade_intervals", "practice"])
def test_a_released_link_opens_on_its_own_page_at_its_place(page, query):
    scenario, tab = read_link(dict(parse_qsl(query))), Tab(page, query)
    assert (tab.refusal, tab.reply["view"]["stage"]["kind"]) == ("", scenario.KIND)
    assert tab.reply["place"].get("step", 0) == scenario.step
    assert not tab.reply["address"]["is_new"]


@pytest.mark.parametrize(
    ("page", "query", "complaint"),
    [
        ("", "step=3", "cut off"),
        ("lessons", "lesson=99", "no lesson"),
        ("lessons", "lesson=2&step=99", "no step"),
        ("lessons", "lesson=2&at=soon", "at cannot be"),
        ("lessons", "lesson=work:abc", "not in My work"),
        ("practice", "activity=nap", "activity cannot be"),
        ("practice", "search=beam:9", "search cannot be"),
        ("practice", "exercise=0", "exercise cannot be"),
        ("practice", "exercise=1&moves=111", "not possible"),
        ("practice", "activity=break&goal=x", "goal cannot be"),
    ],
)
def test_a_bad_one_is_named_and_the_page_works(page, query, complaint):
    tab = Tab(page, query)
    assert (complaint in tab.refusal, bool(tab.scene)) == (True, True)


def test_the_frozen_addresses_open_their_views():
    addresses = map(urlsplit, (FROZEN / "addresses-1.txt").read_text().split())
    refused, dialled, chosen, moved, edited = (Tab(each.path[1:], each.query) for each in addresses)
    assert refused.shows("Setting of search 2") == "x"
    assert dialled.control("0.9")["look"] == "pressed"
    assert chosen.reply["view"]["stage"]["prompt"]["tone"] == "right"
    assert "Score: 0.5 of 1" in json.dumps(moved.reply["view"])
    assert "0.35" in [node["typedEdge"] for node in edited.scene["nodes"]]


def test_a_view_too_big_for_an_address_is_found_in_the_tab_or_in_my_work():
    names = [
        "".join(row) for row in np.random.default_rng(0).choice(list("abcdefghijklmnop"), (20, 200))
    ]
    rows = np.random.default_rng(0).dirichlet(np.ones(20), 20)
    text = "\n".join(
        "\t".join([name, *map(str, row)]) for name, row in zip(names, rows, strict=True)
    )
    tab = Tab("grade_intervals").do("table", {"text": text})
    address, scene = tab.address, tab.scene
    assert "view" not in address[1]
    assert tab.use("Example", "Two peaks").go(*address).scene == scene
    assert Tab(*address, work=tab.work).scene["rows"] == scene["rows"]
    assert "not in My work" in Tab(*address).refusal


def test_a_shared_link_enlarges_the_same_search_though_a_panel_is_refused():
    tab = Tab().use("Setting of search 2", "x")
    tab.ui["place"] = {"enlarged": 4}
    link = next(part["text"] for part in tab.open_dialog("share").parts() if part["kind"] == "code")
    scenario = read_link(dict(parse_qsl(urlsplit(link).query)))
    assert scenario.methods[scenario.enlarged - 1] == "astar:inf"


def test_the_screens_need_only_numpy_and_pydantic():
    program = """
import json, pkgutil, sys
before = set(sys.modules)
import labeltrace.screens
for module in pkgutil.walk_packages(labeltrace.screens.__path__, "labeltrace.screens."):
    if not (module.name.replace(".", "/") + "/").removeprefix("labeltrace/").startswith(APP_ONLY):
        __import__(module.name)
from tests.screens.tab import Tab
tab = Tab().open_dialog("share").go("grade_intervals").do("table", {"text": "a 0.5 0.5"})
tab = Tab("lessons", "lesson=2").use("Reveal").use("Export questions")
tab.go("practice").use("Hint").use("Activity", "Break")
print(json.dumps(list({name.split(".")[0] for name in set(sys.modules) - before})))
"""
    command = [
        sys.executable,
        "-c",
        f"import sys; sys.path.insert(0, 'core')\n{APP_ONLY=}\n{program}",
    ]
    loaded = set(json.loads(subprocess.check_output(command, cwd=ROOT))) - sys.stdlib_module_names
    of_pydantic = {"pydantic_core", "annotated_types", "typing_extensions", "typing_inspection"}
    others = {name for name in loaded - of_pydantic if not name.startswith(("_", "cython"))}
    assert others == {"labeltrace", "lazy_loader", "numpy", "pydantic", "tests"}
