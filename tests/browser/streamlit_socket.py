"""Streamlit's websocket protocol, as its own page speaks it."""

import asyncio
import json
from typing import Any, NamedTuple

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import connect


class Shown(NamedTuple):
    kind: str
    element: Any


class StreamlitSocket:
    """`shown` holds the last run's elements; a control is found by the end of its key or label."""

    def __init__(self, address: str, patience_seconds: float) -> None:
        self._patience_seconds = patience_seconds
        self._address = address.replace("http", "ws", 1) + "/_stcore/stream"
        self.shown: dict[tuple[int, ...], Shown] = {}
        self.faults: list[str] = []
        self.session_id = ""
        self._page = ""
        self._pages: dict[str, str] = {}
        self._lasting: dict[str, WidgetState] = {}
        self._fresh: set[tuple[int, ...]] = set()
        self._cached: dict[str, ForwardMsg] = {}

    async def open(self, page: str = "") -> None:
        self._socket = await connect(
            self._address, max_size=None, compression=None, proxy=None, open_timeout=60
        )
        await self._rerun(page_name=page)

    async def close(self) -> None:
        await self._socket.close()

    async def visit(self, page: str) -> None:
        await self._rerun(page_script_hash=self._pages[page])

    def find(self, name: str) -> Shown | None:
        for each in self.shown.values():
            key, label = getattr(each.element, "id", ""), getattr(each.element, "label", "")
            if key and (key.endswith(f"-{name}") or label.startswith(name)):
                return each
        return None

    def texts(self) -> str:
        return "\n".join(getattr(each.element, "body", "") for each in self.shown.values())

    async def set_state(self, name: str, state: object) -> None:
        """As a component's `setStateValue` does."""
        widget = WidgetState(id=self.control(name).element.id, json_value=json.dumps(state))
        self._lasting[widget.id] = widget
        await self._rerun()

    def control(self, name: str) -> Shown:
        if (found := self.find(name)) is None:
            raise LookupError(f"The page has no {name}. {self.faults}")
        return found

    async def _rerun(self, **fields: Any) -> None:
        fields.setdefault("page_script_hash", self._page)
        states = {"widgets": list(self._lasting.values())}
        request: Any = {"widget_states": states, "cached_message_hashes": self._cached, **fields}
        await self._socket.send(BackMsg(rerun_script=request).SerializeToString())
        async with asyncio.timeout(self._patience_seconds):
            while not self._is_finished(ForwardMsg.FromString(await self._socket.recv(False))):
                pass
        self._cached = dict(list(self._cached.items())[-8:])

    def _is_finished(self, message: ForwardMsg) -> bool:
        place = tuple(message.metadata.delta_path)
        if message.ref_hash:
            message = self._cached[message.ref_hash]
        elif message.metadata.cacheable:
            self._cached[message.hash] = message
        match message.WhichOneof("type"):
            case "new_session":
                self.session_id = message.new_session.initialize.session_id
                self.settings = message.new_session.config
                self._fresh.clear()
            case "navigation":
                self._page = message.navigation.page_script_hash
                self._pages = {
                    p.page_name: p.page_script_hash for p in message.navigation.app_pages
                }
            case "delta" if kind := message.delta.new_element.WhichOneof("type"):
                element = getattr(message.delta.new_element, kind)
                self.shown[place] = Shown(kind, element)
                self._fresh.add(place)
                self.faults += [element.message] if kind == "exception" else []
            case "script_finished" if message.script_finished != message.FINISHED_EARLY_FOR_RERUN:
                self.shown = {at: each for at, each in self.shown.items() if at in self._fresh}
                return True
        return False
