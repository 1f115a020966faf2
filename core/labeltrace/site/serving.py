"""A file server for a preview, on this machine alone."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any


class QuietHandler(SimpleHTTPRequestHandler):
    # Python would ask Windows' registry, which may call a script plain text.
    def guess_type(self, path: Any) -> str:
        return "text/javascript" if str(path).endswith(".js") else super().guess_type(path)

    def log_message(self, format: str, *args: Any) -> None:
        pass


def preview_server(folder: Path, port: int) -> ThreadingHTTPServer:
    return ThreadingHTTPServer(("localhost", port), partial(QuietHandler, directory=str(folder)))
