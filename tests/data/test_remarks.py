"""A reading that may have lost something says so."""

import numpy as np
import openpyxl
import pandas as pd
import pytest

from labeltrace import load_dataset
from tests.data.test_commands import run

LUCK, N = np.random.default_rng(0), 60
SIZES = LUCK.integers(45, 70, N)


def loaded(path, table, labels="y", **options):
    table.to_csv(path / "table.csv", index=False)
    return load_dataset(path / "table.csv", labels, **options)


def table_with(column):
    return pd.DataFrame({"x": np.arange(N) % 7 * 3, "own": column, "y": SIZES % 2})


@pytest.mark.parametrize(
    ("column", "note"),
    [
        ([f"{size} kg" for size in SIZES], "was read as a category, with no order"),
        ([f"{size / 10}{'kM'[size % 2]}" for size in SIZES], "write plain numbers in one unit"),
        ([f"{'$€'[size % 2]}{size}" for size in SIZES], "amounts in $ and € were read as they"),
        ([f"021{size}" for size in SIZES], "If it is a code, make this a category"),
    ],
)
def test_a_doubtful_column_gets_one_note(tmp_path, column, note):
    (only,) = loaded(tmp_path, table_with(column)).notes
    assert note in only


@pytest.mark.parametrize(("summary", "name"), [("mean", "averages"), ("sum", "totals")])
def test_a_last_row_of_summaries_is_noticed_without_a_caption(tmp_path, summary, name):
    table = table_with(SIZES).assign(y=SIZES % 5 * 3)
    assert loaded(tmp_path, table).notes == ()
    table = pd.concat([table, table.agg([summary]).round(2)])
    assert f"holds the others' {name}" in loaded(tmp_path, table, bins=(0, 500, 100)).notes[0]


def test_the_tag_none_is_noticed_and_can_be_dropped(tmp_path):
    table = table_with(LUCK.choice(["None", "rock;pop", "pop"], N))
    assert '"None" was kept as a tag' in loaded(tmp_path, table, "own").notes[-1]
    assert loaded(tmp_path, table, "own", missing=["None"]).label_names == ("pop", "rock")


def test_predict_says_how_it_read_a_per_cent_sign_and_keeps_excels_zeros(tmp_path):
    table_with(SIZES).assign(id=np.arange(N)).to_csv(tmp_path / "train.csv", index=False)
    book = openpyxl.Workbook()
    for row in (["id", "x", "own"], [8, 3, 0.95]):
        book.active.append(row)
    book.active["A2"].number_format, book.active["C2"].number_format = "000", "0%"
    book.save(tmp_path / "new.xlsx")
    ran = run("predict", tmp_path / "train.csv", tmp_path / "new.xlsx", "--labels", "y")
    assert '"95%" was read as 0.95' in ran.stderr
    assert "008" in ran.stdout


def test_predict_says_when_the_training_file_settled_a_comma(tmp_path):
    table_with(SIZES + 0.25).to_csv(tmp_path / "train.csv", index=False, sep=";", decimal=",")
    (tmp_path / "new.csv").write_text('x,own\n3,"48,500"\n')
    ran = run("predict", tmp_path / "train.csv", tmp_path / "new.csv", "--labels", "y")
    assert "read with a decimal comma" in ran.stderr
