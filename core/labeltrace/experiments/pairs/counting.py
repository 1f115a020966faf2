"""From a finished study to the figures of its two searches."""

from collections import Counter
from typing import Any

from labeltrace.experiments.pairs.difference import difference_in_accuracy, difference_in_means
from labeltrace.experiments.pairs.pair import Pair
from labeltrace.experiments.pairs.paired_rows import AGREE, PairedRows, paired_rows, winners
from labeltrace.experiments.studies.chain_outcome import ChainOutcome
from labeltrace.experiments.studies.grade_outcome import GradeOutcome


def pair_of(outcome: ChainOutcome | GradeOutcome) -> Pair:
    study, rows = outcome.study, paired_rows(outcome)
    counts = Counter(rows.parted_at[rows.parted_at != AGREE].tolist())
    variants = sorted({int(fold.variant) for fold in outcome.folds})
    return Pair.model_validate(
        {
            **_contest(rows),
            "study": study.kind,
            "first": study.methods[0],
            "second": study.methods[1],
            "cost_unit": rows.cost_unit,
            "partings": {rows.labels[at]: count for at, count in sorted(counts.items())},
            "orders": [_contest(paired_rows(outcome, variant)) for variant in variants[1:]],
        }
    )


def _contest(rows: PairedRows) -> dict[str, Any]:
    gains, study = rows.score[1] - rows.score[0], rows.outcome.study
    if study.kind == "grades":
        difference = difference_in_means(gains, study.protocol.seed)
    else:
        difference = difference_in_accuracy(gains)
    figures: dict[str, Any] = {
        "labels": rows.labels,
        "rows": len(gains),
        "agree": int((rows.parted_at == AGREE).sum()),
        **difference._asdict(),
    }
    for at, side in enumerate(("first", "second")):
        figures |= {
            f"{side}_more_probable": int((winners(rows.model_score) == at + 1).sum()),
            f"{side}_only_right": int((winners(rows.score) == at + 1).sum()),
            f"{side}_score": float(rows.score[at].mean()),
            f"{side}_cost": float(rows.cost[at].mean()),
        }
    return figures
