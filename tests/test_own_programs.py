"""A student's program in the commands, on the pages and in the lab's notebook."""

import json
import shutil
from pathlib import Path
from urllib.parse import urlencode

import pytest
from pypdf import PdfReader

from labeltrace import TableTree, search
from labeltrace.base.locations import SAMPLE_DIR
from labeltrace.teaching.practice import writing
from labeltrace.teaching.practice.writing import Task, run_trial
from tests.chains.reference import PAPER
from tests.chains.test_own_searches import greedy
from tests.screens.tab import Host, Tab
from tests.test_cli import FROZEN, run

GREEDY = (SAMPLE_DIR / "programs" / "greedy.py").read_text("utf-8")


def titles(tab):
    return [panel["title"] for panel in tab.scene["panels"]]


def test_the_commands_take_a_function_and_see_its_edits(tmp_path):
    file = tmp_path / "my search.py"
    file.write_text(GREEDY + "print('noise')")
    both = ["--method", f"{file}:search", "--method", "greedy", "--json"]
    mine, ours = json.loads(run("trace", FROZEN / "tree-1.json", *both).stdout)["results"]
    assert mine == ours | {"method": "own:search"}
    scenario = tmp_path / "miss.json"
    scenario.write_text(run("counterexample", f"{file}:search", "--json").stdout, "utf-8")
    assert "search missed it" in run("trace", scenario).stdout

    file.write_text(GREEDY)
    study = ["evaluate", "chains", "emotions", "--folds", 2, "--jobs", 1, "--save", tmp_path, *both]
    mine, ours = json.loads(run(*study).stdout)["results"]
    assert (mine["subset_loss"], mine["explored"]) == (ours["subset_loss"], ours["explored"])
    file.write_text(GREEDY.replace("0.5", "0.9"))
    assert json.loads(run(*study).stdout)["results"][0]["optimal"] < mine["optimal"]


@pytest.mark.parametrize(
    ("source", "name", "message"),
    [
        ("def search(tree)\n  pass", ":search", "cannot read line 1"),
        ("x = 1\nimport no_such_module", ":search", "failed at line 2 of mine.py"),
        (GREEDY, ":serch", "no function"),
        (GREEDY, "", "Name the function too"),
    ],
)
def test_a_bad_program_is_named(tmp_path, source, name, message):
    (file := tmp_path / "mine.py").write_text(source)
    result = run("trace", FROZEN / "tree-1.json", "--method", f"{file}{name}")
    assert (result.exit_code, message in result.stderr) == (2, True)


def test_a_saved_trace_opens_as_a_panel_of_its_own_tree_and_goes_into_a_link():
    def opened(tab, trace):
        return tab.open_dialog("work").use("Open a file", trace.to_json().encode())

    tab = opened(Tab(), search(TableTree(PAPER), greedy, name="<Mine>"))
    assert titles(Tab(*tab.address))[-1] == "<Mine>"
    assert titles(opened(tab, search(TableTree(PAPER), "beam:3")))[-2:] == ["Beam of 3", "<Mine>"]
    assert "another tree" in opened(tab, search(TableTree(PAPER | {"": 0.7}), greedy)).refusal
    assert "<Mine>" not in titles(tab.do("edge", {"prefix": "", "value": 1, "text": "0.1"}))


def test_a_program_is_kept_and_linked_and_runs_only_where_and_when_asked():
    site, code = Host(runs_code=True), GREEDY + "print('hello')"
    tab = Tab("practice", "activity=write", host=site).use("Python", code).reload()
    visitor = Tab("practice", urlencode(tab.reply["address"]["query"]), host=site)
    assert (visitor.shows("Python"), visitor.reply["job"]) == (code, "")
    assert (tab.names, visitor.shows("Program")) == (["My search"], "From a link")
    assert Tab(*tab.address).do("run").reply["job"] == ""

    trial = run_trial(Task.model_validate_json(tab.use("Run").reply["job"]))
    mine, ours, astar = trial.scores
    assert (mine.missed, mine.explored, astar.missed) == (ours.missed, ours.explored, ())
    assert trial.printed == "hello\n"
    assert titles(tab.do("ran", trial.written()).reload()) == ["mine.py", "A*"]
    assert (tab.use("Show tree 5").reply["job"], titles(tab)) == ("", ["mine.py", "A*"])
    assert Task.model_validate_json(tab.do("number", 2).reply["job"]).number == 2
    assert (titles(tab), tab.use("Python", "edited").do("number", 6).reply["job"]) == (["A*"], "")


def test_the_first_run_downloads_python_only_where_the_host_may():
    downloads = []
    tab = Tab("practice", "activity=write", host=Host(download_python=lambda: downloads.append(1)))
    assert (tab.find("Run"), downloads) == (None, [])
    assert (bool(tab.use("Download Python").reply["job"]), downloads) == (True, [1])
    student = Tab("practice", "activity=write")
    assert (student.find("Download Python"), student.do("download_python").reply["job"]) == (
        None,
        "",
    )


