from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from labeltrace import InputError, TableTree, Trace, search
from labeltrace.chains.judging.comparison import compare
from labeltrace.display.trees.report import text_report
from tests.chains.reference import Reference, spelled, tables

LESSON = TableTree({"": 0.55, "0": 0.9, "1": 0.7, "00": 0.6, "01": 0.8, "10": 0.9, "11": 0.55})


class Halved(Reference):
    def h(self, node, depth):
        return super().h(node, depth) * Fraction(1, 2) ** min(depth, self.m - len(node))


def test_halving_each_factor_makes_astar_miss_and_it_claims_no_proof():
    trace = search(LESSON, "astar:∞ × 0,5")
    assert (trace.method, trace.prediction) == ("astar:inf*0.5", (1, 1, 1))
    assert not trace.certified
    assert trace.open_bound == pytest.approx(0.45 * 0.9 * 0.8)
    assert Trace.from_json(trace.to_json()) == trace
    report = text_report(compare(LESSON, [trace.method]))
    assert "its scaled bound (0.081) did not beat this leaf (0.212)" in report
    assert "so it is optimal" not in report


@given(tables, st.sampled_from([1, 2, 9]))
def test_it_follows_the_reference_and_is_certified_only_when_optimal(table, depth):
    trace, reference = search(TableTree(table), f"astar:{depth}*0.5"), Halved(table)
    assert spelled(trace.explored) == reference.astar(depth)
    if trace.certified or depth == 1:
        assert trace.probability == pytest.approx(float(reference.best_below()))


@pytest.mark.parametrize("method", ["astar:inf*0", "astar:inf*2", "astar:inf*", "astar:*0.5"])
def test_a_bad_scale_is_refused(method):
    with pytest.raises(InputError, match="must be"):
        search(LESSON, method)
