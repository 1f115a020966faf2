"""Every benchmark still runs. At this size its figures mean nothing, so none is looked at."""

import os
import subprocess
import sys

import pytest

from labeltrace.chains.language.model_files import has_extra
from tests.browser.harness import ROOT

BENCHMARKS = sorted(
    path.stem
    for path in (ROOT / "benchmarks").glob("*.py")
    if "sys.exit(main(" in path.read_text(encoding="utf-8")
)


def starts_the_app(name):
    """Those take longest, and repeat what tests/browser and tests/server do."""
    return "tests.browser" in (ROOT / "benchmarks" / f"{name}.py").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=[pytest.mark.slow] * starts_the_app(name)) for name in BENCHMARKS],
)
def test_a_benchmark_runs_to_its_end_at_a_tiny_size(name):
    if name == "language_model" and not has_extra():
        pytest.skip("It needs the extra `models`.")
    done = subprocess.run(
        [sys.executable, "-c", f"from benchmarks.{name} import main; main()"],
        cwd=ROOT,
        env=os.environ | {"LABELTRACE_TINY": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr[-3_000:]
    assert len(done.stdout.splitlines()) >= 3
