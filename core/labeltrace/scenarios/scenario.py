"""Scenario files: the whole view of either page, as versioned JSON."""

import os
from collections.abc import Mapping
from typing import Any, TypeVar

from labeltrace.base.errors import InputError, quote
from labeltrace.base.files import (
    checked_shape,
    checked_version,
    kind_of,
    parse_json,
    read_bytes,
    versioned_json,
)
from labeltrace.scenarios.fields import FORMAT
from labeltrace.scenarios.grade_scenario import GradeScenario
from labeltrace.scenarios.tree_scenario import TreeScenario

LIMIT_MB = 5
MAX_PANELS = 6
MAX_TYPED_LABELS = 12
MAX_BOARD_LABELS = 20
MAX_GRADES = 20

Scenario = TreeScenario | GradeScenario
OneKind = TypeVar("OneKind", TreeScenario, GradeScenario)


def scenario_from(document: object) -> Scenario:
    kind = kind_of(document)
    if kind not in (None, TreeScenario.KIND, GradeScenario.KIND):
        raise InputError(
            f'The file is of kind {quote(kind)}. A scenario is of kind "tree" or "intervals".'
        )
    if kind == GradeScenario.KIND:
        return _of_kind(document, GradeScenario)
    return _of_kind(document, TreeScenario)


def read_scenario(content: str | bytes) -> Scenario:
    return scenario_from(parse_json(content))


def load_scenario(path: str | os.PathLike[str], kind: type[OneKind]) -> OneKind:
    return _of_kind(parse_json(read_bytes(path, LIMIT_MB)), kind)


def scenario_json(scenario: Scenario) -> str:
    return versioned_json(scenario.KIND, FORMAT, scenario.written())


def changed(scenario: Scenario, fields: Mapping[str, Any]) -> Scenario:
    """Return a copy with other fields, checked like a file."""
    return scenario_from({"format": FORMAT, "kind": scenario.KIND, **scenario.written(), **fields})


def place_of(scenario: Scenario) -> dict[str, Any]:
    return {name: getattr(scenario, name) for name in scenario.PLACE.model_fields}


def check_fits_page(scenario: Scenario) -> None:
    """Raise `InputError` if a page cannot show the scenario. The commands take larger ones."""
    if isinstance(scenario, TreeScenario):
        typed = scenario.table.n_labels if scenario.tree else 0
        sizes = [(len(scenario.methods), "searches", MAX_PANELS)]
        sizes += [(typed, "labels of a typed-in tree", MAX_TYPED_LABELS)]
    else:
        tables = [each.table for each in (scenario, scenario.before) if each]
        sizes = [(len(table.labels), "labels", MAX_BOARD_LABELS) for table in tables]
        sizes += [(len(table.grades), "grades", MAX_GRADES) for table in tables]
    for count, noun, most in sizes:
        if count > most:
            raise InputError(f"The page holds up to {most} {noun}, and this has {count}.")


def _of_kind(document: object, kind: type[OneKind]) -> OneKind:
    return checked_shape(checked_version(document, kind.KIND, FORMAT), kind)
