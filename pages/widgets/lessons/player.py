"""One step of a lesson, in the real player."""

from functools import partial
from typing import Any

import streamlit as st

from labeltrace.base.caching import SharedCache
from labeltrace.base.errors import InputError
from labeltrace.scenarios.scenario import Scenario, place_of
from labeltrace.sharing.fixed_scenes import fixed_scene
from labeltrace.teaching.lessons.lesson import Lesson, WorkedStep, work_out
from labeltrace.teaching.lessons.presenting import Bookmark, lesson_prompt
from pages.widgets.lessons.shelf import lessons, turn_to
from pages.widgets.player import Address, Cue, Stage, mount_player
from pages.widgets.server.page_work import waiting
from pages.widgets.server.warm_up import load_slow_libraries
from pages.widgets.share.opening import open_view
from pages.widgets.text import notice

Prepared = tuple[WorkedStep, tuple[str, str]]
_PREPARED = SharedCache[Prepared](20e6, lambda prepared: sum(map(len, prepared[1])))


def show_step(name: str) -> None:
    lesson, at = lessons()[name], st.session_state.bookmark
    step = lesson.model_copy(update={"steps": (lesson.steps[at.step],)})
    key = step.model_dump_json(), at.dial
    try:
        with st.container(key="busy"), waiting("Working out the numbers…", unless=key in _PREPARED):
            worked, scenes = _PREPARED.get(key, partial(_prepare, step, at.dial))
    except InputError as error:
        notice(f"Step {at.step + 1} cannot be shown. {error}")
        return
    view = worked.revealed if at.revealed else worked.asked
    before, after = _neighbour(name, -1), _neighbour(name, +1)
    stage = Stage(
        partial(_act, name, view),
        cue=Cue(str(st.session_state.turns), place_of(view)),
        prompt=lesson_prompt(lesson, worked, at, is_first=not before, is_last=not after),
        address=Address({"lesson": name, "step": str(at.step + 1)} if name.isdigit() else {}),
    )
    mount_player(view.KIND, "lessons", scenes[at.revealed], stage)


def _prepare(step: Lesson, dial: int | None) -> Prepared:
    if '"sample"' in step.model_dump_json():
        load_slow_libraries()
    worked = work_out(step, 0, dial)
    return worked, (fixed_scene(worked.asked, named=True), fixed_scene(worked.revealed, named=True))


def _neighbour(name: str, side: int) -> str | None:
    other = str(int(name) + side) if name.isdigit() else None
    return other if other in lessons() else None


def _act(name: str, view: Scenario, action: str, value: Any) -> None:
    if action == "explore":
        return open_view(view)
    lesson = lessons()[name]
    at: Bookmark = st.session_state.bookmark.after(action, value, lesson)
    if 0 <= at.step < len(lesson.steps):
        turn_to(name, at)
    elif other := _neighbour(name, -1 if at.step < 0 else +1):
        turn_to(other, Bookmark(len(lessons()[other].steps) - 1 if at.step < 0 else 0))
    return None
