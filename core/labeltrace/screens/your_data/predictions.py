"""Predictions as CSV, for a held-out third of the rows or for another file."""

from labeltrace.base.errors import InputError
from labeltrace.base.spreadsheet import csv_bytes
from labeltrace.data import limits
from labeltrace.display.datasets import understood_line
from labeltrace.experiments.predicting.new_rows import OWN_OPTIONS, read_new_rows
from labeltrace.experiments.predicting.tables import held_out_predictions, new_predictions
from labeltrace.experiments.predicting.training import Recipe
from labeltrace.grades.searching.promise import USUAL_COVERAGE
from labeltrace.screens.common.controls import Button, Files, Fold, Note, Part, Row, Toggle
from labeltrace.screens.common.memory import TabMemory, UploadedFile
from labeltrace.screens.common.own_data import OwnData
from labeltrace.screens.your_data import loading, reading
from labeltrace.screens.your_data.state import DataState


def with_new_rows(state: DataState, files: list[UploadedFile], memory: TabMemory) -> DataState:
    if files[:1] != [state.new_rows]:
        state = state.with_options(**{f"new_{option}": None for option in OWN_OPTIONS})
    if not files:
        return state.but(new_rows=None)
    loading.sheets_in(files[:1], memory)  # refuses what is no table
    return state.but(new_rows=files[0], uploads=[*state.uploads, files[0].id])


def fold(state: DataState, data: OwnData) -> Fold:
    label = "For a held-out third of the rows, or for a file of new rows with the same columns"
    parts: list[Part] = [Files(label, "new_rows", limits.FILE_MB)]
    if data.dataset.grades is not None:
        label = f"Intervals that are {USUAL_COVERAGE:.0%} sure, in place of the best F"
        parts.append(Toggle(label, "promises_coverage", state.promises_coverage))
    try:
        if file := state.new_rows:
            remove = Button("Remove them", "new_rows", [])
            parts.append(Row([Note(f"New rows: {file.name}", "strong"), remove]))
            parts.append(
                Row(reading.file_controls(state, loading.sheets_in([file], data.memory), "new_"))
            )
            parts.append(Note(_describe_new_rows(state, file, data), name="new-rows"))
    except InputError as error:
        return Fold("Predictions as CSV", [*parts, *reading.refusal_parts(error)])
    if done := data.memory.find(_key("predictions", state, data)):
        parts.append(Button("Save predictions.csv", "save", look="primary"))
        parts += [Note(remark, name="prediction-note") for remark in done[1]]
    else:
        parts.append(Button("Train and predict", "predict", look="primary"))
    return Fold("Predictions as CSV", parts)


def _key(name: str, state: DataState, data: OwnData) -> str:
    return repr([name, data.id, state.new_rows, state.options, state.promises_coverage])


def _describe_new_rows(state: DataState, file: UploadedFile, data: OwnData) -> str:
    """Return how the new rows were read, or raise the reader's question before any training."""

    def read() -> str:
        known, files = loading.table_of(state, data.memory), [loading.content_of(file, data.memory)]
        return understood_line(read_new_rows(files, data.dataset, known, state.options).table)

    return loading.cached_or_refused(data.memory, _key("new rows", state, data), read)


def predicted(state: DataState, memory: TabMemory) -> tuple[bytes, list[str]]:
    """Return the CSV file, and remarks on it."""
    data = loading.data_of(state, memory)

    def predict() -> tuple[bytes, list[str]]:
        dataset, table = data.dataset, loading.table_of(state, memory)
        recipe = Recipe(
            coverage=USUAL_COVERAGE if state.promises_coverage and dataset.grades else None
        )
        if state.new_rows:
            file = loading.content_of(state.new_rows, memory)
            rows, remarks = new_predictions(dataset, table, state.options, file, recipe)
        else:
            rows, remarks = held_out_predictions(dataset, table, recipe)
        return csv_bytes(rows), remarks

    return memory.cached(_key("predictions", state, data), predict)
