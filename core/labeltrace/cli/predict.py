"""`labeltrace predict`."""

import atexit
import gc
import json
import sys
import warnings
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from labeltrace.base.errors import InputError
from labeltrace.base.progress import counting_fits
from labeltrace.base.writing import check_ending
from labeltrace.cli.data_options import data_options, reader_options
from labeltrace.cli.model_option import classifier_named, model_option
from labeltrace.cli.output import write_file
from labeltrace.cli.single_option import only_one

FORMAT = 1
_MANY_ROWS, _OBJECTS_BETWEEN_SWEEPS = 10_000, 100_000


@click.command()
@click.argument("train")
@click.argument("new")
@click.option(
    "--out", type=Path, metavar="FILE", help="Write CSV here, instead of printing a table."
)
@click.option(
    "--method",
    default=["exact"],
    multiple=True,
    callback=only_one,
    show_default=True,
    help="The search.",
)
@click.option(
    "--loss",
    type=click.Choice(["subset", "hamming", "f"]),
    default="subset",
    show_default=True,
    help="Aim at every label right, the fewest wrong, or the best F.",
)
@click.option("--beta", type=float, default=1.0, show_default=True, help="The β of F.")
@model_option
@click.option("--tune", is_flag=True, help="Choose the logistic model's C as in the papers. Slow.")
@click.option("--marginals", is_flag=True, help="Add each label's own probability.")
@click.option(
    "--coverage",
    type=float,
    metavar="SHARE",
    help="For grades, in place of a search: intervals that hold the truth so often, such as 0.9.",
)
@click.option("--jobs", type=click.IntRange(1), help="Threads.  [default: the cores, up to 4]")
@data_options
@click.option("--new-sheet", metavar="NAME", help="Of NEW.  [default: the one with the columns]")
@click.option("--new-encoding", metavar="NAME", help="Of NEW.  [default: as TRAIN, or Unicode]")
@click.option("--new-separator", metavar="MARK", help="Of NEW.  [default: as for TRAIN]")
@click.option("--new-footer", type=int, metavar="COUNT", help="Of NEW.  [default: worked out]")
@click.option("--new-multiline/--no-new-multiline", default=None, help="[default: as for TRAIN]")
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")
def predict(train: str, new: str, out: Path | None, as_json: bool, **options: Any) -> None:
    """Train on the file TRAIN, and predict the labels of the rows in the file NEW."""
    _collect_less_garbage()
    import numpy as np
    from threadpoolctl import threadpool_limits

    from labeltrace.base.spreadsheet import csv_bytes
    from labeltrace.chains.model.progress_bar import QUIET_S, SearchProgress
    from labeltrace.data import limits
    from labeltrace.data.columns.roles import dataset_of
    from labeltrace.data.formats.reading import files_at, read_source
    from labeltrace.data.loading import layout_of, roles_of
    from labeltrace.display.table import Table, for_terminal, to_text
    from labeltrace.experiments.classifier import naming_failures
    from labeltrace.experiments.models import warnings_about
    from labeltrace.experiments.predicting.new_rows import read_new_rows
    from labeltrace.experiments.predicting.tables import as_rows, predicted_columns, row_names
    from labeltrace.experiments.predicting.training import (
        Recipe,
        prepared,
        remarks_on_claims,
        trained,
    )

    if out:
        check_ending(out, ".csv")
    if out and out.resolve() in (Path(train).resolve(), Path(new).resolve()):
        raise InputError(f"{out} is one of the data files. Choose another with --out.")
    if options["tune"] and options["model"] != "logistic":
        raise InputError("--tune is for the logistic model.")
    if options["coverage"] is not None and (options["method"], options["beta"]) != ("exact", 1):
        raise InputError("--coverage takes the place of a search, so it has no --method or --beta.")
    given = reader_options(options)
    roles, layout = roles_of(given), layout_of(given)
    lenient = replace(layout.columns, naming_is_optional=True)  # only the new rows need names
    known = read_source(train, replace(layout, columns=lenient))
    settings = ("method", "loss", "beta", "marginals", "coverage")
    recipe = Recipe(
        classifier_named(options["model"]),
        **{name: options[name] for name in settings},
        C="paper" if options["tune"] else 1.0,
        n_jobs=options["jobs"] or limits.THREADS,
    )
    data = dataset_of(known, roles)
    every_row = np.arange(len(data.Y))
    data, delay = prepared(data, every_row, recipe), 0 if len(data.Y) > _MANY_ROWS else QUIET_S
    source = new if new.startswith("openml:") else files_at(new)
    table, features, notes = read_new_rows(source, data, known, given)
    # The labels have a thread each, and further threads inside those would only compete.
    with (
        warnings.catch_warnings(record=True) as raised,
        threadpool_limits(1, "blas"),
        naming_failures(recipe.classifier),
    ):
        warnings.simplefilter("always", RuntimeWarning)
        # Tuning, and grades, take several fits for each label.
        n_fits = len(data.label_names) if data.grades is None and not options["tune"] else None
        with _progress("Training", n_fits, "fit", delay) as bar, counting_fits(bar.update):
            fitted = trained(data, every_row, recipe)
            claims = remarks_on_claims(data, recipe)
        is_search = data.grades is None and recipe.loss == "subset"
        other_passes = recipe.marginals + (not is_search)
        with (
            SearchProgress(table.n_rows, delay),
            _progress("Predicting", other_passes * table.n_rows, "row", delay) as bar,
        ):
            columns = row_names(table, data) + predicted_columns(fitted, features, bar.update)
    for note in dict.fromkeys(
        [
            *data.notes,
            *notes,
            *warnings_about(fitted.model),
            *claims,
            *(str(each.message) for each in raised),
        ]
    ):
        click.echo(for_terminal(note), err=True)
    header, *rows = as_rows(columns)
    if out:
        write_file(out, csv_bytes([header, *rows]))
        click.echo(f"Wrote {len(rows):,} rows to {out}.", err=True)
    if as_json:
        click.echo(
            json.dumps({"format": FORMAT, "kind": "predictions", "columns": header, "rows": rows})
        )
    elif not out:
        click.echo(for_terminal(to_text(Table(header, [list(map(str, row)) for row in rows]))))


def _collect_less_garbage() -> None:
    """Python's sweeps through the libraries, as they load and at the end, take about a second."""
    gc.set_threshold(_OBJECTS_BETWEEN_SWEEPS)
    atexit.register(gc.freeze)


def _progress(doing: str, total: int | None, unit: str, delay: float) -> Any:
    from tqdm import tqdm

    settings = {"delay": delay, "mininterval": 0.5, "disable": total == 0}
    return tqdm(None, doing, total, unit=unit, file=sys.stderr, **settings)
