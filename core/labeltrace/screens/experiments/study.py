"""One experiment: its button, its progress and its result.

Until the user has results, it shows an example: the usual settings on the first sample.
The host runs that once for all users, and it is not put into My work.
"""

from contextlib import suppress

from labeltrace.base.errors import InputError
from labeltrace.display.pairs.sentences import titles
from labeltrace.display.pairs.tables import pair_latex
from labeltrace.display.studies.report import evaluation_latex
from labeltrace.display.studies.tables import results_csv
from labeltrace.experiments.models import MODELS
from labeltrace.experiments.pairs.counting import pair_of
from labeltrace.experiments.studies.chain_outcome import ChainOutcome
from labeltrace.experiments.studies.outcome import RowLocation
from labeltrace.scenarios.scenario import Scenario
from labeltrace.screens.common.action import Action
from labeltrace.screens.common.controls import Button, Note, Part, Progress, Row
from labeltrace.screens.common.screen import Context, Download
from labeltrace.screens.common.view import View
from labeltrace.screens.common.work import ItemDraft
from labeltrace.screens.experiments import pair_results, results, rows, settings, sidebar
from labeltrace.screens.experiments.runs import Runs, RunStatus
from labeltrace.screens.experiments.state import (
    EXPERIMENTS,
    OWN_DATA,
    SCREEN,
    Result,
    RunConfig,
    StudyState,
    saved_results,
)
from labeltrace.sharing.picture_files import FORMS
from labeltrace.sharing.searches_result import chart_file

_UNDER_WAY = "tab/experiment-under-way"
"""The browser keeps the settings, so that a run is taken up again after a reload or a restart."""
_QUESTIONS = {
    "chains": (
        "Does a better search predict better, and what does it cost?",
        "One tree is an anecdote. Here every search answers every row of a data set, under a chain "
        "that was trained on the other rows.",
    ),
    "searches": (
        "Which search should I use?",
        "A search errs when it misses the most probable answer, and pays in calls of the model. "
        "Here the beam widens and the cut-off falls, beside the searches that never miss.",
    ),
    "pair": (
        "Is one search better than another on this data, or only lucky?",
        "Both answer every row, under models that were trained on the other rows. You see where "
        "their answers part, and can watch any row.",
    ),
    "noise": (
        "What happens to an exact search when the labels get noisy?",
        "Flipping labels at random pushes probabilities toward one half, so more branches look "
        "promising. A heuristic that looks further ahead should then earn its cost.",
    ),
    "grades": (
        "Do better intervals hold the true grade more often?",
        "Here every interval search answers every row of a data set, from posteriors that were "
        "trained on the other rows.",
    ),
}


def act(state: StudyState, action: Action, context: Context, runs: Runs) -> StudyState:
    config = settings.config_of(state, context)
    shown = _own_result(config, context) or _example_result(config, context, runs)
    match action.name:
        case "run":
            config = shown.order if shown and action.value == "shown" else config
            runs.start(config, settings.study_of(config, context))
            context.storage[_UNDER_WAY] = config.model_dump_json()
            return state.but(data=config.data)
        case "poll" if _UNDER_WAY in context.storage:
            _poll(context, runs)
        case "poll" if not shown and (example := _awaited_example(config, context, runs)):
            if runs.status(example) is None:
                with suppress(InputError):  # the server is full, and the next poll asks again
                    runs.start(example, settings.study_of(example, context))
        case "cancel":
            runs.cancel()
            context.storage.pop(_UNDER_WAY, None)
        case "save" | "open_row" if shown and shown.pair:
            _act_on_pair(shown, action, context, runs)
        case "save" if shown:
            content = results_csv(shown.evaluation)
            context.downloads.append(Download(_file_name(shown, "csv"), content))
        case "save_latex" if shown:
            evaluation, pair = shown.evaluation, shown.pair
            latex = pair_latex(pair, evaluation) if pair else evaluation_latex(evaluation)
            context.downloads.append(Download(_file_name(shown, "tex"), latex.encode()))
        case "save_chart" if shown and state.experiment == "searches" and action.value in FORMS:
            content = chart_file(shown.evaluation, action.value, state.width_cm)
            context.downloads.append(Download(_file_name(shown, action.value), content))
        case "replay" if shown and (outcome := runs.outcome_of(shown.order)):
            _open(*rows.replay(outcome, state, action.read(int)), outcome, shown.order, context)
    return state


def _file_name(result: Result, ending: str) -> str:
    config = result.order
    training = config.protocol if config.model == "logistic" else config.model
    return f"{config.experiment}-{training}.{ending}"


