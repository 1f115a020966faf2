"""Trains on one data set, and tabulates predictions for the rows of another table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from labeltrace.base.errors import InputError, quote
from labeltrace.chains.model.estimator import ProbabilisticChain
from labeltrace.data.columns.dataset import Dataset
from labeltrace.data.columns.encoding import count_gaps
from labeltrace.data.columns.gaps import with_gaps
from labeltrace.data.formats.data_table import DataTable
from labeltrace.data.formats.layout import Layout
from labeltrace.data.formats.reading import read_files
from labeltrace.data.formats.unpacking import File
from labeltrace.data.formats.words import folded
from labeltrace.experiments.models import Model, base_classifier, gap_filler
from labeltrace.experiments.split import hold_out_a_third
from labeltrace.grades.model.estimator import IntervalClassifier

Columns = list[tuple[str, list[Any]]]


@dataclass(frozen=True)
class Recipe:
    model: Model = "logistic"
    method: str = "exact"
    loss: str = "subset"
    beta: float = 1.0
    C: float | str = 1.0
    marginals: bool = False
    n_jobs: int | None = None


def held_out_predictions(data: Dataset, table: DataTable) -> list[Sequence[Any]]:
    """A header and rows: the third that the pages hold out, beside its true labels."""
    training, held_out = hold_out_a_third(len(data.Y))
    places = held_out if data.rows is None else data.rows[held_out]
    names = [(name, [cells[at] for at in places]) for name, cells in row_names(table)]
    truth = zip(data.label_names, data.Y[held_out].T.tolist(), strict=True)
    predicted = predicted_columns(data, training, data.X[held_out], Recipe())
    return as_rows([*names, *predicted, *((f"true {name}", each) for name, each in truth)])


def new_predictions(data: Dataset, file: File, missing: Sequence[object]) -> list[Sequence[Any]]:
    table = read_files([file], layout_like(data, Layout()))
    return as_rows(
        row_names(table)
        + predicted_columns(data, slice(None), features_like(data, table, missing), Recipe())
    )


def as_rows(columns: Columns) -> list[Sequence[Any]]:
    return [[name for name, _ in columns], *zip(*(cells for _, cells in columns), strict=True)]


def layout_like(data: Dataset, layout: Layout) -> Layout:
    """A few new rows may not show whether 1.200 is thousands, but the training file did."""
    has_commas = data._encoding is not None and data._encoding.decimal_comma
    return replace(layout, decimal=",") if has_commas and not layout.decimal else layout


def features_like(data: Dataset, table: DataTable, missing: Sequence[object]) -> Any:
    """The table's rows, encoded as the data set's were."""
    assert data._encoding is not None, "only a file's data set has columns"
    if not table.n_rows:
        raise InputError(f"{table.name} has no rows.")
    return data._encoding.apply(with_gaps(table, missing) if missing else table)


def remarks_on(data: Dataset, table: DataTable, features: Any) -> list[str]:
    """What the new rows have, or lack, that training did not prepare for."""
    remarks = []
    for column in data._encoding.columns if data._encoding else ():
        if column.kind == "category":
            known = {"", *map(folded, column.words)}
            words = dict.fromkeys(table.texts(table.place_of(column.name)))
            if new := [quote(word) for word in words if folded(word) not in known]:
                remarks.append(
                    f"New in {quote(column.name)}, and so without effect: {', '.join(new[:5])}."
                )
    if gaps := count_gaps(features):
        remarks.append(f"Missing values in the new rows, filled with training medians: {gaps:,}.")
    if data.grades is not None:
        remarks.append(f"The labels are read as grades: {', '.join(map(str, data.grades))}.")
    return remarks


def row_names(table: DataTable) -> Columns:
    """The rows' numbers, and their ids if the table has any."""
    ids = [(c.name, table.texts(at)) for at, c in enumerate(table.columns) if c.kind == "id"]
    return [("row", list(range(1, table.n_rows + 1))), *ids[:1]]


def predicted_columns(data: Dataset, training: Any, features: Any, recipe: Recipe) -> Columns:
    """`training` picks the rows of `data` to learn from."""
    known, truth = data.X[training], data.Y[training]
    fill, base = gap_filler(known), base_classifier(recipe.model, len(truth))
    if data.grades is None:
        settings = {name: getattr(recipe, name) for name in ("C", "loss", "beta", "n_jobs")}
        chain = ProbabilisticChain(base, recipe.method, **settings)
        chain.fit(fill(known), truth, label_names=data.label_names)
        return _label_sets(chain, fill(features), recipe.marginals)
    if recipe.loss != "subset" or recipe.marginals:
        raise InputError(
            f"The labels of {quote(data.name)} have grades, so there is no loss to choose, and "
            "no marginal."
        )
    if base is None:
        from labeltrace.grades.model.one_vs_rest import OneVsRestLogistic

        base = OneVsRestLogistic(recipe.C)
    model = IntervalClassifier(base, recipe.method, recipe.beta, data.grades).fit(
        fill(known), truth
    )
    points, intervals = model.predict(fill(features)), model.predict_interval(fill(features))
    return [
        (name + suffix, values[:, at].tolist())
        for at, name in enumerate(data.label_names)
        for suffix, values in (
            ("", points),
            (" from", intervals[..., 0]),
            (" to", intervals[..., 1]),
        )
    ]


def _label_sets(chain: ProbabilisticChain, features: Any, marginals: bool) -> Columns:
    answers = chain._warn_of(chain.search_all(features)) if chain.loss == "subset" else None
    values = chain.predict(features) if answers is None else answers.predictions
    columns = list(zip(chain.label_names_, values.T.tolist(), strict=True))
    joint = chain.label_set_probability(features, values)
    columns.append(("probability", [float(f"{each:.6g}") for each in joint]))
    if answers is not None and answers.budget_reached.any():
        columns.append(("certified", answers.certified.astype(int).tolist()))
    if marginals:
        shares = np.round(chain.predict_proba(features), 6).T.tolist()
        columns += [
            (f"P({name})", each) for name, each in zip(chain.label_names_, shares, strict=True)
        ]
    return columns
