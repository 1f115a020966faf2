"""Refuses requests for other hosts and from other origins, by the rules of Streamlit's settings.

Streamlit would also allow this machine's outside addresses, which it asks a service on the
internet for. This answers first, so that it never asks.
"""

from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from labeltrace.server.settings import Settings

_THIS_MACHINE = ("localhost", "127.0.0.1", "0.0.0.0")


class OriginCheck:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app, self._settings = app, settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or self._is_allowed(scope):
            await self._app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            refusal = PlainTextResponse("This app does not answer that host or origin.", 403)
            await refusal(scope, receive, send)

    def _is_allowed(self, scope: Scope) -> bool:
        if scope["type"] == "websocket" and self._settings.is_classroom:
            return False  # its pages open none, and each would be a Streamlit session
        headers = Headers(scope=scope)
        host, origin = headers.get("host", ""), headers.get("origin")
        try:
            return self._allows_host(host) and self._allows_origin(origin, host)
        except ValueError:  # not an address
            return False

    def _allows_host(self, host: str) -> bool:
        name = _host_name(host)
        patterns = [each.strip().lower().rstrip(".") for each in self._settings.allowed_hosts]
        if not patterns or "*" in patterns or name in patterns:
            return True
        return any(each.startswith("*.") and name.endswith(each[1:]) for each in patterns)

    def _allows_origin(self, origin: str | None, host: str) -> bool:
        allowed = self._settings.allowed_origins
        if origin is None or allowed is None or urlsplit(origin).netloc == host:
            return True
        return _host_name(origin) in (*_THIS_MACHINE, *map(_host_name, allowed))


def _host_name(address: str) -> str:
    """Return the host of an address that may lack its scheme."""
    parts = urlsplit(address if "://" in address else f"//{address}")
    return (parts.hostname or "").rstrip(".")
