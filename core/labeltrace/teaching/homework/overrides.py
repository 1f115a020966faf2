"""What a lecturer has decided: marks, and whose a file is. For both app and command."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from labeltrace.base.errors import InputError, quote
from labeltrace.base.files import parse_versioned, versioned_json
from labeltrace.base.phrases import clipped, counted, listing
from labeltrace.scenarios.fields import Record
from labeltrace.teaching.homework.hand_ins import HandIn, digest_of
from labeltrace.teaching.homework.key import Key
from labeltrace.teaching.homework.result import Result

FORMAT = 1
KIND = "overrides"
LIMIT_MB = 20
LONGEST_SHOWN = 2_000
_NO_KEY = "no key"
"""The homework of a practice attempt, whose override is tied to the file by its digest."""


class _Override(Record):
    digest: str = ""
    """If given, it holds only for this very answer or file."""
    homework: str = ""
    """If given, it holds only with this key, or for this batch of practice attempts."""


class SetMark(_Override):
    student: str
    """A sheet's code, an id or a name."""
    question: Annotated[int, Field(ge=1)] | None = None
    """Without it, `points` is the total."""
    points: float | None = None
    """None is a blank to fill in. The range is checked on use, lest it block another homework."""
    name: str = ""
    answer: str = ""
    right_answer: str = ""
    why: str = ""

    @property
    def about(self) -> str:
        return f"{self.name or self.student}, {f'Q{self.question}' if self.question else 'total'}"

    @property
    def place(self) -> tuple[str, int | None, str, str]:
        return self.student, self.question, self.digest, self.homework

    def fits(self, result: Result) -> bool:
        """Return whether it applies to this result, given that the result is its student's."""
        if (self.question or 0) > len(result.marks) or not result.out_of:
            return False
        return self.digest in ("", _digest(result, self.question))


class SetOwner(_Override):
    file: str
    student: str | None = None
    why: str = ""

    @property
    def about(self) -> str:
        return f"{quote(self.student) if self.student else 'someone'} as the owner of {self.file}"

    @property
    def place(self) -> tuple[str, str, str]:
        return self.file, self.digest, self.homework

    def fits(self, hand_in: HandIn) -> bool:
        return self.file == hand_in.path and self.digest in ("", hand_in.digest)


class Overrides(Record):
    marks: tuple[SetMark, ...] = ()
    owners: tuple[SetOwner, ...] = ()

    @property
    def decided(self) -> "Overrides":
        """The overrides without the blanks."""
        return Overrides(
            marks=tuple(mark for mark in self.marks if mark.points is not None),
            owners=tuple(owner for owner in self.owners if owner.student),
        )

    @property
    def summary(self) -> str:
        counts = {"mark": len(self.marks), "file owner": len(self.owners)}
        return listing([counted(n, noun) for noun, n in counts.items() if n] or ["nothing"])

    def __len__(self) -> int:
        return len(self.marks) + len(self.owners)

    def belonging_to(self, key: Key | None, files: Sequence[Result]) -> "Overrides":
        """Return the overrides that are not tied to another homework."""
        own = {"", _homework(key, files)} | (set() if key else {_NO_KEY})
        return Overrides(
            marks=tuple(mark for mark in self.marks if mark.homework in own),
            owners=tuple(owner for owner in self.owners if owner.homework in own),
        )

    def tied_to(self, key: Key | None, files: Sequence[Result]) -> "Overrides":
        """Return the overrides with those that were written by hand tied to this homework, or to
        the practice attempt that they name. They would otherwise fit next week's too."""
        homework = _homework(key, files)
        codes = {sheet.code for sheet in key.sheets} if key else set()
        own = set(self.belonging_to(key, files).marks)

        def is_tied(entry: SetMark | SetOwner) -> bool:
            if entry.digest and (key is None or entry.student in codes):
                return True
            return entry.homework not in ("", _NO_KEY) or (key is not None and bool(entry.homework))

        def tied(mark: SetMark) -> list[SetMark]:
            named = named_by(mark.student, files) if mark in own and not mark.digest else []
            if attempts := [each for each in named if each.practice_points is not None]:
                week = homework if key else _NO_KEY
                return [mark.but(digest=each.digest, homework=week) for each in attempts]
            return [mark if is_tied(mark) else mark.but(homework=homework)]

        return Overrides(
            marks=tuple(each for mark in self.marks for each in tied(mark)),
            owners=tuple(o if is_tied(o) else o.but(homework=homework) for o in self.owners),
        )

    def updated(self, newer: "Overrides") -> "Overrides":
        marks = {mark.place: mark for mark in (*self.marks, *newer.marks)}
        owners = {owner.place: owner for owner in (*self.owners, *newer.owners)}
        return Overrides(marks=tuple(marks.values()), owners=tuple(owners.values()))

    def to_json(self) -> str:
        marks = [mark.written() | {"points": mark.points} for mark in self.marks]
        owners = [owner.written() | {"student": owner.student} for owner in self.owners]
        return versioned_json(KIND, FORMAT, {"marks": marks, "owners": owners})


