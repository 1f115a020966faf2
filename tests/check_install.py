"""Uses an installed labeltrace outside the checkout, as a user would:
`python -m tests.check_install ENVIRONMENT`. `.ci/run` fills a clean one from the git URL."""

import asyncio
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.browser.harness import serve_app
from tests.browser.socket_tab import SocketTab

PAGES = {
    "Grade intervals": "Posteriors",
    "Lessons": "Lesson",
    "Practice": "Activity",
    "Your data": "A table",
    "Experiments": "Run the experiment",
    "Search trees": "Tree",
}
LIBRARY = """
import labeltrace, sys
assert labeltrace.__file__.startswith(sys.prefix), labeltrace.__file__
assert all(getattr(labeltrace, name) for name in labeltrace.__all__)
for name in ("emotions", "yeast", "digits", "bfi"):
    assert len(labeltrace.load_dataset(name).Y) > 500
tree = labeltrace.TableTree({"": 0.6, "0": 0.8, "1": 0.6})
assert "script" in labeltrace.search(tree, "astar:inf")._repr_html_()
"""
COMMANDS = {
    "counterexample beam:2 --seed 7 --json": '"kind": "tree"',
    "evaluate chains emotions --method exact --method greedy --jobs 2": "72.83",
    "evaluate significance --published grades": "0.055",
}


async def visit_every_page(address):
    tab = SocketTab(address)
    await tab.open("lessons")  # a link to another page than the first needs its stub
    assert tab.find("Lesson")
    for page, control in PAGES.items():
        await tab.visit(page)
        assert tab.find(control) or tab.socket.find(control), page
    await tab.use("Tree", "Yeast")
    assert len(tab.scene["labels"]) == 14
    assert (tab.faults, tab.socket.settings.gather_usage_stats) == ([], False)
    await tab.close()


def use(scripts, folder):
    subprocess.run([scripts / "python", "-c", LIBRARY], cwd=folder, check=True)
    for command, expected in COMMANDS.items():
        said = subprocess.check_output([scripts / "labeltrace", *command.split()], cwd=folder)
        assert expected in said.decode(), command
    with serve_app([str(scripts / "labeltrace"), "app"], folder) as address:
        asyncio.run(visit_every_page(address))


def main(environment):
    os.environ.pop("PYTHONPATH", None)
    with tempfile.TemporaryDirectory() as folder:
        use(environment / ("Scripts" if os.name == "nt" else "bin"), Path(folder))
    print("The installed package works.")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
