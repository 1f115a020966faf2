"""Any view that a page can show."""

from hypothesis import strategies as st

from labeltrace.scenarios.grade_scenario import GradeScenario
from labeltrace.scenarios.tree_scenario import TreeScenario
from tests.chains.reference import tables_of

NASTY = ["</script><b>", "=1+1", "a'\"\\", "é, 😀 [x](http://localhost/)", "\x01{0}"]
words = st.one_of(st.sampled_from(NASTY), st.text(min_size=1, max_size=8).filter(str.strip))
METHODS = ["greedy", "beam:3", "epsilon:0.1", "astar:2", "astar:inf*0.5", "exact", "exhaustive"]


def names(count):
    return st.lists(words, min_size=count, max_size=count, unique=True)


@st.composite
def tree_scenarios(draw):
    table = draw(tables_of(st.floats(0, 1), most_labels=4))
    size = len(max(table, key=len)) + 1
    truth = st.none() | st.lists(st.integers(0, 1), min_size=size, max_size=size)
    sources = [
        {"tree": table, "labels": draw(names(size)), "truth": draw(truth)},
        {"sample": {"name": "emotions", "row": 5, "first_labels": ["sad"], "noise_percent": 7}},
        {"random_chain": {"n_labels": 7, "uncertainty": draw(st.floats(0, 1)), "seed": 3}},
    ]
    return TreeScenario(
        **draw(st.sampled_from([sources[0], *sources])),
        title=draw(words),
        methods=draw(st.lists(st.sampled_from(METHODS), min_size=1, max_size=6)),
        max_nodes=draw(st.sampled_from([3, 100_000])),
        unfolded=draw(st.booleans()),
        order=draw(
            st.sampled_from([None, {"name": NASTY[0], "method": "greedy", "nodes": "1, 0"}])
        ),
        step=draw(st.integers(0, 50) | st.just("end")),
        clock=draw(st.sampled_from(["nodes", "evaluations"])),
        enlarged=draw(st.integers(0, 6)),
        miss=draw(st.integers(0, 6)),
        zoom=draw(st.floats(0, 2.5)),
        hide_controls=draw(st.booleans()),
    )


@st.composite
def grade_scenarios(draw):
    n_labels, n_grades = draw(st.integers(1, 4)), draw(st.integers(1, 6))
    weights = st.lists(st.floats(0.001, 1), min_size=n_grades, max_size=n_grades)
    row = weights.map(lambda values: [value / sum(values) for value in values])
    rows = st.lists(row, min_size=n_labels, max_size=n_labels)
    shape = {"labels": draw(names(n_labels)), "grades": draw(names(n_grades))}
    return GradeScenario(
        **shape,
        posteriors=draw(rows),
        beta=draw(st.floats(0, 4)),
        budget=draw(st.none() | st.integers(n_labels, n_labels * n_grades)),
        truth=draw(st.sampled_from([None, shape["grades"][-1:] * n_labels])),
        before=draw(st.sampled_from([None, {**shape, "posteriors": draw(rows)}])),
        pinned=draw(st.booleans()),
        step=draw(st.integers(0, 9)),
        replay=draw(st.sampled_from(["br", "greedy", "exact"])),
    )


scenarios = tree_scenarios() | grade_scenarios()
