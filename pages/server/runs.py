"""A user's experiments on the server: the one under way, and the models of the last ones."""

from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import streamlit as st

from labeltrace.base.caching import SharedCache
from labeltrace.experiments.studies.chain_outcome import ChainOutcome
from labeltrace.experiments.studies.chain_study import ChainStudy
from labeltrace.experiments.studies.grade_outcome import GradeOutcome
from labeltrace.experiments.studies.grade_study import GradeStudy
from labeltrace.experiments.studies.running import run_study
from labeltrace.screens.experiments.runs import Standing
from labeltrace.screens.experiments.state import OWN_DATA, Order
from pages.server.jobs import Job, Jobs, Ticket
from pages.server.memory import LEDGER
from pages.server.sessions import presence, session_id
from pages.server.warm_up import wait_for_kernels

Outcome = ChainOutcome | GradeOutcome

_JOBS = Jobs[Outcome]()
_OF_SAMPLES = SharedCache[Outcome](60e6, lambda outcome: outcome.nbytes)


class _Run(NamedTuple):
    order: Order
    ticket: Ticket[Outcome]
    steps: int


@dataclass
class SessionRuns:
    _run: _Run | None = None
    _finished: dict[tuple[str, str], tuple[Order, Outcome]] = field(default_factory=dict)
    """The last of each experiment on each data set."""

    def start(self, order: Order, study: ChainStudy | GradeStudy) -> None:
        def work(job: Job[Outcome]) -> Outcome:
            if study.kind != "grades":
                wait_for_kernels()
            outcome = run_study(study, tell=job.tell)
            outcome.evaluation  # noqa: B018 (worked out here, where it waits its turn)
            LEDGER.charge(outcome, outcome.nbytes)
            return outcome

        self.cancel()
        if order.data.startswith(OWN_DATA):
            ticket = _JOBS.start((session_id(), order), work, presence())
        else:
            ticket = _JOBS.start(
                order, lambda job: _OF_SAMPLES.get(order, partial(work, job)), presence()
            )
        self._run = _Run(order, ticket, len(study.folds()))

    def cancel(self) -> None:
        if self._run:
            self._run.ticket.cancel()
            self._run = None

    def standing(self, order: Order) -> Standing | None:
        if not self._run or self._run.order != order:
            return None
        job = self._run.ticket.job
        is_over = not job.is_running
        if job.result:
            self._finished[order.experiment, order.data] = order, job.result
        return Standing(
            job.steps_done, self._run.steps, max(_JOBS.count - 1, 0), is_over, job.fault
        )

    def outcome_of(self, order: Order) -> Outcome | None:
        return next((outcome for ran, outcome in self._finished.values() if ran == order), None)

    def forget_own_data(self) -> None:
        if self._run and self._run.order.data.startswith(OWN_DATA):
            self.cancel()
        self._finished = {
            key: each for key, each in self._finished.items() if not key[1].startswith(OWN_DATA)
        }


def own_runs() -> SessionRuns:
    runs: SessionRuns = st.session_state.setdefault("runs", SessionRuns())
    return runs
