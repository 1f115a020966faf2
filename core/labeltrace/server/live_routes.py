"""The routes of live classes."""

import asyncio
import signal
import sys
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from labeltrace.server.body_limits import body_of
from labeltrace.server.live_classes import LiveClasses, Update, Vote

LIMITS_MB = {"live/update": 1, "live/vote": 0.001}
_OPEN_FILES = 10_000
Message = TypeVar("Message", bound=BaseModel)


def live_routes(path: str, classes: LiveClasses) -> list[Route]:
    async def update(request: Request) -> Response:
        return JSONResponse(classes.update(await _read(request, Update)))

    async def vote(request: Request) -> Response:
        classes.vote(await _read(request, Vote))
        return Response(status_code=204)

    async def events(request: Request) -> Response:
        headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}  # the second for nginx
        stream = classes.join(request.query_params.get("code", ""))
        return StreamingResponse(stream, 200, headers, "text/event-stream")

    return [
        Route(f"{path}/live/update", update, methods=["POST"]),
        Route(f"{path}/live/vote", vote, methods=["POST"]),
        Route(f"{path}/live/events", events),
    ]


def prepare_for_phones(classes: LiveClasses) -> None:
    """Allow a connection for each phone, and have Ctrl+C end them all."""
    if sys.platform != "win32":
        import resource

        usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)  # 256 on macOS, 1,024 on Linux
        wanted = _OPEN_FILES if most == resource.RLIM_INFINITY else min(_OPEN_FILES, most)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(usual, wanted), most))
    loop = asyncio.get_running_loop()

    def stop_first(handler: Any, *arguments: Any) -> None:
        loop.call_soon_threadsafe(classes.stop)
        handler(*arguments)

    for number in (signal.SIGINT, signal.SIGTERM):
        if callable(handler := signal.getsignal(number)):
            with suppress(ValueError):  # not in the main thread
                signal.signal(number, partial(stop_first, handler))


async def _read(request: Request, shape: type[Message]) -> Message:
    try:
        return shape.model_validate_json(await body_of(request))
    except ValidationError:
        raise HTTPException(400, "This page and the server do not match. Reload it.") from None
