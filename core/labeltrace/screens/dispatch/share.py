"""The dialog "Share", for a view that is a scenario."""

import re

from labeltrace.base.caching import fingerprint
from labeltrace.base.errors import InputError, quote
from labeltrace.base.phrases import counted
from labeltrace.base.writing import zipped
from labeltrace.chains.searching.run import search
from labeltrace.chains.searching.trace import Trace
from labeltrace.display.intervals.catalogue import look_of as interval_look
from labeltrace.display.trees.searches.catalogue import look_of as tree_look
from labeltrace.experiments.trained_samples import pretrained_in_use
from labeltrace.grades.searching.run import search_intervals
from labeltrace.grades.searching.trace import IntervalTrace
from labeltrace.scenarios.examples import example_of, written_out
from labeltrace.scenarios.grade_scenario import board_methods
from labeltrace.scenarios.links import link_query
from labeltrace.scenarios.samples import is_in_every_site, training_of
from labeltrace.scenarios.scenario import LIMIT_MB, Scenario, scenario_json
from labeltrace.scenarios.tree_scenario import TreeScenario
from labeltrace.screens.common.action import Action
from labeltrace.screens.common.controls import (
    Button,
    Code,
    Fold,
    Form,
    Note,
    Part,
    Prose,
    Row,
    Select,
    Tabs,
    Text,
    Toggle,
    Upload,
)
from labeltrace.screens.common.screen import Context, Download, UiState
from labeltrace.screens.dispatch.messages import Dialog
from labeltrace.screens.dispatch.site_building import Sites, site_form
from labeltrace.screens.lessons import own_lessons
from labeltrace.sharing.replay_page import replay_page
from labeltrace.sharing.slide_files import slide_files, slide_forms
from labeltrace.sharing.slides import slides
from labeltrace.sharing.snippets import python_snippet
from labeltrace.sharing.trace_exports import trace_csv, trace_graphml

_FILES, _PYTHON, _LESSON = "Link and files", "Python", "Add to my lesson"
_OPENING, _ORDER, _SITE = "Open a scenario", "A student's order", "A site for my students"
_SLIDES = "Slides"
_LONGEST_SHOWN_SNIPPET = 20_000
_ONE_TRACE = (
    "A search of your own takes the place of the one before, and goes when the tree changes. "
    "Undo brings it back."
)
_PLACEHOLDERS = (
    "What stands in braces is worked out from the view, such as `{verdict}`, "
    "`{probability greedy}` on a tree, or `{f exact}` on posteriors."
)


def dialog(
    scenario: Scenario, page: str, sites: Sites | None, consent: Toggle | None, context: Context
) -> Dialog:
    titles = [_FILES, _SLIDES, _PYTHON, _LESSON, _OPENING]
    if isinstance(scenario, TreeScenario):
        titles.append(_ORDER)
    if sites:
        titles.append(_SITE)
    tab = context.ui.choice("share_tab", titles, _FILES)
    parts: list[Part]
    if tab == _FILES:
        parts = [*_link(scenario, page, context), *_files(scenario, context)]
    elif tab == _SLIDES:
        parts = _slide_controls(scenario, context)
    elif tab == _PYTHON:
        parts = _snippet(scenario)
    elif tab == _LESSON:
        parts = _lesson_form(context)
    elif tab == _OPENING:
        parts = [Upload("A scenario file of either page", "open_file", LIMIT_MB)]
        if isinstance(scenario, TreeScenario):
            parts.append(Upload("A saved trace of this tree, as a panel", "open_trace", LIMIT_MB))
            parts.append(Note(_ONE_TRACE, "caption"))
    elif tab == _SITE and sites:
        parts = site_form(sites, context)
    else:
        parts = [_order_form(scenario)]
    if consent and tab in (_FILES, _LESSON):
        parts = [consent, *parts]
    return Dialog("Share this view", [Tabs("Share", "share_tab", tab, titles, parts)])


def text_consent(text: str, ui: UiState) -> Toggle | None:
    """Return the toggle that lets a private text be shared. It is off again for each new text."""
    if not text:
        return None
    choice = f"with_text_{fingerprint(text)}"
    return Toggle("Include the example's text", choice, ui.choices.get(choice) is True, local=True)


def file_of(scenario: Scenario, action: Action, context: Context) -> Download:
    match action.read(str):
        case "scenario":
            return Download("scenario.json", scenario_json(scenario))
        case "replay":
            return Download("replay.html", replay_page(scenario))
        case "python":
            return Download("view.py", python_snippet(scenario))
        case "json" | "csv" | "graphml" as form:
            return _trace_file(scenario, _traced_method(scenario, context), form)
        case form if form in slide_forms():
            return _slide_file(scenario, form, context)
        case other:
            raise InputError(f"A view cannot be saved as {quote(other)}.")


def _link(scenario: Scenario, page: str, context: Context) -> list[Part]:
    query = link_query(scenario)
    if not query:
        return [Note("This view is too big for a link. Save it as a scenario file.", "warning")]
    hiding = "Hide the controls, for a projector or a handout"
    return [
        Prose("**Link.** It holds the whole view, so it opens on any labeltrace."),
        Code(context.link(page, query), "link"),
        Toggle(hiding, "hide_controls", scenario.hide_controls, local=True),
        *_link_without_training(scenario, page, context),
    ]


