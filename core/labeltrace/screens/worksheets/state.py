"""What the screen remembers. It stays in the memory of the browser's page, so it outlives the
server, and is gone after a reload."""

from labeltrace.base.caching import fingerprint
from labeltrace.screens.common.screen import State
from labeltrace.teaching.homework.setting import (
    DEFAULT_METHODS,
)


class WorksheetState(State):
    roster: str = ""
    name_columns: tuple[str, ...] = ()
    id_column: str = ""
    has_header: bool | None = None
    """These three are the lecturer's choices. What is not chosen is guessed."""
    seed: str = ""
    methods: str = ", ".join(DEFAULT_METHODS)
    n_labels: int = 4
    intervals: bool = True
    key: str = ""
    """The file of the sheets that were made."""
    is_key_saved: bool = False
    are_sheets_out: bool = False
    made_from: str = ""
    """The `settings` of those sheets."""

    @property
    def settings(self) -> str:
        made = {"key", "is_key_saved", "are_sheets_out", "made_from"}
        return fingerprint(self.model_dump_json(exclude=made))
