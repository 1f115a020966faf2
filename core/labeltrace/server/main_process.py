"""How a worker reaches the store, the jobs, the live classes and the language models."""

import time
from collections.abc import Callable, Hashable
from multiprocessing.managers import BaseManager
from threading import Thread
from typing import Any

from labeltrace.base.caching import Cache, LruCache
from labeltrace.scenarios import language_models
from labeltrace.server.jobs import Jobs
from labeltrace.server.live_classes import LiveClasses
from labeltrace.server.model_process import ModelProcess
from labeltrace.server.pool import SlowWorkAhead
from labeltrace.server.settings import Settings
from labeltrace.server.store import EVERYONE, Store
from labeltrace.server.tab_memory import StoredMemory

_WORTH_SHARING_SECONDS = 0.1


class MainProcess:
    """What a worker can reach of the main process."""

    def __init__(self, settings: Settings, store: Store, jobs: Jobs, classes: LiveClasses) -> None:
        self.settings, self.store, self.jobs, self.classes = settings, store, jobs, classes
        self.is_quick = False
        self._recent: LruCache[Any] = LruCache(settings.store_mb * 1e6 / 5)

    def memory_of(self, tab: str) -> StoredMemory:
        return StoredMemory(self.store, tab, self._recent)

    def shared_value(self, key: Hashable, make: Callable[[], Any], is_slow: bool) -> Any:
        """Return a value that another worker has made, or make it and share it if that is slow."""
        memory = StoredMemory(self.store, EVERYONE)
        if (value := memory.find(key)) is not None:
            return value
        if is_slow and self.is_quick:
            raise SlowWorkAhead
        start = time.process_time()
        value = make()
        if is_slow or time.process_time() - start > _WORTH_SHARING_SECONDS:
            memory.keep(key, value)
        return value


_main: MainProcess


def main_process() -> MainProcess:
    return _main


def serve_to_workers(store: Store, jobs: Jobs, classes: LiveClasses, models: ModelProcess) -> Any:
    """Let workers call these, over a local channel with a secret key. Return its address."""

    class Manager(BaseManager):
        pass

    Manager.register("store", lambda: store)
    Manager.register("jobs", lambda: jobs)
    Manager.register("classes", lambda: classes)
    Manager.register("models", lambda: models)
    server = Manager().get_server()
    Thread(target=server.serve_forever, daemon=True).start()
    return server.address


def connect(settings: Settings, address: Any) -> None:
    """Link this worker to the main process, which serves at `address`."""
    global _main

    class Manager(BaseManager):
        pass

    Manager.register("store")
    Manager.register("jobs")
    Manager.register("classes")
    Manager.register("models")
    manager: Any = Manager(address)
    manager.connect()
    _main = MainProcess(settings, manager.store(), manager.jobs(), manager.classes())
    Cache.share_through(_main.shared_value)
    language_models.setup = language_models.Setup(
        settings.model, offers_usual=not settings.is_classroom, call=manager.models().call
    )
