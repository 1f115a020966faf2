"""The page "Lessons"."""

from functools import partial

from labeltrace.base.caching import Cache, fingerprint
from labeltrace.base.errors import InputError, quote
from labeltrace.base.files import checked_shape, checked_version
from labeltrace.base.phrases import clipped, file_stem
from labeltrace.scenarios.scenario import Scenario, changed, place_of
from labeltrace.screens.common.action import Action
from labeltrace.screens.common.controls import Button, Fold, Note, Part, Row, Select, Text, Upload
from labeltrace.screens.common.live_class import Question
from labeltrace.screens.common.screen import (
    NEW,
    OPENED,
    WORK_SOURCE,
    Context,
    Download,
    Query,
    SourceScreen,
    work_source,
)
from labeltrace.screens.common.view import Cue, Stage, View
from labeltrace.screens.common.voting import CLICKER, with_vote
from labeltrace.screens.common.work import LONGEST_NAME, Content, Item, ItemDraft
from labeltrace.screens.lessons import own_lessons
from labeltrace.screens.lessons.presenting import (
    Bookmark,
    choice_keys,
    end_of_step,
    lesson_prompt,
)
from labeltrace.screens.lessons.state import LessonState
from labeltrace.sharing.fixed_scenes import fixed_scene
from labeltrace.sharing.picture_files import can_typeset, pdf_of, printable_page
from labeltrace.teaching.lessons.course import COURSE_SOURCE, offered_lessons
from labeltrace.teaching.lessons.facts import fill, without_numbers
from labeltrace.teaching.lessons.lesson import (
    FORMAT,
    KIND,
    LIMIT_MB,
    TEXT,
    Lesson,
    WorkedStep,
    built_in_lessons,
    checked_lesson,
    lesson_file_name,
    lesson_json,
    work_out,
)
from labeltrace.teaching.lessons.moodle import moodle_xml
from labeltrace.teaching.lessons.pictures import lesson_slides

_Prepared = tuple[WorkedStep, tuple[str, str]]
"""A step, and its scenes before and after the reveal."""
_PREPARED = Cache[_Prepared]("lesson step", 20e6, lambda prepared: sum(map(len, prepared[1])))
_BRACES = "Braces are filled in from the picture: {verdict} says how the searches did."
_MOVES = frozenset({"next", "back", "choose", "dial"})


