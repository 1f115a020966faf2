"""The samples as a site carries them: trained weights, and held-out rows."""

import json
from collections.abc import Iterable
from typing import Any, get_args

import numpy as np

from labeltrace.chains.model.classifiers import as_linear
from labeltrace.chains.trees.linear_chain import LinearChain
from labeltrace.experiments.held_out import HeldOut
from labeltrace.experiments.trained_samples import (
    Training,
    held_out_data,
    trained,
    trained_on_answers,
)
from labeltrace.scenarios.samples import SAMPLES, SITE_NOISE_PERCENTS, training_of
from labeltrace.scenarios.tree_scenario import SampleRow
from labeltrace.screens.intervals.trained_rows import FIRST_PERSON
from labeltrace.teaching.practice.writing import TreeSet, scenario_of


def sample_files(in_lessons: Iterable[SampleRow]) -> dict[str, str]:
    """Return each sample's JSON by its name, as `browser/pretrained.py` reads them."""
    usual = [
        SampleRow.model_validate({"name": name, "row": 1, "noise_percent": noise})
        for name in SAMPLES
        for noise in SITE_NOISE_PERCENTS
    ]
    rows = [row.but(top_half=half) for row in (*usual, *in_lessons) for half in (False, True)]
    trainings = sorted(set(map(training_of, rows)))
    contents: dict[str, dict[str, Any]] = {
        name: {"chains": [_chain(each) for each in trainings if each.name == name]}
        for name in SAMPLES
    }
    contents["bfi"] = {
        "logistic": vars(trained_on_answers(FIRST_PERSON.questions, False)),
        "ordinal": vars(trained_on_answers(FIRST_PERSON.questions, True)),
    }
    return {name: _json(name, content) for name, content in contents.items()}


def program_samples() -> dict[str, str]:
    """Return the part of `sample_files` on which "Write a search" tries a program."""
    rows = [scenario_of(trees, 1).sample for trees in get_args(TreeSet)]
    return {
        row.name: _json(row.name, {"chains": [_chain(training_of(row))]}) for row in rows if row
    }


def _json(name: str, content: dict[str, Any]) -> str:
    return json.dumps(content | {"data": _data(name)}, default=np.ndarray.tolist)


def _data(name: str) -> dict[str, Any]:
    fields = ("X", "Y", "rows", "feature_names", "label_names", "credit")
    return {field: getattr(held_out_data(name), field) for field in fields}


def _chain(training: Training) -> dict[str, Any]:
    held_out = trained(training)
    assert isinstance(held_out, HeldOut)
    alone = as_linear(held_out.links_alone, held_out.features.shape[1])
    assert held_out.linear, "a site carries only logistic models"
    assert alone
    return {
        **training._asdict(),
        "chain": _weights(held_out.linear),
        "alone": _weights(alone),
        "warnings": held_out.warnings,
    }


def _weights(chain: LinearChain) -> list[Any]:
    return [chain.feature_weights, chain.intercepts, chain.label_weights.effect]