def _link_without_training(scenario: Scenario, page: str, context: Context) -> list[Part]:
    if pretrained_in_use() or not (isinstance(scenario, TreeScenario) and scenario.sample):
        return []
    if is_in_every_site(training_of(scenario.sample)):
        return []
    written = written_out(scenario)
    query = written and link_query(written)
    if not query:
        return [Note("This view needs training, so a site for students cannot open it.", "caption")]
    link = Code(context.link(page, query), "link for a site")
    return [Fold("For a site, which cannot train: the same with its tree written out", [link])]


def _files(scenario: Scenario, context: Context) -> list[Part]:
    words = "with-text" if scenario.text else ""  # the browser draws a frame from the screen
    whole = [
        Button("Scenario file", "save_view", "scenario"),
        Button("Replay (one HTML file)", "save_view", "replay"),
        Button("This frame (SVG)", "save_frame", f"step-{scenario.step}.svg", item=words),
        Button("This frame (PNG)", "save_frame", f"step-{scenario.step}.png", item=words),
    ]
    method = _traced_method(scenario, context)
    box = Select("The trace of", "traced", method, _method_titles(scenario), local=True)
    traces = [Button(form, "save_view", form.lower()) for form in ("JSON", "CSV", "GraphML")]
    return [Row(whole), Row([box, *traces])]


def _slide_controls(scenario: Scenario, context: Context) -> list[Part]:
    method, every_step = _traced_method(scenario, context), _wants_every_step(context)
    buttons = [Button(f"Save as {form.upper()}", "save_view", form) for form in slide_forms()]
    return [
        Note("One search alone, at the present step, with its sentence."),
        Select("The search", "traced", method, _method_titles(scenario), local=True),
        Toggle("Every step, a slide each", "every_step", every_step, local=True),
        Row(buttons),
    ]


def _wants_every_step(context: Context) -> bool:
    return context.ui.choices.get("every_step") is True


def _slide_file(scenario: Scenario, form: str, context: Context) -> Download:
    method = _traced_method(scenario, context)
    drawn = slides(scenario, method, every_step=_wants_every_step(context))
    stem = _file_stem(method) + (f"-step-{min(drawn)}" if len(drawn) == 1 else "")
    files = slide_files(drawn, stem, form)
    if len(files) == 1:
        return Download(*files.popitem())
    return Download(f"{stem}.zip", zipped(files))


def _file_stem(method: str) -> str:
    return re.sub(r"[^\w.]+", "-", method)


def _snippet(scenario: Scenario) -> list[Part]:
    snippet = python_snippet(scenario)
    save = Button("Save as view.py", "save_view", "python")
    if len(snippet) > _LONGEST_SHOWN_SNIPPET:
        return [save]
    return [Code(snippet, "snippet", wraps=True), save]


def _lesson_form(context: Context) -> list[Part]:
    fields = [
        Text("Ask the class", "ask", most=1_000, lines=2, placeholder="Which search will miss?"),
        Text("Then reveal", "answer", "{verdict}", most=1_000, lines=2),
        Prose(_PLACEHOLDERS),
    ]
    form = Form("Add this view to my lesson", "add_view", fields)
    parts: list[Part] = [*own_lessons.target_box(context), form]
    if id_ := own_lessons.target(context):
        lesson = own_lessons.lesson_in(context.work.item(id_))
        count = f"“{lesson.title}” has {counted(len(lesson.steps), 'step')}, on the page Lessons."
        parts.append(Row([Note(count), Button("Save my lesson", "save_lesson", item=id_)]))
    return parts


def _order_form(scenario: Scenario) -> Form:
    titles = _method_titles(scenario.but(own_search=None))
    method = Select("Meant as", "method", next(iter(titles)), titles)
    fields = [
        Text("The nodes, in order", "nodes", most=5_000, placeholder="1, 10, 101"),
        Row([method, Text("Whose", "name", most=60, placeholder="Student")]),
    ]
    return Form("Show it as a panel", "order", fields)


def _method_titles(scenario: Scenario) -> dict[str, str]:
    """Return the titles of the scenario's methods, with the one being replayed first."""
    if isinstance(scenario, TreeScenario):
        own = [scenario.own_search.method] if scenario.own_search else []
        return {method: tree_look(method).title for method in (*scenario.methods, *own)}
    methods = sorted(
        board_methods(scenario.budget), key=lambda m: not m.startswith(scenario.replay)
    )
    return {method: interval_look(method).title for method in methods}


def _traced_method(scenario: Scenario, context: Context) -> str:
    titles = _method_titles(scenario)
    return context.ui.choice("traced", titles, next(iter(titles)))


def _trace_file(scenario: Scenario, method: str, form: str) -> Download:
    trace: Trace | IntervalTrace
    grades: tuple[str, ...] = ()
    if isinstance(scenario, TreeScenario):
        example = example_of(scenario)
        own = {each.method: each for each in example.own_traces}
        trace = own.get(method) or search(example.tree, method, max_nodes=scenario.max_nodes)
    else:
        table, grades = scenario.table, scenario.table.grades
        trace = search_intervals(table.rows, method, scenario.beta, labels=table.labels)
    name = f"{_file_stem(method)}.{form}"
    if form == "json":
        return Download(name, trace.to_json())
    return Download(name, (trace_csv if form == "csv" else trace_graphml)(trace, grades))
