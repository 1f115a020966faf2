"""The manual's commands and files work, and its links lead somewhere. Doctests cover its Python."""

import json
import re
import shlex
import shutil

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from labeltrace import load_dataset
from labeltrace.cli.main import main
from labeltrace.scenarios.scenario import read_scenario
from labeltrace.teaching.homework.overrides import read_overrides
from labeltrace.teaching.lessons.lesson import read_lesson
from tests.browser.harness import ROOT
from tests.data.comments import comments

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def commands(page):
    lines = [line for block in blocks(page, "sh") for line in block.splitlines()]
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("labeltrace")]


@pytest.fixture
def readers_folder(tmp_path, monkeypatch):
    """The files that the examples speak of."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    shutil.copytree(ROOT / "sample_data", "sample_data")
    data, rng = load_dataset("emotions"), np.random.default_rng(0)
    songs = pd.DataFrame({"x": data.X[:40, 0], "rock": data.Y[:40, 0], "happy": data.Y[:40, 1]})
    for name in ("songs", "train", "new"):
        songs.to_csv(f"{name}.csv", index=False)
    songs.to_excel("songs.xlsx", index=False)
    pd.DataFrame(rng.integers(1, 6, (40, 10))).add_prefix("q").to_excel("poll.xlsx", index=False)
    head = (
        "@relation 'songs: -C -2'\n@attribute x real\n@attribute a {0,1}\n@attribute b "
        "{0,1}\n@data\n"
    )
    for half in ("train", "test"):
        (tmp_path / f"emotions-{half}.arff").write_text(
            head + songs.to_csv(header=False, index=False)
        )
    comments(30).to_csv("reviews.csv", index=False)
    comments(5, seed=1).to_csv("new-reviews.csv", index=False)
    (tmp_path / "roster.csv").write_text("Student A\nStudent B\n")
    (tmp_path / "answers").mkdir()
    (tmp_path / "answers" / "Student A.txt").write_text("Q1: 1, 10\n")


@pytest.mark.parametrize("page", list(filter(commands, PAGES)), ids=lambda page: page.name)
def test_its_commands_run(page, readers_folder, monkeypatch):
    monkeypatch.setattr(
        "streamlit.web.cli.main", lambda *_, **__: None
    )  # tests/server runs the app
    monkeypatch.setattr("labeltrace.cli.app.free_port", lambda *_: 8501)
    monkeypatch.setenv("LABELTRACE_CLASSROOM", "0")
    for words in commands(page):
        result = CliRunner().invoke(main, words[: words.index(">")] if ">" in words else words)
        assert (result.exit_code, bool(result.output)) == (0, True), (words, result.output)


def test_its_json_files_open():
    texts = [text for page in PAGES for text in blocks(page, "json")]
    readers = {"tree": read_scenario, "intervals": read_scenario, "lesson": read_lesson}
    readers["overrides"] = read_overrides
    assert len([readers[json.loads(text)["kind"]](text) for text in texts]) >= 3


def test_what_the_guides_set_in_bold_is_in_the_app():
    files = [*ROOT.glob("core/**/*.py"), *ROOT.glob("core/**/*.js")]
    files += ROOT.glob("sample_data/trees/*.json")
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    guides = "".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/*.md"))
    paths = re.findall(r"\*\*(.+?)\*\*", guides.replace("\n", " "))
    labels = {label for path in paths if path[0].isupper() for label in path.split(" → ")}
    assert len(labels) > 40
    assert [label for label in labels if label not in source] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_its_links_lead_somewhere(page):
    for name, anchor in re.findall(
        r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
    ):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", t.lower()).replace(" ", "-") for t in titles]
