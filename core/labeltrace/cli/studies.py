"""Runs the studies that `labeltrace evaluate` was asked for, and prints their figures."""

import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

import click
from tqdm import tqdm

from labeltrace.base.errors import InputError
from labeltrace.base.phrases import counted
from labeltrace.chains.batch.precompile import start_compiling
from labeltrace.cli.data_options import read_dataset
from labeltrace.cli.model_option import classifier_named
from labeltrace.cli.output import write_file
from labeltrace.cli.own_files import with_own_functions
from labeltrace.cli.significance import significance_text
from labeltrace.data.columns.dataset import Dataset
from labeltrace.display.pictures.picture import figure_width
from labeltrace.display.studies.report import evaluation_latex, evaluation_text
from labeltrace.display.studies.tables import results_csv
from labeltrace.display.table import for_terminal
from labeltrace.experiments.pairs.studies import pair_study
from labeltrace.experiments.studies.chain_outcome import ChainOutcome
from labeltrace.experiments.studies.chain_study import ChainStudy
from labeltrace.experiments.studies.evaluation import (
    MAIN_SCORE,
    Evaluation,
    joined,
    significance_of,
)
from labeltrace.experiments.studies.grade_outcome import GradeOutcome
from labeltrace.experiments.studies.grade_study import GradeStudy
from labeltrace.experiments.studies.protocol import Protocol
from labeltrace.experiments.studies.running import in_processes, on_cluster, run_study
from labeltrace.experiments.studies.saved_folds import SavedFolds
from labeltrace.sharing.pair_result import PairResult
from labeltrace.sharing.picture_files import FORMS
from labeltrace.sharing.searches_result import chart_file

AnyStudy = ChainStudy | GradeStudy
AnyOutcome = ChainOutcome | GradeOutcome


class Report(NamedTuple):
    """A result's output formats, as functions, so that only those wanted are computed."""

    text: Callable[[], str]
    json: Callable[[], str]
    csv: Callable[[], bytes]
    latex: Callable[[], str]
    chart: Callable[[str, float], bytes] | None = None


def run_and_report(make: Callable[..., AnyStudy], options: dict[str, Any], **settings: Any) -> None:
    if methods := options["methods"]:
        settings["methods"] = methods if make is GradeStudy else with_own_functions(methods)
    _run_all(make, options, settings, _evaluation_report)


def run_and_report_pair(options: dict[str, Any], **settings: Any) -> None:
    if len(options["sources"]) > 1:
        raise InputError("A pair is compared on one data set. For several, use evaluate chains.")
    if (count := len(options["methods"])) != 2:
        raise InputError(
            "Give --method twice, as in --method greedy --method exact; "
            f"it came {counted(count, 'time')}."
        )
    settings["methods"] = with_own_functions(options["methods"])
    _run_all(pair_study, options, settings, _pair_report)


def _run_all(
    make: Callable[..., AnyStudy],
    options: dict[str, Any],
    settings: dict[str, Any],
    report_on: Callable[[Iterator[AnyOutcome]], Report],
) -> None:
    out: Path | None = options["out"]
    _check_out(out, options["sources"])
    chart: Path | None = options.get("chart")
    if chart:
        _check_chart(chart, options)
    protocol = Protocol.named(
        options["protocol"],
        options["folds"],
        seed=options["seed"],
        scaled=options["scale"],
        tolerance=options.get("tolerance"),
        classifier=classifier_named(options["model"]),
    )
    datasets = _datasets(options, needs_features=settings.get("drawn") is None)
    studies = [make(data, protocol, **settings) for data in datasets]
    named = zip(options["sources"], studies, strict=True)
    for (one, first), (other, second) in combinations(named, 2):
        if first.digest == second.digest:
            raise InputError(f"{one} and {other} hold the same data, which would count twice.")
    if studies[0].kind != "grades" and protocol.is_linear and not options["scheduler"]:
        _compile()
    saved = SavedFolds(options["save"]) if options["save"] else _temporary_folds()
    with on_cluster(options["scheduler"]) if options["scheduler"] else in_processes():
        report = report_on(_run(study, saved, options["jobs"] or -1) for study in studies)
    try:
        click.echo(report.json() if options["as_json"] else for_terminal(report.text()))
    finally:  # the file is wanted even if nothing can be printed
        if out:
            text = report.latex if out.suffix.lower() == ".tex" else report.json
            write_file(out, report.csv() if out.suffix.lower() == ".csv" else text().encode())
        if chart and report.chart:
            write_file(chart, report.chart(chart.suffix.lower()[1:], options["width_cm"]))
    if saved and not options["save"]:
        saved.forget(study.key(fold) for study in studies for fold in study.folds())


