"""Works through a study's folds: here, in other processes, or on a Dask cluster."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cache
from threading import Thread

import psutil
from joblib import Parallel, delayed, parallel_config
from threadpoolctl import ThreadpoolController

from labeltrace.base.errors import InputError, quote
from labeltrace.experiments.classifier import naming_failures
from labeltrace.experiments.studies.chain_outcome import ChainOutcome
from labeltrace.experiments.studies.chain_study import ChainStudy
from labeltrace.experiments.studies.grade_outcome import GradeOutcome
from labeltrace.experiments.studies.grade_study import GradeStudy
from labeltrace.experiments.studies.saved_folds import SavedFolds
from labeltrace.experiments.studies.study import Arrays, Fold, Study

_SECONDS_TO_CONNECT = 10


def run_study(
    study: ChainStudy | GradeStudy,
    saved: SavedFolds | None = None,
    jobs: int | None = 1,
    on_progress: Callable[[int], object] = lambda finished: None,
) -> ChainOutcome | GradeOutcome:
    """Run the folds. `on_progress` gets the number finished, at the start and after each."""
    folds = {fold: saved.load(study.key(fold)) if saved else {} for fold in study.folds()}
    waiting = [fold for fold, known in folds.items() if not study.is_complete(known)]
    on_progress(len(folds) - len(waiting))
    work = (delayed(_complete)(study, fold, folds[fold]) for fold in waiting)
    workers = 1 if len(waiting) < 2 else jobs
    finished = Parallel(workers, return_as="generator_unordered", batch_size=1)(work)
    for count, (fold, found) in enumerate(finished, start=len(folds) - len(waiting) + 1):
        folds[fold] = found
        if saved:
            saved.save(study.key(fold), found)
        on_progress(count)
    if isinstance(study, GradeStudy):
        return GradeOutcome(study, folds)
    return ChainOutcome(study, folds)


def _complete(study: Study, fold: Fold, known: Arrays) -> tuple[Fold, Arrays]:
    # Sums are rounded differently by different numbers of threads.
    # A fit that sent its labels back to the cluster would wait for its own worker.
    with (
        _thread_pools().limit(limits=1),
        parallel_config(backend="threading", n_jobs=1),
        naming_failures(study.protocol.classifier),
    ):
        return fold, study.complete(fold, known)


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()


def in_processes() -> AbstractContextManager[object]:
    """Return a context in which studies use workers that do not outlive a killed parent."""
    config: AbstractContextManager[object] = parallel_config(
        backend="loky", initializer=_end_with, initargs=(os.getpid(),)
    )
    return config


def _end_with(parent: int) -> None:
    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.5)
        os._exit(1)

    Thread(target=watch, daemon=True).start()


@contextmanager
def on_cluster(address: str) -> Iterator[None]:
    """Run the studies inside this context on the workers of a Dask scheduler."""
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError(
            "A cluster needs Dask. Install it with: pip install distributed"
        ) from error
    try:
        client = Client(address, timeout=_SECONDS_TO_CONNECT)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {quote(address)}: {error}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=_SECONDS_TO_CONNECT)
        except TimeoutError as error:
            raise InputError(f"The Dask scheduler at {quote(address)} has no workers.") from error
        with parallel_config(backend="dask"):
            yield
