import re

import pytest
from playwright.sync_api import expect

from tests.browser.tree_page import TreePage

pytestmark = pytest.mark.course


@pytest.fixture
def app(page, address):
    return TreePage(page, address)


def test_the_first_screen_is_the_lesson_and_stands_still(app):
    expect(app.panels.locator("h2")).to_contain_text(
        ["Greedy (GS)", "Beam of 2 (BS)", "Cut-off 0.25 (ε-A)", "A* (ĥ∞)"]
    )
    for part in (*app.panels.all(), app.button("Play")):
        expect(part).to_be_in_viewport(ratio=0.99)
    expect(app.panels.first.locator(".node")).to_have_count(15)
    app.all("comparison").scroll_into_view_if_needed()
    expect(app.charts).to_contain_text(["beach, people", "7 model calls"])
    expect(app.position).to_have_text("step 0 of 7")


@pytest.mark.app_only
def test_keys_drive_every_panel_without_the_server(page, address):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    app = TreePage(page, address)
    before = len(sent)
    app.press("ArrowRight", 2)
    app.press("PageDown")
    expect(app.all("narration")).to_contain_text(
        ["“beach, sunset”", "“not beach”", "“not beach”", "“beach, not sunset”"]
    )
    states = [app.node(1, prefix).get_attribute("data-state") for prefix in ("1", "0", "11", "10")]
    assert states == ["explored", "current", "open", "cut"]
    app.press("ArrowRight")
    expect(app.node(2, "11")).to_have_attribute("data-state", "parked")
    app.press("PageUp")
    app.press("ArrowLeft")
    expect(app.position).to_have_text("step 2 of 7")
    app.press("End")
    expect(app.all("answer")).to_contain_text(
        ["missed 0.216", "missed 0.224", "missed 0.224", "most probable 0.24 beach, people"]
    )
    expect(app.all("explored")).to_have_text(["4", "7", "7", "4"])
    expect(app.all("caption")).to_contain_text("A* found the most probable answer")
    app.press("Home")
    expect(app.all("explored")).to_have_text(["0"] * 4)
    assert 0 < before == len(sent)


def test_space_plays_and_pauses_and_the_scrubber_seeks(app):
    app.press(" ")
    expect(app.button("Pause")).to_be_visible()
    app.press(" ")
    expect(app.button("Play")).to_be_visible()
    app.page.get_by_label("Position").fill("5")
    expect(app.all("explored")).to_have_text(["4", "5", "5", "4"])
    app.page.get_by_label("Speed").select_option("16")
    app.press(" ")
    expect(app.position).to_have_text("step 7 of 7")
    expect(app.button("Play")).to_be_visible()


def test_the_clicker_works_while_a_setting_has_the_focus(app):
    app.press("PageDown", 2)
    app.enter("Setting of search 2", "3")
    app.press("PageDown")
    expect(app.position).to_have_text("step 3 of 9")
    app.page.get_by_label("Setting of search 2", exact=True).click()
    app.press("ArrowLeft")  # this one moves the caret
    expect(app.position).to_have_text("step 3 of 9")


def test_timing_by_evaluations_shows_what_the_heuristic_costs(app):
    app.unfold("Advanced")
    app.time_by_evaluations()
    app.press("ArrowRight", 3)
    expect(app.position).to_have_text("evaluation 3 of 7")
    expect(app.all("explored")).to_have_text(["4", "3", "3", "0"])
    expect(app.all("answer").last).to_have_text("Working out ĥ: 3 of 7 model calls")


def test_why_did_it_miss(app):
    app.press("End")
    expect(app.page.get_by_role("button", name="Why did it miss?")).to_have_count(3)
    app.panels.nth(1).get_by_role("button", name="Why did it miss?").click()
    expect(app.position).to_have_text("step 3 of 7")
    expect(app.all("narration").nth(1)).to_contain_text("not sunset” (0.24) lost to")
    expect(app.all("answer").nth(1)).to_have_text("Probability lost: 0.24 − 0.224 = 0.016")
    app.press("ArrowRight")
    expect(app.all("narration").nth(1)).to_contain_text("Takes “beach, sunset”")


def test_pointing_multiplies_out_g_and_lights_the_edges_behind_the_bound(app):
    app.node(3, "0").locator(".g").hover()
    products = app.page.get_by_role("tooltip").locator(".product")
    expect(products.nth(1)).to_have_text(
        re.compile(r"ĥ = 0.8 sunset = yes × 0.7 people = yes = 0.56")
    )
    expect(products.nth(2)).to_contain_text("= 0.224")
    expect(app.panels.nth(3).locator(".supplier")).to_have_text(["yes 0.8", "yes 0.7"])
    app.node(0, "10").locator(".g").hover()
    expect(products).to_have_text(["g = 0.6 beach = yes × 0.4 sunset = no = 0.24"])


def test_an_enlarged_panel_shows_frontier_pseudocode_and_proof(app):
    app.panels.nth(3).get_by_role("button", name="Enlarge").click()
    app.press("ArrowRight", 2)
    expect(app.panels.first).to_be_hidden()
    expect(app.page.locator(".frontier td:last-child")).to_have_text(["0.24", "0.224", "0.216"])
    expect(app.page.locator(".unresolved")).to_contain_text("Not proved yet")
    app.press("End")
    expect(app.page.locator('.pseudocode [aria-current="true"]')).to_contain_text("is a leaf")
    expect(app.page.locator(".unresolved")).to_contain_text("could reach 0.224")
    expect(app.page.locator(".proof")).to_contain_text("Proved")
    app.button("Back to all panels").click()
    expect(app.panels.first).to_be_visible()


def test_full_screen(app):
    app.button("Present").click()
    expect(app.page.locator("html:fullscreen")).to_have_count(1)
    expect(app.button("Play")).to_be_hidden()
    app.press("p")
    expect(app.button("Play")).to_be_visible()


def test_the_player_follows_the_theme(app):
    expect(app.player).to_have_attribute("data-theme", "light")
    app.press("ArrowRight")
    app.page.emulate_media(color_scheme="dark")
    expect(app.player).to_have_attribute("data-theme", "dark")
    expect(app.position).to_have_text("step 1 of 7")


def test_the_table_of_steps_downloads_as_a_page(app):
    app.to_the_comparison("Steps")
    expect(app.all("steps").locator("tbody tr").nth(2)).to_contain_text("10: g = 0.24")
    with app.page.expect_download() as download:
        app.button("Download as a page to print").click()
    assert "<td>101: g = 0.24</td>" in download.value.path().read_text(encoding="utf-8")
