import json
import zlib
from base64 import urlsafe_b64encode
from pathlib import Path
from random import Random
from urllib.parse import parse_qsl

import pytest
from hypothesis import given
from hypothesis import strategies as st

from labeltrace import InputError, load_tree, search
from labeltrace.scenarios.examples import example_of
from labeltrace.scenarios.grade_scenario import GradeScenario
from labeltrace.scenarios.links import link_query, read_link, view_token
from labeltrace.scenarios.scenario import check_fits_page, read_scenario, scenario_json
from tests.chains.reference import PAPER, prefixes
from tests.sharing.scenarios import scenarios

FROZEN = Path(__file__).parents[1] / "frozen"


def follow(query):
    return read_link(dict(parse_qsl(query)))


def packed(content, version=1):
    return f"view={version}.{urlsafe_b64encode(zlib.compress(content)).decode()}"


@given(scenarios)
def test_every_link_and_scenario_survives_the_round_trip(scenario):
    assert read_scenario(scenario_json(scenario).encode()) == scenario
    assert follow(link_query(scenario)) == scenario


@given(scenarios, st.data())
def test_a_link_that_is_cut_off_or_edited_is_refused(scenario, data):
    token = view_token(scenario)
    at = data.draw(st.integers(0, len(token) - 2))  # the last letter can have bits to spare
    with pytest.raises(InputError, match="link"):
        read_link({"view": token[: at + 1]})
    try:
        edited = read_link(
            {"view": token[:at] + ("A" if token[at] != "A" else "B") + token[at + 1 :]}
        )
    except InputError:
        return
    assert edited == read_link({"view": token})  # it hit the padding of the compressed stream


def test_the_frozen_links_and_scenarios_of_format_1_open_whole():
    tree, sample, intervals = map(follow, (FROZEN / "links-1.txt").read_text().split())
    assert (tree.tree, tree.labels, tree.truth) == (PAPER, ("café", "b", "c"), (1, 0, 1))
    assert (tree.step, tree.clock, tree.enlarged, tree.zoom) == (5, "evaluations", 2, 1.3)
    assert (tree.order.nodes, tree.max_nodes, tree.hide_controls) == ("1, 10", 50, True)
    assert sample == read_scenario((FROZEN / "tree-sample-1.json").read_bytes())
    example = example_of(sample)
    assert (example.tree.labels[0], example.truth) == ("sad", (0, 0, 1, 1, 0, 0))
    assert intervals == read_scenario((FROZEN / "intervals-1.json").read_bytes())
    assert intervals.table.rows == ((0.4, 0.1, 0.5), (0.2, 0.7, 0.1))
    assert (intervals.true_positions, intervals.beta, intervals.budget) == ((2, 0), 2, 3)
    assert (intervals.before.table.rows[0], intervals.replay) == ((0.1, 0.1, 0.8), "exact")


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("step=3", "cut off"),
        ("view=hello", "cut off"),
        ("view=1.é", "cut off"),
        (packed(b"[]"), "cut off"),
        (packed(b'{"kind": "tree"}', 2), "newer labeltrace"),
        (packed(b'{"kind": "tree", "tree": {"": 7}}'), "from 0 to 1"),
        (packed(b'{"kind": "lesson"}'), 'kind "lesson"'),
        (packed(b" " * 1_000_000), "far more than a view"),
        ("view=1." + "A" * 5_000, "the limit is 4,000"),
        ("step=soon&" + packed(b'{"kind": "tree", "tree": {"": 1}}'), 'step cannot be "soon"'),
        ("zoom=nan&" + packed(b'{"kind": "tree", "tree": {"": 1}}'), "zoom cannot be"),
    ],
    ids=range(11),
)
def test_a_bad_link_is_named(query, message):
    with pytest.raises(InputError, match=message):
        follow(query)


def test_punctuation_that_a_mail_program_added_to_a_link_is_ignored():
    query = packed(b'{"kind": "tree", "tree": {"": 1}}')
    assert follow(query + ").") == follow(query)


def test_a_view_too_big_for_a_link_still_has_a_scenario_file():
    random = Random(0)
    weights = [[random.random() for _ in range(20)] for _ in range(20)]
    scenario = GradeScenario(posteriors=[[w / sum(row) for w in row] for row in weights])
    assert link_query(scenario) is None
    assert read_scenario(scenario_json(scenario)) == scenario


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"kind": "tree", "tree": PAPER, "methods": ["greedy"] * 7}, "up to 6 searches"),
        ({"kind": "tree", "tree": dict.fromkeys(prefixes(13), 0.5)}, "up to 12 labels"),
        ({"kind": "tree", "tree": PAPER, "sample": {"name": "yeast", "row": 1}}, "only one of"),
        ({"kind": "tree", "sample": {"name": "../x", "row": 1}}, "sample.name"),
        (
            {
                "kind": "tree",
                "tree": PAPER,
                "order": {"name": "", "method": "greedy", "nodes": "2"},
            },
            "not a node",
        ),
        ({"kind": "intervals", "posteriors": [[0.5, 0.7]]}, "sums to 1.2"),
        ({"kind": "intervals", "posteriors": [[10**400]]}, "too large"),
        ({"kind": "intervals", "posteriors": []}, "one row of probabilities"),
        ({"kind": "intervals", "posteriors": [[1]] * 21}, "up to 20 labels"),
        ({"kind": "intervals", "posteriors": [[1]], "budget": 2}, "impossible"),
        ({"kind": "intervals", "posteriors": [[1]], "truth": ["9"]}, "not one of the grades"),
        ({"kind": "intervals", "posteriors": [[1]], "title": "\ud83d"}, "half of a character"),
    ],
    ids=range(12),
)
def test_a_scenario_that_a_page_cannot_show_is_named(fields, message):
    with pytest.raises(InputError, match=message):
        check_fits_page(read_scenario(json.dumps({"format": 1, **fields})))


def test_load_tree_takes_a_file_or_fields():
    assert search(load_tree(FROZEN / "tree-1.json"), "exact").prediction == (1, 0, 1)
    with pytest.raises(InputError, match="197 held-out rows, and no row 198"):
        load_tree({"sample": {"name": "emotions", "row": 198}})


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_scenario_opens_in_every_documented_encoding(encoding):
    text = '{"format": 1, "kind": "tree", "tree": {"": 0.6}, "labels": ["café"]}'
    assert read_scenario(text.encode(encoding)).labels == ("café",)
