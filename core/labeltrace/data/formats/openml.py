"""A data set from OpenML. This is labeltrace's one outside request, and is made only when asked."""

import contextlib
import hashlib
import json
from dataclasses import replace
from multiprocessing import TimeoutError as PoolTimeoutError
from multiprocessing.pool import ThreadPool
from typing import Any
from urllib.error import HTTPError
from urllib.request import urlopen

from labeltrace.base.errors import InputError, quote
from labeltrace.data import limits
from labeltrace.data.formats.arff import read_arff
from labeltrace.data.formats.data_table import DataTable
from labeltrace.data.formats.text_encoding import as_utf8

PAPER_SETS = {
    "emotions": 40589,
    "yeast": 40597,
    "scene": 40595,
    "enron": 40590,
    "image": 41468,
    "reuters": 40594,
}
_API = "https://www.openml.org/api/v1/json/data"
_FIRST_REPLY_S, _DOWNLOAD_S = 30, 180
_REPLY_MB = 50
_OFFLINE = "OpenML cannot be reached. Is this computer offline? You can load a file instead."
_SLOW = "OpenML is taking too long to answer. Try again later, or load a file instead."


def fetch_table(name_or_id: str | int) -> DataTable:
    """Download a data set as a table. Nothing is cached on disk."""
    text = str(name_or_id).strip().lower()
    if not (text in PAPER_SETS or (text.isascii() and text.isdigit() and 0 < len(text) < 10)):
        raise InputError(f"An OpenML id is a number, or one of {', '.join(PAPER_SETS)}.")
    number = PAPER_SETS.get(text) or int(text)
    try:
        with ThreadPool(1) as pool:  # a name lookup obeys no timeout, but a thread can be left
            reply = pool.apply_async(_fetch, [f"{_API}/{number}", _REPLY_MB, _FIRST_REPLY_S])
            about = json.loads(reply.get(_FIRST_REPLY_S))["data_set_description"]
            features, content = pool.apply_async(_download, [number, about]).get(_DOWNLOAD_S)
        table = _with_roles(read_arff(f"OpenML {number}", as_utf8(content)[0], None), features)
    except InputError:
        raise
    except HTTPError as error:
        if error.code in (404, 412):
            raise InputError(f"OpenML has no data set {number}.") from error
        raise InputError(f"OpenML answered with error {error.code}. Try again later.") from error
    except (OSError, PoolTimeoutError) as error:
        is_slow = isinstance(getattr(error, "reason", error), TimeoutError | PoolTimeoutError)
        raise InputError(_SLOW if is_slow else _OFFLINE) from error
    except Exception as error:  # as from a proxy's login page
        raise InputError(f"OpenML's answer could not be read: {quote(str(error))}.") from error
    name = f"{about.get('name', 'OpenML')} (OpenML {number})"
    return replace(table, name=name, understood={"Format": f"OpenML {number}"})


def _fetch(url: str, limit_mb: int, timeout_s: float) -> bytes:
    with urlopen(url, timeout=timeout_s) as reply:
        content: bytes = reply.read(limit_mb * 1_000_000 + 1)
    if len(content) > limit_mb * 1_000_000:
        raise InputError(f"The download is larger than the limit of {limit_mb} MB.")
    return content


def _download(number: int, about: dict[str, Any]) -> tuple[list[dict[str, str]], bytes]:
    """Return what OpenML says of each column, and the ARFF file."""
    if about["format"].lower() != "sparse_arff":
        limits.check_size(*_stated_size(number))
    listing = json.loads(_fetch(f"{_API}/features/{number}", _REPLY_MB, _DOWNLOAD_S))
    if not about["url"].startswith(("https://", "http://")):
        raise InputError(f"OpenML gives {quote(about['url'])} for the file, not a web address.")
    content = _fetch(about["url"], limits.UNPACKED_MB, _DOWNLOAD_S)
    checksum = hashlib.md5(content, usedforsecurity=False).hexdigest()
    if about.get("md5_checksum", checksum) != checksum:
        raise InputError(f"Data set {number} did not arrive whole. Try again.")
    return listing["data_features"]["feature"], content


def _stated_size(number: int) -> tuple[int, int]:
    """Return the rows and columns that OpenML states, or zeros, to spare a download in vain."""
    with contextlib.suppress(OSError, ValueError, LookupError, TypeError):
        reply = json.loads(_fetch(f"{_API}/qualities/{number}", _REPLY_MB, _FIRST_REPLY_S))
        sizes = {each["name"]: each.get("value") for each in reply["data_qualities"]["quality"]}
        return int(float(sizes["NumberOfInstances"])), int(float(sizes["NumberOfFeatures"]))
    return 0, 0


def _with_roles(table: DataTable, features: list[dict[str, str]]) -> DataTable:
    """Return the table with OpenML's targets as its labels, and its ignored columns as ids."""
    columns, labels = list(table.columns), []
    for feature in features:
        place = int(feature["index"])
        if feature.get("is_target") == "true":
            labels.append(columns[place].name)
        elif "true" in (feature.get("is_row_identifier"), feature.get("is_ignore")):
            columns[place] = columns[place]._replace(kind="id", fault="")
    declared = tuple(labels) or table.declared_labels
    return replace(table, columns=tuple(columns), declared_labels=declared)
