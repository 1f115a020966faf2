"""A made-up logistic chain, for seeing how the searches cope with many labels."""

from collections.abc import Callable

import streamlit as st

from labeltrace.scenarios.tree_scenario import RandomChain, TreeScenario


def deep_controls() -> Callable[[], TreeScenario]:
    if "deep_labels" not in st.session_state:
        restore_deep_chain(RandomChain(n_labels=50, uncertainty=0.3, seed=0))
    size = st.slider("Labels", 7, 100, key="deep_labels", persist_state="session")
    uncertainty = st.slider(
        "Uncertainty",
        0.0,
        1.0,
        step=0.05,
        key="deep_uncertainty",
        help="The less sure its classifiers are, the more nodes an exact search needs.",
        persist_state="session",
    )
    seed = st.number_input("Seed", 0, 999_999, key="deep_seed", persist_state="session")
    chain = RandomChain(n_labels=size, uncertainty=uncertainty, seed=seed)
    return lambda: TreeScenario(random_chain=chain)


def restore_deep_chain(chain: RandomChain) -> None:
    state = st.session_state
    state.deep_labels, state.deep_uncertainty = chain.n_labels, float(chain.uncertainty)
    state.deep_seed = chain.seed
