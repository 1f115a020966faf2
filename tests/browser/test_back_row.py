"""What a class sees from the back row."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.app_page import AppPage
from tests.browser.tree_page import TreePage

pytestmark = pytest.mark.course

TEXTS = """(root) => {
  const [walker, found] = [document.createTreeWalker(root, NodeFilter.SHOW_TEXT), []];
  while (walker.nextNode()) {
    const [node, range] = [walker.currentNode, new Range()];
    const parent = node.parentElement;
    range.selectNode(node);
    const { x, y, width, height } = range.getBoundingClientRect();
    const isSeen = parent.checkVisibility({ visibilityProperty: true });
    if (!isSeen || parent.closest(".spoken") || !width || !node.data.trim()) continue;
    const size = parseFloat(getComputedStyle(parent).fontSize);
    const isDrawn = Boolean(parent.closest(".tree"));
    found.push({ text: node.data, size, x, y: y + height / 2, width, isDrawn });
  }
  return found;
}"""


def overlap(a, b):
    across = min(a["x"] + a["width"], b["x"] + b["width"]) - max(a["x"], b["x"])
    return across > 1 and abs(a["y"] - b["y"]) < 0.8 * a["size"]


def test_four_panels_are_readable_on_every_sample(page, address):
    trees = TreePage(page, address)
    for name in ("Tags for a photo", "Emotions", "Digits", "Yeast"):
        if name != "Tags for a photo":
            trees.choose("Tree", name)
        trees.player.focus()
        for keys in (["Home", "ArrowRight"], ["ArrowRight"] * 4, ["End"]):
            for key in keys:
                trees.press(key)
            for texts in trees.panels.evaluate_all(f"(panels) => panels.map({TEXTS})"):
                drawn = [text for text in texts if text["isDrawn"]]
                assert min(text["size"] for text in texts) >= 14
                assert sum("0." in text["text"] for text in drawn) <= 30
                assert [pair for pair in combinations(drawn, 2) if overlap(*pair)] == []
        greedy = trees.panels.first
        expect(trees.node(0, "").locator(".shape")).to_be_in_viewport()
        trees.button("Why did it miss?").click()
        for role in ("fork", "optimum"):
            expect(greedy.locator(f'[data-role="{role}"], .optimum').first).to_be_in_viewport()


def test_present_is_large_and_outlasts_a_lesson_and_the_clicker_retraces(page, address):
    page.set_viewport_size({"width": 1920, "height": 1080})
    lesson = AppPage(page, f"{address}/lessons?lesson=7&step=3&reveal=1")
    lesson.press("p")
    expect(lesson.all("question")).to_have_css("font-size", "32.1408px")
    assert min(text["size"] for text in lesson.all("search-panel").first.evaluate(TEXTS)) >= 24
    lesson.press("PageDown")
    expect(page.locator(".board.presenting")).to_be_visible()

    lesson, way = AppPage(page, f"{address}/lessons?lesson=4&step=2"), []
    for key in ["PageDown"] * 7 + ["PageUp"] * 8:
        way.append((lesson.position.inner_text(), lesson.all("reply").text_content()))
        lesson.press(key)
        lesson.settle()
    assert way == way[::-1]


def test_hands_are_counted_and_the_clicker_still_works(page, address):
    lesson = AppPage(page, f"{address}/lessons?lesson=2&step=2")
    lesson.button("Count hands").click()
    page.keyboard.type("30\n12")
    lesson.press("PageDown")
    expect(lesson.all("reply")).to_contain_text("12 of 42 hands")


def test_a_drawn_digit_is_read_and_an_edge_explains_itself(page, address):
    trees = TreePage(page, address)
    trees.choose("Tree", "Draw a digit")
    pad = trees.all("pad").bounding_box()
    for at, (x, y) in enumerate([(0.26, 0.16), (0.74, 0.16), (0.44, 0.85)]):
        page.mouse.move(pad["x"] + x * pad["width"], pad["y"] + y * pad["height"], steps=4)
        if at == 0:
            page.mouse.down()
    page.mouse.up()
    answer = trees.all("answer").last.locator(".names")
    expect(answer).to_have_attribute("data-code", "1110000")
    trees.settle()
    trees.reload()
    expect(answer).to_have_attribute("data-code", "1110000")
    trees.node(0, "11").locator(".shape").click(force=True)
    expect(page.locator(".waterfall")).to_contain_text("top = yes")
    trees.button("One tree").click()
    expect(trees.all("one-tree")).to_contain_text("Greedy: 0.")
