"""What the page "Your data" remembers: which files, and how to read them. It holds no rows."""

from typing import Any, Self

from pydantic import Field

from labeltrace.scenarios.fields import Record
from labeltrace.screens.common.memory import UploadedFile
from labeltrace.screens.common.screen import State

Names = tuple[str, ...]


class GradeOrder(Record):
    grades: Names = ()
    answers: Names = ()
    """What the label columns held when this order was given."""
    is_confirmed: bool = False


class Bins(Record):
    low: float = 0
    high: float = 1
    count: int = 5
    labels: Names = ()
    """The columns that the range was given for."""


class DataState(State):
    files: tuple[UploadedFile, ...] = ()
    openml: str = ""
    """The name or id of a downloaded data set, in place of files."""
    download: str = ""
    """The key of its table in the tab's memory."""
    options: dict[str, Any] = Field(default={})
    """The user's choices and answers, as keyword arguments of `load_dataset`."""
    meanings: dict[str, str] = Field(default={})
    """What the user says that the labels are, by the sort of cells that they have."""
    order: GradeOrder = GradeOrder()
    bins: Bins = Bins()
    column: str = ""
    """The one that "Change a column" shows."""
    new_rows: UploadedFile | None = None
    promises_coverage: bool = False
    uploads: Names = ()
    """The ids of all files so far, which Undo can bring back and "Forget my data" deletes."""

    @property
    def name(self) -> str:
        return f"OpenML {self.openml}" if self.openml else " and ".join(f.name for f in self.files)

    def with_options(self, **changes: Any) -> Self:
        """Return the state with these options. None leaves one to a guess again."""
        options = self.options | changes
        return self.but(options={name: each for name, each in options.items() if each is not None})
