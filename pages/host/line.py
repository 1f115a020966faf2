"""The line to the shell in the browser; `web/hosts/streamlit_shell.js` is its other end."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import count
from typing import Any
from uuid import uuid4

import streamlit as st

from labeltrace.display.assets import STYLE_SHEETS, script, styles
from labeltrace.display.look import Figure
from labeltrace.screens.common.action import Action
from labeltrace.screens.common.screen import Screen
from labeltrace.screens.dispatch.addresses import app_link
from labeltrace.screens.dispatch.answer import Host, answer
from labeltrace.screens.dispatch.connection import Line, Message
from labeltrace.screens.dispatch.messages import Reply
from pages.data.own_data import own_data
from pages.server.addresses import app_urls
from pages.server.sites import sites_at
from pages.server.warm_up import alone_until_warm

_RUNS = count()


@dataclass
class _Session:
    line: Line = field(default_factory=Line)
    answered: str = ""
    reply: str = "null"
    screen: str = ""
    page: str = ""
    charts: Mapping[str, Figure] = field(default_factory=dict)
    is_large: bool = False
    errand: dict[str, Any] | None = None


def open_line(page: str, screens: Sequence[Screen[Any]]) -> Mapping[str, Figure]:
    """Answers the latest request, if it is new and from this page. Returns the charts to draw."""
    session, component = _session(), st.components.v2.component
    slot = script("hosts/streamlit_slot.js")
    carrier = component("labeltrace_carrier", js=slot)
    sent = carrier(key="carrier", on_request_change=lambda: None).get("request")
    with st.container(key="busy"):
        if not sent:  # once the shell runs it stays, and its script need not be sent again
            shell = component("labeltrace_shell", js=script("hosts/streamlit_shell.js"))
            shell(key="shell", data=_settings(tuple(screen.page for screen in screens)))
        if (
            isinstance(sent, dict)
            and sent.get("id") != session.answered
            and sent.get("page") == page
        ):
            _answer(sent, session, screens)

    # Every run signals, since it may be one that follows a link or the browser's Back.
    signal = json.dumps({"run": next(_RUNS), "page": page, "errand": session.errand})
    # Bytes pass through Streamlit untouched; a dict would be walked and encoded on every run.
    component("labeltrace_main", js=slot)(
        key="main", data=f'{signal[:-1]},"reply":{session.reply}}}'.encode()
    )
    with st.sidebar:
        component("labeltrace_sidebar", js=slot)(key="sidebar")
    return session.charts if session.page == page else {}


def shown_screen() -> str:
    return _session().screen


def is_screen_large() -> bool:
    return _session().is_large


def browser_storage() -> dict[str, str]:
    return dict(_session().line.storage or {})


def send(action: Action) -> None:
    """For the callback of a Streamlit button: the browser then asks for this, like any action."""
    _session().errand = {"id": uuid4().hex, "action": action.model_dump(exclude={"screen"})}


def _session() -> _Session:
    session: _Session = st.session_state.setdefault("line", _Session())
    return session


def _answer(sent: dict[str, Any], session: _Session, screens: Sequence[Screen[Any]]) -> None:
    def respond(message: Message, storage: dict[str, str]) -> Reply:
        url = app_urls(message.page)[0]
        with alone_until_warm():
            host = Host(screens, partial(app_link, url), None, lambda _: own_data(), sites_at(url))
            return answer(message, storage, host)

    session.reply, reply = session.line.answer(sent, respond)
    if reply:
        session.screen, session.page = reply.screen, reply.address.page
        session.charts, session.is_large = reply.view.charts, sent.get("is_large") is True
    session.answered, session.errand = str(sent.get("id")), None


@cache
def _settings(pages: tuple[str, ...]) -> bytes:
    sheets = {name: styles(*files) for name, files in STYLE_SHEETS.items()}
    return json.dumps({"pages": pages, "styles": sheets}).encode()
