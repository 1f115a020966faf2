"""The class report as one HTML file, which holds its replays and its lesson steps."""

from functools import cache
from html import escape

from labeltrace.display.assets import styles
from labeltrace.display.pictures.parts import Options
from labeltrace.display.table import to_html
from labeltrace.sharing.replay_page import replay_page
from labeltrace.teaching.homework.class_report import ClassReport, Finding
from labeltrace.teaching.lessons.lesson import built_in_lessons, work_out
from labeltrace.teaching.lessons.pictures import step_picture
from labeltrace.teaching.mistakes.catalogue import Mistake

PICTURE = Options(width_cm=18)


def report_page(report: ClassReport) -> str:
    return html_page(
        report.title,
        f"<p>{escape(report.summary())}</p>"
        f'<div class="tables">{"".join(map(to_html, report.tables()))}</div>'
        f"{''.join(map(_finding, report.findings()))}"
        f"<p>{escape(report.about_other_mistakes())}</p>",
    )


def html_page(title: str, body: str) -> str:
    """Return a page in the style of the report. The title is text, and the body is HTML."""
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{styles('hosts/report')}</style>"
        f"<main><h1>{escape(title)}</h1>{body}</main></html>"
    )


def _finding(finding: Finding) -> str:
    return (
        f"<h2>{escape(finding.headline)} <small>{escape(finding.detail)}</small></h2>"
        "<details><summary>Replay it</summary>"
        f'<iframe title="{escape(finding.headline)}" allowfullscreen '
        f'srcdoc="{escape(replay_page(finding.replay))}"></iframe></details>'
        f"{_lesson_step(finding.mistake)}"
    )


@cache
def _lesson_step(mistake: Mistake) -> str:
    lesson = built_in_lessons()[mistake.lesson]
    step = work_out(lesson, mistake.step - 1)
    return (
        f"<details><summary>{mistake.where_taught}: {escape(lesson.title)}</summary>"
        f"<p>{escape(step.ask)}</p>"
        f"{step_picture(step, PICTURE, revealed=False)}"
        f"<details><summary>Reveal</summary><p>Answer: <b>{escape(step.answer)}</b></p>"
        f"{step_picture(step, PICTURE, revealed=True)}"
        "</details></details>"
    )
