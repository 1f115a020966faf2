"""An edge's number belongs to that edge, and what is typed into it is kept."""

import json
from itertools import product
from random import Random

import pytest
from playwright.sync_api import expect

from labeltrace.scenarios.links import address_token
from labeltrace.scenarios.tree_scenario import SampleRow, TreeScenario
from tests.browser.tree_page import TreePage

pytestmark = pytest.mark.course

CLICK_EVERY_NUMBER = """(player) => {
  const [root, found] = [player.getRootNode(), []];
  for (const text of player.querySelectorAll(".caption, .edge text, .stray-edge")) {
    const [box, frame] = [text, text.closest(".window")].map((e) => e.getBoundingClientRect());
    const [x, y] = [box.x + box.width / 2, box.y + box.height * (found.length % 2 ? 0.3 : 0.6)];
    const isInside = x > frame.left && x < frame.right && y > frame.top && y < frame.bottom;
    if (!box.width || !isInside) continue;
    const hit = root.elementFromPoint(x, y);
    if (hit.closest(".stray") && !text.closest(".stray")) continue; // it is covered up
    let picked = null;
    player.addEventListener("pick", (event) => (picked = event.detail), { once: true });
    hit.dispatchEvent(new MouseEvent("click", { bubbles: true, clientX: x, clientY: y }));
    const [editor, why] = [".editor input", ".waterfall h3"].map((s) => player.querySelector(s));
    const explained = why?.checkVisibility() && why.innerText;
    const opened = editor.checkVisibility() ? editor.value : explained;
    const link = text.closest(".window").querySelector(`[data-prefix="${picked}"] .link`);
    const edge = link?.getBoundingClientRect();
    const isInColumn = !edge || (x >= edge.left && x <= edge.right + box.width / 2);
    found.push({ printed: text.textContent, opened: opened || "", isInColumn });
    document.dispatchEvent(new PointerEvent("pointerdown"));
  }
  return found;
}"""

HOLD_REQUESTS = """
  let gate = null;
  window.hold = () => {
    gate = new Promise((open) => (new BroadcastChannel("release").onmessage = open));
  };
  const [plainFetch, plainSend] = [fetch, WebSocket.prototype.send];
  window.fetch = async (...parts) => (await gate, plainFetch(...parts));
  WebSocket.prototype.send = async function (data) { await gate; plainSend.call(this, data); };
"""


def distinct_tree(n_labels):
    """No two edges have the same number, so a number names its edge."""
    prefixes = ["".join(bits) for n in range(n_labels) for bits in product("01", repeat=n)]
    shares = Random(n_labels).sample(range(501, 800), len(prefixes))
    return TreeScenario(tree={at: n / 1000 for at, n in zip(prefixes, shares, strict=True)})


@pytest.mark.parametrize(
    ("scenario", "more"),
    [
        (distinct_tree(4), ""),
        *(pytest.param(distinct_tree(n), "", marks=pytest.mark.slow) for n in (3, 6)),
        (TreeScenario(sample=SampleRow(name="digits", row=134)), ""),
        (TreeScenario(sample=SampleRow(name="emotions", row=1)), "&all_numbers=1"),
    ],
)
def test_every_printed_number_opens_its_own_edge_at_every_step(page, address, scenario, more):
    page.emulate_media(reduced_motion="reduce")
    app = TreePage(page, f"{address}/?view={address_token(scenario)}{more}")
    app.player.focus()
    clicks = []
    for _ in range(int(app.position.inner_text().split()[-1]) + 1):
        clicks += app.player.evaluate(CLICK_EVERY_NUMBER)
        app.player.press("ArrowRight")
    assert len(clicks) > 25
    for click in clicks:
        *word, number = click["printed"].split()
        assert click["opened"].split()[-1:] == [number], click
        assert scenario.tree or not word or f"= {word[0]} has" in click["opened"], click
        assert click["isInColumn"], click


@pytest.mark.parametrize("press_ms", [0, 600])
def test_typing_a_value_and_clicking_the_next_edge_keeps_both(page, address, press_ms):
    app = TreePage(page, address)
    app.node(0, "0").locator(".edge").click()
    page.keyboard.type("0.3")
    with app.new_scene():
        app.node(0, "111").locator(".edge").click(delay=press_ms)
        page.keyboard.type("0.")
    with app.new_scene():
        page.keyboard.type("9\n")
    expect(app.node(0, "111").locator(".g")).to_have_text("0.378")  # 0.7 × 0.6 × 0.9


def test_a_refused_value_is_named_after_a_click_on_the_next_edge(page, address):
    app = TreePage(page, address)
    app.node(0, "0").locator(".edge").click()
    page.keyboard.type("7")
    app.node(0, "111").locator(".edge").click()
    expect(page.locator(".editor")).to_contain_text("P(beach = no) was not set.")


@pytest.mark.app_only
def test_two_tabs_that_edit_before_either_is_answered_keep_both_trees(page, address, context):
    with context.new_page() as second_tab:
        for tab in (page, second_tab):
            tab.add_init_script(HOLD_REQUESTS)
        first = TreePage(page, address)
        first.set_edge("1", "0.1")
        second = TreePage(second_tab, page.url)
        for app, yes in ((first, "0.2"), (second, "0.3")):
            app.page.evaluate("window.hold()")
            app.type_into_edge("1", yes)
        page.evaluate("new BroadcastChannel('release').postMessage('')")
        for app, no in ((first, "0.8"), (second, "0.7")):
            expect(app.node(0, "0").locator(".g")).to_have_text(no)
            app.settle()
        first.button("My work").click()
        expect(page.get_by_role("button", name="Open Your own tree")).to_have_count(2)
        items = json.loads(first.download("Export all").read_bytes())["items"]
        assert sorted(item["content"]["tree"][""] for item in items) == [0.2, 0.3]
