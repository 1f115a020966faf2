"""Runs one tab's experiments as background jobs. This runs in a worker."""

from __future__ import annotations

import pickle
from functools import partial
from typing import TYPE_CHECKING

from labeltrace.screens.experiments.runs import RunStatus
from labeltrace.screens.experiments.state import OWN_DATA, RunConfig
from labeltrace.server.main_process import MainProcess, main_process
from labeltrace.server.store import EVERYONE

if TYPE_CHECKING:
    from labeltrace.experiments.studies.chain_outcome import ChainOutcome
    from labeltrace.experiments.studies.chain_study import ChainStudy
    from labeltrace.experiments.studies.grade_outcome import GradeOutcome
    from labeltrace.experiments.studies.grade_study import GradeStudy


class JobRuns:
    """Experiments on a sample are shared by all users; those on own data are the tab's alone."""

    def __init__(self, main: MainProcess, tab: str) -> None:
        self._main, self._tab = main, tab

    def start(self, config: RunConfig, study: ChainStudy | GradeStudy) -> None:
        if self.outcome_of(config):
            self.cancel()
            return
        work = pickle.dumps(partial(_run, self._owner(config), self._key(config), study))
        self._main.jobs.start(self._tab, self._key(config), len(study.folds()), work)

    def cancel(self) -> None:
        self._main.jobs.cancel(self._tab)

    def status(self, config: RunConfig) -> RunStatus | None:
        job = self._main.jobs.job_of(self._tab)
        if job and job.key == self._key(config):
            return RunStatus(job.steps_done, job.steps, job.is_over, job.fault)
        return RunStatus(1, 1, True, "") if self.outcome_of(config) else None

    def outcome_of(self, config: RunConfig) -> ChainOutcome | GradeOutcome | None:
        memory = self._main.memory_of(self._owner(config))
        outcome: ChainOutcome | GradeOutcome | None = memory.find(self._key(config))
        return outcome

    def _owner(self, config: RunConfig) -> str:
        return self._tab if config.data.startswith(OWN_DATA) else EVERYONE

    def _key(self, config: RunConfig) -> str:
        return f"experiment {self._owner(config)} {config.model_dump_json()}"


def _run(owner: str, key: str, study: ChainStudy | GradeStudy) -> None:
    from labeltrace.experiments.studies.running import run_study

    main = main_process()
    outcome = run_study(study, on_progress=partial(main.jobs.report, key))
    outcome.evaluation  # noqa: B018 (worked out once, here, and kept with the outcome)
    main.memory_of(owner).keep(key, outcome)
