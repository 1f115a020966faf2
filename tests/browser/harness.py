"""Starts the app and a browser. The benchmarks and the README's animation use this too."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

ROOT = Path(__file__).resolve().parents[2]
USUAL = (sys.executable, "-m", "streamlit", "run", "app.py")
CLASSROOM = (sys.executable, "-m", "labeltrace", "app", "--classroom", "--address", "127.0.0.1")
_COMMANDS = (
    "chromium-headless-shell",  # first, since it takes half the time
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"),
)
_APPLICATIONS = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"%ProgramFiles%\Google\Chrome\Application\chrome.exe",
    r"%ProgramFiles(x86)%\Google\Chrome\Application\chrome.exe",
    r"%LocalAppData%\Google\Chrome\Application\chrome.exe",
)
ROOM_HOST = "classroom.test"
"""A name for loopback that, unlike "localhost", the browser does not trust."""
_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    f"--host-resolver-rules=MAP {ROOM_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost",
]


def find_browser() -> str | None:
    """LABELTRACE_BROWSER, else an installed Chrome or Chromium, else Playwright's own."""
    places = [os.environ.get("LABELTRACE_BROWSER"), *map(shutil.which, _COMMANDS)]
    places += map(os.path.expandvars, _APPLICATIONS)
    if found := next((place for place in places if place and Path(place).is_file()), None):
        return found
    with sync_playwright() as playwright:
        own = playwright.chromium.executable_path
    return own if Path(own).is_file() else None


@contextmanager
def open_browser() -> Iterator[Browser]:
    executable = find_browser()
    if executable is None:
        raise RuntimeError("No Chrome or Chromium was found. `python start.py test` installs one.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable, args=_OFFLINE)
        yield browser
        browser.close()


@contextmanager
def serve_app(command: Sequence[str] = USUAL, folder: Path = ROOT) -> Iterator[str]:
    with start_app(command, folder) as (address, _):
        yield address


@contextmanager
def start_app(
    command: Sequence[str] = USUAL, folder: Path = ROOT, port: int = 0, is_headless: bool = True
) -> Iterator[tuple[str, subprocess.Popen[bytes]]]:
    """Run the app on this port of loopback, or on a free one. Yields its address and process."""
    if not port:
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
    options = ["--server.port", str(port), "--server.headless", str(is_headless)]
    with tempfile.TemporaryFile() as log:
        server = subprocess.Popen([*command, *options], cwd=folder, stdout=log, stderr=log)
        try:
            deadline = time.monotonic() + 90
            while not _is_listening(port):
                if server.poll() is not None or time.monotonic() > deadline:
                    log.seek(0)
                    raise RuntimeError(f"The app did not start:\n{log.read().decode()}")
                time.sleep(0.02)
            yield f"http://localhost:{port}", server
        finally:
            server.kill()
            server.wait()


def _is_listening(port: int) -> bool:
    try:
        socket.create_connection(("localhost", port), timeout=1).close()
    except OSError:
        return False
    return True
