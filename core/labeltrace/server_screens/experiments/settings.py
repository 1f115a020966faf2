"""The controls of an experiment, and the study that they describe."""

from dataclasses import replace

from labeltrace.base.errors import InputError
from labeltrace.chains.searching import methods as tree_methods
from labeltrace.data.columns.dataset import Dataset
from labeltrace.display.studies.study_words import look_in
from labeltrace.experiments.pairs.studies import pair_study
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
from labeltrace.grades.searching import methods as grade_methods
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
_USUAL_PAIR = ("greedy", "exact")


def with_method(state: StudyState, typed: str, context: Context) -> StudyState:
    if not (method := "".join(typed.split()).lower()):
        return state
    if state.experiment == "pair":
        return with_side(state, "second", method, context)
    if fault := _fault_of(method, state.experiment):
        raise InputError(fault)
    methods = tuple(dict.fromkeys([*(order_of(state, context).methods or ()), method]))
    if len(methods) > MOST_METHODS:
        raise InputError(f"An experiment has up to {MOST_METHODS} methods.")
    return state.but(methods=methods)


def with_side(state: StudyState, side: str, method: str, context: Context) -> StudyState:
    """Choosing what the other side has makes them change places."""
    order = order_of(state, context)
    if fault := _fault_of(method, _family_of(order, context)):
        raise InputError(fault)
    first, second = order.methods or _USUAL_PAIR
    if side == "first":
        return state.but(methods=(method, first if method == second else second))
    return state.but(methods=(second if method == first else first, method))


def order_of(state: StudyState, context: Context) -> Order:
    """With nothing left to "the usual", so that equal experiments have equal orders."""
    own = OWN_DATA + context.data.id if context.data else ""
    order = Order(
        experiment=state.experiment,
        data=one_of(state.data or own, _data_titles(state, context)),
        protocol=state.protocol,
        folds=state.folds or USUAL_FOLDS[state.protocol],
        seed=state.seed,
        scaled=state.scaled,
    )
    family, is_pair = _family_of(order, context), state.experiment == "pair"
    order = order.but(methods=_methods_of(state, family))
    if family != "grades":
        return order.but(max_nodes=state.max_nodes, orders=state.orders if is_pair else 0)
    if (dataset := dataset_of(order, context)) is None:
        return order.but(drawn=state.drawn, draws=state.draws)
    pool = len(dataset.label_names)
    drawn = min(state.drawn or _USUALLY_DRAWN, pool)
    draws = state.draws or (FEWEST_CONCLUSIVE if state.protocol == "paper" else 1)
    return order.but(drawn=drawn, draws=draws if drawn < pool and not is_pair else 1)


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
    if order.experiment == "pair":
        return pair_study(data, protocol, order.methods, order.max_nodes, order.orders, order.drawn)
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
    family, chosen = _family_of(order, context), order.methods or ()
    titles = {method: look_in(family, method).title for method in (*_METHODS[family], *chosen)}
    example = "budget:20 or coverage:0.9" if family == "grades" else "astar:4"
    if order.experiment == "pair":
        first, second = chosen
        parts += [
            Select("First search", "first", first, titles),
            Select("Second search", "second", second, titles),
        ]
        folds = [Fold("Another search", [Text(f"Type it, as in {example}", "add_method")])]
    else:
        methods = [
            Picks(
                "Chosen methods", "methods", chosen, titles, most=MOST_METHODS, look="unlabelled"
            ),
            Text(f"Type to add another, as in {example}", "add_method"),
        ]
        folds = [Fold("Methods", methods)]
    parts.append(Select("Protocol", "protocol", order.protocol, _PROTOCOLS))
    more: list[Part] = [_number("Folds", "folds", order), _number("Seed", "seed", order)]
    if family != "grades":
        more.append(_number("Most nodes for one row", "max_nodes", order))
    elif dataset := dataset_of(order, context):
        parts += _draw_controls(order, len(dataset.label_names))
    if order.experiment == "pair" and family == "chains":
        why = "The order of the labels in the chain can matter more than the search."
        parts.append(_number("Random label orders to try too", "orders", order, why))
    more.append(Toggle("Scale the features", "scaled", order.scaled))
    return [*parts, *folds, Fold("Folds, seed and more", more)]


def _family_of(order: Order, context: Context) -> str:
    """A pair is of tree searches or of interval searches, as its data is."""
    if order.experiment != "pair":
        return order.experiment
    if dataset := dataset_of(order, context):
        return "chains" if dataset.grades is None else "grades"
    akin = (kept for kept in kept_results(context) if kept.order.data == order.data)
    return "grades" if any(kept.evaluation.study == "grades" for kept in akin) else "chains"


def _methods_of(state: StudyState, family: str) -> tuple[str, ...]:
    if state.experiment != "pair":
        return _METHODS[family] if state.methods is None else state.methods
    chosen = state.methods or ()
    fits = len(set(chosen)) == len(chosen) == 2 and not any(_fault_of(m, family) for m in chosen)
    return chosen if fits else _USUAL_PAIR


def _fault_of(method: str, family: str) -> str:
    """Empty if there is such a method."""
    if method in _METHODS[family]:
        return ""
    try:
        if family != "grades":
            tree_methods.parse_method(method)
        elif method.partition(":")[0] != "budget" and not grade_methods.coverage_in(method):
            grade_methods.parse_method(method, 1, 1)  # a budget's range is checked by the study
    except InputError as error:
        return str(error)
    return ""


def _suits(state: StudyState, dataset: Dataset) -> bool:
    if state.experiment in ("pair", "across"):
        return state.experiment == "pair"
    return (dataset.grades is not None) == (state.experiment == "grades")


def _data_titles(state: StudyState, context: Context) -> dict[str, str]:
    titles: dict[str, str] = {}
    if state.experiment != "grades":
        titles |= {name: each.title for name, each in SAMPLES.items()}
    if state.experiment in ("grades", "pair"):
        titles["bfi"] = QUESTIONNAIRE_TITLE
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
    is_single = order.drawn == pool or order.experiment == "pair"
    return [drawn] if is_single else [drawn, _number("Draws", "draws", order, why)]


def _number(label: str, field: str, order: Order, why: str = "") -> Number:
    return Number(label, field, getattr(order, field), *RANGES[field], help=why)
