import csv
import re

from playwright.sync_api import expect

from tests.browser.tree_page import TreePage


def experiments(page, address, name=None):
    app = TreePage(page, address)
    page.get_by_role("link", name="Experiments").click()
    expect(app.button("Run the experiment")).to_be_visible()
    if name:
        choose(app, "Experiment", name)
    return app


def choose(app, box, option):
    app.page.get_by_role("combobox", name=box).click()
    app.page.get_by_role("option", name=option).click()
    app.page.wait_for_timeout(300)
    app.settle()


def run(app):
    app.button("Run the experiment").click()
    expect(app.all("verdict")).to_be_visible(timeout=90_000)
    app.settle()


def test_a_miss_opens_as_its_tree_and_the_results_wait(page, address):
    app = experiments(page, address)
    run(app)
    expect(app.all("results").locator("tbody tr")).to_have_count(12)
    saved = app.download("Download as CSV").read_text(encoding="utf-8-sig")
    greedy = next(csv.DictReader(saved.splitlines()))
    expect(app.all("results")).to_contain_text(f"{100 * float(greedy['subset_loss']):.2f}72.83")
    page.get_by_text("Charts", exact=True).click()
    expect(page.locator(".js-plotly-plot")).to_contain_text("A*(ĥ∞)")
    page.get_by_text("Replay a row").click()
    row, own, best = re.findall(r"[\d.]+", app.button("Row ").inner_text())
    app.button("Row ").click()
    expect(app.player.locator("h1")).to_contain_text(f"Row {row} of emotions")
    expect(app.panels.first).to_contain_text("Probability lost")
    app.to_the_end()
    expect(app.panels.first).to_contain_text(re.compile(f"missed.*{own}"))
    expect(app.panels.last).to_contain_text(re.compile(f"optimal.*{best}"))
    page.get_by_role("link", name="Experiments").click()
    expect(app.button(f"Row {row}")).to_be_visible()
    choose(app, "Experiment", "Tests over data sets")
    choose(app, "Figures", "the interval paper")
    expect(app.all("pairs")).to_contain_text("0.055")
    choose(app, "Figures", "My runs on chains")
    expect(page.get_by_role("alert")).to_contain_text("at least 2")


def test_a_long_run_outlives_a_change_of_page_and_can_be_cancelled(page, address):
    app = experiments(page, address)
    choose(app, "Data", "Yeast")
    choose(app, "Protocol", "The paper's")
    app.button("Run the experiment").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.get_by_role("link", name="Grade intervals").click()
    expect(app.player).to_be_visible()
    page.get_by_role("link", name="Experiments").click()
    app.button("Cancel").click()
    expect(app.button("Run the experiment")).to_be_visible()
    choose(app, "Protocol", "Quick")
    choose(app, "Experiment", "under noise")
    choose(app, "Data", "Emotions")
    run(app)
    expect(page.locator(".js-plotly-plot")).to_have_count(2)


def test_a_grade_miss_opens_on_the_interval_page(page, address):
    app = experiments(page, address, "Interval searches")
    run(app)
    page.get_by_text("Replay a row").click()
    app.button("Row ").click()
    expect(app.all("label-row")).to_have_count(10)
    expect(app.player).to_contain_text("below the optimum")
