import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import labeltrace
from labeltrace.cli.main import main

FROZEN = Path(__file__).parent / "frozen"
SCENARIO = str(FROZEN / "tree-1.json")


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def assert_keeps_fields(frozen, printed):
    for old, new in zip(frozen.pop("results"), printed["results"], strict=True):
        for field, value in old.items():
            assert new[field] == (pytest.approx(value) if isinstance(value, float) else value)
    assert frozen.items() <= printed.items()


def test_trace_prints_the_steps_and_a_comparison():
    result = run("trace", SCENARIO, "--method", "beam:2", "--method", "astar:inf")
    assert result.exit_code == 0
    assert "Takes “café” (0.6)" in result.stdout
    assert "Missed at step 3" in result.stdout
    assert "A* found the most probable answer (0.24)" in result.stdout


def test_json_keeps_every_field_of_format_1():
    frozen = json.loads((FROZEN / "tree-comparison-1.json").read_text(encoding="utf-8"))
    printed = json.loads(run("trace", SCENARIO, "--json").stdout)
    assert [result["steps"] for result in printed["results"]] == [
        ["", "1", "11", "111"],
        ["", "1", "10", "101"],
    ]
    assert_keeps_fields(frozen, printed)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nowhere.json"], "Cannot read nowhere.json"),
        ([SCENARIO, "--method", "beam:0"], "beam:0"),
        ([SCENARIO, "--max-nodes", "0"], "max_nodes"),
    ],
)
def test_bad_input_gives_one_message_and_status_2(arguments, message):
    result = run("trace", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
    assert len(result.stderr.splitlines()) == 1


def test_help_and_typed_in_trees_do_not_import_the_heavy_libraries():
    program = (
        "import sys, labeltrace.cli.main; assert 'numpy' not in sys.modules;"
        "from labeltrace import TableTree, search; search(TableTree({'': 0.5}), 'astar:inf');"
        "print({'sklearn', 'streamlit', 'pandas', 'plotly'} & set(sys.modules))"
    )
    core = Path(labeltrace.__file__).parents[1]
    assert subprocess.check_output([sys.executable, "-c", program], cwd=core).strip() == b"set()"


def test_every_public_name_loads():
    assert [getattr(labeltrace, name).__name__ for name in labeltrace.__all__] == labeltrace.__all__


def test_intervals_prints_the_steps_and_keeps_every_field_of_format_1(tmp_path):
    path = tmp_path / "poll.csv"
    path.write_text("label;low;mid;high\ncafé;0,45;0,1;0,45\n", encoding="utf-16")
    assert "A valley stopped it" in run("intervals", str(path)).stdout
    frozen = json.loads((FROZEN / "interval-comparison-1.json").read_text(encoding="utf-8"))
    printed = json.loads(run("intervals", str(path), "--method", "greedy", "--json").stdout)
    assert_keeps_fields(frozen, printed)


def test_intervals_offers_to_rescale_counts(tmp_path):
    path = tmp_path / "counts.csv"
    path.write_text("taste,30,10\n")
    refused = run("intervals", str(path))
    assert refused.exit_code == 2
    assert (
        '"taste" sums to 40, not to 1. For counts or percentages, add --rescale' in refused.stderr
    )
    assert "0.7500" in run("intervals", str(path), "--rescale").stdout
    assert run("intervals", str(path), "--rescale", "--beta", "-1").exit_code == 2
