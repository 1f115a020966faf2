"""Predictions as the rows of a table."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from labeltrace.base.progress import growing_slices
from labeltrace.chains.model.estimator import ProbabilisticChain
from labeltrace.chains.model.row_work import warn_of_budget
from labeltrace.data.columns.dataset import Dataset
from labeltrace.data.columns.word_features import texts_of
from labeltrace.data.formats.data_table import DataTable
from labeltrace.data.formats.unpacking import File
from labeltrace.experiments.models import warnings_about
from labeltrace.experiments.predicting.new_rows import read_new_rows
from labeltrace.experiments.predicting.training import (
    Recipe,
    Trained,
    prepared,
    remarks_on_claims,
    trained,
)
from labeltrace.experiments.split import hold_out_a_third
from labeltrace.grades.model.estimator import IntervalClassifier

Columns = list[tuple[str, list[Any]]]


class Predictions(NamedTuple):
    rows: list[Sequence[Any]]
    """A header, and then the rows."""
    remarks: list[str]


def held_out_predictions(data: Dataset, table: DataTable, recipe: Recipe) -> Predictions:
    """Return predictions for the third that the pages hold out, beside its true labels."""
    training, held_out = hold_out_a_third(len(data.Y))
    places = held_out if data.rows is None else data.rows[held_out]
    names = [(name, [cells[at] for at in places]) for name, cells in row_names(table, data)]
    truth = zip(data.label_names, data.Y[held_out].T.tolist(), strict=True)
    fitted = trained(data, training, recipe)
    predicted = predicted_columns(fitted, fitted.data.X[held_out])
    columns = [*names, *predicted, *((f"true {name}", each) for name, each in truth)]
    remarks = [*warnings_about(fitted.model), *remarks_on_claims(data, recipe, fitted)]
    return Predictions(as_rows(columns), remarks)


def new_predictions(
    data: Dataset, known: DataTable, options: Mapping[str, Any], file: File, recipe: Recipe
) -> Predictions:
    """Train on all of `data`, and predict the file's rows. See `read_new_rows` for the rest."""
    data = prepared(data, np.arange(len(data.Y)), recipe)
    table, features, notes = read_new_rows([file], data, known, options)
    fitted = trained(data, np.arange(len(data.Y)), recipe)
    predicted = predicted_columns(fitted, features)
    remarks = [*notes, *warnings_about(fitted.model)]
    return Predictions(
        as_rows(row_names(table, data) + predicted), remarks + remarks_on_claims(data, recipe)
    )


def as_rows(columns: Columns) -> list[Sequence[Any]]:
    return [[name for name, _ in columns], *zip(*(cells for _, cells in columns), strict=True)]


def row_names(table: DataTable, data: Dataset) -> Columns:
    """Return the rows' numbers, and their ids and titles as written, or else their texts."""
    texts = {name: texts_of(table, table.place_of(name)) for name in data.texts or ()}
    return [("row", list(range(1, table.n_rows + 1))), *(table.row_names() or texts).items()]


def predicted_columns(
    fitted: Trained, features: Any, on_progress: Callable[[int], object] = lambda _: None
) -> Columns:
    """Predict the rows. A tree search reports its own progress; all other work passes each batch's
    size to `on_progress`."""
    model, filled = fitted.model, fitted.fill(features)

    def in_parts(predict: Callable[[Any], Any]) -> list[Any]:
        results = []
        for part in growing_slices(filled.shape[0]):
            results.append(predict(filled[part]))
            on_progress(part.stop - part.start)
        return results

    if isinstance(model, IntervalClassifier):
        intervals = np.concatenate(in_parts(model.predict_interval))
        return _grade_columns(fitted.data.label_names, model.predict(filled), intervals)
    if model.loss == "subset":
        answers = warn_of_budget(model.search_all(filled), model.max_nodes)
        columns = _set_columns(model, filled, answers.predictions)
        if answers.budget_reached.any():
            columns.append(("certified", answers.certified.astype(int).tolist()))
    else:
        columns = _set_columns(model, filled, np.concatenate(in_parts(model.predict)))
    if fitted.marginals:
        shares = np.round(np.concatenate(in_parts(model.predict_proba)), 6).T.tolist()
        columns += zip((f"P({name})" for name in fitted.data.label_names), shares, strict=True)
    return columns


def _grade_columns(names: Sequence[str], points: Any, intervals: Any) -> Columns:
    ends = {"": points, " from": intervals[..., 0], " to": intervals[..., 1]}
    return [
        (name + suffix, values[:, at].tolist())
        for at, name in enumerate(names)
        for suffix, values in ends.items()
    ]


def _set_columns(chain: ProbabilisticChain, features: Any, values: Any) -> Columns:
    joint = chain.label_set_probability(features, values)
    columns = list(zip(chain.label_names_, values.T.tolist(), strict=True))
    return [*columns, ("probability", [float(f"{each:.6g}") for each in joint])]
