"""`labeltrace counterexample`."""

import sys
from contextlib import redirect_stdout

import click


@click.command()
@click.argument("method")
@click.option("--n-labels", type=int, default=4, show_default=True, help="1 to 8.")
@click.option("--seed", type=int, default=0, show_default=True)
@click.option("--json", "as_json", is_flag=True, help="Print a scenario file instead of tables.")
def counterexample(method: str, n_labels: int, seed: int, as_json: bool) -> None:
    """Find a tie-free tree with round probabilities on which METHOD misses.

    METHOD may be your own, as FILE.py:NAME.
    """
    from labeltrace.chains.judging.comparison import compare
    from labeltrace.chains.searching.methods import method_from
    from labeltrace.cli.own_files import with_own_functions
    from labeltrace.display.table import Table, to_text
    from labeltrace.display.trees.report import text_report
    from labeltrace.display.trees.searches.catalogue import look_of
    from labeltrace.scenarios.own_search import OwnSearch
    from labeltrace.scenarios.scenario import scenario_json
    from labeltrace.scenarios.tree_scenario import table_scenario
    from labeltrace.teaching.counterexample import NotFoundError, find_counterexample

    with redirect_stdout(sys.stderr):  # what a user's function prints is no part of the result
        chosen = method_from(with_own_functions((method,))[0])
        try:
            tree = find_counterexample(chosen, n_labels, seed)
        except NotFoundError as error:
            raise click.ClickException(str(error)) from error
        comparison = compare(tree, [chosen, "astar:inf"])
    if as_json:
        own = OwnSearch.of(comparison.traces[0]) if chosen.function else None
        methods = ("astar:inf",) if own else (method, "astar:inf")
        title = f"{look_of(str(chosen)).title} misses"
        click.echo(
            scenario_json(table_scenario(tree, title=title, methods=methods, own_search=own))
        )
        return
    rows = [[prefix or "root", f"{yes:g}"] for prefix, yes in tree.to_dict().items()]
    click.echo(to_text(Table(["Node", "P(next label = 1)"], rows)) + "\n")
    click.echo(text_report(comparison))
