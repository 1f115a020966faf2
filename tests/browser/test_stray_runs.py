from playwright.sync_api import expect

from tests.browser.tree_page import TreePage


def test_a_run_of_a_page_that_was_left_gives_way_to_the_one_in_the_address(page, address):
    app = TreePage(page, address)
    page.evaluate("dispatchEvent(new PopStateEvent('popstate'))")
    page.wait_for_timeout(500)
    app.settle()
    # As after quick Backs: the address has moved on, and Streamlit's next run is of the old page.
    page.evaluate("history.pushState({isOurs: true}, '', '/grade_intervals')")
    app.press("r")
    expect(app.player.locator("h1:visible")).to_contain_text("A guest rates")
