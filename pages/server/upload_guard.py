"""Bounds uploads as they arrive. Streamlit has no setting for this, so it is done in Starlette's
parser, under it."""

from collections.abc import AsyncGenerator
from contextlib import ExitStack
from typing import Any

from starlette.exceptions import HTTPException
from starlette.formparsers import MultiPartParser

from labeltrace.base.errors import InputError
from labeltrace.data import limits
from pages.server.memory import LEDGER

_FRAMING_BYTES = 100_000
_STEP_BYTES = 50_000
_parse = MultiPartParser.parse


def guard_uploads() -> None:
    MultiPartParser.spool_max_size = 0  # or anything over 1 MB of users' data would go to disk
    MultiPartParser.parse = _parse_if_there_is_room  # type: ignore[method-assign, assignment]


async def _parse_if_there_is_room(parser: MultiPartParser) -> Any:
    stated = parser.headers.get("content-length", "")
    try:
        with ExitStack() as held:
            parser.stream = _bounded(parser.stream, int(stated) if stated.isdigit() else 0, held)
            return await _parse(parser)
    except InputError as error:
        raise HTTPException(507, str(error)) from error


async def _bounded(
    chunks: AsyncGenerator[bytes, None], stated: int, held: ExitStack
) -> AsyncGenerator[bytes, None]:
    """Takes room for the stated length at once. A proxy may state none, and then room is taken as
    the chunks arrive."""
    _check_size(stated)
    held.enter_context(LEDGER.holding(stated))
    room, received = stated, 0
    async for chunk in chunks:
        received += len(chunk)
        _check_size(received)
        if received > room:
            more = max(received - room, _STEP_BYTES)
            held.enter_context(LEDGER.holding(more))
            room += more
        yield chunk


def _check_size(size: int) -> None:
    if size > limits.FILE_MB * 2**20 + _FRAMING_BYTES:
        raise HTTPException(413, f"The limit is {limits.FILE_MB} MB.")
