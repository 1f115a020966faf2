"""From a scenario to its tree, and to what the players show."""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from labeltrace.base.errors import InputError
from labeltrace.base.files import checked_shape
from labeltrace.chains.node import Prefix
from labeltrace.chains.orders import read_order
from labeltrace.chains.random_trees import random_chain
from labeltrace.chains.referee import judge_order
from labeltrace.chains.tree import Tree
from labeltrace.data.digits import IMAGE_SIDE
from labeltrace.display.intervals.scene import describe_board
from labeltrace.display.trees.comparison import Comparison, compare
from labeltrace.display.trees.names import labels_on
from labeltrace.display.trees.order_panel import StudentOrder
from labeltrace.display.trees.scene import Handwriting, Staging, scene_json
from labeltrace.sharing.grade_scenario import GradeScenario
from labeltrace.sharing.samples import SAMPLES, sample_data, trained, training_of
from labeltrace.sharing.scenario import Scenario, load_scenario
from labeltrace.sharing.tree_scenario import RandomChain, SampleRow, TreeScenario

DEEP_TITLE = "Random deep chain"
MOST_UNFOLDED_LABELS = 7
MOST_ORDER_LABELS = 20


@dataclass(frozen=True)
class Example:
    tree: Tree
    staging: Staging
    truth: Prefix | None = None


def load_tree(scenario: str | os.PathLike[str] | Mapping[str, Any]) -> Tree:
    """The tree of a scenario: a file, or its fields.

    >>> load_tree({"sample": {"name": "emotions", "row": 3}}).labels[:2]
    ('amazed', 'happy')
    """
    if isinstance(scenario, Mapping):
        return example_of(checked_shape(dict(scenario), TreeScenario)).tree
    return example_of(load_scenario(scenario, TreeScenario)).tree


def example_of(scenario: TreeScenario) -> Example:
    if scenario.sample:
        example = _sample_example(scenario.sample)
    elif scenario.random_chain:
        example = _deep_example(scenario.random_chain)
    else:
        example = Example(scenario.given_tree, Staging("A tree"), scenario.truth)
    staging = replace(
        example.staging,
        title=scenario.title or example.staging.title,
        lesson=scenario.lesson or example.staging.lesson,
        unfolded=scenario.unfolded and example.tree.n_labels <= MOST_UNFOLDED_LABELS,
        order=_student_order(scenario, example.tree),
    )
    return replace(example, staging=staging)


def n_labels_of(scenario: TreeScenario) -> int:
    if scenario.sample:
        return len(sample_data(scenario.sample.name).label_names)
    return scenario.random_chain.n_labels if scenario.random_chain else scenario.given_tree.n_labels


def compare_trees(scenario: TreeScenario, example: Example) -> Comparison:
    return compare(example.tree, scenario.methods, example.truth, scenario.max_nodes)


def fixed_scene(scenario: Scenario, *, named: bool = False) -> str:
    """The scene for a player in which nothing can be edited."""
    if isinstance(scenario, TreeScenario):
        example = example_of(scenario)
        return scene_json(compare_trees(scenario, example), replace(example.staging, named=named))
    return json.dumps(board_of(scenario), allow_nan=False)


def board_of(scenario: GradeScenario) -> dict[str, Any]:
    before = scenario.before.compare() if scenario.before else None
    heading = {"title": scenario.title or "Posteriors", "lesson": scenario.lesson}
    board = describe_board(scenario.compare(scenario.true_positions), before)
    return board | heading | {"pinned": scenario.pinned}


def _student_order(scenario: TreeScenario, tree: Tree) -> StudentOrder | None:
    if (order := scenario.order) is None:
        return None
    if tree.n_labels > MOST_ORDER_LABELS:
        raise InputError(f"An order can be checked on up to {MOST_ORDER_LABELS} labels.")
    return StudentOrder(order.name, judge_order(tree, order.method, read_order(order.nodes)))


def _deep_example(chain: RandomChain) -> Example:
    size = chain.n_labels
    lesson = f"{size} labels allow {2**size:,} answers. How few nodes settle which is best?"
    tree = random_chain(size, chain.uncertainty, chain.seed)
    return Example(tree, Staging(f"{DEEP_TITLE}, seed {chain.seed}", lesson))


def _sample_example(sample: SampleRow) -> Example:
    training, words = training_of(sample), SAMPLES[sample.name]
    held_out, row = trained(training), sample.row - 1
    if row >= len(held_out.rows):
        raise InputError(
            f"{sample.name} has {len(held_out.rows)} held-out rows, and no row {sample.row}."
        )
    tree, truth = held_out.tree(row), held_out.truth(row)
    handwriting = None
    if sample.name == "digits":
        image = sample_data(sample.name).X[held_out.rows[row]].reshape(IMAGE_SIDE, IMAGE_SIDE)
        rows_seen = IMAGE_SIDE // 2 if training.top_half else IMAGE_SIDE
        handwriting = Handwriting(image.tolist(), rows_seen, training.order)
    lesson = f"{words.question} True labels: {labels_on(truth, tree.labels)}."
    staging = Staging(f"{words.row} {sample.row}", lesson, handwriting=handwriting)
    return Example(tree, staging, truth)
