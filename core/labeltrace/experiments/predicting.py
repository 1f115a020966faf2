"""Trains on one data set, and tabulates predictions for the rows of another table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from labeltrace.base.errors import InputError, quote
from labeltrace.chains.batch.answers import Answers
from labeltrace.chains.model.estimator import ProbabilisticChain
from labeltrace.chains.model.row_work import warn_of_budget
from labeltrace.data.columns.dataset import Dataset
from labeltrace.data.columns.encoding import count_gaps
from labeltrace.data.columns.far_values import notes_on_new_rows
from labeltrace.data.columns.gaps import with_gaps
from labeltrace.data.columns.roles import remarks_on_columns
from labeltrace.data.formats import libsvm
from labeltrace.data.formats.choices import ColumnChoices
from labeltrace.data.formats.data_table import DataTable
from labeltrace.data.formats.layout import Layout
from labeltrace.data.formats.reading import read_files
from labeltrace.data.formats.unpacking import File
from labeltrace.data.formats.words import folded
from labeltrace.experiments.model_checks import warnings_about
from labeltrace.experiments.models import Model, base_classifier, gap_filler
from labeltrace.experiments.split import hold_out_a_third
from labeltrace.grades.model.estimator import IntervalClassifier

Columns = list[tuple[str, list[Any]]]
_ROWS_AT_ONCE = 64


@dataclass(frozen=True)
class Recipe:
    model: Model = "logistic"
    method: str = "exact"
    loss: str = "subset"
    beta: float = 1.0
    C: float | str = 1.0
    marginals: bool = False
    n_jobs: int | None = None


class Predictions(NamedTuple):
    rows: list[Sequence[Any]]
    """A header, and then the rows."""
    remarks: list[str]


def held_out_predictions(data: Dataset, table: DataTable) -> Predictions:
    """The third that the pages hold out, beside its true labels."""
    training, held_out = hold_out_a_third(len(data.Y))
    places = held_out if data.rows is None else data.rows[held_out]
    names = [(name, [cells[at] for at in places]) for name, cells in row_names(table)]
    truth = zip(data.label_names, data.Y[held_out].T.tolist(), strict=True)
    fitted = trained(data, training, Recipe())
    predicted = predicted_columns(fitted, data.X[held_out])
    columns = [*names, *predicted, *((f"true {name}", each) for name, each in truth)]
    return Predictions(as_rows(columns), warnings_about(fitted.model))


def new_predictions(
    data: Dataset, known: DataTable, choices: ColumnChoices, file: File, missing: Sequence[object]
) -> Predictions:
    """`known` is the table that `data` came from, read with these `choices`."""
    table = read_files([file], layout_like(data, known, Layout(columns=choices)))
    features = features_like(data, table, missing)
    fitted = trained(data, slice(None), Recipe())
    predicted = predicted_columns(fitted, features)
    remarks = [*table.notes, *remarks_on(data, table, features), *warnings_about(fitted.model)]
    return Predictions(as_rows(row_names(table) + predicted), remarks)


def as_rows(columns: Columns) -> list[Sequence[Any]]:
    return [[name for name, _ in columns], *zip(*(cells for _, cells in columns), strict=True)]


def layout_like(data: Dataset, known: DataTable, layout: Layout) -> Layout:
    """A few new rows may not show whether 1.200 is thousands, that 01067 is a category, or which
    column is the title, but the training file did."""
    assert data._encoding is not None, "only a file's data set has columns"
    features, given = data._encoding.columns, layout.columns
    kinds = {each.name: "category" for each in features if each.words and each.kind != "yes/no"}
    wanted = {known.place_of(name): mark for name, mark in given.decimals.items()}
    decimals = {c.name: wanted[at] for c in features if (at := known.place_of(c.name)) in wanted}
    choices = ColumnChoices(kinds, decimals, given.naming)
    if given.naming is None:
        naming = tuple(known.columns[place].name for place in known.naming)
        choices = ColumnChoices(kinds, decimals, naming or None, naming_is_optional=True)
    mark = layout.decimal or ("," if data._encoding.decimal_comma else None)
    return replace(layout, decimal=mark, columns=choices)


def features_like(data: Dataset, table: DataTable, missing: Sequence[object]) -> Any:
    """The table's rows, encoded as the data set's were."""
    assert data._encoding is not None, "only a file's data set has columns"
    if not table.n_rows:
        raise InputError(f"{table.name} has no rows.")
    if table.understood.get("Format") == libsvm.FORMAT:
        table = libsvm.with_unlisted_features(table, data.feature_names)
    return data._encoding.apply(with_gaps(table, missing) if missing else table)


def remarks_on(data: Dataset, table: DataTable, features: Any) -> list[str]:
    """What the new rows have, or lack, that training did not prepare for."""
    remarks, features_of_data = [], data._encoding.columns if data._encoding else ()
    for column in features_of_data:
        if column.kind == "category":
            known = {"", *map(folded, column.words)}
            words = dict.fromkeys(table.texts(table.place_of(column.name)))
            if new := [quote(word) for word in words if folded(word) not in known]:
                remarks.append(
                    f"New in {quote(column.name)}, and so without effect: {', '.join(new[:5])}."
                )
    numbers = {column.name for column in features_of_data if column.kind == "number"}
    remarks += remarks_on_columns([column for column in table.columns if column.name in numbers])
    if table.understood.get("Separator") == table.understood.get("Decimal mark") == "comma":
        remarks.append("The new rows were read with a decimal comma, so 8,500 is 8.5.")
    remarks += notes_on_new_rows(data, features)
    if gaps := count_gaps(features):
        remarks.append(f"Missing values in the new rows, filled with training medians: {gaps:,}.")
    if data.grades is not None:
        remarks.append(f"The labels are read as grades: {', '.join(map(str, data.grades))}.")
    return remarks


def row_names(table: DataTable) -> Columns:
    """The rows' numbers, and their ids and titles as written."""
    return [("row", list(range(1, table.n_rows + 1))), *table.row_names().items()]


