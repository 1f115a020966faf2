"""A lecturer's laptop and the phones of a live class, each in a browser context of its own."""

from typing import Any

from playwright.sync_api import Browser, Locator, Page, expect

from tests.browser.tree_page import TreePage

UPRIGHT, SIDEWAYS = {"width": 390, "height": 780}, {"width": 780, "height": 360}


def watched_page(browser: Browser, faults: list[str], **options: Any) -> Page:
    page = browser.new_context(**options).new_page()
    page.on("pageerror", lambda error: faults.append(error.stack or str(error)))
    return page


class Lecturer(TreePage):
    def start_class(self) -> str:
        """Returns the address that phones open."""
        self.all("live-start").click()
        address = self.all("live-address").inner_text()
        self.close_share_menu()
        self.player.focus()
        return address

    def wait_for_votes(self, count: int) -> None:
        expect(self.all("votes-in")).to_have_text(str(count))

    def click_on(self, key: str = "PageDown") -> None:
        self.press(key)
        self.settle()


class Phone:
    def __init__(self, page: Page, address: str) -> None:
        self.page = page
        self.votes, self.status = page.get_by_test_id("vote"), page.get_by_test_id("vote-status")
        self.position = page.get_by_test_id("position")
        page.goto(address)

    def all(self, test_id: str) -> Locator:
        return self.page.get_by_test_id(test_id)

    def vote(self, name: str) -> None:
        self.page.get_by_role("button", name=name).and_(self.votes).first.click()
        expect(self.status).to_contain_text("is in")

    def tap(self, prefix: str) -> None:
        self.page.locator(f'.panel:visible [data-prefix="{prefix}"] .shape').tap(force=True)
        expect(self.status).to_contain_text("is in")
