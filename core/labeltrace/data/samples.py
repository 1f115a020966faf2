"""The data sets that ship with labeltrace. Credits and licences are in `sample_data/`."""

from collections.abc import Callable

import numpy as np

from labeltrace.base.errors import InputError, quote
from labeltrace.base.locations import SAMPLE_DIR
from labeltrace.data.dataset import Dataset
from labeltrace.data.digits import load_digit_segments

# The file misspells three of these.
_EMOTIONS = (
    "amazed-surprised",
    "happy-pleased",
    "relaxing-calm",
    "quiet-still",
    "sad-lonely",
    "angry-aggressive",
)


def load_dataset(source: str) -> Dataset:
    """Load a sample: `"emotions"`, `"yeast"` or `"digits"`.

    >>> load_dataset("emotions")
    <Dataset emotions: 593 rows, 72 features, 6 labels>
    """
    if not isinstance(source, str) or source.lower() not in _SAMPLES:
        raise InputError(f"Unknown data set {quote(source)}. The samples: {', '.join(_SAMPLES)}.")
    return _SAMPLES[source.lower()]()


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
}