def test_what_a_program_prints_is_passed_on_as_it_runs_and_up_to_a_limit():
    told = []
    code = "def search(tree):\n    for _ in range(9000): print('ab', end='')\n    1 / 0"
    trial = run_trial(Task(code=code), lambda text, is_first: told.append(text))
    assert "".join(told) == trial.printed == "ab" * 1000
    assert len(told) < 1010


GUESS = "import random\ndef search(tree): return [{}.randint(0, 1) for _ in tree.labels]"
EXHAUSTIVE = """
def search(tree, prefix=()):
    return best(tree, prefix)[1]

def best(tree, prefix):
    if len(prefix) == tree.n_labels:
        return 1, prefix
    no, yes = best(tree, (*prefix, 0)), best(tree, (*prefix, 1))
    return max(
        ((1 - tree.probability(prefix)) * no[0], no[1]), (tree.probability(prefix) * yes[0], yes[1])
    )
"""


def after_a_run(code):
    tab = Tab("practice", "activity=write", host=Host(runs_code=True)).use("Python", code)
    trial = run_trial(Task(code=code))
    return tab.do("ran", trial.written()), trial


def test_a_random_search_scores_alike_in_every_run_and_is_shown_as_it_missed():
    seeded = [run_trial(Task(code=GUESS.format("random"), number=at)).scores for at in (1, 7)]
    assert seeded[0] == seeded[1]
    tab, trial = after_a_run(GUESS.format("random.SystemRandom()"))
    for number in trial.scores[0].missed[:5]:
        assert not tab.use(f"Show tree {number}").scene["panels"][0]["result"]["optimal"]


def test_a_tree_on_which_the_budget_ends_a_search_is_no_miss(monkeypatch):
    monkeypatch.setattr(writing, "N_TREES", 2)
    score = run_trial(Task(code=EXHAUSTIVE, trees="yeast")).scores[0]
    assert (score.missed, score.stopped) == ((), 0)
    monkeypatch.undo()
    monkeypatch.setattr(writing, "MOST_NODES", 5)
    tab, trial = after_a_run(EXHAUSTIVE)
    assert (trial.scores[0].missed, trial.scores[0].stopped) == ((), 100)
    assert "On 100 trees your program reached the limit" in json.dumps(tab.reply)
    assert "no answer" in json.dumps(tab.reply)


def test_the_starting_points_run():
    beam, heuristic = (
        run_trial(Task(code=(SAMPLE_DIR / "programs" / f"{name}.py").read_text("utf-8")))
        for name in ("beam", "heuristic")
    )
    assert (beam.error, len(beam.scores[0].missed) > 50) == ("", True)
    assert (heuristic.scores[0].missed, "1. Admissible" in heuristic.check) == ((), True)
    sometimes = "def heuristic(tree, prefix): return 1 - 0.7 * (tree.probability(()) < 0.5)"
    assert "Not admissible" in run_trial(Task(code=sometimes)).check
    assert "has both" in run_trial(Task(code=GREEDY + sometimes)).error
    assert "Define `search(tree)`" in run_trial(Task(code="x = 1")).error


def test_the_frozen_search_and_program_open():
    frozen = json.loads((FROZEN / "own-search-1.json").read_text("utf-8"))
    assert (
        Tab().do("open_scenario", frozen["scenario"]).scene["panels"][-1]["result"]["code"] == "11"
    )
    assert (
        Tab("practice", frozen["address"]).shows("Python") == "def search(tree):\n    return '111'"
    )


def run_notebook(name):
    notebook = json.loads((Path(__file__).parents[1] / "docs" / name).read_bytes())
    names = {}
    for cell in (cell for cell in notebook["cells"] if cell["cell_type"] == "code"):
        exec("".join(cell["source"]), names)
    return names


def test_the_notebook_on_ones_own_model_leaves_a_figure_and_tables(tmp_path, monkeypatch):
    for folder in ("docs", "sample_data"):
        (tmp_path / folder).mkdir()
    shutil.copy(SAMPLE_DIR / "music.csv", tmp_path / "sample_data")
    monkeypatch.chdir(tmp_path / "docs")
    names = run_notebook("own-model.ipynb")
    errors = names["searches"].to_frame().loc["greedy", "search_errors"]
    assert names["pair"].second_more_probable == round(593 * errors) > 0
    assert "no, the best has" in repr(names["replay"])
    assert "Greedy" in PdfReader("miss.pdf").pages[0].extract_text()
    assert "Beam of width B" in PdfReader("errors.pdf").pages[0].extract_text()
    assert Path("tables.tex").read_text(encoding="utf-8").count(r"\begin{table}") == 2


def test_the_labs_notebook_runs():
    names = run_notebook("own-search.ipynb")
    assert (names["check"].admissible, names["found"]["A*"]) == (False, 1)
    assert names["found"]["Mine"] == names["found"]["Greedy"] < 1
