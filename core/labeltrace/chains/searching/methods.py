"""Method strings such as `beam:2`."""

from dataclasses import replace
from functools import lru_cache

from labeltrace.base.errors import InputError, quote
from labeltrace.chains.searching.bounds import Bound, LevelBound
from labeltrace.chains.searching.catalogue import SEARCHES, Search
from labeltrace.chains.searching.settings import Method
from labeltrace.chains.trees.tree import Tree


def parse_method(text: str) -> Method:
    if not isinstance(text, str):
        raise InputError(f"A method is text, such as {_known_forms()}, not {quote(text)}.")
    return _parse(text)


def search_of(text: str) -> Search:
    return SEARCHES[parse_method(text).name]


def look_ahead(tree: Tree, method: Method) -> int:
    """The d of the method's ĥᵈ on this tree; 0 where it has no heuristic."""
    return SEARCHES[method.name].look_ahead(tree, method)


def bound_of(tree: Tree, method: Method) -> Bound:
    own_bound = SEARCHES[method.name].own_bound
    return own_bound(tree, method) if own_bound else LevelBound(look_ahead(tree, method))


def with_default_seed(method: Method, seed: int) -> Method:
    """A random method that names no seed takes this one."""
    unseeded = SEARCHES[method.name].is_random and method.seed is None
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


def _known_forms() -> str:
    *others, last = (form for search in SEARCHES.values() for form in search.forms)
    return f"{', '.join(others)} or {last}"
