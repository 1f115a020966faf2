"""What one file, or one student, has earned."""

from dataclasses import dataclass

from labeltrace.teaching.homework.question import Mark
from labeltrace.teaching.homework.roster import Student


@dataclass(frozen=True)
class Result:
    name: str
    id: str = ""
    sheet: str = ""
    file: str = ""
    digest: str = ""
    """Of the file."""
    marks: tuple[Mark, ...] = ()
    out_of: int = 0
    note: str = ""
    practice_points: float | None = None
    practice_mistake: Mark | None = None
    """A practice attempt's first wrong move."""
    override: float | None = None
    """The total that the lecturer has set."""
    is_legible: bool = True
    lacks_owner: bool = False
    has_code: bool = False
    """Whether the file has its sheet's code, or the lecturer has said whose it is."""
    fits_key: bool = True
    """False if the file may answer another homework. It then waits for the lecturer's word."""

    @property
    def who(self) -> str:
        return Student(self.name, self.id).who

    @property
    def waits_for_owner(self) -> bool:
        return self.lacks_owner or (not self.fits_key and self.points is None)

    @property
    def is_read(self) -> bool:
        """Whether it is a practice attempt, or legible answers to the student's own sheet."""
        has_answers = bool(self.marks) or self.practice_points is not None
        return has_answers and self.is_legible and self.fits_key

    @property
    def mistakes(self) -> dict[str, Mark]:
        """The marks that have a mistake or a diagnosis, by the question's name."""
        if self.practice_mistake:
            return {"Practice": self.practice_mistake}
        return {
            f"Q{number}": mark
            for number, mark in enumerate(self.marks, 1)
            if mark.diagnosis or (mark.mistake and not mark.doubt and mark.credit != 1)
        }

    @property
    def unread(self) -> list[int]:
        """The numbers of the questions that a person must look at."""
        if self.override is not None:
            return []
        return [number for number, mark in enumerate(self.marks, 1) if mark.credit is None]

    @property
    def points(self) -> float | None:
        """None where there is no mark yet, which is not the same as 0."""
        if self.override is not None:
            return self.override
        if not self.marks:
            return self.practice_points
        return None if self.unread else sum(mark.credit or 0.0 for mark in self.marks)

    @property
    def percent(self) -> float | None:
        return None if self.points is None else 100 * self.points / self.out_of