def read_overrides(content: str | bytes, name: str = "the file") -> Overrides:
    try:
        return parse_versioned(content, KIND, FORMAT, Overrides)
    except InputError as error:
        raise InputError(f"The overrides in {name} cannot be used. {error}") from error


def blank_mark(result: Result, question: int | None, key: Key | None) -> SetMark:
    """Return an override without points, with all that a person needs to fill it in."""
    blank = SetMark(
        student=result.sheet or result.name,
        name=result.who,
        question=question,
        digest=_digest(result, question),
        homework=key.homework if key else _NO_KEY,
    )
    if question is None or key is None:
        return blank
    sheet = next(sheet for sheet in key.sheets if sheet.code == result.sheet)
    mark = result.marks[question - 1]
    return blank.but(
        answer=clipped(mark.answer, LONGEST_SHOWN),
        right_answer=sheet.questions[question - 1].solution(),
        why=mark.doubt or mark.mistake,
    )


def blank_owner(result: Result, key: Key) -> SetOwner:
    why = f"{result.note} To have it marked, name its student." if result.sheet else result.note
    return SetOwner(file=result.file, why=why, digest=result.digest, homework=key.homework)


def blanks_for(results: Sequence[Result], key: Key | None) -> Overrides:
    """Return a blank for everything that waits for a person."""
    if key is None:
        return Overrides()
    marks = [blank_mark(each, n, key) for each in results if each.fits_key for n in each.unread]
    owners = [blank_owner(each, key) for each in results if each.waits_for_owner]
    return Overrides(marks=tuple(marks), owners=tuple(owners))


def with_misfits_accepted(overrides: Overrides, results: Sequence[Result], key: Key) -> Overrides:
    """Return the overrides with each file that was held back given to the student it names."""
    held = [each for each in results if each.sheet and each.waits_for_owner]
    owners = [blank_owner(each, key).but(student=each.sheet) for each in held]
    return overrides.updated(Overrides(owners=tuple(owners)))


def named_by(student: str, results: Sequence[Result]) -> list[Result]:
    """Return the results of the one student whom an override names, if any."""
    for field in ("sheet", "id", "name", "file"):
        if found := [result for result in results if getattr(result, field) == student]:
            if len({result.sheet for result in found}) > 1:
                raise InputError(f"The overrides name {quote(student)}, who is several students.")
            return found
    return []


def _homework(key: Key | None, files: Sequence[Result]) -> str:
    """Return the key's id. Without a key, the files themselves are the homework."""
    return key.homework if key else digest_of(" ".join(sorted(f.digest for f in files)).encode())


def _digest(result: Result, question: int | None) -> str:
    if question is None or not result.is_legible:
        return result.digest or "no file"
    return digest_of(result.marks[question - 1].answer.encode(errors="replace"))
