"""A tab without a browser: it speaks Streamlit's websocket protocol, so a hundred are cheap."""

import asyncio
import json
from typing import Any, NamedTuple

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import connect

_SECONDS_TO_ANSWER = 60


class Shown(NamedTuple):
    kind: str
    element: Any
    fragment: str


class SocketTab:
    """`shown` holds the last run's elements; a control is found by the end of its key or label."""

    def __init__(self, address: str) -> None:
        self._address = address.replace("http", "ws", 1) + "/_stcore/stream"
        self.shown: dict[tuple[int, ...], Shown] = {}
        self.faults: list[str] = []
        self.session_id = ""
        self._page = ""
        self._pages: dict[str, str] = {}
        self._lasting: dict[str, WidgetState] = {}
        self._fresh: set[tuple[int, ...]] = set()
        self._fragments: list[str] = []
        self._cached: dict[str, ForwardMsg] = {}

    async def open(self, page: str = "", query: str = "") -> None:
        self._socket = await connect(
            self._address, max_size=None, compression=None, proxy=None, open_timeout=60
        )
        await self._rerun(page_name=page, query_string=query)

    async def close(self) -> None:
        await self._socket.close()

    async def visit(self, page: str) -> None:
        self._lasting.clear()
        await self._rerun(page_script_hash=self._pages[page])

    def find(self, name: str) -> Shown | None:
        for each in self.shown.values():
            key, label = getattr(each.element, "id", ""), getattr(each.element, "label", "")
            if key and (key.endswith(f"-{name}") or label.startswith(name)):
                return each
        return None

    def texts(self) -> str:
        return "\n".join(getattr(each.element, "body", "") for each in self.shown.values())

    def scene(self) -> dict[str, Any]:
        player = next(
            e for _, e, _ in self.shown.values() if getattr(e, "id", "").endswith("_player")
        )
        return dict(json.loads(player.bytes)["scene"])

    async def change(self, name: str, **value: Any) -> None:
        """`value` is one field of a WidgetState."""
        _, element, fragment = self._control(name)
        await self._rerun(WidgetState(id=element.id, **value), fragment_id=fragment)

    async def choose(self, name: str, option: str) -> None:
        options = self._control(name).element.options
        await self.change(name, string_value=next(each for each in options if option in each))

    async def click(self, name: str) -> None:
        await self.change(name, trigger_value=True)

    async def send(self, name: str, event: str, value: object) -> None:
        """As a component's `setTriggerValue` does."""
        _, element, fragment = self._control(name)
        events = json.dumps([{"event": event, "value": value}])
        key = f"$$STREAMLIT_INTERNAL_KEY_{element.id}__events"
        await self._rerun(WidgetState(id=key, json_trigger_value=events), fragment_id=fragment)

    async def scroll(self, name: str, *, reached: bool) -> None:
        state = WidgetState(
            id=self._control(name).element.id, json_value=json.dumps({"reached": reached})
        )
        self._lasting[state.id] = state
        await self._rerun(fragment_id=self._control(name).fragment)

    async def poll(self, name: str) -> None:
        """Rerun the fragment around a control, as its timer does."""
        await self._rerun(fragment_id=self._control(name).fragment, is_auto_rerun=True)

    def _control(self, name: str) -> Shown:
        if (found := self.find(name)) is None:
            raise LookupError(f"The page has no {name}. {self.faults}")
        return found

    async def _rerun(self, *changed: WidgetState, **fields: Any) -> None:
        fields.setdefault("page_script_hash", self._page)
        states = {"widgets": [*self._lasting.values(), *changed]}
        request: Any = {"widget_states": states, "cached_message_hashes": self._cached, **fields}
        await self._socket.send(BackMsg(rerun_script=request).SerializeToString())
        async with asyncio.timeout(_SECONDS_TO_ANSWER):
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
                self._fragments = list(message.metadata.run.fragment_ids)
            case "navigation":
                self._page = message.navigation.page_script_hash
                self._pages = {
                    p.page_name: p.page_script_hash for p in message.navigation.app_pages
                }
            case "delta" if kind := message.delta.new_element.WhichOneof("type"):
                element = getattr(message.delta.new_element, kind)
                self.shown[place] = Shown(kind, element, message.delta.fragment_id)
                self._fresh.add(place)
                self.faults += [element.message] if kind == "exception" else []
            case "script_finished" if message.script_finished != message.FINISHED_EARLY_FOR_RERUN:
                self.shown = {
                    at: each
                    for at, each in self.shown.items()
                    if at in self._fresh
                    or (self._fragments and each.fragment not in self._fragments)
                }
                return True
        return False
