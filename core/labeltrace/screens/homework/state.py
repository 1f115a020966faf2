"""What the screen remembers. A browser may write it to disk, so it holds only the ids of the
roster, the seed and the key (see `private.py`), and nothing of what students wrote."""

from typing import Literal

from labeltrace.base.caching import fingerprint
from labeltrace.screens.common.memory import UploadedFile
from labeltrace.screens.common.screen import State
from labeltrace.teaching.homework.overrides import Overrides
from labeltrace.teaching.homework.setting import DEFAULT_METHODS

Tab = Literal["sheets", "marks", "report"]


class HomeworkState(State):
    tab: Tab = "sheets"

    roster_id: str = ""
    name_columns: tuple[str, ...] = ()
    id_column: str = ""
    has_header: bool | None = None
    """These three are the lecturer's choices. What is not chosen is guessed."""
    methods: str = ", ".join(DEFAULT_METHODS)
    n_labels: int = 4
    intervals: bool = True
    counterexample: bool = True

    name: str = ""
    seed_id: str = ""
    key_id: str = ""
    homework: str = ""
    """The id of the key's homework. All that follows belongs to it."""
    is_key_saved: bool = False
    are_sheets_out: bool = False

    answers: tuple[UploadedFile, ...] = ()
    overrides: Overrides = Overrides()
    saved_overrides: str = ""
    """The fingerprint of the overrides when they were last saved."""
    points_column: str = ""
    out_of: str = ""
    """As typed, so that Save can never fall back on an earlier value."""
    export_id: str = ""
    """A roster that is newer than the key's."""

    @property
    def has_unsaved_key(self) -> bool:
        return bool(self.key_id) and not self.is_key_saved

    @property
    def has_unsaved_overrides(self) -> bool:
        saved = self.with_overrides_saved().saved_overrides
        return bool(self.overrides) and self.saved_overrides != saved

    def with_overrides_saved(self) -> "HomeworkState":
        return self.but(saved_overrides=fingerprint(self.overrides.to_json()))

    def for_next_homework(self) -> "HomeworkState":
        """Return a state with the same class and kinds of question, and nothing else."""
        kept = ("roster_id", "name_columns", "id_column", "has_header")
        kept_too = ("methods", "n_labels", "intervals", "counterexample")
        return HomeworkState(**{field: getattr(self, field) for field in (*kept, *kept_too)})
