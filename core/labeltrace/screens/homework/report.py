"""The tab with the class report. It names no student, so that it can be projected."""

from labeltrace.base.errors import InputError
from labeltrace.screens.common.action import Action
from labeltrace.screens.common.controls import Button, Grid, Note, Part, Row
from labeltrace.screens.common.screen import Address, Context
from labeltrace.screens.homework.key_in_use import download
from labeltrace.screens.homework.marked import marked_answers
from labeltrace.screens.homework.state import HomeworkState
from labeltrace.teaching.homework.class_report import ClassReport
from labeltrace.teaching.homework.report_page import report_page


def act(state: HomeworkState, action: Action, context: Context) -> None:
    match action.name:
        case "save_report":
            page = report_page(_report(state, context))
            context.downloads.append(download(state, "report.html", page))
        case "replay" | "teach":
            for finding in _report(state, context).findings():
                if finding.id == action.item:
                    query = {
                        "lesson": str(finding.mistake.lesson),
                        "step": str(finding.mistake.step),
                    }
                    is_replay = action.name == "replay"
                    context.opening = finding.replay if is_replay else Address("lessons", query)


def view(state: HomeworkState, context: Context) -> list[Part]:
    try:
        report = _report(state, context)
    except InputError:  # its message may name a student's file
        return [Note("The answers cannot be marked. “Mark answers” says why.", "alert")]
    if not report.hand_ins:
        return [Note("The report appears once some answers are marked, in “Mark answers”.")]
    parts: list[Part] = [
        Row([Note(report.summary(), name="summary"), Button("Save the report", "save_report")]),
        Row([Grid(table, table.header[0].lower()) for table in report.tables()]),
    ]
    for finding in report.findings():
        details = [
            Note(finding.headline, "strong", name="mistake"),
            Note(finding.detail, "caption"),
            Button("Replay it", "replay", item=finding.id),
            Button(finding.mistake.where_taught, "teach", item=finding.id),
        ]
        parts.append(Row(details))
    if others := report.about_other_mistakes():
        parts.append(Note(others))
    return parts


def _report(state: HomeworkState, context: Context) -> ClassReport:
    marked = marked_answers(state, context)
    return ClassReport(marked.marks.results, marked.key)
