"""What a server holds in memory for one tab: its files, and what is slow to make from them.

A state names a file by its id and never holds its content. Files outlast a reload, but not a
closed tab or the server's restart, so a screen must be able to say that one is gone.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, Protocol, TypeVar

from labeltrace.scenarios.fields import Record

Value = TypeVar("Value")


class UploadedFile(Record):
    id: str
    """Follows from the content alone, so a file that is uploaded again has its old id."""
    name: str


class TabMemory(Protocol):
    def has_file(self, id_: str) -> bool:
        """Return whether the file is still there, without fetching it."""

    def read_file(self, id_: str) -> bytes | None:
        """Return a file's content, or None if it is gone."""

    def write_file(self, content: bytes) -> str:
        """Keep what a screen made or downloaded as if it were an upload, and return its id."""

    def cached(self, key: Hashable, make: Callable[[], Value]) -> Value:
        """Return the value for this key, making it unless it is still kept.

        The key's `repr` must name all that the value depends on. The value must be picklable, and
        must not be changed afterwards.
        """

    def find(self, key: Hashable) -> Any:
        """Return the value that `cached` made for this key, or None if it is not kept."""

    def forget(self, ids: Sequence[str]) -> None:
        """Delete these files, and all of the tab's cached values."""
