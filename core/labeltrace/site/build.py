"""Builds all the files of a site, in memory."""

import gzip
import hashlib
from collections.abc import Sequence
from pathlib import Path

from plotly.offline import get_plotlyjs

from labeltrace.base.errors import InputError
from labeltrace.display.assets import standalone_module
from labeltrace.screens.dispatch.site_building import LONGEST_TITLE
from labeltrace.screens.pages import COURSE_PAGES
from labeltrace.site.archives import Files, bundled
from labeltrace.site.browser.files import COURSE_FILE, PRETRAINED_DIR
from labeltrace.site.browser.host import SiteHost
from labeltrace.site.course import course_json, lessons_by_id, sample_rows_shown
from labeltrace.site.credits import credits_page
from labeltrace.site.pages import index_page, redirect_page, sandbox_page
from labeltrace.site.previews import previews
from labeltrace.site.python import SHIPPED_SAMPLE_DIR, python_files
from labeltrace.site.runtime import Log, load_runtime
from labeltrace.site.samples import sample_files
from labeltrace.teaching.lessons.course import offered_lessons
from labeltrace.teaching.lessons.lesson import Lesson


def site_files(
    title: str, lessons: Sequence[Lesson], runtime_folder: Path | None = None, log: Log = len
) -> Files:
    """Return a site's files. `log` is called before each slow step."""
    if len(title) > LONGEST_TITLE:
        raise InputError(f"The title has {len(title)} characters, and {LONGEST_TITLE} fit.")
    own = lessons_by_id(lessons)
    all_lessons, course = own | offered_lessons(), course_json(own)
    log("Working out the lessons, and training the samples…")
    samples = sample_files(list(sample_rows_shown(all_lessons.values())))
    runtime = load_runtime(runtime_folder, log)

    parts = python_files(runtime, log) | {
        "plotly.js": get_plotlyjs().encode(),
        "course": _archive(COURSE_FILE.name, course),
        **{
            name: _archive(f"{PRETRAINED_DIR.name}/{name}.json", text)
            for name, text in samples.items()
        },
    }
    log("Packing…")
    shown = list(previews(SiteHost("", course, samples.__getitem__), all_lessons))
    preview_names: dict[str, str] = {}
    for number, (addresses, reply) in enumerate(shown):
        parts[f"preview-{number}"] = reply.encode()
        preview_names |= dict.fromkeys(set(addresses) - set(preview_names), f"preview-{number}")

    compressed = {name: _compress(name, content) for name, content in parts.items()}
    pages = {f"{page}/index.html": redirect_page(page) for page in COURSE_PAGES if page}
    pages["credits.html"] = credits_page(runtime)
    settings = {
        "files": {name: [path, len(content)] for name, (path, content) in compressed.items()},
        "other_pages": list(pages),
        "previews": dict(sorted(preview_names.items())),
        "worker": standalone_module("site/worker.js"),
        "sandbox": sandbox_page(),
        "inlined": {"preview-0": shown[0][1]},
    }
    pages["offline.js"] = standalone_module("site/service_worker.js")
    pages["index.html"] = index_page(title.strip() or "labeltrace", runtime["font"], settings)
    return dict(compressed.values()) | {path: text.encode() for path, text in pages.items()}


def _archive(path: str, text: str) -> bytes:
    return bundled({f"{SHIPPED_SAMPLE_DIR}/{path}": text.encode()})


def _compress(name: str, content: bytes) -> tuple[str, bytes]:
    """Return a file's path in the site, and its compressed content.

    The neutral ending works whatever content type a host sends. The hash in the name keeps a cache
    from mixing two builds.
    """
    path = f"files/{name.replace('.', '-')}-{hashlib.sha256(content).hexdigest()[:12]}.bin"
    return path, gzip.compress(content, compresslevel=6, mtime=0)
