"""The page "Search trees": time to draw a step, and time to answer a change."""

import sys
from functools import partial

from benchmarks.report import Report
from benchmarks.size import size
from benchmarks.stopwatch import time_change, time_steps
from tests.browser.harness import open_browser, serve_app
from tests.browser.tree_page import TreePage

VALUES = size([*range(10, 2, -1), 1], [3])


def measure_changes(app: TreePage, report: Report) -> None:
    for sample, row in [("Emotions", "song"), ("Yeast", "gene"), ("Digits", "image")]:
        first_use = time_change(app.player, partial(app.choose, "Tree", sample))
        report.add(f"{sample}: first use", [first_use], 3000)
        field = app.page.get_by_label(f"Held-out {row}").get_attribute("aria-label") or ""
        for name, box in [("row", field), ("beam width", "Setting of search 2")]:
            changes = [partial(app.enter, box, str(value)) for value in VALUES]
            times = [time_change(app.player, change) for change in changes]
            report.add(f"{sample}: another {name}", times, 500)
        app.enter("Setting of search 2", "2")


def measure_steps(app: TreePage, report: Report, nodes: int, target: float) -> None:
    for view in ("overview", "all numbers"):
        app.page.get_by_label("Position").fill(str(max(nodes - 300, 0)))
        app.page.wait_for_timeout(size(1000, 0))  # let the jump finish
        times, rate = time_steps(app.player, min(nodes, size(300, 2)))
        report.add(f"Step, 4 × {nodes:,} nodes, {view} ({rate:.0f} steps/s)", times, target)
        app.button("Show all numbers").click()


def main() -> int:
    report = Report("Search trees, Chromium at 1920 × 1080")
    with serve_app() as address, open_browser() as browser:
        app = TreePage(browser.new_page(viewport={"width": 1920, "height": 1080}), address)
        app.page.wait_for_timeout(size(3000, 0))  # a user reads the first screen
        measure_changes(app, report)
        app.choose("Tree", "Emotions")
        for number in range(1, 5):
            app.choose(f"Search {number}", "Exhaustive")
        measure_steps(app, report, 127, 16)
        app.choose("Tree", "Random deep chain")
        for key in ("Home", "ArrowRight", "ArrowRight", "ArrowRight"):  # to 10 labels
            with app.new_scene():
                app.page.get_by_role("slider", name="Labels").press(key)
        measure_steps(app, report, 2047, 33)
    return report.missed


if __name__ == "__main__":
    sys.exit(main())
