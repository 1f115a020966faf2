"""The controls of an experiment, and the study that they describe."""

from dataclasses import replace

from labeltrace.base.errors import InputError
from labeltrace.data.columns.dataset import Dataset
from labeltrace.display.studies.study_words import look_in
from labeltrace.experiments.significance import FEWEST_CONCLUSIVE
from labeltrace.experiments.studies.chain_study import (
    CHAIN_METHODS,
    NOISE_METHODS,
    ChainStudy,
    NoiseStudy,
)
from labeltrace.experiments.studies.grade_study import GRADE_METHODS, GradeStudy
from labeltrace.experiments.studies.protocol import USUAL_FOLDS, Protocol
from labeltrace.experiments.trained_samples import sample_data, short_names
from labeltrace.scenarios.samples import SAMPLES
from labeltrace.screens.common.controls import Fold, Note, Number, Part, Picks, Select, Text, Toggle
from labeltrace.screens.common.screen import Context
from labeltrace.screens.intervals.trained_rows import QUESTIONNAIRE_TITLE
from labeltrace.server_screens.experiments.state import (
    MOST_METHODS,
    OWN_DATA,
    RANGES,
    Order,
    StudyState,
    kept_results,
    one_of,
)

_PROTOCOLS = {"quick": "Quick", "paper": "The paper's (slower)"}
_METHODS = {"chains": CHAIN_METHODS, "noise": NOISE_METHODS, "grades": GRADE_METHODS}
_USUALLY_DRAWN = 10


def with_method(state: StudyState, typed: str, context: Context) -> StudyState:
    if not (method := "".join(typed.split()).lower()):
        return state
    look_in(state.experiment, method)  # which refuses one that it does not know
    methods = tuple(dict.fromkeys([*(order_of(state, context).methods or ()), method]))
    if len(methods) > MOST_METHODS:
        raise InputError(f"An experiment has up to {MOST_METHODS} methods.")
    return state.but(methods=methods)


def order_of(state: StudyState, context: Context) -> Order:
    """With nothing left to "the usual", so that equal experiments have equal orders."""
    own = OWN_DATA + context.data.id if context.data else ""
    order = Order(
        experiment=state.experiment,
        data=one_of(state.data or own, _data_titles(state, context)),
        protocol=state.protocol,
        methods=_METHODS[state.experiment] if state.methods is None else state.methods,
        folds=state.folds or USUAL_FOLDS[state.protocol],
        seed=state.seed,
        scaled=state.scaled,
    )
    if state.experiment != "grades":
        return order.but(max_nodes=state.max_nodes)
    if (dataset := dataset_of(order, context)) is None:
        return order.but(drawn=state.drawn, draws=state.draws)
    pool = len(dataset.label_names)
    drawn = min(state.drawn or _USUALLY_DRAWN, pool)
    draws = state.draws or (FEWEST_CONCLUSIVE if state.protocol == "paper" else 1)
    return order.but(drawn=drawn, draws=draws if drawn < pool else 1)


def dataset_of(order: Order, context: Context) -> Dataset | None:
    """None for a user's data that is no longer loaded."""
    if order.data.startswith(OWN_DATA):
        return (
            context.data.dataset
            if context.data and order.data == OWN_DATA + context.data.id
            else None
        )
    return replace(sample_data(order.data), label_names=tuple(short_names(order.data)))


def study_of(order: Order, context: Context) -> ChainStudy | GradeStudy:
    if not order.methods:
        raise InputError("Choose at least one method.")
    if (data := dataset_of(order, context)) is None:
        raise InputError("This data is no longer loaded. Load it again on Your data.")
    protocol = Protocol.named(order.protocol, order.folds, seed=order.seed, scaled=order.scaled)
    if order.experiment == "grades":
        return GradeStudy(data, protocol, order.methods, drawn=order.drawn, draws=order.draws or 1)
    kind = NoiseStudy if order.experiment == "noise" else ChainStudy
    return kind(data, protocol, order.methods, max_nodes=order.max_nodes)


def controls(state: StudyState, order: Order, context: Context) -> list[Part]:
    parts: list[Part] = [Select("Data", "data", order.data, _data_titles(state, context))]
    if context.data and not _suits(state, context.data.dataset):
        theirs = (
            ("grades", "chains")
            if context.data.dataset.grades
            else ("yes/no labels", "grade intervals")
        )
        parts.append(Note("Your data has {}, so it does not suit {}.".format(*theirs), "caption"))
    parts.append(Select("Protocol", "protocol", order.protocol, _PROTOCOLS))
    more: list[Part] = [_number("Folds", "folds", order), _number("Seed", "seed", order)]
    if order.experiment != "grades":
        more.append(_number("Most nodes for one row", "max_nodes", order))
    elif dataset := dataset_of(order, context):
        parts += _draw_controls(order, len(dataset.label_names))
    chosen, example = (
        order.methods or (),
        "budget:20" if order.experiment == "grades" else "astar:4",
    )
    titles = {
        method: look_in(order.experiment, method).title
        for method in (*_METHODS[order.experiment], *chosen)
    }
    methods = [
        Picks("Chosen methods", "methods", chosen, titles, most=MOST_METHODS, look="unlabelled"),
        Text(f"Type to add another, as in {example}", "add_method"),
    ]
    return [
        *parts,
        Fold("Methods", methods),
        Fold("Folds, seed and more", [*more, Toggle("Scale the features", "scaled", order.scaled)]),
    ]


def _suits(state: StudyState, dataset: Dataset) -> bool:
    return state.experiment != "across" and (dataset.grades is not None) == (
        state.experiment == "grades"
    )


def _data_titles(state: StudyState, context: Context) -> dict[str, str]:
    titles = (
        {"bfi": QUESTIONNAIRE_TITLE}
        if state.experiment == "grades"
        else {name: each.title for name, each in SAMPLES.items()}
    )
    for kept in kept_results(context):
        if kept.order.experiment == state.experiment and kept.order.data.startswith(OWN_DATA):
            titles[kept.order.data] = f"Results only: {kept.evaluation.datasets[0]['name']}"
    if context.data and _suits(state, context.data.dataset):
        titles[OWN_DATA + context.data.id] = context.data.title
    return titles


def _draw_controls(order: Order, pool: int) -> list[Part]:
    why = "So many graded columns are drawn at random to be predicted. The others become features."
    most = min(pool, RANGES["drawn"][1])
    drawn = Number(f"Labels to draw, of {pool}", "drawn", order.drawn or most, 1, most, help=why)
    why = (
        f"With {FEWEST_CONCLUSIVE} or more, a test can tell whether the optimal search really wins."
    )
    return [drawn] if order.drawn == pool else [drawn, _number("Draws", "draws", order, why)]


def _number(label: str, field: str, order: Order, why: str = "") -> Number:
    return Number(label, field, getattr(order, field), *RANGES[field], help=why)
