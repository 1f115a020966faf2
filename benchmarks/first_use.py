"""What a newcomer waits for: the help, the first trees, and the quick experiments."""

import subprocess
import sys
from time import perf_counter

from playwright.sync_api import Browser

from benchmarks.report import Report
from benchmarks.size import size
from benchmarks.timing import in_turns
from tests.browser.harness import open_browser, serve_app

_COMMAND = (sys.executable, "-m", "labeltrace")


def first_visit(browser: Browser) -> list[float]:
    """Milliseconds, on a new server and with nothing in the browser's cache."""
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        page, start = context.new_page(), perf_counter()
        with serve_app([*_COMMAND, "app"]) as address:
            page.goto(address)
            page.locator("[data-prefix]").first.wait_for()
            times = [perf_counter() - start]
            start = perf_counter()  # each experiment runs its example unasked
            page.get_by_role("link", name="Experiments").click()
            page.get_by_test_id("results").wait_for(timeout=120_000)
            times.append(perf_counter() - start)
            page.get_by_role("combobox", name="Experiment").click()
            start = perf_counter()
            page.get_by_role("option", name="under noise").click()
            page.get_by_text("Nodes against noise").wait_for(timeout=120_000)
            times.append(perf_counter() - start)
    return [1000 * time for time in times]


def main() -> int:
    report = Report("First use")
    ask = {"help": lambda: subprocess.check_output([*_COMMAND, "--help"])}
    report.add("labeltrace --help", in_turns(ask, rounds=9)["help"], 300)
    with open_browser() as browser:
        trees, chains, noise = zip(*(first_visit(browser) for _ in range(size(3, 1))), strict=True)
    report.add("From a cold start to the first trees", trees, 5_000)
    report.add("The quick protocol on emotions, all methods", chains, 10_000)
    report.add("Its noise study", noise, 20_000)
    return report.missed


if __name__ == "__main__":
    sys.exit(main())
