"""The player's JavaScript and CSS as text, which is how a page embeds them."""

import re
from functools import cache
from pathlib import Path

STYLE_SHEETS = {
    "tree": ("player", "prompt", "panels", "tree", "details", "popups", "digits"),
    "intervals": ("player", "prompt", "cards", "board"),
}

_PLAYER = Path(__file__).with_name("player")
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w-]+\.js)";$', re.MULTILINE)


@cache
def script(entry: str) -> str:
    """One module that holds `entry` and all that it imports, so there is no build step.

    The modules end up in one scope: their top-level names must differ.
    """
    sources: dict[str, str] = {}

    def include(name: str) -> None:
        if name not in sources:
            source = (_PLAYER / name).read_text(encoding="utf-8")
            for imported in _IMPORT.findall(source):
                include(imported)
            sources[name] = _IMPORT.sub("", source)

    include(entry)
    return "\n".join(sources.values())


@cache
def styles(*names: str) -> str:
    return "\n".join((_PLAYER / f"{name}.css").read_text(encoding="utf-8") for name in names)
