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
@click.option("--beta", type=float, help="The β of F.  [default: 1, or the scenario's]")
@click.option("--rescale", is_flag=True, help="Read the rows as counts or percentages.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of tables.")
def intervals(
    posteriors: str, methods: tuple[str, ...], beta: float | None, rescale: bool, as_json: bool
) -> None:
    """Search a table of POSTERIORS (one line for each label), or a scenario, for intervals."""
    from labeltrace.base.errors import InputError
    from labeltrace.base.files import parse_versioned
    from labeltrace.data.formats.reading import small_table_text
    from labeltrace.display.intervals.report import json_report, text_report
    from labeltrace.grades.judging.comparison import compare
    from labeltrace.grades.posteriors.checking import UnscaledError
    from labeltrace.grades.posteriors.grade_table import read_table
    from labeltrace.scenarios.fields import FORMAT
    from labeltrace.scenarios.grade_scenario import GradeScenario

    text = small_table_text(posteriors, limit_mb=1)
    if text.lstrip().startswith("{"):
        saved = parse_versioned(text, GradeScenario.KIND, FORMAT, GradeScenario)
        table, truth, usual_beta = saved.table, saved.true_positions, saved.beta
    else:
        try:
            table, truth, usual_beta = read_table(text, rescale=rescale), None, 1.0
        except UnscaledError as error:
            raise InputError(f"{error} For counts or percentages, add --rescale.") from error
    comparison = compare(table, methods, usual_beta if beta is None else beta, truth)
    click.echo(json_report(comparison) if as_json else text_report(comparison))
