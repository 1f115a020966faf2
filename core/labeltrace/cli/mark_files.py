"""The files of `labeltrace check`: the marks, the lecturer's overrides, and the rows to import."""

import glob
from pathlib import Path

from labeltrace.base.errors import InputError, quote
from labeltrace.base.files import read_bytes
from labeltrace.base.phrases import counted, listing
from labeltrace.base.writing import write_keeping_a_copy
from labeltrace.teaching.homework import grade_book
from labeltrace.teaching.homework import roster as rosters
from labeltrace.teaching.homework.class_marks import ClassMarks
from labeltrace.teaching.homework.course_import import course_import
from labeltrace.teaching.homework.key import Key
from labeltrace.teaching.homework.overrides import LIMIT_MB, Overrides, blanks_for, read_overrides


class MarkFiles:
    def __init__(
        self, out: Path, key: Key | None, overrides_path: Path | None, roster_path: Path | None
    ) -> None:
        if out.is_file() and not read_bytes(out, LIMIT_MB).startswith(grade_book.START):
            raise InputError(f"{out} is not an earlier list of marks. Choose another with --out.")
        self._out, self._key, self._roster_path = out, key, roster_path
        self._overrides_path = overrides_path or out.parent / f"{out.stem}-overrides.json"
        self._import_path = out.parent / f"{out.stem}-import.csv"
        self.overrides = Overrides()
        if overrides_path or self._overrides_path.exists():
            content = read_bytes(self._overrides_path, LIMIT_MB)
            self.overrides = read_overrides(content, str(self._overrides_path))
        self._roster = _read_roster(roster_path) if roster_path else key.roster if key else None

    @property
    def paths(self) -> list[Path]:
        """With their earlier copies. They may lie among the hand-ins, and are none."""
        own = [self._out, self._overrides_path, self._import_path]
        copies = [
            copy for path in own for copy in path.parent.glob(f"{glob.escape(path.stem)}.before-*")
        ]
        return [*own, *copies, self._roster_path or self._out]

    def save(self, marks: ClassMarks, points_column: str) -> list[str]:
        """Returns what the lecturer must be told."""
        rows = self._roster and course_import(self._roster, marks.results, points_column)
        kept = _write(self._out, grade_book.grade_book(marks.results))
        news = [f"{grade_book.tally(marks.results)} The marks are in {self._out}.{kept}"]
        if used := len(self.overrides.decided) - len(marks.unused) - marks.n_foreign:
            news.append(f"{counted(used, 'override')} used, from {self._overrides_path}.")
        if marks.unused:
            news.append(grade_book.about_unused(marks.unused))
        if marks.n_foreign:
            news.append(grade_book.about_foreign(marks.n_foreign))
        if not self._out.is_file():  # nothing belongs beside /dev/stdout
            return news + self._save_overrides(Overrides())
        if rows:
            kept = _write(self._import_path, rows.content)
            news.append(
                f"For Canvas or Moodle: {self._import_path}, with the points under "
                f"{quote(rows.column)} (see --points-column).{kept}"
            )
            if rows.left_out:
                news.append(f"Its roster has no row for {listing(rows.left_out)}.")
        return news + self._save_overrides(blanks_for(marks.results, self._key))

    def _save_overrides(self, blanks: Overrides) -> list[str]:
        path, tied, news = self._overrides_path, self.overrides.tied_to(self._key), []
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
    """Returns a sentence about the copy, if one was made."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        copy = write_keeping_a_copy(path, content)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. It is as it was.") from error
    return f" A copy of the earlier file is in {copy}." if copy else ""
