"""The options with which any command reads a data file."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

import click

from labeltrace.base.errors import InputError, quote

if TYPE_CHECKING:
    from labeltrace.data.columns.dataset import Dataset
    from labeltrace.data.columns.roles import Roles
    from labeltrace.data.formats.data_table import DataTable
    from labeltrace.data.formats.layout import Layout

Command = TypeVar("Command", bound=Callable[..., Any])

SPELLED_MARKS = {"tab": "\t", "\\t": "\t", "space": " ", "\\n": "\n"}
_OPTIONS = [
    click.option("--labels", metavar="A,B,C", help="The label columns; q1..q9 means q1 to q9."),
    click.option("--tags", is_flag=True, help="Each word in the label columns is a label."),
    click.option(
        "--tag-separator",
        metavar="MARK",
        help="Between tags, such as space; none if each cell is one.  [default: worked out]",
    ),
    click.option("--grades", metavar="LOW,…,HIGH", help="The scale, lowest first."),
    click.option(
        "--bins", type=float, nargs=3, metavar="LOW HIGH COUNT", help="Cut ratings into grades."
    ),
    click.option(
        "--missing",
        multiple=True,
        metavar="[COLUMN=]CODE",
        help="A value that means missing, such as 99.",
    ),
    click.option("--text", multiple=True, metavar="A,B", help="Columns whose words are features."),
    click.option("--ignore", metavar="A,B", help="Columns that are no features."),
    click.option("--keep", metavar="A,B", help="Features, although they look like ids or text."),
    click.option(
        "--id", metavar="A", help="The column that names the rows.  [default: worked out]"
    ),
    click.option(
        "--kind",
        multiple=True,
        metavar="COLUMN=KIND",
        help="number, yes/no, category, tags, id, text or date.  [default: worked out]",
    ),
    click.option("--separator", metavar="MARK", help="Such as ; or tab.  [default: worked out]"),
    click.option(
        "--decimal", multiple=True, metavar="[COLUMN=]MARK", help=". or ,  [default: worked out]"
    ),
    click.option("--header/--no-header", default=None, help="[default: worked out]"),
    click.option("--sheet", metavar="NAME", help="Of a workbook.  [default: the fullest]"),
    click.option("--encoding", metavar="NAME", help="Such as cp1251.  [default: worked out]"),
    click.option(
        "--skip", type=int, multiple=True, metavar="ROW", help="A row of the file to pass over."
    ),
]


def data_options(command: Command) -> Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def read_table(path: str, options: dict[str, Any]) -> "DataTable":
    from labeltrace.data.formats.reading import read_source

    return read_source(path, layout_of(options))


def read_dataset(source: str, options: dict[str, Any], *, needs_features: bool) -> "Dataset":
    """A sample, or a file."""
    from labeltrace.data.loading import dataset_from

    roles = replace(roles_of(options), needs_features=needs_features)
    return dataset_from(source, roles, layout_of(options))


def layout_of(options: dict[str, Any]) -> "Layout":
    from labeltrace.data.formats.cells import listed
    from labeltrace.data.formats.choices import ColumnChoices
    from labeltrace.data.formats.layout import Layout

    kinds, decimals = _by_column(options["kind"]), _by_column(options["decimal"])
    if "" in kinds:
        raise InputError(f"--kind is as in zip=category, not {quote(kinds[''])}.")
    decimal = decimals.pop("", None)
    naming = None if options["id"] is None else tuple(listed(options["id"]))
    return Layout(
        SPELLED_MARKS.get(options["separator"], options["separator"]),
        decimal,
        options["header"],
        options["sheet"],
        options["encoding"],
        options["skip"],
        ColumnChoices(kinds, decimals, naming),
    )


def _by_column(settings: tuple[str, ...]) -> dict[str, str]:
    """From COLUMN=VALUE. A value alone is under ""."""
    return {name: value for name, _, value in (each.rpartition("=") for each in settings)}


def roles_of(options: dict[str, Any]) -> "Roles":
    from labeltrace.data.columns.roles import Roles
    from labeltrace.data.formats.cells import listed

    lists: dict[str, Any] = {
        name: listed(options[name])
        for name in ("labels", "grades", "ignore", "keep")
        if options[name]
    }
    mark = SPELLED_MARKS.get(options["tag_separator"], options["tag_separator"])
    plain = {name: options[name] for name in ("tags", "bins", "missing")}
    text = tuple(name for each in options["text"] for name in listed(each))
    return Roles(**plain, **lists, tag_separator=mark, text=text)
