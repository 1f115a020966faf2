"""Uses an installed labeltrace outside the checkout, as a user would:
`python -m tests.check_install ENVIRONMENT`. `.ci/run` fills a clean one from the git URL."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.browser.app_page import AppPage
from tests.browser.harness import open_browser, serve_app
from tests.server.http_tab import HttpTab

PAGES = {
    "grade_intervals": "Example",
    "lessons": "Lesson",
    "practice": "Activity",
    "your_data": "A table",
    "experiments": "Run the experiment",
    "homework": "New homework",
    "": "Tree",
}
LIBRARY = """
import labeltrace, sys
assert labeltrace.__file__.startswith(sys.prefix), labeltrace.__file__
assert all(getattr(labeltrace, name) for name in labeltrace.__all__)
for name in ("emotions", "yeast", "digits", "bfi"):
    assert len(labeltrace.load_dataset(name).Y) > 500
tree = labeltrace.TableTree({"": 0.6, "0": 0.8, "1": 0.6})
assert "script" in labeltrace.search(tree, "astar:inf")._repr_html_()
from labeltrace.scenarios.recorded_words import recording
assert labeltrace.search(recording("went").tree, "exact").certified
"""
COMMANDS = {
    "counterexample beam:2 --seed 7 --json": '"kind": "tree"',
    "evaluate chains emotions --method exact --method greedy --jobs 2": "72.83",
    "evaluate significance --published grades": "0.055",
}


def visit_every_page(address):
    tab = HttpTab(address)
    for page, control in PAGES.items():
        assert tab.go(page).find(control), page
    assert (len(tab.use("Tree", "Yeast").scene["labels"]), tab.faults) == (14, [])
    assert tab.fetch("GET", "/labeltrace/files/0/plotly.js")[0] == 200
    with open_browser() as browser:  # Streamlit's frame, with its files in pages/
        assert AppPage(browser.new_page(), f"{address}/lessons").player.is_visible()


def use(scripts, folder):
    subprocess.run([scripts / "python", "-c", LIBRARY], cwd=folder, check=True)
    for command, expected in COMMANDS.items():
        said = subprocess.check_output([scripts / "labeltrace", *command.split()], cwd=folder)
        assert expected in said.decode(), command
    with serve_app([str(scripts / "labeltrace"), "app"], folder) as address:
        visit_every_page(address)


def main(environment):
    os.environ.pop("PYTHONPATH", None)
    with tempfile.TemporaryDirectory() as folder:
        use(environment / ("Scripts" if os.name == "nt" else "bin"), Path(folder))
    print("The installed package works.")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
