"""What each column is for: the user's choices, filled up with proposals, and their controls."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from labeltrace.base.errors import AmbiguousInputError, Answer, InputError, quote
from labeltrace.base.numbers import read_number
from labeltrace.data.columns.gaps import with_gaps, without_non_answers
from labeltrace.data.columns.labels import column_labels, given_answers
from labeltrace.data.columns.places import places_of
from labeltrace.data.columns.proposals import proposal_text, proposed_labels, proposed_text
from labeltrace.data.columns.roles import holds_lists, unfit_columns
from labeltrace.data.columns.scales import MOST_GRADES
from labeltrace.data.columns.word_features import is_wordy
from labeltrace.data.formats.cells import listed, written_list
from labeltrace.data.formats.data_table import DataTable
from labeltrace.data.formats.scale_words import known_order
from labeltrace.data.formats.tag_lists import TAG_SEPARATORS, WHOLE_CELL
from labeltrace.data.formats.words import folded
from labeltrace.screens.common.action import Action
from labeltrace.screens.common.controls import Note, Number, Part, Picks, Row, Select, Text, Toggle
from labeltrace.screens.your_data.state import Bins, DataState, GradeOrder

_MOST_LISTED_COLUMNS, _MOST_CHIPS, _LONGEST_LIST = 300, 24, 20_000
_TAG_MARKS = {"": "Work it out", **TAG_SEPARATORS, WHOLE_CELL: "nothing: a cell is one tag"}
_MEANINGS = {
    "plain": "Yes/no, or grades as numbers",
    "tags": "Tags, as in rock; happy",
    "grades": "Grades in an order that I give",
    "bins": "Ratings to cut into bins",
}


class UndecidedError(InputError):
    """Nothing is wrong, but the user has a choice still to make."""


class Plan(NamedTuple):
    """The user's choices as they now apply, and proposals for the rest."""

    options: dict[str, Any]
    cells: str
    """The sort of cells that the labels have, which is the key of their meaning."""
    meaning: str
    order: GradeOrder
    bins: Bins
    needs_order: bool
    """Whether the labels are words that may be grades, in an order that only the user knows."""

    def settled_options(self) -> dict[str, Any]:
        """Return the keyword arguments of `load_dataset`, unless a choice is still to be made."""
        if not self.options["labels"]:
            raise UndecidedError("Choose the labels: the columns to predict from the others.")
        if self.meaning == "tags":
            return self.options | {"tags": True}
        options, bins = self.options | {"tag_separator": None}, self.bins
        if self.meaning == "bins":
            return options | {"bins": (bins.low, bins.high, bins.count)}
        if self.meaning == "grades" and not self.order.grades:
            raise UndecidedError("Type the grades in their order.")
        if self.meaning == "grades" and not self.order.is_confirmed:
            raise UndecidedError("Check the order of the grades, and confirm it.")
        return options | {"grades": self.order.grades} if self.meaning == "grades" else options


def plan_for(state: DataState, table: DataTable) -> Plan:
    options: dict[str, Any] = {"ignore": [], "keep": [], "missing": []} | state.options
    labels = options["labels"] if "labels" in options else proposed_labels(table)
    places, missing = places_of(table, labels), options["missing"]
    text = options.get("text", proposed_text(table, places))
    text = _without(text, [*labels, *options["ignore"]])
    unfit = _without(unfit_columns(table), [*options["keep"], *text])
    options |= {"labels": labels, "text": text}
    options["ignore"] = _without([*unfit, *options["ignore"]], labels)
    with suppress(InputError):  # a wrong code is reported with the data set, under its control
        table = with_gaps(table, missing, places) if missing else table
    cells = _sort_of_cells(table, places)
    scale, is_unknown = _word_scale(table, places) if cells == "words" else ([], False)
    likely = "tags" if cells == "lists" else "grades" if scale else "plain"
    meaning, order, bins = state.meanings.get(cells, likely), state.order, state.bins
    needs_order = is_unknown and meaning == "plain"
    if meaning == "grades" or needs_order:
        order = _order_for(order, given_answers(table, places, missing), scale, missing)
    if meaning == "bins" and places and not set(labels) & set(bins.labels):
        seen = np.concatenate([table.values(place) for place in places])
        seen = seen[np.isfinite(seen)] if np.isfinite(seen).any() else np.array([0, 1])
        bins = Bins(low=np.floor(seen.min()), high=np.ceil(seen.max()), count=bins.count)
    return Plan(options, cells, meaning, order, bins, needs_order)


def _without(names: Sequence[str], others: Sequence[str]) -> list[str]:
    unwanted = set(others)
    return [name for name in dict.fromkeys(names) if name not in unwanted]


def _sort_of_cells(table: DataTable, places: list[int]) -> str:
    kinds = {table.columns[place].kind for place in places}
    if any(holds_lists(table.columns[place]) for place in places):
        return "lists"
    if kinds & {"category", "mixed", "text"}:
        return "words"
    return "numbers" if "number" in kinds else "yes/no"


def _word_scale(table: DataTable, places: list[int]) -> tuple[list[str], bool]:
    """Return the words as the reader would order them, and whether it asks for their order. Any
    other question comes first."""
    try:
        grades = column_labels(without_non_answers(table, places, ()), places, None, None).grades
    except InputError as error:
        return [], isinstance(error, AmbiguousInputError) and error.option == "tags"
    return list(grades) if grades and isinstance(grades[0], str) else [], False


