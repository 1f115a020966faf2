"""Files and standard output on a bad day."""

import errno
import io
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from labeltrace import InputError, TableTree, compare, search, search_intervals
from labeltrace.cli.main import main
from labeltrace.cli.output import write_file
from labeltrace.experiments.studies.saved_folds import SavedFolds

ROOT = Path(__file__).parents[1]
TREE = TableTree({"": 0.6, "0": 0.9, "1": 0.55}, labels=["café", "歌"])
INTERVALS = search_intervals([[0.4, 0.6]])
TRACE = ["trace", str(ROOT / "sample_data/trees/paper.json")]
WRITERS = {
    "trace": search(TREE, "greedy").save,
    "intervals": INTERVALS.save,
    "replay": compare(INTERVALS).save,
    "command": lambda path: write_file(path, b"new"),
    "fold": lambda path: SavedFolds(path.parent).save("old", {"scores": np.zeros(3)}),
}
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and a shell")


@pytest.mark.parametrize("writer", WRITERS)
def test_a_full_disk_leaves_the_old_file_and_nothing_else(writer, tmp_path, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (path := tmp_path / ("old.npz" if writer == "fold" else "old")).write_text("old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises((OSError, InputError), match="No space"):
        WRITERS[writer](path)
    assert [(each, each.read_text()) for each in tmp_path.iterdir()] == [(path, "old")]


@pytest.mark.parametrize("writer", ["trace", "intervals", "replay"])
def test_save_keeps_a_copy_of_any_file_but_one_of_its_own_kind(writer, tmp_path):
    (path := tmp_path / "thesis").write_text('{"format": 1, "kind": "tree"}')
    with pytest.warns(UserWarning, match="thesis.before-1"):
        WRITERS[writer](path)
    assert (tmp_path / "thesis.before-1").read_text() == '{"format": 1, "kind": "tree"}'
    path.write_bytes(path.read_bytes() + b" ")
    WRITERS[writer](path)
    with pytest.raises(InputError, match=r"not PDF\. Use a name such as x\.(json|html)"):
        WRITERS[writer](tmp_path / "x.pdf")
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        (["figure", TRACE[1]], "old.svg"),
        (["evaluate", "chains", "emotions", "--method", "independent", "--jobs", "1"], "old.csv"),
    ],
)
def test_a_command_keeps_a_copy_of_what_it_replaces(arguments, name, tmp_path):
    (path := tmp_path / name).write_text("old")
    result = CliRunner().invoke(main, [*arguments, "--out", str(path)])
    assert (copy := path.with_stem("old.before-1")).read_text() == "old" != path.read_text("utf-8")
    assert str(copy) in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("predict a.csv b.csv --method greedy --method exact", "predict takes one"),
        ("predict a.csv b.csv --out c.xlsx", "writes CSV, not XLSX"),
    ],
)
def test_a_command_refuses_what_it_would_not_do(arguments, message):
    result = CliRunner().invoke(main, arguments.split())
    assert (result.exit_code, message in result.stderr) == (2, True)


def run(arguments, redirection="", **options):
    command = ["sh", "-c", f'"$@" {redirection}', "sh", sys.executable, "-m", "labeltrace"]
    environment = os.environ | {"PYTHONPATH": str(ROOT / "core"), "PYTHONUNBUFFERED": ""}
    done = subprocess.run(
        [*command, *arguments], stderr=subprocess.PIPE, text=True, env=environment, **options
    )
    return done.returncode, done.stderr


@on_linux
@pytest.mark.parametrize("arguments", [["--help"], TRACE])
def test_a_full_standard_output_gets_one_message(arguments):
    status, said = run(arguments, "> /dev/full")
    assert (status, said.count("\n")) == (2, 1)
    assert "standard output: No space left on device" in said


@on_linux
def test_a_closed_standard_output_or_pipe_is_quiet():
    assert run(TRACE, ">&-") == (0, "")
    reader, writer = os.pipe()
    os.close(reader)
    assert run(TRACE, stdout=writer) == (1, "")
    os.close(writer)


@pytest.mark.parametrize(("encoding", "word"), [("cp1252", "epsilon"), ("utf-8", "ε")])
def test_a_comparison_prints_on_any_console(encoding, word, monkeypatch):
    traces = [search(TREE, method) for method in ("epsilon:0", "astar:inf", "astar:2", "greedy")]
    console = io.TextIOWrapper(io.BytesIO(), encoding=encoding)
    monkeypatch.setattr(sys, "stdout", console)
    print(compare(traces), compare(INTERVALS), *traces, INTERVALS, flush=True)
    assert word in console.buffer.getvalue().decode(encoding)
