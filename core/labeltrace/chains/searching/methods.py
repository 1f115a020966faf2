"""Method strings such as `beam:2`."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from labeltrace.base.errors import InputError, quote
from labeltrace.base.phrases import clipped
from labeltrace.chains.searching.bounds import Bound, LevelBound
from labeltrace.chains.searching.catalogue import OWN_SEARCHES, SEARCHES, Search, record_of
from labeltrace.chains.searching.events import NodeRecord
from labeltrace.chains.searching.own_code import takes_two_arguments
from labeltrace.chains.searching.settings import Method
from labeltrace.chains.trees.tree import Tree

AnyMethod = str | Callable[..., Any] | Method
_LONGEST_TITLE = 60


def method_from(
    given: AnyMethod, name: str | None = None, heuristic: Callable[..., Any] | None = None
) -> Method:
    """Return the `Method`. A function of a tree is a search; with a prefix too, a heuristic."""
    if heuristic is not None:
        if not (isinstance(given, str) and given.strip().lower() == "astar"):
            raise InputError(f'A heuristic goes with the method "astar", not {quote(given)}.')
        if not callable(heuristic):
            raise InputError(f"A heuristic is a function of a prefix, not {quote(heuristic)}.")
        return Method("heuristic", title=_title_of(heuristic, name), function=heuristic)
    if callable(given):
        kind = "heuristic" if takes_two_arguments(given) else "own"
        return Method(kind, title=_title_of(given, name), function=given)
    if name is not None:
        raise InputError("Only a function of your own takes a name.")
    return given if isinstance(given, Method) else parse_method(given)


def recorded_method(text: str) -> Method:
    """Parse a method as a trace names it. That may be a user's function, without its code."""
    name, _, title = text.partition(":")
    if name in OWN_SEARCHES and title:
        return Method(name, title=clipped(title, _LONGEST_TITLE))
    return parse_method(text)


def proved_bound(text: str, n_labels: int) -> Callable[[NodeRecord], float]:
    """Return a function from a node to the log of the most that this method proves it leads to."""
    if text.partition(":")[0] not in SEARCHES or not search_of(text).has_bound:
        return lambda node: node.log_g
    discount = parse_method(text).log_discount
    return lambda node: (
        node.log_priority - discount(0 if node.ends or node.n_unmet else n_labels - node.depth)
    )


def parse_method(text: str) -> Method:
    if not isinstance(text, str):
        raise InputError(f"A method is text, such as {_known_forms()}, not {quote(text)}.")
    return _parse(text)


def search_of(text: str) -> Search:
    return record_of(recorded_method(text))


def look_ahead(tree: Tree, method: Method) -> int:
    """Return the d of the method's ĥᵈ on this tree; 0 where it has no heuristic."""
    return record_of(method).look_ahead(tree, method)


def bound_of(tree: Tree, method: Method) -> Bound:
    own_bound = record_of(method).own_bound
    return own_bound(tree, method) if own_bound else LevelBound(look_ahead(tree, method))


def with_default_seed(method: Method, seed: int) -> Method:
    """Return the method with this seed, if it is random and has none."""
    unseeded = record_of(method).is_random and method.seed is None
    return replace(method, seed=seed) if unseeded else method


@lru_cache(maxsize=256)
def _parse(text: str) -> Method:
    name, colon, setting = (part.strip() for part in text.lower().partition(":"))
    if name not in SEARCHES:
        raise InputError(f"Unknown method {quote(text)}. Use {_known_forms()}.")
    search = SEARCHES[name]
    if search.read_setting is None:
        if colon:
            raise InputError(f"{quote(text)}: {name} takes no parameter.")
        return Method(name)
    if not setting:
        raise InputError(f"{quote(text)}: {name} needs a parameter, as in {search.example}.")
    return search.read_setting(name, setting, quote(text))


def _title_of(function: Callable[..., Any], name: str | None) -> str:
    own_name = getattr(function, "__name__", "<unnamed>")
    title = " ".join(str(name or "").split()) or ("Yours" if "<" in own_name else own_name)
    return clipped(title, _LONGEST_TITLE)


def _known_forms() -> str:
    *others, last = (form for search in SEARCHES.values() for form in search.forms)
    return f"{', '.join(others)} or {last}"
