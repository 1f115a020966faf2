"""`labeltrace intervals`."""

import click


@click.command()
@click.argument("posteriors")
@click.option(
    "--method",
    "methods",
    multiple=True,
    default=("br", "greedy", "exact"),
    show_default=True,
    metavar="METHOD",
    help="point, br, greedy, exact or budget:N. Repeat it to compare.",
)
@click.option("--beta", type=float, default=1.0, show_default=True, help="The β of F.")
@click.option("--rescale", is_flag=True, help="Read the rows as counts or percentages.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of tables.")
def intervals(
    posteriors: str, methods: tuple[str, ...], beta: float, rescale: bool, as_json: bool
) -> None:
    """Search a table of POSTERIORS (one line for each label) for intervals of grades."""
    from labeltrace.base.errors import InputError
    from labeltrace.base.files import decode_text, read_bytes
    from labeltrace.display.intervals.comparison import compare
    from labeltrace.display.intervals.report import json_report, text_report
    from labeltrace.grades.posteriors import UnscaledError
    from labeltrace.grades.table import read_table

    try:
        table = read_table(decode_text(read_bytes(posteriors, limit_mb=1)), rescale=rescale)
    except UnscaledError as error:
        raise InputError(f"{error} For counts or percentages, add --rescale.") from error
    comparison = compare(table, methods, beta)
    click.echo(json_report(comparison) if as_json else text_report(comparison))
