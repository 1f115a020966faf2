"""`labeltrace inspect`."""

import json
from typing import Any

import click

from labeltrace.cli.data_options import data_options, reader_options

FORMAT = 1


@click.command()
@click.argument("source")
@data_options
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of tables.")
def inspect(source: str, as_json: bool, **options: Any) -> None:
    """Show how a data file, or a sample, is understood."""
    from labeltrace.data.columns.places import places_of
    from labeltrace.data.columns.proposals import proposal_text, proposed_labels, proposed_text
    from labeltrace.data.columns.roles import dataset_of
    from labeltrace.data.formats.cells import written_list
    from labeltrace.data.formats.reading import read_source
    from labeltrace.data.loading import is_sample, layout_of, roles_of
    from labeltrace.data.samples.catalogue import load_sample
    from labeltrace.display import datasets
    from labeltrace.display.table import for_terminal, to_text

    given = reader_options(options)
    roles = roles_of(given)
    table = None if is_sample(source) else read_source(source, layout_of(given))
    document: dict[str, Any] = {"format": FORMAT, "kind": "inspection"}
    sections, data = [], None
    if table is None:
        data = load_sample(source.lower(), roles.labels)
    else:
        columns = [{"name": column.name, "kind": column.kind} for column in table.columns]
        document |= {"understood": table.understood, "rows": table.n_rows, "columns": columns}
        document["named_by"] = [table.columns[place].name for place in table.naming]
        document["marks"] = {column.name: column.mark for column in table.columns if column.mark}
        faults = [f"{column.name}: {column.fault}" for column in table.columns if column.fault][:5]
        sections += [
            datasets.understood_line(table),
            "\n".join([to_text(datasets.kinds_table(table)), *faults]),
        ]
        if roles.labels is not None or table.declared_labels:
            data = dataset_of(table, roles)
        else:
            notes = list(table.notes)
            labels = proposed_labels(table)
            prose = proposed_text(table, places_of(table, labels))
            document |= {"proposed_labels": labels, "proposed_text": prose, "notes": notes}
            guess = f" They may be: --labels '{text}'" if (text := proposal_text(table)) else ""
            guess += (
                f"\nTo learn from its words, add: --text '{written_list(prose)}'" if prose else ""
            )
            sections += [*notes, f"The file does not name its labels.{guess}"]
    if data is not None:
        document |= {"rows": len(data.Y), "features": data.X.shape[1], "labels": data.label_names}
        document |= {"grades": data.grades, "cardinality": datasets.cardinality(data)}
        document |= {"counts": datasets.label_counts(data).tolist(), "notes": data.notes}
        sections += [
            "\n".join([datasets.size_line(data), *data.notes]),
            to_text(datasets.frequency_table(data)),
        ]
    click.echo(json.dumps(document) if as_json else for_terminal("\n\n".join(sections)))
