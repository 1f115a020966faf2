"""Worksheets and their key as pages to print."""

from collections.abc import Sequence
from html import escape

from labeltrace.chains.searching.run import search
from labeltrace.chains.trees.node import spell
from labeltrace.display.pictures.parts import Options
from labeltrace.display.table import Table, to_html
from labeltrace.display.trees.numbers import show
from labeltrace.grades.posteriors.grade_table import GradeTable
from labeltrace.scenarios.tree_scenario import TreeScenario
from labeltrace.sharing.pictures import picture_of
from labeltrace.teaching.homework.answer_form import (
    FORM_STYLE,
    SAVING,
    answer_form,
    file_stem,
    questions_with_fields,
)
from labeltrace.teaching.homework.construction import Construction
from labeltrace.teaching.homework.key import Key, Sheet
from labeltrace.teaching.homework.order_question import NodeOrder
from labeltrace.teaching.homework.question import Question
from labeltrace.teaching.interval_searches import TAUGHT_INTERVAL_SEARCHES
from labeltrace.teaching.tree_searches import COUNTING, TIES, method_name, rule_of

_STYLE = """
@page { margin: 14mm }
body { max-width: 185mm; margin: 1.5em auto; font: 10.5pt/1.3 Arial, sans-serif; color: #000;
  background: #fff; overflow-wrap: anywhere }
@media print { body { margin: 0 auto } }
article + article { break-before: page; margin-top: 3em }
section, tr, pre, svg { break-inside: avoid }
h1 { font-size: 15pt; margin: 0 } h1 small { float: right; font-family: monospace; font-size: 13pt }
h2 { font-size: 11.5pt; margin: 0.9em 0 0.2em; break-after: avoid }
p, ul, ol { margin: 0.3em 0 } li { margin: 0.15em 0 }
table { border-collapse: collapse; margin: 0.4em 0 }
th, td { border: 1px solid #888; padding: 0.15em 0.7em; text-align: left }
pre { margin: 0.4em 0; padding: 0.5em; border: 1px solid #888; white-space: pre-wrap }
svg { display: block; width: 100%; height: auto }
"""
_EXPECTED_F = (
    "Expected F = 2 × mass / (grades + labels), where mass adds up the probabilities inside all "
    "intervals and grades counts them. The price of a grade is F / 2."
)


def worksheet_files(key: Key) -> dict[str, str]:
    """Return the files by path, with the key first. The students' folder holds nothing of it."""
    files = {
        "key/key.json": key.to_json(),
        "key/key.html": _page(f"Answer key: {key.title}", [_solutions(key)]),
    }
    printed = []
    for sheet in key.sheets:
        drawing = _drawing(sheet)
        questions = [
            f"<b>Q{number}.</b> {escape(question.text)}"
            for number, question in enumerate(sheet.questions, start=1)
        ]
        printed.append(_sheet(sheet, key.name, drawing, [f"<p>{each}</p>" for each in questions]))
        with_fields = _sheet(
            sheet, key.name, drawing, questions_with_fields(sheet, questions), SAVING
        )
        page = _page(f"{key.title}: {sheet.name}", [answer_form(sheet, with_fields)])
        files[f"sheets/{file_stem(sheet)}.html"] = page
    return files | {"all-sheets.html": _page(key.title, printed)}


def _page(title: str, articles: list[str]) -> str:
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{escape(title)}</title>'
        f"<style>{_STYLE}{FORM_STYLE}</style>"
        f"<article>{'</article><article>'.join(articles)}</article></html>"
    )


def _who(sheet: Sheet) -> str:
    return f"<bdi>{escape(sheet.who)}</bdi>"


