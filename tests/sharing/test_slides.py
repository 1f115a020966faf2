import io
import re
import zipfile
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image
from pypdf import PdfReader

from labeltrace import search
from labeltrace.chains.trees.table_tree import TableTree
from labeltrace.display.slides.canvas import WIDTH, Box
from labeltrace.scenarios.grade_scenario import GradeScenario
from labeltrace.scenarios.scenario import scenario_json
from labeltrace.scenarios.tree_scenario import TreeScenario
from labeltrace.sharing.slides import slides
from tests.chains.reference import PAPER
from tests.screens.tab import Tab
from tests.test_cli import run

FROZEN = Path(__file__).parents[1] / "frozen"
LIKERT = ["Strongly disagree", "Disagree", "Neither agree nor disagree", "Agree", "Strongly agree"]
AWKWARD = ['<a href="x">', "#panic() $x$ \\", "tab\x01 & é"]


def texts(svg):
    return list(ElementTree.fromstring(svg).iterfind("{*}text"))


def box_of(text):
    size = float(text.get("font-size"))
    width = 0.5 * size * len(text.text)
    shift = {"start": 0.5, "middle": 0, "end": -0.5}[text.get("text-anchor")]
    return Box(float(text.get("x")) + shift * width, float(text.get("y")), width, 0.9 * size)


@pytest.mark.parametrize("method", ["greedy", "beam:2", "epsilon:0.25", "astar:inf"])
def test_each_slide_marks_the_node_that_the_search_takes(method):
    tree = TableTree(PAPER)
    explored = search(tree, method).explored
    drawn = slides(TreeScenario(tree=PAPER), method, every_step=True)
    assert list(drawn) == list(range(len(explored) + 1))
    for step, node in enumerate(explored[:-1], start=1):
        g = 1
        for at, value in enumerate(node):
            g *= tree.probability(node[:at]) if value else 1 - tree.probability(node[:at])
        marked = re.search(r'fill="#ffd84d"[^>]*/><text[^>]*>([^<]*)', drawn[step])
        assert float(marked[1]) == pytest.approx(g)


@pytest.mark.parametrize(
    ("scenario", "method"),
    [
        (TreeScenario(tree=PAPER, labels=["long name " * 9, "b", "c"]), "astar:inf"),
        (TreeScenario(sample={"name": "yeast", "row": 3}), "astar:inf"),
        (TreeScenario(sample={"name": "digits", "row": 134}), "beam:2"),
        (TreeScenario(random_chain={"n_labels": 40, "uncertainty": 0.3, "seed": 0}), "greedy"),
        (GradeScenario(grades=LIKERT, posteriors=[[0.1, 0.2, 0.3, 0.25, 0.15]] * 4), "exact"),
        (GradeScenario(posteriors=[[0.1] * 10] * 3), "budget:9"),
    ],
)
def test_no_text_overlaps_or_leaves_the_slide(scenario, method):
    for svg in slides(scenario, method, every_step=True).values():
        boxes = [box_of(text) for text in texts(svg)]
        assert all(box.width / 2 <= box.x <= WIDTH - box.width / 2 for box in boxes)
        assert not any(first.meets(second) for first, second in combinations(boxes, 2))


def test_the_command_writes_real_text_in_every_form(tmp_path):
    file = tmp_path / "tree.json"
    file.write_text(scenario_json(TreeScenario(tree=PAPER, labels=AWKWARD)), "utf-8")
    for name, options in [("a.pdf", ["--all-steps"]), ("a.svg", ["--all-steps"]), ("a.PNG", [])]:
        assert run("figure", file, "--out", tmp_path / name, *options).exit_code == 0
    pages = [page.extract_text() for page in PdfReader(tmp_path / "a.pdf").pages]
    assert (len(pages), "0.216" in pages[4], "#panic()" in pages[0]) == (5, True, True)
    assert AWKWARD[0] in [text.text for text in texts((tmp_path / "a-4.svg").read_text("utf-8"))]
    assert Image.open(tmp_path / "a.PNG").size == (1920, 1080)


@pytest.mark.parametrize(
    ("scenario", "options", "message"),
    [
        ("tree-1.json", ["--out", "a.jpg"], "must end in .svg"),
        ("tree-1.json", ["--step", "99"], "not 99"),
        ("tree-1.json", ["--step", "1", "--all-steps"], "not both"),
        ("tree-1.json", ["--method", "gredy"], "gredy"),
        ("intervals-1.json", ["--method", "beam:2"], "no search"),
    ],
)
def test_a_bad_request_is_named_and_writes_nothing(tmp_path, scenario, options, message):
    result = run("figure", FROZEN / scenario, "--out", tmp_path / "a.svg", *options)
    assert (result.exit_code, message in result.stderr, list(tmp_path.iterdir())) == (2, True, [])


@pytest.mark.parametrize("page", ["", "grade_intervals"])
def test_share_saves_the_present_step_or_all(page):
    tab = Tab(page).open_dialog("share").use("Share", "Slides")
    assert tab.download("Save as PDF").startswith(b"%PDF")
    archive = zipfile.ZipFile(io.BytesIO(tab.use("Every step", True).download("Save as SVG")))
    assert archive.namelist()[:2] == ["greedy-0.svg", "greedy-1.svg"]
