"""One experiment: its button, its progress and its result."""

from labeltrace.base.errors import InputError
from labeltrace.display.pairs.sentences import titles
from labeltrace.display.studies.tables import results_csv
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
from labeltrace.screens.experiments.runs import Runs
from labeltrace.screens.experiments.state import (
    EXPERIMENTS,
    OWN_DATA,
    SCREEN,
    Result,
    RunConfig,
    StudyState,
    saved_results,
)

_UNDER_WAY = "tab/experiment-under-way"
"""The browser keeps the settings, so that a run is taken up again after a reload or a restart."""
_QUESTIONS = {
    "chains": (
        "Does a better search predict better, and what does it cost?",
        "One tree is an anecdote. Here every search answers every row of a data set, under a chain "
        "that was trained on the other rows.",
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
    shown = _result_to_show(config, context)
    match action.name:
        case "run":
            config = shown.order if shown and action.value == "shown" else config
            runs.start(config, settings.study_of(config, context))
            context.storage[_UNDER_WAY] = config.model_dump_json()
            return state.but(data=config.data)
        case "poll" if _UNDER_WAY in context.storage:
            _poll(context, runs)
        case "cancel":
            runs.cancel()
            context.storage.pop(_UNDER_WAY, None)
        case "save" | "open_row" if shown and shown.pair:
            _act_on_pair(shown, action, context, runs)
        case "save" if shown:
            name = f"{shown.order.experiment}-{shown.order.protocol}.csv"
            context.downloads.append(Download(name, results_csv(shown.evaluation)))
        case "replay" if shown and (outcome := runs.outcome_of(shown.order)):
            _open(*rows.replay(outcome, state, action.read(int)), outcome, shown.order, context)
    return state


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
    shown = _result_to_show(config, context)
    is_running = _UNDER_WAY in context.storage
    question, answer = _QUESTIONS[config.experiment]
    main: list[Part] = [] if shown else [Note(question, "heading"), Note(answer)]
    if is_running:
        main.append(Row([_progress(context, runs), Button("Cancel", "cancel")]))
    elif settings.dataset_of(config, context) is None:
        gone = "This data is not loaded. To train on it, load it again on Your data."
        main.append(Note(gone, "" if shown else "alert"))
    elif not shown or shown.order != config:
        changed = [Note("The settings have changed since the results below.")] if shown else []
        main.append(Row([Button("Run the experiment", "run", look="primary"), *changed]))
    parts, charts = results.parts_of(shown, state, runs) if shown else ([], {})
    return View(sidebar.controls(state, config, context), None, main + parts, charts, is_running)


def _result_to_show(config: RunConfig, context: Context) -> Result | None:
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
        pair = pair_of(outcome) if config.experiment == "pair" else None
        _save_result(Result(order=config, evaluation=outcome.evaluation, pair=pair), context)
    else:
        raise InputError(status.fault or "The server had no room to keep it. Run it again.")


def _save_result(result: Result, context: Context) -> None:
    if all(saved.order != result.order for saved in saved_results(context)):
        data, title = result.evaluation.datasets[0]["name"], EXPERIMENTS[result.order.experiment]
        what = " and ".join(titles(result.pair)) if result.pair else title.lower()
        name = f"{data}, {what}"
        context.work.add(SCREEN, ItemDraft(name, result.model_dump(mode="json")))


def _progress(context: Context, runs: Runs) -> Progress:
    status = runs.status(RunConfig.model_validate_json(context.storage[_UNDER_WAY]))
    if status is None:
        return Progress(0, "Starting…")
    done, steps = status.steps_done, status.steps
    if done is None:
        return Progress(0, "Waiting for its turn…")
    text = f"Fitting and searching fold {min(done + 1, steps)} of {steps}."
    return Progress(done / steps, f"{text} You can visit other pages meanwhile.")