class LessonScreen(SourceScreen[LessonState]):
    name, page, title, noun = own_lessons.SCREEN, "lessons", "Lessons", "Lesson"
    state_type, file_kind = LessonState, KIND
    navigation_actions = frozenset({"lesson"})
    skipped_by_undo = _MOVES | {"step", "hands"}

    def start(self, context: Context) -> LessonState:
        return LessonState.of(next(iter(offered_lessons())))

    def act(self, state: LessonState, action: Action, context: Context) -> LessonState:
        match action.name:
            case "lesson":
                return self._chosen(action.read(str), state, context)
            case "step":
                number = action.whole_number("The step", 1, len(state.lesson.steps))
                return state.turned_to(number - 1)
            case name if name in _MOVES:
                return _moved(state, action)
            case "hands":
                return state.with_tally(tuple(action.read(list[int])))
            case "explore":
                worked, _ = _prepared(state)
                shown = worked.revealed if state.at.revealed else worked.asked
                if shown and not (shown.title or shown.sample):
                    shown = shown.but(title=self._titled(state, context).title)
                context.opening = shown
            case "earlier" | "later" | "remove" as name:
                return own_lessons.rearranged(state, {"earlier": -1, "later": 1}.get(name))
            case "add_text":
                return own_lessons.with_text_step(state)
            case "append":
                return own_lessons.with_steps(state, action.read(Lesson), is_new=action.item == NEW)
            case "ask" | "answer" | "choices" | "right" as field:
                return own_lessons.reworded(state, action.item, field, action.read(str))
            case "title":
                context.work.rename(state.work, action.read(str))
            case "save_quiz":
                lesson = self._titled(state, context)
                name = f"{file_stem(lesson.title)}-moodle.xml"
                context.downloads.append(Download(name, moodle_xml(lesson)))
            case "save_deck":
                context.downloads.append(_deck(self._titled(state, context)))
            case "save_shown":
                lesson = self._titled(state, context)
                context.downloads.append(Download(lesson_file_name(lesson), lesson_json(lesson)))
        return state

    def view(self, state: LessonState, context: Context) -> View:
        sidebar, at = self._controls(state, context), state.at.but(choice=state.choice)
        try:
            worked, scenes = _prepared(state)
        except InputError as error:
            return View(
                sidebar, main=[Note(f"Step {at.step + 1} cannot be shown. {error}", "alert")]
            )
        shown = worked.revealed if at.revealed else worked.asked
        ends = {"is_first": not state.neighbour(-1), "is_last": not state.neighbour(+1)}
        prompt = lesson_prompt(self._titled(state, context), worked, at, state.tally, **ends)
        if context.live.is_on and worked.choices:
            step, start = context.ui.place.get("step", 0), worked.asked and worked.asked.step
            is_past = prompt.veiled and isinstance(start, int) and step > start
            question = _question_of(worked, self._titled(state, context).title)
            prompt = with_vote(prompt, question, at.revealed, context.live, is_past)
        kind, place = (shown.KIND, place_of(shown)) if shown else (TEXT, {})
        cue = Cue(fingerprint(repr((state.id, state.work, at, worked.ask))), place)
        return View(sidebar, Stage(kind, scenes[at.revealed], cue, prompt))

    def shown_scenario(self, state: LessonState, context: Context) -> Scenario | None:
        worked, _ = _prepared(state)
        shown = worked.revealed if state.at.revealed else worked.asked
        return shown and changed(shown, shown.PLACE(**context.ui.place).model_dump())

    def address(self, state: LessonState, context: Context) -> Query | None:
        if state.own and not self.saved_name(state, context):
            return None
        at = state.at
        query = {
            "lesson": work_source(state.work) if state.own else state.id,
            "step": str(at.step + 1),
        }
        counted_from_1 = {
            "reveal": 0 if at.revealed else None,
            "choice": state.choice,
            "dial": at.dial,
        }
        query |= {
            name: str(place + 1) for name, place in counted_from_1.items() if place is not None
        }
        if state.choice is not None and at.choice_key:
            query["choice_key"] = at.choice_key
        return query

    def from_address(self, query: Query, present: LessonState, context: Context) -> LessonState:
        if "lesson" not in query:
            return present
        state = self._chosen(query["lesson"], present, context)
        steps = state.lesson.steps
        index = _index_from(query.get("step", "1"), len(steps))
        if index is None:
            context.warning = (
                f"This lesson has no step {quote(query['step'])}. It has {len(steps)}."
            )
            return state.turned_to(0)
        step, revealed = steps[index], query.get("reveal") == "1"
        choice = _index_from(query.get("choice", ""), len(step.choices)) if revealed else None
        dial = _index_from(query.get("dial", ""), len(step.dial.values) if step.dial else 0)
        key = query.get("choice_key", "") if revealed else ""
        if key in (keys := choice_keys(step)):
            choice = keys.index(key)
        at = Bookmark(step=index, revealed=revealed, choice=choice, choice_key=key, dial=dial)
        return state.but(at=at)

    def from_file(self, document: object, present: LessonState, context: Context) -> LessonState:
        lesson = checked_lesson(checked_shape(checked_version(document, KIND, FORMAT), Lesson))
        state = LessonState(own=lesson.but(title=lesson.title.strip() or "A lesson"))
        return state.but(work=context.work.find(self.name, self.to_item(state).content) or NEW)

    def to_item(self, state: LessonState) -> ItemDraft:
        content = state.lesson.written()
        return ItemDraft(content.pop("title"), content)

    def from_item(
        self, id_: str, item: Item, present: LessonState, context: Context
    ) -> LessonState:
        return LessonState(own=own_lessons.lesson_in(item), work=id_, hands=present.hands)

    def check(self, content: Content) -> None:
        checked_lesson(checked_shape(content | {"title": ""}, Lesson))

    def _chosen(self, source: str, state: LessonState, context: Context) -> LessonState:
        if source == OPENED:
            return state
        if source.startswith(WORK_SOURCE):
            return self.from_work_source(source, state, context)
        if source in offered_lessons():
            return LessonState.of(source).but(hands=state.hands)
        if source.startswith(COURSE_SOURCE):
            raise InputError("That lesson is a lecturer's own, and is not here. Ask for its file.")
        last = len(built_in_lessons()) - 1
        raise InputError(f"There is no lesson {quote(source)}. They run from 0 to {last}.")

    def _titled(self, state: LessonState, context: Context) -> Lesson:
        name = self.saved_name(state, context)
        return state.lesson.but(title=name) if name else state.lesson

    def _controls(self, state: LessonState, context: Context) -> list[Part]:
        titles = {
            id_: f"{id_}. {lesson.title}" if id_.isdecimal() else lesson.title
            for id_, lesson in offered_lessons().items()
        }
        titles |= self.work_sources(context)
        name = self.saved_name(state, context)
        source = work_source(state.work) if name else OPENED if state.own else state.id
        if source == OPENED:
            titles[OPENED] = f"Opened: {clipped(state.lesson.title, 40)}"
        making: list[Part] = [
            Note("On the two main pages, Share adds the view to your lesson.", "caption")
        ]
        if not state.own:
            making += own_lessons.target_box(context)
            making += [
                Button("Copy into my lesson", "copy_lesson"),
                Button("Save this lesson's file", "save_shown"),
            ]
        return [
            Select("Lesson", "lesson", source, titles, look="lead"),
            _outline(state),
            *(_editing_controls(state, name) if state.own else []),
            Note(
                "→ or a clicker steps through the search, then reveals, then moves on.", "caption"
            ),
            Fold("Make your own", [*making, Upload("Load a lesson file", "open_file", LIMIT_MB)]),
            Button("Export as slides", "save_deck", help="A page for each question and reveal"),
            Button("Export questions for Moodle", "save_quiz", help="Moodle XML, with pictures"),
        ]


