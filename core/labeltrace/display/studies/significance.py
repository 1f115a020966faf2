"""The tests over several data sets, as tables and a sentence."""

from collections.abc import Callable
from typing import Any

from labeltrace.base.phrases import counted, listing
from labeltrace.display.studies.study_words import SCORES, written_p
from labeltrace.display.table import Table
from labeltrace.experiments.significance import FEWEST_CONCLUSIVE, MOST_PARTITIONED

Tested = dict[str, Any]
Title = Callable[[str], str]


def significance_verdict(tested: Tested, title: Title) -> str:
    count, p = tested["n_datasets"], written_p(tested["friedman_p"])
    relation = p if p.startswith("<") else f"= {p}"
    apart = sum(pair["adjusted_p"] < 0.05 for pair in tested["pairs"])
    said = [
        f"{SCORES[tested['score']]} on {counted(count, 'data set')}: Friedman's χ² is "
        f"{tested['friedman_chi_squared']:.2f}, p {relation}.",
        f"Pairs that differ at the 5% level, after adjustment: {apart} of {len(tested['pairs'])}.",
    ]
    if count < FEWEST_CONCLUSIVE:
        said.append(
            f"That is too few data sets to conclude much: Wilcoxon's test needs {FEWEST_CONCLUSIVE}"
            " to reach 5%, and the other p-values are only rough."
        )
    if tested["left_out"]:
        said.append(f"Left out for want of a figure: {listing([*map(title, tested['left_out'])])}.")
    return " ".join(said)


def rank_table(tested: Tested, title: Title) -> Table:
    ranks = sorted(tested["mean_ranks"].items(), key=lambda item: item[1])
    rows = [[title(method), f"{rank:.2f}"] for method, rank in ranks]
    return Table(["Method", "Mean rank"], rows, "Rank 1 is the best.")


def pair_table(tested: Tested, title: Title) -> Table:
    rows = [
        [
            title(pair["first"]),
            title(pair["second"]),
            f"{pair['wins']}, {pair['ties']}, {pair['losses']}",
            written_p(pair["wilcoxon_p"]),
            written_p(pair["adjusted_p"]),
        ]
        for pair in sorted(tested["pairs"], key=lambda pair: pair["adjusted_p"])
    ]
    note = "Wilcoxon's p is for that pair alone; the last column allows for testing every pair."
    if tested["procedure"] == "Holm":
        note += f" Above {MOST_PARTITIONED} methods, Holm's procedure replaces Bergmann–Hommel."
    header = [
        "Better rank",
        "Against",
        "Wins, ties, losses",
        "Wilcoxon p",
        f"{tested['procedure']} p",
    ]
    return Table(header, rows, note)
