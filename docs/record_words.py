"""Records the trees in sample_data/recordings from real models. It needs the extra `models`.

python -m docs.record_words [NAME …]
"""

import json
import math
import sys
from collections import defaultdict
from functools import cache
from typing import NamedTuple

import numpy as np

from labeltrace import LanguageModel, SequenceTree, Trace, search
from labeltrace.chains.trees.met_children import FIRST_MET
from labeltrace.chains.trees.node import Prefix
from labeltrace.scenarios.recorded_words import FOLDER, FORMAT, KIND, Row, recording


class Plan(NamedTuple):
    model: str
    prompt: str
    max_length: int
    full_top_k: int | None = 10
    least_epsilon: float = 0
    """Every cut-off from this one up is recorded."""
    draws: int = 50


CREDITS = {
    "distilbert/distilgpt2": "Recorded from DistilGPT2, by Hugging Face (Apache-2.0).",
    "google/flan-t5-small": "Recorded from FLAN-T5 small, by Google (Apache-2.0).",
}
PLANS = {  # each prompt was chosen to show one thing, so they are no sample of prompts
    "went": Plan("distilbert/distilgpt2", "I went to the", 3),
    "food": Plan("distilbert/distilgpt2", "My favourite food is", 3),
    "once": Plan("distilbert/distilgpt2", "Once upon a", 3),
    "empty": Plan(
        "google/flan-t5-small", "Translate to French: Bring your friends.", 12, None, 0.01, 20
    ),
}
_DRAWN_TOP_K = 5
_DECIMALS = 5


def searches(tree: SequenceTree, plan: Plan) -> list[Trace]:
    """Run the searches that a recording must serve. The last two draw, with top-k and without."""
    methods = ["greedy", "astar:0", "exact"]
    methods += [f"beam:{width}:penalty={alpha}" for width in range(1, 6) for alpha in (0, 1, 2)]
    draws = f"sample:{plan.draws}"
    jobs = [(tree, method) for method in methods]
    jobs += [(tree.shaped(top_k=_DRAWN_TOP_K), draws), (tree, draws)]
    return [search(each, method, max_seconds=math.inf) for each, method in jobs]


def wanted_tokens(tree: SequenceTree, plan: Plan, traces: list[Trace]) -> dict[Prefix, set[int]]:
    """Return the children to list below each prefix."""
    wanted: dict[Prefix, set[int]] = defaultdict(set)

    def list_likeliest(prefix: Prefix, count: int) -> list[int]:
        if len(prefix) == plan.max_length or (prefix and tree.is_end(prefix[-1])):
            return []
        tokens = [edge.token for edge in tree._cache.likeliest(prefix, count).edges[:count]]
        wanted[prefix].update(tokens)
        return tokens

    def grow(prefix: Prefix, width: int) -> None:
        for token in list_likeliest(prefix, width):
            grow((*prefix, token), width)

    grow((), plan.full_top_k or 1)
    for prefix in traces[-2].explored:
        list_likeliest(prefix, _DRAWN_TOP_K)
    for trace in traces:
        for node in (node for node in trace.nodes[1:] if not node.n_unmet):
            *parent, token = prefix = trace.prefix(node)
            wanted[tuple(parent)].add(token)
            # A cut-off may park any node that best-first explores, and finishes it greedily.
            if trace.method == "astar:0" and node.g >= max(plan.least_epsilon, trace.probability):
                grow(prefix, 1)
    for prefix in list(wanted):
        list_likeliest(prefix, FIRST_MET)
    return wanted


def row_of(tree: SequenceTree, prefix: Prefix, wanted: set[int], drawn: set[Prefix]) -> Row:
    found = tree._cache.distribution(prefix)
    tokens = sorted(wanted)
    before = np.exp(found.log_edges).cumsum() - np.exp(found.log_edges)
    starts = {token: round(before[token], 10) for token in tokens if (*prefix, token) in drawn}
    # Rounded down, so that the edges never sum to more than 1.
    rounded = np.floor(found.log_edges * 10**_DECIMALS) / 10**_DECIMALS
    return Row(prefix, tokens, rounded[tokens].tolist(), np.delete(rounded, tokens).max(), starts)


def record(name: str) -> None:
    plan = PLANS[name]
    tree = _model(plan.model).tree(plan.prompt, plan.max_length)
    traces = searches(tree, plan)
    wanted, drawn = wanted_tokens(tree, plan, traces), set(traces[-1].explored)
    rows = [row_of(tree, prefix, wanted[prefix], drawn) for prefix in sorted(wanted)]
    tokens = sorted({token for row in rows for token in row.tokens})
    head = {
        "format": FORMAT,
        "kind": KIND,
        "credit": CREDITS[plan.model],
        "prompt": plan.prompt,
        "max_length": plan.max_length,
        "full_top_k": plan.full_top_k,
        "n_tokens": len(tree.next_tokens()),
        "end_tokens": [token for token in tokens if tree.is_end(token)],
        "texts": {token: tree.token_text(token) for token in tokens},
    }
    text = json.dumps({**head, "rows": rows}, ensure_ascii=False, separators=(",", ":"))
    (FOLDER / f"{name}.json").write_text(text + "\n", encoding="utf-8")
    for live, replayed in zip(traces, searches(recording(name).tree, plan), strict=True):
        if (live.prediction, live.certified) != (replayed.prediction, replayed.certified):
            sys.exit(f"{name}: the model gave {live}, but its recording gives {replayed}.")
        print(name, replayed, f"{replayed.evaluations} calls", "proved" * replayed.certified)


_model = cache(LanguageModel)

if __name__ == "__main__":
    for each in sys.argv[1:] or PLANS:
        record(each)
