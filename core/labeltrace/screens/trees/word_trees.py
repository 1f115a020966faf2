"""Trees of words: a typed one, an n-gram model of pasted text, and those of real models."""

from pydantic import BaseModel

from labeltrace.base.errors import InputError
from labeltrace.chains.searching.methods import parse_method
from labeltrace.chains.trees.outline import read_outline
from labeltrace.display.trees.names import names_of
from labeltrace.scenarios.recorded_words import recording
from labeltrace.scenarios.tree_scenario import TreeScenario
from labeltrace.scenarios.words import (
    LONGEST_CORPUS,
    LONGEST_OUTLINE,
    MAX_CONTEXT,
    MAX_WORDS,
    Words,
)
from labeltrace.screens.common.action import Action
from labeltrace.screens.common.controls import Fold, Note, Part, Slider, Text
from labeltrace.screens.common.screen import NEW
from labeltrace.screens.trees import model_trees
from labeltrace.screens.trees.state import TreeState, is_method

TYPED_TITLE, PASTED_TITLE = "Your own tree of words", "A model of your text"
LESSON = "Each path is a sentence. Which searches find the most probable one?"
ACTIONS = (
    *("edge", "outline", "corpus", "context", "prompt", "max_length"),
    *("temperature", "top_k", "top_p", "penalty"),
)
_MOST_TOP_K = 20
_ROOM_TO_REFUSE = 4
"""A field cuts pasted text short in silence, so it takes more than is allowed."""


class _Edge(BaseModel):
    prefix: str
    value: str
    text: str


def is_editable(scenario: TreeScenario) -> bool:
    """Return whether a click edits an edge. A reshaped edge is not the one that was typed."""
    words = scenario.words
    return bool(words and words.outline and not words.is_reshaped)


def act(state: TreeState, action: Action) -> TreeState:
    if (words := state.scenario.words) is None:
        raise InputError("This is not a tree of words.")
    match action.name:
        case "edge":
            return _edited(state, words.but(outline=_with_edge(words, action.read(_Edge))))
        case "outline":
            return _edited(state, words.but(outline=_typed(action, LONGEST_OUTLINE)))
        case "corpus":
            return _edited(state, _with_corpus(words, _typed(action, LONGEST_CORPUS)))
        case "prompt":
            return _showing(state, words.but(prompt=action.read(str)))
        case "context" | "max_length" as name:
            return _showing(state, words.but(**{name: action.read(int)}))
        case "top_k":
            return _showing(state, words.but(top_k=action.read(int) or None))
        case "penalty":
            return _with_penalty(state, action)
        case name:
            return _showing(state, words.but(**{name: action.read(float)}))


def controls(words: Words, searches: tuple[str, ...]) -> list[Part]:
    shape, penalties = _shape_sliders(words), _penalty_sliders(searches)
    decoding = Fold("Temperature, top-k, penalty" if shape else "Length penalty", shape + penalties)
    if words.recording:
        credit = Note(recording(words.recording).credit, "caption")
        return [credit, decoding] if decoding.parts else [credit]
    if words.model:
        return [*model_trees.prompt_controls(words), decoding]
    if words.outline is not None:
        label = "A word and its probability on each line, under the word before"
        most = _ROOM_TO_REFUSE * LONGEST_OUTLINE
        return [Fold("Edit the words", [Text(label, "outline", words.outline, most, 14)]), decoding]
    most = _ROOM_TO_REFUSE * LONGEST_CORPUS
    why = "The model counts what follows this many words in the text."
    return [
        Text("Paste a text", "corpus", words.corpus or "", most, lines=3),
        Text("Start of the sentence", "prompt", words.prompt),
        Fold(
            "The model",
            [
                Slider(
                    "Words it looks back at", "context", words.context, 1, MAX_CONTEXT, help=why
                ),
                Slider("Most words to write", "max_length", words.max_length, 1, MAX_WORDS),
            ],
        ),
        decoding,
    ]


def own(state: TreeState, words: Words, work: str, title: str) -> TreeState:
    return state.showing(TreeScenario(words=words, title=title, lesson=LESSON), work=work)


def _shape_sliders(words: Words) -> list[Part]:
    most = recording(words.recording).full_top_k if words.recording else _MOST_TOP_K
    if most is None:
        return []
    sharpens = "Below 1 the likely words get likelier; above 1 the edges even out."
    keeps_k = "Keeps only this many of the likeliest words at each fork."
    keeps_p = "Keeps the fewest likeliest words whose probabilities add up to this."
    return [
        Slider("Temperature", "temperature", words.temperature, 0.1, 3, 0.1, help=sharpens),
        Slider("Top-k (0 for none)", "top_k", words.top_k or 0, 0, most, help=keeps_k),
        Slider("Top-p", "top_p", words.top_p, 0.05, 1, 0.05, help=keeps_p),
    ]


def _penalty_sliders(searches: tuple[str, ...]) -> list[Part]:
    why = "Above 0, a longer answer may win although it is less probable."
    methods = {at: parse_method(text) for at, text in enumerate(searches) if is_method(text)}
    return [
        Slider(
            f"Length penalty, beam of {beam.setting}",
            "penalty",
            beam.length_penalty,
            0,
            2,
            0.1,
            item=at,
            help=why,
        )
        for at, beam in methods.items()
        if beam.name == "beam"
    ]


def _with_penalty(state: TreeState, action: Action) -> TreeState:
    searches, at = list(state.searches), action.item
    if at not in range(len(searches)) or (beam := parse_method(searches[int(at)])).name != "beam":
        return state
    searches[int(at)] = str(parse_method(f"beam:{beam.setting}:penalty={action.read(float):g}"))
    return state.searching(tuple(searches), state.own_searches)


def _typed(action: Action, most: int) -> str:
    text = action.read(str)
    if len(text) > most:
        raise InputError(f"The text has {len(text):,} characters, and the limit is {most:,}.")
    return text


def _with_edge(words: Words, edge: _Edge) -> str:
    outline, names = read_outline(words.outline or ""), names_of(words.tree)
    for prefix, row in outline.rows.items():
        for word in row:
            if (names.code(prefix), names.code((word,))) == (edge.prefix, edge.value):
                return outline.with_edge((*prefix, word), edge.text).text()
    raise InputError("The tree no longer has this edge.")


def _with_corpus(words: Words, corpus: str) -> Words:
    """Return the model of another text. It keeps the prompt if that text can go on from it."""
    pasted = words.but(corpus=corpus)
    try:
        _ = pasted.tree
    except InputError:
        return pasted.but(prompt="")
    return pasted


def _showing(state: TreeState, words: Words) -> TreeState:
    _ = words.tree  # which refuses what cannot be read
    return state.but(scenario=state.scenario.but(words=words, own_search=None, lit=()))


def _edited(state: TreeState, words: Words) -> TreeState:
    """Return the state with the user's own words, which go into My work."""
    if words == state.scenario.words:
        return state
    title = TYPED_TITLE if words.outline else PASTED_TITLE
    kept = state.scenario.title if state.work else title
    return _showing(own(state, words, state.work or NEW, kept), words)
