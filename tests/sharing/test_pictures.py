import io
import json
import math
import re
import zipfile
from collections import Counter
from functools import cache
from itertools import combinations, product
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageFont
from pypdf import PdfReader
from sklearn.naive_bayes import GaussianNB

from labeltrace import (
    Drawn,
    InputError,
    ProbabilisticChain,
    SequenceTree,
    TableTree,
    Trace,
    compare,
    save_tree,
    search,
    search_intervals,
)
from labeltrace.display.pictures.canvas import GOOD, INK, Box
from labeltrace.display.pictures.parts import Options
from labeltrace.display.pictures.picture import draw_picture
from labeltrace.display.trees.short_labels import short_labels
from labeltrace.scenarios.grade_scenario import GradeScenario
from labeltrace.scenarios.scenario import scenario_json
from labeltrace.scenarios.tree_scenario import TreeScenario
from labeltrace.sharing import picture_files
from labeltrace.sharing.pictures import picture_of, pictures_by_step, scene_in_view
from labeltrace.teaching.lessons.lesson import built_in_lessons, lesson_json, work_out
from labeltrace.teaching.lessons.pictures import lesson_slides, step_picture
from labeltrace.teaching.round_numbers import tenths_tree
from tests.chains.reference import PAPER
from tests.chains.test_sequence_trees import END, leaves, trees_of
from tests.screens.tab import Tab
from tests.test_cli import run

FROZEN = Path(__file__).parents[1] / "frozen"
LIKERT = ["Strongly disagree", "Disagree", "Neither agree nor disagree", "Agree", "Strongly agree"]
AWKWARD = ['<a href="x">', "#panic() $x$ \\", "tab\x01 & é"]
LONG = [f"Would recommend it to a friend {number}" for number in range(14)]
POSTERIORS = [[0.4, 0.1, 0.4, 0.05, 0.05], [0.05, 0.65, 0.25, 0.05, 0]]


def texts(svg):
    return list(ElementTree.fromstring(svg).iterfind("{*}text"))


def words(svg):
    return " ".join(text.text for text in texts(svg))


def numbers_in(svg, state):
    """Return the numbers on the nodes of a state. A node's text follows its outline."""
    parts = [each for each in ElementTree.fromstring(svg) if each.text or each.get("data-state")]
    pairs = zip(parts, parts[1:], strict=False)  # noqa: RUF007
    found = [text.text or "" for node, text in pairs if node.get("data-state") == state]
    numbers = (text.rpartition(" ")[2] for text in found)  # after a word, if it has one
    return [float(text) for text in numbers if text[:1].isdigit()]


def probability(tree, node):
    edges = (tree.probability(node[:at]) for at in range(len(node)))
    return math.prod(p if value else 1 - p for p, value in zip(edges, node, strict=True))


@cache
def font(weight):
    for name in {
        "normal": ("LiberationSans-Regular", "Arial"),
        "bold": ("LiberationSans-Bold", "Arial Bold"),
    }[weight]:
        try:
            return ImageFont.truetype(f"{name}.ttf", 100)
        except OSError:
            continue
    pytest.skip("Neither Arial nor Liberation Sans is installed.")


def box_of(text):
    """Return where a text lies, measured with the real font."""
    size, x, y = (float(text.get(name)) for name in ("font-size", "x", "y"))
    length = font(text.get("font-weight")).getlength(text.text.rstrip()) * size / 100
    shift = {"start": 0.5, "middle": 0, "end": -0.5}[text.get("text-anchor")] * length
    y -= 0.35 * size
    if text.get("transform"):
        return Box(x, y - shift, 0.85 * size, length)
    return Box(x + shift, y, length, 0.85 * size)


def assert_legible(svg):
    _, _, width, height = map(float, ElementTree.fromstring(svg).get("viewBox").split())
    boxes = [(box_of(text), text.text) for text in texts(svg)]
    for box, text in boxes:
        assert box.width / 2 <= box.x <= width - box.width / 2, text
        assert box.height / 2 <= box.y <= height - box.height / 2, text
    assert [(a, b) for (one, a), (other, b) in combinations(boxes, 2) if one.meets(other)] == []


