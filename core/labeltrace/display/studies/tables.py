"""A study's figures as tables. Each takes the evaluation of one data set."""

from collections.abc import Sequence
from typing import Any

from labeltrace.base.phrases import counted
from labeltrace.base.spreadsheet import csv_bytes
from labeltrace.chains.searching.catalogue import OWN_SEARCHES
from labeltrace.display.studies.study_words import COSTS, SCORES, look_in, written, written_p
from labeltrace.display.table import Table
from labeltrace.experiments.studies.evaluation import Evaluation, Result
from labeltrace.experiments.studies.published import paper

PAPER = "paper"
_COLUMNS = {
    "chains": (
        "subset_loss",
        "explored",
        "seconds",
        "evaluations",
        "optimal",
        "hamming_loss",
        "f1",
    ),
    "searches": ("search_errors", "evaluations", "explored", "seconds", "subset_loss"),
    "grades": ("f1", "width", "claimed", "recall", "precision", "expected_f1", "optimal"),
}
_UNITS = {
    "chains": "Costs are means for one row.",
    "searches": "Costs are means for one row.",
    "noise": "Means for one row.",
    "grades": "Width is the mean number of grades in an interval.",
}


def result_table(evaluation: Evaluation, scores: Sequence[str] = ()) -> Table:
    """Return the table of results. Each published figure has a column of its own, after ours."""
    results, columns = evaluation.results, []
    for score in scores or _COLUMNS[evaluation.study]:
        head = SCORES[score] + ("" if score in (*COSTS, "width") else ", %")
        columns.append([head, *(own_figure(each, score) for each in results)])
        published = [(each["published"] or {}).get(score) for each in results]
        if any(value is not None for value in published):
            columns.append([PAPER, *(written(score, value) for value in published)])
    has_paper = any(column[0] == PAPER for column in columns)
    titles = [_name(evaluation.study, each["method"], has_paper) for each in results]
    header, *rows = zip(["Method", *titles], *columns, strict=True)
    names = "Abbreviations are the paper's." if has_paper else "In brackets is the name to type."
    note = " ".join([_UNITS[evaluation.study], names, *_loss_note(results), *_cautions(evaluation)])
    return Table(header, rows, note, [at for at, name in enumerate(header) if name == PAPER])


def _name(study: str, method: str, has_paper: bool) -> str:
    """Return a method's title and its name in the paper, or else in commands and code."""
    look = look_in(study, method)
    is_own = method.partition(":")[0] in OWN_SEARCHES
    return look.full_name if has_paper or is_own else f"{look.title} ({method})"


def noise_table(evaluation: Evaluation, score: str) -> Table:
    by_level: dict[float, list[Result]] = {}
    for result in evaluation.results:
        by_level.setdefault(result["noise"], []).append(result)
    titles = [look_in("noise", each["method"]).title for each in next(iter(by_level.values()))]
    rows = [
        [f"{100 * level:g}%", *(own_figure(each, score) for each in results)]
        for level, results in by_level.items()
    ]
    return Table(["Noise", *titles], rows, " ".join([_UNITS["noise"], *_cautions(evaluation)]))


def draw_table(evaluation: Evaluation) -> Table:
    """Return the table of `exact` against each other method, in true F₁."""
    rows = [
        [
            look_in("grades", pair["second"]).title,
            f"{100 * pair['mean_gain']:+.2f}".replace("-", "−"),
            f"{pair['wins']} of {pair['wins'] + pair['ties'] + pair['losses']}",
            written_p(pair["wilcoxon_p"]),
        ]
        for pair in evaluation.by_draw
    ]
    note = "Paired by draw. The draws share their rows, so p speaks of this data set alone."
    return Table(
        ["The optimal search, compared with", "Its gain in F₁, points", "Draws won", "Wilcoxon p"],
        rows,
        note,
    )


def results_csv(evaluation: Evaluation) -> bytes:
    """Return the results as CSV. Shares are fractions here, and nothing is rounded."""
    protocol = {"protocol" if k == "name" else k: v for k, v in evaluation.protocol.items()}
    flat = [
        {name: value for name, value in each.items() if not isinstance(value, list | dict | None)}
        | {f"published_{name}": value for name, value in (each.get("published") or {}).items()}
        | protocol
        for each in evaluation.results
    ]
    names = list(dict.fromkeys(name for each in flat for name in each))
    return csv_bytes([names, *([each.get(name, "") for name in names] for each in flat)])


def own_figure(result: Result, score: str) -> str:
    text, spent = written(score, result.get(score)), result.get("budget_reached", 0)
    if not spent:
        return text
    return f"{text} † ({spent:,} cut short)" if score == "explored" else f"{text} †"


def _loss_note(results: list[Result]) -> list[str]:
    optimal = [
        each["subset_loss"] for each in results if "subset_loss" in each and each["optimal"] == 1
    ]
    if not optimal or not any(each["subset_loss"] < min(optimal) for each in results):
        return []
    return [
        "A search that misses can have a lower loss: the most probable "
        "answer is not always the true one."
    ]


def _cautions(evaluation: Evaluation) -> list[str]:
    cautions, (dataset,) = [], evaluation.datasets
    if any(each.get("budget_reached") for each in evaluation.results):
        budget = counted(evaluation.protocol["max_nodes"], "node")
        cautions.append(
            f"† Some rows were cut short at {budget} and completed greedily, so this is not the "
            "full search's figure."
        )
    if dataset["published"]:
        source = paper("grades" if evaluation.study == "grades" else "chains")["source"]
        cautions.append(
            f"“{PAPER}” is the published figure for {_differences(evaluation, dataset)}. "
            f"It is from {source}."
        )
    return cautions


def _differences(evaluation: Evaluation, dataset: dict[str, Any]) -> str:
    published, protocol = dataset["published"], evaluation.protocol
    theirs = [
        f"{published[name]:,} {name}"
        for name in ("rows", "features")
        if published[name] != dataset[name]
    ]
    if protocol["name"] == "quick":
        theirs.append("C tuned")
    if protocol["folds"] != 10:
        theirs.append("10 folds")
    text = str(published["name"])
    if theirs:
        text += f" (with {', '.join(theirs)})"
    if evaluation.study == "chains":
        text += "; its times are of other code on another machine"
    return text
