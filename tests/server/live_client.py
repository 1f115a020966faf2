"""A lecturer and phones without browsers, on a real server. They do what `web/live/` does."""

import asyncio
import json
import secrets
from typing import Any
from urllib.parse import urlsplit

from tests.server.http_tab import HttpTab


class HttpLecturer(HttpTab):
    def start_class(self) -> str:
        """Returns its code."""
        self.use("Start a live class")
        self.broadcast()
        return str(self.reply["live"]["code"])

    def step_to(self, step: int) -> None:
        self.ui["place"] = {"step": step}
        self.do("look")
        self.broadcast()

    def broadcast(self, **changes: Any) -> Any:
        """Returns the counts, or the status and the reason of a refusal."""
        update = {
            name: self.reply["live"][name] for name in ("secret", "view", "view_id", "ballot")
        }
        update |= {"place": self.ui.get("place", {}), **changes}
        status, body = self.post("live/update", json.dumps(update).encode())
        return json.loads(body) if status == 200 else (status, body.decode())


class HttpPhone:
    """It speaks HTTP/1.0 by hand, so that hundreds of them cost little processor time."""

    def __init__(self, address: str, code: str) -> None:
        self._url, self._code, self._token = urlsplit(address), code, secrets.token_hex(16)

    async def join(self) -> int:
        status, self._events, self._stream = await self._ask(f"GET events?code={self._code}")
        return status

    async def next_event(self) -> dict[str, Any]:
        return dict(json.loads((await self._events.readuntil(b"\n\n")).removeprefix(b"data:")))

    async def vote(self, ballot: int, *answers: int) -> int:
        vote = {"code": self._code, "phone": self._token, "ballot": ballot, "answers": answers}
        status, _, writer = await self._ask("POST vote", json.dumps(vote))
        writer.close()
        return status

    def leave(self) -> None:
        self._stream.close()

    async def _ask(
        self, request: str, body: str = ""
    ) -> tuple[int, asyncio.StreamReader, asyncio.StreamWriter]:
        method, route = request.split()
        reader, writer = await asyncio.open_connection("127.0.0.1", self._url.port, limit=2**21)
        line = f"{method} {self._url.path}/labeltrace/live/{route} HTTP/1.0"
        headers = f"Host: {self._url.netloc}\r\nContent-Length: {len(body)}"
        writer.write(f"{line}\r\n{headers}\r\n\r\n{body}".encode())
        head = await reader.readuntil(b"\r\n\r\n")
        return int(head.split()[1]), reader, writer
