"""The app's entry point: `streamlit run app.py`."""

import sys
from pathlib import Path

import streamlit as st

HERE = Path(__file__).resolve().parent
if (HERE / "core").is_dir() and str(HERE / "core") not in sys.path:
    sys.path.insert(0, str(HERE / "core"))

from labeltrace.base.errors import InputError
from labeltrace.cli.offline import keep_streamlit_offline
from labeltrace.sharing.classroom import is_classroom
from pages.widgets.server.page_work import taking_turns
from pages.widgets.server.set_up import set_up_server
from pages.widgets.server.warm_up import compile_kernels, load_slow_libraries
from pages.widgets.share.opening import arrive, show_complaint
from pages.widgets.text import notice

keep_streamlit_offline()
set_up_server()
# An emoji is drawn by the browser; a Material icon would be fetched from outside.
st.set_page_config(page_title="labeltrace", page_icon="🌳", layout="wide")
st.html(HERE / "pages" / "widgets" / "page.css")
pages = [
    st.Page("pages/views/search_trees.py", title="Search trees", default=True),
    st.Page("pages/views/grade_intervals.py", title="Grade intervals"),
    st.Page("pages/views/lessons.py", title="Lessons"),
    st.Page("pages/views/practice.py", title="Practice"),
    st.Page("pages/views/your_data.py", title="Your data"),
    st.Page("pages/views/experiments.py", title="Experiments"),
]
if is_classroom():
    pages.append(st.Page("pages/views/join.py", title="Join"))
page, complaint = st.navigation(pages), st.container(key="floating")
with taking_turns():
    arrive()
    try:
        page.run()
    except InputError as error:  # such as a server without room for one more model
        notice(str(error))
with complaint:
    show_complaint()
compile_kernels()
load_slow_libraries()
