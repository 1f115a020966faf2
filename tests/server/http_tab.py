"""A tab without a browser, on a real server. Hundreds are cheap."""

import gzip
import json
import secrets
from collections.abc import Iterable
from http.client import HTTPConnection
from typing import Any
from urllib.parse import urlsplit

from tests.screens.tab import Shell


class HttpTab(Shell):
    def __init__(self, address: str, patience_seconds: float = 120) -> None:
        super().__init__()
        self.headers = {"Labeltrace-Tab": secrets.token_hex(16), "Accept-Encoding": "gzip"}
        self.headers["Labeltrace-Root"] = f"{address}/"
        self.faults: list[str] = []
        self.connection = HTTPConnection(urlsplit(address).netloc, timeout=patience_seconds)
        self._path = urlsplit(address).path
        self._since: str | None = None
        self._told: dict[str, str] = {}

    def go(self, page: str = "", query: str = "") -> "HttpTab":
        return self.do("arrive", {"page": page, "query": query})

    def use(self, label: str, value: Any = None) -> "HttpTab":
        return self.do(**self.action_of(label, value))

    def do(self, name: str, value: Any = None, **rest: Any) -> "HttpTab":
        storage, message = self.storage, self.message({"name": name, "value": value, **rest})
        status, body = self.post("actions", json.dumps(message).encode())
        reply = json.loads(body) if status == 200 else {"failure": body.decode()}
        if reply.get("resend"):
            self._since, self._told = None, {}
            return self.do(name, value, **rest)
        self._since, self._told = message["id"], storage
        if fault := reply["failure"] if "failure" in reply else self.receive(reply):
            self.faults.append(fault)
        return self

    def message(self, action: dict[str, Any]) -> dict[str, Any]:
        now, told = self.storage, self._told
        changes = {key: now.get(key) for key in {*now, *told} if now.get(key) != told.get(key)}
        return self.request(action) | {"storage": {"since": self._since, "changes": changes}}

    def upload(self, content: bytes) -> str:
        status, body = self.post("uploads", content)
        assert status == 200, body
        return body.decode()

    def post(self, route: str, body: bytes | Iterable[bytes]) -> tuple[int, bytes]:
        return self.fetch("POST", f"/labeltrace/{route}", body)

    def fetch(self, method: str, path: str, body: Any = None) -> tuple[int, bytes]:
        try:
            self.connection.request(method, self._path + path, body, self.headers)
            response = self.connection.getresponse()
        except ConnectionError:  # the server closes an idle connection
            self.connection.close()
            self.connection.request(method, self._path + path, body, self.headers)
            response = self.connection.getresponse()
        self.response, content = response, response.read()
        is_gzipped = response.getheader("Content-Encoding") == "gzip"
        return response.status, gzip.decompress(content) if is_gzipped else content
