"""Adds to a lesson of the user's from any page. It is a step in the history of Lessons."""

from pydantic import BaseModel

from labeltrace.scenarios.scenario import Scenario
from labeltrace.screens.common.action import Action
from labeltrace.screens.common.screen import NEW, Context, Download
from labeltrace.screens.dispatch.timeline import Timeline
from labeltrace.screens.lessons import own_lessons
from labeltrace.screens.lessons.state import LessonState
from labeltrace.teaching.lessons.lesson import (
    Lesson,
    lesson_file_name,
    lesson_json,
    standalone_steps,
    step_for_view,
)


class _Question(BaseModel):
    ask: str = ""
    answer: str = ""


def add_view(
    scenario: Scenario, action: Action, lessons: Timeline[LessonState], context: Context
) -> None:
    question = action.read(_Question)
    ask = question.ask.strip() or "What will happen?"
    step = step_for_view(scenario, ask, question.answer.strip() or "{verdict}")
    _add(Lesson(title="", steps=(step,)), lessons, context)


def copy_shown(lessons: Timeline[LessonState], context: Context) -> None:
    if not lessons.state.own:
        shown = lessons.state.lesson
        _add(Lesson(title=shown.title, steps=standalone_steps(shown)), lessons, context)


def lesson_file(id_: str, context: Context) -> Download:
    lesson = own_lessons.lesson_in(context.work.item(id_))
    return Download(lesson_file_name(lesson), lesson_json(lesson))


def _add(added: Lesson, lessons: Timeline[LessonState], context: Context) -> None:
    id_ = own_lessons.target(context)
    if id_:
        lessons.show(lessons.screen.showing_item(id_, lessons.state, context))
    lessons.act(Action(name="append", value=added, item=id_ or NEW))
    context.ui.choices["into"] = lessons.state.work
