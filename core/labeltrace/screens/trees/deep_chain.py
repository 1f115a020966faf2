"""A made-up logistic chain, for seeing how the searches cope with many labels."""

from labeltrace.scenarios.tree_scenario import (
    DEEP_LABELS,
    MAX_NOISE_PERCENT,
    MAX_SEED,
    RandomChain,
    TreeScenario,
)
from labeltrace.screens.common.action import Action
from labeltrace.screens.common.controls import Number, Part, Slider
from labeltrace.screens.trees.state import TreeState

ACTIONS = ("deep_labels", "deep_uncertainty", "deep_noise", "deep_seed")


def shown(state: TreeState, chain: RandomChain) -> TreeState:
    kept = chain if chain.noise_percent is None else state.deep
    return state.showing(TreeScenario(random_chain=chain), deep=kept)


def act(state: TreeState, action: Action) -> TreeState:
    chain = state.scenario.random_chain or state.deep
    match action.name:
        case "deep_labels":
            return shown(state, chain.but(n_labels=action.read(int)))
        case "deep_uncertainty":
            return shown(state, chain.but(uncertainty=action.read(float)))
        case "deep_noise":
            return shown(state, chain.but(noise_percent=action.read(int)))
        case _:
            return shown(state, chain.but(seed=action.whole_number("The seed", 0, MAX_SEED)))


def controls(chain: RandomChain) -> list[Part]:
    why = "The less sure its classifiers are, the more nodes an exact search needs."
    return [
        Slider("Labels", "deep_labels", chain.n_labels, DEEP_LABELS[0], DEEP_LABELS[-1]),
        Slider("Uncertainty", "deep_uncertainty", chain.uncertainty, 0, 1, 0.05, help=why)
        if chain.noise_percent is None
        else Slider(
            "Label noise", "deep_noise", chain.noise_percent, 0, MAX_NOISE_PERCENT, unit="%"
        ),
        Number("Seed", "deep_seed", chain.seed, 0, MAX_SEED),
    ]
