"""A comparison of two searches as tables, and as a line for each row."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from labeltrace.base.phrases import clipped, labels_on
from labeltrace.base.spreadsheet import csv_bytes
from labeltrace.display.intervals.interval_words import span
from labeltrace.display.latex import to_latex
from labeltrace.display.pairs.sentences import (
    cautions,
    cost_name,
    on_gain,
    points,
    titles,
    verdict,
)
from labeltrace.display.studies.study_words import heading_line, label_words, written, written_p
from labeltrace.display.table import Table
from labeltrace.experiments.pairs.pair import Contest, Pair
from labeltrace.experiments.pairs.paired_rows import AGREE, PairedRows
from labeltrace.experiments.studies.evaluation import Evaluation

_LINES = {
    "chains": (
        "Rows wholly right, %",
        "Rows right where the other is wrong",
        "Rows with the more probable answer",
    ),
    "grades": (
        "True F₁, %",
        "Rows with the higher true F₁",
        "Rows with the higher expected F₁",
    ),
}
_MOST_LISTED_LABELS = 10


def pair_table(pair: Pair) -> Table:
    score, right, probable = _LINES[pair.study]
    costs = (written("explored", cost) for cost in (pair.first_cost, pair.second_cost))
    rows = [
        ["Name to type", pair.first, pair.second],
        [score, written("f1", pair.first_score), written("f1", pair.second_score)],
        [right, f"{pair.first_only_right:,}", f"{pair.second_only_right:,}"],
        [probable, f"{pair.first_more_probable:,}", f"{pair.second_more_probable:,}"],
        [f"{cost_name(pair.cost_unit).capitalize()} for one row", *costs],
    ]
    if pair.study == "chains":
        note = "p is from McNemar's exact test, and the interval is Bonett and Price's."
    else:
        note = "p is from a test that flips the gains' signs, and any interval from a bootstrap."
    return Table([f"Over {pair.rows:,} rows", *titles(pair)], rows, note)


def pair_latex(pair: Pair, evaluation: Evaluation) -> str:
    """Return the table as LaTeX, with the test below it, and one for any other orders."""
    table = pair_table(pair)
    caption = f"{' against '.join(titles(pair))}. {heading_line(evaluation)}"
    label = f"{pair.first} {pair.second} {label_words(evaluation)}"
    note = " ".join([verdict(pair), on_gain(pair), *cautions(evaluation), table.note])
    tables = [to_latex(table._replace(note=note), caption, f"pair {label}")]
    if pair.orders:
        tables.append(to_latex(order_table(pair), caption, f"orders {label}"))
    return "\n".join(tables)


def parting_table(pair: Pair) -> Table:
    counts = sorted(pair.partings.items(), key=lambda item: -item[1])
    rest = sum(count for _, count in counts[_MOST_LISTED_LABELS:])
    rows = [[label, f"{count:,}"] for label, count in counts[:_MOST_LISTED_LABELS]]
    return Table(
        ["They first differ at", "Rows"], rows + ([["other labels", f"{rest:,}"]] if rest else [])
    )


def order_table(pair: Pair) -> Table:
    contests: list[Contest] = [pair, *pair.orders]
    rows = [
        [
            str(number or "The data's"),
            *(written("subset_loss", 1 - score) for score in (each.first_score, each.second_score)),
            points(each.difference),
            written_p(each.p),
            clipped(", ".join(each.labels), 50),
        ]
        for number, each in enumerate(contests)
    ]
    note = (
        "The loss is the percentage of rows with any label wrong, on the same folds. Of many "
        "orders, one may have a small p by luck alone."
    )
    losses = (f"Loss of {title}" for title in titles(pair))
    return Table(["Order", *losses, "Loss saved", "p", "Labels, first to last"], rows, note)


def rows_csv(rows: PairedRows) -> bytes:
    """Return CSV with a line for each row, in the order of the file."""
    columns = list(_columns(rows))
    lines = list(zip(*(cells for _, cells in columns), strict=True))
    return csv_bytes(
        [[name for name, _ in columns], *(lines[at] for at in np.argsort(rows.places))]
    )


def _columns(rows: PairedRows) -> Iterator[tuple[str, Sequence[Any]]]:
    study, places = rows.outcome.study, rows.places.tolist()
    data, is_graded = study.data, study.kind == "grades"
    folds = rows.outcome._folds_of(rows.variant)
    yield "row", list(map(data.row_number, places))
    for name, cells in ((data.row_names or {}) | (data.texts or {})).items():
        yield name, [cells[place] for place in places]
    yield "fold", [fold.number + 1 for fold in folds for _ in study.test_rows(fold)]
    yield "truth", _answers(rows, np.stack([rows.truth] * 2, axis=-1) if is_graded else rows.truth)
    yield "agree", (rows.parted_at == AGREE).astype(int).tolist()
    yield "part_at", ["" if at == AGREE else rows.labels[at] for at in rows.parted_at]
    if not is_graded:
        values = rows.parting_value.tolist()
        yield "probability_of_yes_there", ["" if np.isnan(p) else p for p in values]
    for at, side in enumerate(("first", "second")):
        yield f"{side}_method", [study.methods[at]] * len(places)
        yield f"{side}_answer", _answers(rows, rows.answers[at])
        if is_graded:
            yield f"{side}_f1", rows.score[at].tolist()
            yield f"{side}_expected_f1", rows.model_score[at].tolist()
        else:
            yield f"{side}_right", rows.score[at].astype(int).tolist()
            yield f"{side}_probability", np.exp(rows.model_score[at]).tolist()
        yield f"{side}_{rows.cost_unit}", rows.cost[at].tolist()


def _answers(rows: PairedRows, answers: Any) -> list[str]:
    if (scale := rows.outcome.study.data.grades) is None:
        return [labels_on(answer, rows.labels) for answer in answers.tolist()]
    grades = list(map(str, scale))
    return [
        "; ".join(
            f"{name}: {span(ends, grades)}" for name, ends in zip(rows.labels, answer, strict=True)
        )
        for answer in answers.tolist()
    ]