class Trained(NamedTuple):
    model: ProbabilisticChain | IntervalClassifier
    label_names: tuple[str, ...]
    fill: Callable[[Any], Any]
    """Fills the gaps of new rows."""
    marginals: bool


def trained(data: Dataset, training: Any, recipe: Recipe) -> Trained:
    """`training` picks the rows of `data` to learn from. Stray values are left to its notes, which
    know the file's rows."""
    known, truth = data.X[training], data.Y[training]
    fill, base = gap_filler(known), base_classifier(recipe.model, len(truth))
    if data.grades is None:
        settings = {name: getattr(recipe, name) for name in ("C", "loss", "beta", "n_jobs")}
        chain = ProbabilisticChain(base, recipe.method, **settings)
        chain._fit(fill(known), truth, data.label_names)
        return Trained(chain, data.label_names, fill, recipe.marginals)
    if recipe.loss != "subset" or recipe.marginals:
        raise InputError(
            f"The labels of {quote(data.name)} have grades, so there is no loss to choose, and "
            "no marginal."
        )
    if base is None:
        from labeltrace.grades.model.one_vs_rest import OneVsRestLogistic

        base = OneVsRestLogistic(recipe.C)
    model = IntervalClassifier(base, recipe.method, recipe.beta, data.grades)
    model._fit(fill(known), truth, data.label_names)
    return Trained(model, data.label_names, fill, marginals=False)


def predicted_columns(
    fitted: Trained, features: Any, tell: Callable[[int], object] = lambda _: None
) -> Columns:
    """`tell` hears of each further number of rows that are done. Marginals take a second pass."""
    model, filled = fitted.model, fitted.fill(features)

    def in_parts(predict: Callable[[Any], Any]) -> list[Any]:
        results, size = [], max(_ROWS_AT_ONCE, filled.shape[0] // 100)
        for start in range(0, filled.shape[0], size):
            rows = filled[start : start + size]
            results.append(predict(rows))
            tell(rows.shape[0])
        return results

    if isinstance(model, IntervalClassifier):
        intervals = np.concatenate(in_parts(model.predict_interval))
        return _grade_columns(fitted.label_names, model.predict(filled), intervals)
    if model.loss == "subset":
        answers = warn_of_budget(Answers.joined(in_parts(model.search_all)), model.max_nodes)
        columns = _set_columns(model, filled, answers.predictions)
        if answers.budget_reached.any():
            columns.append(("certified", answers.certified.astype(int).tolist()))
    else:
        columns = _set_columns(model, filled, np.concatenate(in_parts(model.predict)))
    if fitted.marginals:
        shares = np.round(np.concatenate(in_parts(model.predict_proba)), 6).T.tolist()
        columns += zip((f"P({name})" for name in fitted.label_names), shares, strict=True)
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