@pytest.mark.parametrize("method", ["greedy", "beam:2", "epsilon:0.25", "astar:inf"])
def test_each_step_marks_the_node_taken_and_only_the_best_answer_is_green(method):
    tree = TableTree(PAPER)
    trace = search(tree, method)
    view = scene_in_view(TreeScenario(tree=PAPER), [method], Options())
    drawn = pictures_by_step(*view, every_step=True)
    assert list(drawn) == list(range(len(trace.explored) + 1))
    for step, node in enumerate(trace.explored[:-1], start=1):
        assert numbers_in(drawn[step], "current") == [pytest.approx(probability(tree, node))]
        assert GOOD not in drawn[step]
    best = max(probability(tree, leaf) for leaf in product((0, 1), repeat=3))
    found = probability(tree, trace.prediction)
    expected = [[best], [], []] if found == best else [[], [found], [best]]
    for state, numbers in zip(("best", "answer", "optimum"), expected, strict=True):
        assert numbers_in(drawn[len(trace.explored)], state) == pytest.approx(numbers)


def test_an_answer_that_is_not_proved_or_not_yet_revealed_is_not_green(tmp_path):
    compare(search(TableTree(PAPER), "greedy")).figure(tmp_path / "a.svg")
    veiled = picture_of(TreeScenario(tree=PAPER, step="end"), Options(veiled=True))
    for svg in ((tmp_path / "a.svg").read_text("utf-8"), veiled):
        assert (GOOD in svg, "missed" in svg, numbers_in(svg, "answer")[0]) == (False, False, 0.216)


@pytest.mark.parametrize("width_cm", [None, 8.5, 14])
@pytest.mark.parametrize(
    "scenario",
    [
        TreeScenario(tree=PAPER, labels=["long name " * 5, "W" * 30, "c"], alone=[0.6, 0.4, 0.7]),
        TreeScenario(sample={"name": "emotions", "row": 14}),
        TreeScenario(
            tree=tenths_tree(Random(0), 4).to_dict(),
            methods=["beam:2"],
            order={"name": "Ann", "method": "beam:2", "nodes": "1, 11, 111"},
        ),
        TreeScenario(sample={"name": "digits", "row": 134}, methods=["greedy", "beam:2"]),
        TreeScenario(
            logistic={"scores": [0.4, -1] * 7, "effects": [[0.3] * n for n in range(13, -1, -1)]},
            labels=LONG,
            methods=["greedy", "beam:2"],
        ),
        TreeScenario(
            random_chain={"n_labels": 60, "uncertainty": 0.1, "seed": 0}, methods=["greedy"]
        ),
        GradeScenario(labels=LONG[:4], grades=LIKERT, posteriors=POSTERIORS * 2),
        GradeScenario(posteriors=[[0.05] * 20] * 3, budget=9),
    ],
)
def test_no_text_overlaps_or_leaves_the_picture(scenario, width_cm):
    for step in (0, 3, "end"):
        options = Options(width_cm=width_cm, title="A long title " * 9)
        assert_legible(picture_of(scenario.but(step=step), options))


def test_the_best_answer_known_is_not_green_unless_it_is_proved(tmp_path):
    tree = TableTree(PAPER)
    compare(search(tree, "greedy"), search(tree, "beam:2")).figure(tmp_path / "a.svg")
    svg = (tmp_path / "a.svg").read_text("utf-8")
    assert (GOOD in svg, numbers_in(svg, "answer"), numbers_in(svg, "better")) == (
        False,
        [0.216, 0.224],
        [0.224],
    )


@pytest.mark.parametrize("seed", range(8))
def test_any_tree_of_words_is_legible_and_only_its_best_leaf_is_green(seed):
    table, tree = trees_of(seed)
    traces = [search(tree, method) for method in ("greedy", "astar:0", "sample:40")]
    scene = compare(traces, tree=tree).scene
    for step, width_cm in [(1, None), (2, 8.5), (None, 14)]:
        svg = draw_picture(scene, Options(step=step, width_cm=width_cm))
        assert_legible(svg)
    green = numbers_in(svg, "best") + numbers_in(svg, "optimum")
    assert green == pytest.approx([max(leaves(table).values())] * 2, rel=5e-3)


def test_a_panel_of_words_has_its_sentence_its_own_stub_and_its_draws():
    first = {"dog": 0.3, "<b>": 0.2, "a\n": 0.1, "cow": 0.05} | {f"w{n}": 0.01 for n in range(35)}
    tree = SequenceTree(lambda prefix: {END: 1} if prefix else first, 2, END, prompt="The")

    def drawn(method, step):
        replay = compare(search(tree, method), search(tree, "beam:5"), tree=tree)
        scene = replay.scene | {"panels": replay.scene["panels"][:1]}
        return words(draw_picture(scene, Options(step=step, width_cm=14)))

    assert all(text in drawn("greedy", 2) for text in ("The dog …", "<b> 0.2", "a¶ 0.1"))
    assert "36 more, each below 0.0501" in drawn("greedy", 2)
    counts = Counter(
        each.node for each in search(tree, "sample:99").events if isinstance(each, Drawn)
    )
    assert f"dog {max(counts.values())} " in drawn("sample:99", None)


