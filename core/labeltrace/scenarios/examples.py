"""From a scenario to its tree, and to the searches of that."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from labeltrace.base.errors import InputError
from labeltrace.base.files import checked_shape
from labeltrace.base.phrases import labels_on
from labeltrace.chains.judging.comparison import Comparison, compare
from labeltrace.chains.judging.orders import read_order
from labeltrace.chains.judging.referee import Ruling, judge_order
from labeltrace.chains.searching.trace import Trace
from labeltrace.chains.trees.linear import LinearTree
from labeltrace.chains.trees.node import Prefix
from labeltrace.chains.trees.random_trees import noisy_chain, random_chain
from labeltrace.chains.trees.tree import Tree
from labeltrace.chains.trees.typed_nodes import read_node
from labeltrace.data.samples.digits import IMAGE_SIDE, PIXEL_NAMES
from labeltrace.data.samples.drawing import Stroke, drawn_pixels
from labeltrace.experiments.feature_terms import FeatureTerms
from labeltrace.experiments.trained_samples import held_out_data, trained
from labeltrace.scenarios.own_rows import MOST_WRITTEN_OUT_LABELS, row_scenario
from labeltrace.scenarios.samples import SAMPLES, training_of
from labeltrace.scenarios.scenario import load_scenario
from labeltrace.scenarios.tree_scenario import RandomChain, SampleRow, TreeScenario

DEEP_TITLE = "Random deep chain"
DRAWING_TITLE = "Draw a digit"
MOST_ORDER_LABELS = 20


@dataclass(frozen=True)
class Handwriting:
    """A digit's image, and where each label of the chain sits on a seven-segment display."""

    pixels: Sequence[Sequence[float]]
    rows_seen: int
    segments: Sequence[int]
    strokes: Sequence[Stroke] | None = None
    """If the user drew it."""


@dataclass(frozen=True)
class Example:
    tree: Tree
    title: str
    lesson: str = ""
    truth: Prefix | None = None
    handwriting: Handwriting | None = None
    ruling: Ruling | None = None
    """On the scenario's student's order."""
    own_traces: tuple[Trace, ...] = ()
    alone: tuple[float, ...] | None = None
    feature_terms: tuple[FeatureTerms, ...] = ()
    lit: tuple[Prefix, ...] = ()


def load_tree(scenario: str | os.PathLike[str] | Mapping[str, Any]) -> Tree:
    """Return the tree of a scenario: a file, or its fields.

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
        example = Example(scenario.given_tree, "A tree", truth=scenario.truth, alone=scenario.alone)
    return replace(
        example,
        title=scenario.title or example.title,
        lesson=scenario.lesson or example.lesson,
        lit=tuple(read_node(example.tree, text) for text in scenario.lit),
        ruling=_ruling_on_order(scenario, example.tree),
        own_traces=(scenario.own_search.trace_on(example.tree),) if scenario.own_search else (),
    )


def written_out(scenario: TreeScenario) -> TreeScenario | None:
    """Return a sample's row as a scenario that needs no model; None if its tree is too large."""
    example = example_of(scenario)
    tree = example.tree
    if not isinstance(tree, LinearTree) and tree.n_labels > MOST_WRITTEN_OUT_LABELS:
        return None
    row = row_scenario(tree, example.truth, example.title)
    copied = ("title", "labels", "tree", "from_model", "logistic", "truth")
    source = {name: getattr(row, name) for name in copied}
    return scenario.but(sample=None, lesson=example.lesson, alone=example.alone, **source)


def n_labels_of(scenario: TreeScenario) -> int:
    if scenario.sample:
        return len(held_out_data(scenario.sample.name).label_names)
    return scenario.random_chain.n_labels if scenario.random_chain else scenario.given_tree.n_labels


def compare_trees(scenario: TreeScenario, example: Example) -> Comparison:
    return compare(
        example.tree, scenario.methods, example.truth, scenario.max_nodes, example.own_traces
    )


def _ruling_on_order(scenario: TreeScenario, tree: Tree) -> Ruling | None:
    if (order := scenario.order) is None:
        return None
    if tree.n_labels > MOST_ORDER_LABELS:
        raise InputError(f"An order can be checked on up to {MOST_ORDER_LABELS} labels.")
    return judge_order(tree, order.method, read_order(order.nodes))


def _deep_example(chain: RandomChain) -> Example:
    size = chain.n_labels
    lesson = f"{size} labels allow {2**size:,} answers. How few nodes settle which is best?"
    if chain.noise_percent is not None:
        noisy = noisy_chain(size, chain.noise_percent / 100, chain.seed)
        return Example(noisy, f"Rare labels with noise, seed {chain.seed}", lesson)
    tree = random_chain(size, chain.uncertainty, chain.seed)
    return Example(tree, f"{DEEP_TITLE}, seed {chain.seed}", lesson)


def _sample_example(sample: SampleRow) -> Example:
    training, words = training_of(sample), SAMPLES[sample.name]
    held_out, row = trained(training), sample.row - 1
    if row >= len(held_out.rows):
        raise InputError(
            f"{sample.name} has {len(held_out.rows)} held-out rows, and no row {sample.row}."
        )
    data, is_digit = held_out_data(sample.name), sample.name == "digits"
    whole = data.X[[row]] if sample.drawn is None else drawn_pixels(sample.drawn).reshape(1, -1)
    features, handwriting = training.seen(whole), None
    if is_digit:
        image = whole.reshape(IMAGE_SIDE, IMAGE_SIDE).tolist()
        rows_seen = IMAGE_SIDE // 2 if training.top_half else IMAGE_SIDE
        handwriting = Handwriting(image, rows_seen, training.order, sample.drawn)
    example = Example(
        held_out.tree_for(features),
        DRAWING_TITLE,
        f"{words.question} The searches read it as you draw.",
        handwriting=handwriting,
        alone=tuple(held_out.alone(features)[0].round(8).tolist()) if sample.alone else None,
        feature_terms=held_out.terms_for(features, PIXEL_NAMES if is_digit else data.feature_names),
    )
    if sample.drawn is not None:
        return example
    truth = held_out.truth(row)
    lesson = f"{words.question} True labels: {labels_on(truth, held_out.labels)}."
    return replace(example, title=f"{words.row} {sample.row}", lesson=lesson, truth=truth)
