"""A value far from the rest is named, with a remedy that works. Clean data gets no note."""

import warnings

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from labeltrace import IntervalClassifier, ProbabilisticChain, load_dataset
from labeltrace.base.strays import find_beyond, find_strays
from tests.data.test_commands import run

LUCK, N = np.random.default_rng(0), 200
CLEAN = {
    "tempo": LUCK.normal(120, 20, N).round(),
    "created": LUCK.uniform(1.6e9, 1.7e9, N).round(),
    "income": LUCK.lognormal(10, 1, N).round(),
    "children": LUCK.poisson(0.5, N) * 1.0,
    "price": LUCK.normal(50, 5, N) * (LUCK.random(N) < 0.7),
    "plan": LUCK.choice([1.0, 2, 5, 100], N),
}
LABELS = {"fast": CLEAN["tempo"] > 120, "new": CLEAN["created"] > 1.65e9}


def songs(**strays):
    table = pd.DataFrame(CLEAN)
    for name, value in strays.items():
        table.loc[6, name] = value
    return table


def saved(table, path):
    table.assign(**LABELS).to_csv(path, index=False)
    return path


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize(
    ("name", "value"),
    [("tempo", 999999), ("tempo", 12000), ("created", 0), ("income", -999), ("children", 99)],
)
def test_a_stray_is_found_and_nothing_else(form, name, value):
    features = songs(**{name: value}).to_numpy(copy=True)
    features[0] = np.nan
    (found,) = find_strays(form(features))
    assert (list(CLEAN)[found.column], list(found.rows), found.first_value) == (name, [6], value)


@pytest.mark.parametrize(("name", "code"), [("tempo", -999), ("created", 0)])
def test_a_common_code_is_found(name, code):
    (found,) = find_strays(np.where(np.arange(N) % 4, CLEAN[name], code)[:, None])
    assert len(found.rows) == N / 4


@pytest.mark.parametrize("name", ["emotions", "yeast", "digits", "bfi"])
def test_the_samples_have_no_far_values(name):
    features = load_dataset(name).X
    assert find_strays(features) == find_beyond(features[::2], features[1::2]) == []


@pytest.mark.parametrize("make", [ProbabilisticChain, IntervalClassifier])
def test_fit_names_a_stray(make):
    truth = pd.DataFrame(LABELS).astype(int)
    with warnings.catch_warnings(record=True, action="always") as caught:
        model = make().fit(songs(tempo=999999), truth)
    assert 'Column 0 ("tempo") of X has 999999 in row 6' in str(caught[-1].message)
    assert model.fit(songs(), truth).warnings_ == []


def test_predict_names_a_stray_once_and_its_remedy_spares_other_columns(tmp_path):
    train, new = saved(songs(created=0), tmp_path / "a.csv"), saved(songs(), tmp_path / "b.csv")
    notes = run("predict", train, new, "--labels", "fast,new").stderr
    assert notes.count("has 0 in row") == 1
    assert 'Column "created" has 0 in row 7' in notes
    assert "add --missing created=0" in notes
    mended = load_dataset(train, "fast,new", missing=["created=0"])
    assert np.argwhere(np.isnan(mended.X)).tolist() == [[6, 1]]
    assert not any("far from" in note for note in mended.notes)


def test_predict_names_new_rows_far_outside_the_training_range(tmp_path):
    train, new = saved(songs(), tmp_path / "a.csv"), saved(songs(tempo=900), tmp_path / "b.csv")
    assert run("predict", train, train, "--labels", "fast,new").stderr == ""
    notes = run("predict", train, new, "--labels", "fast,new").stderr
    assert '"tempo" has 900 in row 7, far from the training values' in notes
