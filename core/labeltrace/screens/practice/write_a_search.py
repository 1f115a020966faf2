"""Write a search: the student's program, raced against A*. The screen never runs it."""

from labeltrace.base.errors import InputError, quote
from labeltrace.base.files import checked_shape
from labeltrace.base.locations import SAMPLE_DIR
from labeltrace.base.phrases import counted
from labeltrace.display.table import Table
from labeltrace.display.trees.searches.catalogue import look_of
from labeltrace.scenarios.links import packed, unpacked
from labeltrace.scenarios.tree_scenario import TreeScenario
from labeltrace.screens.common.action import Action
from labeltrace.screens.common.controls import (
    Button,
    Code,
    Grid,
    Note,
    Number,
    Part,
    Row,
    Select,
    Text,
)
from labeltrace.screens.common.screen import (
    NEW,
    OPENED,
    WORK_SOURCE,
    Context,
    Download,
    Query,
    SourceScreen,
    State,
    work_source,
)
from labeltrace.screens.common.view import Stage, View
from labeltrace.screens.common.work import Content, Item, ItemDraft
from labeltrace.sharing.fixed_scenes import fixed_scene
from labeltrace.teaching.practice.writing import (
    FILE,
    LISTED_MISSES,
    LONGEST_CODE,
    MOST_NODES,
    N_TREES,
    Score,
    Task,
    Trial,
    scenario_of,
)

_KIND = "program"
_STARTS = {"greedy": "Greedy search", "beam": "A beam, to be finished", "heuristic": "A heuristic"}
_TREES = {
    "small": "Small, made up",
    "emotions": "Emotions (6 labels)",
    "digits": "Digits (7 labels)",
    "yeast": "Yeast (14 labels)",
}
_NOT_HERE = (
    "Programs run in the browser, on a Python that this server has not downloaded. Whoever runs "
    "the server can get it here, in the app started without --classroom. Or save the file, and "
    f"try: labeltrace counterexample {FILE}:search"
)
_FIRST_RUN = "Programs run in your browser, on a Python that is downloaded once."
_KEYS = "Tab indents, and Shift+Tab takes that back. To leave by keyboard, press Escape, then Tab."
_FROM_ELSEWHERE = "This code came in a link. It runs only if you press Run, so read it first."


class WriteState(State):
    task: Task
    trial: Trial | None = None


class WriteASearchScreen(SourceScreen[WriteState]):
    name, page, title, noun = "write", "practice", "Write a search", "Program"
    state_type = WriteState
    navigation_actions = frozenset({"source"})
    skipped_by_undo = frozenset({"ran", "trees", "number"})

    def start(self, context: Context) -> WriteState:
        return WriteState(task=Task(code=_starting_code("greedy")))

    def act(self, state: WriteState, action: Action, context: Context) -> WriteState:
        task = state.task
        match action.name:
            case "source":
                return self._chosen(action.read(str), state, context)
            case "code" if action.read(str) != task.code:
                return state.but(task=task.but(code=action.read(str)), work=state.work or NEW)
            case "trees":
                return _on_other_trees(state, task.but(trees=action.read(str)), context)
            case "number":
                number = action.whole_number("The tree", 1, N_TREES)
                return _on_other_trees(state, task.but(number=number), context)
            case "run" if context.runs_code:
                context.job = task.model_dump_json()
            case "download_python" if context.download_python:
                context.download_python()
                context.runs_code, context.job = True, task.model_dump_json()
            case "ran":
                return state.but(trial=action.read(Trial))
            case "save_code":
                context.downloads.append(Download(FILE, task.code))
        return state

    def view(self, state: WriteState, context: Context) -> View:
        task, titles = state.task, _STARTS | self.work_sources(context)
        source = (
            work_source(state.work) if self.saved_name(state, context) else _start_of(task.code)
        )
        if source == OPENED:
            titles[OPENED] = "From a link"
        trees = Select("Trees", "trees", task.trees, _TREES)
        number = Number("Show tree", "number", task.number, 1, N_TREES)
        sidebar = [Select("Program", "source", source, titles), trees, number]
        beside: list[Part] = [
            *([Note(_FROM_ELSEWHERE, "warning")] if source == OPENED else []),
            *_run_controls(context),
            Text(
                "Python", "code", task.code, LONGEST_CODE, 15, live=True, look="program", help=_KEYS
            ),
            *_report(state),
        ]
        scene = fixed_scene(_shown(state), own_first=True)
        return View(sidebar, Stage(TreeScenario.KIND, scene), beside=beside)

    def address(self, state: WriteState, context: Context) -> Query | None:
        token = packed({"kind": _KIND, **state.task.written()})
        return {"program": token} if token else None

    def from_address(self, query: Query, present: WriteState, context: Context) -> WriteState:
        if "program" not in query:
            return present
        state = WriteState(task=checked_shape(unpacked(query["program"]), Task))
        return state.but(work=context.work.find(self.name, self.to_item(state).content))

    def to_item(self, state: WriteState) -> ItemDraft:
        return ItemDraft("My search", {"code": state.task.code})

    def from_item(self, id_: str, item: Item, present: WriteState, context: Context) -> WriteState:
        return WriteState(task=present.task.but(code=item.content["code"]), work=id_)

    def check(self, content: Content) -> None:
        checked_shape(content, Task)

    def _chosen(self, source: str, state: WriteState, context: Context) -> WriteState:
        if source.startswith(WORK_SOURCE):
            return self.from_work_source(source, state, context)
        if source in _STARTS:
            return WriteState(task=state.task.but(code=_starting_code(source)))
        if source != OPENED:
            raise InputError(f"There is no program {quote(source)}.")
        return state


