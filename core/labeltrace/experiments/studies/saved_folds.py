"""Finished folds on disk, so that a run can go on where it was stopped."""

import io
import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import numpy as np

from labeltrace.base.errors import InputError
from labeltrace.base.writing import write_whole
from labeltrace.experiments.studies.study import Arrays, digest_of

FORMAT = 1


class SavedFolds:
    """One `.npz` file for each fold. It holds plain arrays, and nothing is ever unpickled."""

    def __init__(self, folder: Path) -> None:
        self.folder, self._damaged = folder, 0
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"Cannot save folds in {folder}: {error.strerror}.") from error

    def load(self, key: str) -> Arrays:
        """Return a fold's arrays; empty unless its file is whole and was made for this key."""
        if not self._path(key).exists():
            return {}
        # A damaged archive can raise almost anything.
        with suppress(Exception), np.load(io.BytesIO(self._path(key).read_bytes())) as archive:
            arrays = dict(archive)
            about = json.loads(str(arrays.pop("about")))
            if about == _about(key, arrays):
                return arrays
        self._damaged += 1
        return {}

    def save(self, key: str, fold: Arrays) -> None:
        archive = io.BytesIO()
        about = np.array(json.dumps(_about(key, fold)))
        np.savez_compressed(archive, allow_pickle=False, about=about, **fold)
        try:
            write_whole(self._path(key), archive.getvalue())
        except OSError as error:
            raise InputError(f"Cannot save a fold in {self.folder}: {error.strerror}.") from error

    def take_damaged(self) -> int:
        """Return how many files were refused since this was last asked."""
        count, self._damaged = self._damaged, 0
        return count

    def forget(self, keys: Iterable[str]) -> None:
        for key in keys:
            self._path(key).unlink(missing_ok=True)

    def _path(self, key: str) -> Path:
        return self.folder / f"{key[:24]}.npz"


def _about(key: str, fold: Arrays) -> dict[str, object]:
    names = sorted(fold)
    digest = digest_of([fold[name] for name in names])
    return {"format": FORMAT, "kind": "fold", "key": key, "names": names, "digest": digest}
