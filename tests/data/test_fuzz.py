"""Seeded damage to sound files. Nothing but our own error may come out."""

import contextlib
import os
import warnings
from random import Random

import pytest

from labeltrace import InputError
from labeltrace.data.columns.proposals import proposal_text, proposed_labels
from labeltrace.data.columns.roles import Roles, dataset_of
from labeltrace.data.formats.reading import read_files
from labeltrace.data.formats.unpacking import File
from labeltrace.display import datasets
from tests.data.test_arff import HEADER, NESTED
from tests.data.test_tables import SAVED

ROUNDS = int(os.environ.get("LABELTRACE_FUZZ", "60"))
PLAIN = "@relation '-C 1'\n@attribute a {0,1}\n@attribute b real\n@data\n"
SEEDS = {
    **SAVED,
    "tags": "id,x,tags\n1,2.5,a; b\n2,3,b\n3,,a; c\n",
    "grades": "x,p,q\n.5,low,1\n.7,high,3\n.1,low,99\n",
    "arff": HEADER + "1.5,calm,1,0\n?,'very, wild',0,1\n{0 2, 3 1}\n",
    "dense arff": PLAIN + "1,2.5\n0,?\n",
    "sparse arff": PLAIN + "{0 1,1 2.5}\n{}\n",
    "strings": "@relation x\n@attribute s string\n@attribute d date\n@attribute a {n,y}\n"
    "@attribute b real\n@data\n'a b',2026,y,1\n{2 y}\n",
}
PIECES = [*b",;\t\n\r\"'{}%@?\\ .-0|[]e\x00\xff"]
WORDS = [
    b"1e999",
    b"9" * 400,
    b"nan",
    b"\xd9\xa3",
    b"\xc2\xb2",
    b"TRUE",
    b"Total",
    b",,",
    b"\n\n",
    b"1,234",
    b"99",
]
ROLES = [
    {},
    {"tags": True},
    {"missing": [99, "low"]},
    {"bins": (0, 5, 2)},
    {"grades": [0, 1, "low"]},
]


def damaged(content, random):
    content = bytearray(content)
    for _ in range(random.randint(1, 4)):
        at, kind = random.randint(0, len(content)), random.random()
        if kind < 0.4:
            content[at : at + random.randint(0, 1)] = [random.choice(PIECES)]
        elif kind < 0.65:
            content[at : at + random.randint(0, 3)] = random.choice(WORDS)
        elif kind < 0.9:
            del content[at : at + random.choice([1, 2, 8, 40])]
        else:
            del content[at:]
    return bytes(content)


@pytest.mark.parametrize("form", SEEDS)
def test_a_damaged_file_is_read_or_refused(form):
    random, seed, read = Random(form), SEEDS[form], 0
    seed = seed.encode() if isinstance(seed, str) else seed
    for turn in range(ROUNDS):
        files = [File("data", damaged(seed, random) if turn else seed)]
        files += [File("data.xml", damaged(NESTED.encode(), random))] * (turn % 5 == 4)
        with contextlib.suppress(InputError), warnings.catch_warnings(action="error"):
            table = read_files(files)
            read += 1
            datasets.preview_table(table)
            proposal_text(table)
            labels = proposed_labels(table) if turn % 2 else [table.columns[-1].name]
            data = dataset_of(table, Roles(labels, **random.choice(ROLES)))
            assert data.X.shape == (len(data.Y), len(data.feature_names))
            datasets.label_figures(data)
    assert read
