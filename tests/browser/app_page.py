"""A page with a player, as a user handles it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Locator, Page, expect


def settle(page: Page) -> None:
    """Waits until every action has been answered and drawn."""
    page.locator('[data-testid="shell"][data-screen]:not([data-busy])').wait_for(
        state="attached", timeout=90_000
    )
    page.locator('html:not([data-python]), html[data-python="ready"]').wait_for(state="attached")


class AppPage:
    def __init__(self, page: Page, address: str, waits: bool = True) -> None:
        self.page = page
        self.player = page.get_by_test_id("player")
        self.position = page.get_by_test_id("position")
        self.sidebar = page.locator(".surface.sidebar")
        self.charts = page.locator(".js-plotly-plot")
        page.goto(address)
        if waits:
            self.settle()

    def settle(self) -> None:
        settle(self.page)

    def reload(self) -> None:
        self.page.reload()
        self.settle()

    def visit(self, page: str) -> None:
        before = self.page.url
        self.page.get_by_role("link", name=page).click()
        self.page.wait_for_url(lambda url: url != before)
        self.page.wait_for_function("location.search || /your_data/.test(location.pathname)")
        self.settle()

    @contextmanager
    def new_scene(self) -> Iterator[None]:
        before = self.player.get_attribute("data-scene") or ""
        yield
        expect(self.player).not_to_have_attribute("data-scene", before, timeout=60_000)
        self.settle()

    def choose(self, box: str, option: str) -> None:
        with self.new_scene():
            self.select(box, option)

    def select(self, box: str, option: str) -> None:
        self.box(box).click()
        self.box(box).get_by_role("option", name=option).first.click()
        self.settle()

    def box(self, name: str) -> Locator:
        return self.page.get_by_role("combobox", name=name).first

    def enter(self, field: str, text: str) -> None:
        with self.new_scene():
            self.page.get_by_label(field, exact=True).fill(text)
            self.page.keyboard.press("Enter")

    def unfold(self, expander: str) -> None:
        self.page.get_by_text(expander, exact=True).click()

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name).first

    def click(self, name: str) -> None:
        """Press a button that changes the scene."""
        with self.new_scene():
            self.button(name).click()

    def press(self, key: str, times: int = 1) -> None:
        for _ in range(times):
            self.page.keyboard.press(key)

    def to_the_end(self) -> None:
        self.button("To the end").click()

    def to_the_comparison(self, tab: str = "Charts") -> None:
        self.page.get_by_role("heading", name="Comparison").scroll_into_view_if_needed()
        self.page.get_by_role("tab", name=tab).click()
        self.settle()

    def open_share_menu(self, tab: str = "Link and files") -> None:
        self.button("Share").click()
        self.page.get_by_role("tab", name=tab).click()
        self.settle()

    def close_share_menu(self) -> None:
        self.page.get_by_role("dialog").get_by_role("button", name="Close").click()
        expect(self.page.get_by_role("dialog")).to_be_hidden()

    def download(self, button: str) -> Path:
        with self.page.expect_download() as download:
            self.page.get_by_role("button", name=button, exact=True).click()
        return download.value.path()

    def upload(self, name: str, content: bytes, position: int = 0) -> None:
        chooser = self.page.locator("input[type=file]").nth(position)
        chooser.set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})

    def all(self, test_id: str) -> Locator:
        return self.page.get_by_test_id(test_id)
