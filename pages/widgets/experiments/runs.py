"""A user's experiments: the last of each kind on each data set, and the one under way."""

from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from labeltrace.base.caching import SharedCache
from labeltrace.base.errors import InputError
from labeltrace.experiments.studies.chain_outcome import ChainOutcome
from labeltrace.experiments.studies.grade_outcome import GradeOutcome
from labeltrace.experiments.studies.running import run_study
from pages.widgets.data.own_data import SOURCE, own_key
from pages.widgets.experiments.settings import Order
from pages.widgets.server.jobs import Job, Jobs, Ticket
from pages.widgets.server.memory import LEDGER
from pages.widgets.server.sessions import presence, session_id
from pages.widgets.server.warm_up import compile_kernels, wait_for

Outcome = ChainOutcome | GradeOutcome

_JOBS = Jobs[Outcome]()
_OF_SAMPLES = SharedCache[Outcome](60e6, lambda outcome: outcome.nbytes)


@dataclass
class Run:
    order: Order
    ticket: Ticket[Outcome]
    steps: int


@dataclass
class Runs:
    finished: dict[tuple[str, str], tuple[Order, Outcome]] = field(default_factory=dict)
    under_way: Run | None = None
    message: str = ""

    def start(self, order: Order) -> None:
        self.message = ""
        try:
            self.under_way = _start(order)
        except InputError as error:
            self.message = str(error)

    def cancel(self) -> None:
        if self.under_way:
            self.under_way.ticket.cancel()
            self.under_way = None

    def collect(self) -> None:
        if (run := self.under_way) and not (job := run.ticket.job).is_running:
            if job.result:
                self.finished[run.order.kind, run.order.source] = run.order, job.result
            self.under_way, self.message = None, job.fault

    def forget_own_data(self) -> None:
        if self.under_way and self.under_way.order.source == SOURCE:
            self.cancel()
        self.finished = {key: each for key, each in self.finished.items() if key[1] != SOURCE}


def own_runs() -> Runs:
    if "runs" not in st.session_state:
        st.session_state.runs = Runs()
    runs: Runs = st.session_state.runs
    runs.collect()
    return runs


def others_running() -> int:
    return max(_JOBS.count - 1, 0)


def _start(order: Order) -> Run:
    study, compilers = order.study(), [] if order.kind == "grades" else compile_kernels()

    def work(job: Job[Outcome]) -> Outcome:
        wait_for(compilers)
        outcome = run_study(study, tell=job.tell)
        outcome.evaluation  # noqa: B018 (worked out here, where it waits its turn)
        LEDGER.charge(outcome, outcome.nbytes)
        return outcome

    if order.source == SOURCE:
        ticket = _JOBS.start((session_id(), own_key(""), order), work, presence())
    else:
        ticket = _JOBS.start(order, lambda j: _OF_SAMPLES.get(order, partial(work, j)), presence())
    return Run(order, ticket, len(study.folds()))
