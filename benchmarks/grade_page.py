"""The page "Grade intervals": time from releasing a bar to the redrawn intervals."""

import sys

import numpy as np

from benchmarks.report import Report
from benchmarks.size import size
from benchmarks.stopwatch import time_change
from tests.browser.grade_page import GradePage
from tests.browser.harness import open_browser, serve_app


def main() -> int:
    report = Report("Grade intervals, Chromium at 1920 × 1080")
    generator = np.random.default_rng(0)
    with serve_app() as address, open_browser() as browser:
        app = GradePage(browser.new_page(viewport={"width": 1920, "height": 1080}), address)
        for n_labels, n_grades, target in [(10, 7, 100), (20, 20, 250)]:
            rows = generator.dirichlet(np.ones(n_grades), size=n_labels)
            with app.new_scene():
                app.submit_table("\n".join(",".join(map(str, row)) for row in rows))
            times = []
            for turn in range(size(20, 1)):
                app.page.wait_for_timeout(600)  # the last glide ends, and the hand moves on
                app.pull(turn % n_labels, turn % n_grades, to=0.55 + turn / 100)
                app.page.wait_for_timeout(100)
                times.append(time_change(app.player, app.page.mouse.up))
                app.settle()
            report.add(f"Release a bar, {n_labels} labels × {n_grades} grades", times, target)
    return report.missed


if __name__ == "__main__":
    sys.exit(main())
