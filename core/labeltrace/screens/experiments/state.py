"""What the page "Experiments" remembers, and the results that "My work" keeps."""

from collections.abc import Collection
from typing import Annotated, Literal

from pydantic import Field

from labeltrace.chains.searching.run import DEFAULT_MAX_NODES
from labeltrace.experiments.models import Model
from labeltrace.experiments.pairs.pair import Pair
from labeltrace.experiments.studies.evaluation import Evaluation
from labeltrace.scenarios.fields import Record
from labeltrace.scenarios.scenario import MAX_BOARD_LABELS
from labeltrace.scenarios.tree_scenario import MAX_SEED
from labeltrace.screens.common.screen import Context, State

SCREEN = "experiments"
OWN_DATA = "data:"
"""Followed by its id, this names a user's data."""
MOST_METHODS = 16
EXPERIMENTS = {
    "chains": "Tree searches: loss and cost",
    "searches": "Tree searches: which to use",
    "pair": "Compare two searches",
    "noise": "Tree searches under noise",
    "grades": "Interval searches",
    "across": "Tests over data sets",
}
RANGES = {
    "folds": (2, 20),
    "seed": (0, MAX_SEED),
    "max_nodes": (1, DEFAULT_MAX_NODES),
    "drawn": (1, MAX_BOARD_LABELS),
    "draws": (1, 10),
    "orders": (0, 20),
    "width_cm": (6, 30),
}


class RunConfig(Record):
    """All that decides an experiment's result. None stands for the default."""

    experiment: Literal["chains", "searches", "pair", "noise", "grades", "across"] = "chains"
    data: str = ""
    model: Model = "logistic"
    protocol: Literal["quick", "paper"] = "quick"
    methods: Annotated[tuple[str, ...], Field(max_length=MOST_METHODS)] | None = None
    folds: int | None = None
    seed: int = 0
    scaled: bool = False
    max_nodes: int = DEFAULT_MAX_NODES
    drawn: int | None = None
    draws: int | None = None
    orders: int = 0


class StudyState(State, RunConfig):
    tab: str = ""
    cost: str = ""
    quality: str = ""
    replayed: str = ""
    rows: str = ""
    noise: str = ""
    listed: Annotated[int, Field(ge=1, le=1_000)] = 8
    figures: str = ""
    score: str = ""
    width_cm: int = 14
    """Of a chart that is saved."""
    others: dict[str, "StudyState"] = Field(default={})
    """The other experiments, as they were left."""

    def replacing(self, present: "StudyState") -> "StudyState":
        """Return this state, remembering the present experiment and those left before it."""
        others = present.others | {present.experiment: present.but(others={})}
        others.pop(self.experiment, None)
        return self.but(others=others)


class Result(Record):
    order: RunConfig
    """The settings that it was run with. Stored results have this name for them."""
    evaluation: Evaluation
    pair: Pair | None = None


def saved_results(context: Context) -> list[Result]:
    """Return the results in My work, the latest first."""
    return [Result.model_validate(item.content) for item in context.work.items(SCREEN).values()]


def one_of(wanted: str, options: Collection[str]) -> str:
    """Return `wanted` if it is among the options, or else the first option."""
    return wanted if wanted in options else next(iter(options))
