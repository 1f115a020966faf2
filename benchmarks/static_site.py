"""A static site from a local file server, beside the app."""

import gzip
import sys
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page

from benchmarks.report import Report
from benchmarks.size import size
from benchmarks.stopwatch import time_change
from tests.browser.grade_page import GradePage
from tests.browser.harness import open_browser, serve_app
from tests.browser.site_harness import FileHost, build_site, serve_folder
from tests.browser.tree_page import TreePage

_VISITS = size(5, 1)
_EDITS = size(15, 1)
_WATCH = """
window.times = new Promise((done) => {
  let picture;
  const look = () => {
    if (document.querySelector("[data-testid=shell][data-screen]")) picture ??= performance.now();
    if (document.documentElement?.dataset.python === "ready") done([picture, performance.now()]);
    else requestAnimationFrame(look);
  };
  requestAnimationFrame(look);
});
"""
_BYTES_UNTIL_READY = """async () => {
  const [, ready] = await window.times;
  return performance.getEntriesByType("resource")
    .filter(({ name, responseEnd }) => name.endsWith(".bin") && responseEnd < ready)
    .reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0);
}"""


def _new_page(browser: Browser) -> Page:
    return browser.new_page(viewport={"width": 1920, "height": 1080})


def _visit(page: Page, address: str) -> tuple[float, float]:
    """Milliseconds until the first picture, and until editing is ready."""
    page.goto("about:blank")
    page.goto(address)
    picture, ready = page.evaluate("window.times")
    return picture, ready


def measure_visits(browser: Browser, host: FileHost, folder: Path, report: Report) -> None:
    firsts, laters, n_bytes = [], [], 0
    for _ in range(_VISITS):
        with _new_page(browser) as page:
            page.add_init_script(_WATCH)
            firsts.append(_visit(page, host.address))
            n_bytes = page.evaluate(_BYTES_UNTIL_READY)
            page.locator("[data-offline=ready]").wait_for()
            laters.append(_visit(page, host.address))
    index_bytes = len(gzip.compress((folder / "index.html").read_bytes()))
    report.add("First picture", [picture for picture, _ in firsts], 1000)
    report.add("Editing ready, first visit", [ready for _, ready in firsts], 6000)
    report.add("Editing ready, later visit", [ready for _, ready in laters], 3000)
    report.add_ratio(f"First picture: {index_bytes / 1e3:.0f} of 300 KB", index_bytes / 300e3, 1)
    all_bytes = index_bytes + n_bytes
    report.add_ratio(f"Editing ready: {all_bytes / 1e6:.1f} of 13 MB", all_bytes / 13e6, 1)


def time_edits(browser: Browser, address: str) -> dict[str, list[float]]:
    with _new_page(browser) as page:
        trees = TreePage(page, address)
        edits = [partial(trees.set_edge, "1", f"0.{digits}") for digits in range(11, 41, 2)]
        edges = [time_change(trees.player, edit) for edit in edits[:_EDITS]]
    with _new_page(browser) as page:
        board = GradePage(page, address)
        drags = [partial(board.drag, 0, 0, percent / 100) for percent in range(35, 95, 4)]
        bars = [time_change(board.player, drag) for drag in drags[:_EDITS]]
    return {"An edited edge": edges, "A released bar": bars}


def main() -> int:
    report = Report("A static site, Chromium at 1920 × 1080")
    with TemporaryDirectory() as scratch, open_browser() as browser:
        build_site(folder := Path(scratch))
        with serve_folder(folder) as host:
            measure_visits(browser, host, folder, report)
            in_site = time_edits(browser, host.address)
        with serve_app() as address:
            in_app = time_edits(browser, address)
    for name, times in in_site.items():
        report.add(f"{name} (the app: {median(in_app[name]):.0f} ms)", times, 30)
    return report.missed


if __name__ == "__main__":
    sys.exit(main())
