"""A server that is restarted, or a connection that drops, loses nothing."""

import numpy as np
import pytest
from playwright.sync_api import expect

from labeltrace.teaching.homework.key import read_key
from tests.browser.app_page import AppPage
from tests.browser.grade_page import GradePage
from tests.browser.harness import start_app
from tests.browser.tree_page import TreePage

pytestmark = pytest.mark.slow

ROWS = np.random.default_rng(0).dirichlet(np.ones(20), 20)


@pytest.fixture(scope="module")
def tabs(browser):
    """Left open, each in the middle of something, while the server is replaced."""
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        with start_app() as (address, _):
            course = TreePage(
                context.new_page(), f"{address}/grade_intervals"
            )  # as the first visit
            expect(course.page.get_by_text("Page not found")).to_have_count(0)
            leave_work_on_every_page(course)
            sheets = AppPage(context.new_page(), f"{address}/homework")
            sheets.page.get_by_role("textbox", name="Roster").fill("Student A\nStudent B")
            sheets.button("Make the worksheets").click()
            printed = sheets.download("All sheets, to print").read_text(encoding="utf-8")
            trees = TreePage(context.new_page(), address)
            trees.set_edge("10", "0.9")
        with start_app(port=int(address.rpartition(":")[2])):
            course.reload()
            yield {"course": course, "sheets": sheets, "printed": printed, "trees": trees}


def leave_work_on_every_page(app):
    with app.new_scene():
        GradePage.submit_table(app, "\n".join("\t".join(map(str, row)) for row in ROWS))
    app.open_share_menu("For my class")
    app.button("Add this view").click()
    app.close_share_menu()
    app.visit("Lessons")
    app.select("Lesson", "5.")
    app.select("Step", "3 of")
    app.button("Reveal").click()
    app.click("0.9")
    app.visit("Practice")
    app.button("Hint").click()
    app.choose("Activity", "Break")
    app.set_edge("1", "0.55")
    app.visit("Experiments")
    app.button("Run the experiment").click()
    expect(app.button("Run the experiment")).to_have_count(0)  # or the example would pass for it
    expect(app.all("results")).to_be_visible(timeout=120_000)


def test_results_a_lesson_exercises_and_a_large_table_outlive_it(tabs):
    app = tabs["course"]
    expect(app.all("results").locator("tbody tr")).to_have_count(12)
    app.page.get_by_role("tab", name="Replay a row").click()
    app.button("Train them again").click()
    expect(app.button("Row ")).to_be_visible(timeout=120_000)
    app.visit("Practice")
    expect(app.node(0, "0").locator(".g")).to_have_text("0.45")
    app.choose("Activity", "Be the")
    assert app.page.url.endswith("moves=%3F&untied=1")
    app.visit("Lessons")
    expect(app.button("0.9")).to_have_attribute("aria-pressed", "true")
    app.choose("Lesson", "My lesson")
    expect(app.all("label-row")).to_have_count(20)
    app.visit("Grade intervals")
    expect(app.all("bar").nth(67)).to_have_attribute("aria-valuenow", f"{round(ROWS[3, 7], 4):g}")


def test_a_tab_that_is_not_reloaded_goes_on_and_can_undo(tabs):
    app = tabs["trees"]
    app.page.bring_to_front()
    app.set_edge("0", "0.5")
    expect(app.node(0, "10")).to_contain_text("0.45")
    app.click("Undo")
    expect(app.node(0, "10")).to_contain_text("0.54")


def test_the_key_still_fits_the_printed_sheets_and_is_never_stored(tabs):
    app, warnings = tabs["sheets"], []
    app.page.bring_to_front()
    app.page.on("dialog", lambda dialog: warnings.append(dialog.type) or dialog.dismiss())
    app.page.evaluate("setTimeout(() => location.reload())")
    app.page.wait_for_timeout(500)
    assert warnings == ["beforeunload"]

    app.button("New homework").click()
    expect(app.page.get_by_role("alert")).to_contain_text("not their key", timeout=90_000)
    file = app.download("Key for marking").read_bytes()
    key = read_key(file)
    assert [sheet.code in tabs["printed"] for sheet in key.sheets] == [True, True]
    stored = app.page.evaluate("JSON.stringify([localStorage, sessionStorage, location.href])")
    assert [secret in stored for secret in (key.seed, key.sheets[0].code, "Student A")] == [
        False
    ] * 3

    app.reload()
    app.upload("key.json", file)
    expect(app.all("sheets")).to_be_visible()
    assert app.download("All sheets, to print").read_text(encoding="utf-8") == tabs["printed"]
    assert warnings == ["beforeunload"]


def test_an_action_made_without_a_connection_follows_once_it_is_back(page, address):
    app = GradePage(page, address)
    app.click("Sharpen")
    page.route("**/actions", lambda route: route.abort())
    app.button("Undo").click()
    expect(app.all("server-note")).to_contain_text("does not answer")
    page.unroute("**/actions")
    expect(app.bar(0, 0)).to_have_attribute("aria-valuenow", "0.3")
    expect(app.all("server-note")).to_be_hidden()
