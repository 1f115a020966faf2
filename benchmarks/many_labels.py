"""`labeltrace intervals`, from file to report, against itself with a tenth of the labels."""

import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
from click.testing import CliRunner

from benchmarks.report import Report
from benchmarks.size import size
from benchmarks.timing import in_turns
from labeltrace.cli.main import main as labeltrace


def run(path: Path) -> None:
    if CliRunner().invoke(labeltrace, ["intervals", str(path)]).exit_code:
        raise RuntimeError(f"labeltrace intervals failed on {path}.")


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        paths = {count: Path(folder, f"{count}.csv") for count in (2_000, 20_000)}
        for count, path in paths.items():
            posteriors = np.random.default_rng(0).dirichlet(np.ones(5), size(count, 5))
            np.savetxt(path, posteriors, fmt="%.4f", delimiter=",")
        times = in_turns({str(n): partial(run, path) for n, path in paths.items()}, rounds=3)
    report, few = Report("labeltrace intervals, 5 grades"), median(times["2000"])
    name = f"20,000 labels (2,000: {few:.0f} ms; target 1.5 × linear)"
    report.add(name, times["20000"], 15 * few)
    return report.missed


if __name__ == "__main__":
    sys.exit(main())