def test_long_names_are_written_in_full():
    scenario = TreeScenario(tree=PAPER, labels=LONG[:3], methods=["greedy"])
    assert all(name in words(picture_of(scenario, Options(width_cm=14))) for name in LONG[:3])


def chain_of(labels, **fields):
    count = len(labels)
    effects = [[0.3] * n for n in range(count - 1, -1, -1)]
    logistic = {"scores": ([0.4, -1] * count)[:count], "effects": effects}
    return TreeScenario(logistic=logistic, labels=labels, step="end", **fields)


@pytest.mark.parametrize("seed", range(20))
def test_short_names_differ_in_their_first_letters(seed):
    rng, parts = (
        Random(seed),
        ["Customer ", "complained_", "a ", "cost", "配送遅延", "1", "2. "],
    )
    labels = tuple({"".join(rng.choices(parts, k=rng.randint(1, 5))): 0 for _ in range(14)})
    assert len({name[:6] for name in short_labels(labels)}) == len(labels)


@pytest.mark.parametrize("width_cm", [None, 8, 14])
def test_heads_stay_distinct_and_numbered_ones_read_alike_at_any_width(width_cm):
    ends = [letter * 5 for letter in "abcdefghijklmn"]
    scenario = chain_of([f"Customer complained about {end}" for end in ends], methods=["greedy"])
    heads = [text.text for text in texts(picture_of(scenario, Options(width_cm=width_cm)))]
    assert all(f"…{end}" in heads for end in ends)
    scenario = chain_of([f"Class{n}" for n in range(1, 11)], methods=["greedy"])
    assert "Class1 2 3 4" in words(picture_of(scenario, Options(width_cm=width_cm)))


def test_a_column_of_panels_has_upward_names_once_and_fits_a_page():
    scenario = chain_of([f"{letter}-long-name-of-a-label" for letter in "ABCDEFGHIJ"])
    svg = picture_of(scenario, Options(width_cm=8, caption=False))
    assert sum(text.text[:2] == "A-" for text in texts(svg) if text.get("transform")) == 1
    assert float(ElementTree.fromstring(svg).get("height")[:-2]) <= 22.01 * 72 / 2.54
    assert_legible(svg)


def test_a_picture_explains_only_what_it_draws_and_a_missed_answer_is_ink():
    seen = set()
    for n_labels in (7, 60):  # the long chain has no room for a bound
        chain = {"n_labels": n_labels, "uncertainty": 0.1, "seed": 0}
        scenario = TreeScenario(random_chain=chain, methods=["astar:inf"], step="end")
        drawn = words(picture_of(scenario, Options(width_cm=8, caption=False)))
        seen.add(has_bound := bool(re.search(r"≤\d", drawn)))
        assert ("≤ the most" in drawn) == has_bound
    assert seen == {True, False}
    svg = picture_of(TreeScenario(tree=PAPER, methods=["greedy"], step="end"), Options())
    answers = ElementTree.fromstring(svg).iterfind("*[@data-state='answer']")
    assert ({each.get("fill") for each in answers}, "GS" in words(svg)) == ({INK}, False)


def test_an_interval_keeps_its_range_and_its_grades_can_be_named(tmp_path):
    posteriors = np.random.default_rng(3).dirichlet(np.ones(7), 6)
    traces = [search_intervals(posteriors, method) for method in ("greedy", "exact")]
    for width_cm in (8, 14):
        compare(traces, grades=list("1234567")).figure(tmp_path / "a.svg", None, width_cm, True)
        svg = (tmp_path / "a.svg").read_text("utf-8")
        assert_legible(svg)
        assert all(text in words(svg) for text in ("2–4", "(0.818)", "optimum, 0.193"))
        assert "greedy's price of 0.188" in words(svg)
        assert len({len(text.text) for text in texts(svg) if text.text[:2] == "0."}) == 1
    with pytest.raises(InputError, match="7 grades, but 2"):
        compare(traces, grades=["low", "high"])


