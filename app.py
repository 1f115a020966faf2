"""The app's entry point: `streamlit run app.py`."""

import sys
from pathlib import Path

import streamlit as st

HERE = Path(__file__).resolve().parent
if (HERE / "core").is_dir() and str(HERE / "core") not in sys.path:
    sys.path.insert(0, str(HERE / "core"))

from labeltrace.base.errors import InputError
from labeltrace.cli.offline import keep_streamlit_offline
from labeltrace.cli.streamlit_parts import check_streamlit_parts

try:
    check_streamlit_parts()  # before the pages import them
except InputError as error:
    st.text(str(error))
    st.stop()

from pages.host.navigation import run_page
from pages.server.set_up import set_up_server

keep_streamlit_offline()
set_up_server()
# An emoji is drawn by the browser; a Material icon would be fetched from outside.
st.set_page_config(page_title="labeltrace", page_icon="🌳", layout="wide")
run_page()
