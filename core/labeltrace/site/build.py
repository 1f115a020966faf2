"""All the files of a site."""

import gzip
import hashlib
from collections.abc import Sequence
from pathlib import Path

from plotly.offline import get_plotlyjs

from labeltrace.base.errors import InputError
from labeltrace.display.assets import script
from labeltrace.screens.dispatch.site_building import LONGEST_TITLE
from labeltrace.screens.pages import COURSE_PAGES
from labeltrace.site.archives import Files, bundled
from labeltrace.site.browser.files import COURSE_FILE, PRETRAINED_DIR
from labeltrace.site.browser.host import SiteHost
from labeltrace.site.course import by_id, course_json, rows_shown
from labeltrace.site.credits import credits_page
from labeltrace.site.pages import forwarding_page, index_page
from labeltrace.site.previews import previews
from labeltrace.site.python import SHIPPED_SAMPLE_DIR, python_files
from labeltrace.site.runtime import Say, fetched_runtime
from labeltrace.site.samples import sample_files
from labeltrace.teaching.lessons.course import offered_lessons
from labeltrace.teaching.lessons.lesson import Lesson


def site_files(
    title: str, lessons: Sequence[Lesson], runtime_folder: Path | None = None, say: Say = len
) -> Files:
    """`say` is told what takes long."""
    if len(title) > LONGEST_TITLE:
        raise InputError(f"The title has {len(title)} characters, and {LONGEST_TITLE} fit.")
    own = by_id(lessons)
    all_lessons, course = own | offered_lessons(), course_json(own)
    say("Working out the lessons, and training the samples…")
    samples = sample_files(list(rows_shown(all_lessons.values())))
    runtime = fetched_runtime(runtime_folder, say)

    parts = python_files(runtime, say) | {
        "plotly.js": get_plotlyjs().encode(),
        "course": _archive(COURSE_FILE.name, course),
        **{
            name: _archive(f"{PRETRAINED_DIR.name}/{name}.json", text)
            for name, text in samples.items()
        },
    }
    say("Packing…")
    shown = list(previews(SiteHost("", course, samples.__getitem__), all_lessons))
    preview_names: dict[str, str] = {}
    for number, (addresses, reply) in enumerate(shown):
        parts[f"preview-{number}"] = reply.encode()
        preview_names |= dict.fromkeys(set(addresses) - set(preview_names), f"preview-{number}")

    packed = {name: _packed(name, content) for name, content in parts.items()}
    pages = {f"{page}/index.html": forwarding_page(page) for page in COURSE_PAGES if page}
    pages["credits.html"] = credits_page(runtime)
    settings = {
        "files": {name: [path, len(content)] for name, (path, content) in packed.items()},
        "other_pages": list(pages),
        "previews": dict(sorted(preview_names.items())),
        "worker": script("site/worker.js"),
        "inlined": {"preview-0": shown[0][1]},
    }
    pages["offline.js"] = script("site/service_worker.js")
    pages["index.html"] = index_page(title.strip() or "labeltrace", runtime["font"], settings)
    return dict(packed.values()) | {path: text.encode() for path, text in pages.items()}


def _archive(path: str, text: str) -> bytes:
    return bundled({f"{SHIPPED_SAMPLE_DIR}/{path}": text.encode()})


def _packed(name: str, content: bytes) -> tuple[str, bytes]:
    """Compressed here and under a neutral ending, so it matters not what a host makes of types.
    Named by its content, so no cache can mix two builds."""
    path = f"files/{name.replace('.', '-')}-{hashlib.sha256(content).hexdigest()[:12]}.bin"
    return path, gzip.compress(content, compresslevel=6, mtime=0)
