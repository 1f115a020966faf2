import csv
import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import psutil
import pytest

from labeltrace.chains.model import training
from labeltrace.experiments.studies.evaluation import Evaluation
from tests.browser.harness import ROOT
from tests.experiments.conftest import evaluate, run, untimed

FROZEN = Path(__file__).parents[1] / "frozen"
SMALL = ["chains", "emotions", "--method", "beam:2", "--method", "sample:3", "--seed", "4"]
PATHS = {"PYTHONPATH": str(ROOT / "core")}


@pytest.fixture
def fits(monkeypatch):
    made, fit = [], training._fit_link
    monkeypatch.setattr(training, "_fit_link", lambda *given: made.append(1) or fit(*given))
    return made


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.slow
def test_a_killed_run_resumes_with_the_same_result_and_then_tidies_up(tmp_path, fits):
    command = ["chains", "emotions", "--method", "exact", "--protocol", "light", "--folds", "4"]
    folder = tmp_path / "cache" / "labeltrace" / "folds"
    start = [sys.executable, "-m", "labeltrace", "evaluate", *command, "--jobs", "2"]
    with subprocess.Popen(start, env=os.environ | PATHS, stderr=subprocess.DEVNULL) as process:
        while not any(folder.glob("*.npz")) and process.poll() is None:
            time.sleep(0.01)
        workers = psutil.Process(process.pid).children()
        process.kill()
    assert workers
    for _ in range(300):
        workers = [each for each in workers if is_alive(each)]
        time.sleep(0.1 * bool(workers))
    assert workers == []
    saved = len(list(folder.glob("*.npz")))
    resumed = evaluate(*command)
    assert len(fits) == 6 * (4 - saved) < 24
    assert not any(folder.iterdir())
    assert untimed(resumed) == untimed(evaluate(*command))


def tamper(path, _):
    with np.load(path) as archive:
        arrays = dict(archive)
    np.savez(path, **arrays | {"scores": -arrays["scores"]})


@pytest.mark.parametrize(
    "damage",
    [
        lambda path, _: path.write_bytes(path.read_bytes()[:500]),
        lambda path, _: path.write_bytes(b""),
        lambda path, _: np.savez(path, about=np.array([{}], dtype=object)),
        lambda path, other: shutil.copy(other, path),
        tamper,
    ],
)
def test_a_damaged_or_mismatched_fold_is_redone(tmp_path, damage, fits):
    first = evaluate(*SMALL, "--save", tmp_path)
    damage(*sorted(tmp_path.glob("*.npz"))[:2])
    fits.clear()
    again = run(*SMALL, "--save", tmp_path, "--json", "--jobs", 1)
    assert "damaged, and will be redone: 1" in again.stderr
    assert (len(fits), untimed(json.loads(again.stdout))) == (6, untimed(first))


def test_saved_models_serve_other_methods_but_no_other_seed_or_data(tmp_path, fits):
    first = evaluate(*SMALL, "--save", tmp_path)
    fits.clear()
    more = evaluate(*SMALL, "--method", "greedy", "--save", tmp_path)
    assert (fits, more["results"][:2]) == ([], first["results"])
    assert untimed(evaluate(*SMALL, "--seed", 5, "--save", tmp_path)) != untimed(first)
    evaluate(*SMALL, "--labels", "sad-lonely", "--save", tmp_path)
    assert len(fits) == 3 * 6 + 3


@pytest.mark.slow
def test_workers_and_a_cluster_change_nothing(ratings, monkeypatch):
    from distributed import LocalCluster

    monkeypatch.setenv(*next(iter(PATHS.items())))
    grades = [
        "grades",
        ratings,
        "--labels",
        "q0..q7",
        "--bins",
        -10,
        10,
        4,
        "--draw",
        2,
        "--folds",
        2,
    ]
    with LocalCluster(
        host="127.0.0.1",
        n_workers=2,
        threads_per_worker=1,
        processes=False,
        protocol="tcp",
        dashboard_address="127.0.0.1:0",
    ) as cluster:
        for command in (SMALL, grades):
            alone = untimed(evaluate(*command))
            for where in (["--jobs", 2], ["--scheduler", cluster.scheduler_address]):
                assert untimed(json.loads(run(*command, *where, "--json").stdout)) == alone
        assert cluster.scheduler.n_tasks == 5  # one for each fold, and none for a label


def test_csv_has_ours_and_the_published_apart(tmp_path):
    document = evaluate(*SMALL, "--out", tmp_path / "r.csv")
    beam, sample = csv.DictReader((tmp_path / "r.csv").read_text(encoding="utf-8-sig").splitlines())
    assert float(beam["subset_loss"]) == document["results"][0]["subset_loss"]
    assert (beam["published_subset_loss"], sample["published_subset_loss"]) == ("0.7216", "")


def test_frozen_folds_and_results_still_open(tmp_path, fits):
    shutil.copytree(FROZEN / "folds-1", tmp_path / "folds")
    command = ["chains", FROZEN / "songs.csv", "--labels", "a,b,c", "--folds", 2]
    frozen = Evaluation.from_json((FROZEN / "evaluation-1.json").read_bytes())
    results = evaluate(*command, "--save", tmp_path / "folds")["results"]
    assert not fits
    assert all(old.items() <= new.items() for old, new in zip(frozen.results, results, strict=True))
    tested = json.loads((FROZEN / "significance-1.json").read_text(encoding="utf-8"))
    now = evaluate("significance", "--published", "grades")
    assert tested.keys() <= now.keys()
    assert [pytest.approx(pair) for pair in tested["pairs"]] == now["pairs"]
