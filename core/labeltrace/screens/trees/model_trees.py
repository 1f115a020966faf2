"""The source "A language model": the choice of a model, and the wait until it is ready."""

from labeltrace.base.errors import InputError
from labeltrace.scenarios import language_models
from labeltrace.scenarios.language_models import MAX_SECONDS, Offer, offer_of
from labeltrace.scenarios.tree_scenario import TreeScenario
from labeltrace.scenarios.words import MAX_WORDS, Words
from labeltrace.screens.common.action import Action
from labeltrace.screens.common.controls import Button, Note, Part, Progress, Select, Slider, Text
from labeltrace.screens.common.screen import Context
from labeltrace.screens.common.view import View
from labeltrace.screens.trees.presets import preset
from labeltrace.screens.trees.state import TreeState

SOURCE, TITLE = "language_model", "A language model"
ACTIONS = ("language_model", "prepare_model")
LONG_WAIT = f"Each search stops after {MAX_SECONDS} seconds, proved or not."
_LESSON = "A real model writes on from your prompt. Which search finds its most probable answer?"


def choices(context: Context) -> dict[str, Offer]:
    """Return the models to choose from. Only this machine's user has more than the server's."""
    return language_models.offers(chosen_only=not context.is_private)


def chosen(state: TreeState, context: Context) -> TreeState:
    left, offered = state.model_words, choices(context)
    name = left.model if left and left.model in offered else next(iter(offered), "")
    return _shown(state.searching(preset("went").methods, state.searches), name or "", context)


def act(state: TreeState, action: Action, context: Context) -> TreeState:
    if action.name == "language_model":
        return _shown(state, action.read(str), context)
    _check_choice(name := state.scenario.language_model or "", context, downloads=True)
    language_models.prepare(name)
    return state


def choice_controls(name: str, context: Context) -> list[Part]:
    titles = {each: offer.title for each, offer in choices(context).items()}
    if len(titles) < 2 or name not in titles:
        return [Note(f"Model: {offer_of(name).title}", "caption")]
    return [Select("Model", "language_model", name, titles)]


def prompt_controls(words: Words) -> list[Part]:
    why = f"Each token makes a proof dearer. A search stops, unproved, after {MAX_SECONDS} seconds."
    return [
        Text("Prompt", "prompt", words.prompt),
        Slider("Most tokens to write", "max_length", words.max_length, 1, MAX_WORDS, help=why),
    ]


def waiting_view(name: str, context: Context) -> View | None:
    """Return what to show in place of the trees; None once the model is ready."""
    offer, status = offer_of(name), language_models.status_of(name)
    title, size = offer.title, f"{offer.megabytes} MB"
    match status.stage:
        case "ready":
            return None
        case "loading":
            parts: list[Part] = [Note(f"Loading {title}, then searching…", "strong")]
        case "downloading":
            done = round(status.share * offer.megabytes)
            parts = [Progress(status.share, f"Downloading {title}: {done} of {size}")]
        case _ if not (context.is_private and offer.megabytes):
            advice = "Whoever starts the app can download it, with --model."
            parts = [Note(status.fault or f"{title} is not on the server. {advice}", "alert")]
        case _:
            parts = [
                Note(f"{title} is not on this computer yet", "heading"),
                Note("It comes from huggingface.co, once. After that it works with no network."),
                *([Note(status.fault, "alert")] if status.fault else []),
                Button(f"Download {title} ({size})", "prepare_model", look="primary"),
            ]
    return View(main=parts, waiting=status.stage in ("loading", "downloading"), long_wait=LONG_WAIT)


def _shown(state: TreeState, name: str, context: Context) -> TreeState:
    _check_choice(name, context, downloads=False)
    offer = offer_of(name)
    words = Words(model=name, prompt=offer.prompt, max_length=offer.max_length)
    last = state.scenario.words if state.scenario.language_model else state.model_words
    if last and last.model == name:
        words = last
    elif last and last.prompt not in (each.prompt for each in choices(context).values()):
        words = words.but(prompt=last.prompt)  # the user's own, for another model
    return state.showing(TreeScenario(words=words, title=offer.title, lesson=_LESSON))


def _check_choice(name: str, context: Context, *, downloads: bool) -> None:
    if name not in choices(context) or (downloads and not context.is_private):
        raise InputError("Only whoever starts the app can choose a model here, with --model.")
