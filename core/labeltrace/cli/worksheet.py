"""`labeltrace worksheet`."""

import sys
from pathlib import Path

import click


@click.command()
@click.argument("roster")
@click.option(
    "--seed",
    help="Any word or number. Keep it secret: it gives the answers away.  [default: a random one]",
)
@click.option(
    "--out",
    type=Path,
    default=Path("worksheets"),
    show_default=True,
    metavar="FOLDER",
    help="It must be new or empty.",
)
@click.option(
    "--method",
    "methods",
    multiple=True,
    metavar="METHOD",
    help="A tree search to ask about. Repeat it.  "
    "[default: greedy, beam:2, epsilon:0.15, astar:inf]",
)
@click.option("--n-labels", type=int, default=4, show_default=True, help="3 to 5.")
@click.option("--intervals/--no-intervals", default=True, help="Ask about intervals of grades too.")
@click.option(
    "--name-column",
    "name_columns",
    multiple=True,
    metavar="COLUMN",
    help="A heading, or a number from 1. Repeat it for first and last names.  [default: a guess]",
)
@click.option("--id-column", default="", metavar="COLUMN", help='Likewise, or "none".')
@click.option(
    "--header/--no-header",
    "has_header",
    default=None,
    help="Whether the roster has a header.  [default: a guess]",
)
@click.option("--json", "as_json", is_flag=True, help="Also print the key, as JSON.")
def worksheet(
    roster: str,
    seed: str | None,
    out: Path,
    methods: tuple[str, ...],
    n_labels: int,
    intervals: bool,
    name_columns: tuple[str, ...],
    id_column: str,
    has_header: bool | None,
    as_json: bool,
) -> None:
    """Make a different printable exercise for each student of a ROSTER, and an answer key."""
    from labeltrace.base.errors import InputError
    from labeltrace.data.formats.reading import small_table_text
    from labeltrace.display.table import Table, for_terminal, to_text
    from labeltrace.teaching.homework.printing import worksheet_files
    from labeltrace.teaching.homework.roster import LIMIT_MB, read_roster
    from labeltrace.teaching.homework.setting import DEFAULT_METHODS, secret_seed, set_worksheets

    listed = read_roster(small_table_text(roster, LIMIT_MB), name_columns, id_column, has_header)
    reading = f"{listed.reading} To change that, use --name-column, --id-column or --header."
    if listed.warning:
        reading += f"\n{listed.warning}"
    try:
        listed.check()
    except InputError as error:
        raise InputError(f"{error} {reading}") from error
    students = listed.students
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise InputError(f"{out} is not empty, and may hold a key. Choose another with --out.")
    with click.progressbar(
        length=len(students), file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        key = set_worksheets(
            students,
            secret_seed() if seed is None else seed,
            methods or DEFAULT_METHODS,
            n_labels,
            intervals=intervals,
            on_sheet=lambda: bar.update(1),
        ).with_roster(listed)
    try:
        _write_folder(out, worksheet_files(key))
    except OSError as error:
        raise InputError(f"Cannot write {out}: {error.strerror}. No sheets were made.") from error
    where = (
        f"\n{reading}\nFor the students: {out / 'sheets'}, or {out / 'all-sheets.html'} to print.\n"
        f"For you alone: {out / 'key'}, and the seed {key.seed}"
    )
    rows = [[sheet.code, sheet.name, sheet.id] for sheet in key.sheets]
    table = to_text(Table(["Sheet", "Student", "Id"], rows, where))
    if as_json:
        click.echo(for_terminal(reading), err=True)
    click.echo(key.to_json() if as_json else for_terminal(table))


def _write_folder(folder: Path, files: dict[str, str]) -> None:
    """Nothing shows in it until all is written, and then in the order of `files`."""
    from tempfile import TemporaryDirectory

    from labeltrace.base.writing import write_whole

    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".unfinished-", dir=folder) as draft:
        for name, text in files.items():
            Path(draft, name).parent.mkdir(exist_ok=True)
            write_whole(Path(draft, name), text)
        for top in dict.fromkeys(Path(name).parts[0] for name in files):
            Path(draft, top).rename(folder / top)
