"""What `web/site/worker.js` calls."""

import json
import sys
from collections.abc import Callable
from importlib import invalidate_caches

from labeltrace.site.browser.files import (
    COURSE_FILE,
    PRETRAINED_DIR,
    LazyPackageFinder,
    NotLoaded,
    loaded_text,
)
from labeltrace.site.browser.host import SiteHost
from labeltrace.teaching.practice.writing import OnPrint


def start(root: str, is_for_programs: bool, on_print: OnPrint) -> Callable[[str], str]:
    """Return the function that answers a request, or else names the archive that it needs."""
    sys.meta_path.append(LazyPackageFinder())
    host = SiteHost(root, COURSE_FILE.read_text(encoding="utf-8"), _sample)

    def answer(request: str) -> str:
        try:
            return host.run_program(request, on_print) if is_for_programs else host.answer(request)
        except NotLoaded as missing:
            invalidate_caches()
            return json.dumps({"needs": str(missing)})

    return answer


def _sample(name: str) -> str:
    return loaded_text(PRETRAINED_DIR / f"{name}.json", name)
