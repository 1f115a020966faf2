"""Scenario files: a tree, and what to show with it."""

import json
import os
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel

from labeltrace.base.errors import InputError
from labeltrace.base.files import parse_versioned, read_bytes
from labeltrace.chains.methods import parse_method
from labeltrace.chains.node import Prefix
from labeltrace.chains.table import TableTree

FORMAT = 1
KIND = "tree"
DEFAULT_METHODS = ("greedy", "beam:2", "epsilon:0.25", "astar:inf")


@dataclass(frozen=True)
class Scenario:
    tree: TableTree
    methods: tuple[str, ...] = DEFAULT_METHODS
    title: str = ""
    lesson: str = ""
    truth: Prefix | None = None


class _ScenarioFile(BaseModel):
    tree: dict[str, Any]  # TableTree checks the entries, with better messages
    labels: list[str] | None = None
    methods: list[str] | None = None
    title: str | None = None
    lesson: str | None = None
    truth: list[Literal[0, 1]] | None = None


def load_scenario(path: str | os.PathLike[str]) -> Scenario:
    file = parse_versioned(read_bytes(path, limit_mb=5), KIND, FORMAT, _ScenarioFile)
    tree = TableTree(file.tree, file.labels)
    if file.truth is not None and len(file.truth) != tree.n_labels:
        raise InputError(
            f'"truth" has {len(file.truth)} values, but the tree has {tree.n_labels} labels.'
        )
    return Scenario(
        tree,
        tuple(str(parse_method(method)) for method in file.methods or DEFAULT_METHODS),
        file.title or "",
        file.lesson or "",
        None if file.truth is None else tuple(file.truth),
    )


def scenario_json(tree: TableTree, methods: tuple[str, ...]) -> str:
    document = {"labels": tree.labels, "tree": tree.to_dict(), "methods": methods}
    return json.dumps({"format": FORMAT, "kind": KIND, **document}, indent=2, ensure_ascii=False)
