"""The options with which any command reads a data file."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from labeltrace.data.columns.dataset import Dataset
    from labeltrace.data.columns.roles import Roles
    from labeltrace.data.formats.data_table import DataTable
    from labeltrace.data.formats.layout import Layout

Command = TypeVar("Command", bound=Callable[..., Any])

_OPTIONS = [
    click.option("--labels", metavar="A,B,C", help="The label columns; q1..q9 means q1 to q9."),
    click.option("--tags", is_flag=True, help="Each word in the label columns is a label."),
    click.option("--grades", metavar="LOW,…,HIGH", help="The scale, lowest first. Words need it."),
    click.option(
        "--bins", type=float, nargs=3, metavar="LOW HIGH COUNT", help="Cut ratings into grades."
    ),
    click.option(
        "--missing", multiple=True, metavar="CODE", help="A value that means missing, such as 99."
    ),
    click.option("--ignore", metavar="A,B", help="Columns that are no features."),
    click.option("--keep", metavar="A,B", help="Features, although they look like ids or text."),
    click.option("--separator", metavar="MARK", help="Such as ; or tab.  [default: worked out]"),
    click.option("--decimal", type=click.Choice([".", ","]), help="[default: worked out]"),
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
    from labeltrace.data.formats.layout import Layout

    marks = {"tab": "\t", "\\t": "\t", "space": " "}
    separator = marks.get(options["separator"], options["separator"])
    return Layout(
        separator,
        options["decimal"],
        options["header"],
        options["sheet"],
        options["encoding"],
        options["skip"],
    )


def roles_of(options: dict[str, Any]) -> "Roles":
    from labeltrace.data.columns.roles import Roles
    from labeltrace.data.formats.cells import listed

    lists: dict[str, Any] = {
        name: listed(options[name])
        for name in ("labels", "grades", "ignore", "keep")
        if options[name]
    }
    return Roles(tags=options["tags"], bins=options["bins"], missing=options["missing"], **lists)
