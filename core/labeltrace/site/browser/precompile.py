"""Run once for a build, by `web/site/precompile.js`.

Compiling would take most of a student's wait. So this uses the screens, and then writes the
bytecode of every module that they loaded.
"""

import json
import marshal
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path

from labeltrace.screens.dispatch.answer import COURSE
from labeltrace.site.browser.host import SiteHost

_LOADED_LATER = ("numpy.ma", "encodings.utf_8_sig")
_UNCHECKED_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # PEP 552


def write_bytecode(folder: str) -> None:
    host = SiteHost("", "{}", str)
    for screen in COURSE:
        query = "lesson=2" if screen.page == "lessons" else ""  # the first ones need samples
        arrival = {"name": "arrive", "value": {"page": screen.page, "query": query}}
        storage: dict[str, object] = {"since": None, "changes": {}}
        request = {"actions": [arrival], "storage": storage}
        if failure := json.loads(host.answer(json.dumps(request))).get("failure"):
            raise RuntimeError(failure)
    for name in _LOADED_LATER:
        import_module(name)

    for module in list(sys.modules.values()):
        spec = getattr(module, "__spec__", None)
        if spec and spec.has_location and spec.origin.endswith(".py"):
            stem = spec.name.replace(".", "/")
            is_package = spec.submodule_search_locations is not None
            target = Path(folder, f"{stem}/__init__.pyc" if is_package else f"{stem}.pyc")
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(_UNCHECKED_HEADER + marshal.dumps(spec.loader.get_code(spec.name)))
