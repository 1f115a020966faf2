"""Single rows of a finished experiment. A click opens one on its own page."""

import streamlit as st

from labeltrace.base.errors import InputError
from labeltrace.base.phrases import counted
from labeltrace.display.intervals.interval_words import amounts
from labeltrace.display.studies.study_words import look_in, written
from labeltrace.display.trees.numbers import show_pair
from labeltrace.experiments.studies.chain_outcome import ChainOutcome
from labeltrace.experiments.studies.finding import Find, Reason, find_rows
from labeltrace.scenarios.study_rows import replay_of
from pages.widgets.experiments.runs import Outcome
from pages.widgets.share.opening import go_to_opened_view, open_view
from pages.widgets.source_box import source_box
from pages.widgets.text import notice

_AT_ONCE = 8
_BASELINES = ("independent", "iblr")


def show_rows(outcome: Outcome) -> None:
    study, kind = outcome.study, outcome.study.kind
    titles = {m: look_in(kind, m).title for m in study.methods if m not in _BASELINES}
    if not titles:
        st.write("None of these methods searches, so there is nothing to replay.")
        return
    if kind == "grades":
        st.session_state.setdefault("grades_replayed", "greedy")
    reason: Reason = "costly" if kind == "noise" else "missed"
    level = None
    with st.container(horizontal=True, vertical_alignment="bottom", width=760):
        method = source_box("Method", titles, f"{kind}_replayed")
        if kind == "chains":
            reasons = {"missed": "where it missed the optimum", "costly": "that cost it most nodes"}
            reason = "missed" if source_box("Rows", reasons, "reason") == "missed" else "costly"
        elif isinstance(outcome, ChainOutcome):
            levels = {each: f"{100 * each:g}%" for each in reversed(outcome.study.levels)}
            level = float(source_box("Noise", levels, "replayed_noise"))
    key = f"listed_{kind}_{method}_{reason}"
    most = st.session_state.get(key, _AT_ONCE)
    finds, count = find_rows(outcome, method, reason, level, most)
    st.text(_heading(titles[method], reason, count))
    if method == "exact" and reason == "costly":
        st.caption("The replay cuts with a tighter, slower bound, so it may take fewer nodes.")
    with st.container(key="finds", gap="xxsmall"):
        clicked = [each for each in finds if st.button(_caption(outcome, each, reason))]
    if count > most:
        st.button("Show more", on_click=st.session_state.update, args=({key: most + _AT_ONCE},))
    try:
        for each in clicked:
            open_view(replay_of(outcome, each.spot, method, missed=reason == "missed"))
    except InputError as error:
        notice(str(error))
    go_to_opened_view()


def _heading(title: str, reason: Reason, count: int) -> str:
    if reason == "costly":
        return f"The rows that cost {title} most. Click one to watch its search."
    if not count:
        return f"{title} found the optimum on every row."
    return f"{title} missed on {counted(count, 'row')}; the worst come first. Click one to see why."


def _caption(outcome: Outcome, find: Find, reason: Reason) -> str:
    """Markdown, so nothing in it may come from a user."""
    fold = find.spot.fold
    start = f"▶ **Row {find.spot.row}**"
    if reason == "costly":
        mean = written("explored", find.against)
        spent = ", and it was cut short" * find.budget_reached
        return f"{start}: {find.value:,.0f} nodes, against a mean of {mean}{spent}"
    if isinstance(outcome, ChainOutcome):
        own, best = show_pair(find.value, find.against)
        return f"{start}: its answer has probability {own}, and the best has {best}"
    own, best = amounts(find.value, find.against)
    draw = f" in draw {fold.variant + 1:g}" * (outcome.study.draws > 1)
    return f"{start}{draw}: expected F₁ {own}, where {best} was possible"
