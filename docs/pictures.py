"""Takes the README's picture from the real app: `python -m docs.pictures`."""

from pathlib import Path

from tests.browser.harness import open_browser, serve_app
from tests.browser.tree_page import TreePage


def main() -> None:
    with serve_app() as address, open_browser() as browser:
        app = TreePage(browser.new_page(viewport={"width": 1366, "height": 768}), address)
        app.press("ArrowRight", 4)
        app.page.screenshot(path=Path(__file__).with_name("search-trees.png"))


if __name__ == "__main__":
    main()
