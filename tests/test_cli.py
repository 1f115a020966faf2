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
    return CliRunner().invoke(main, arguments)


def test_trace_prints_the_steps_and_a_comparison():
    result = run("trace", SCENARIO, "--method", "beam:2", "--method", "astar:inf")
    assert result.exit_code == 0
    assert "Takes café = yes (0.6)" in result.stdout
    assert "Missed at step 3" in result.stdout
    assert "A*(ĥ∞) found the most probable answer (0.24, and the true one)" in result.stdout


def test_json_keeps_every_field_of_format_1():
    frozen = json.loads((FROZEN / "tree-comparison-1.json").read_text(encoding="utf-8"))
    printed = json.loads(run("trace", SCENARIO, "--json").stdout)
    assert [result["steps"] for result in printed["results"]] == [
        ["", "1", "11", "111"],
        ["", "1", "10", "101"],
    ]
    for old, new in zip(frozen.pop("results"), printed["results"], strict=True):
        for field, value in old.items():
            assert new[field] == (pytest.approx(value) if isinstance(value, float) else value)
    assert frozen.items() <= printed.items()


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