def _evaluation_report(outcomes: Iterator[AnyOutcome]) -> Report:
    parts: list[Evaluation] = [outcome.evaluation for outcome in outcomes]
    evaluation = joined(parts)
    if len(parts) > 1 and len(parts[0].results) > 1 and evaluation.study in MAIN_SCORE:
        evaluation.significance = significance_of(evaluation.results, MAIN_SCORE[evaluation.study])
    return Report(
        lambda: _text(evaluation),
        evaluation.to_json,
        lambda: results_csv(evaluation),
        lambda: evaluation_latex(evaluation),
        partial(chart_file, evaluation),
    )


def _pair_report(outcomes: Iterator[AnyOutcome]) -> Report:
    result = PairResult._of(next(outcomes))
    return Report(lambda: str(result), result.to_json, result.to_csv, result.to_latex)


def _check_out(out: Path | None, sources: tuple[str, ...]) -> None:
    if out and out.suffix.lower() not in (".csv", ".json", ".tex"):
        raise InputError(f"--out must end in .csv, .json or .tex, and {out} does not.")
    if out and out.resolve() in (Path(source).resolve() for source in sources):
        raise InputError(f"{out} is one of the data files. Choose another with --out.")


def _check_chart(chart: Path, options: dict[str, Any]) -> None:
    if chart.suffix.lower()[1:] not in (*FORMS, "html") or len(options["sources"]) > 1:
        raise InputError("--chart takes a .pdf, .svg, .png or .html file, and one data set.")
    figure_width(options["width_cm"])


def _datasets(options: dict[str, Any], *, needs_features: bool) -> list[Dataset]:
    """Read the data sets. Files of the same name are named by their paths."""
    sources = options["sources"]
    found = [read_dataset(source, options, needs_features=needs_features) for source in sources]
    uses = Counter(data.name for data in found)
    return [
        replace(data, name=source) if uses[data.name] > 1 else data
        for data, source in zip(found, sources, strict=True)
    ]


def _compile() -> None:
    if compilers := start_compiling():
        click.echo("Compiling the searches. This takes some seconds, once.", err=True)
    for process in compilers:
        process.wait()


def _temporary_folds() -> SavedFolds | None:
    """Return a store of folds in the user's cache, from which a stopped run can resume."""
    cache = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    try:
        return SavedFolds(Path(cache or Path.home() / ".cache") / "labeltrace" / "folds")
    except (InputError, RuntimeError) as error:
        click.echo(f"{error} This run cannot resume unless you give --save.", err=True)
        return None


def _run(study: AnyStudy, saved: SavedFolds | None, jobs: int) -> AnyOutcome:
    bars: list[tqdm[Any]] = []

    def show_progress(finished: int) -> None:
        if bars:
            bars[0].update()
            return
        if saved and (damaged := saved.take_damaged()):
            click.echo(f"Saved folds that are damaged, and will be redone: {damaged}.", err=True)
        if finished:
            click.echo(f"Folds that were saved earlier: {finished}.", err=True)
        name, total = for_terminal(study.data.name), len(study.folds())
        bars.append(tqdm(None, name, total, initial=finished, unit="fold", file=sys.stderr))

    try:
        return run_study(study, saved, jobs, show_progress)
    finally:
        for bar in bars:
            bar.close()


def _text(evaluation: Evaluation) -> str:
    text = evaluation_text(evaluation)
    if evaluation.significance:
        text += "\n\n" + significance_text(evaluation.study, evaluation.significance)
    return text
