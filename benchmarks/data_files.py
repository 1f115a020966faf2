"""Finds the papers' data sets. A tiny run gets small made-up files, so that it needs none."""

import os
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.size import IS_TINY

SHARED = Path(os.environ.get("LABELTRACE_SHARED", Path(__file__).resolve().parents[2] / "shared"))
_ROWS = 160
_FEELINGS = ("joy", "anger", "fear")


def data_file(name: str) -> Path:
    if not IS_TINY:
        return SHARED / "benchmarks" / name
    path = Path(_scratch().name, name)
    path.write_text(_made_up(name, np.random.default_rng(0)), encoding="utf-8")
    return path


@cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory()


def _made_up(name: str, rng: np.random.Generator) -> str:
    if name.endswith(".arff"):
        features = rng.normal(size=(_ROWS, 4)).round(3)
        labels = (features + rng.normal(size=features.shape) > 0).astype(int)
        header = ["@relation 'made up: -C 4'", *(f"@attribute y{at} {{0,1}}" for at in range(4))]
        header += [*(f"@attribute x{at} numeric" for at in range(4)), "@data"]
        return _lines(header, np.hstack([labels.astype(str), features.astype(str)]))
    if name.startswith("bela"):
        names = ["age", *(f"q{number}" for number in range(1, 49))]
        return _lines([",".join(names)], rng.integers(1, 6, (_ROWS, 49)))
    if name.startswith("jester"):
        names = [f"joke{number}" for number in range(12)]
        return _lines([",".join(names)], rng.uniform(-10, 10, (_ROWS, 12)).round(2))
    words = ["today", "this", "song", "makes", "me", "feel", "so", "much"]
    tags = [rng.choice(_FEELINGS, rng.integers(1, 3), replace=False) for _ in range(_ROWS)]
    rows = [[" ".join([*rng.choice(words, 5), each[0]]), ";".join(each)] for each in tags]
    return _lines(["comment,emotions"], rows)


def _lines(header: list[str], rows: Any) -> str:
    return "\n".join([*header, *(",".join(map(str, row)) for row in rows)]) + "\n"