def _sheet(
    sheet: Sheet, homework: str, drawing: str, questions: Sequence[str], saving: str = ""
) -> str:
    """Return a sheet as HTML, around the HTML of its tree, its questions and its button."""
    assert sheet.orders is not None
    n_orders = len(sheet.orders.methods)
    build = sheet.construction
    methods = dict.fromkeys([*sheet.orders.methods, *([build.method] if build else [])])
    named = {method_name(method): rule_of(method) for method in methods}
    rules = "".join(
        f"<li><b>For {escape(name)}:</b> {escape(rule)}</li>"
        for name, rule in (named | {"counting": COUNTING, "ties": TIES}).items()
    )
    forms = "\n".join(
        f"Q{n}: {question.form}" for n, question in enumerate(sheet.questions, start=1)
    )
    on_intervals = questions[n_orders : -1 if build else None]
    intervals = _intervals(sheet.intervals.table, on_intervals) if sheet.intervals else ""
    return f"""<h1><small>Sheet {escape(sheet.code)}</small>Worksheet for {_who(sheet)}</h1>
<p><b><bdi>{escape(homework)}</bdi></b></p>
<h2>Searching a tree</h2>
<p>A node is named by its answers so far, 1 for yes and 0 for no: 10 means A = yes and B = no.
Each edge shows its probability, and a node's g is the product of the edges that lead to it.</p>
{drawing}{"".join(questions[:n_orders])}
<section><h2>Rules</h2><ul>{rules}</ul></section>{intervals}
{_breaking(build, questions[-1]) if build else ""}
<section><h2>How to hand in</h2>{saving}
<p>One plain text file (.txt) in this form, with your own answers. You may type it or have a program
of yours print it.</p>
<pre>Sheet: {escape(sheet.code)}\n{escape(forms)}</pre>
<p>In a list of steps, those before your first mistake earn credit.</p></section>"""


def _breaking(build: Construction, question: str) -> str:
    """Return the question that asks for a counterexample, after what its notation means."""
    fork = build.given[-1]
    name, yes = fork or "root", build.example[fork]
    return f"""<section><h2>Breaking a search</h2>
<p>Now you choose the probabilities, so that a search misses. Every node but a leaf is a fork, and
the first is the root. A fork needs one number: that of its yes edge, P(next label = 1). So
“{name}={yes:g}” means that from node {name}, yes has {yes:g} and no has {1 - yes:g}.</p>
{question}</section>"""


def _intervals(table: GradeTable, questions: Sequence[str]) -> str:
    """Return the posteriors, and each question about them with the steps that answer it."""
    rows = [
        [name, *(f"{p:.2f}" for p in row)]
        for name, row in zip(table.labels, table.rows, strict=True)
    ]
    header = ["Label", *(f"grade {grade}" for grade in table.grades)]
    searches = [search for search in TAUGHT_INTERVAL_SEARCHES.values() if search.rule]
    parts = (
        f"<section><p><b>For {search.name}:</b></p>"
        f"<ol>{''.join(f'<li>{escape(step)}</li>' for step in search.rule or ())}</ol>"
        f"{question}</section>"
        for search, question in zip(searches, questions, strict=True)
    )
    return (
        f"<section><h2>Intervals of grades</h2>{to_html(Table(header, rows))}"
        f"<p>{_EXPECTED_F}</p></section>{''.join(parts)}"
    )


def _drawing(sheet: Sheet) -> str:
    assert sheet.orders is not None
    tree = sheet.orders.table
    whole = TreeScenario(
        tree=tree.to_dict(), labels=tree.labels, methods=("greedy",), unfolded=True
    )
    return picture_of(whole, Options(width_cm=15, blank=True, needs_numbers=True, caption=False))


def _solutions(key: Key) -> str:
    sections = [
        f"<section><h2>{_who(sheet)}, sheet {escape(sheet.code)}</h2>"
        + to_html(
            Table(
                ["Question", "Answer", "Remark"],
                [[f"Q{n}", q.solution(), _remark(q)] for n, q in enumerate(sheet.questions, 1)],
            )
        )
        + "</section>"
        for sheet in key.sheets
    ]
    return (
        f"<h1>Answer key: {escape(key.title)}</h1><p>Seed: {escape(key.seed)}. "
        f"Keep this page, key.json and the seed from the students.</p>{''.join(sections)}"
    )


def _remark(question: Question) -> str:
    if isinstance(question, NodeOrder):
        trace = search(question.scenario.table, question.method)
        return f"{trace.method} answers {spell(trace.prediction)}, {show(trace.log_probability, 6)}"
    return "one of many" if isinstance(question, Construction) else ""
