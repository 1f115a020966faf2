"""The dialog "Share", for a view that is a scenario."""

import re
from dataclasses import replace

from labeltrace.base.caching import fingerprint
from labeltrace.base.errors import InputError, quote
from labeltrace.base.phrases import counted
from labeltrace.base.writing import zipped
from labeltrace.chains.searching.run import search
from labeltrace.chains.searching.trace import Trace
from labeltrace.display.intervals.catalogue import look_of as interval_look
from labeltrace.display.pictures.parts import Options
from labeltrace.display.trees.searches.catalogue import look_of as tree_look
from labeltrace.experiments.trained_samples import pretrained_in_use
from labeltrace.grades.searching.run import search_intervals
from labeltrace.grades.searching.trace import IntervalTrace
from labeltrace.scenarios.examples import example_of, written_out
from labeltrace.scenarios.grade_scenario import board_methods
from labeltrace.scenarios.links import link_query
from labeltrace.scenarios.samples import is_in_every_site, training_of
from labeltrace.scenarios.scenario import Scenario, scenario_json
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
)
from labeltrace.screens.common.screen import Context, Download, UiState
from labeltrace.screens.dispatch.messages import Dialog
from labeltrace.screens.dispatch.site_building import Sites, site_form
from labeltrace.screens.lessons import own_lessons
from labeltrace.sharing.picture_files import FORMS, can_typeset, picture_files
from labeltrace.sharing.pictures import (
    method_in_view,
    pictures_by_step,
    scene_in_view,
    tree_methods,
)
from labeltrace.sharing.replay_page import replay_page
from labeltrace.sharing.snippets import python_snippet
from labeltrace.sharing.trace_exports import trace_csv, trace_graphml

_FILES, _PICTURE, _CLASS = "Link and files", "Picture", "For my class"
_LONGEST_SHOWN_SNIPPET = 20_000
_ALL = "all"
_SIZES = {"slide": "A slide, 16 by 9", "14": "A page, 14 cm wide", "8.5": "A column, 8.5 cm wide"}
_USUAL_REVEAL = "Leave this empty to say how the searches did."


def dialog(
    scenario: Scenario, page: str, sites: Sites | None, consent: Toggle | None, context: Context
) -> Dialog:
    titles = [_FILES, _PICTURE, _CLASS]
    tab = context.ui.choice("share_tab", titles, _FILES)
    parts: list[Part] = [consent] if consent else []
    if tab == _FILES:
        parts += [*_link(scenario, page, context), *_files(scenario, context)]
    elif tab == _PICTURE:
        parts += _picture_controls(scenario, context.ui)
    else:
        parts += _lesson_form(context)
        parts += [Fold("A site for my students", site_form(sites, context))] if sites else []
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
        case form if form in _picture_forms(context.ui):
            return _picture_file(scenario, form, context.ui)
        case other:
            raise InputError(f"A view cannot be saved as {quote(other)}.")


def _link(scenario: Scenario, page: str, context: Context) -> list[Part]:
    query = link_query(scenario)
    if not query:
        return [Note("This view is too big for a link. Save it as a scenario file.", "warning")]
    hiding = "Hide the controls, for a projector or a handout"
    needs_model = isinstance(scenario, TreeScenario) and scenario.language_model
    where = "any labeltrace that has this model" if needs_model else "any labeltrace"
    return [
        Prose(f"**Link.** It holds the whole view, so it opens on {where}."),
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
    whole = [
        Button("Scenario file", "save_view", "scenario"),
        Button("Replay (one HTML file)", "save_view", "replay"),
    ]
    method = _traced_method(scenario, context)
    box = Select("The trace of", "shared_search", method, _method_titles(scenario), local=True)
    traces = [Button(form, "save_view", form.lower()) for form in ("JSON", "CSV", "GraphML")]
    return [Row(whole), Row([box, *traces]), Fold("As Python", _snippet(scenario))]


def _picture_controls(scenario: Scenario, ui: UiState) -> list[Part]:
    titles = {_ALL: "All that are in view", **_method_titles(scenario)}
    boxes = [
        Select("Searches", "shared_search", _pictured_method(scenario, ui), titles, local=True),
        Select(
            "Size", "picture_size", ui.choice("picture_size", _SIZES, "slide"), _SIZES, local=True
        ),
    ]
    return [
        Row(boxes),
        Toggle(
            "With the title and the sentences", "picture_caption", _wants_caption(ui), local=True
        ),
        Toggle("Every step, not only this one", "every_step", _wants_every_step(ui), local=True),
        Row([Button(f"Save as {form.upper()}", "save_view", form) for form in _picture_forms(ui)]),
    ]


def _pictured_method(scenario: Scenario, ui: UiState) -> str:
    titles, usual = _method_titles(scenario), _usual_method(scenario)
    in_view = method_in_view(scenario)
    is_alone = in_view is not None and usual.startswith(in_view)
    return ui.choice("shared_search", [_ALL, *titles], usual if is_alone else _ALL)


def _wants_caption(ui: UiState) -> bool:
    return ui.choices.get("picture_caption") is not False


def _wants_every_step(ui: UiState) -> bool:
    return ui.choices.get("every_step") is True


def _picture_forms(ui: UiState) -> tuple[str, ...]:
    """Return the formats on offer. In a site, the browser can turn one SVG into a PNG."""
    if can_typeset():
        return FORMS
    return ("svg",) if _wants_every_step(ui) else ("svg", "png")


def _picture_file(scenario: Scenario, form: str, ui: UiState) -> Download:
    method, size = _pictured_method(scenario, ui), ui.choice("picture_size", _SIZES, "slide")
    options = Options(width_cm=None if size == "slide" else float(size), caption=_wants_caption(ui))
    scene, options = scene_in_view(scenario, [] if method == _ALL else [method], options)
    options = replace(options, title=scene["title"] if options.caption else "")
    pictures = pictures_by_step(scene, options, every_step=_wants_every_step(ui))
    stem = _file_stem(method) + (f"-step-{min(pictures)}" if len(pictures) == 1 else "")
    if form == "png" and not can_typeset():
        return Download(f"{stem}.png", *pictures.values())  # see web/shell/saving.js
    files = picture_files(pictures, stem, form)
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
        Text("Then reveal", "answer", most=1_000, lines=2, placeholder=_USUAL_REVEAL),
    ]
    form = Form("Add this view to my lesson", "add_view", fields)
    parts: list[Part] = [*own_lessons.target_box(context), form]
    if id_ := own_lessons.target(context):
        lesson = own_lessons.lesson_in(context.work.item(id_))
        count = f"“{lesson.title}” has {counted(len(lesson.steps), 'step')}, on the page Lessons."
        parts.append(Row([Note(count), Button("Save my lesson", "save_lesson", item=id_)]))
    return parts


def _method_titles(scenario: Scenario) -> dict[str, str]:
    if isinstance(scenario, TreeScenario):
        return {method: tree_look(method).title for method in tree_methods(scenario)}
    return {method: interval_look(method).title for method in board_methods(scenario.budget)}


def _usual_method(scenario: Scenario) -> str:
    """Return the search that is in view, or else the first."""
    methods = list(_method_titles(scenario))
    if isinstance(scenario, TreeScenario):
        return method_in_view(scenario) or methods[0]
    return next((each for each in methods if each.startswith(scenario.replay)), methods[0])


def _traced_method(scenario: Scenario, context: Context) -> str:
    return context.ui.choice("shared_search", _method_titles(scenario), _usual_method(scenario))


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
