import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.register_profile("thorough", settings.get_profile("seeded"), max_examples=80)


def pytest_addoption(parser):
    parser.addoption(
        "--thorough",
        action="store_true",
        help="Also run the slow tests, and every browser test of the course on the static site.",
    )


def pytest_configure(config):
    settings.load_profile("thorough" if config.getoption("--thorough") else "seeded")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--thorough"):
        for item in (item for item in items if item.get_closest_marker("slow")):
            item.add_marker(pytest.mark.skip(reason="It is slow. Add --thorough."))


@pytest.fixture(scope="session")
def shared():
    folder = Path(os.environ.get("LABELTRACE_SHARED", Path(__file__).parents[2] / "shared"))
    if not (folder / "benchmarks").is_dir():
        pytest.skip("The papers' data sets are not here. Set LABELTRACE_SHARED to their folder.")
    return folder
