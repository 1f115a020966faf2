"""The line to the shell in the browser; `player/hosts/streamlit_shell.js` is its other end.

The session holds only copies: of the browser's storage, so that a request need not repeat it, and
of the last reply. If they are lost, the browser sends everything again.
"""

import json
import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import count
from typing import Any
from uuid import uuid4

import streamlit as st
from pydantic import BaseModel

from labeltrace.base.errors import InputError
from labeltrace.display.assets import STYLE_SHEETS, script, styles
from labeltrace.display.look import Figure
from labeltrace.screens.common.action import Action
from labeltrace.screens.common.screen import Screen
from labeltrace.screens.desk.desk import Host, answer
from labeltrace.screens.desk.messages import Request
from pages.data.own_data import own_data
from pages.server.addresses import app_urls
from pages.server.warm_up import alone_until_warm

_MOST_STORED_CHARACTERS = 20_000_000
"""Twice what a browser's two stores hold."""
_RUNS = count()


class _Changes(BaseModel):
    is_whole: bool
    changes: dict[str, str | None]


class _Message(Request):
    page: str
    storage: _Changes
    is_large: bool = False


@dataclass
class _Line:
    storage: dict[str, str] | None = None
    answered: str = ""
    reply: str = "null"
    screen: str = ""
    page: str = ""
    charts: Mapping[str, Figure] = field(default_factory=dict)
    is_large: bool = False
    errand: dict[str, Any] | None = None


def open_line(page: str, screens: Sequence[Screen[Any]]) -> Mapping[str, Figure]:
    """Answers the latest request, if it is new and from this page. Returns the charts to draw."""
    line, component = _line(), st.components.v2.component
    slot = script("hosts/streamlit_slot.js")
    carrier = component("labeltrace_carrier", js=slot)
    sent = carrier(key="carrier", on_request_change=lambda: None).get("request")
    with st.container(key="busy"):
        if not sent:  # once the shell runs it stays, and its script need not be sent again
            shell = component("labeltrace_shell", js=script("hosts/streamlit_shell.js"))
            shell(key="shell", data=_settings(tuple(screen.page for screen in screens)))
        if isinstance(sent, dict) and sent.get("id") != line.answered and sent.get("page") == page:
            _answer(sent, line, screens)

    # Every run signals, since it may be one that follows a link or the browser's Back.
    signal = json.dumps({"run": next(_RUNS), "page": page, "errand": line.errand})
    # Bytes pass through Streamlit untouched; a dict would be walked and encoded on every run.
    component("labeltrace_main", js=slot)(
        key="main", data=f'{signal[:-1]},"reply":{line.reply}}}'.encode()
    )
    with st.sidebar:
        component("labeltrace_sidebar", js=slot)(key="sidebar")
    return line.charts if line.page == page else {}


def shown_screen() -> str:
    return _line().screen


def is_screen_large() -> bool:
    return _line().is_large


def browser_storage() -> dict[str, str]:
    return dict(_line().storage or {})


def send(action: Action) -> None:
    """For the callback of a Streamlit button: the browser then asks for this, like any action."""
    _line().errand = {"id": uuid4().hex, "action": action.model_dump(exclude={"screen"})}


def _line() -> _Line:
    line: _Line = st.session_state.setdefault("line", _Line())
    return line


def _answer(sent: dict[str, Any], line: _Line, screens: Sequence[Screen[Any]]) -> None:
    mishap = {"id": sent.get("id"), "resend": False, "failure": ""}
    try:
        message = _Message.model_validate(sent)
        if line.storage is None and not message.storage.is_whole:
            line.reply = json.dumps(mishap | {"resend": True})
        else:
            line.storage, line.is_large = _updated(line.storage, message.storage), message.is_large
            with alone_until_warm():
                reply = answer(
                    message, line.storage, Host(screens, app_urls(message.page)[0], own_data())
                )
            line.reply, line.charts = reply.to_json(), reply.view.charts
            line.screen, line.page = reply.screen, reply.address.page
    except InputError as error:
        line.reply = json.dumps(mishap | {"failure": str(error)})
    except Exception as error:  # the page must go on working; Streamlit's own signals pass by
        logging.getLogger(__name__).exception("A request failed")
        failure = f"labeltrace failed at that ({type(error).__name__}), and changed nothing."
        line.reply = json.dumps(mishap | {"failure": failure})
    line.answered, line.errand = str(sent.get("id")), None


def _updated(storage: dict[str, str] | None, sent: _Changes) -> dict[str, str]:
    merged = sent.changes if sent.is_whole else {**(storage or {}), **sent.changes}
    kept = {key: text for key, text in merged.items() if text is not None}
    if sum(map(len, kept.values())) > _MOST_STORED_CHARACTERS:
        raise InputError("This tab holds more work than the app can take. Reload it.")
    return kept


@cache
def _settings(pages: tuple[str, ...]) -> bytes:
    sheets = {name: styles(*files) for name, files in STYLE_SHEETS.items()}
    return json.dumps({"pages": pages, "styles": sheets}).encode()
