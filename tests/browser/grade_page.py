"""The page "Grade intervals"."""

from playwright.sync_api import Locator, Page

from tests.browser.app_page import AppPage


class GradePage(AppPage):
    def __init__(self, page: Page, address: str) -> None:
        super().__init__(page, f"{address}/grade_intervals")

    def bar(self, label: int, grade: int) -> Locator:
        return self.all("label-row").nth(label).get_by_test_id("bar").nth(grade)

    def intervals(self, method: str) -> Locator:
        return self.all(f"interval-{method}").locator("b")

    def drag(self, label: int, grade: int, to: float) -> None:
        self.pull(label, grade, to)
        self.page.mouse.up()

    def pull(self, label: int, grade: int, to: float) -> None:
        """Move a bar with the mouse until it reads `to`, and keep hold of it."""
        bar = self.bar(label, grade)
        box = bar.bounding_box()
        assert box is not None
        top = float(bar.evaluate("bar => getComputedStyle(bar).getPropertyValue('--top')"))
        rise = (to - float(bar.get_attribute("aria-valuenow") or 0)) / top * box["height"]
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] - 2
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x, y - rise, steps=3)

    def submit_table(self, text: str) -> None:
        if not self.player.locator("dialog").is_visible():
            self.button("Type or paste a table").click()
        self.player.locator("textarea").fill(text)
        self.button("Apply").click()
