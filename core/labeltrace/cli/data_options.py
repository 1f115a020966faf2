"""The options with which any command reads a data file."""

import shlex
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

import click

from labeltrace.base.errors import AmbiguousInputError, Answer, InputError, quote

if TYPE_CHECKING:
    from labeltrace.data.columns.dataset import Dataset

Command = TypeVar("Command", bound=Callable[..., Any])

SPELLED_MARKS = {"tab": "\t", "\\t": "\t", "space": " ", "\\n": "\n"}
_FLAG_NAMES = {"kinds": "kind"}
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
        help="A value that means missing, such as 99; labels=99 in the labels alone.",
    ),
    click.option("--text", multiple=True, metavar="A,B", help="Columns whose words are features."),
    click.option("--ignore", multiple=True, metavar="A,B", help="Columns that are no features."),
    click.option(
        "--keep", multiple=True, metavar="A,B", help="Features as they are, however they look."
    ),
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
    click.option(
        "--footer",
        type=int,
        metavar="COUNT",
        help="Rows at the end to leave out.  [default: worked out]",
    ),
    click.option(
        "--multiline/--no-multiline",
        default=None,
        help="Whether a quoted cell may span lines.  [default: worked out]",
    ),
]


def data_options(command: Command) -> Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def read_dataset(source: str, options: dict[str, Any], *, needs_features: bool) -> "Dataset":
    """Load a sample or a file, as a command's options say."""
    from labeltrace.data.loading import dataset_from, layout_of, roles_of

    given = reader_options(options)
    roles = replace(roles_of(given), needs_features=needs_features)
    return dataset_from(source, roles, layout_of(given))


def reader_options(options: dict[str, Any]) -> dict[str, Any]:
    """Return a command's options in the form of `load_dataset`'s keyword arguments."""
    from labeltrace.data.formats.cells import listed

    given = options | {
        "kinds": _by_column(options["kind"]),
        "decimal": _by_column(options["decimal"]),
    }
    if "" in given["kinds"]:
        raise InputError(f"--kind is as in zip=category, not {quote(given['kinds'][''])}.")
    for name in ("separator", "tag_separator", "new_separator"):
        given[name] = SPELLED_MARKS.get(options.get(name) or "", options.get(name))
    for name in ("labels", "grades"):
        given[name] = listed(options[name]) if options[name] else None
    for name in ("text", "ignore", "keep"):
        given[name] = tuple(column for each in options[name] for column in listed(each))
    return given | {"id": None if options["id"] is None else listed(options["id"])}


def question_text(error: AmbiguousInputError, command: click.Command) -> str:
    """Return the question, and the flags to add for each answer that this command can take."""
    commands = command.commands.values() if isinstance(command, click.Group) else [command]
    known = {parameter.name for each in commands for parameter in each.params}
    lines = [
        f"  {answer.text}: add {shlex.join(_flags(answer))}"
        for answer in error.answers
        if _FLAG_NAMES.get(answer.option, answer.option) in known
    ]
    return "\n".join([error.question, *lines])


def _flags(answer: Answer) -> list[str]:
    from labeltrace.data.formats.cells import written_list

    name, value = _FLAG_NAMES.get(answer.option, answer.option).replace("_", "-"), answer.value
    if isinstance(value, bool):
        return [f"--{name}" if value else f"--no-{name}"]
    if name == "bins":
        return ["--bins", *(f"{each:g}" for each in value)]
    if isinstance(value, dict):
        values = [f"{column}={each}" for column, each in value.items()]
    elif isinstance(value, list):
        values = list(map(str, value))
        values = values if name in ("missing", "skip") else [written_list(values)]
    else:
        values = [str(value)]
    return [word for each in values for word in (f"--{name}", each)]


def _by_column(settings: tuple[str, ...]) -> dict[str, str]:
    """Return COLUMN=VALUE settings as a dict. A value alone is under ""."""
    return {name: value for name, _, value in (each.rpartition("=") for each in settings)}
