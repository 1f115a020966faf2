"""The page "Search trees"."""

from playwright.sync_api import Locator

from tests.browser.app_page import AppPage


class TreePage(AppPage):
    @property
    def panels(self) -> Locator:
        return self.all("search-panel")

    def node(self, panel: int, prefix: str) -> Locator:
        return self.panels.nth(panel).locator(f'[data-prefix="{prefix}"]')

    def time_by_evaluations(self) -> None:
        """With the fold "Advanced" open."""
        with self.new_scene():
            self.page.get_by_text("Count model calls").click()
        self.button("Keep time by model calls").click()

    def type_into_edge(self, prefix: str, text: str) -> None:
        self.node(0, prefix).locator(".edge").click()
        self.page.keyboard.type(text + "\n")

    def set_edge(self, prefix: str, text: str) -> None:
        with self.new_scene():
            self.type_into_edge(prefix, text)
