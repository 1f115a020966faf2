"""The figures of one or more studies: what is printed, saved and tested for significance."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from pydantic import BaseModel

from labeltrace.base.errors import InputError, quote
from labeltrace.base.files import parse_versioned, versioned_json

FORMAT = 1
Result = dict[str, Any]
"""One method's figures on one data set."""

HIGHER_IS_BETTER = {
    "subset_loss": False,
    "hamming_loss": False,
    "f1": True,
    "optimal": True,
    "search_errors": False,
    "explored": False,
    "evaluations": False,
    "seconds": False,
    "recall": True,
    "precision": True,
    "width": False,
}
MAIN_SCORE = {"chains": "subset_loss", "searches": "search_errors", "grades": "f1"}


class Evaluation(BaseModel):
    study: Literal["chains", "searches", "noise", "grades"]
    protocol: dict[str, Any]
    datasets: list[dict[str, Any]]
    results: list[Result]
    by_draw: list[dict[str, Any]] = []
    """`exact` against other methods, paired by draw."""
    significance: dict[str, Any] | None = None

    def to_json(self) -> str:
        return versioned_json("evaluation", FORMAT, self.model_dump())

    @classmethod
    def from_json(cls, content: bytes) -> "Evaluation":
        return parse_versioned(content, "evaluation", FORMAT, cls)

    def of_dataset(self, name: str) -> "Evaluation":
        return Evaluation(
            study=self.study,
            protocol=self.protocol,
            datasets=[each for each in self.datasets if each["name"] == name],
            results=[each for each in self.results if each["dataset"] == name],
            by_draw=[each for each in self.by_draw if each["dataset"] == name],
        )


def joined(parts: Sequence[Evaluation]) -> Evaluation:
    """Merge the evaluations of one study and protocol on several data sets."""
    lists = {
        name: [each for part in parts for each in getattr(part, name)]
        for name in ("datasets", "results", "by_draw")
    }
    return parts[0].model_copy(update=lists)


def significance_of(results: Sequence[Result], score: str) -> dict[str, Any]:
    """Test the methods that have this score on every data set."""
    from labeltrace.experiments.significance import compare_methods  # SciPy is slow to import

    table: dict[str, dict[str, float]] = {}
    for result in results:
        value, name, method = result.get(score), result.get("dataset"), result.get("method")
        if not isinstance(name, str) or not isinstance(method, str):
            raise InputError('Every result needs a "dataset" and a "method".')
        if method in table.setdefault(name, {}):
            raise InputError(
                f"{quote(name)} comes twice. Each data set counts once, or the test would "
                "overstate its evidence."
            )
        if isinstance(value, int | float) and np.isfinite(value):
            table[name][method] = value
    met = list(dict.fromkeys(method for row in table.values() for method in row))
    if not met:
        raise InputError(f"These results have no {quote(score)}.")
    methods = [method for method in met if all(method in row for row in table.values())]
    left_out = [method for method in met if method not in methods]
    if left_out and len(methods) < 2:
        raise InputError(
            f"A test needs 2 methods, and some data set has no {quote(score)} for "
            f"{quote(left_out[0])}."
        )
    values = np.array([[row[method] for method in methods] for row in table.values()])
    tested = compare_methods(methods, values if HIGHER_IS_BETTER[score] else -values)
    return {"score": score, "datasets": list(table), "left_out": left_out, **tested}
