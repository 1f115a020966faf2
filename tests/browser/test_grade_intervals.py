import re

import pytest
from playwright.sync_api import expect

from tests.browser.grade_page import GradePage

pytestmark = pytest.mark.course


@pytest.fixture
def app(page, address):
    return GradePage(page, address)


def test_dragging_one_labels_bar_takes_grades_from_the_others(app):
    for part in (*app.all("label-row").all(), app.all("narration"), app.button("Undo")):
        expect(part).to_be_in_viewport(ratio=0.99)
    expect(app.intervals("br")).to_have_text(["1–4", "2", "3–5"])
    expect(app.intervals("greedy")).to_have_text(["1", "2–3", "3"])
    expect(app.intervals("exact")).to_have_text(["1", "2–3", "3–5"])

    app.drag(0, 0, to=0.65)
    expect(app.intervals("exact")).to_have_text(["1", "2", "3"])
    expect(app.intervals("br")).to_have_text(["1", "2", "3–5"])
    expect(app.all("expected-exact")).to_have_text("0.5667")
    expect(app.bar(0, 4)).to_have_attribute("aria-valuenow", "0.05")
    expect(app.all("narration")).to_contain_text("Optimal takes 1 grade from Food (2–3 → 2)")
    expect(app.all("note")).to_have_text(["", "Greedy −1, Optimal −1", "Optimal −2"])
    expect(app.player.locator(".outline:visible")).to_have_count(4)

    app.click("Undo")
    expect(app.all("narration")).to_contain_text("Optimal gives 2 grades to Service (3 → 3–5)")


def test_pinned_outlines_stay_through_later_edits(app):
    with app.new_scene():
        app.drag(0, 0, to=0.65)
    app.click("Pin the outlines")
    with app.new_scene():
        app.drag(0, 0, to=0.7)
    expect(app.all("narration")).to_contain_text("since the pin")
    expect(app.player.locator(".outline:visible")).to_have_count(4)


def test_quick_key_presses_all_count_keep_the_focus_and_undo_as_one(app):
    app.bar(0, 0).focus()
    app.press("Shift+ArrowUp", 7)
    expect(app.all("expected-exact")).to_have_text("0.5667")
    expect(app.all("narration")).to_contain_text("from 0.233 to 0.283")
    app.press("ArrowRight")
    expect(app.bar(0, 1)).to_be_focused()
    app.click("Undo")
    expect(app.bar(0, 0)).to_have_attribute("aria-valuenow", "0.3")


def prices_shown(app):
    return set(re.findall(r"price (?:of )?(0\.\d+)", app.player.inner_text()))


def test_each_search_replays_with_the_keys_and_brings_its_ideas_in_turn(app):
    expect(app.all("narration")).to_contain_text("“1–4” is right with 0.90")
    assert not re.search("price|mass|bid|valley|paper", app.player.inner_text())
    expect(app.player.locator(".valley")).to_have_count(0)
    app.all("second-name-greedy").focus()
    expect(app.page.get_by_role("tooltip")).to_contain_text("graded multi-label")
    app.press("Escape")
    app.press("PageDown", 2)
    expect(app.all("note")).to_have_text(["bids 0.20", "bids 0.25: wins", "bids 0.15"])
    expect(app.all("narration")).to_contain_text("2 × 1.60 / (4 + 3) = 0.4571")
    assert prices_shown(app) == {"0.225"}
    app.press("ArrowRight")
    expect(app.all("note").first).to_have_text("bids 0.20: refused")
    expect(app.all("verdict")).to_contain_text("0.0095 below the optimum")
    expect(app.player.locator(".valley")).to_have_attribute("aria-label", "Service, grade 4")
    assert prices_shown(app) == {"0.229"}
    app.button("Replay Optimal").click()
    app.press("ArrowRight")
    expect(app.intervals("exact")).to_have_text(["1", "2", "3"])
    app.press("ArrowRight")
    expect(app.all("note").last).to_have_text("buys width 3: 0.90 − 3 × 0.225 = 0.225")


def test_a_bad_table_stays_to_be_mended_and_counts_can_be_rescaled(app):
    app.submit_table("taste 0.5 0.5\nprice -0.1 1.1")
    expect(app.player.locator(".refusal")).to_contain_text('"price" at grade "1" is negative')
    expect(app.player.locator("textarea")).to_have_value("taste 0.5 0.5\nprice -0.1 1.1")
    expect(app.all("label-row")).to_have_count(3)
    app.submit_table("\tbad\tgood\ntaste\t30\t10\nprice\t5\t5")
    expect(app.player.locator(".refusal")).to_contain_text('"taste" sums to 40')
    app.click("Rescale each row")
    expect(app.bar(0, 0)).to_have_attribute("aria-valuenow", "0.75")
    expect(app.intervals("exact")).to_have_text(["bad", "bad to good"])
    with app.new_scene():
        app.submit_table("only 1")
    expect(app.all("expected-exact")).to_have_text("1.0000")


