"""`load_dataset`."""

import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from labeltrace.base.errors import InputError, quote
from labeltrace.data.columns.dataset import Dataset
from labeltrace.data.columns.roles import ROWS_LEFT_OUT, Roles, dataset_of
from labeltrace.data.formats.choices import ColumnChoices
from labeltrace.data.formats.layout import Layout
from labeltrace.data.formats.reading import read_source
from labeltrace.data.samples.catalogue import SAMPLE_NAMES, load_sample


def load_dataset(
    source: str | os.PathLike[str],
    labels: Sequence[str] | None = None,
    *,
    tags: bool = False,
    grades: Sequence[Any] | None = None,
    bins: Sequence[float] | None = None,
    missing: Sequence[object] = (),
    ignore: Sequence[str] = (),
    keep: Sequence[str] = (),
    separator: str | None = None,
    decimal: str | Mapping[str, str] | None = None,
    header: bool | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    skip: Sequence[int] = (),
    tag_separator: str | None = None,
    id: str | Sequence[str] | None = None,
    kinds: Mapping[str, str] | None = None,
    text: str | Sequence[str] = (),
    footer: int | None = None,
    multiline: bool | None = None,
) -> Dataset:
    """Load a file, or a sample: "emotions", "yeast", "digits" or "bfi", a questionnaire.

    Parameters
    ----------
    source : str or path
        CSV, TSV, xlsx, ARFF or LIBSVM, also in gzip, bzip2 or zip; or "openml:40589", which
        downloads.
    labels : list of str, optional
        The label columns; "a..b" is a run of them. An ARFF file may name its own. The
        questionnaire's other answers become features.
    tags : bool
        Whether each word in the label columns is a label. Lists such as "rock; happy" always are.
    grades : list, optional
        The scale, lowest first. Words need it, unless they are numbered or a well-known scale.
    bins : (low, high, count), optional
        Cut ratings into grades 1 to `count`.
    missing : list
        Further values that mean "missing", such as 99, in any column; or as in "age=99" and
        "labels=99".
    ignore, keep : list of str
        Columns that are no features; and columns that are, although they look like ids, restate the
        labels or hold far values.
    separator, decimal, header, sheet, encoding : optional
        By default these are worked out. `decimal` may be for single columns: {"price": ","}.
    skip : list of int
        Rows of the file to pass over, from 1, such as a second header.
    tag_separator : str, optional
        What separates the tags in the label columns, such as " "; "none" if each cell is one tag.
    id : str or list of str, optional
        The column that names the rows. It is no feature, and `row_names` has it as written.
    kinds : dict, optional
        By a column's name: "number", "yes/no", "category", "tags", "id", "text" or "date".
    text : str or list of str
        Columns whose words are features, weighted by TF-IDF. `X` is then sparse. Before you split
        its rows, call `fitted_on`, or the test rows help to set the weights.
    footer, multiline : optional
        How many rows at the end are no examples; whether a quoted cell may span lines.

    Raises `AmbiguousInputError`, with its answers, if the file can be read in several ways.
    Warns if rows lack a label and are left out. `notes` has all such remarks.

    >>> load_dataset("emotions")
    <Dataset emotions: 593 rows, 72 features, 6 labels>
    """
    options = {name: value for name, value in locals().items() if name != "source"}
    data = dataset_from(source, roles_of(options), layout_of(options))
    for note in (note for note in data.notes if note.startswith(ROWS_LEFT_OUT)):
        warnings.warn(note, stacklevel=2)
    return data


def roles_of(options: Mapping[str, Any]) -> Roles:
    """Return the columns' roles, from any of `load_dataset`'s keyword arguments."""
    plain = ("labels", "tags", "bins", "ignore", "keep", "tag_separator")
    given = {name: options[name] for name in plain if options.get(name) is not None}
    if (grades := options.get("grades")) is not None:
        given["grades"] = grades if isinstance(grades, str) else list(grades)
    return Roles(**given, missing=_tuple(options.get("missing")), text=_tuple(options.get("text")))


def layout_of(options: Mapping[str, Any]) -> Layout:
    """Return the file's layout, from any of `load_dataset`'s keyword arguments."""
    plain = ("separator", "header", "sheet", "encoding", "footer", "multiline")
    decimal, naming = options.get("decimal"), options.get("id")
    marks: dict[str, Any] = dict(decimal) if isinstance(decimal, Mapping) else {"": decimal}
    given = {name: options[name] for name in plain if name in options}
    mark, names = marks.pop("", None), None if naming is None else _tuple(naming)
    columns = ColumnChoices(options.get("kinds") or {}, marks, names)
    return Layout(**given, decimal=mark, skip=_tuple(options.get("skip")), columns=columns)


def _tuple(value: Any) -> tuple[Any, ...]:
    if isinstance(value, Iterable) and not isinstance(value, str):
        return tuple(value)
    return () if value is None else (value,)


def dataset_from(source: str | os.PathLike[str], roles: Roles, layout: Layout) -> Dataset:
    if not is_sample(source):
        return dataset_of(read_source(source, layout), roles)
    if roles != Roles(roles.labels, needs_features=roles.needs_features) or layout != Layout():
        raise InputError("Of these options, a sample takes only labels.")
    return load_sample(str(source).lower(), roles.labels)


def is_sample(source: object) -> bool:
    """Return whether the source names a sample. Refuse it if it could not be a file either."""
    if isinstance(source, str) and source.lower() in SAMPLE_NAMES:
        return True
    if isinstance(source, str) and source.startswith("openml:"):
        return False
    if isinstance(source, str | os.PathLike) and (Path(source).suffix or os.path.lexists(source)):
        return False
    raise InputError(f"Unknown data set {quote(source)}. The samples: {', '.join(SAMPLE_NAMES)}.")
