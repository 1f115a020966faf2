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
@click.option("--json", "as_json", is_flag=True, help="Also print the key, as JSON.")
def worksheet(
    roster: str,
    seed: str | None,
    out: Path,
    methods: tuple[str, ...],
    n_labels: int,
    intervals: bool,
    as_json: bool,
) -> None:
    """Make a different printable exercise for each student of a ROSTER, and an answer key."""
    from labeltrace.base.errors import InputError
    from labeltrace.cli.output import write_file
    from labeltrace.data.formats.reading import small_table_text
    from labeltrace.display.table import Table, for_terminal, to_text
    from labeltrace.teaching.homework.printing import worksheet_files
    from labeltrace.teaching.homework.roster import LIMIT_MB, read_roster
    from labeltrace.teaching.homework.setting import DEFAULT_METHODS, secret_seed, set_worksheets

    students = read_roster(small_table_text(roster, LIMIT_MB))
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
        )
    for name, text in worksheet_files(key).items():
        write_file(out / name, text.encode())
    where = (
        f"\nFor the students: {out / 'sheets'}, or {out / 'all-sheets.html'} to print.\n"
        f"For you alone: {out / 'key'}, and the seed {key.seed}"
    )
    rows = [[sheet.code, sheet.name, sheet.id] for sheet in key.sheets]
    table = to_text(Table(["Sheet", "Student", "Id"], rows, where))
    click.echo(key.to_json() if as_json else for_terminal(table))
