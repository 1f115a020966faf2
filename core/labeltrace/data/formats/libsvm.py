"""LIBSVM's multi-label format: a row's labels, then the features that are not 0."""

import io
import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse

from labeltrace.base.errors import InputError, quote
from labeltrace.data import limits
from labeltrace.data.formats.data_table import Column, DataTable
from labeltrace.data.formats.kinds import sparse_number_column

FORMAT = "LIBSVM, sparse"
_LABELS = rb"(?:[+-]?\d++(?:,\d++)*+(?![:\d]))?"
_PAIR = rb"[ \t]*+(?:qid|\d++):[-+.\deE]++"
_ROW = re.compile(rb"%b(?:%b)*+\s*+(?:#.*)?" % (_LABELS, _PAIR))
_SIZES = re.compile(rb"\d+ \d+ \d+ *\n")
"""The Extreme Classification Repository starts with its rows, features and labels."""


def is_libsvm(content: bytes) -> bool:
    start = sizes.end() if (sizes := _SIZES.match(content)) else 0
    lines = content[start : start + 200_000].split(b"\n")[:-1][:3] or [content[start:200_000]]
    return all(map(_ROW.fullmatch, lines)) and any(re.search(rb"\s\d+:", line) for line in lines)


def read_libsvm(name: str, content: bytes) -> DataTable:
    from sklearn.datasets import load_svmlight_file
    from sklearn.preprocessing import MultiLabelBinarizer

    if sizes := _SIZES.match(content):
        content = content[sizes.end() - 1 :]
    try:
        features, sets = load_svmlight_file(io.BytesIO(content), multilabel=True, zero_based=True)
    except (ValueError, OverflowError) as error:
        raise InputError(_fault(content, error)) from error
    binarizer = MultiLabelBinarizer(sparse_output=True)
    labels = binarizer.fit_transform(sets)
    limits.check_size(0, features.shape[1] + labels.shape[1])
    first = 0 if (features.indices == 0).any() else 1
    blocks = [sparse.csc_array(features[:, first:]), sparse.csc_array(labels)]
    cells = sparse.hstack(blocks, format="csc", dtype=float)
    indices = enumerate(range(first, features.shape[1]))
    columns = [sparse_number_column(f"feature {index}", cells, at) for at, index in indices]
    names = tuple(f"label {label:.15g}" for label in binarizer.classes_)
    columns += [Column(each, "yes/no") for each in names]
    return DataTable(name, tuple(columns), cells, {"Format": FORMAT}, declared_labels=names)


def with_unlisted_features(table: DataTable, names: Sequence[str]) -> DataTable:
    """Add these features as zeros. A file leaves out those that are 0 in all of its rows."""
    added = [Column(name, "number") for name in names if table.find(name) is None]
    zeros = sparse.csc_array((table.n_rows, len(added)), dtype=np.float64)
    cells = sparse.hstack([table.cells, zeros], format="csc")
    return replace(table, columns=(*table.columns, *added), cells=cells)


def _fault(content: bytes, error: Exception) -> str:
    for number, line in enumerate(content.split(b"\n"), start=1):
        indices = list(map(float, re.findall(rb"(?<!\d)(\d++):", line.partition(b"#")[0])))
        if not _ROW.fullmatch(line) or indices != sorted(set(indices)):
            form = "labels and then rising features, as in 0,2 1:0.5 3:1"
            return f"Line {number} is not {form}. It is {quote(line.decode())}."
    return f"The LIBSVM file cannot be read: {quote(str(error))}."
