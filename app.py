"""The app's entry point: `streamlit run app.py`."""

import os
import sys
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from threading import Thread

import streamlit as st

HERE = Path(__file__).resolve().parent
if (HERE / "core").is_dir():
    sys.path.insert(0, str(HERE / "core"))

from labeltrace.server.app import Server
from labeltrace.server.settings import Settings
from labeltrace.sharing.classroom import EVERY_INTERFACE, MODEL_VARIABLE, is_classroom, with_host
from pages.frame import draw_frame


def server_settings() -> Settings:
    """Return what our own routes need of Streamlit's settings."""
    origins = [*st.get_option("server.corsAllowedOrigins"), st.get_option("browser.serverAddress")]
    return Settings(
        is_classroom=is_classroom(),
        address=st.get_option("server.address"),
        base_path=st.get_option("server.baseUrlPath"),
        allowed_hosts=st.get_option("server.allowedHosts"),
        allowed_origins=origins if st.get_option("server.enableCORS") else None,
        model=os.environ.get(MODEL_VARIABLE, ""),
    )


def open_browser() -> None:
    """Open the app in a browser, which Streamlit does for a script but not for an `st.App`."""
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    url = f"{scheme}://localhost:{st.get_option('server.port')}{settings.prefix}"
    if settings.address and settings.address not in (EVERY_INTERFACE, "::"):
        url = with_host(url, settings.address)
    Thread(target=webbrowser.open, args=(url,), daemon=True).start()


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    async with server.running():
        if not st.get_option("server.headless"):
            open_browser()
        yield


settings = server_settings()
server = Server(settings)
app = st.App(draw_frame, routes=server.routes, middleware=server.middleware, lifespan=lifespan)
