"""What a student does most, in Firefox and in WebKit, which is Safari's engine."""

import pytest
from playwright.sync_api import expect
from selenium.webdriver import Keys

from tests.browser.harness import CLASSROOM, serve_app
from tests.browser.live_pages import Lecturer
from tests.browser.other_engines import PROGRAMS, Window, find_program, open_firefox, open_webkit
from tests.browser.site_harness import serve_folder
from tests.browser.test_site import PRYING_PROGRAM
from tests.screens.tab import Tab

pytestmark = pytest.mark.slow

POSITION = '[data-testid="position"]'


@pytest.fixture(scope="module", params=PROGRAMS)
def window(request):
    if missing := [name for name in PROGRAMS[request.param] if not find_program(name)]:
        pytest.skip(f"It needs {' and '.join(missing)}. See docs/reference/architecture.md.")
    with {"firefox": open_firefox, "webkit": open_webkit}[request.param]() as driver:
        driver.set_window_size(1366, 850)
        yield Window(driver)


def test_keys_step_the_searches_and_walk_a_lesson(window, app_address):
    window.visit(app_address)
    window.press(Keys.RIGHT, Keys.PAGE_DOWN)
    window.expect(POSITION, "step 2 of 7")
    window.click('[aria-label^="To the end"]')
    window.expect('[data-testid="answer"]', "0.216")
    window.visit(f"{app_address}/lessons?lesson=2")
    window.press(*[Keys.PAGE_DOWN] * 5)
    window.expect('[data-testid="reply"]', "0.216")


def test_a_dragged_bar_moves_the_intervals(window, app_address):
    window.visit(f"{app_address}/grade_intervals")
    bar = window.find('[data-testid="bar"]')
    height = int(bar.rect["height"])
    drag = window.actions().move_to_element_with_offset(bar, 0, height // 2 - 4).click_and_hold()
    drag.move_by_offset(0, -height // 4).move_by_offset(0, -height // 4).release().perform()
    window.expect('[data-testid="narration"]', "Optimal takes 1 grade from Food")


def test_an_edited_edge_outlives_a_reload_and_can_be_undone(window, app_address):
    window.visit(app_address)
    window.click('[data-prefix="1"] .edge')
    window.press("0.3", Keys.ENTER)
    window.expect('[data-prefix="0"] .g', "0.7")
    window.settle()
    window.reload()
    window.expect('[data-prefix="0"] .g', "0.7")
    window.actions().key_down(Keys.CONTROL).send_keys("z").key_up(Keys.CONTROL).perform()
    window.expect('[data-prefix="0"] .g', "0.4")


def test_a_student_votes_and_follows_the_lecturer(window, browser):
    with serve_app(CLASSROOM) as address, browser.new_page() as page:
        lecturer = Lecturer(page, f"{address}/lessons?lesson=3")
        window.driver.get(lecturer.start_class())
        window.click('[data-testid="vote"]')
        window.expect('[data-testid="vote-status"]', "is in")
        lecturer.wait_for_votes(1)
        lecturer.click_on()
        expect(lecturer.all("tally").first).to_contain_text("1 (100%)")
        lecturer.click_on()
        window.expect(POSITION, "step 1")


@pytest.mark.usefixtures("site_folder")  # which has downloaded Python for the app too
@pytest.mark.parametrize("address", ["site", "app"], indirect=True)
def test_a_typed_program_outlives_a_reload_and_runs(window, address):
    window.visit(f"{address}/practice?activity=write")
    window.click("textarea")
    window.actions().key_down(Keys.CONTROL).send_keys("a").key_up(Keys.CONTROL).perform()
    window.press("def search(tree):", Keys.ENTER, "print(6 * 7)", Keys.ENTER, "return 0, 0, 0")
    window.reload()
    window.expect("textarea", "def search(tree):\n    print(6 * 7)\n    return 0, 0, 0")
    window.click('[data-testid="run"]')
    window.expect('[data-testid="score"]', "mine.py")
    window.expect("pre", "42")


def test_a_program_reaches_no_host(window, site_address, tmp_path):
    with serve_folder(tmp_path) as host:
        program = PRYING_PROGRAM.replace("HOST", host.address) + "print(js.Date.now())"
        _, query = Tab("practice", "activity=write").use("Python", program).address
        window.visit(f"{site_address}/?page=practice&{query}")
        window.find('[data-offline="ready"]')  # so the site has a cache and a service worker
        printed = ""
        for _ in range(10):  # an attempt ends after the run that began it
            window.click('[data-testid="run"]')
            printed = window.new_text("pre", printed)
            if "pending" not in printed:
                break
    assert (printed.split()[:-1], host.requests) == (["null", *["shut"] * 10], [])
