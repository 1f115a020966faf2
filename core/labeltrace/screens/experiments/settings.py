"""The settings of an experiment, and the study that they describe."""

from dataclasses import replace

from labeltrace.base.errors import InputError
from labeltrace.chains.searching import methods as tree_methods
from labeltrace.data.columns.dataset import Dataset
from labeltrace.experiments.classifier import classifier_from
from labeltrace.experiments.pairs.studies import pair_study
from labeltrace.experiments.significance import FEWEST_CONCLUSIVE
from labeltrace.experiments.studies.chain_study import ChainStudy, NoiseStudy, SearchesStudy
from labeltrace.experiments.studies.grade_study import GRADE_METHODS, GradeStudy
from labeltrace.experiments.studies.protocol import USUAL_FOLDS, Protocol
from labeltrace.experiments.trained_samples import sample_data, short_names
from labeltrace.grades.searching import methods as grade_methods
from labeltrace.scenarios.samples import SAMPLES
from labeltrace.screens.common.screen import Context
from labeltrace.screens.experiments.state import (
    MOST_METHODS,
    OWN_DATA,
    RunConfig,
    StudyState,
    one_of,
    saved_results,
)
from labeltrace.screens.intervals.trained_rows import QUESTIONNAIRE_TITLE

TREE_STUDIES = {kind.kind: kind for kind in (ChainStudy, SearchesStudy, NoiseStudy)}
USUAL_METHODS = {name: kind.usual_methods for name, kind in TREE_STUDIES.items()}
USUAL_METHODS["grades"] = GRADE_METHODS
_USUALLY_DRAWN = 10
_LOST = OWN_DATA + "lost"
_USUAL_PAIR = ("greedy", "exact")


def with_method(state: StudyState, typed: str, context: Context) -> StudyState:
    if not (method := "".join(typed.split()).lower()):
        return state
    if state.experiment == "pair":
        return with_side(state, "second", method, context)
    if message := _method_error(method, state.experiment):
        raise InputError(message)
    methods = tuple(dict.fromkeys([*(config_of(state, context).methods or ()), method]))
    if len(methods) > MOST_METHODS:
        raise InputError(f"An experiment has up to {MOST_METHODS} methods.")
    return state.but(methods=methods)


def with_side(state: StudyState, side: str, method: str, context: Context) -> StudyState:
    """Set one search of a pair. Choosing the one that the other side has swaps the two."""
    config = config_of(state, context)
    if message := _method_error(method, family_of(config, context)):
        raise InputError(message)
    first, second = config.methods or _USUAL_PAIR
    if side == "first":
        return state.but(methods=(method, first if method == second else second))
    return state.but(methods=(second if method == first else first, method))


def config_of(state: StudyState, context: Context) -> RunConfig:
    """Return the settings with every default filled in, so that equal experiments compare equal."""
    own = OWN_DATA + context.data.id if context.data else _LOST
    titles = data_titles(state, context)
    protocol = state.protocol if state.model == "logistic" else "quick"  # no other is tuned
    config = RunConfig(
        experiment=state.experiment,
        data=one_of(state.data if state.data in titles else own, titles),
        model=state.model,
        protocol=protocol,
        folds=state.folds or USUAL_FOLDS[protocol],
        seed=state.seed,
        scaled=state.scaled,
    )
    family = family_of(config, context)
    is_pair = state.experiment == "pair"
    config = config.but(methods=_methods_of(state, family))
    if family != "grades":
        return config.but(max_nodes=state.max_nodes, orders=state.orders if is_pair else 0)
    if (dataset := dataset_of(config, context)) is None:
        return config.but(drawn=state.drawn, draws=state.draws)
    pool = len(dataset.label_names)
    drawn = min(state.drawn or _USUALLY_DRAWN, pool)
    draws = state.draws or (FEWEST_CONCLUSIVE if protocol == "paper" else 1)
    return config.but(drawn=drawn, draws=draws if drawn < pool and not is_pair else 1)


