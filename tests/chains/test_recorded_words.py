"""The trees that were recorded from real models."""

import pytest

from labeltrace import InputError, Trace, search
from labeltrace.chains.trees.distribution import NotRecordedError
from labeltrace.scenarios.recorded_words import RECORDINGS, recording

SHORT = ("went", "food", "once")


@pytest.mark.parametrize(
    ("name", "greedy", "beam", "best", "calls"),
    [
        ("went", " hospital and was", " hospital, and", " grocery store and", 54),
        ("food", " the sweet potato", ":\n\n", " chickpea", 71),
        ("once", " time of war", " second glance,", " second glance,", 20),
    ],
)
def test_the_searches_finish_and_the_best_is_proved(name, greedy, beam, best, calls):
    traces = [search(recording(name).tree, m) for m in ("greedy", "beam:4", "exact", "astar:0")]
    assert [trace.text for trace in traces] == [greedy, beam, best, best]
    assert [trace.certified for trace in traces] == [False, False, True, True]
    assert traces[-1].evaluations == calls


def test_the_most_probable_translation_is_empty():
    tree = recording("empty").tree
    for method in ("exact", "astar:0"):
        trace = search(tree, method)
        assert (trace.text, len(trace.prediction), trace.certified) == ("", 1, True)
    assert search(tree, "beam:4:penalty=1").text == " Vous pouvez accueillir vos amis."
    assert search(tree, "sample:20").text


@pytest.mark.parametrize("name", RECORDINGS)
def test_usual_searches_stay_within_the_recording_and_their_traces_load(name):
    tree = recording(name).tree
    cut_offs = [f"epsilon:{e}" for e in (0, 0.01, 0.02, 0.05, 0.1, 0.25, 0.5, 1)]
    for method in [*cut_offs, "beam:2", "beam:3", "beam:5", "sample:20"]:
        trace = search(tree, method)
        assert Trace.from_json(trace.to_json()).text == trace.text
    assert search(tree.shaped(top_k=5), "sample:20").text


@pytest.mark.parametrize("name", SHORT)
def test_any_search_stays_within_the_full_top_k(name):
    found = recording(name)
    assert search(found.tree, "epsilon:0.003").text
    tree = found.tree.shaped(temperature=1.7, top_k=found.full_top_k)
    assert search(tree, "exhaustive").n_explored == 1111


def test_a_search_says_where_it_leaves_the_recording():
    tree = recording("went").tree
    for method in ("beam:500", "sample:50@1"):
        with pytest.raises(NotRecordedError, match=r"what was recorded, after .I went to the"):
            search(tree, method)
    # The root lists rare tokens that were drawn, which must not pass for its likeliest.
    with pytest.raises(NotRecordedError, match="Set top-k to"):
        tree.shaped(top_k=len(tree.next_tokens())).next_tokens()
    with pytest.raises(InputError, match="no recording"):
        recording("../went")
