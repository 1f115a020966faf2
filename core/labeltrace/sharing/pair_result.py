"""Compares two searches by cross-validation, as a library call."""

from typing import Any, Self

from pydantic import PrivateAttr

from labeltrace.base.errors import InputError, quote
from labeltrace.base.files import versioned_json
from labeltrace.chains.searching.methods import AnyMethod, method_from
from labeltrace.chains.searching.run import DEFAULT_MAX_NODES
from labeltrace.data.columns.dataset import Dataset
from labeltrace.display.pairs import sentences
from labeltrace.display.pairs.tables import (
    order_table,
    pair_latex,
    pair_table,
    parting_table,
    rows_csv,
)
from labeltrace.display.studies.study_words import heading_line
from labeltrace.display.table import to_text
from labeltrace.experiments.classifier import classifier_from
from labeltrace.experiments.pairs.counting import pair_of
from labeltrace.experiments.pairs.pair import Pair
from labeltrace.experiments.pairs.paired_rows import paired_rows
from labeltrace.experiments.pairs.studies import pair_study
from labeltrace.experiments.studies.chain_outcome import ChainOutcome
from labeltrace.experiments.studies.grade_outcome import GradeOutcome
from labeltrace.experiments.studies.protocol import Protocol, ProtocolName
from labeltrace.experiments.studies.running import run_study

FORMAT = 1


class PairResult(Pair):
    """Its fields are those of a file of kind `pair`. Printed, it is the command's report."""

    verdict: str
    _outcome: ChainOutcome | GradeOutcome = PrivateAttr()

    @classmethod
    def _of(cls, outcome: ChainOutcome | GradeOutcome) -> Self:
        pair = pair_of(outcome)
        result = cls(**dict(pair), verdict=sentences.verdict(pair))
        result._outcome = outcome
        return result

    def to_json(self) -> str:
        evaluation = self._outcome.evaluation
        (dataset,) = evaluation.datasets
        beside = {
            "protocol": evaluation.protocol,
            "dataset": dataset,
            "results": evaluation.results,
        }
        return versioned_json("pair", FORMAT, self.model_dump(mode="json") | beside)

    def to_csv(self) -> bytes:
        """Return CSV with a line for each row."""
        return rows_csv(paired_rows(self._outcome))

    def to_latex(self) -> str:
        """Return the table and the test as LaTeX, which needs booktabs and graphicx."""
        return pair_latex(self, self._outcome.evaluation)

    def __str__(self) -> str:
        evaluation = self._outcome.evaluation
        (dataset,) = evaluation.datasets
        blocks = [
            "\n".join(
                [heading_line(evaluation), *dataset["notes"], *sentences.cautions(evaluation)]
            ),
            f"{self.verdict}\n{sentences.evidence(self)}",
            to_text(pair_table(self)),
        ]
        if self.partings:
            blocks.append(to_text(parting_table(self)))
        if self.orders:
            blocks += [to_text(order_table(self)), sentences.on_orders(self)]
        return "\n\n".join(blocks)

    def __repr__(self) -> str:
        return f"<PairResult: {self.verdict}>"


def evaluate_pair(
    data: Dataset,
    first: AnyMethod,
    second: AnyMethod,
    *,
    estimator: Any = None,
    protocol: ProtocolName = "quick",
    folds: int | None = None,
    seed: int = 0,
    orders: int = 0,
    max_nodes: int = DEFAULT_MAX_NODES,
) -> PairResult:
    """Cross-validate two searches on the same models, to test whether one predicts better.

    Parameters
    ----------
    data : Dataset
        From `load_dataset`. With yes/no labels the score is the share of rows that are wholly
        right; with grades it is the mean F₁.
    first, second : str or function
        A method, "independent", or your own search. For grades: a method, "iblr" or "coverage:0.9".
    estimator : classifier with `predict_proba`, optional
        Trained for each label, in place of logistic regression.
    protocol : "quick", "light" or "paper"
        As for `labeltrace evaluate`. It sets the tuning of C, and the usual number of `folds`.
    orders : int
        Repeat it for so many random orders of the labels.

    >>> from labeltrace import load_dataset
    >>> evaluate_pair(load_dataset("emotions"), "exact", "astar:inf").verdict[:34]
    'These data cannot tell them apart:'
    """
    if not isinstance(data, Dataset):
        raise InputError(f"evaluate_pair takes the result of load_dataset, not {quote(data)}.")
    settings = Protocol.named(protocol, folds, seed=seed, classifier=classifier_from(estimator))
    study = pair_study(data, settings, _sides(first, second), max_nodes, orders)
    return PairResult._of(run_study(study))


def _sides(first: AnyMethod, second: AnyMethod) -> list[Any]:
    """Return the two methods, renaming two functions that share a name."""
    sides = [side if isinstance(side, str) else method_from(side) for side in (first, second)]
    if str(sides[0]) == str(sides[1]) and callable(first) and first is not second:
        return [method_from(first, "First"), method_from(second, "Second")]
    return sides
