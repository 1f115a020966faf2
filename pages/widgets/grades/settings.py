"""β, and a fixed budget of grades."""

from typing import NamedTuple

import streamlit as st

from labeltrace.grades.posteriors.grade_table import GradeTable
from labeltrace.scenarios.grade_scenario import Posteriors, board_methods


class Settings(NamedTuple):
    beta: float
    budget: int | None
    shape: tuple[int, int]
    """The labels and grades for which the budget's slider was drawn."""

    @property
    def methods(self) -> list[str]:
        return board_methods(self.budget)

    def suit(self, table: GradeTable) -> bool:
        return self.budget is None or self.shape == _shape(table)


def restore_settings(saved: Posteriors) -> None:
    state = st.session_state
    state.beta, state.use_budget = float(saved.beta), saved.budget is not None
    state.highest_beta = max(state.beta, 4.0)
    if saved.budget is not None:
        state.budget = saved.budget


def setting_controls(table: GradeTable) -> Settings:
    now = st.session_state.setdefault("beta", 1.0)
    beta = st.slider(
        "β: how much recall matters",
        0.0,
        st.session_state.get("highest_beta", 4.0),
        step=0.1,
        format="%.1f" if abs(now - round(now, 1)) < 1e-9 else "%.2f",
        key="beta",
        help="At 0 only narrow intervals count. The larger β, the more it matters to hold the "
        "true grade.",
        persist_state="session",
    )
    wanted = st.toggle("Fix a budget of grades", key="use_budget", persist_state="session")
    return Settings(beta, _budget(*_shape(table)) if wanted else None, _shape(table))


def _shape(table: GradeTable) -> tuple[int, int]:
    return len(table.labels), len(table.grades)


def _budget(n_labels: int, n_grades: int) -> int:
    fewest, most = n_labels, n_labels * n_grades
    if fewest == most:
        st.caption(f"With one grade on the scale, the budget can only be {fewest}.")
        return fewest
    st.session_state.budget = min(max(st.session_state.get("budget", 2 * fewest), fewest), most)
    return st.slider("Grades in all", fewest, most, key="budget", persist_state="session")
