import numpy as np
from playwright.sync_api import expect

from tests.browser.grade_page import GradePage
from tests.browser.harness import start_app
from tests.browser.tree_page import TreePage


def test_edits_outlive_a_restart_whether_the_tab_reconnects_or_is_reloaded(context):
    rows = np.random.default_rng(0).dirichlet(np.ones(20), 20)
    with context.new_page() as first, context.new_page() as second:
        with start_app() as (address, _):
            trees = TreePage(first, address)
            trees.node(0, "10").locator("[data-edge]").click()
            with trees.new_scene():
                first.keyboard.type("0.9\n")
            first.wait_for_url("**view=*")
            grades = GradePage(second, address)
            with grades.new_scene():
                grades.submit_table("\n".join("\t".join(map(str, row)) for row in rows))
            with grades.new_scene():
                grades.drag(19, 0, 0.3)
            dragged = grades.bar(19, 0).get_attribute("aria-valuenow")
            second.wait_for_timeout(700)  # the address follows a moment later
        with start_app(port=int(address.rpartition(":")[2])):
            second.reload()
            first.wait_for_function(
                "performance.getEntriesByType('navigation')[0].type === 'reload'", timeout=120_000
            )
            trees.node(0, "0").locator("[data-edge]").click()
            first.keyboard.type("0.5\n")
            expect(trees.node(0, "10")).to_contain_text("0.45")
            expect(grades.bar(19, 0)).to_have_attribute("aria-valuenow", dragged)
            expect(grades.bar(3, 7)).to_have_attribute("aria-valuenow", f"{round(rows[3, 7], 4):g}")


def test_a_dropped_connection_keeps_the_tab_as_it_was(page, address):
    sockets = []
    page.route_web_socket(
        "**/stream", lambda route: sockets.append(route) or route.connect_to_server()
    )
    app = GradePage(page, address)
    app.click("Sharpen")
    page.evaluate("window.isSamePage = true")
    sockets[0].close()
    page.wait_for_timeout(7_000)  # longer than the page waits for an answer
    assert (len(sockets), page.evaluate("window.isSamePage")) == (2, True)
    app.click("Undo")
    expect(app.bar(0, 0)).to_have_attribute("aria-valuenow", "0.3")
