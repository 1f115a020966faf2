"""`labeltrace intervals`."""

import re
from typing import Any

import click

from labeltrace.cli.data_options import SPELLED_MARKS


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
@click.option(
    "--header/--no-header",
    default=None,
    help="Whether the first line names the grades.  [default: worked out]",
)
@click.option(
    "--names/--no-names",
    default=None,
    help="Whether the first column names the labels.  [default: worked out]",
)
@click.option("--separator", metavar="MARK", help="Such as ; or tab.  [default: worked out]")
@click.option("--decimal", type=click.Choice([".", ","]), help="[default: worked out]")
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of tables.")
def intervals(
    posteriors: str,
    methods: tuple[str, ...],
    beta: float | None,
    rescale: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Search a table of POSTERIORS (one line for each label), or a scenario, for intervals."""
    from labeltrace.base.errors import InputError
    from labeltrace.base.files import parse_versioned
    from labeltrace.data.formats.layout import Layout
    from labeltrace.data.formats.reading import small_table_text
    from labeltrace.display.intervals.report import json_report, text_report
    from labeltrace.grades.judging.comparison import compare
    from labeltrace.grades.posteriors.checking import UnscaledError
    from labeltrace.grades.posteriors.reading import FirstColumnError, understand_table
    from labeltrace.scenarios.fields import FORMAT
    from labeltrace.scenarios.grade_scenario import GradeScenario

    text = small_table_text(posteriors, limit_mb=1)
    if posteriors.lower().endswith(".json") or re.search(r'^\s*\{|"kind"\s*:', text):
        saved = parse_versioned(text, GradeScenario.KIND, FORMAT, GradeScenario)
        table, truth = saved.table, saved.true_positions
        usual_beta = saved.beta
    else:
        separator = SPELLED_MARKS.get(options["separator"], options["separator"])
        layout = Layout(separator, options["decimal"], options["header"])
        try:
            reading = understand_table(text, layout, named=options["names"], rescale=rescale)
        except UnscaledError as error:
            raise InputError(f"{error} For counts or percentages, add --rescale.") from error
        except FirstColumnError as error:
            raise InputError(f"{error} Add --names or --no-names.") from error
        table, truth = reading.table, None
        usual_beta = 1.0
        for remark in reading.notes if as_json else [reading.understood, *reading.notes]:
            click.echo(remark, err=True)
    comparison = compare(table, methods, usual_beta if beta is None else beta, truth)
    click.echo(json_report(comparison) if as_json else text_report(comparison))
