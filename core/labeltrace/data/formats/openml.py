"""A data set from OpenML. This is labeltrace's one outside request, and is made only when asked."""

import json
import queue
import threading
from dataclasses import replace
from typing import Any
from urllib.error import HTTPError
from urllib.request import urlopen

import numpy as np

from labeltrace.base.errors import InputError, quote
from labeltrace.data import limits
from labeltrace.data.formats.data_table import DataTable, distinct_names

PAPER_SETS = {
    "emotions": 40589,
    "yeast": 40597,
    "scene": 40595,
    "enron": 40590,
    "image": 41468,
    "reuters": 40594,
}
_QUALITIES = "https://www.openml.org/api/v1/json/data/qualities/{}"
_FIRST_REPLY_S, _DOWNLOAD_S = 4, 180
_OFFLINE = "OpenML cannot be reached. Is this computer offline? You can load a file instead."


def fetch_table(name_or_id: str | int) -> DataTable:
    """Nothing is cached on disk."""
    text = str(name_or_id).strip().lower()
    if not (text in PAPER_SETS or (text.isascii() and text.isdigit() and 0 < len(text) < 10)):
        raise InputError(
            f"An OpenML id is a number, or one of {', '.join(PAPER_SETS)}; not {quote(text)}."
        )
    number = PAPER_SETS.get(text) or int(text)
    try:
        # scikit-learn would wait for ever, and would download a set of any size.
        _within(_FIRST_REPLY_S + 1, _OFFLINE, _check_size, number)
        bunch = _within(_DOWNLOAD_S, f"OpenML took more than {_DOWNLOAD_S} s.", _download, number)
    except InputError:
        raise
    except HTTPError as error:
        if error.code in (404, 412):
            raise InputError(f"OpenML has no data set {number}.") from error
        raise InputError(f"OpenML answered with error {error.code}. Try again later.") from error
    except OSError as error:
        raise InputError(_OFFLINE) from error
    except Exception as error:  # as from a proxy's login page, or a set that scikit-learn refuses
        raise InputError(
            f"Data set {number} could not be read from OpenML: {quote(str(error))}."
        ) from error
    name = f"{bunch.details.get('name', 'OpenML')} (OpenML {number})"
    table = _from_frame(name, bunch.frame) if bunch.frame is not None else _from_sparse(name, bunch)
    return replace(
        table, understood={"Format": f"OpenML {number}"}, declared_labels=tuple(bunch.target_names)
    )


def _within(seconds: float, message: str, work: Any, number: int) -> Any:
    """A name lookup obeys no timeout, so the work runs in a thread that can be left behind."""
    outcome: queue.Queue[tuple[Any, Exception | None]] = queue.Queue()

    def run() -> None:
        try:
            outcome.put((work(number), None))
        except Exception as error:
            outcome.put((None, error))

    threading.Thread(target=run, daemon=True).start()
    try:
        result, error = outcome.get(timeout=seconds)
    except queue.Empty:
        raise InputError(message) from None
    if error:
        raise error
    return result


def _check_size(number: int) -> None:
    with urlopen(_QUALITIES.format(number), timeout=_FIRST_REPLY_S) as reply:
        qualities = json.loads(reply.read(1_000_000))["data_qualities"]["quality"]
    sizes = {each["name"]: each.get("value") for each in qualities}
    limits.check_size(
        *(int(float(sizes.get(f"NumberOf{what}") or 0)) for what in ("Instances", "Features"))
    )


def _download(number: int) -> Any:
    from sklearn.datasets import fetch_openml

    # Its pandas parser fails on the values TRUE and FALSE, which the paper's sets have.
    return fetch_openml(data_id=number, cache=False, n_retries=1, parser="liac-arff")


def _from_frame(name: str, frame: Any) -> DataTable:
    from labeltrace.data.formats.frames import table_of

    numbered = frame.set_axis(range(frame.shape[1]), axis=1)
    return table_of(name, numbered, list(map(str, frame.columns)), ".", {})


def _from_sparse(name: str, bunch: Any) -> DataTable:
    import pandas as pd
    from scipy import sparse

    from labeltrace.data.formats.kinds import number_column

    features = sparse.csc_array(bunch.data, dtype=float)
    names, _ = distinct_names(bunch.feature_names)
    stored = np.split(features.data, features.indptr[1:-1])
    columns = [
        number_column(each, np.append(values, 0))
        for each, values in zip(names, stored, strict=True)
    ]
    if not bunch.target_names:
        return DataTable(name, tuple(columns), features)
    targets = _from_frame(
        name,
        pd.DataFrame(np.reshape(bunch.target, (features.shape[0], -1)), columns=bunch.target_names),
    )
    cells = sparse.hstack([features, sparse.csc_array(targets.cells)], format="csc")
    return DataTable(name, (*columns, *targets.columns), cells)