def test_labels_and_grades_change_under_a_budget_and_survive_a_visit_elsewhere(app):
    with app.new_scene():
        app.page.get_by_text("Fix a budget").click()
    expect(app.intervals("budget")).to_have_text(["1", "2–3", "3–5"])
    for tool in ("Sharpen", "Flatten", "Two peaks", "Randomise", "Add a label", "Add a grade"):
        app.click(tool)
    expect(app.all("bar")).to_have_count(24)
    for _ in range(3):
        app.click("Drop this label")
    app.click("Drop the highest grade")
    expect(app.intervals("budget")).to_have_text(["1–5"])
    app.page.get_by_role("link", name="Search trees").click()
    expect(app.all("search-panel")).to_have_count(4)
    app.page.get_by_role("link", name="Grade intervals").click()
    expect(app.page.get_by_label("Name of label 1")).to_have_value("A")
    app.click("Reset")
    expect(app.all("label-row")).to_have_count(3)


def test_grades_are_renamed_and_a_table_can_be_pasted_anywhere(app):
    app.button("Name the grades").click()
    with app.new_scene():
        app.player.locator("textarea").fill("awful, poor, fair, good, great")
        app.press("Enter")
    expect(app.intervals("exact")).to_have_text(["awful", "poor to fair", "fair to great"])
    app.page.evaluate(
        """() => {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text/plain", "tea 0.5 0.5");
          const paste = new ClipboardEvent("paste", { clipboardData, bubbles: true });
          document.body.dispatchEvent(paste);
        }"""
    )
    app.click("Apply")
    expect(app.player.locator("h1")).to_have_text("Your own table")
    expect(app.intervals("exact")).to_have_text(["1–2"])


def test_named_grades_are_never_cut(app):
    rows = [f"symptom {number},0.1,0.2,0.4,0.2,0.1" for number in range(14)]
    with app.new_scene():
        app.submit_table("\n".join([",none,mild,moderate,very severe,incapacitating", *rows]))
    cut = "names => names.filter(name => name.scrollWidth > name.clientWidth).length"
    for width, is_upright in [(390, True), (1366, False)]:
        app.page.set_viewport_size({"width": width, "height": 768})
        expect(app.player.locator(".upright")).to_have_count(int(is_upright))
        assert app.player.locator(".axis span").evaluate_all(cut) == 0


def test_names_stay_text_and_a_refused_one_is_named(app):
    name = "<a href='//x.test'>![a](//x.test/b)</a>"
    app.enter("Name of label 1", name)
    app.page.get_by_label("Name of label 2").fill("Service")
    app.press("Enter")
    expect(app.player.locator(".complaint")).to_contain_text('2 labels are called "Service"')
    expect(app.page.get_by_label("Name of label 2")).to_have_value("Service")
    app.page.mouse.move(800, 20)
    app.page.mouse.wheel(0, 3000)
    expect(app.charts).to_contain_text(["best possible", name[:15]])
    app.page.get_by_role("tab", name="Table").click()
    expect(app.all("comparison")).to_contain_text(name)
    expect(app.page.locator("img, a[href*='x.test'], .js-plotly-plot a")).to_have_count(0)


def test_beta_the_papers_example_and_a_real_person(app):
    app.choose("Example", "scoring example")
    expect(app.all("contingency").locator("td")).to_have_text(["3", "7", "1", "29"])
    with app.new_scene():
        app.page.get_by_role("slider", name="β").press("Home")
    expect(app.intervals("exact")).to_have_text(["9", "4", "5", "6"])
    app.choose("Example", "Personality")
    expect(app.page.get_by_label("Name of label 1")).to_have_value("comforts others")
    app.choose("Model", "Ordinal")
    with app.new_scene():
        app.drag(1, 0, to=0.5)
    expect(app.all("narration")).to_contain_text("Changing wastes time")
    expect(app.player.locator(".axis .true")).to_have_count(4)


def test_a_pasted_table_comes_back_to_be_read_differently(app):
    text = "1,2,3\n5,9,2"
    app.button("Type or paste a table").click()
    app.player.locator("textarea").fill(text)
    app.button("Apply").click()
    app.click("Rescale each row")
    expect(app.player).to_contain_text("The first line names the grades")
    app.button("Type or paste a table").click()
    expect(app.player.locator("textarea")).to_have_value(text)
    app.box("First line").select_option(label="holds numbers")
    app.button("Apply").click()
    app.click("Rescale each row")
    expect(app.all("label-row")).to_have_count(2)


def test_bars_stay_wide_on_a_narrow_screen_and_tall_with_word_grades_on_a_low_one(app):
    app.page.set_viewport_size({"width": 1024, "height": 768})
    assert app.bar(2, 0).bounding_box()["width"] > 30
    app.page.set_viewport_size({"width": 1366, "height": 600})
    rows = "".join(f"\n{name},0.1,0.2,0.3,0.4" for name in ("pain", "nausea", "fatigue"))
    with app.new_scene():
        app.submit_table(f"label,none,mild,moderate,severe{rows}")
    assert app.bar(2, 0).bounding_box()["height"] > 200
