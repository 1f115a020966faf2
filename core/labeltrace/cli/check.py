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
    help="The CSV for the grade book. The class report and the feedback go beside it.",
)
@click.option(
    "--overrides",
    "overrides_path",
    type=Path,
    metavar="FILE",
    help="The marks that you have set. Whatever is unread is added to it, for you to fill in.  "
    "[default: grades-overrides.json, beside --out]",
)
@click.option(
    "--roster",
    "roster_path",
    type=Path,
    metavar="FILE",
    help="The rows to give back with points, for Canvas or Moodle.  [default: those in the key]",
)
@click.option(
    "--points-column",
    default="",
    metavar="HEADING",
    help="The assignment's name in the course system.  [default: the homework's name]",
)
@click.option(
    "--out-of",
    type=float,
    metavar="POINTS",
    help="The assignment's maximum there, to scale the points to.  "
    "[default: the sheet's, unless the roster has one]",
)
@click.option(
    "--mark-anyway",
    is_flag=True,
    help="Also mark answers that seem to be for another homework than the key's.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a summary.")
def check(
    answers: Path,
    key_path: Path | None,
    out: Path,
    overrides_path: Path | None,
    roster_path: Path | None,
    points_column: str,
    out_of: float | None,
    mark_anyway: bool,
    as_json: bool,
) -> None:
    """Mark the ANSWERS in a folder or a zip. No student's code is run."""
    from labeltrace.base.errors import InputError
    from labeltrace.base.files import read_bytes
    from labeltrace.cli.mark_files import MarkFiles
    from labeltrace.display.table import for_terminal
    from labeltrace.teaching.homework import grade_book
    from labeltrace.teaching.homework.class_marks import mark_all
    from labeltrace.teaching.homework.class_report import ClassReport
    from labeltrace.teaching.homework.hand_ins import read_hand_ins
    from labeltrace.teaching.homework.key import LIMIT_MB, read_key
    from labeltrace.teaching.homework.overrides import with_misfits_accepted

    key = read_key(read_bytes(key_path, LIMIT_MB)) if key_path else None
    files = MarkFiles(out, key, overrides_path, roster_path)
    hand_ins = read_hand_ins(answers, leaving_out=[*files.paths, key_path or out])
    if not hand_ins:
        raise InputError(f"{answers} holds no files to mark.")
    marks = mark_all(hand_ins, key, files.overrides)
    if not mark_anyway:
        files.check_fit(marks)
    elif key:
        marks = mark_all(hand_ins, key, with_misfits_accepted(files.overrides, marks.results, key))
    news = files.save(marks, points_column, out_of)
    if as_json:
        click.echo(for_terminal("\n".join(news)), err=True)
        click.echo(grade_book.marks_json(marks.results))
        return
    report = ClassReport(marks.results, key)
    parts = [
        "\n".join(each)
        for each in (report.lines(), grade_book.about_unmarked(marks.results), news)
        if each
    ]
    click.echo(for_terminal("\n\n".join(parts)))
