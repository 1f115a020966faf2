"""Bounds the bodies of requests as they arrive: each one, and all of them together."""

import asyncio
from collections.abc import Mapping

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_ALWAYS_WELCOME_BYTES = 200_000
"""An ordinary action is smaller, so it gets through however many uploads are under way."""
_LONGEST_PAUSE_SECONDS = 60


class BodyLimits:
    def __init__(self, app: ASGIApp, limits_mb: Mapping[str, float], total_mb: float) -> None:
        """`limits_mb` is by path. No other path takes a body, so Streamlit's uploader is shut."""
        self._app, self._limits_mb = app, limits_mb
        self._room = total_mb * 1e6

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] in ("GET", "HEAD", "OPTIONS"):
            await self._app(scope, receive, send)
        elif scope["path"] in self._limits_mb:
            await self._pass_on(scope, receive, send, self._limits_mb[scope["path"]])
        else:
            await PlainTextResponse("Nothing can be sent there.", 405)(scope, receive, send)

    async def _pass_on(self, scope: Scope, receive: Receive, send: Send, limit_mb: float) -> None:
        length = Headers(scope=scope).get("content-length", "")
        stated = int(length) if length.isdigit() else 0  # a proxy may state none
        received, is_complete = 0, False

        def check_size(size: int) -> None:
            if size > limit_mb * 1e6:
                raise HTTPException(413, f"That is larger than the limit of {limit_mb:g} MB.")

        async def receive_within_limits() -> Message:
            nonlocal received, is_complete
            if is_complete:
                return await receive()
            check_size(stated)
            try:
                async with asyncio.timeout(_LONGEST_PAUSE_SECONDS):
                    message = await receive()
            except TimeoutError:
                raise HTTPException(408, "That stopped arriving. Try it again.") from None
            size, is_complete = len(message.get("body", b"")), not message.get("more_body")
            received += size
            self._room -= size
            check_size(received)
            if self._room < 0 and received > _ALWAYS_WELCOME_BYTES:
                raise HTTPException(507, "The server is taking in too many files. Try again soon.")
            return message

        try:
            await self._app(scope, receive_within_limits, send)
        finally:
            self._room += received


async def body_of(request: Request) -> bytes:
    try:
        return await request.body()
    except ClientDisconnect:
        raise HTTPException(400, "The request was cut off.") from None
