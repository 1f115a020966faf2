"""The player's JavaScript and CSS as text, which is how a page embeds them."""

import json
import posixpath
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from urllib.parse import quote

_PLAYER_SHEETS = ("common/colours", "common/player", "common/prompt", "common/presenting")
STYLE_SHEETS = {
    "tree": (
        *_PLAYER_SHEETS,
        *("trees/panels", "trees/tree", "trees/other_views"),
        *("trees/details", "trees/popups", "trees/digits"),
    ),
    "intervals": (*_PLAYER_SHEETS, "intervals/cards", "intervals/board"),
    "text": (*_PLAYER_SHEETS, "shell/text_slide"),
    "follower": ("live/follower",),
    "shell": ("common/colours", "controls/controls", "controls/text", "shell/shell"),
}

PAGE_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' \
viewBox='0 0 9 9'><text y='8' font-size='8'>🌳</text></svg>">"""

WEB_DIR = Path(__file__).parents[1] / "web"
_IMPORT = re.compile(
    r'^(?P<head>import |(?:import|export) [\w\s{},*$]+ from )"(?P<path>\.[./\w-]+)";', re.MULTILINE
)
"""A static import of one of our modules, as Prettier lays it out."""
_SAFE_IN_DATA_URL = " !$&'()*+,/:;=>@[]^`{|}"
"""These are left unescaped, so that the code stays small and compresses well."""


@cache
def script_tags(entry: str) -> str:
    """Return the HTML that runs a module in a page, with no request for any file.

    What it imports goes in an import map, as data: URLs. A page can hold only one such map.
    """
    imports = {
        name: _data_url(name, _with_imports(name, str)) for name in imported_modules(entry)[1:]
    }
    import_map = f'<script type="importmap">{inline_json({"imports": imports})}</script>\n'
    module = f'<script type="module">{_with_imports(entry, str)}</script>'
    return import_map + module if imports else module


@cache
def standalone_module(entry: str) -> str:
    """Return a module's source with each import as a data: URL, for a worker or for Node.js.

    Those have no import map. A module is repeated wherever it is imported, so keep the graph small
    and free of cycles.
    """
    return _with_imports(entry, lambda name: _data_url(name, standalone_module(name)))


@cache
def imported_modules(entry: str) -> list[str]:
    """Return the paths of a module and of all that it imports, with its own first."""
    found = [entry]
    for name in found:
        for match in _IMPORT.finditer(_source(name)):
            if (path := _resolve(name, match["path"])) not in found:
                found.append(path)
    return found


def _with_imports(name: str, specifier_of: Callable[[str], str]) -> str:
    """Return a module's source, with the path in each import replaced by its specifier."""
    return _IMPORT.sub(
        lambda match: f'{match["head"]}"{specifier_of(_resolve(name, match["path"]))}";',
        _source(name),
    )


def _source(name: str) -> str:
    return (WEB_DIR / name).read_text(encoding="utf-8")


def _resolve(importer: str, path: str) -> str:
    return posixpath.normpath(f"{importer}/../{path}")


def _data_url(name: str, source: str) -> str:
    named = f"{source}//# sourceURL={name}"  # for stack traces, in place of the whole URL
    return f"data:text/javascript,{quote(named, safe=_SAFE_IN_DATA_URL)}"


def inline_json(value: object) -> str:
    """Return JSON for a script element. It has no "<", so no user's text can end the element."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


@cache
def styles(*names: str) -> str:
    return "\n".join((WEB_DIR / f"{name}.css").read_text(encoding="utf-8") for name in names)