def _order_for(
    given: GradeOrder, answers: list[str], scale: list[str], missing: list[str]
) -> GradeOrder:
    """Keep the given order while the labels share an answer with it. New answers come last, and
    need confirming."""
    known = set(map(folded, [*given.grades, *given.answers]))
    new = [answer for answer in answers if folded(answer) not in known]
    if len(new) == len(answers):
        return GradeOrder(grades=tuple(scale or known_order(answers) or ()), answers=tuple(answers))
    grades = (*_without(given.grades, missing), *new) if given.grades else ()
    is_confirmed = given.is_confirmed and not new
    return GradeOrder(grades=grades, answers=tuple(answers), is_confirmed=is_confirmed)


def controls(plan: Plan, table: DataTable) -> list[Part]:
    options, bins = plan.options, plan.bins

    def box(label: str, option: str) -> Part:
        if len(table.columns) > _MOST_LISTED_COLUMNS or len(options[option]) > _MOST_CHIPS:
            typed = proposal_text(table, options[option])
            return Text(f"{label} (a..b means from a to b)", option, typed, _LONGEST_LIST)
        names = {column.name: column.name for column in table.columns}
        return Picks(label, option, options[option], names, "None")

    boxes, labels = [box("Labels: the columns to predict", "labels")], set(options["labels"])
    others = (column for column in table.columns if column.name not in labels)
    if options["text"] or any(column.kind == "text" or is_wordy(column) for column in others):
        boxes.append(box("Text: columns whose words are features", "text"))
    boxes.append(box("Columns that are not features", "ignore"))
    details: list[Part] = [Select("The labels hold", "meaning", plan.meaning, _MEANINGS)]
    if plan.meaning == "tags":
        mark = options.get("tag_separator", "")
        marks = _TAG_MARKS | {mark: _TAG_MARKS.get(mark, mark)}
        details.append(Select("Tags are separated by", "tag_separator", mark, marks))
    if plan.meaning == "bins":
        details += [
            Text("Lowest possible rating", "low", f"{bins.low:.15g}"),
            Text("Highest possible rating", "high", f"{bins.high:.15g}"),
            Number("Bins", "count", bins.count, 2, MOST_GRADES),
        ]
    codes, example = written_list(options["missing"]), "99, or age=99"
    details.append(Text("Codes for “missing”", "missing", codes, _LONGEST_LIST, 1, example))
    parts: list[Part] = [Row(boxes), Row(details)]
    if plan.meaning == "grades":
        parts += order_controls(plan.order)
    return parts


def order_controls(order: GradeOrder, *, is_asked: bool = False) -> list[Part]:
    """Return the field for the grades. It starts empty where their order is not known."""
    typed = "" if is_asked else written_list(order.grades)
    field = Text("The grades, lowest first", "grades", typed, _LONGEST_LIST)
    if typed:
        return [field, Toggle("This order is right", "is_confirmed", order.is_confirmed)]
    words = written_list(sorted(order.answers, key=folded))
    return [field, Note(f"Put these in order, with commas between: {words}", "caption")]


def act(state: DataState, action: Action, plan: Plan, table: DataTable) -> DataState:
    match action.name:
        case "labels":
            return state.with_options(labels=_names_in(action, table))
        case "text":
            text = _names_in(action, table)
            ignore = _without(state.options.get("ignore", []), text)
            return state.with_options(text=text, ignore=ignore)
        case "ignore":
            unused = _names_in(action, table)
            unfit = sorted(set(plan.options["ignore"]) & set(unfit_columns(table)))
            by_default = _without(unfit, state.options.get("ignore", []))
            keep = _without([*plan.options["keep"], *unfit], unused)
            return state.with_options(ignore=_without(unused, by_default), keep=keep)
        case "missing":
            return state.with_options(missing=listed(action.read(str)))
        case "tag_separator":
            return state.with_options(tag_separator=action.read(str) or None)
        case "meaning" if action.read(str) in _MEANINGS:
            return _with_meaning(state, plan, action.value)
        case "grades" | "is_confirmed":
            value = listed(action.read(str)) if action.name == "grades" else action.read(bool)
            order = plan.order.but(**{action.name: value})
            return _with_meaning(state, plan, "grades").but(order=order)
        case "count":
            return state.but(bins=state.bins.but(count=action.whole_number("It", 2, MOST_GRADES)))
        case "low" | "high":
            if (number := read_number(action.read(str))) is None:
                raise InputError(f"{quote(action.value)} is not a number.")
            bins = plan.bins.but(**{action.name: number}, labels=plan.options["labels"])
            return state.but(bins=bins)
    return state


def answered(state: DataState, answer: Answer, plan: Plan) -> DataState:
    """Return the state with an answer to a question about the labels or the text."""
    if answer.option == "text":
        return state.with_options(text=[*plan.options["text"], *answer.value])
    if answer.option == "grades":  # the user confirms an order of words
        grades = tuple(each if isinstance(each, str) else f"{each:.15g}" for each in answer.value)
        order = GradeOrder(grades=grades, is_confirmed=plan.cells == "numbers")
        return _with_meaning(state, plan, "grades").but(order=order)
    if answer.option == "bins":
        low, high, count = answer.value
        bins = Bins(low=low, high=high, count=count, labels=plan.options["labels"])
        return _with_meaning(state, plan, "bins").but(bins=bins)
    separator = answer.value if answer.option == "tag_separator" else None
    return _with_meaning(state, plan, "tags").with_options(tag_separator=separator)


def _with_meaning(state: DataState, plan: Plan, meaning: str) -> DataState:
    return state.but(meanings=state.meanings | {plan.cells: meaning})


def _names_in(action: Action, table: DataTable) -> list[str]:
    """Return the columns that were picked or typed, under the table's own names."""
    given = listed(action.value) if isinstance(action.value, str) else action.read(list[str])
    return [table.columns[place].name for place in places_of(table, given)]
