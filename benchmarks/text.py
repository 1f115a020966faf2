"""`labeltrace predict` on GoEmotions beside a plain scikit-learn pipeline, each a whole process."""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import median

import pandas as pd
import psutil

from benchmarks.data_files import data_file
from benchmarks.report import Report
from benchmarks.timing import in_turns

TRAIN, NEW = (data_file(f"goemotions-{part}.csv") for part in ("train", "dev"))
LEAST_RIGHT, MOST_MB = 0.453 - 0.005, 1_000


def run(*arguments: object) -> float:
    """Returns the most memory that was seen, in MB."""
    command, peak = [sys.executable, "-m", *map(str, arguments)], 0
    with psutil.Popen(command, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)
        if process.poll():
            raise RuntimeError(f"This failed: {command}")
    return peak / 1e6


def wholly_right(predictions: Path) -> float:
    truth = pd.read_csv(NEW)["emotions"].str.get_dummies(";")
    return float((pd.read_csv(predictions)[truth.columns] == truth).all(axis=1).mean())


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        ours, theirs = Path(folder, "ours.csv"), Path(folder, "theirs.csv")
        options = "--labels", "emotions", "--text", "comment", "--out", ours
        predict = partial(run, "labeltrace", "predict", TRAIN, NEW, *options)
        jobs = {
            "predict": predict,
            "predict --jobs 1": partial(predict, "--jobs", 1),
            "pipeline": partial(run, "benchmarks.plain_text_pipeline", TRAIN, NEW, theirs),
        }
        times, peak = in_turns(jobs, rounds=7), predict()
        right, greedy = wholly_right(ours), wholly_right(theirs)
    report, pipeline = Report("Text: GoEmotions"), median(times["pipeline"])
    report.add("predict (target: the pipeline)", times["predict"], pipeline)
    print(f"With --jobs 1: {median(times['predict --jobs 1']) / pipeline:.2f} × the pipeline.")
    print(
        f"Rows wholly right: {right:.2%} (target {LEAST_RIGHT:.1%}); greedy pipeline {greedy:.2%}."
    )
    print(f"Memory: {peak:,.0f} MB (target {MOST_MB:,}).")
    return report.missed + (right < LEAST_RIGHT) + (peak > MOST_MB)


if __name__ == "__main__":
    sys.exit(main())
