"""Firefox and WebKit, through Selenium. Playwright drives only its own builds of WebKit."""

import os
import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.install import GECKODRIVER_FOLDER

PROGRAMS = {"firefox": ("firefox-esr", "geckodriver"), "webkit": ("WebKitWebDriver", "Xvfb")}
_FIND = """
  const within = (root) => [...root.querySelectorAll("*")].flatMap((each) =>
    [each, ...(each.shadowRoot ? within(each.shadowRoot) : [])]);
  const found = within(document).filter((each) => each.matches(arguments[0]));
"""
_SETTLED = '[data-testid="shell"][data-screen]:not([data-busy])'


def find_program(name: str) -> str | None:
    return shutil.which(name) or shutil.which(name, path=GECKODRIVER_FOLDER / "bin")


@contextmanager
def open_firefox() -> Iterator[WebDriver]:
    options = webdriver.FirefoxOptions()
    options.binary_location = find_program("firefox-esr") or ""
    options.add_argument("-headless")
    service = webdriver.FirefoxService(find_program("geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def open_webkit() -> Iterator[WebDriver]:
    """WebKitGTK has no headless mode, so it gets a virtual display."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            assert screen.stdout
            environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(find_program("WebKitWebDriver"), env=environment)
            with webdriver.WebKitGTK(service=service) as driver:
                yield driver
        finally:
            screen.terminate()


class Window:
    """A page as a user handles it. A selector reaches into shadow roots, but not across one."""

    def __init__(self, driver: WebDriver) -> None:
        self.driver = driver

    def visit(self, address: str) -> None:
        self.driver.get(address)
        self.settle()

    def reload(self) -> None:
        self.driver.refresh()
        self.settle()

    def settle(self) -> None:
        self.find(_SETTLED)
        self.find('html:not([data-python]), html[data-python="ready"]')

    def find(self, selector: str) -> WebElement:
        script = f"{_FIND} return found[0]"
        return self._wait(lambda: self.driver.execute_script(script, selector), selector)

    def expect(self, selector: str, text: str) -> None:
        """Wait until the first match holds the text."""
        script = (
            f"{_FIND} return (found[0]?.value ?? found[0]?.textContent)?.includes(arguments[1])"
        )
        self._wait(
            lambda: self.driver.execute_script(script, selector, text), f"{selector}: {text}"
        )

    def new_text(self, selector: str, before: str) -> str:
        """Wait until the first match has another text than before, and return it."""
        script = f"{_FIND} return found[0]?.textContent !== arguments[1] && found[0]?.textContent"
        text: str = self._wait(
            lambda: self.driver.execute_script(script, selector, before), selector
        )
        return text

    def click(self, selector: str) -> None:
        """Click by position, since WebKit's driver refuses to move to a group in an SVG."""
        box = self.driver.execute_script(
            "return arguments[0].getBoundingClientRect().toJSON()", self.find(selector)
        )
        actions = self.actions()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        actions.w3c_actions.pointer_action.move_to_location(x, y)
        actions.click().perform()

    def press(self, *keys: str) -> None:
        self.actions().send_keys(*keys).perform()

    def actions(self) -> webdriver.ActionChains:
        return webdriver.ActionChains(self.driver, duration=50)

    def _wait(self, read: Callable[[], Any], awaited: str) -> Any:
        wait = WebDriverWait(self.driver, 120, 0.2, [StaleElementReferenceException])
        return wait.until(lambda _: read(), awaited)
