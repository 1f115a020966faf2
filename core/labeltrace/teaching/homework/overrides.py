"""What a lecturer has decided: marks, and whose a file is. For both app and command."""

from collections.abc import Sequence
from typing import Annotated, Self

from pydantic import Field, model_validator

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


class _Override(Record):
    digest: str = ""
    """If given, it holds only for this very answer or file."""
    homework: str = ""
    """If given, it holds only with this key."""

    def belongs_to(self, key: Key | None) -> bool:
        return self.homework in ("", _homework(key))

    def tied_to(self, key: Key | None) -> Self:
        """One that was written by hand would otherwise fit the next homework too."""
        return self if self.digest or self.homework else self.but(homework=_homework(key))


class SetMark(_Override):
    student: str
    """A sheet's code, an id or a name."""
    question: Annotated[int, Field(ge=1)] | None = None
    """Without it, `points` is the total."""
    points: Annotated[float, Field(ge=0)] | None = None
    """None is a blank for the lecturer to fill in."""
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
        """Given that the result is this student's."""
        if (self.question or 0) > len(result.marks) or not result.out_of:
            return False
        return self.digest in ("", _digest(result, self.question))

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.question and (self.points or 0) > 1:
            raise InputError(
                f"{self.about}: a question is worth 0 to 1 point, not {self.points:g}."
            )
        return self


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
        """Without the blanks."""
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

    def belonging_to(self, key: Key | None) -> "Overrides":
        return Overrides(
            marks=tuple(mark for mark in self.marks if mark.belongs_to(key)),
            owners=tuple(owner for owner in self.owners if owner.belongs_to(key)),
        )

    def tied_to(self, key: Key | None) -> "Overrides":
        return Overrides(
            marks=tuple(mark.tied_to(key) for mark in self.marks),
            owners=tuple(owner.tied_to(key) for owner in self.owners),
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
    """With all that a person needs to fill it in."""
    blank = SetMark(
        student=result.sheet or result.name,
        name=result.who,
        question=question,
        digest=_digest(result, question),
        homework=_homework(key),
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


def blank_owner(result: Result) -> SetOwner:
    return SetOwner(file=result.file, why=result.note, digest=result.digest)


def blanks_for(results: Sequence[Result], key: Key | None) -> Overrides:
    """For all that waits for a person."""
    return Overrides(
        marks=tuple(blank_mark(each, number, key) for each in results for number in each.unread),
        owners=tuple(blank_owner(each) for each in results if each.lacks_owner),
    )


def named_by(student: str, results: Sequence[Result]) -> list[Result]:
    """The results of the one student whom an override names, if any."""
    for field in ("sheet", "id", "name", "file"):
        if found := [result for result in results if getattr(result, field) == student]:
            if len({result.sheet for result in found}) > 1:
                raise InputError(f"The overrides name {quote(student)}, who is several students.")
            return found
    return []


def _homework(key: Key | None) -> str:
    return key.homework if key else "no key"


def _digest(result: Result, question: int | None) -> str:
    if question is None or not result.is_legible:
        return result.digest or "no file"
    return digest_of(result.marks[question - 1].answer.encode(errors="replace"))
