import os
import shutil

import pytest
from filelock import FileLock
from playwright.sync_api import expect

from tests.browser.harness import open_browser, serve_app
from tests.browser.site_harness import OWN_LESSON, build_site, serve_folder

expect.set_options(timeout=20_000)


def pytest_generate_tests(metafunc):
    marks = {mark.name for mark in metafunc.definition.iter_markers()}
    is_wanted = "course" in marks and metafunc.config.getoption("--thorough")
    if "app_only" not in marks and (is_wanted or "both_hosts" in marks):
        metafunc.parametrize("address", ["app", "site"], indirect=True)


@pytest.fixture
def address(request):
    return request.getfixturevalue(f"{getattr(request, 'param', 'app')}_address")


@pytest.fixture(scope="session")
def app_address():
    with serve_app() as url:
        yield url


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    """Built once for all workers."""
    if not (shutil.which("npm") or os.environ.get("CI")):
        pytest.skip("A site is built with Node.js, which is not installed.")
    scratch = tmp_path_factory.getbasetemp()
    shared = scratch.parent if "PYTEST_XDIST_WORKER" in os.environ else scratch
    folder = shared / "host" / "my course"
    with FileLock(shared / "site.lock"):
        if not folder.exists():
            build_site(folder, "--title", "ML <b>2</b>", "--lesson", OWN_LESSON)
    return folder


@pytest.fixture(scope="session")
def site_address(site_folder):
    with serve_folder(site_folder.parent) as host:
        yield f"{host.address}/my%20course"


@pytest.fixture(scope="session")
def browser():
    with open_browser() as opened:
        yield opened


@pytest.fixture(scope="session")
def context(browser):
    """Shared for its cache of Streamlit's scripts, and of a site's files."""
    return browser.new_context(viewport={"width": 1366, "height": 768})


@pytest.fixture
def page(context, address):
    """Any script error, or any request beyond the host, fails the test."""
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
