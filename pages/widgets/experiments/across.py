"""Significance tests over several data sets: the user's own runs, or a paper's table."""

import streamlit as st

from labeltrace.base.errors import InputError
from labeltrace.base.spreadsheet import csv_bytes
from labeltrace.display.studies.significance import pair_table, rank_table, significance_verdict
from labeltrace.display.studies.study_words import SCORES, look_in
from labeltrace.experiments.studies.evaluation import Result, significance_of
from labeltrace.experiments.studies.published import published_results
from pages.widgets.experiments.runs import own_runs
from pages.widgets.source_box import source_box
from pages.widgets.text import notice, plain_table, plain_text

_SOURCES = {
    "published grades": "Published: the interval paper",
    "published chains": "Published: the chain paper",
    "own chains": "My runs on chains",
    "own grades": "My runs on grades",
}
_USUAL = ("independent", "greedy", "beam:2", "epsilon:0.25", "astar:inf", "iblr", "br", "exact")


def show_significance() -> None:
    own = [each for each in ("own chains", "own grades") if len(_names(_own_results(each[4:]))) > 1]
    st.session_state.setdefault("tested", own[0] if own else "published chains")
    with st.sidebar:
        whose, family = source_box("Figures", _SOURCES, "tested").split()
    results = published_results(family) if whose == "published" else _own_results(family)
    names = _names(results)
    if len(names) < 2:
        notice(
            f"A test over data sets needs at least 2, and you have run this experiment on "
            f"{len(names)}. Run it on more, or choose a paper's published figures."
        )
        return

    def title(method: str) -> str:
        return look_in(family, method).title

    with st.sidebar:
        key = f"tested_{whose}_{family}"
        scores = {name: text for name, text in SCORES.items() if name in results[0]}
        scores.pop("expected_f1", None)
        score = source_box("Score", scores, f"{key}_score")
        methods = list(dict.fromkeys(each["method"] for each in results))
        earlier = st.session_state.get(key, _USUAL)
        st.session_state[key] = [each for each in earlier if each in methods]
        chosen = st.multiselect(
            "Methods", methods, format_func=title, key=key, persist_state="session"
        )
    st.sidebar.caption("The more methods are tested, the harder it is to tell any two apart.")
    origin = "The paper's published figures." if whose == "published" else "Your last runs."
    plain_text(f"Data sets: {'; '.join(names)}.", "protocol")
    try:
        tested = significance_of([each for each in results if each["method"] in chosen], score)
    except InputError as error:
        notice(str(error) if chosen else "Choose at least 2 methods.")
        return
    plain_text(f"{origin} {significance_verdict(tested, title)}", "verdict", strong=True)
    left, right = st.columns([1, 3], gap="large")
    with left:
        plain_table(rank_table(tested, title), "ranks")
    with right:
        pairs = pair_table(tested, title)
        plain_table(pairs, "pairs")
        content = csv_bytes([pairs.header, *pairs.rows])
        st.download_button("Download as CSV", content, "pairs.csv", "text/csv", on_click="ignore")


def _names(results: list[Result]) -> list[str]:
    return list(dict.fromkeys(each["dataset"] for each in results))


def _own_results(family: str) -> list[Result]:
    return [
        result
        for (kind, _), (_, outcome) in own_runs().finished.items()
        if kind == family
        for result in outcome.evaluation.results
    ]
