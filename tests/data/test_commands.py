import csv
import io
import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from labeltrace import ProbabilisticChain, load_dataset, load_tree, search
from labeltrace.cli.main import main
from labeltrace.experiments.held_out import HeldOut
from labeltrace.scenarios.own_rows import row_scenario
from labeltrace.scenarios.scenario import scenario_json
from tests.data.test_tables import workbook

FROZEN = Path(__file__).parents[1] / "frozen"


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def test_predict_matches_the_library_whatever_the_new_files_layout(tmp_path):
    data = load_dataset("emotions")
    frame = (
        pd.DataFrame(data.X[:, :8])
        .add_prefix("x")
        .assign(town=np.where(data.X[:, 9] > 0.5, "A", "B"))
    )
    names = ["=1+1", "b", "c"]
    pd.concat([frame, pd.DataFrame(data.Y[:, :3], columns=names)], axis=1)[:400].to_csv(
        tmp_path / "train.csv", index=False
    )
    new = (
        frame[400:]
        .iloc[:, ::-1]
        .assign(id=[f"s{n}" for n in range(193)], town=frame.town.str.lower())
    )
    new.to_csv(tmp_path / "new.csv", index=False, sep=";", decimal=",")
    result = run(
        "predict",
        tmp_path / "train.csv",
        tmp_path / "new.csv",
        "--labels",
        "=1+1..c",
        "--out",
        tmp_path / "p.csv",
    )
    header, *rows = csv.reader(io.StringIO((tmp_path / "p.csv").read_text(encoding="utf-8-sig")))
    assert (result.exit_code, header) == (0, ["row", "id", "'=1+1", "b", "c", "probability"])
    X = pd.get_dummies(frame).to_numpy(dtype=float)
    expected = ProbabilisticChain().fit(X[:400], data.Y[:400, :3]).predict(X[400:])
    assert [list(map(int, row[2:5])) for row in rows] == expected.tolist()
    new.drop(columns="x3").to_csv(tmp_path / "new.csv", index=False)
    result = run("predict", tmp_path / "train.csv", tmp_path / "new.csv", "--labels", "=1+1..c")
    assert (result.exit_code, 'no column "x3"' in result.stderr) == (2, True)


def test_new_rows_are_read_with_the_training_files_decimal_mark(tmp_path):
    (tmp_path / "train.csv").write_text("w;a\n" + "-900,5;0\n2.500;1\n" * 5)
    (tmp_path / "new.csv").write_text("w\n2.500\n2500\n")
    result = run("predict", tmp_path / "train.csv", tmp_path / "new.csv", "--labels", "a", "--json")
    first, second = json.loads(result.stdout)["rows"]
    assert first[1:] == second[1:]


def test_predictions_say_which_rows_are_not_certified(tmp_path):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.integers(0, 2, (1_500, 90))).add_prefix("y").assign(x=0.5)
    frame.to_csv(tmp_path / "train.csv", index=False)
    (tmp_path / "new.csv").write_text("x\n0.5\n")
    result = run(
        "predict", tmp_path / "train.csv", tmp_path / "new.csv", "--labels", "y0..y89", "--json"
    )
    printed = json.loads(result.stdout)
    assert (printed["columns"][-1], printed["rows"][0][-1]) == ("certified", 0)
    assert "not certified" in result.stderr


def test_predict_gives_intervals_for_grades(tmp_path):
    (tmp_path / "d.csv").write_text("x,q\n" + "-9.5,low\n0.5,mid\n9.5,high\n" * 6)
    result = run(
        "predict", *[tmp_path / "d.csv"] * 2, "--labels", "q", "--grades", "low,mid,high", "--json"
    )
    printed = json.loads(result.stdout)
    assert (printed["columns"], printed["rows"][2]) == (
        ["row", "q", "q from", "q to"],
        [3, "high", "high", "high"],
    )


@pytest.mark.parametrize("kind", ["inspection", "predictions"])
def test_the_json_of_format_1_keeps_its_fields(kind):
    file = FROZEN / "table.csv"
    command = ["inspect", file] if kind == "inspection" else ["predict", file, file]
    printed = json.loads(run(*command, "--labels", "a,b", "--json").stdout)
    frozen = json.loads((FROZEN / f"{kind}-1.json").read_bytes())
    for document in (printed, frozen):
        if kind == "predictions":
            document["rows"] = np.round(document["rows"], 2).tolist()
    assert {name: printed[name] for name in frozen} == frozen


def test_inspect_proposes_labels_and_describes_a_sample():
    assert "--labels 'a, b'" in run("inspect", FROZEN / "table.csv").stdout
    assert "593 rows, 72 features, 6 labels. A row has 1.868" in run("inspect", "emotions").stdout


def test_posteriors_are_read_from_a_workbook(tmp_path):
    (tmp_path / "p.xlsx").write_bytes(workbook([["label", 1, 2, 3], ["A", 0.4, 0.125, 0.475]]))
    results = json.loads(run("intervals", tmp_path / "p.xlsx", "--json").stdout)["results"]
    assert results[-1]["intervals"] == [[0, 2]]


@pytest.mark.parametrize("model", ["logistic", "neighbours"])
def test_a_scenario_carries_one_rows_tree(tmp_path, model):
    data = load_dataset("emotions")
    held_out = HeldOut(data.X, data.Y, data.label_names, range(6), 0, model)
    (tmp_path / "s.json").write_text(
        scenario_json(row_scenario(held_out.tree(3), held_out.truth(3), "Row"))
    )
    saved, original = (
        search(tree, "astar:inf") for tree in (load_tree(tmp_path / "s.json"), held_out.tree(3))
    )
    assert (saved.explored, saved.evaluations) == (original.explored, original.evaluations)
    assert saved.probability == pytest.approx(original.probability)


def test_the_frozen_logistic_scenario_of_format_1_opens_whole():
    tree = load_tree(FROZEN / "tree-logistic-1.json")
    assert [tree.probability(prefix) for prefix in ("", "0", "1")] == pytest.approx(
        [0.5, 0.7310586, 0.2689414]
    )


def test_predict_says_when_its_model_is_no_better_than_guessing(tmp_path):
    rows = "".join(f"{row % 2},{int(row % 10 < 2)},{int(row % 10 >= 8)}\n" for row in range(200))
    (file := tmp_path / "noise.csv").write_text(f"x,a,b\n{rows}")
    result = CliRunner().invoke(main, ["predict", str(file), str(file), "--labels", "a,b"])
    assert (result.exit_code, result.stderr.count("no better than")) == (0, 1)
