"""Files and standard output on a bad day."""

import errno
import io
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from labeltrace import InputError, TableTree, compare, search, search_intervals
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

    (path := tmp_path / "old.npz").write_text("old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises((OSError, InputError), match="No space"):
        WRITERS[writer](path)
    assert [(each, each.read_text()) for each in tmp_path.iterdir()] == [(path, "old")]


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
