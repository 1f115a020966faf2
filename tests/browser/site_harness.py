"""Builds a static site, and serves it as a poor host would. The benchmarks use this too."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path
from threading import Event, Thread
from typing import Any

from labeltrace.site.serving import QuietHandler
from tests.browser.harness import ROOT

OWN_LESSON = ROOT / "tests" / "frozen" / "lesson-1.json"


def build_site(destination: Path, *options: str | Path) -> None:
    command = [sys.executable, "-m", "labeltrace", "site", destination, *options]
    subprocess.run(command, cwd=ROOT / "core", check=True)


class FileHost(ThreadingHTTPServer):
    """It calls all but HTML and scripts plain text. Paths under /protected need a cookie."""

    def __init__(self, folder: Path) -> None:
        super().__init__(("localhost", 0), partial(_Handler, directory=str(folder)))
        self.address = f"http://localhost:{self.server_port}"
        self.requests: list[str] = []
        """The path of each request."""
        self.headers: dict[str, str] = {}
        """Sent with every reply."""
        self.withheld: str | None = None
        """A file with this in its path gets a sign-in page in its place."""
        self.is_down = False
        self.python_may_load = Event()
        self.python_may_load.set()


class _Handler(QuietHandler):
    server: FileHost

    def do_GET(self) -> None:
        self.server.requests.append(self.path)
        if self.path.startswith("/protected") and "session=1" not in self.headers.get("Cookie", ""):
            self.send_error(403)
            return
        if "packages" in self.path:
            self.server.python_may_load.wait()
        if self.server.withheld and self.server.withheld in self.path:
            self.path = "/"
        if not self.server.is_down:
            with suppress(ConnectionError):
                super().do_GET()

    def end_headers(self) -> None:
        for name, value in self.server.headers.items():
            self.send_header(name, value)
        super().end_headers()

    def guess_type(self, path: Any) -> str:
        is_known = str(path).endswith((".html", ".js"))
        return super().guess_type(path) if is_known else "text/plain"


@contextmanager
def serve_folder(folder: Path) -> Iterator[FileHost]:
    with FileHost(folder) as host:
        Thread(target=host.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield host
        finally:
            host.python_may_load.set()
            host.shutdown()
