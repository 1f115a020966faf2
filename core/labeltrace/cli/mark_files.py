"""The files of `labeltrace check`: the marks, the lecturer's overrides, and the rows to import."""

import glob
from pathlib import Path

from labeltrace.base.errors import InputError, quote
from labeltrace.base.files import read_bytes
from labeltrace.base.phrases import counted
from labeltrace.base.writing import check_ending, write_keeping_a_copy
from labeltrace.teaching.homework import grade_book
from labeltrace.teaching.homework import roster as rosters
from labeltrace.teaching.homework.class_marks import ClassMarks
from labeltrace.teaching.homework.class_report import ClassReport
from labeltrace.teaching.homework.course_import import course_import
from labeltrace.teaching.homework.feedback_pages import feedback_zip
from labeltrace.teaching.homework.key import Key
from labeltrace.teaching.homework.overrides import LIMIT_MB, Overrides, blanks_for, read_overrides
from labeltrace.teaching.homework.report_page import report_page
from labeltrace.teaching.homework.roster_joining import joined


class MarkFiles:
    def __init__(
        self, out: Path, key: Key | None, overrides_path: Path | None, roster_path: Path | None
    ) -> None:
        check_ending(out, ".csv")
        if out.is_file() and not read_bytes(out, LIMIT_MB).startswith(grade_book.START):
            raise InputError(f"{out} is not an earlier list of marks. Choose another with --out.")
        self._out, self._key, self._roster_path = out, key, roster_path
        self._overrides_path = overrides_path or out.parent / f"{out.stem}-overrides.json"
        self._import_path = out.parent / f"{out.stem}-import.csv"
        self._report_path = out.parent / f"{out.stem}-report.html"
        self._feedback_path = out.parent / f"{out.stem}-feedback.zip"
        self.overrides = Overrides()
        if overrides_path or self._overrides_path.exists():
            content = read_bytes(self._overrides_path, LIMIT_MB)
            self.overrides = read_overrides(content, str(self._overrides_path))
        self._roster = key.roster if key else None
        if roster_path:
            self._roster = joined(_read_roster(roster_path), self._roster)

    @property
    def paths(self) -> list[Path]:
        """These files and their earlier copies, which may lie among the hand-ins."""
        own = [self._out, self._overrides_path, self._import_path]
        own += [self._report_path, self._feedback_path]
        copies = [
            copy for path in own for copy in path.parent.glob(f"{glob.escape(path.stem)}.before-*")
        ]
        return [*own, *copies, self._roster_path or self._out]

    def check_fit(self, marks: ClassMarks) -> None:
        """Refuse a batch that seems to answer another homework, before any file is replaced."""
        handed_in = [result for result in marks.results if result.file]
        waiting = [result for result in handed_in if result.waits_for_owner]
        if self._key is None or 3 * len(waiting) <= 2 * len(handed_in):
            return
        # Files that only lack an owner may be right, and a first run has nothing to replace.
        is_first_run = not self._out.is_file()
        is_anyone_marked = len(waiting) < len(handed_in)
        if all(result.fits_key for result in waiting) and (is_first_run or is_anyone_marked):
            return
        raise InputError(
            f"These answers do not fit {quote(self._key.title)}: {len(waiting):,} of "
            f"{counted(len(handed_in), 'hand-in')} could not be matched to its sheets. No file was "
            "changed. Give their own key, or add --mark-anyway if this is it."
        )

    def save(self, marks: ClassMarks, points_column: str, out_of: float | None) -> list[str]:
        """Write the files, and return what the lecturer must be told."""
        key, rows = self._key, None
        if self._roster and key:
            column = points_column.strip() or key.title
            try:
                rows = course_import(self._roster, marks.results, column, out_of)
            except InputError as error:
                raise InputError(f"{error} See --points-column, --out-of and --roster.") from error
        tied = self.overrides.tied_to(key, marks.files)
        kept = _write(self._out, grade_book.grade_book(marks.results))
        name = f"{key.title}: " if key and not key.is_common else ""
        news = [f"{name}{grade_book.tally(marks.results)} The marks are in {self._out}.{kept}"]
        if misfits := grade_book.about_misfits(marks.results, key):
            news.append(misfits)
        if used := len(self.overrides.decided) - len(marks.unused) - marks.n_foreign:
            news.append(f"{counted(used, 'override')} used, from {self._overrides_path}.")
        if marks.unused:
            news.append(grade_book.about_unused(marks.unused))
        if marks.n_foreign:
            news.append(grade_book.about_foreign(marks.n_foreign))
        if not self._out.is_file():  # nothing belongs beside /dev/stdout
            return news + self._save_overrides(tied, Overrides())
        if (report := ClassReport(marks.results, key)).hand_ins:
            kept = _write(self._report_path, report_page(report))
            news.append(f"The class report, with replays: {self._report_path}.{kept}")
            kept = _write(self._feedback_path, feedback_zip(marks.results, key))
            news.append(f"A page of feedback for each student: {self._feedback_path}.{kept}")
        if rows:
            kept = _write(self._import_path, rows.content)
            news += [f"For Canvas or Moodle: {self._import_path}.{kept}", " ".join(rows.advice)]
        return news + self._save_overrides(tied, blanks_for(marks.results, key))

    def _save_overrides(self, tied: Overrides, blanks: Overrides) -> list[str]:
        path, news = self._overrides_path, []
        if tied != self.overrides:
            news.append(f"What you added to {path} is now tied to this homework.")
        if blanks:
            news.append(
                f"Waiting for you: {blanks.summary}. Replace each null in {path}, "
                "and run this again."
            )
        if news and (updated := tied.updated(blanks)) != self.overrides:
            try:
                news[-1] += _write(path, updated.to_json())
            except InputError as error:
                if blanks:
                    raise
                return [f"{error} So what you added to it would also fit another homework."]
        return news


def _read_roster(path: Path) -> rosters.Roster:
    from labeltrace.data.formats.reading import small_table_text

    return rosters.read_roster(small_table_text(path, rosters.LIMIT_MB))


def _write(path: Path, content: str | bytes) -> str:
    """Write a file, and return a sentence about the copy, if one was made."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        copy = write_keeping_a_copy(path, content)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. It is as it was.") from error
    return f" A copy of the earlier file is in {copy}." if copy else ""