def _deck(lesson: Lesson) -> Download:
    slides, stem = lesson_slides(lesson), file_stem(lesson.title)
    if can_typeset():
        return Download(f"{stem}.pdf", pdf_of(slides))
    return Download(f"{stem}.html", printable_page(slides, lesson.title))


def _outline(state: LessonState) -> Select:
    """List the steps by their first words.

    Only a lesson's author has the list open, since a later question may give an answer away.
    """
    steps = state.lesson.steps
    texts = (
        without_numbers(step.ask) if state.lesson.has_picture(at) else fill(step.ask, None)
        for at, step in enumerate(steps)
    )
    openings = [clipped(" ".join(text.split()), 70) for text in texts]
    titles = {str(at): f"{at} of {len(steps)}: {text}" for at, text in enumerate(openings, 1)}
    return Select("Step", "step", str(state.at.step + 1), titles, look="list" if state.own else "")


def _question_of(worked: WorkedStep, title: str) -> Question:
    key = fingerprint(repr((worked.ask, worked.choices, worked.asked and worked.asked.written())))
    right = tuple(at for at, choice in enumerate(worked.choices) if choice == worked.right)
    return Question(key=key, text=worked.ask, about=title, choices=worked.choices, right=right)


def _editing_controls(state: LessonState, name: str) -> list[Part]:
    at, last = state.at.step, len(state.lesson.steps) - 1
    moves = [
        Button("Earlier", "earlier", enabled=at > 0, repeats=True),
        Button("Later", "later", enabled=at < last, repeats=True),
        Button("Remove", "remove", enabled=last > 0),
    ]
    title = [Text("Title", "title", name, LONGEST_NAME)] if name else []
    step = state.lesson.steps[at]
    rights = {choice: choice or "None is marked" for choice in ("", *step.choices, step.right)}
    question = [
        Text("Choices, one on each line", "choices", "\n".join(step.choices), 500, 3, item=at),
        *([Select("The right one", "right", step.right, rights, item=at)] if step.choices else []),
        Text("Then reveal", "answer", step.answer, most=1_000, lines=3, item=at),
    ]
    if state.lesson.has_picture(at):
        ask = Text("Ask the class", "ask", step.ask, most=1_000, lines=3, item=at)
        words: list[Part] = [Fold("Edit this question", [ask, *question, Note(_BRACES, "caption")])]
    else:
        text = Text("Text", "ask", step.ask, most=1_000, lines=3, item=at)
        words = [text, Fold("Make it a question", question)]
    adding = Button("Add a step of text", "add_text")
    return [Row(moves), *words, adding, *title, Button("Save my lesson", "save_shown")]


def _moved(state: LessonState, action: Action) -> LessonState:
    """Apply a move. Past either end of an offered lesson, it goes on to the neighbouring one."""
    value = action.value
    if action.name == "choose" and action.item:  # the button may be from before a site's rebuild
        keys = choice_keys(state.lesson.steps[state.at.step])
        value = keys.index(str(action.item)) if action.item in keys else None
    at = state.at.after(action.name, value, state.lesson)
    if 0 <= at.step < len(state.lesson.steps):
        return state.but(at=at)
    if (id_ := state.neighbour(-1 if at.step < 0 else +1)) is None:
        return state
    other = LessonState.of(id_).but(hands=state.hands)
    if at.step >= 0:
        return other
    last = len(other.lesson.steps) - 1
    return other.but(at=end_of_step(other.lesson, last, by_clicker=action.value == CLICKER))


def _index_from(text: str, count: int) -> int | None:
    """Convert a number from 1 to `count` into an index from 0. Return None for any other text."""
    return next((place for place in range(count) if text == str(place + 1)), None)


def _prepared(state: LessonState) -> _Prepared:
    alone = state.lesson.but(title="", steps=(state.lesson.steps[state.at.step],))
    return _PREPARED.get(
        (alone.model_dump_json(), state.at.dial), partial(_prepare, alone, state.at.dial)
    )


def _prepare(alone: Lesson, dial: int | None) -> _Prepared:
    worked = work_out(alone, 0, dial)
    scene = partial(fixed_scene, named=worked.has_codes, close_up=True)
    asked, revealed = (scene(view) if view else "{}" for view in (worked.asked, worked.revealed))
    return worked, (asked, revealed)
