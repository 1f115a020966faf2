"""Many draws from a tree of words, as a histogram. Their tree would be a thicket."""

import math
from collections import Counter

from labeltrace.base.phrases import counted
from labeltrace.chains.searching.events import Drawn
from labeltrace.chains.searching.trace import Trace
from labeltrace.display.trees.names import names_of
from labeltrace.display.trees.numbers import show

FEWEST_DRAWS = 20
_BARS, _STAGES = 6, 20


def describe_histogram(trace: Trace) -> dict[str, object] | None:
    """Return the most frequent answers, with their counts at each stage of the draws."""
    draws = [event.node for event in trace.events if isinstance(event, Drawn)]
    if len(draws) < FEWEST_DRAWS:
        return None
    counts, names = Counter(draws), names_of(trace)
    top = sorted(counts, key=lambda leaf: (-counts[leaf], -leaf.log_g, leaf.id))[:_BARS]
    totals = [len(draws) * stage // _STAGES for stage in range(_STAGES + 1)]
    stages = [Counter(draws[:total]) for total in totals]
    bars = [
        {
            "name": names.answer(trace.prefix(leaf)),
            "counts": [stage[leaf] for stage in stages],
            "expected": round(len(draws) * math.exp(leaf.log_g), 2),
            "probability": show(leaf.log_g),
        }
        for leaf in top
    ]
    rest = len(draws) - sum(counts[leaf] for leaf in top)
    others = f" {rest:,} went to answers with no bar here." if rest else ""
    closing = (
        f"{len(draws):,} draws gave {counted(len(counts), 'different answer')}.{others} "
        "A line marks how many the model expects."
    )
    return {"bars": bars, "totals": totals, "closing": closing}
