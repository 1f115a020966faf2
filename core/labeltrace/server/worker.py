"""What the main process has a worker do. It imports this too, so the screens load on use."""

from importlib import import_module
from typing import Any

from labeltrace.data import limits
from labeltrace.server.main_process import connect, main_process
from labeltrace.server.settings import Settings, Visitor


def set_up(settings: Settings, address: Any) -> None:
    """Make this new process a worker of the server at `address`."""
    import_module("labeltrace.server.warm_up")
    connect(settings, address)
    limits.shrink(settings.file_mb)


def answer(
    visitor: Visitor, body: bytes, stored: bytes | None, is_quick: bool
) -> tuple[bytes, bytes]:
    """Return the gzipped reply to a request, and the new copy of the browser's storage."""
    from labeltrace.server.screens import answer_request

    main = main_process()
    main.is_quick = is_quick
    try:
        return answer_request(visitor, body, stored, main)
    finally:
        main.is_quick = False


def pack_sandbox(is_quick: bool) -> dict[str, bytes]:
    """Return the files with which a browser runs a program, by path."""
    from labeltrace.site.build import sandbox_files

    return sandbox_files()


def train_samples(is_quick: bool) -> None:
    """Train what the first members of a class would otherwise wait for."""
    from labeltrace.experiments.trained_samples import trained
    from labeltrace.scenarios.samples import SAMPLES, training_of
    from labeltrace.scenarios.tree_scenario import SampleRow

    for name in SAMPLES:
        trained(training_of(SampleRow.model_validate({"name": name, "row": 1})))