def test_any_script_is_drawn_in_order_or_refused(tmp_path):
    def replay(*labels):
        return compare(search(TableTree({"": 0.6, "0": 0.9, "1": 0.55}, labels=labels), "greedy"))

    replay("מחר קר", "x").figure(tmp_path / "a.svg")
    assert "\u2068מחר קר\u2069, x" in words((tmp_path / "a.svg").read_text("utf-8"))
    # Typst's own fonts have Greek. Unicode has not assigned U+0378, so no font has that.
    replay("λόγος", "x").figure(tmp_path / "a.pdf")
    assert "λόγος, x" in PdfReader(tmp_path / "a.pdf").pages[0].extract_text()
    with pytest.raises(InputError, match="No font"):
        replay("a\u0378", "x").figure(tmp_path / "b.png")
    assert not (tmp_path / "b.png").exists()


@pytest.mark.parametrize("model", [None, GaussianNB()])
def test_a_saved_tree_proves_saved_traces(tmp_path, model):
    X = np.random.default_rng(0).normal(size=(60, 5))
    tree = ProbabilisticChain(model).fit(X, (X > 0).astype(int)).tree(X[0] * [0, 0, 0, 0, 3])
    files = [tmp_path / "trace.json", tmp_path / "tree.json"]
    search(tree, "astar:inf").save(files[0])
    save_tree(tree, files[1])
    for given, is_proved in [(files[:1], False), (files, True)]:
        result = run("figure", *given, "--out", tmp_path / "a.svg")
        assert (result.exit_code, "save_tree" in result.stderr) == (0, not is_proved)
        assert ("most probable)" in words((tmp_path / "a.svg").read_text("utf-8"))) == is_proved
    with pytest.warns(UserWarning, match="Give compare the tree"):
        compare(Trace.load(files[0])).figure(tmp_path / "a.svg")


def test_a_figure_has_its_width_and_real_text_in_every_form(tmp_path):
    tree = TableTree(PAPER, labels=AWKWARD)
    replay = compare(search(tree, "greedy"), search(tree, "astar:inf"), tree=tree)
    for name in ("a.svg", "a.pdf", "a.png") * 2:  # a second run replaces its own files
        replay.figure(tmp_path / name, width_cm=12.7)
    assert len(list(tmp_path.iterdir())) == 3
    (page,) = PdfReader(tmp_path / "a.pdf").pages
    assert page.mediabox.width == pytest.approx(360)
    assert all(text in page.extract_text() for text in ("#panic()", "0.216", "Greedy"))
    with Image.open(tmp_path / "a.png") as image:
        assert image.width / image.info["dpi"][0] == pytest.approx(5, rel=1e-3)
    svg = (tmp_path / "a.svg").read_text("utf-8")
    assert (AWKWARD[0] in words(svg), "<a " in svg, "Greedy missed" in words(svg)) == (
        True,
        False,
        False,
    )
    assert min(float(text.get("font-size")) for text in texts(svg)) >= 7
    replay.figure(tmp_path / "a.svg", caption=True, title="Mine")
    assert all(
        text in words((tmp_path / "a.svg").read_text("utf-8")) for text in ("Mine", "Greedy missed")
    )


def test_a_figure_keeps_a_copy_of_a_file_that_is_not_ours(tmp_path):
    (tmp_path / "a.svg").write_text("mine")
    with pytest.warns(UserWarning, match="a.before-1.svg"):
        compare(search_intervals(POSTERIORS, "point")).figure(tmp_path / "a.svg")
    assert (tmp_path / "a.before-1.svg").read_text() == "mine"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"step": 5}, "0 to 4"),
        ({"step": -1}, "0 to 4"),
        ({"width_cm": 2}, "6 to 100 cm"),
        ({"width_cm": "14"}, "cm wide"),
    ],
)
def test_a_bad_figure_is_refused(tmp_path, options, message):
    with pytest.raises(InputError, match=message):
        compare(search(TableTree(PAPER), "greedy")).figure(tmp_path / "a.svg", **options)


