import json

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from labeltrace.cli.main import main


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def run(*arguments):
    return CliRunner().invoke(main, ["evaluate", *map(str, arguments)])


def evaluate(*arguments):
    result = run(*arguments, "--json", *["--jobs", "1"] * (arguments[0] != "significance"))
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def untimed(document):
    return [{**each, "seconds": None} for each in document["results"]]


@pytest.fixture
def ratings(tmp_path):
    """Eight ratings from −10 to 10 that share two tastes, and an age."""
    rng = np.random.default_rng(0)
    values = rng.normal(size=(240, 2)) @ rng.normal(size=(2, 8)) + rng.normal(size=(240, 8))
    frame = pd.DataFrame((3 * values).clip(-10, 10).round(2)).add_prefix("q")
    frame.insert(0, "age", rng.integers(18, 60, 240))
    frame.to_csv(tmp_path / "ratings.csv", index=False)
    return tmp_path / "ratings.csv"
