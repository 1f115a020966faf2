"""Bounds uploads as they arrive. Streamlit has no setting for this, so it is done in Starlette's
parser, under it."""

from typing import Any

from starlette.exceptions import HTTPException
from starlette.formparsers import MultiPartParser

from labeltrace.base.errors import InputError
from labeltrace.data import limits
from pages.server.memory import LEDGER

_FRAMING_BYTES = 100_000
_parse = MultiPartParser.parse


def guard_uploads() -> None:
    MultiPartParser.spool_max_size = 0  # or anything over 1 MB of users' data would go to disk
    MultiPartParser.parse = _parse_if_there_is_room  # type: ignore[method-assign, assignment]


async def _parse_if_there_is_room(parser: MultiPartParser) -> Any:
    size = parser.headers.get("content-length", "")
    if not size.isdigit():
        raise HTTPException(411, "An upload must state its length.")
    if int(size) > limits.FILE_MB * 2**20 + _FRAMING_BYTES:
        raise HTTPException(413, f"The limit is {limits.FILE_MB} MB.")
    try:
        with LEDGER.holding(int(size)):
            return await _parse(parser)
    except InputError as error:
        raise HTTPException(507, str(error)) from error
