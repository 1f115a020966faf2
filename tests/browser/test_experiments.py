import csv
import re

import pytest
from playwright.sync_api import expect

from tests.browser.grade_page import GradePage
from tests.browser.tree_page import TreePage


def run(app):
    app.button("Run the experiment").click()
    expect(app.button("Run the experiment")).to_have_count(0)  # or the example would pass for it
    expect(app.all("verdict")).to_be_visible(timeout=90_000)
    app.settle()


def test_a_miss_opens_as_its_tree_and_the_results_wait(page, address):
    app = TreePage(page, f"{address}/experiments")
    expect(app.all("results").locator("tbody tr")).to_have_count(12, timeout=90_000)  # unasked
    run(app)
    saved = app.download("Download as CSV").read_text(encoding="utf-8-sig")
    greedy = next(csv.DictReader(saved.splitlines()))
    expect(app.all("results")).to_contain_text(f"{100 * float(greedy['subset_loss']):.2f}72.83")
    page.get_by_role("tab", name="Charts").click()
    expect(page.locator(".js-plotly-plot")).to_contain_text("A* of depth 1")
    page.get_by_text("Replay a row").click()
    row, own, best = re.findall(r"[\d.]+", app.button("Row ").inner_text())
    app.button("Row ").click()
    expect(app.player.locator("h1")).to_contain_text(f"Row {row} of emotions")
    expect(app.panels.first).to_contain_text("Probability lost")
    app.to_the_end()
    expect(app.panels.first).to_contain_text(re.compile(f"missed.*{own}"))
    expect(app.panels.last).to_contain_text(re.compile(f"most probable.*{best}"))
    page.get_by_role("link", name="Experiments").click()
    expect(app.button(f"Row {row}")).to_be_visible()
    app.select("Experiment", "Tests over data sets")
    app.select("Figures", "Lastra et al.")
    expect(app.all("pairs")).to_contain_text("0.055")
    app.select("Figures", "My runs on chains")
    expect(page.get_by_role("alert")).to_contain_text("at least 2")


@pytest.mark.slow
def test_a_long_run_outlives_a_reload_and_a_change_of_page_and_can_be_cancelled(page, address):
    app = TreePage(page, f"{address}/experiments")
    app.select("Data", "Yeast")
    app.select("Protocol", "As by Mena et al.")
    app.button("Run the experiment").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    app.reload()
    page.get_by_role("link", name="Grade intervals").click()
    expect(app.player).to_be_visible()
    page.get_by_role("link", name="Experiments").click()
    app.button("Cancel").click()
    expect(app.button("Run the experiment")).to_be_visible()
    app.select("Protocol", "Quick")
    app.select("Experiment", "under noise")
    app.select("Data", "Emotions")
    run(app)
    expect(page.locator(".js-plotly-plot")).to_have_count(2)


@pytest.mark.slow
def test_a_grade_miss_opens_on_the_interval_page_and_spares_a_pasted_table(page, address):
    app = GradePage(page, address)
    with app.new_scene():
        app.submit_table("tea 0.5 0.5")
    app.visit("Experiments")
    app.select("Experiment", "Interval searches")
    run(app)
    page.get_by_text("Replay a row").click()
    app.button("Row ").click()
    expect(app.all("label-row")).to_have_count(10)
    expect(app.player).to_contain_text("below the optimum")
    app.choose("Example", "Your own table")
    expect(page.get_by_label("Name of label 1")).to_have_value("tea")


def test_a_click_on_a_chart_of_a_pair_opens_that_row_and_again_after_back(page, address):
    app = TreePage(page, f"{address}/experiments?experiment=pair")
    run(app)
    for chart in (0, 1):
        expect(app.charts).to_have_count(2)
        app.settle()
        app.charts.nth(chart).locator(".scatterlayer .point").last.hover(force=True)
        row = app.charts.nth(chart).locator(".hovertext").text_content()
        page.mouse.down()
        page.mouse.up()
        expect(app.player.locator("h1")).to_contain_text(f"{row} of emotions")
        expect(app.panels).to_have_count(2)
        expect(app.position).not_to_contain_text("step 0")
        app.settle()
        page.go_back()
