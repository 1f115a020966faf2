"""Posteriors from real data: a held-out row, under models trained on the other rows."""

from collections.abc import Sequence

from labeltrace.base.errors import InputError, quote
from labeltrace.data.samples.personality import ANSWERS, QUESTIONS
from labeltrace.display.intervals.catalogue import look_of
from labeltrace.display.intervals.interval_words import amount
from labeltrace.experiments.held_out_rows import HeldOutPosteriors
from labeltrace.experiments.trained_samples import (
    held_out_data,
    pretrained_in_use,
    trained_on_answers,
)
from labeltrace.scenarios.grade_scenario import GradeScenario, Person
from labeltrace.scenarios.scenario import MAX_BOARD_LABELS
from labeltrace.screens.common.action import Action
from labeltrace.screens.common.controls import Button, Note, Number, Part, Picks, Select
from labeltrace.screens.common.own_data import GONE, OwnData
from labeltrace.screens.common.screen import Context
from labeltrace.screens.intervals.state import BoardState, DataRow

QUESTIONNAIRE_TITLE = "Personality: real answers"
FIRST_PERSON = Person(
    questions=tuple(QUESTIONS[code] for code in ("A3", "C5", "E4", "N1")), person=1
)
ACTIONS = ("predicted", "model", "row", "find_row")

_FIRST_LABELS = 4
_MODELS = {"logistic": "Logistic", "ordinal": "Ordinal"}
_PERSON_LESSON = (
    "How well does each statement fit, from 1 (not at all) to 6 (very well)? Predicted from their "
    "other answers; ✓ is what they said."
)
_ROW_LESSON = (
    "Predicted from the row's features, by models that have not seen it; ✓ is its true grade."
)


def can_predict(person: Person) -> bool:
    pretrained = pretrained_in_use()
    return pretrained is None or person.questions == pretrained.questions


def person_scenario(person: Person) -> GradeScenario:
    if len(person.questions) > MAX_BOARD_LABELS:
        raise InputError(f"The page predicts up to {MAX_BOARD_LABELS} answers.")
    held_out = trained_on_answers(person.questions, person.ordinal)
    count = len(held_out.truth)
    if person.person > count:
        raise InputError(
            f"There are {count} held-out people, so there is no person {person.person}."
        )
    scenario = _row_scenario(held_out, person.person - 1, person.questions, ANSWERS)
    return scenario.but(title=f"Person {person.person}", lesson=_PERSON_LESSON, sample=person)


def showing_person(state: BoardState, person: Person) -> BoardState:
    shown = state.showing(person_scenario(person), person=person)
    return _scored(shown, trained_on_answers(person.questions, person.ordinal), person.person - 1)


def showing_row(state: BoardState, chosen: DataRow, data: OwnData) -> BoardState:
    chosen = chosen.but(labels=chosen.labels or data.dataset.label_names[:_FIRST_LABELS])
    held_out, row = _trained_on(data, chosen), chosen.row - 1
    scenario = _row_scenario(held_out, row, chosen.labels, data.dataset.grades or ())
    title = data.title_of_row(held_out.rows[row])
    shown = state.showing(scenario.but(title=title, lesson=_ROW_LESSON), data_row=chosen)
    return _scored(shown, held_out, row)


def with_trial(state: BoardState, context: Context) -> BoardState:
    """Score the searches on all held-out rows at the present β and budget, if there is a model."""
    person, chosen = state.scenario.sample, state.data_row
    if person and can_predict(person) and state.scenario.table.labels == person.questions:
        return _scored(
            state, trained_on_answers(person.questions, person.ordinal), person.person - 1
        )
    if chosen and (data := data_behind(state, context)):
        return _scored(state, _trained_on(data, chosen), chosen.row - 1)
    return state


def _scored(state: BoardState, held_out: HeldOutPosteriors, row: int) -> BoardState:
    earlier = state.scenario.trial
    scenario = state.scenario.tried_on(held_out.posteriors, held_out.truth, row)
    if earlier and scenario.trial:
        scenario = scenario.but(trial=scenario.trial.but(edited=earlier.edited))
    return state.but(scenario=scenario)


def data_behind(state: BoardState, context: Context) -> OwnData | None:
    data = context.data
    return data if data and state.data_row and state.data_row.data == data.id else None


def text_behind(state: BoardState, context: Context) -> str:
    data, chosen = data_behind(state, context), state.data_row
    if data and chosen:
        return data.text_of_row(_trained_on(data, chosen).rows[chosen.row - 1])
    return context.data.replayed(state.scenario).text if context.data else ""


