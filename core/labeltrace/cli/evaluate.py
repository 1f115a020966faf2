"""`labeltrace evaluate`: its commands and their options."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from labeltrace.cli.data_options import Command, data_options
from labeltrace.cli.model_option import model_option

_SCORES = (
    "subset_loss hamming_loss f1 optimal search_errors explored evaluations seconds "
    "recall precision width"
)
_AS_JSON = click.option("--json", "as_json", is_flag=True, help="Print JSON instead of tables.")
_MAX_NODES = click.option(
    "--max-nodes", type=click.IntRange(1), default=100_000, show_default=True, help="For each row."
)
_DRAW = click.option(
    "--draw",
    "drawn",
    type=int,
    metavar="COUNT",
    help="Draw so many of the graded columns as labels; the others become features.",
)
_TOLERANCE = click.option(
    "--tolerance",
    type=click.FloatRange(1e-12, 1),
    help="Where the solver stops. LIBLINEAR's own is 0.01.  [default: scikit-learn's, 0.0001]",
)


def _study_options(
    *protocols: str, methods: str = "Repeat it.  [default: all]"
) -> Callable[[Command], Command]:
    """Return a decorator that adds a study's options. The first protocol is the default."""
    lighter = " light tunes in a fifth of the time." if "light" in protocols else ""
    options: list[Callable[[Any], Any]] = [
        click.argument("sources", nargs=-1, required=True, metavar="DATA..."),
        click.option("--method", "methods", multiple=True, help=methods),
        model_option,
        click.option(
            "--protocol",
            type=click.Choice(protocols),
            default=protocols[0],
            show_default=True,
            help=f"quick: 3 folds, C = 1. paper: 10 folds, C tuned.{lighter}",
        ),
        click.option("--folds", type=int, help="[default: the protocol's]"),
        click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=0, show_default=True),
        click.option("--scale", is_flag=True, help="Scale features by the training rows' range."),
        click.option(
            "--jobs", type=click.IntRange(1), help="Processes.  [default: one for each core]"
        ),
        click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster."),
        click.option(
            "--save",
            type=Path,
            metavar="FOLDER",
            help="Keep finished folds here. Without it they are kept only until the run ends well.",
        ),
        click.option(
            "--out",
            type=Path,
            metavar="FILE",
            help="Also write a .csv, .json or .tex (LaTeX) file.",
        ),
        _AS_JSON,
        data_options,
    ]

    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


@click.group()
def evaluate() -> None:
    """Run the papers' experiments on whole data sets.

    DATA is a file or a sample's name. A run that was stopped resumes when you repeat its command.
    """


@evaluate.command()
@_study_options("quick", "light", "paper")
@_MAX_NODES
@_TOLERANCE
def chains(max_nodes: int, **options: Any) -> None:
    """Loss and cost of each tree search, beside independent classifiers."""
    from labeltrace.cli.studies import run_and_report
    from labeltrace.experiments.studies.chain_study import ChainStudy

    run_and_report(ChainStudy, options, max_nodes=max_nodes)


@evaluate.command()
@_study_options("quick", "light", "paper")
@_MAX_NODES
@_TOLERANCE
@click.option(
    "--chart", type=Path, metavar="FILE", help="Also write the chart: .pdf, .svg, .png or .html."
)
@click.option("--width-cm", default=14.0, show_default=True, help="Of the chart, except as .html.")
def searches(max_nodes: int, **options: Any) -> None:
    """Which search to use: search errors against model calls."""
    from labeltrace.cli.studies import run_and_report
    from labeltrace.experiments.studies.chain_study import SearchesStudy

    run_and_report(SearchesStudy, options, max_nodes=max_nodes)


@evaluate.command()
@_study_options("quick", "light", "paper")
@_MAX_NODES
@_TOLERANCE
@click.option(
    "--level",
    "levels",
    type=float,
    multiple=True,
    metavar="SHARE",
    help="Of the label cells to flip. Repeat it.  [default: 0, 0.05 … 0.25]",
)
def noise(max_nodes: int, levels: tuple[float, ...], **options: Any) -> None:
    """Nodes and time of the optimal searches, against label noise."""
    from labeltrace.cli.studies import run_and_report
    from labeltrace.experiments.studies.chain_study import NOISE_LEVELS, NoiseStudy

    run_and_report(NoiseStudy, options, max_nodes=max_nodes, levels=levels or NOISE_LEVELS)


@evaluate.command()
@_study_options("paper", "quick")
@_DRAW
@click.option("--draws", type=click.IntRange(1, 10_000), default=1, help="How often to draw.")
@click.option("--folds-per-draw", type=int, help="Test only so many folds.  [default: all]")
@click.option(
    "--coverage",
    "coverages",
    type=float,
    multiple=True,
    metavar="SHARE",
    help="Add intervals that promise to hold the true grade so often, such as 0.9.",
)
def grades(
    drawn: int | None,
    draws: int,
    folds_per_draw: int | None,
    coverages: tuple[float, ...],
    **options: Any,
) -> None:
    """F₁, width, recall and precision of each interval search, beside IBLR_GML."""
    from labeltrace.cli.studies import run_and_report
    from labeltrace.experiments.studies.grade_study import GRADE_METHODS, GradeStudy
    from labeltrace.grades.searching.promise import method_of

    options["methods"] = (*(options["methods"] or GRADE_METHODS), *map(method_of, coverages))
    run_and_report(GradeStudy, options, drawn=drawn, draws=draws, folds_per_draw=folds_per_draw)


@evaluate.command()
@_study_options("quick", "light", "paper", methods="Twice: a search, independent, or FILE.py:NAME.")
@click.option(
    "--orders",
    type=int,
    default=0,
    metavar="COUNT",
    help="Repeat it for so many random label orders.",
)
@_MAX_NODES
@_TOLERANCE
@_DRAW
def pair(max_nodes: int, orders: int, drawn: int | None, **options: Any) -> None:
    """Whether one search predicts better than another, on the same rows.

    With grades it compares two interval searches, by F₁. --out FILE.csv has a line for each row.
    """
    from labeltrace.cli.studies import run_and_report_pair

    run_and_report_pair(options, max_nodes=max_nodes, orders=orders, drawn=drawn)


@evaluate.command()
@click.argument("files", nargs=-1, type=Path, metavar="RESULTS.json...")
@click.option(
    "--published", type=click.Choice(["chains", "grades"]), help="Test a paper's own figures."
)
@click.option("--score", type=click.Choice(_SCORES.split()), help="[default: subset_loss, or f1]")
@click.option("--method", "methods", multiple=True, help="Repeat it.  [default: all]")
@_AS_JSON
def significance(**options: Any) -> None:
    """Wilcoxon, and Friedman with Bergmann–Hommel, over the data sets of saved results."""
    from labeltrace.cli.significance import report_significance

    report_significance(**options)
