"""`labeltrace check`."""

from pathlib import Path

import click


@click.command()
@click.argument("answers", type=Path)
@click.option(
    "--key",
    "key_path",
    type=Path,
    metavar="FILE",
    help="key.json from `worksheet`, or a scenario that everyone had. Practice attempts need none.",
)
@click.option(
    "--out",
    type=Path,
    default=Path("grades.csv"),
    show_default=True,
    metavar="FILE",
    help="The CSV for the grade book.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a list.")
def check(answers: Path, key_path: Path | None, out: Path, as_json: bool) -> None:
    """Mark the ANSWERS in a folder or a zip. No student's code is run."""
    from labeltrace.base.errors import InputError
    from labeltrace.base.files import read_bytes
    from labeltrace.cli.output import write_file
    from labeltrace.display.table import for_terminal
    from labeltrace.teaching.homework import grade_book
    from labeltrace.teaching.homework.hand_ins import read_hand_ins
    from labeltrace.teaching.homework.key import LIMIT_MB, read_key
    from labeltrace.teaching.homework.marking import mark_all

    key = read_key(read_bytes(key_path, LIMIT_MB)) if key_path else None
    if out.is_file() and not read_bytes(out, LIMIT_MB).startswith(grade_book.START):
        raise InputError(f"{out} is not an earlier list of marks. Choose another with --out.")
    hand_ins = read_hand_ins(answers, leaving_out=[out, key_path or out])
    if not hand_ins:
        raise InputError(f"{answers} holds no files to mark.")
    results = mark_all(hand_ins, key)
    write_file(out, grade_book.grade_book(results))
    lines = [
        "\n    ".join(
            [f"{result.who}: {grade_book.points_of(result)}", *grade_book.remarks(result)]
        )
        for result in results
    ]
    report = "\n".join([*lines, "", f"{grade_book.tally(results)} The marks are in {out}."])
    click.echo(grade_book.marks_json(results) if as_json else for_terminal(report))
