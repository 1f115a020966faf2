"""Reading data files, against pandas and liac-arff."""

import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import median

import arff
import numpy as np
import pandas as pd
from scipy import sparse

from benchmarks.data_files import data_file
from benchmarks.report import Report
from benchmarks.size import size
from benchmarks.timing import in_turns, peak_mb
from labeltrace import load_dataset

LABELS = ["y0..y9"]


def write_csv(path: Path, n_rows: int) -> Path:
    """40 measurements, an id, a category and 10 labels."""
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(n_rows, 40)).round(6)).add_prefix("x")
    frame.insert(0, "id", [f"u{row}" for row in range(n_rows)])
    frame["town"] = random.choice(["Köln", "Oslo", "Rome"], n_rows)
    labels = pd.DataFrame(random.integers(0, 2, (n_rows, 10))).add_prefix("y")
    pd.concat([frame, labels], axis=1).to_csv(path, index=False)
    return path


def growth(name: str, small: Path, large: Path, labels: list[str], report: Report) -> None:
    jobs = {
        "few": partial(load_dataset, small, labels),
        "many": partial(load_dataset, large, labels),
    }
    times, few, many = in_turns(jobs), *map(peak_mb, jobs.values())
    report.add(
        f"{name}: 10 × the rows (target 15 × the time)", times["many"], 15 * median(times["few"])
    )
    report.add_ratio(f"    memory {few:.0f} MB, then {many:.0f} MB", many / few, 11)


def liac(path: Path, is_sparse: bool) -> object:
    with path.open() as file:
        return arff.load(file, return_type=arff.LOD if is_sparse else arff.DENSE)


def main() -> int:
    report = Report("Reading files")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        small, large = (
            write_csv(folder / "s.csv", size(12_200, 50)),
            write_csv(folder / "l.csv", size(122_000, 500)),
        )
        times = in_turns(
            {"ours": partial(load_dataset, large, LABELS), "theirs": partial(pd.read_csv, large)},
            rounds=7,
        )
        megabytes, theirs = large.stat().st_size / 1e6, median(times["theirs"])
        report.add(
            f"CSV, {megabytes:.0f} MB (pandas: {theirs:.0f} ms; target 2 × that)",
            times["ours"],
            2 * theirs,
        )
        growth("CSV", small, large, LABELS, report)
        for data_set in (
            "emotions",
            "flags",
            "yeast",
            "mediamill-2500",
            "medical",
            "enron",
            "corel5k",
            "bibtex",
        ):
            path = data_file(f"{data_set}.arff")
            is_sparse = sparse.issparse(load_dataset(path).X)
            times = in_turns(
                {"ours": partial(load_dataset, path), "theirs": partial(liac, path, is_sparse)},
                seconds=1,
            )
            title = f"{data_set}.arff{', kept sparse' * is_sparse} (target: liac-arff's)"
            report.add(title, times["ours"], median(times["theirs"]))
        header, mark, rows = path.read_text().partition("@data\n")
        (folder / "l.arff").write_text(header + mark + (rows.rstrip() + "\n") * 10)
        growth("bibtex.arff", path, folder / "l.arff", list(load_dataset(path).label_names), report)
    return report.missed


if __name__ == "__main__":
    sys.exit(main())
