"""Trees from real data: a held-out row, under a chain trained on the other rows."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Generic, TypeVar

from labeltrace.base.errors import InputError, quote
from labeltrace.experiments.held_out_rows import HeldOutRows, Winner
from labeltrace.experiments.models import MODELS, Model
from labeltrace.experiments.trained_samples import (
    held_out_data,
    pretrained_in_use,
    short_names,
    trained,
)
from labeltrace.scenarios.samples import SAMPLES, training_of
from labeltrace.scenarios.tree_scenario import (
    MAX_NOISE_PERCENT,
    ChainRow,
    SampleRow,
    TreeScenario,
)
from labeltrace.screens.common.action import Action
from labeltrace.screens.common.controls import (
    Button,
    Note,
    Number,
    Part,
    Picks,
    Row,
    Select,
    Slider,
    Toggle,
)
from labeltrace.screens.common.screen import Context
from labeltrace.screens.trees import pretrained_rows
from labeltrace.screens.trees.state import TreeState

DRAWING = "drawing"
ACTIONS = (
    "row",
    "find",
    "model",
    "first_labels",
    "shuffle",
    "noise_percent",
    "top_half",
    "pretrained",
    "alone",
    "drawn",
    "find_row",
    "sentence",
)
_FINDERS: dict[Winner, str] = {
    "exact": "Exact is right",
    "greedy": "Greedy is right",
    "neither": "Neither is",
}

R = TypeVar("R", bound=ChainRow)


class TrainedRows(ABC, Generic[R]):
    """The held-out rows of a sample or of the user's data, with their controls."""

    names: list[str]
    noun: str
    models: Mapping[Model, str] = MODELS

    def __init__(self, chosen: R) -> None:
        self.chosen = chosen

    @abstractmethod
    def held_out(self, chosen: R) -> HeldOutRows: ...

    @abstractmethod
    def shown(self, state: TreeState, chosen: R) -> TreeState: ...

    @abstractmethod
    def remarks(self) -> list[Part]: ...

    def at_first_greedy_miss(self, state: TreeState) -> TreeState:
        """Show the first row on which greedy misses and the exact answer is the true one."""
        row = next(iter(self.held_out(self.chosen).disagreements("exact")), 0)
        return self.shown(state, self.chosen.but(row=row + 1))

    def act(self, state: TreeState, action: Action, context: Context) -> TreeState:
        chosen = self.chosen
        match action.name:
            case "row":
                count = len(self.held_out(chosen).rows)
                chosen = chosen.but(row=action.whole_number(f"The {self.noun}", 1, count))
            case "find":
                chosen = chosen.but(row=self._find_row(action.read(str)) + 1)
            case "shuffle":
                chosen = chosen.but(first_labels=context.rng.permutation(self.names).tolist())
            case field if field in type(chosen).model_fields:
                chosen = chosen.but(**{field: action.value})
        if unknown := [label for label in chosen.first_labels if label not in self.names]:
            raise InputError(f"There is no label {quote(unknown[0])}.")
        return self.shown(state, chosen)

    def controls(self) -> list[Part]:
        chosen, held_out = self.chosen, self.held_out(self.chosen)
        count = len(held_out.rows)
        return [
            *(Note(warning, "warning", "model-warning") for warning in held_out.warnings),
            Number(f"Held-out {self.noun} (1 to {count})", "row", chosen.row, 1, count),
            *self.remarks(),
        ]

    def alone_toggle(self) -> Toggle:
        return Toggle("Show each label alone, with no chain", "alone", self.chosen.alone)

    def advanced_controls(self) -> list[Part]:
        held_out = self.held_out(self.chosen)
        finders = [
            Button(
                title, "find", winner, enabled=bool(held_out.disagreements(winner)), repeats=True
            )
            for winner, title in _FINDERS.items()
        ]
        finders += [
            Button("Hardest row", "find", "hardest"),
            Button("Losses differ", "find", "losses"),
        ]
        return [
            Note(
                "Find a row. In the first three, greedy misses the most probable answer.", "caption"
            ),
            Row(finders),
            *self.training_controls(),
        ]

    def training_controls(self) -> list[Part]:
        chosen = self.chosen
        order = "The labels that you pick go first; the others follow as in the data."
        noise = "The share of the training labels that are flipped."
        names = {name: name for name in self.names}
        return [
            Select("Model", "model", chosen.model, self.models),
            Picks(
                "Label order",
                "first_labels",
                chosen.first_labels,
                names,
                "As in the data",
                help=order,
            ),
            Button("Shuffle", "shuffle"),
            Slider(
                "Label noise",
                "noise_percent",
                chosen.noise_percent,
                0,
                MAX_NOISE_PERCENT,
                unit="%",
                help=noise,
            ),
        ]

    def _find_row(self, wanted: Any) -> int:
        """Return the index of the next row of the wanted kind, wrapping round at the end."""
        held_out, row = self.held_out(self.chosen), self.chosen.row - 1
        if wanted == "hardest":
            return held_out.hardest_row()
        if wanted in _FINDERS:
            rows = held_out.disagreements(wanted) or [row]
            return next((later for later in rows if later > row), rows[0])
        if (found := held_out.row_where_losses_differ(row)) is None:
            raise InputError(
                "The three losses want no more than two answers on the rows that were tried."
            )
        return found


class SampleRows(TrainedRows[SampleRow]):
    def __init__(self, chosen: SampleRow) -> None:
        super().__init__(chosen)
        self.names, self.noun = short_names(chosen.name), SAMPLES[chosen.name].row.lower()

    def held_out(self, chosen: SampleRow) -> HeldOutRows:
        return trained(training_of(chosen))

    def shown(self, state: TreeState, chosen: SampleRow) -> TreeState:
        samples = state.samples | {source_of(chosen): chosen}
        return state.showing(TreeScenario(sample=chosen), samples=samples)

    def controls(self) -> list[Part]:
        return super().controls() if self.chosen.drawn is None else []

    def advanced_controls(self) -> list[Part]:
        if self.chosen.name != "digits":
            return super().advanced_controls()
        half = Toggle("Show the model only the top half", "top_half", self.chosen.top_half)
        if self.chosen.drawn is None:
            return [*super().advanced_controls(), half]
        return [*self.training_controls(), half]

    def act(self, state: TreeState, action: Action, context: Context) -> TreeState:
        if action.name == "pretrained" and (pretrained := pretrained_in_use()):
            return self.shown(state, pretrained_rows.chosen(self.chosen, action, pretrained))
        return super().act(state, action, context)

    def training_controls(self) -> list[Part]:
        if pretrained := pretrained_in_use():
            return pretrained_rows.controls(self.chosen, pretrained)
        return super().training_controls()

    def remarks(self) -> list[Part]:
        return [Note(held_out_data(self.chosen.name).credit, "caption")]


def source_of(row: SampleRow) -> str:
    return row.name if row.drawn is None else DRAWING
