"""A traced beam against transformers' `generate`, what a proof costs, and how often beams miss.

It needs the extra `models`, and downloads distilgpt2 once.
"""

import math
import sys
from heapq import heappop, heappush
from itertools import count, takewhile
from statistics import median
from time import process_time

from benchmarks.report import Report
from benchmarks.size import size
from benchmarks.timing import in_turns
from labeltrace import LanguageModel, SequenceTree, search
from labeltrace.base.ties import log_above
from labeltrace.chains.trees.node import Prefix

PROMPTS = (
    "I went to the",
    "My favourite food is",
    "Once upon a",
    "The weather today is",
    "She opened the door and",
    "The capital of France is",
    "In the beginning",
    "Machine learning is",
    "He said that",
    "The best way to learn is",
    "Yesterday we",
    "The president of the",
    "Thank you for",
    "My dog likes to",
    "The results show that",
    "After the game,",
    "It was a dark and",
    "Please remember to",
    "The price of oil",
    "When I was a child,",
)[: size(20, 1)]
LENGTHS = size((3, 4, 5), (1,))
WIDTHS = (1, 2, 4, 8)
MAX_NODES = 1_500
"""A proof's budget. It is not in seconds, so that a busy machine gives the same counts."""


def against_generate(model: LanguageModel, report: Report) -> None:
    import torch

    n_tokens, found = size(20, 2), {}
    # Five prompts in turn, since a model keeps the calls of the last four.
    turns = {"ours": count(), "theirs": count()}

    def ours() -> None:
        prompt = PROMPTS[next(turns["ours"]) % len(PROMPTS[:5])]
        found[prompt] = search(model.tree(prompt, n_tokens), "beam:4", progress=False).prediction

    def theirs() -> None:
        prompt = PROMPTS[next(turns["theirs"]) % len(PROMPTS[:5])]
        ids = torch.tensor([model._vocabulary.encode(prompt, chat=False)])
        options = {"num_beams": 4, "length_penalty": 0.0, "max_new_tokens": n_tokens}
        written = model._network.model.generate(ids, attention_mask=torch.ones_like(ids), **options)
        assert tuple(written[0, ids.shape[1] :].tolist()) == found[prompt]

    times = in_turns({"ours": ours, "theirs": theirs}, rounds=10, clock=process_time)
    unit = median(times["theirs"])
    title = f"Beam of 4, {n_tokens} tokens, over generate's {unit:,.0f} ms"
    report.add_ratio(title, median(times["ours"]) / unit, 1.5)


def ask_ahead(tree: SequenceTree) -> None:
    """Fill the tree's cache, in batches, with what best-first will ask. It changes no count."""
    queue: list[tuple[float, Prefix]] = [(0.0, ())]
    for _ in range(MAX_NODES // 32):
        best = [heappop(queue) for _ in range(min(32, len(queue)))]
        inner = list(takewhile(lambda node: not is_leaf(tree, node[1]), best))
        tree._cache.prefetch([prefix for _, prefix in inner])
        for node in best[len(inner) :]:
            heappush(queue, node)
        for cost, prefix in inner:
            for edge in tree._cache.likeliest(prefix, 16).edges:
                heappush(queue, (cost - edge.log_edge, (*prefix, edge.token)))


def is_leaf(tree: SequenceTree, prefix: Prefix) -> bool:
    return len(prefix) == tree.max_length or any(map(tree.is_end, prefix))


def proofs(model: LanguageModel, length: int) -> None:
    """An unproved prompt counts as a miss only where another search beat the beam."""
    calls, unproved = list[int](), list[int]()
    misses = dict.fromkeys(WIDTHS, 0)
    for prompt in PROMPTS:
        tree = model.tree(prompt, length)
        ask_ahead(tree)
        proof = search(tree, "astar:0", max_nodes=MAX_NODES, max_seconds=math.inf)
        (calls if proof.certified else unproved).append(proof.evaluations)
        beams = {width: search(tree, f"beam:{width}", progress=False) for width in WIDTHS}
        best = max(trace.log_probability for trace in (proof, *beams.values()))
        for width, beam in beams.items():
            misses[width] += log_above(best, beam.log_probability)
    print(f"{length} tokens: {len(calls)} of {len(PROMPTS)} proved within the budget")
    print(f"    calls of the proved: {sorted(calls)}; of the unproved: {sorted(unproved)}")
    print(f"    misses by the beam's width: {misses}", flush=True)


def main() -> int:
    import torch

    torch.set_num_threads(1)
    report = Report("distilgpt2 on one thread, in processor time")
    model = LanguageModel("distilbert/distilgpt2")
    against_generate(model, report)
    for length in LENGTHS:
        proofs(model, length)
    return report.missed


if __name__ == "__main__":
    sys.exit(main())