def _act_on_pair(shown: Result, action: Action, context: Context, runs: Runs) -> None:
    if (outcome := runs.outcome_of(shown.order)) is None:
        raise InputError("The trained models are no longer kept. Train them again.")
    if action.name == "save":
        context.downloads.append(pair_results.rows_file(outcome))
    elif typed := action.read(str).strip():
        _open(*pair_results.replay(outcome, typed), outcome, shown.order, context)


def _open(
    scenario: Scenario,
    location: RowLocation,
    outcome: rows.Outcome,
    config: RunConfig,
    context: Context,
) -> None:
    context.opening = scenario
    if context.data and config.data == OWN_DATA + context.data.id:
        terms = outcome.feature_terms(location) if isinstance(outcome, ChainOutcome) else ()
        context.data.note_replay(scenario, outcome.place_in_data(location), terms)


def view(state: StudyState, context: Context, runs: Runs) -> View:
    config = settings.config_of(state, context)
    own = _own_result(config, context)
    is_waiting = _UNDER_WAY in context.storage
    shown = own if own or is_waiting else _example_result(config, context, runs)
    question, answer = _QUESTIONS[config.experiment]
    main: list[Part] = [] if own else [Note(question, "heading")]
    if not shown:
        main.append(Note(answer))
    run = Button("Run the experiment", "run", look="primary")
    if is_waiting:
        under_way = RunConfig.model_validate_json(context.storage[_UNDER_WAY])
        progress = _progress(runs.status(under_way), "You can visit other pages meanwhile.")
        main.append(Row([progress, Button("Cancel", "cancel")]))
    elif settings.dataset_of(config, context) is None:
        gone = "This data is not loaded. To train on it, load it again on Your data."
        main.append(Note(gone, "" if shown else "alert"))
    elif not shown:
        main.append(Row([run]))
        if example := _awaited_example(config, context, runs):
            main.append(_progress(runs.status(example), "An example is on its way."))
            is_waiting = True
    elif shown.order != config:
        main.append(Row([run, Note("The settings have changed since the results below.")]))
    elif not own:
        main.append(Row([run, Note("Below is an example. Run it to keep it, or change it first.")]))
    parts, charts = results.parts_of(shown, state, runs) if shown else ([], {})
    return View(sidebar.controls(state, config, context), None, main + parts, charts, is_waiting)


def _example_result(config: RunConfig, context: Context, runs: Runs) -> Result | None:
    example = settings.example_for(config, context)
    outcome = runs.outcome_of(example) if example else None
    return _result_of(example, outcome) if example and outcome else None


def _awaited_example(config: RunConfig, context: Context, runs: Runs) -> RunConfig | None:
    """Return the example's settings, unless its run is over: one that failed is not tried again."""
    example = settings.example_for(config, context)
    status = runs.status(example) if example else None
    return None if status and status.is_over else example


def _result_of(config: RunConfig, outcome: rows.Outcome) -> Result:
    pair = pair_of(outcome) if config.experiment == "pair" else None
    return Result(order=config, evaluation=outcome.evaluation, pair=pair)


def _own_result(config: RunConfig, context: Context) -> Result | None:
    """Return the result for these settings, or else the latest of this experiment on this data."""
    similar = [
        saved
        for saved in saved_results(context)
        if (saved.order.experiment, saved.order.data) == (config.experiment, config.data)
    ]
    exact = [saved for saved in similar if saved.order == config]
    return next(iter(exact or similar), None)


def _poll(context: Context, runs: Runs) -> None:
    text = context.storage.pop(_UNDER_WAY)
    config = RunConfig.model_validate_json(text)
    status = runs.status(config)
    if status is None:  # after a reload or a restart
        runs.start(config, settings.study_of(config, context))
    if status is None or not status.is_over:
        context.storage[_UNDER_WAY] = text
    elif outcome := runs.outcome_of(config):
        _save_result(_result_of(config, outcome), context)
    else:
        raise InputError(status.fault or "The server had no room to keep it. Run it again.")


def _save_result(result: Result, context: Context) -> None:
    if all(saved.order != result.order for saved in saved_results(context)):
        data, title = result.evaluation.datasets[0]["name"], EXPERIMENTS[result.order.experiment]
        what = " and ".join(titles(result.pair)) if result.pair else title.lower()
        name = f"{data}, {what}"
        if result.order.model != "logistic":
            name += f", {MODELS[result.order.model].lower()}"
        context.work.add(SCREEN, ItemDraft(name, result.model_dump(mode="json")))


def _progress(status: RunStatus | None, remark: str) -> Progress:
    if status is None:
        return Progress(0, f"Starting… {remark}")
    done, steps = status.steps_done, status.steps
    if done is None:
        return Progress(0, f"Waiting for its turn… {remark}")
    text = f"Fitting and searching fold {min(done + 1, steps)} of {steps}."
    return Progress(done / steps, f"{text} {remark}")
