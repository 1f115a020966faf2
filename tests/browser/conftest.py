import pytest
from playwright.sync_api import expect

from tests.browser.harness import open_browser, serve_app

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def address():
    with serve_app() as url:
        yield url


@pytest.fixture(scope="session")
def browser():
    with open_browser() as opened:
        yield opened


@pytest.fixture(scope="session")
def context(browser):
    """Shared for its cache of Streamlit's scripts."""
    return browser.new_context(viewport={"width": 1366, "height": 768})


@pytest.fixture
def page(context, address):
    """Any script error, or any request beyond the app, fails the test."""
    opened, faults, requests = context.new_page(), [], []
    opened.on("pageerror", lambda error: faults.append(str(error)))
    opened.on("request", lambda request: requests.append(request.url))
    storage = {"origin": address, "storageTypes": "local_storage"}  # the last test's work
    context.new_cdp_session(opened).send("Storage.clearDataForOrigin", storage)
    yield opened
    faults += opened.get_by_test_id("stException").all_inner_texts()
    faults += opened.get_by_text("labeltrace failed").all_inner_texts()
    opened.close()
    assert (
        faults + [url for url in requests if not url.startswith((address, "blob:", "data:"))] == []
    )
