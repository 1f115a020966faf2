"""pydantic's words never reach a user."""

import json
import re
from pathlib import Path
from random import Random

import pytest

from labeltrace import InputError
from labeltrace.scenarios.grade_scenario import GradeScenario
from labeltrace.scenarios.scenario import scenario_from
from labeltrace.teaching.lessons.lesson import read_lesson
from tests.screens.tab import Tab

FROZEN = Path(__file__).parent / "frozen"
PYDANTIC = re.compile(
    r"should (be|have|match)|valid \w+,|validation|Value error|constrained-|function-|\w\[|Input "
)


def lesson(**fields):
    return json.dumps({"format": 1, "kind": "lesson", "title": "A", **fields})


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"steps": [{"ask": "?"}] * 61}, '"steps" in the file is wrong: it has 61 entries, and'),
        ({"steps": []}, "it has 0 entries, and needs at least 1"),
        ({"steps": [{"ask": "?" * 1001}]}, '"steps.0.ask" .* 1,001 characters, and the limit is'),
        ({"steps": [{}]}, 'The file lacks "steps.0.ask"'),
        ({"steps": "none"}, r'must be a list in \[ \], not "none"'),
    ],
)
def test_a_bad_lesson_is_named(fields, message):
    with pytest.raises(InputError, match=message):
        read_lesson(lesson(**fields))
    assert re.search(message, Tab("lessons").use("Load a", lesson(**fields).encode()).refusal)


def test_a_setting_is_not_called_a_file():
    with pytest.raises(InputError, match=r'^"beta" is wrong: it must be 0 or more, not -1\.$'):
        GradeScenario(posteriors=[[1]]).but(beta=-1)


@pytest.mark.parametrize("name", ["tree-1", "tree-sample-1", "intervals-1-trial"])
def test_no_damage_to_a_scenario_gets_pydantics_words(name):
    rng, messages = Random(0), set()
    document = json.loads((FROZEN / f"{name}.json").read_bytes())
    fields = list(type(scenario_from(document)).model_fields)
    for _ in range(400):
        value = rng.choice([-1, 0.5, 10**12, "x", "x" * 3000, [], [[]], ["x"] * 99, {}, {"a": 1}])
        try:
            scenario_from(document | {rng.choice(fields): value})
        except InputError as error:
            messages.add(str(error))
    assert len(messages) > 40
    assert [message for message in messages if PYDANTIC.search(message)] == []
