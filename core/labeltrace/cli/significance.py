"""`labeltrace evaluate significance`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from labeltrace.base.errors import InputError, quote
from labeltrace.base.files import read_bytes, versioned_json
from labeltrace.display.studies.significance import pair_table, rank_table, significance_verdict
from labeltrace.display.studies.study_words import look_in
from labeltrace.display.table import for_terminal, to_text
from labeltrace.experiments.studies.evaluation import (
    FORMAT,
    MAIN_SCORE,
    Evaluation,
    Result,
    significance_of,
)
from labeltrace.experiments.studies.published import published_results

_LIMIT_MB = 20


def report_significance(
    files: Sequence[Path],
    published: str | None,
    score: str | None,
    methods: Sequence[str],
    as_json: bool,
) -> None:
    if bool(files) == bool(published):
        raise InputError("Give either results that were saved as JSON, or --published.")
    study, results = (published, published_results(published)) if published else _read(files)
    known = list(dict.fromkeys(str(each.get("method")) for each in results))
    if unknown := [method for method in methods if method not in known]:
        raise InputError(f"The results have no {quote(unknown[0])}. They have {', '.join(known)}.")
    chosen = [each for each in results if not methods or each.get("method") in methods]
    tested = significance_of(chosen, score or MAIN_SCORE[study])
    if as_json:
        click.echo(versioned_json("significance", FORMAT, {"published": bool(published), **tested}))
    else:
        source = "From the published figures.\n" if published else ""
        click.echo(source + for_terminal(significance_text(study, tested)))


def significance_text(study: str, tested: dict[str, Any]) -> str:
    def title(method: str) -> str:
        try:
            return look_in(study, method).title
        except (InputError, KeyError):  # a rival's figures, added to a file by hand
            return method

    tables = (to_text(make(tested, title)) for make in (rank_table, pair_table))
    return "\n\n".join([significance_verdict(tested, title), *tables])


def _read(files: Sequence[Path]) -> tuple[str, list[Result]]:
    evaluations = []
    for path in files:
        content = read_bytes(path, _LIMIT_MB)
        try:
            evaluations.append(Evaluation.from_json(content))
        except InputError as error:
            raise InputError(f"{path}: {error}") from error
    digests = [str(each.get("digest", each)) for own in evaluations for each in own.datasets]
    if len(set(digests)) < len(digests):
        raise InputError("The same data comes twice, which would overstate the evidence.")
    studies = {each.study for each in evaluations}
    if len(studies) > 1 or "noise" in studies:
        raise InputError(
            "The files must all come from one of evaluate chains, searches and grades."
        )
    return studies.pop(), [result for each in evaluations for result in each.results]
