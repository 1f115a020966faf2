"""A tab without a browser, on a real server. A hundred are cheap."""

import json
from typing import Any

from tests.browser.streamlit_socket import StreamlitSocket
from tests.screens.tab import Shell


class SocketTab(Shell):
    def __init__(self, address: str, patience_seconds: float = 60) -> None:
        super().__init__()
        self.socket = StreamlitSocket(address, patience_seconds)
        self._told: dict[str, str] | None = None

    @property
    def faults(self) -> list[str]:
        return self.socket.faults

    async def open(self, page: str = "", query: str = "") -> None:
        await self.socket.open(page)
        await self.do("arrive", {"page": page, "query": query})

    async def visit(self, title: str) -> None:
        await self.socket.visit(title)
        await self.do("arrive", {"page": self._signal["page"], "query": ""})

    async def close(self) -> None:
        await self.socket.close()

    async def use(self, label: str, value: Any = None) -> None:
        await self.do(**self.action_of(label, value))

    async def do(self, name: str, value: Any = None, **rest: Any) -> None:
        storage, told = self.storage, self._told or {}
        changes = {
            key: storage.get(key) for key in {*storage, *told} if storage.get(key) != told.get(key)
        }
        request = self.request({"name": name, "value": value, **rest}) | {
            "page": self._signal["page"],
            "storage": {"is_whole": self._told is None, "changes": changes},
        }
        await self.socket.set_state("carrier", {"request": request})
        self._told, reply = storage, self._signal["reply"]
        if fault := reply["failure"] if "failure" in reply else self.hear(reply):
            self.faults.append(fault)

    @property
    def _signal(self) -> dict[str, Any]:
        return dict(json.loads(self.socket.control("main").element.bytes))
