"""`labeltrace figure`."""

from pathlib import Path

import click

from labeltrace.cli.single_option import only_one


@click.command()
@click.argument("scenario")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    required=True,
    help="A file that ends in .svg, .png or .pdf.",
)
@click.option(
    "--method",
    metavar="METHOD",
    multiple=True,
    callback=only_one,
    help="The search to draw, as in trace or intervals. The default is the scenario's first.",
)
@click.option(
    "--step",
    type=int,
    help="0 is the start, or on posteriors every result. "
    "The default is the scenario's own step, or else the result.",
)
@click.option("--all-steps", is_flag=True, help="A page or a numbered file for every step.")
def figure(scenario: str, out: Path, method: str | None, step: int | None, all_steps: bool) -> None:
    """Draw one tree or board of a SCENARIO file, for a slide."""
    from labeltrace.base.errors import InputError, quote
    from labeltrace.base.files import parse_json, read_bytes
    from labeltrace.cli.output import write_file
    from labeltrace.scenarios.scenario import LIMIT_MB, scenario_from
    from labeltrace.scenarios.tree_scenario import TreeScenario
    from labeltrace.sharing.slide_files import slide_files, slide_forms
    from labeltrace.sharing.slides import slides

    form = out.suffix.lower().removeprefix(".")
    if form not in slide_forms():
        raise InputError(
            f"The name must end in .svg, .png or .pdf, and {quote(out.name)} does not."
        )
    if all_steps and step is not None:
        raise InputError("Give --step or --all-steps, not both.")
    if Path(scenario).suffix.lower() in (".csv", ".tsv", ".xlsx"):
        raise InputError(
            f"{scenario} is a table, and this takes a scenario. Paste the table into the page "
            '"Grade intervals", and save it under Share, Scenario file.'
        )
    loaded = scenario_from(parse_json(read_bytes(scenario, LIMIT_MB)))
    if isinstance(loaded, TreeScenario) and not loaded.step:
        loaded = loaded.but(step="end")
    files = slide_files(slides(loaded, method, step, every_step=all_steps), out.stem, form)
    for name, content in files.items():
        path = out if len(files) == 1 else out.with_name(name)
        write_file(path, content)
        click.echo(f"Wrote {path}")
