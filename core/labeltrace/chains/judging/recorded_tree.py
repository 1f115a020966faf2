"""As much of a tree as some traces of it have seen, and whether a trace fits a tree."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

import numpy as np

from labeltrace.base.errors import InputError, quote
from labeltrace.base.ties import log_tied
from labeltrace.chains.searching.bounds import check_depth
from labeltrace.chains.searching.events import Explored, Revealed
from labeltrace.chains.searching.methods import bound_of, look_ahead, recorded_method, search_of
from labeltrace.chains.searching.trace import Trace
from labeltrace.chains.searching.walk import Walk
from labeltrace.chains.trees.distribution import Distribution
from labeltrace.chains.trees.node import Node, Prefix, Token
from labeltrace.chains.trees.recorded_sequences import RecordedSequences
from labeltrace.chains.trees.sequence_tree import SequenceTree
from labeltrace.chains.trees.tree import Tree, describe

_NOISE = 1e-3
"""A network in single precision gives slightly different logarithms from batch to batch."""


class RecordedTree(Tree):
    def __init__(self, traces: Sequence[Trace]) -> None:
        super().__init__(traces[0].labels)
        self._edges: dict[Prefix, tuple[float, float]] = {}
        for trace in traces:
            if trace.labels != self.labels:
                raise InputError("These traces are not of one tree: their labels differ.")
            expansions = (event for event in trace.events if isinstance(event, Explored))
            for prefix, event in zip(trace.explored, expansions, strict=True):
                if event.children:
                    self._record(prefix, event.children[0].log_edge, event.children[1].log_edge)

    def probability(self, prefix: Prefix) -> float:
        return math.exp(self._edges[prefix][1])

    def agrees_with(self, tree: Tree) -> bool:
        same = (
            abs(tree.probability(prefix) - self.probability(prefix)) < 1e-6
            for prefix in self._edges
        )
        return tree.labels == self.labels and all(same)

    def _log_edges(self, node: Node) -> tuple[float, float]:
        return self._edges[node.prefix]

    def _record(self, prefix: Prefix, no: float, yes: float) -> None:
        if not log_tied(self._edges.setdefault(prefix, (no, yes))[1], yes):
            raise _differ_at(prefix)


def tree_seen_by(traces: Sequence[Trace]) -> Tree:
    """Return as much of a tree as these traces hold."""
    if len({trace.is_yes_no for trace in traces}) > 1:
        raise InputError("These traces are not of one tree: only some are of words.")
    return RecordedTree(traces) if traces[0].is_yes_no else _sequences_seen_by(traces)


def is_tree_of(traces: Sequence[Trace], tree: Tree) -> bool:
    """Return whether the tree has the edges that the traces recorded."""
    seen = tree_seen_by(traces)
    if isinstance(seen, RecordedTree):
        return tree.is_yes_no and seen.agrees_with(tree)
    if not isinstance(tree, SequenceTree) or tree.labels != seen.labels:
        return False
    assert isinstance(seen, RecordedSequences)
    for prefix, row in seen.rows.items():  # parents come first
        try:
            real = [tree._cache.edge_to(prefix, token) for token in row.tokens]
        except InputError:
            return False
        log_edges = [edge.log_edge for edge in real if edge]
        if len(log_edges) < len(real) or not np.allclose(log_edges, row.log_edges, atol=_NOISE):
            return False
    return True


def _sequences_seen_by(traces: Sequence[Trace]) -> RecordedSequences:
    wordings = [trace.wording for trace in traces if trace.wording]
    if len({(trace.labels, each.prompt) for trace, each in zip(traces, wordings, strict=True)}) > 1:
        raise InputError("These traces are not of one tree: their prompts or lengths differ.")
    edges: dict[Prefix, dict[Token, float]] = {}
    widths: dict[Prefix, int] = {}
    unmet: dict[Prefix, float] = {}
    texts, leaves = dict[Token, str](), set[Prefix]()
    for trace in traces:
        for event in (e for e in trace.events if isinstance(e, Explored) and e.children):
            width = sum(child.n_unmet or 1 for child in event.children)
            if widths.setdefault(prefix := trace.prefix(event.node), width) != width:
                raise _differ_at(prefix)
        for node in trace.nodes[1:]:
            prefix = trace.prefix(node)
            parent = prefix[:-1]
            if node.n_unmet:
                unmet[parent] = min(unmet.get(parent, 0.0), node.log_edge)
                continue
            known = edges.setdefault(parent, {}).setdefault(node.value, node.log_edge)
            if not math.isclose(known, node.log_edge, abs_tol=_NOISE):
                raise _differ_at(parent)
            texts[node.value] = node.text
            if node.ends:
                leaves.add(prefix)
    rows = {}
    for prefix, row in edges.items():
        n_unlisted = widths[prefix] - len(row)
        if n_unlisted < 0:
            raise _differ_at(prefix)
        log_unlisted = unmet[prefix] if n_unlisted else -math.inf
        rows[prefix] = Distribution(list(row), np.array([*row.values()]), n_unlisted, log_unlisted)
    return RecordedSequences(
        rows,
        len(traces[0].labels),
        texts=texts,
        end_tokens={token for wording in wordings for token in wording.end_tokens},
        prompt=wordings[0].prompt,
        separator=wordings[0].separator,
        other_leaves=leaves,
    )


def _differ_at(prefix: Prefix) -> InputError:
    return InputError(f"These traces are not of one tree: they differ at {describe(prefix)}.")


def rests_on_unchecked_bounds(trace: Trace) -> bool:
    """Return whether the trace was loaded, and its search proves answers by a heuristic."""
    return not trace.trusts_bounds and search_of(trace.method).has_bound


def with_checked_bounds(trace: Trace, tree: Tree) -> Trace:
    """Return the trace with its ĥ trusted, once the tree has given the same values."""
    if not rests_on_unchecked_bounds(trace):
        return trace
    method = recorded_method(trace.method)
    check_depth(tree, look_ahead(tree, method))
    walk = Walk(tree, bound_of(tree, method), log_discount=method.log_discount)
    nodes = [walk.root]
    for event in (event for event in trace.events if isinstance(event, Explored | Revealed)):
        node = nodes[event.node.id]
        if node.n_unmet:
            met = walk.reveal(node, event.children[0].value)
        else:
            walk.explore(node)
            met = node.children
        for real, claimed in zip_longest(met, event.children):
            room = 1e-6 if tree.can_look_ahead else _NOISE
            if not (real and claimed):
                raise InputError("The traces are not of this tree.")
            if not math.isclose(real.log_priority, claimed.log_priority, abs_tol=room):
                raise InputError(
                    f"The trace of {quote(trace.method)} has a bound at "
                    f"{describe(trace.prefix(claimed))} that this tree does not give."
                )
        nodes += met
    return replace(trace, trusts_bounds=True)
