"""Which columns are likely to be the labels. Only ever a proposal."""

import re
from collections.abc import Sequence
from itertools import groupby

import numpy as np

from labeltrace.data import limits
from labeltrace.data.columns.labels import are_tick_boxes
from labeltrace.data.columns.places import places_of
from labeltrace.data.columns.word_features import is_prose
from labeltrace.data.formats.cells import written_list
from labeltrace.data.formats.data_table import DataTable
from labeltrace.data.formats.scale_words import common_scale, is_no_answer, known_order
from labeltrace.data.formats.tag_lists import reuse_of_tags
from labeltrace.data.formats.words import folded, truth_of

_MOST_GRADES = 11
_FEATURE_KINDS = ("number", "yes/no", "category")
_BACKGROUND = re.compile(
    r"((what is )?your )?(gender|sex|male|female|age( group)?|faculty|department|year( of study)?"
    r"|semester|education|country|region|geschlecht|alter|sexo|género|edad|sexe|âge)\??"
)
_YES_NO, _NUMBERED, _WORDS = "yes/no", "numbered answers", "words"


def proposed_labels(table: DataTable) -> list[str]:
    """Return the declared labels, else tags, a survey's questions or a run of like columns."""
    if table.declared_labels:
        return list(table.declared_labels)
    shapes = [_shape(table, place) for place in range(len(table.columns))]
    for at in range(1, len(shapes) - 1):  # a box that nobody ticked
        if table.columns[at].kind == "empty" and shapes[at - 1] == shapes[at + 1] == _YES_NO:
            shapes[at] = _YES_NO
    questions = _questions(table, shapes)
    tags = [at for at, column in enumerate(table.columns) if column.kind == "tags"]
    tags.sort(key=lambda at: not is_prose(table.columns[at]))  # sentences are the last resort
    if tags and len(questions) < 2:
        return [table.columns[tags[-1]].name]
    run = _likeliest_run(table, shapes)
    best = questions if len(questions) >= len(run) or len(questions) > 2 else run
    best = best or [at for at in range(len(shapes)) if _could_be_spaced_tags(table, at)][-1:]
    features = {at for at, column in enumerate(table.columns) if column.kind in _FEATURE_KINDS}
    features |= {at for at, column in enumerate(table.columns) if is_prose(column)}
    if features <= set(best):  # something must be left to predict from
        best = best[max(len(best) // 2, 1) :]
    return [table.columns[place].name for place in best[-limits.LABELS :]]


def proposed_text(table: DataTable, labels: Sequence[int]) -> list[str]:
    """Return the columns of sentences, or any free text if there is no other feature."""
    others = [column for at, column in enumerate(table.columns) if at not in labels]
    has_features = any(column.kind in _FEATURE_KINDS for column in others)
    return [c.name for c in others if is_prose(c) or (c.kind == "text" and not has_features)]


def proposal_text(table: DataTable, names: Sequence[str] | None = None) -> str:
    """Return the proposed labels, or these columns, as a user would type them."""
    places = sorted(places_of(table, proposed_labels(table) if names is None else names))
    parts = []
    for _, run in groupby(enumerate(places), lambda pair: pair[1] - pair[0]):
        own = [table.columns[place].name for _, place in run]
        parts += [f"{own[0]}..{own[-1]}"] if len(own) > 3 and ".." not in own[0] else own
    return written_list(parts)


def _shape(table: DataTable, place: int) -> str:
    """Return the kind of label that a column could be, or ""."""
    column = table.columns[place]
    if _BACKGROUND.fullmatch(folded(column.name)):
        return ""
    if column.kind == "yes/no" or are_tick_boxes(table, [place]):
        return _YES_NO
    if column.kind == "number":
        seen = np.unique(table.values(place)[:1_000])
        seen = seen[~np.isnan(seen)]
        return "grades" if len(seen) <= _MOST_GRADES and (seen == np.round(seen)).all() else ""
    answers = _answers(table, place)
    if not 1 < len(answers) <= _MOST_GRADES:
        return ""
    if all(truth_of(word) is not None for word in answers):
        return _YES_NO
    if all(word.isdigit() for word in answers):
        return "grades"
    return _NUMBERED if known_order(answers) and not common_scale(answers) else _WORDS


def _could_be_spaced_tags(table: DataTable, place: int) -> bool:
    column = table.columns[place]
    is_likely = column.kind == "category" or folded(column.name) in ("tags", "labels")
    return is_likely and reuse_of_tags(column.words[:500], " ") >= 2


def _answers(table: DataTable, place: int) -> list[str]:
    column = table.columns[place]
    words = column.words[:50] if column.kind in ("category", "mixed") else ()
    return [folded(word) for word in words if not is_no_answer(word)]


def _questions(table: DataTable, shapes: list[str]) -> list[int]:
    """Return the largest group of columns whose words belong to one scale."""
    groups = [[at for at, shape in enumerate(shapes) if shape == _NUMBERED]]
    scales: list[tuple[set[str], list[int]]] = []
    for place in [at for at, shape in enumerate(shapes) if shape == _WORDS][: limits.LABELS]:
        own = set(_answers(table, place))
        for words, places in scales:
            if common_scale([*own, *words]) or 2 * len(own & words) > len(own | words):
                words |= own
                places.append(place)
                break
        else:
            scales.append((own, [place]))
    groups += [places for words, places in scales if len(places) > 1 or common_scale([*words])]
    return max(reversed(groups), key=len)


def _likeliest_run(table: DataTable, shapes: list[str]) -> list[int]:
    groups = groupby(range(len(shapes)), shapes.__getitem__)
    runs = [list(run) for shape, run in groups if shape in (_YES_NO, "grades")]

    def rank(run: list[int]) -> tuple[bool, ...]:
        return len(run) > 1, shapes[run[0]] == _YES_NO, run[-1] == len(shapes) - 1, run[0] == 0

    best = max(reversed(runs), key=rank, default=[])
    # Where the features are yes/no too, a change of name may mark the labels.
    by_stem = groupby(best, lambda at: re.sub(r"\d+$", "", table.columns[at].name))
    stems = [list(run) for _, run in by_stem]
    return stems[-1] if len(stems) == 2 and min(map(len, stems)) > 1 else best
