import numpy as np
import pytest

from labeltrace import search_intervals
from labeltrace.grades.searching import allocation


@pytest.mark.parametrize("method", ["br", "greedy", "exact", "budget:90"])
def test_blocks_of_labels_change_no_step_and_no_tie(method, monkeypatch):
    rows = np.tile(np.random.default_rng(0).dirichlet(np.ones(5), 10), (5, 1))
    whole = search_intervals(rows, method)
    monkeypatch.setattr(allocation, "_BLOCK", 7)
    blocked = search_intervals(rows, method)
    assert [*map(list, blocked._replay())] == [*map(list, whole._replay())]
    masses = [row[a : b + 1].sum() for row, (a, b) in zip(rows, blocked.intervals, strict=True)]
    assert blocked.mass == pytest.approx(sum(masses))
