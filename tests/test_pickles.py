"""Pickles written by the release e288d48 load, and answer as they did then."""

import json
import pickle
from pathlib import Path

import numpy as np
import pytest

import labeltrace

FOLDER = Path(__file__).parent / "frozen" / "pickles-1"
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))
ROWS = np.array([[0.5, -1.0, 0.25], [-1.5, 0.75, 2.0], [1.0, 1.0, -1.0]])

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.InconsistentVersionWarning")


def answers_of(thing):
    """What a program would ask of it, as one list of numbers."""
    match thing:
        case labeltrace.ProbabilisticChain():
            parts = [thing.predict(ROWS), thing.predict_proba(ROWS)]
        case labeltrace.IntervalClassifier():
            parts = [thing.predict(ROWS), thing.predict_interval(ROWS)]
        case labeltrace.OneVsRestLogistic() | labeltrace.CumulativeLogistic():
            parts = [thing.predict_proba(ROWS)]
        case labeltrace.Tree():
            parts = [answers_of(labeltrace.search(thing, "astar:inf"))]
        case labeltrace.Trace():
            parts = [thing.prediction, thing.probability, thing.evaluations, len(thing.explored)]
        case labeltrace.IntervalTrace():
            parts = [thing.intervals, thing.expected_f, thing.matrix.mass, len(thing.events)]
        case labeltrace.Answers():
            parts = [thing.predictions, thing.probability, thing.explored, thing.certified]
        case labeltrace.Dataset():
            parts = [np.nan_to_num(thing.X), thing.Y, len(thing.feature_names)]
        case labeltrace.IntervalScores():
            parts = [thing.f, thing.recall, thing.precision]
        case _:
            parts = [list(repr(thing).encode())]
    return np.concatenate([np.ravel(part).astype(float) for part in parts]).tolist()


def load(name):
    return pickle.loads((FOLDER / f"{name}.pickle").read_bytes())


@pytest.mark.parametrize("name", EXPECTED)
def test_it_answers_as_before_and_can_be_pickled_again(name):
    thing = load(name)
    assert answers_of(thing) == pytest.approx(EXPECTED[name])
    assert answers_of(pickle.loads(pickle.dumps(thing))) == pytest.approx(EXPECTED[name])


def test_every_public_class_and_function_is_found_under_its_released_name():
    found = load("public-names")
    assert len(found) == 32
    assert found == {name: getattr(labeltrace, name) for name in found}
