"""`labeltrace figure`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from labeltrace.display.pictures.parts import Options


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    required=True,
    help="A file that ends in .svg, .png or .pdf.",
)
@click.option(
    "--method",
    "methods",
    metavar="METHOD",
    multiple=True,
    help="A search to draw on a scenario, as in trace or intervals. Repeat it, or give 'all' for "
    "the scenario's own.  [default: the one that it has in view, or its first]",
)
@click.option(
    "--step",
    type=int,
    help="0 is the start, or on posteriors the result. "
    "The default is the scenario's own step, or else the result.",
)
@click.option("--all-steps", is_flag=True, help="A page or a numbered file for every step.")
@click.option("--width-cm", type=float, help="Make a figure this wide.  [default: a slide]")
@click.option("--title", help="[default: the scenario's on a slide, and none on a figure]")
@click.option(
    "--caption/--no-caption",
    default=None,
    help="Whether to write each step's sentence and the verdict.  [default: only on a slide]",
)
def figure(
    files: tuple[str, ...],
    out: Path,
    methods: tuple[str, ...],
    step: int | None,
    all_steps: bool,
    width_cm: float | None,
    title: str | None,
    caption: bool | None,
) -> None:
    """Draw a scenario, or up to six saved traces, as a slide or a figure. A lesson's file gives a
    deck of slides."""
    from dataclasses import replace

    from labeltrace.base.errors import InputError
    from labeltrace.base.files import kind_of
    from labeltrace.cli.output import write_file
    from labeltrace.display.pictures.parts import Options
    from labeltrace.sharing.picture_files import form_of, picture_files
    from labeltrace.sharing.pictures import pictures_by_step
    from labeltrace.teaching.lessons import lesson
    from labeltrace.teaching.lessons.pictures import lesson_slides

    form = form_of(out)
    if all_steps and step is not None:
        raise InputError("Give --step or --all-steps, not both.")
    documents = list(map(_read, files))
    if len(files) == 1 and kind_of(documents[0][1]) == lesson.KIND:
        if methods or all_steps or {step, width_cm, title, caption} != {None}:
            raise InputError("A lesson sets its own slides, so give only --out.")
        pictures = dict(enumerate(lesson_slides(lesson.read_lesson(documents[0][0])), start=1))
    else:
        is_slide = width_cm is None
        options = Options(width_cm=width_cm, caption=is_slide if caption is None else caption)
        scene, options = _scene(documents, methods, options)
        usual_title = scene["title"] if is_slide else ""
        options = replace(options, title=usual_title if title is None else title)
        pictures = pictures_by_step(scene, options, step, every_step=all_steps)
    made = picture_files(pictures, out.stem, form)
    for name, content in made.items():
        path = out if len(made) == 1 else out.with_name(name)
        write_file(path, content)
        click.echo(f"Wrote {path}")


def _read(file: str) -> tuple[bytes, object]:
    """Return a file's content, and that content parsed."""
    from labeltrace.base.errors import InputError
    from labeltrace.base.files import parse_json, read_bytes
    from labeltrace.base.writing import SAVED_LIMIT_MB
    from labeltrace.scenarios.scenario import LIMIT_MB

    if Path(file).suffix.lower() in (".csv", ".tsv", ".xlsx"):
        raise InputError(
            f"{file} is a table, and this takes a scenario. Paste the table into the page "
            '"Grade intervals", and save it under Share, Scenario file.'
        )
    content = read_bytes(file, SAVED_LIMIT_MB)
    if len(content) > LIMIT_MB * 1_000_000 and b'-trace"' not in content:
        raise InputError(f"{file} is no trace, and is larger than the limit of {LIMIT_MB} MB.")
    try:
        return content, parse_json(content)
    except InputError as error:
        raise InputError(f"{file}: {error}") from error


def _scene(
    documents: list[tuple[bytes, object]], methods: tuple[str, ...], options: Options
) -> tuple[dict[str, Any], Options]:
    """Return the scene of one scenario, or of traces. A scenario among traces gives their tree."""
    from labeltrace.base.errors import InputError
    from labeltrace.base.files import kind_of
    from labeltrace.chains.searching.trace import Trace
    from labeltrace.grades.searching.trace import IntervalTrace
    from labeltrace.scenarios.examples import example_of
    from labeltrace.scenarios.scenario import scenario_from
    from labeltrace.scenarios.tree_scenario import TreeScenario
    from labeltrace.sharing.notebook import compare
    from labeltrace.sharing.pictures import method_in_view, scene_in_view

    traces: list[Trace | IntervalTrace] = []
    scenarios = []
    for content, document in documents:
        match kind_of(document):
            case "tree-trace":
                traces.append(Trace.from_json(content))
            case "interval-trace":
                traces.append(IntervalTrace.from_json(content))
            case _:
                scenarios.append(scenario_from(document))
    if len(scenarios) > 1:
        raise InputError("Give one scenario. For several searches on it, repeat --method.")
    scenario = scenarios[0] if scenarios else None
    if traces:
        if methods:
            raise InputError("A trace holds its own method, so leave --method out.")
        tree = example_of(scenario).tree if isinstance(scenario, TreeScenario) else None
        replay = compare(traces, tree=tree)
        if replay._lacks_tree:
            click.echo(
                'Without their tree, these traces read "not proved". Save it with '
                'labeltrace.save_tree(tree, "tree.json"), and add that file.',
                err=True,
            )
        return replay.scene, options
    assert scenario is not None
    if isinstance(scenario, TreeScenario):
        scenario = scenario if scenario.step else scenario.but(step="end")
        methods = methods or (method_in_view(scenario) or scenario.methods[0],)
    if methods == ("all",):
        methods = ()
    return scene_in_view(scenario, methods, options)
