"""The worked trees in `sample_data/trees/`."""

from functools import cache

from labeltrace.base.locations import SAMPLE_DIR
from labeltrace.scenarios.scenario import load_scenario
from labeltrace.scenarios.tree_scenario import TreeScenario

PRESETS = ("paper", "greedy_worst", "wider_beam", "exponential", "three_losses")


@cache
def preset(name: str) -> TreeScenario:
    return load_scenario(SAMPLE_DIR / "trees" / f"{name}.json", TreeScenario)


def preset_of(scenario: TreeScenario) -> str:
    """Return the name of the worked tree that a scenario shows, or "" if it is none of them."""
    same = (
        name
        for name in PRESETS
        if (preset(name).title, preset(name).tree) == (scenario.title, scenario.tree)
    )
    return next(same, "")