def act(state: BoardState, action: Action, context: Context) -> BoardState:
    if person := state.scenario.sample:
        if action.name == "predicted":
            person = person.but(questions=tuple(action.read(list[str])) or FIRST_PERSON.questions)
        elif action.name == "model":
            person = person.but(ordinal=action.value == "ordinal")
        else:
            count = len(trained_on_answers(person.questions, person.ordinal).truth)
            person = person.but(person=action.whole_number("The person", 1, count))
        return showing_person(state, person)
    data, chosen = data_behind(state, context), state.data_row
    if not data or not chosen:
        raise InputError(GONE)
    if action.name == "predicted":
        chosen = chosen.but(labels=tuple(action.read(list[str])[:MAX_BOARD_LABELS]))
    elif action.name == "model":
        chosen = chosen.but(ordinal=action.value == "ordinal")
    elif action.name == "find_row":
        chosen = chosen.but(**data.row_asked_for(action))
    else:
        count = len(_trained_on(data, chosen).truth)
        chosen = chosen.but(row=action.whole_number("The example", 1, count))
    return showing_row(state, chosen, data)


def controls(state: BoardState, context: Context) -> list[Part]:
    if person := state.scenario.sample:
        return [*_person_controls(person), Note(held_out_data("bfi").credit, "caption")]
    data, chosen = data_behind(state, context), state.data_row
    if data and chosen:
        held_out = _trained_on(data, chosen)
        return [
            _label_box("Labels to show", chosen.labels, data.dataset.label_names),
            *data.row_finder(held_out.rows[chosen.row - 1], chosen.third),
            *_row_controls("example", chosen.row, held_out, ordinal=chosen.ordinal),
        ]
    return [Note(GONE, "caption")] if state.data_row else []


def _person_controls(person: Person) -> list[Part]:
    elsewhere = Note(
        "Predicting other answers needs training, which is in the full app.", "caption"
    )
    if not can_predict(person):
        return [elsewhere, Button("Predict the usual four answers", "predicted", [])]
    held_out = trained_on_answers(person.questions, person.ordinal)
    rows = _row_controls("person", person.person, held_out, ordinal=person.ordinal)
    if pretrained_in_use():
        return [*rows, elsewhere]
    return [_label_box("Answers to predict", person.questions, list(QUESTIONS.values())), *rows]


def _label_box(label: str, chosen: Sequence[str], names: Sequence[str]) -> Picks:
    return Picks(label, "predicted", chosen, {name: name for name in names}, most=MAX_BOARD_LABELS)


def _row_controls(noun: str, row: int, held_out: HeldOutPosteriors, *, ordinal: bool) -> list[Part]:
    count = len(held_out.truth)
    scores = [f"{look_of(method).title} {amount(f)}" for method, f in held_out.mean_f1.items()]
    return [
        Select("Model", "model", "ordinal" if ordinal else "logistic", _MODELS),
        Number(f"Held-out {noun} (1 to {count})", "row", row, 1, count),
        Note(f"True F₁ over all {count}: {', '.join(scores)}.", "caption"),
        *(Note(warning, "warning", "model-warning") for warning in held_out.warnings),
    ]


def _trained_on(data: OwnData, chosen: DataRow) -> HeldOutPosteriors:
    dataset = data.dataset
    if unknown := [label for label in chosen.labels if label not in dataset.label_names]:
        raise InputError(f"There is no label {quote(unknown[0])}.")

    def train() -> HeldOutPosteriors:
        from labeltrace.experiments.held_out_grades import HeldOutGrades  # it loads scikit-learn

        grades = dataset.Y[:, list(map(dataset.label_names.index, chosen.labels))]
        features, scale = data.for_third(chosen.third).X, dataset.grades or ()
        return HeldOutGrades(
            features, grades, chosen.labels, scale, ordinal=chosen.ordinal, third=chosen.third
        )

    return data.cached(("grades", chosen.but(row=1)), train)


def _row_scenario(
    held_out: HeldOutPosteriors, row: int, labels: tuple[str, ...], scale: Sequence[object]
) -> GradeScenario:
    grades = tuple(map(str, scale))
    truth = tuple(grades[position] for position in held_out.truth[row].tolist())
    return GradeScenario(
        labels=labels, grades=grades, posteriors=held_out.posteriors[row].tolist(), truth=truth
    )
