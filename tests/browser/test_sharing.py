import json
from pathlib import Path
from urllib.parse import urlsplit
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

from labeltrace import IntervalTrace, TableTree, Trace, compare, search
from tests.browser.app_page import AppPage
from tests.browser.grade_page import GradePage
from tests.browser.harness import serve_app
from tests.browser.tree_page import TreePage

pytestmark = pytest.mark.course

FROZEN = Path(__file__).parents[1] / "frozen"
NASTY = "</script><img src=x onerror=alert(1)>[a](http://localhost:1/)"


def frame(page):
    """All the words and numbers, each node's state, and where each interval lies."""
    return page.get_by_test_id("player").evaluate("""player => [
        [...player.querySelectorAll(".about, .readout, .panel, .card, .scoreboard")]
            .filter((part) => part.checkVisibility()).map((part) => part.textContent),
        [...player.querySelectorAll(".panel .node")].filter((node) => node.checkVisibility())
            .map((node) => node.dataset.prefix + node.dataset.state).sort(),
        [...player.querySelectorAll(".interval, .outline")].map((each) => each.style.cssText),
    ]""")


def link_of(app):
    app.open_share_menu()
    link = urlsplit(app.all("link").inner_text())
    app.close_share_menu()
    return f"{link.path}?{link.query}"


@pytest.mark.app_only
@pytest.mark.slow
def test_links_give_the_same_frames_on_a_freshly_started_server(page, address, context):
    grades = GradePage(page, address)
    grades.choose("Example", "Personality")
    grades.enter("Held-out person (1 to 812)", "9")
    with grades.new_scene():
        grades.drag(0, 0, 0.6)
    grades.button("Replay Optimal").click()
    grades.press("ArrowRight", 2)
    views = [(frame(page), link_of(grades))]
    trees = TreePage(page, address)
    trees.choose("Tree", "Emotions")
    trees.unfold("Advanced")
    trees.click("Hardest row")
    trees.enter("Setting of search 2", "3")
    trees.time_by_evaluations()
    trees.press("ArrowRight", 5)
    trees.panels.nth(3).get_by_role("button", name="Enlarge").click()
    views.append((frame(page), link_of(trees)))
    with serve_app() as other, context.new_page() as visitor:
        for expected, link in views:
            AppPage(visitor, other + link)
            assert frame(visitor) == expected
        expect(visitor.get_by_label("Setting of search 2", exact=True)).to_have_value("3")


def test_a_link_can_hide_the_controls_and_carry_a_students_order(page, address):
    app = TreePage(
        page, f"{address}/grade_intervals?{(FROZEN / 'links-1.txt').read_text().split()[0]}"
    )
    expect(app.position).to_have_text("evaluation 5 of 7")
    expect(app.sidebar).to_be_hidden()
    app.press("Escape")
    expect(app.panels.last).to_contain_text(
        "10 is cut: its edge (0.4) lost to that of node 11 (0.6)"
    )
    app.button("Show the controls").click()
    app.click("Remove the student's order")
    expect(app.panels).to_have_count(2)
    app.unfold("Advanced")
    app.unfold("Add a student's order")
    page.get_by_label("The nodes, in order").fill("1, 2")
    app.button("Show it as a panel").click()
    expect(page.get_by_role("alert")).to_contain_text('"2" is not a node')
    page.get_by_label("The nodes, in order").fill("1, 11, 111")
    app.click("Show it as a panel")
    app.to_the_end()
    expect(app.all("answer").last).to_contain_text("every step right")


@pytest.mark.parametrize(
    ("link", "message"),
    [("/?view=1.eNo1T7tu", "cut off"), ("/grade_intervals?view=9.x", "newer labeltrace")],
)
def test_a_bad_link_gives_a_message_and_a_working_page(page, address, link, message):
    app = AppPage(page, address + link)
    expect(page.get_by_role("alert")).to_contain_text(message)
    app.press("ArrowRight")
    expect(app.position).to_contain_text("step 1 of")
    app.button("Close").click()
    expect(page.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize(
    ("scenario", "saved"),
    [
        ({"kind": "tree", "tree": {"": 0.6}}, Trace),
        ({"kind": "intervals", "posteriors": [[0.4, 0.35, 0.25]]}, IntervalTrace),
    ],
)
def test_an_opened_scenario_is_saved_in_every_form(
    page, address, context, tmp_path, scenario, saved
):
    app = TreePage(page, address)
    app.button("My work").click()
    app.upload("s.json", b'{"format": 7, "kind": "tree"}')
    expect(page.get_by_role("alert")).to_contain_text("newer labeltrace")
    fields = {"format": 1, "title": NASTY, "labels": [NASTY], "step": 1, **scenario}
    app.upload("s.json", json.dumps(fields).encode())
    expect(app.player.locator("h1")).to_have_text(NASTY)
    app.settle()
    expected = frame(page)
    app.open_share_menu()
    assert saved.load(app.download("JSON")).labels == (NASTY,)
    assert b"sentence" in app.download("CSV").read_bytes()
    assert ElementTree.parse(app.download("GraphML")).getroot().tag.endswith("graphml")
    replay = tmp_path / "replay.html"
    replay.write_bytes(app.download("Replay (one HTML file)").read_bytes())
    page.get_by_role("tab", name="Picture").click()
    assert NASTY in "".join(ElementTree.parse(app.download("Save as SVG")).getroot().itertext())
    with Image.open(app.download("Save as PNG")) as picture:
        assert (picture.size, picture.convert("L").getextrema()[0] < 99) == ((1920, 1080), True)
    with context.browser.new_context(offline=True) as cut_off:
        offline, requests = cut_off.new_page(), []
        offline.on("request", lambda request: requests.append(request.url))
        offline.goto(replay.as_uri())
        expect(offline.get_by_test_id("position")).to_contain_text("step 1 of")
        assert frame(offline)[1:] == expected[1:]
        offline.keyboard.press(" ")
        expect(offline.get_by_test_id("position")).to_contain_text("step 3 of 3")
        assert requests == [replay.as_uri()]


@pytest.mark.app_only
def test_a_comparison_plays_inside_a_notebook_cell(page):
    tree = TableTree({"": 0.6, "0": 0.9, "1": 0.55})
    page.set_content(compare(search(tree, "greedy"), search(tree, "astar:inf"))._repr_html_())
    cell = page.frame_locator("iframe")
    cell.get_by_role("button", name="To the end").click()
    expect(cell.get_by_test_id("answer")).to_contain_text(["missed", "most probable"])
    cell.locator('[data-prefix="1"] .g').last.hover()
    expect(cell.get_by_role("tooltip")).to_contain_text("0.33")
