"""From a released bar, or an edited edge, to the new picture: this checkout against a commit.

python -m benchmarks.response_time [COMMIT]
"""

import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from playwright.sync_api import Page

from benchmarks.report import Report
from benchmarks.size import IS_TINY, size
from benchmarks.stopwatch import time_change
from tests.browser.grade_page import GradePage
from tests.browser.harness import ROOT, USUAL, open_browser, serve_app
from tests.browser.tree_page import TreePage

RELEASE = "4a82ec4"
CHANGES, PAUSE_MS = size((25, 600), (1, 0))
Timer = Callable[[int], float]


def bar_timer(page: Page, address: str) -> Timer:
    app = GradePage(page, address)

    def release_a_bar(turn: int) -> float:
        app.pull(turn % 3, turn % 5, to=0.55 + turn / 100)
        page.wait_for_timeout(100)
        return time_change(app.player, page.mouse.up)

    return release_a_bar


def edge_timer(page: Page, address: str) -> Timer:
    app = TreePage(page, address)

    def edit_an_edge(turn: int) -> float:
        app.node(0, "1").locator(".edge").click()
        page.keyboard.type(f"0.{11 + 3 * turn}")
        page.wait_for_timeout(100)
        return time_change(app.player, partial(page.keyboard.press, "Enter"))

    return edit_an_edge


def main(commit: str = RELEASE) -> int:
    report = Report(f"Chromium at 1366 × 768, in turns with {commit}")
    with tempfile.TemporaryDirectory() as folder:
        other = ROOT if IS_TINY else Path(folder)
        if not IS_TINY:
            subprocess.run(["git", "clone", "--quiet", "--shared", ROOT, other], check=True)
            subprocess.run(["git", "checkout", "--quiet", commit], cwd=other, check=True)
        with serve_app() as ours, serve_app(USUAL, other) as theirs, open_browser() as browser:
            for name, timer in {"A released bar": bar_timer, "An edited edge": edge_timer}.items():
                pages = [browser.new_page(viewport={"width": 1366, "height": 768}) for _ in "ab"]
                timers = [timer(pages[0], ours), timer(pages[1], theirs)]
                times: list[list[float]] = [[], []]
                for turn in range(CHANGES):
                    for page, time_one, taken in zip(pages, timers, times, strict=True):
                        page.wait_for_timeout(PAUSE_MS)  # the last glide ends
                        taken.append(time_one(turn))
                now, before = map(median, times)
                report.add_ratio(f"{name}: {now:.0f} ms, against {before:.0f}", now / before, 0.5)
                for page in pages:
                    page.close()
    return report.missed


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
