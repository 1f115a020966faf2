"""The player's JavaScript and CSS as text, which is how a page embeds them."""

import json
import posixpath
import re
from functools import cache
from pathlib import Path

_PLAYER_SHEETS = ("common/colours", "common/player", "common/prompt", "common/presenting")
STYLE_SHEETS = {
    "tree": (
        *_PLAYER_SHEETS,
        *("trees/panels", "trees/tree", "trees/other_views"),
        *("trees/details", "trees/popups", "trees/digits"),
    ),
    "intervals": (*_PLAYER_SHEETS, "intervals/cards", "intervals/board"),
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
_IMPORT = re.compile(r'^import \{[^}]*\} from "([./\w-]+\.js)";$', re.MULTILINE)


@cache
def script(entry: str) -> str:
    """One module that holds `entry` and all that it imports, so there is no build step.

    The modules end up in one scope: their top-level names must differ.
    """
    sources: dict[Path, str] = {}

    def include(path: Path) -> None:
        if path not in sources:
            source = path.read_text(encoding="utf-8")
            for imported in _IMPORT.findall(source):
                include((path.parent / imported).resolve())
            sources[path] = _IMPORT.sub("", source)

    include(WEB_DIR / entry)
    return "\n".join(sources.values())


@cache
def imported_modules(entry: str) -> list[str]:
    """Return the paths of a module and of all that it imports, for a page to fetch at once."""
    found = [entry]
    for name in found:
        source = (WEB_DIR / name).read_text(encoding="utf-8")
        for imported in _IMPORT.findall(source):
            if (path := posixpath.normpath(f"{name}/../{imported}")) not in found:
                found.append(path)
    return found


def inline_json(value: object) -> str:
    """With no "<" in it, no user's text can end its script element."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


@cache
def styles(*names: str) -> str:
    return "\n".join((WEB_DIR / f"{name}.css").read_text(encoding="utf-8") for name in names)
