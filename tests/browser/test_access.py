"""By keyboard, by screen reader, by touch, and on a phone."""

import os
import re

import pytest
from playwright.sync_api import expect

from tests.browser.app_page import AppPage
from tests.browser.grade_page import GradePage
from tests.browser.harness import ROOT
from tests.browser.tree_page import TreePage

pytestmark = pytest.mark.course

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
PAGES = {
    "Grade intervals": "A wider interval",
    "Lessons": "Reveal",
    "Practice": "Take:",
    "Your data": "Load a file",
    "Experiments": "Run the experiment",
    "Search trees": "Add a search",
}
OURS = '[data-testid^="stBidiComponent"], .plain-table, .plain-text, .notice'
FOCUSED = """() => {
  let element = document.activeElement;
  while (element.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  const { outlineStyle, outlineWidth } = getComputedStyle(element);
  const name = element.ariaLabel ?? element.textContent;
  const isOutlined = outlineStyle !== "none" && parseFloat(outlineWidth) > 1;
  return [element.getRootNode() !== document, name, isOutlined];
}"""


def tab_to(page, name):
    for _ in range(80):
        page.keyboard.press("Tab")
        is_ours, reached, is_outlined = page.evaluate(FOCUSED)
        assert is_outlined or not is_ours, f"{reached} does not show its focus"
        if reached.startswith(name):
            return
    pytest.fail(f"Tab never reaches {name}")


def serious_violations(page):
    page.wait_for_timeout(400)  # colours in mid-transition have no contrast
    page.evaluate(AXE.read_text(encoding="utf-8"))
    found = page.evaluate("(ours) => axe.run(document.querySelector(ours) ? ours : 'h3')", OURS)
    return [
        (each["id"], each["nodes"][0]["html"])
        for each in found["violations"]
        if each["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize("theme", ["light", pytest.param("dark", marks=pytest.mark.slow)])
@pytest.mark.app_only
def test_every_page_passes_axe_and_asks_no_other_host(page, address, theme):
    if not AXE.exists() and not os.environ.get("CI"):
        pytest.skip("axe-core is not installed. Run `npm ci`.")
    page.emulate_media(color_scheme=theme)
    app = TreePage(page, address)
    for name, sign in PAGES.items():
        app.visit(name)
        expect(page.get_by_text(sign).first).to_be_visible()
        app.settle()
        if name == "Experiments":
            app.button(sign).click()
            expect(app.all("results")).to_be_visible(timeout=90_000)
        assert serious_violations(page) == [], name
    app.to_the_end()
    app.button("Why did it miss?").click()
    app.button("Enlarge").click()
    assert serious_violations(page) == []
    app.to_the_comparison()
    expect(page.locator(".js-plotly-plot")).to_have_count(2)
    app.open_share_menu()
    assert serious_violations(page) == []


def test_a_tree_is_heard_walked_and_edited_by_keyboard_alone(page, address):
    app = TreePage(page, address)
    app.press("ArrowRight", 2)
    expect(app.all("announcer")).to_contain_text(
        re.compile(r"step 2\. Greedy: .*beach.* Beam of 2: ")
    )
    assert app.all("announcer").get_attribute("aria-live") == "polite"
    tab_to(page, "Probability tree")
    app.press("ArrowRight", 2)
    app.press("ArrowDown")
    expect(page.get_by_role("tooltip")).to_contain_text("beach, not sunset")
    expect(app.all("announcer")).to_contain_text("sunset = no, edge 0.4")
    expect(app.position).to_contain_text("step 2")
    app.press("Enter")
    with app.new_scene():
        page.keyboard.type("0.9\n")
    expect(app.node(0, "10")).to_contain_text("0.54")
    expect(page.get_by_role("tooltip")).to_contain_text("beach, not sunset")
    tab_to(page, "Comparison")
    expect(page.get_by_role("tab", name="Steps")).to_be_visible()


def test_bars_and_their_tools_are_reached_by_keyboard(page, address):
    app = GradePage(page, address)
    tab_to(page, app.bar(0, 0).get_attribute("aria-label"))
    with app.new_scene():
        app.press("Shift+ArrowUp")
    expect(app.bar(0, 0)).to_have_attribute("aria-valuenow", "0.35")
    expect(app.all("narration")).to_have_attribute("aria-live", "polite")
    tab_to(page, "Undo")
    app.press("Enter")
    expect(app.bar(0, 0)).to_have_attribute("aria-valuenow", "0.3")
    expect(app.button("Redo")).to_be_focused()
    app.button("Share").press("Enter")
    expect(page.get_by_role("dialog")).to_be_visible()
    app.press("Escape")
    expect(app.button("Share")).to_be_focused()


@pytest.mark.parametrize(("motion", "glides"), [("reduce", False), ("no-preference", True)])
def test_nothing_glides_for_those_who_ask_for_less_motion(page, address, motion, glides):
    page.emulate_media(reduced_motion=motion)
    lane = GradePage(page, address).all("interval-greedy").first
    assert (
        lane.evaluate("(each) => parseFloat(getComputedStyle(each).transitionDuration)") > 0
    ) == glides


def test_a_phone_held_sideways_starts_without_the_sidebar(page, address):
    page.set_viewport_size({"width": 932, "height": 430})
    app = AppPage(page, f"{address}/grade_intervals")
    expect(app.sidebar).not_to_be_in_viewport()
    expect(app.player).to_be_in_viewport(ratio=0.99)
    page.set_viewport_size({"width": 1366, "height": 768})
    expect(app.sidebar).to_be_in_viewport()


@pytest.mark.slow
def test_a_phone_fits_every_page_and_a_finger_drags_a_bar(context, address):
    size = {"width": 360, "height": 740}
    with context.browser.new_context(viewport=size, has_touch=True, is_mobile=True) as phone:
        page = phone.new_page()
        for path in ("", "lessons", "practice", "grade_intervals"):
            app = AppPage(page, f"{address}/{path}")
            assert app.player.evaluate("(each) => each.scrollHeight - each.clientHeight") <= 1, path
            for each in app.player.get_by_role("button").all():
                box = each.bounding_box()
                assert each.get_attribute("data-edge") or 0 <= box["x"] <= 360 - box["width"], path
            if not path:
                app.button("Enlarge").tap()
                assert app.player.locator(".enlarged .window").bounding_box()["width"] > 300
        bar = app.all("bar").first
        box, fingers = bar.bounding_box(), phone.new_cdp_session(page)
        for kind, rise in (
            ("touchStart", 0),
            ("touchMove", 20),
            ("touchMove", 40),
            ("touchEnd", 0),
        ):
            point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] - 5 - rise}
            points = [] if kind == "touchEnd" else [point]
            fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        expect(app.all("narration")).to_contain_text("What moved")
        assert float(bar.get_attribute("aria-valuenow")) > 0.5