def _run_controls(context: Context) -> list[Part]:
    save = Button(f"Save as {FILE}", "save_code")
    if context.runs_code:
        return [Row([Button("Run", "run", look="primary", name="run"), save])]
    if context.download_python:
        download = Button("Download Python (17 MB) and run", "download_python", look="primary")
        return [Row([download, save]), Note(_FIRST_RUN, "caption")]
    return [Note(_NOT_HERE, "warning"), save]


def _on_other_trees(state: WriteState, task: Task, context: Context) -> WriteState:
    """Show a miss as it was scored. For any other tree, a program that has just run runs again."""
    trial = state.trial
    if trial and trial.task.but(number=task.number) == task and task.number in trial.misses:
        return state.but(task=task, trial=trial.but(task=task, **dict(trial.misses[task.number])))
    if context.runs_code and trial and trial.scores and trial.task.code == task.code:
        context.job = task.model_dump_json()
    return state.but(task=task)


def _starting_code(name: str) -> str:
    return (SAMPLE_DIR / "programs" / f"{name}.py").read_text(encoding="utf-8")


def _start_of(code: str) -> str:
    return next((name for name in _STARTS if _starting_code(name) == code), OPENED)


def _shown(state: WriteState) -> TreeScenario:
    task, trial = state.task, state.trial
    fits = trial is not None and trial.task.but(code=task.code) == task
    own = trial.search if trial and fits else None
    lesson = "Press space to play both." if own else "Press Run, and your search appears beside A*."
    return scenario_of(task.trees, task.number).but(own_search=own, lesson=lesson)


def _report(state: WriteState) -> list[Part]:
    if (trial := state.trial) is None:
        return []
    parts: list[Part] = []
    if trial.task.code != state.task.code:
        parts.append(Note("This is from before your last edit.", "warning"))
    if trial.error:
        parts.append(Note(trial.error, "alert", "program-error"))
    if trial.scores:
        parts.append(Grid(_score_table(trial), "score"))
        if stopped := trial.scores[0].stopped:
            limit = (
                f"On {counted(stopped, 'tree')} your program reached the limit of {MOST_NODES:,} "
                "nodes or questions before it answered, so those are not scored."
            )
            parts.append(Note(limit, "warning"))
        if missed := trial.scores[0].missed[:LISTED_MISSES]:
            buttons = [
                Button(f"Show tree {at}", "number", at, face=str(at), item=at) for at in missed
            ]
            parts.append(Row([Note("See it miss on tree"), *buttons]))
    parts += [Note(line, name="heuristic-check") for line in trial.check.splitlines()]
    return [*parts, Code(trial.printed, "printed text", wraps=True)] if trial.printed else parts


def _score_table(trial: Trial) -> Table:
    rows = [
        [
            look_of(score.method).title,
            _found(score),
            f"{score.explored:,.1f}",
            f"{score.evaluations:,.1f}",
        ]
        for score in trial.scores
    ]
    note = f"{_TREES[trial.task.trees]}. Costs are means for one tree."
    return Table(["Search", "Most probable", "Nodes", "Model calls"], rows, note)


def _found(score: Score) -> str:
    answered = N_TREES - score.stopped
    return f"{answered - len(score.missed)} of {answered}" if answered else "no answer"
