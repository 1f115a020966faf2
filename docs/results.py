"""Runs the papers' experiments, and rewrites the tables of results.md.

python -m docs.results FOLDER     keeps its folds in FOLDER, and so can resume
"""

import re
import subprocess
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

import arff
import pandas as pd

from benchmarks.data_files import SHARED
from labeltrace.display.studies.significance import pair_table
from labeltrace.display.studies.study_words import look_in, written
from labeltrace.display.studies.tables import draw_table, noise_table, own_figure
from labeltrace.display.table import Table
from labeltrace.experiments.studies.evaluation import Evaluation, Result, significance_of

_DRAWN = "--labels joke1..joke100 --draw 20 --draws 10 --folds-per-draw 1 --bins -10 10"
CHAINS = {
    **{name: f"{name}.arff --protocol paper" for name in ("yeast", "medical", "enron")},
    **{name: f"{name}.arff --protocol paper" for name in ("emotions", "flags")},
    **{name: f"{name}.arff --protocol light" for name in ("bibtex", "corel5k")},
    "mediamill": "mediamill-2500.arff --protocol light",
}
_AS_NUMBERS = "FOLDER/flags-as-numbers.csv --labels red..orange --protocol paper"
CAUSES = {
    "emotions, scaled": "emotions.arff --protocol paper --scale",
    "emotions, stopped early": "emotions.arff --protocol paper --tolerance 0.01",
    "flags, scaled": "flags.arff --protocol paper --scale",
    "flags as numbers": _AS_NUMBERS,
    "flags as numbers, stopped early": f"{_AS_NUMBERS} --tolerance 0.01",
}
NOISE = {
    "emotions": "emotions.arff --protocol light --folds 3",
    "yeast": "yeast.arff --protocol light --folds 3",
    "medical": "medical.arff --protocol light --folds 3 --level 0 --level 0.1 --level 0.18",
    "enron": "enron.arff --protocol light --folds 3 --level 0 --level 0.05 --level 0.1",
}
GRADES = {
    # The paper's data keeps its ages of 99.
    **{
        f"BeLa-E-{n}": f"bela-e.csv --labels q1..q48 --keep age --draw {n} --draws 25"
        for n in (10, 20)
    },
    **{f"Jester-1.1, {n}": f"jester-1.1.csv {_DRAWN} {n}" for n in (5, 10, 20)},
}
Runs = dict[str, Evaluation]


def evaluate(study: str, commands: dict[str, str], folder: Path) -> Runs:
    start = [sys.executable, "-m", "labeltrace", "evaluate", study, "--json", "--save", str(folder)]
    return {
        name: Evaluation.from_json(
            subprocess.check_output(
                [*start, *(word.replace("FOLDER", str(folder)) for word in options.split())],
                cwd=SHARED / "benchmarks",
            )
        )
        for name, options in commands.items()
    }


def beside_published(runs: Runs, score: str) -> Table:
    """Methods down, data sets across."""
    first = next(iter(runs.values()))
    rows = [
        [
            look_in(first.study, results[0]["method"]).title,
            *(_cell(each, score) for each in results),
        ]
        for results in zip(*(run.results for run in runs.values()), strict=True)
        if results[0][score] is not None
    ]
    return Table(["", *runs], rows)


def _cell(result: Result, score: str) -> str:
    ours, theirs = own_figure(result, score), (result["published"] or {}).get(score)
    return ours if theirs is None else f"{ours} [{written(score, theirs)}]"


def largest_gaps(runs: Runs, scores: Sequence[str]) -> Table:
    """Nodes as a share of the published figure, and the rest in points."""

    def gap(results: Iterable[Result], score: str) -> str:
        pairs = [(each[score], each["published"][score]) for each in results if each["published"]]
        if score == "explored":
            return f"{max((100 * (a / b - 1) for a, b in pairs), key=abs):+.1f}%"
        return f"{max((100 * (a - b) for a, b in pairs), key=abs):+.2f}"

    names = {"subset_loss": "Loss, points", "explored": "Nodes", "f1": "F₁, points"}
    rows = [
        [names[s], *(gap(run.results, s).replace("-", "−") for run in runs.values())]
        for s in scores
    ]
    return Table(["Largest gap, over the methods", *runs], rows)


def stacked(tables: dict[str, Table]) -> Table:
    rows = [[name, *row] for name, table in tables.items() for row in table.rows]
    return Table(["", *next(iter(tables.values())).header], rows)


def pairs(runs: Runs, score: str, methods: Sequence[str]) -> Table:
    results = [each for run in runs.values() for each in run.results if each["method"] in methods]
    study = next(iter(runs.values())).study
    return pair_table(significance_of(results, score), lambda method: look_in(study, method).title)


def write_flags_as_numbers(folder: Path) -> None:
    """The paper counts 19 features, so it took each category's code for a number."""
    flags = arff.loads((SHARED / "benchmarks" / "flags.arff").read_text(encoding="utf-8"))
    folder.mkdir(parents=True, exist_ok=True)
    table = pd.DataFrame(flags["data"], columns=[name for name, _ in flags["attributes"]])
    table.to_csv(folder / "flags-as-numbers.csv", index=False)


def tables(folder: Path) -> dict[str, Table]:
    write_flags_as_numbers(folder)
    chains, causes = evaluate("chains", CHAINS, folder), evaluate("chains", CAUSES, folder)
    grades, noise = evaluate("grades", GRADES, folder), evaluate("noise", NOISE, folder)
    chain_scores = "subset_loss explored seconds evaluations optimal hamming_loss f1"
    grade_scores = "f1 width recall precision optimal"
    by_draw = {name: draw_table(run) for name, run in grades.items()}
    return {
        "chain gaps": largest_gaps(chains, ["subset_loss", "explored"]),
        "chain causes": largest_gaps(causes, ["subset_loss", "explored"]),
        **{f"chain {score}": beside_published(chains, score) for score in chain_scores.split()},
        "chain pairs": pairs(chains, "subset_loss", ["independent", "greedy", "beam:2", "exact"]),
        **{
            f"noise {score}": stacked(
                {name: noise_table(run, score) for name, run in noise.items()}
            )
            for score in ("explored", "seconds")
        },
        "grade gaps": largest_gaps(grades, ["f1"]),
        **{f"grade {score}": beside_published(grades, score) for score in grade_scores.split()},
        "grade draws": stacked({k: t._replace(rows=t.rows[2:]) for k, t in by_draw.items()}),
    }


def markdown(table: Table) -> str:
    lines = [table.header, ["---"] * len(table.header), *table.rows]
    return "".join(f"| {' | '.join(line)} |\n".replace("*", r"\*") for line in lines)


def main(folder: Path) -> None:
    page, made = Path(__file__).with_name("reference") / "results.md", tables(folder)
    text = re.sub(
        r"<!-- (.+) -->\n(\|.*\n)*",
        lambda found: f"<!-- {found[1]} -->\n{markdown(made[found[1]])}",
        page.read_text(encoding="utf-8"),
    )
    page.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve()) if len(sys.argv) == 2 else sys.exit(__doc__)