def example_for(config: RunConfig, context: Context) -> RunConfig | None:
    """Return the usual settings of this experiment, if it is set to the sample that it opens on."""
    usual = StudyState(experiment=config.experiment)
    first_sample = next(iter(data_titles(usual, context)))
    return config_of(usual.but(data=first_sample), context) if config.data == first_sample else None


def dataset_of(config: RunConfig, context: Context) -> Dataset | None:
    """Return the experiment's data set, or None for a user's data that is no longer loaded."""
    if config.data.startswith(OWN_DATA):
        own = context.data
        return own.dataset if own and config.data == OWN_DATA + own.id else None
    return replace(sample_data(config.data), label_names=tuple(short_names(config.data)))


def study_of(config: RunConfig, context: Context) -> ChainStudy | GradeStudy:
    if not config.methods:
        raise InputError("Choose at least one method.")
    if (data := dataset_of(config, context)) is None:
        raise InputError("This data is no longer loaded. Load it again on Your data.")
    protocol = Protocol.named(
        config.protocol,
        config.folds,
        seed=config.seed,
        scaled=config.scaled,
        classifier=classifier_from(config.model),
    )
    if config.experiment == "pair":
        return pair_study(
            data, protocol, config.methods, config.max_nodes, config.orders, config.drawn
        )
    if config.experiment == "grades":
        return GradeStudy(
            data, protocol, config.methods, drawn=config.drawn, draws=config.draws or 1
        )
    return TREE_STUDIES[config.experiment](
        data, protocol, config.methods, max_nodes=config.max_nodes
    )


def family_of(config: RunConfig, context: Context) -> str:
    """Return the kind of study. A pair is of "chains" or of "grades", as its data is."""
    if config.experiment != "pair":
        return config.experiment
    if dataset := dataset_of(config, context):
        return "chains" if dataset.grades is None else "grades"
    same_data = (saved for saved in saved_results(context) if saved.order.data == config.data)
    return "grades" if any(saved.evaluation.study == "grades" for saved in same_data) else "chains"


def _methods_of(state: StudyState, family: str) -> tuple[str, ...]:
    if state.experiment != "pair":
        if state.methods is not None:
            return state.methods
        if family == "grades":
            return GRADE_METHODS
        return TREE_STUDIES[family].methods_for(is_linear=state.model == "logistic")
    chosen = state.methods or ()
    if len(chosen) != 2 or chosen[0] == chosen[1]:
        return _USUAL_PAIR
    return _USUAL_PAIR if any(_method_error(method, family) for method in chosen) else chosen


def _method_error(method: str, family: str) -> str:
    """Return why this is no method of the family, or "" if it is one."""
    if method in USUAL_METHODS[family]:
        return ""
    try:
        if family != "grades":
            tree_methods.parse_method(method)
        elif method.partition(":")[0] != "budget" and not grade_methods.coverage_in(method):
            grade_methods.parse_method(method, 1, 1)  # a budget's range is checked by the study
    except InputError as error:
        return str(error)
    return ""


def suits(state: StudyState, dataset: Dataset) -> bool:
    if state.experiment in ("pair", "across"):
        return state.experiment == "pair"
    return (dataset.grades is not None) == (state.experiment == "grades")


def data_titles(state: StudyState, context: Context) -> dict[str, str]:
    titles: dict[str, str] = {}
    if state.experiment != "grades":
        titles |= {name: each.title for name, each in SAMPLES.items()}
    if state.experiment in ("grades", "pair"):
        titles["bfi"] = QUESTIONNAIRE_TITLE
    for saved in saved_results(context):
        if saved.order.experiment == state.experiment and saved.order.data.startswith(OWN_DATA):
            titles[saved.order.data] = f"Results only: {saved.evaluation.datasets[0]['name']}"
    if context.data and suits(state, context.data.dataset):
        titles[OWN_DATA + context.data.id] = context.data.title
    elif state.data.startswith(OWN_DATA) or (context.lost_data and not state.data):
        titles.setdefault(state.data or _LOST, "Your data (not loaded)")  # and no sample instead
    return titles