def test_the_command_draws_steps_several_methods_and_saved_traces(tmp_path):
    def drawn(*arguments):
        assert run("figure", *arguments, "--out", tmp_path / "b.svg").exit_code == 0
        return words((tmp_path / "b.svg").read_text("utf-8"))

    file = tmp_path / "tree.json"
    file.write_text(scenario_json(TreeScenario(tree=PAPER)), "utf-8")
    for name, options in [("a.pdf", ["--all-steps"]), ("a.PNG", [])]:
        assert run("figure", file, "--out", tmp_path / name, *options).exit_code == 0
    assert len(PdfReader(tmp_path / "a.pdf").pages) == 5
    assert Image.open(tmp_path / "a.PNG").size == (1920, 1080)
    both = drawn(file, "--method", "beam:3", "--method", "greedy", "--width-cm", 14)
    assert ("Beam of 3" in both, "Greedy" in both, "A*" in both) == (True, True, False)
    assert "A*" in drawn(file, "--method", "all")
    search(TableTree(PAPER), "greedy").save(tmp_path / "greedy.json")
    assert "not proved" in drawn(tmp_path / "greedy.json")
    assert "Answer (0.216, missed): " in drawn(tmp_path / "greedy.json", file)
    traces = {tmp_path / f"{m}-i.json": search_intervals(POSTERIORS, m) for m in ("br", "exact")}
    for path, trace in traces.items():
        trace.save(path)
    assert all(f"{trace.expected_f:.4f}" in drawn(*traces) for trace in traces.values())


@pytest.mark.parametrize(
    ("scenario", "options", "message"),
    [
        ("tree-1.json", ["--out", "a.jpg"], "must end in .svg"),
        ("tree-1.json", ["--step", "99"], "not 99"),
        ("tree-1.json", ["--step", "1", "--all-steps"], "not both"),
        ("tree-1.json", ["--method", "gredy"], "gredy"),
        ("tree-1.json", ["--width-cm", "nan"], "cm wide"),
        ("tree-1.json", [FROZEN / "tree-1.json"], "one scenario"),
        ("intervals-1.json", ["--method", "beam:2"], "no search"),
    ],
)
def test_a_bad_request_is_named_and_writes_nothing(tmp_path, scenario, options, message):
    result = run("figure", FROZEN / scenario, "--out", tmp_path / "a.svg", *options)
    assert (result.exit_code, message in result.stderr, list(tmp_path.iterdir())) == (2, True, [])


@pytest.mark.parametrize("page", ["", "grade_intervals"])
def test_share_saves_the_present_step_or_all(page):
    tab = Tab(page).open_dialog("share").use("Share", "Picture")
    assert tab.download("Save as PDF").startswith(b"%PDF")
    tab.use("Searches", "Greedy").use("Every step", True)
    archive = zipfile.ZipFile(io.BytesIO(tab.download("Save as SVG")))
    assert archive.namelist()[:2] == ["greedy-0.svg", "greedy-1.svg"]


@pytest.mark.parametrize(
    ("page", "place", "method", "title"),
    [
        ("", {"enlarged": 2}, "beam:2", "Beam of 2"),
        ("grade_intervals", {"replay": "exact", "step": 1}, "exact", "Optimal"),
    ],
)
def test_share_starts_on_the_search_in_view(page, place, method, title):
    tab = Tab(page)
    tab.ui["place"] = place
    assert json.loads(tab.open_dialog("share").download("JSON"))["method"] == method
    drawn = words(tab.use("Share", "Picture").download("Save as SVG"))
    assert (title in drawn, "Greedy" in drawn) == (True, False)


def test_a_deck_has_a_page_for_each_question_and_reveal(tmp_path, monkeypatch):
    lesson = built_in_lessons()[10]
    (tmp_path / "lesson.json").write_text(lesson_json(lesson), "utf-8")
    assert run("figure", tmp_path / "lesson.json", "--out", tmp_path / "a.pdf").exit_code == 0
    pages = [page.extract_text() for page in PdfReader(tmp_path / "a.pdf").pages]
    assert len(pages) == 2 * len(lesson.steps)
    start = " ".join(work_out(lesson, 0).answer.split()[:4])
    assert (start in pages[0], start in pages[1]) == (False, True)
    tab = Tab("lessons", "lesson=10")
    assert len(PdfReader(io.BytesIO(tab.download("Export as slides"))).pages) == len(pages)
    monkeypatch.setattr(picture_files, "find_spec", lambda name: None)  # as in a site
    assert tab.download("Export as slides").count(b"<svg") == len(pages)


def test_a_question_about_a_person_shows_their_answers_and_no_interval():
    svg = step_picture(work_out(built_in_lessons()[10], 3), Options(), revealed=False)
    assert numbers_in(svg, "true") == [2, 2, 6, 2]
    assert "Optimal" not in svg


@pytest.mark.slow
def test_every_slide_of_the_course_is_legible():
    for lesson in built_in_lessons():
        for svg in lesson_slides(lesson):
            assert_legible(svg)
