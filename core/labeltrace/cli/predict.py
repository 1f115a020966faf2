"""`labeltrace predict`."""

import json
import warnings
from pathlib import Path
from typing import Any

import click

from labeltrace.cli.data_options import data_options, layout_of, read_table, roles_of

FORMAT = 1


@click.command()
@click.argument("train")
@click.argument("new")
@click.option(
    "--out", type=Path, metavar="FILE", help="Write CSV here, instead of printing a table."
)
@click.option("--method", default="exact", show_default=True, help="The search.")
@click.option(
    "--loss",
    type=click.Choice(["subset", "hamming", "f"]),
    default="subset",
    show_default=True,
    help="Aim at every label right, the fewest wrong, or the best F.",
)
@click.option("--beta", type=float, default=1.0, show_default=True, help="The β of F.")
@click.option(
    "--model",
    type=click.Choice(["logistic", "forest", "neighbours"]),
    default="logistic",
    show_default=True,
)
@click.option("--tune", is_flag=True, help="Choose the logistic model's C as in the papers. Slow.")
@click.option("--marginals", is_flag=True, help="Add each label's own probability.")
@click.option("--jobs", type=click.IntRange(1), help="Threads to use.")
@data_options
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")
def predict(train: str, new: str, out: Path | None, as_json: bool, **options: Any) -> None:
    """Train on the file TRAIN, and predict the labels of the rows in the file NEW."""
    from labeltrace.base.errors import InputError
    from labeltrace.base.spreadsheet import csv_bytes
    from labeltrace.cli.output import write_file
    from labeltrace.data.columns.roles import dataset_of
    from labeltrace.data.formats.reading import read_source
    from labeltrace.display.table import Table, for_terminal, to_text
    from labeltrace.experiments.predicting import (
        Recipe,
        as_rows,
        features_like,
        layout_like,
        predicted_columns,
        remarks_on,
        row_names,
    )

    if out and out.resolve() in (Path(train).resolve(), Path(new).resolve()):
        raise InputError(f"{out} is one of the data files. Choose another with --out.")
    if options["tune"] and options["model"] != "logistic":
        raise InputError("--tune is for the logistic model.")
    roles = roles_of(options)
    data = dataset_of(read_table(train, options), roles)
    table = read_source(new, layout_like(data, layout_of(options)))
    features = features_like(data, table, roles.missing)
    settings = {name: options[name] for name in ("model", "method", "loss", "beta", "marginals")}
    recipe = Recipe(**settings, C="paper" if options["tune"] else 1.0, n_jobs=options["jobs"])
    with warnings.catch_warnings(record=True) as raised:
        warnings.simplefilter("always", RuntimeWarning)
        columns = row_names(table) + predicted_columns(data, slice(None), features, recipe)
    for note in dict.fromkeys(
        [
            *data.notes,
            *table.notes,
            *remarks_on(data, table, features),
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
