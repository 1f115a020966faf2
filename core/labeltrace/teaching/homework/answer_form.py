"""A sheet's fields. They check the form of an answer, and know nothing of the right one. Marking
reads more forms than a pattern can hold, so a student may also save what a field does not know."""

from collections.abc import Sequence
from html import escape
from itertools import combinations, permutations
from typing import NamedTuple

from labeltrace.display.assets import script_tags
from labeltrace.teaching.homework.construction import FORKS
from labeltrace.teaching.homework.key import Sheet
from labeltrace.teaching.homework.plain_words import plain_words

FORM_STYLE = """
fieldset { min-width: 0; margin: 0.3em 0 0; padding: 0; border: 0 } legend { padding: 0 }
label { display: inline-block; margin: 0.1em 1em 0.1em 0 }
input { width: 3.4em; font: 11pt monospace } input:read-only { border-color: transparent }
label:only-of-type, label:only-of-type input { box-sizing: border-box; width: 100% }
input[aria-invalid=true] { outline: 2px solid #b04000 }
fieldset p { min-height: 1.3em; margin: 0; color: #b04000 }
button { padding: 0.4em 1em; font: inherit }
@media print { label, fieldset p, .saving { display: none } }
"""
SAVING = (
    '<div class="saving"><p>Fill in the fields above, and hand in the file that this button '
    "saves. They check how an answer is written, not whether it is right.</p>"
    "<button>Save my answers</button> <output></output> "
    '<button name="anyway" hidden>Save them as they are</button>'
    "<p>Or write that file yourself:</p></div>"
)
_NO_REPEAT = r"(?!.*\b([01]+)\b.*\b\1\b)"
_BETWEEN = r"([ ,;→⇒>]|-{1,3}>|=>| then | and )+"
_TO = r" ?(-|to|\.\.) ?"
_PROBABILITY = r"0|1(\.0+)?|0?\.\d+|0,\d+|(100|\d?\d(\.\d+)?) ?%|\d+ ?/ ?[1-9]\d*"


class Field(NamedTuple):
    pattern: str
    """For both Python and a browser."""
    advice: str
    prefix: str = ""
    fixed: str = ""


def fields_of(sheet: Sheet) -> list[list[Field]]:
    """Return each question's fields. Its answer is their prefixes and values, joined by commas."""
    questions: list[list[Field]] = []
    if sheet.orders:
        n_labels = sheet.orders.table.n_labels
        node = f"[01]{{1,{n_labels}}}"
        advice = (
            f"Write nodes of up to {n_labels} digits, each once, with commas between: 1, 10, 101"
        )
        nodes = rf"([Rr]oot{_BETWEEN})?{node}(({_BETWEEN}| ?[\-\/\|] ?){node})*"
        pattern = rf"{_NO_REPEAT}({nodes}\.?|\[{nodes}\]|\({nodes}\))"
        questions += [[Field(pattern, advice)] for _ in sheet.orders.methods]
    if sheet.intervals:
        labels, grades = sheet.intervals.table.labels, sheet.intervals.table.grades
        grade = f"({'|'.join(grades)})"
        runs = [grades[first : last + 1] for first, last in combinations(range(len(grades)), 2)]
        listed = "|".join(", ?".join(run) for run in runs)
        spans = "|".join(f"{a}{_TO}{b}" for a, b in permutations(grades, 2))
        wide = rf"{spans}|{listed}|\{{({listed})\}}"
        step = f"({'|'.join([*labels, *map(str.lower, labels)])}) ?[:=]? ?({wide})"
        advice = "Write a label and its new interval for each step: B 2-3, A 4-5"
        questions.append([Field(f"{step}({_BETWEEN}{step})*", advice)])
        advice = f"Write a grade, or the first and the last, from {grades[0]} to {grades[-1]}: 2-3"
        pattern = rf"{grade}({_TO}{grade})?|{wide}|\[{grade}(, ?{grade})?\]"
        questions.append([Field(pattern, advice, f"{label} ") for label in labels])
    if build := sheet.construction:
        advice = "Write a probability from 0 to 1: 0.35"
        fixed = {fork: f"{build.example[fork]:g}" for fork in build.given}
        questions.append(
            [Field(_PROBABILITY, advice, f"{f or 'root'}=", fixed.get(f, "")) for f in FORKS]
        )
    return questions


def questions_with_fields(sheet: Sheet, questions: Sequence[str]) -> list[str]:
    """Return each question, given as HTML, with its fields under it."""
    return [
        f"<fieldset><legend>{question}</legend>"
        f'{"".join(_input(each, number) for each in fields)}<p aria-live="polite"></p></fieldset>'
        for number, (question, fields) in enumerate(
            zip(questions, fields_of(sheet), strict=True), start=1
        )
    ]


def answer_form(sheet: Sheet, content: str) -> str:
    """Return the HTML that holds a sheet's fields, and `SAVING`, as a form."""
    file_name = escape(f"{file_stem(sheet)}.txt")
    return (
        f'<form novalidate data-sheet="{escape(sheet.code)}" data-file="{file_name}">{content}'
        f"</form>{script_tags('hosts/answer_form.js')}"
    )


def file_stem(sheet: Sheet) -> str:
    """Return the name and the code, which keeps namesakes apart and "con" legal on Windows."""
    return "-".join([*plain_words(sheet.name)[:40].split(), sheet.code])


def _input(field: Field, number: int) -> str:
    attributes = {
        "aria-label": f"Q{number} {field.prefix}".rstrip(" ="),
        "pattern": field.pattern,
        "title": field.advice,
        "data-prefix": field.prefix,
        "value": field.fixed,
    }
    written = " ".join(f'{name}="{escape(value)}"' for name, value in attributes.items())
    readonly = " readonly" if field.fixed else ""
    return f'<label>{escape(field.prefix)}<input {written} spellcheck="false"{readonly}></label>'
