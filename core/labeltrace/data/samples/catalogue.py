"""The data sets that ship with labeltrace. Credits and licences are in `sample_data/`."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from labeltrace.base.errors import InputError, quote
from labeltrace.base.locations import SAMPLE_DIR
from labeltrace.base.names import checked_names
from labeltrace.data.columns.dataset import Dataset
from labeltrace.data.samples.digits import load_digit_segments
from labeltrace.data.samples.personality import QUESTIONS, load_personality

# The file misspells three of these.
_EMOTIONS = (
    "amazed-surprised",
    "happy-pleased",
    "relaxing-calm",
    "quiet-still",
    "sad-lonely",
    "angry-aggressive",
)


def load_sample(name: str, labels: Sequence[str] | None = None) -> Dataset:
    """Load a sample. The questionnaire's statements also go by their codes, such as "A1"."""
    data = _SAMPLES[name]()
    return data if labels is None else _with_labels(data, labels)


def _with_labels(data: Dataset, labels: Sequence[str]) -> Dataset:
    is_questionnaire = data.name == "bfi"
    codes = QUESTIONS if is_questionnaire else {}
    names = checked_names([codes.get(name, name) for name in checked_names(labels)])
    for unknown in (name for name in names if name not in data.label_names):
        known = ", ".join(data.label_names)
        raise InputError(f"{data.name} has no label {quote(unknown)}. Its labels: {known}.")
    rest = [name for name in data.label_names if name not in names and is_questionnaire]
    return replace(
        data,
        X=np.hstack([data.X, data.Y[:, [data.label_names.index(name) for name in rest]]]),
        Y=data.Y[:, [data.label_names.index(name) for name in names]],
        feature_names=(*data.feature_names, *rest),
        label_names=names,
    )


def _emotions() -> Dataset:
    credit = "Emotions: Trohidis, Tsoumakas, Kalliris and Vlahavas 2008."
    names, cells = _read_table("music.csv")
    return Dataset("emotions", cells[:, 6:], cells[:, :6].astype(int), names[6:], _EMOTIONS, credit)


def _yeast() -> Dataset:
    credit = "Yeast: Elisseeff and Weston 2001."
    names, cells = _read_table("yeast.csv.gz")
    labels = cells[:, -14:].astype(int)
    return Dataset("yeast", cells[:, :-14], labels, names[:-14], names[-14:], credit)


def _read_table(file_name: str) -> tuple[tuple[str, ...], np.ndarray]:
    import pandas as pd

    table = pd.read_csv(SAMPLE_DIR / file_name)
    return tuple(table.columns), table.to_numpy(dtype=float)


_SAMPLES: dict[str, Callable[[], Dataset]] = {
    "emotions": _emotions,
    "yeast": _yeast,
    "digits": load_digit_segments,
    "bfi": load_personality,
}
SAMPLE_NAMES = tuple(_SAMPLES)
