"""`labeltrace trace`."""

import sys
from contextlib import redirect_stdout

import click


@click.command()
@click.argument("scenario")
@click.option(
    "--method",
    "methods",
    multiple=True,
    metavar="METHOD",
    help="greedy, beam:B, epsilon:E, astar:D, astar:inf, counting:T, sample:N, exhaustive, "
    "exact, or your own as FILE.py:NAME. Repeat it to compare. "
    "The default is the scenario's own list.",
)
@click.option("--max-nodes", type=int, help="Each search's node budget.  [default: 100000]")
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of tables.")
def trace(scenario: str, methods: tuple[str, ...], max_nodes: int | None, as_json: bool) -> None:
    """Search the tree in a SCENARIO file; print the steps and a comparison."""
    from labeltrace.base.errors import InputError
    from labeltrace.chains.judging.comparison import Refusal, compare
    from labeltrace.chains.searching.methods import method_from
    from labeltrace.cli.own_files import with_own_functions
    from labeltrace.display.trees.report import json_report, text_report
    from labeltrace.scenarios.examples import example_of
    from labeltrace.scenarios.scenario import load_scenario
    from labeltrace.scenarios.tree_scenario import TreeScenario

    with redirect_stdout(sys.stderr):  # what a user's function prints is no part of the result
        chosen = [method_from(method) for method in with_own_functions(methods)]
        loaded = load_scenario(scenario, TreeScenario)
        example = example_of(loaded)
        budget = loaded.max_nodes if max_nodes is None else max_nodes
        own = () if chosen else example.own_traces
        comparison = compare(example.tree, chosen or loaded.methods, example.truth, budget, own)
    for outcome in comparison.outcomes:
        if isinstance(outcome, Refusal):
            raise InputError(outcome.message)
    click.echo(json_report(comparison) if as_json else text_report(comparison))
