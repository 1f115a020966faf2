"""Fills a lesson's placeholders, such as `{probability greedy}`, from its view."""

import re
from inspect import signature

from labeltrace.base.errors import InputError, quote
from labeltrace.scenarios.scenario import Scenario
from labeltrace.scenarios.tree_scenario import TreeScenario
from labeltrace.teaching.lessons.grade_facts import GradeFacts
from labeltrace.teaching.lessons.tree_facts import TreeFacts

_PLACEHOLDER = re.compile(r"\{\{|\}\}|\{([^{}]*)\}")


def fill(text: str, scenario: Scenario | None) -> str:
    """Return the text with its placeholders filled in. `{{` and `}}` stand for braces.

    With no view there is nothing to work out, so a text with any single brace stays as it is.
    """
    if scenario is None:
        is_doubled = not re.search("[{}]", re.sub(r"\{\{|\}\}", "", text))
        return without_numbers(text) if is_doubled else text
    facts = TreeFacts(scenario) if isinstance(scenario, TreeScenario) else GradeFacts(scenario)

    def value(found: re.Match[str]) -> str:
        if found[1] is None:
            return found[0][0]
        name, arguments = _parse(found[1], scenario)
        try:
            return str(getattr(facts, name)(*arguments))
        except InputError as error:
            raise InputError(f"{quote(found[0])} cannot be worked out. {error}") from error

    return _PLACEHOLDER.sub(value, text)


def without_numbers(text: str) -> str:
    """Return the text with "…" for each placeholder, which takes no search."""
    return _PLACEHOLDER.sub(lambda found: found[0][0] if found[1] is None else "…", text)


def check_placeholders(text: str, scenario: Scenario | None) -> None:
    for inside in _PLACEHOLDER.findall(text):
        if inside and scenario:
            _parse(inside, scenario)


def _parse(inside: str, scenario: Scenario) -> tuple[str, list[str]]:
    source = TreeFacts if isinstance(scenario, TreeScenario) else GradeFacts
    known = {name: fact for name, fact in vars(source).items() if not name.startswith("_")}
    name, *rest = inside.split(maxsplit=1) or [""]
    if name not in known:
        raise InputError(
            f"{quote('{' + inside + '}')} is not a number that this view can supply. "
            f"It has {', '.join(known)}. For a plain brace, write {{{{ or }}}}."
        )
    wanted = list(signature(known[name]).parameters)[1:]
    arguments = rest[0].strip().split(maxsplit=max(len(wanted) - 1, 0)) if rest else []
    if len(arguments) != len(wanted):
        form = " ".join([name, *map(str.upper, wanted)])
        raise InputError(f"{quote('{' + inside + '}')} must have the form {{{form}}}.")
    return name, arguments
