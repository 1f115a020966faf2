"""The worked trees in `sample_data/trees/`."""

from functools import cache

from labeltrace.base.locations import SAMPLE_DIR
from labeltrace.scenarios.scenario import load_scenario
from labeltrace.scenarios.tree_scenario import TreeScenario

LABEL_PRESETS = ("paper", "greedy_worst", "wider_beam", "exponential", "three_losses")
WORD_PRESETS = ("textbook", "went", "food", "once", "empty", "ngram")
PRESETS = (*LABEL_PRESETS, *WORD_PRESETS)


@cache
def preset(name: str) -> TreeScenario:
    return load_scenario(SAMPLE_DIR / "trees" / f"{name}.json", TreeScenario)


def preset_of(scenario: TreeScenario) -> str:
    """Return the name of the worked tree that a scenario shows, or "" if it is none of them."""
    return next((name for name in PRESETS if _source(preset(name)) == _source(scenario)), "")


def _source(scenario: TreeScenario) -> tuple[object, ...]:
    if words := scenario.words:
        return scenario.title, words.outline, words.recording, words.corpus
    return scenario.title, scenario.tree
