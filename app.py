"""The app's entry point: `streamlit run app.py`."""

import sys
from pathlib import Path

import streamlit as st

HERE = Path(__file__).resolve().parent
if (HERE / "core").is_dir():
    sys.path.insert(0, str(HERE / "core"))

from labeltrace.server.app import Server
from pages.frame import draw_frame, server_settings

server = Server(server_settings())
app = st.App(
    draw_frame, routes=server.routes, middleware=server.middleware, lifespan=server.lifespan
)
