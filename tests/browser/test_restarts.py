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
            for page in (first, second):
                page.locator('[data-test-connection-state="CONNECTED"]').wait_for(timeout=90_000)
                page.wait_for_timeout(2_000)  # time for a fresh view to overwrite the address
                page.reload()
            expect(trees.node(0, "10")).to_contain_text("0.54")
            expect(grades.bar(19, 0)).to_have_attribute("aria-valuenow", dragged)
            expect(grades.bar(3, 7)).to_have_attribute("aria-valuenow", f"{round(rows[3, 7], 4):g}")
