"""Builds all the files of a site, in memory."""

import gzip
import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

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
from labeltrace.site.runtime import Log, Runtime, is_downloaded, load_runtime
from labeltrace.site.samples import program_samples, sample_files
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

    parts = _worker_files(runtime, course, samples, log) | {"plotly.js": get_plotlyjs().encode()}
    log("Packing…")
    shown = list(previews(SiteHost("", course, samples.__getitem__), all_lessons))
    preview_names: dict[str, str] = {}
    for number, (addresses, reply) in enumerate(shown):
        parts[f"preview-{number}"] = reply.encode()
        preview_names |= dict.fromkeys(set(addresses) - set(preview_names), f"preview-{number}")

    files, settings = _packed(parts)
    pages = {f"{page}/index.html": redirect_page(page) for page in COURSE_PAGES if page}
    pages["credits.html"] = credits_page(runtime)
    settings |= {
        "other_pages": list(pages),
        "previews": dict(sorted(preview_names.items())),
        "inlined": {"preview-0": shown[0][1]},
    }
    pages["offline.js"] = standalone_module("site/service_worker.js")
    pages["index.html"] = index_page(title.strip() or "labeltrace", runtime["font"], settings)
    return files | {path: text.encode() for path, text in pages.items()}


def sandbox_files() -> Files:
    """Return the part of a site that runs a student's program, for the app to serve."""
    if not is_downloaded():
        raise InputError("This server has not downloaded Python for the browser.")
    parts = _worker_files(load_runtime(None, len), course_json({}), program_samples(), len)
    files, settings = _packed(parts)
    return files | {"settings.json": json.dumps(settings).encode()}


def _worker_files(runtime: Runtime, course: str, samples: dict[str, str], log: Log) -> Files:
    """Return all that `web/site/worker.js` may ask for, by name."""
    archives = {
        name: _archive(f"{PRETRAINED_DIR.name}/{name}.json", text) for name, text in samples.items()
    }
    return python_files(runtime, log) | archives | {"course": _archive(COURSE_FILE.name, course)}


def _packed(parts: Files) -> tuple[Files, dict[str, Any]]:
    """Return the compressed files by path, and the settings with which a page starts Python."""
    compressed = {name: _compress(name, content) for name, content in parts.items()}
    return dict(compressed.values()), {
        "files": {name: [path, len(content)] for name, (path, content) in compressed.items()},
        "worker": standalone_module("site/worker.js"),
        "sandbox": sandbox_page(),
    }


def _archive(path: str, text: str) -> bytes:
    return bundled({f"{SHIPPED_SAMPLE_DIR}/{path}": text.encode()})


def _compress(name: str, content: bytes) -> tuple[str, bytes]:
    """Return a file's path in the site, and its compressed content.

    The neutral ending works whatever content type a host sends. The hash in the name keeps a cache
    from mixing two builds.
    """
    path = f"files/{name.replace('.', '-')}-{hashlib.sha256(content).hexdigest()[:12]}.bin"
    return path, gzip.compress(content, compresslevel=6, mtime=0)
