"""Trees from the user's data: one of its rows, or a sentence that they type."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from labeltrace.base.errors import InputError, quote
from labeltrace.base.phrases import first_few
from labeltrace.experiments.feature_terms import FeatureTerms, terms_in_data
from labeltrace.experiments.held_out_rows import HeldOutRows
from labeltrace.experiments.models import MODELS
from labeltrace.scenarios.fields import LONGEST_PARAGRAPH
from labeltrace.scenarios.own_rows import MOST_WRITTEN_OUT_LABELS, row_scenario
from labeltrace.scenarios.tree_scenario import MAX_LOGISTIC_LABELS
from labeltrace.screens.common.action import Action
from labeltrace.screens.common.controls import Note, Part, Text
from labeltrace.screens.common.own_data import OwnData, joined
from labeltrace.screens.common.screen import Context
from labeltrace.screens.trees.state import DataRow, TreeState
from labeltrace.screens.trees.trained_rows import SampleRows, TrainedRows

if TYPE_CHECKING:
    from labeltrace.data.columns.dataset import Dataset
    from labeltrace.data.columns.word_features import WordFeatures

_SENTENCE_TITLE = "Your sentence"


class DataRows(TrainedRows[DataRow]):
    noun = "example"

    def __init__(self, chosen: DataRow, data: OwnData) -> None:
        super().__init__(chosen)
        commonest = np.argsort(-data.dataset.Y.sum(axis=0), kind="stable")[:MAX_LOGISTIC_LABELS]
        self._data, self._columns = data, np.sort(commonest)
        self.names = [data.dataset.label_names[column] for column in self._columns]
        if len(self.names) > MOST_WRITTEN_OUT_LABELS:
            self.models = {"logistic": MODELS["logistic"]}

    def held_out(self, chosen: DataRow) -> HeldOutRows:
        def train() -> HeldOutRows:
            from labeltrace.experiments.held_out import HeldOut  # scikit-learn is slow to import

            data, names = self._data.for_third(chosen.third), self.names
            order = list(map(names.index, dict.fromkeys([*chosen.first_labels, *names])))
            labels, noise = data.Y[:, self._columns], chosen.noise_percent / 100
            return HeldOut(
                data.X,
                labels,
                names,
                order,
                noise,
                chosen.model,
                with_alone=chosen.alone,
                third=chosen.third,
            )

        if chosen.model not in self.models:
            raise InputError(f"Over {MOST_WRITTEN_OUT_LABELS} labels need the logistic model.")
        return self._data.cached(("chain", chosen.but(row=1, sentence="")), train)

    def act(self, state: TreeState, action: Action, context: Context) -> TreeState:
        if action.name in ("row", "find", "find_row"):
            self.chosen = self.chosen.but(sentence="")
        if action.name == "find_row":
            return self.shown(state, self.chosen.but(**self._data.row_asked_for(action)))
        return super().act(state, action, context)

    def shown(self, state: TreeState, chosen: DataRow) -> TreeState:
        held_out, features = self.held_out(chosen), self._features(chosen)
        row = chosen.row - 1
        tree, place = held_out.tree_for(features), held_out.rows[row]
        if self._is_typed(chosen):
            scenario = row_scenario(tree, None, _SENTENCE_TITLE)
        else:
            scenario = row_scenario(tree, held_out.truth(row), self._data.title_of_row(place))
        if chosen.alone:
            scenario = scenario.but(alone=held_out.alone(features)[0].round(8).tolist())
        return state.showing(scenario, data_row=chosen)

    def text(self) -> str:
        """Return the example's own words. No scenario holds them until the user agrees."""
        return joined(self._texts(self.chosen).values())

    def feature_terms(self) -> tuple[FeatureTerms, ...]:
        held_out, features = self.held_out(self.chosen), self._features(self.chosen)
        if not held_out.linear:
            return ()
        return terms_in_data(held_out.linear, held_out.features, features, self._data.dataset)

    def controls(self) -> list[Part]:
        return [*self._sentence_controls(), *super().controls()]

    def remarks(self) -> list[Part]:
        chosen = self.chosen
        finder, which = self._data.row_finder(self._place(chosen), chosen.third)
        parts = [finder] if self._is_typed(chosen) else [finder, which]
        if len(self.names) < len(self._data.dataset.label_names):
            parts.append(
                Note(f"This page uses the {MAX_LOGISTIC_LABELS} commonest labels.", "caption")
            )
        return parts

    def _sentence_controls(self) -> list[Part]:
        chosen, data = self.chosen, self._data.for_third(self.chosen.third)
        if not data._words:
            return []
        box = Text(
            "Type a sentence", "sentence", chosen.sentence, LONGEST_PARAGRAPH, lines=2, live=True
        )
        remarks, typed = [], _typed_column(data)
        if unknown := typed.unknown_words(chosen.sentence):
            remarks.append(f"The model has never seen {first_few(unknown)}.")
        if self._is_typed(chosen) and len(data._words) > 1:
            remarks.append(f"Your sentence is read as the column {quote(typed.column)}.")
        if self._is_typed(chosen) and data._encoding and data._encoding.columns:
            number = data.row_number(self._place(chosen))
            remarks.append(f"The features that are no text are those of row {number}.")
        return [box, Note(" ".join(remarks), "caption", "sentence-note")] if remarks else [box]

    def _is_typed(self, chosen: DataRow) -> bool:
        return bool(chosen.sentence.strip() and self._data.dataset.texts)

    def _place(self, chosen: DataRow) -> int:
        return int(self.held_out(chosen).rows[chosen.row - 1])

    def _texts(self, chosen: DataRow) -> dict[str, str]:
        data, place = self._data.dataset, self._place(chosen)
        texts = {name: cells[place] for name, cells in (data.texts or {}).items()}
        if not self._is_typed(chosen):
            return texts
        return dict.fromkeys(texts, "") | {_typed_column(data).column: chosen.sentence}

    def _features(self, chosen: DataRow) -> Any:
        features = self.held_out(chosen).features[[chosen.row - 1]]
        if not self._is_typed(chosen):
            return features
        texts = {name: [cell] for name, cell in self._texts(chosen).items()}
        return self._data.for_third(chosen.third).features_of(texts, features)


def _typed_column(data: Dataset) -> WordFeatures:
    """Return the text column with the most words, which a typed sentence replaces."""
    return max(data._words, key=lambda text: text.counts.nnz)


def rows_behind(state: TreeState, context: Context) -> TrainedRows[Any] | None:
    if state.scenario.sample:
        return SampleRows(state.scenario.sample)
    if state.data_row and context.data and state.data_row.data == context.data.id:
        return DataRows(state.data_row, context.data)
    return None


def text_behind(state: TreeState, context: Context) -> str:
    """Return the text of the example that is shown. A typed sentence outlasts the data."""
    rows = rows_behind(state, context)
    if isinstance(rows, DataRows):
        return rows.text()
    if state.data_row:
        return state.data_row.sentence.strip()
    return context.data.replayed(state.scenario).text if context.data else ""


def terms_behind(state: TreeState, context: Context) -> tuple[FeatureTerms, ...]:
    rows = rows_behind(state, context)
    if isinstance(rows, DataRows):
        return rows.feature_terms()
    return context.data.replayed(state.scenario).terms if context.data else ()
