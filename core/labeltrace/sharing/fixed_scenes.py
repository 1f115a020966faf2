"""A scenario as the scene of a player in which nothing can be edited."""

import json
from dataclasses import replace
from typing import Any

from labeltrace.display.intervals.scene import describe_board
from labeltrace.display.trees.scene import scene_json, scene_options
from labeltrace.scenarios.examples import compare_trees, example_of
from labeltrace.scenarios.grade_scenario import GradeScenario
from labeltrace.scenarios.scenario import Scenario
from labeltrace.scenarios.tree_scenario import TreeScenario


def fixed_scene(
    scenario: Scenario, *, named: bool = False, close_up: bool = False, own_first: bool = False
) -> str:
    if isinstance(scenario, TreeScenario):
        example = example_of(scenario)
        options = replace(scene_options(scenario, example), named=named, close_up=close_up)
        comparison = compare_trees(scenario, example)
        if own_first:
            n_built_in, outcomes = len(scenario.methods), comparison.outcomes
            comparison = replace(comparison, outcomes=outcomes[n_built_in:] + outcomes[:n_built_in])
        return scene_json(comparison, options)
    return json.dumps(board_of(scenario), allow_nan=False)


def board_of(scenario: GradeScenario) -> dict[str, Any]:
    before = scenario.before.compare() if scenario.before else None
    heading = {"title": scenario.title or "How likely each grade is", "lesson": scenario.lesson}
    comparison = scenario.compare(scenario.true_positions)
    board = describe_board(comparison, before, with_point=scenario.with_point, trial=scenario.trial)
    return board | heading | {"pinned": scenario.pinned, "text": scenario.text}
