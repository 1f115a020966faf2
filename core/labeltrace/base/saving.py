"""Saving and loading for anything that has a JSON form."""

import os
from abc import ABC, abstractmethod
from typing import Self

from labeltrace.base.writing import save_text

_LIMIT_MB = 500


class SavedAsJson(ABC):
    @abstractmethod
    def to_json(self) -> str: ...

    @classmethod
    @abstractmethod
    def from_json(cls, content: str | bytes) -> Self: ...

    def save(self, path: str | os.PathLike[str]) -> None:
        text = self.to_json()
        kind = text[text.index('"kind"') :].partition(",")[0]
        save_text(path, text, ".json", signature=kind)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        from labeltrace.base.files import read_bytes  # which loads pydantic

        return cls.from_json(read_bytes(path, _LIMIT_MB))
