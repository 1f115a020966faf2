"""The routes and middleware that `app.py` hands to Streamlit. This is the main process.

It only moves bytes: workers parse the requests and do all the work.
"""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route

from labeltrace.base.errors import InputError
from labeltrace.chains.batch.precompile import start_compiling
from labeltrace.screens.pages import CLASSROOM_PAGES
from labeltrace.server import worker
from labeltrace.server.body_limits import BodyLimits, body_of
from labeltrace.server.jobs import Jobs
from labeltrace.server.live_classes import LiveClasses
from labeltrace.server.live_routes import LIMITS_MB, live_routes, prepare_for_phones
from labeltrace.server.main_process import serve_to_workers
from labeltrace.server.model_process import ModelProcess
from labeltrace.server.origins import OriginCheck
from labeltrace.server.page import OUR_PATH, code_page, light_page, phone_page
from labeltrace.server.pool import Lane, Pool, UnwantedError
from labeltrace.server.presence import Presence
from labeltrace.server.sandbox_files import SandboxFiles
from labeltrace.server.settings import Settings, Visitor
from labeltrace.server.store import Store
from labeltrace.server.web_files import gzip_response, web_file
from labeltrace.sharing.class_codes import is_code

_REQUEST_MB = 40
"""Enough for all of a browser's storage, and a file of My work."""
_FIRST_PAGE_SECONDS, _SWEEP_SECONDS = 5, 10
_STORAGE_COPY = "storage"


class Server:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._store = Store(settings.store_mb)
        self._presence = Presence(self._store, silent_hours=0.5 if settings.is_classroom else 12)
        self._pool = Pool(settings.quick_workers, settings.worker_mb)
        self._classes = LiveClasses()
        self._ours = settings.prefix + OUR_PATH

    @property
    def routes(self) -> list[Route]:
        routes = [
            Route(f"{self._ours}/actions", self._answer, methods=["POST"]),
            Route(f"{self._ours}/uploads", self._upload, methods=["POST"]),
            Route(f"{self._ours}/tab", self._note_presence, methods=["POST"]),
            Route(f"{self._ours}/files/{{version}}/{{name:path}}", web_file),
            Route(f"{self._ours}/python/{{name:path}}", SandboxFiles(self._pool).serve),
        ]
        if self._settings.is_classroom:
            routes += live_routes(self._ours, self._classes)
            prefix = self._settings.prefix
            paths = {prefix, prefix + "{page}", prefix + "{page}/", prefix.rstrip("/") or "/"}
            routes += [Route(path, self._light_page) for path in sorted(paths)]
        return routes

    @property
    def middleware(self) -> list[Middleware]:
        limits_mb = {"actions": _REQUEST_MB, "uploads": self._settings.file_mb, "tab": 0.001}
        limits_mb |= LIMITS_MB
        by_path = {f"{self._ours}/{name}": limit for name, limit in limits_mb.items()}
        return [
            Middleware(OriginCheck, self._settings),
            Middleware(BodyLimits, by_path, self._settings.store_mb / 4),
        ]

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Keep the workers and the background tasks going."""
        jobs, models = Jobs(self._pool, self._presence), ModelProcess()
        address = serve_to_workers(self._store, jobs, self._classes, models)
        self._classes.open()
        if self._settings.is_classroom:
            prepare_for_phones(self._classes)
        self._pool.open(partial(worker.set_up, self._settings, address))
        background = [asyncio.create_task(work) for work in (self._prepare(), self._sweep())]
        try:
            yield
        finally:
            for task in background:
                task.cancel()
            models.close()
            await self._pool.close()

    async def _prepare(self) -> None:
        """Do ahead what the first users would wait for."""
        if self._settings.is_classroom:
            await self._pool.run(worker.train_samples, lambda: True, [Lane(1)])
        await asyncio.sleep(_FIRST_PAGE_SECONDS)
        compilers = await asyncio.to_thread(start_compiling)
        while any(process.poll() is None for process in compilers):
            await asyncio.sleep(1)

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            self._presence.forget_those_gone()
            self._classes.tidy()
            if self._store.has_forgotten_files:
                self._store.has_forgotten_files = False
                self._pool.replace_workers()

    async def _answer(self, request: Request) -> Response:
        tab, body = self._tab_of(request), await body_of(request)
        root = request.headers.get("labeltrace-root", str(request.base_url))
        visitor = Visitor(tab, root, self._settings.is_private(request.url.netloc))
        work = partial(worker.answer, visitor, body, self._store.get(tab, _STORAGE_COPY))
        disconnection = asyncio.ensure_future(request.receive())
        try:
            reply, stored = await self._pool.run(work, lambda: not disconnection.done())
            if not disconnection.done():
                self._store.put(tab, _STORAGE_COPY, stored)
        except UnwantedError:
            return Response(status_code=204)
        except InputError as error:
            return PlainTextResponse(str(error), 507)
        finally:
            disconnection.cancel()
        return gzip_response(request, reply, "application/json", "no-store")

    async def _upload(self, request: Request) -> Response:
        tab, body = self._tab_of(request), await body_of(request)
        try:
            return PlainTextResponse(await asyncio.to_thread(self._store.write_file, tab, body))
        except InputError as error:
            return PlainTextResponse(str(error), 507)

    async def _note_presence(self, request: Request) -> Response:
        tab, news = self._tab_of(request), await body_of(request)
        if news == b"forget":
            self._presence.forget(tab)
        else:
            self._presence.see(tab, is_closing=news == b"closing")
        return Response(status_code=204)

    async def _light_page(self, request: Request) -> Response:
        page = request.path_params.get("page", "")
        typed = request.query_params.get("code", "").replace(" ", "").upper()
        if page == "class" and is_code(typed):
            return RedirectResponse(self._settings.prefix + typed)
        if page in CLASSROOM_PAGES:
            text = light_page()
        elif is_code(page):
            text = phone_page()
        else:  # "class", or a mistyped code
            return HTMLResponse(
                code_page(is_mistyped=page != "class" or bool(typed), prefix=self._settings.prefix)
            )
        path = self._settings.prefix + page
        if request.scope["path"] != path:
            return RedirectResponse(f"{path}?{request.url.query}".removesuffix("?"))
        return HTMLResponse(text, headers={"Cache-Control": "no-cache"})

    def _tab_of(self, request: Request) -> str:
        """Return the asking tab's token. No form or link on another site can send this header."""
        tab = request.headers.get("labeltrace-tab", "")
        if not re.fullmatch("[0-9a-f]{32}", tab):
            raise HTTPException(400, "The request names no tab.")
        self._presence.see(tab)
        return tab
