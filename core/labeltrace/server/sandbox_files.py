"""Serves the Python with which a browser runs its user's program. The server runs none of it."""

import asyncio

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from labeltrace.base.errors import InputError
from labeltrace.server import worker
from labeltrace.server.pool import Lane, Pool


class SandboxFiles:
    """The files are packed when the first user presses Run, and then stay in memory."""

    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._files: dict[str, bytes] = {}
        self._packing = asyncio.Lock()

    async def serve(self, request: Request) -> Response:
        try:
            async with self._packing:
                if not self._files:
                    self._files = await self._pool.run(worker.pack_sandbox, lambda: True, [Lane(1)])
        except InputError as error:
            return PlainTextResponse(str(error), 409)
        name = request.path_params["name"]
        if name not in self._files:
            raise HTTPException(404)
        # Every other file has its content's hash in its name.
        caching = "no-store" if name == "settings.json" else "public, max-age=31536000, immutable"
        return Response(
            self._files[name], 200, {"Cache-Control": caching}, "application/octet-stream"
        )
