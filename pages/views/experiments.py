"""The page "Experiments": the searches over whole data sets, beside the published figures."""

import streamlit as st

from pages.widgets.server.warm_up import compile_kernels, load_slow_libraries
from pages.widgets.source_box import source_box

EXPERIMENTS = {
    "chains": "Tree searches: loss and cost",
    "noise": "Tree searches under noise",
    "grades": "Interval searches",
    "across": "Tests over data sets",
}

with st.sidebar:
    experiment = source_box("Experiment", EXPERIMENTS, "experiment")
compile_kernels()
with st.container(key="busy"), st.spinner("Loading…"):
    load_slow_libraries()
    from pages.widgets.experiments.across import show_significance
    from pages.widgets.experiments.study import show_study

if experiment == "across":
    show_significance()
else:
    show_study(experiment)
