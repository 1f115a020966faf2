"""The worked trees in `sample_data/trees/`."""

from functools import cache

from labeltrace.base.locations import SAMPLE_DIR
from labeltrace.chains.scenario import Scenario, load_scenario
from labeltrace.display.trees.scene import Staging
from pages.widgets.trees.example import Example

PRESETS = ("paper", "greedy_worst", "wider_beam", "exponential")


@cache
def preset(name: str) -> Scenario:
    return load_scenario(SAMPLE_DIR / "trees" / f"{name}.json")


def preset_example(name: str) -> Example:
    scenario = preset(name)
    return Example(name, scenario.tree, Staging(scenario.title, scenario.lesson, editable=True))
