"""An address is a view and the player's place in it. The browser adds the place by itself."""

from typing import Any

from labeltrace.base.caching import fingerprint
from labeltrace.base.errors import InputError, quote
from labeltrace.base.files import checked_shape
from labeltrace.scenarios.grade_scenario import GradePlace
from labeltrace.scenarios.tree_scenario import TreePlace
from labeltrace.screens.common.screen import Query, ScenarioScreen, Screen


class _AnyPlace(TreePlace, GradePlace):
    pass


def app_link(root: str, page: str, query: str) -> str:
    return f"{root}{page}?{query}"


def site_link(root: str, page: str, query: str) -> str:
    """Return a link into a site. It is one file, to suit any host, so the query names the page."""
    return f"{root}?page={page}&{query}" if page else f"{root}?{query}"


def step_name(screen: Screen[Any]) -> str:
    """Return the query key for the player's step. In a lesson's address, "step" is taken."""
    return "step" if isinstance(screen, ScenarioScreen) else "at"


def view_part(query: Query, screen: Screen[Any]) -> dict[str, str]:
    return {name: text for name, text in query.items() if name not in _place_fields(screen)}


def place_in(query: Query, screen: Screen[Any]) -> dict[str, Any] | None:
    place = {}
    for name, field in _place_fields(screen).items():
        if name in query:
            try:
                place[field] = getattr(checked_shape({field: query[name]}, _AnyPlace), field)
            except InputError as error:
                raise InputError(f"The link's {name} cannot be {quote(query[name])}.") from error
    return place or None


def address_id(query: Query) -> str:
    return fingerprint(repr(sorted(query.items())))


def _place_fields(screen: Screen[Any]) -> dict[str, str]:
    """Return the fields of a player's place, keyed by their names in the address."""
    return {
        (step_name(screen) if name == "step" else name): name for name in _AnyPlace.model_fields
    }
