"""A pickle names the modules of its classes, so those that have moved answer to their old names.

When a module moves that a public object is pickled from, add it here, and never remove a line.
"""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

_NEW_NAMES = {
    "labeltrace.chains.answers": "labeltrace.chains.batch.answers",
    "labeltrace.chains.estimator": "labeltrace.chains.model.estimator",
    "labeltrace.chains.events": "labeltrace.chains.searching.events",
    "labeltrace.chains.linear": "labeltrace.chains.trees.linear",
    "labeltrace.chains.links": "labeltrace.chains.model.classifiers",
    "labeltrace.chains.model_tree": "labeltrace.chains.trees.model_tree",
    "labeltrace.chains.rows": "labeltrace.chains.trees.rows",
    "labeltrace.chains.run": "labeltrace.chains.searching.run",
    "labeltrace.chains.table": "labeltrace.chains.trees.table_tree",
    "labeltrace.chains.trace": "labeltrace.chains.searching.trace",
    "labeltrace.chains.tree": "labeltrace.chains.trees.tree",
    "labeltrace.data.dataset": "labeltrace.data.columns.dataset",
    "labeltrace.data.encoding": "labeltrace.data.columns.encoding",
    "labeltrace.data.ratings": "labeltrace.data.columns.ratings",
    "labeltrace.data.table": "labeltrace.data.formats.data_table",
    "labeltrace.grades.batch": "labeltrace.grades.searching.batch",
    "labeltrace.grades.cumulative": "labeltrace.grades.model.cumulative",
    "labeltrace.grades.estimator": "labeltrace.grades.model.estimator",
    "labeltrace.grades.events": "labeltrace.grades.searching.events",
    "labeltrace.grades.iblr": "labeltrace.grades.model.iblr",
    "labeltrace.grades.matrix": "labeltrace.grades.searching.matrix",
    "labeltrace.grades.one_vs_rest": "labeltrace.grades.model.one_vs_rest",
    "labeltrace.grades.run": "labeltrace.grades.searching.run",
    "labeltrace.grades.scores": "labeltrace.grades.judging.scores",
    "labeltrace.grades.trace": "labeltrace.grades.searching.trace",
    "labeltrace.sharing.examples": "labeltrace.scenarios.examples",
}


class MovedModules:
    """A finder and loader for `sys.meta_path`. It imports nothing until an old name is used."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in _NEW_NAMES else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """Return None, so that Python makes a blank module for `exec_module` to replace."""

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(_NEW_NAMES[module.__name__])
