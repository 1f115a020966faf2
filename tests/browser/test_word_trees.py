"""Trees of words in the player."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.test_back_row import TEXTS, overlap
from tests.browser.tree_page import TreePage

pytestmark = pytest.mark.course


@pytest.mark.both_hosts
def test_a_word_is_edited_and_a_real_model_stays_legible(page, address):
    trees = TreePage(page, address)
    trees.choose("Tree", "the textbook tree")
    trees.set_edge("dog", "<i>cat 0.6")
    trees.reload()
    trees.to_the_end()
    expect(trees.all("sentence").first).to_have_text("The <i>cat has")
    expect(trees.all("histogram").locator("li").first).to_contain_text("<i>cat has")

    trees.choose("Tree", "I went to the")
    trees.player.focus()
    trees.press("ArrowRight")
    expect(trees.panels.first).to_contain_text("50,254 more, each below 0.015")
    for keys in (["ArrowRight"] * 2, ["ArrowRight"] * 9, ["End"]):
        for key in keys:
            trees.press(key)
        for texts in trees.panels.evaluate_all(f"(panels) => panels.map({TEXTS})"):
            drawn = [text for text in texts if text["isDrawn"]]
            assert min(text["size"] for text in texts) >= 14
            assert [pair for pair in combinations(drawn, 2) if overlap(*pair)] == []
    expect(trees.all("sentence").last).to_have_text("I went to the grocery store and")


def test_only_the_best_is_green_and_an_enlarged_search_keeps_its_own_time(page, address):
    trees = TreePage(page, address)
    trees.to_the_end()
    greedy, astar = (trees.node(*each).locator(".shape") for each in ((0, "111"), (3, "101")))
    green = astar.evaluate("(shape) => getComputedStyle(shape).fill")
    expect(greedy).not_to_have_css("fill", green)
    expect(trees.panels.first.locator(".optimum")).to_have_css("stroke", green)
    trees.panels.first.locator(".second-name").hover()
    expect(page.get_by_role("tooltip")).to_contain_text("GS stands for greedy search")
    trees.button("Present").click()
    trees.button("Enlarge").click()
    expect(trees.position).to_have_text("step 4 of 4")
    trees.button("Back to all panels").click()
    expect(trees.position).to_have_text("step 7 of 7")


def test_nothing_is_cut_off_on_a_small_projector_or_a_phone(page, address):
    page.set_viewport_size({"width": 1024, "height": 768})
    trees = TreePage(page, address)
    expect(trees.node(0, "101").locator(".g")).to_have_text("0.24")
    cut_off = """(all) => all.filter((each) => each.scrollHeight > each.clientHeight + 2
      || each.scrollWidth > each.clientWidth + 1).map((each) => each.textContent)"""
    for name in ("Tags for a photo", "Emotions", "I went to the"):
        if name != "Tags for a photo":
            trees.choose("Tree", name)
        trees.player.focus()
        for key in [*["ArrowRight"] * 7, "End"]:
            trees.press(key)
            assert page.locator(".narration, .answer .names, .hint").evaluate_all(cut_off) == []
    page.set_viewport_size({"width": 375, "height": 740})
    TreePage(page, f"{address}/practice?search=beam:2&labels=4&exercise=1")
    expect(page.locator(".tree:not(.pannable) .node")).to_have_count(31)
