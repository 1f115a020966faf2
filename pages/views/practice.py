"""The page "Practice": exercises for students, and homework for whoever sets and marks it."""

import streamlit as st

from pages.widgets.practice import being, breaking, marking, worksheets
from pages.widgets.practice.links import from_link
from pages.widgets.share.opening import go_to_opened_view
from pages.widgets.source_box import source_box

ACTIVITIES = {"be": being, "break": breaking, "worksheets": worksheets, "marking": marking}

go_to_opened_view()
from_link("activity", ACTIVITIES)
with st.sidebar:
    titles = {name: module.TITLE for name, module in ACTIVITIES.items()}
    activity = source_box("Activity", titles, "activity")
ACTIVITIES[activity].show()
