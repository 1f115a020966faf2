"""The page with the app's address and its QR code, for the projector."""

from collections.abc import Sequence
from urllib.parse import urlsplit

from labeltrace.screens.common.action import Action
from labeltrace.screens.common.controls import Note, Part, Select
from labeltrace.screens.common.screen import Context, Screen, State
from labeltrace.screens.common.view import View
from labeltrace.screens.live.controls import qr_code
from labeltrace.sharing.classroom import is_loopback

_ONLY_HERE = (
    "Only this machine can open this address. Join a network and start without --address, or open "
    "this page through your proxy."
)
_ANYONE = (
    "Anyone on this network can open the app. If phones cannot, a firewall is in the way, or the "
    "network keeps devices apart: see “Classroom” in the manual."
)


class JoinScreen(Screen[State]):
    name, page, title = "join", "join", "App's QR code"
    state_type, can_undo = State, False

    def __init__(self, urls: Sequence[str]) -> None:
        """Take the addresses at which others may reach the app, the likeliest first."""
        self._urls = {url.removesuffix("/"): url.removesuffix("/") for url in urls}

    def start(self, context: Context) -> State:
        return State()

    def act(self, state: State, action: Action, context: Context) -> State:
        return state

    def view(self, state: State, context: Context) -> View:
        url = context.ui.choice("join_address", self._urls, next(iter(self._urls)))
        sidebar: list[Part] = []
        if len(self._urls) > 1:
            label = "This machine has several addresses"
            sidebar.append(Select(label, "join_address", url, self._urls, local=True))
        if is_loopback(urlsplit(url).hostname or ""):
            sidebar.append(Note(_ONLY_HERE, "alert"))
        else:
            sidebar.append(Note(_ANYONE, "caption"))
        if context.live.is_on:
            url += f"/{context.live.code}"
        return View(sidebar, main=[Note(url, "heading", "address"), qr_code(url)])
