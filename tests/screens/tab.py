"""A browser's tab without the browser: it does what `web/shell/` does, through the same JSON."""

import json
from base64 import b64decode, b64encode
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlencode

from labeltrace.screens.dispatch.answer import Host, answer
from labeltrace.screens.dispatch.messages import Request

Json = dict[str, Any]


class Shell:
    """Makes requests and takes in replies. Tabs of one browser share their `work`."""

    def __init__(self, work: dict[str, str] | None = None) -> None:
        self.work = {} if work is None else work
        self.own: dict[str, str] = {}
        self.ui: Json = {"comparing": False, "dialog": "", "choices": {}}
        self.reply: Json = {}
        self.scene: Json = {}
        self._count = 0

    @property
    def storage(self) -> dict[str, str]:
        return self.work | self.own

    @property
    def address(self) -> tuple[str, str]:
        return self.reply["address"]["page"], urlencode(self.reply["address"]["query"])

    def request(self, action: Json) -> Json:
        self._count += 1
        ui = self.ui | {"scene": self.reply.get("scene", "")}
        return {
            "id": str(self._count),
            "screen": self.reply.get("screen", ""),
            "actions": [action],
            "ui": ui,
        }

    def receive(self, reply: Json) -> str:
        """Returns the refusal, if there is one."""
        for key, text in reply["writes"].items():
            store = self.work if key.startswith("work/") else self.own
            if text is None:
                del store[key]
            else:
                store[key] = text
        self.reply, self.ui["choices"] = reply, reply["choices"]
        if not reply["dialog"]:
            self.ui["dialog"] = ""
        if (stage := reply["view"]["stage"]) and stage["scene"]:
            self.scene = json.loads(stage["scene"])
        page, query = self.address
        if reply["address"]["is_remembered"]:
            self.own[f"tab/address/{page}"] = query
        return " ".join(
            [*(each["message"] for each in reply["refusals"].values()), reply["warning"]]
        ).strip()

    def parts(self) -> Iterator[Json]:
        def within(value: Any) -> Iterator[Json]:
            if isinstance(value, dict) and "kind" in value:
                yield value
            if isinstance(value, dict | list):
                for inner in value.values() if isinstance(value, dict) else value:
                    yield from within(inner)

        return within([self.reply["dialog"], self.reply["history"], self.reply["view"]])

    def find(self, label: str) -> Json | None:
        return next(
            (part for part in self.parts() if part.get("label", "").startswith(label)), None
        )

    def control(self, label: str) -> Json:
        if (found := self.find(label)) is None:
            raise LookupError(f"The view has no {label}.")
        return found

    def shows(self, label: str) -> Any:
        """A control's value; of a list, the chosen title."""
        control = self.control(label)
        return (
            dict(control["options"])[control["value"]]
            if control["kind"] == "select"
            else control["value"]
        )

    def upload(self, content: bytes) -> str:
        """Returns the file's id."""
        raise NotImplementedError

    def action_of(self, label: str, value: Any = None) -> Json:
        """A list takes a part of an option's title, an upload takes bytes, files take their
        contents by name, and a button nothing."""
        control = self.control(label)
        if control["kind"] == "button":
            assert control["enabled"], f"{label} is disabled"
            value = control["value"]
        elif control["kind"] == "select":
            value = next(option for option, title in control["options"] if value in title)
        elif control["kind"] == "upload":
            value = b64encode(value).decode()
        elif control["kind"] == "files":
            value = [{"id": self.upload(content), "name": name} for name, content in value.items()]
        if control["local"]:
            self.ui["choices"][control["action"]] = value
            return {"name": "look"}
        return {"name": control["action"], "item": control["item"], "value": value}


class Tab(Shell):
    def __init__(
        self,
        page: str = "",
        query: str = "",
        work: dict[str, str] | None = None,
        host: Host | None = None,
    ) -> None:
        super().__init__(work)
        self.host = host or Host()
        self.refusal = ""
        self.go(page, query)

    def do(self, name: str, value: Any = None, **rest: Any) -> "Tab":
        request = Request.model_validate_json(
            json.dumps(self.request({"name": name, "value": value, **rest}))
        )
        self.refusal = self.receive(json.loads(answer(request, self.storage, self.host).to_json()))
        return self

    def upload(self, content: bytes) -> str:
        assert self.host.memory, "This host is no server."
        return self.host.memory.write_file(content)

    def use(self, label: str, value: Any = None) -> "Tab":
        return self.do(**self.action_of(label, value))

    def go(self, page: str, query: str = "") -> "Tab":
        return self.do("arrive", {"page": page, "query": query})

    def reload(self) -> "Tab":
        address, self.reply = self.address, {}
        self.own = {key: text for key, text in self.own.items() if key.startswith("tab/")}
        self.ui = {"comparing": False, "dialog": "", "choices": {}}
        return self.go(*address)

    def open_dialog(self, name: str) -> "Tab":
        self.ui["dialog"] = name
        return self.do("look")

    def download(self, label: str) -> bytes:
        ((_, content),) = self.use(label).reply["downloads"]
        return b64decode(content)

    @property
    def names(self) -> list[str]:
        """Of all the items in My work."""
        return sorted(json.loads(text)["name"] for text in self.work.values())
