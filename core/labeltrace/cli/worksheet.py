"""`labeltrace worksheet`."""

import sys
from pathlib import Path

import click

_DRAFT = ".unfinished-"
_SET_BY_A_KEY = ("name", "seed", "methods", "n_labels", "intervals", "counterexample")


@click.command()
@click.argument("roster")
@click.option(
    "--name",
    default="",
    help="The homework's name, as in your course system.  [default: Worksheet, and a code]",
)
@click.option(
    "--key",
    "key_path",
    type=Path,
    metavar="FILE",
    help="An earlier key.json: keep its homework and sheets, and add the roster's latecomers.",
)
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
    "--counterexample/--no-counterexample", default=True, help="Ask for a counterexample too."
)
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
    name: str,
    key_path: Path | None,
    seed: str | None,
    out: Path,
    methods: tuple[str, ...],
    n_labels: int,
    intervals: bool,
    counterexample: bool,
    name_columns: tuple[str, ...],
    id_column: str,
    has_header: bool | None,
    as_json: bool,
) -> None:
    """Make a printable exercise for each student of a ROSTER, and an answer key."""
    from labeltrace.base.errors import InputError
    from labeltrace.base.files import read_bytes
    from labeltrace.data.formats.reading import small_table_text
    from labeltrace.display.table import Table, for_terminal, to_text
    from labeltrace.teaching.homework import key as keys
    from labeltrace.teaching.homework import setting
    from labeltrace.teaching.homework.printing import worksheet_files
    from labeltrace.teaching.homework.roster import LIMIT_MB, read_roster

    sources = map(click.get_current_context().get_parameter_source, _SET_BY_A_KEY)
    if key_path and click.core.ParameterSource.COMMANDLINE in sources:
        raise InputError("With --key, the name, the seed and the questions are those of the key.")
    listed = read_roster(small_table_text(roster, LIMIT_MB), name_columns, id_column, has_header)
    reading = f"{listed.reading} To change that, use --name-column, --id-column or --header."
    if listed.warning:
        reading += f"\n{listed.warning}"
    try:
        listed.check()
    except InputError as error:
        raise InputError(f"{error} {reading}") from error
    students = listed.students
    if out.exists() and (not out.is_dir() or set(out.iterdir()) - set(out.glob(f"{_DRAFT}*"))):
        raise InputError(f"{out} is not empty, and may hold a key. Choose another with --out.")
    with click.progressbar(
        length=len(students), file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        if key_path:
            earlier = keys.read_key(read_bytes(key_path, keys.LIMIT_MB))
            key = setting.with_latecomers(earlier, listed, lambda: bar.update(1))
        else:
            key = setting.set_worksheets(
                students,
                setting.secret_seed() if seed is None else seed,
                methods or setting.DEFAULT_METHODS,
                n_labels,
                intervals=intervals,
                counterexample=counterexample,
                name=name,
                on_sheet=lambda: bar.update(1),
            ).with_roster(listed)
    try:
        _write_folder(out, worksheet_files(key))
    except OSError as error:
        raise InputError(f"Cannot write {out}: {error.strerror}. No sheets were made.") from error
    where = (
        f"\n{key.title}: {reading}\n"
        f"For the students: {out / 'sheets'}, or {out / 'all-sheets.html'} to print.\n"
        f"For you alone: {out / 'key'}, and the seed {key.seed}"
    )
    rows = [[sheet.code, sheet.name, sheet.id] for sheet in key.sheets]
    table = to_text(Table(["Sheet", "Student", "Id"], rows, where))
    if as_json:
        click.echo(for_terminal(reading), err=True)
    click.echo(key.to_json() if as_json else for_terminal(table))


def _write_folder(folder: Path, files: dict[str, str]) -> None:
    """Write the files, which appear only once all are written, and in their order."""
    import shutil
    from tempfile import TemporaryDirectory

    from labeltrace.base.writing import write_whole

    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=_DRAFT, dir=folder) as draft:
        for name, text in files.items():
            Path(draft, name).parent.mkdir(exist_ok=True)
            write_whole(Path(draft, name), text)
        for top in dict.fromkeys(Path(name).parts[0] for name in files):
            Path(draft, top).rename(folder / top)
    for left_by_a_killed_run in folder.glob(f"{_DRAFT}*"):
        shutil.rmtree(left_by_a_killed_run, ignore_errors=True)
