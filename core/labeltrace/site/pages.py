"""A site's HTML. The first picture needs no other file."""

import json
from base64 import b64encode
from html import escape
from typing import Any

from labeltrace.base.caching import fingerprint
from labeltrace.display.assets import (
    PAGE_HEAD,
    STYLE_SHEETS,
    inline_json,
    script_tags,
    standalone_module,
    styles,
)
from labeltrace.screens.pages import COURSE_PAGES
from labeltrace.site.archives import Files

_ALPHABETS = ("latin", "latin-ext", "greek")
_SANDBOX_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' data: blob:; worker-src data:"
)
"""Code may run, but nothing may be loaded from or sent to any host."""


def index_page(title: str, font: Files, settings: dict[str, Any]) -> str:
    """Return index.html. `settings` are part of `SiteSettings` in `web/site/site_types.js`."""
    sheets = {name: styles(*files) for name, files in STYLE_SHEETS.items()}
    whole = settings | {"title": title, "pages": COURSE_PAGES, "styles": sheets}
    content = f"""<title>{escape(title)}</title>
<style>{_font_faces(font)}{styles("shell/frame", "shell/charts", "site/site")}</style>
<body>
<noscript>This course needs JavaScript.</noscript>
<script type="application/json" id="settings">{inline_json(whole)}</script>
{script_tags("site/page.js")}
</html>
"""
    # The content names every other file by its hash, so this changes whenever anything does.
    return (
        f'{PAGE_HEAD}\n<meta name="labeltrace-build" content="{fingerprint(content)}">\n{content}'
    )


def sandbox_page() -> str:
    """Return the page of the sandboxed frame in which a student's program runs."""
    policy = f'<meta http-equiv="Content-Security-Policy" content="{_SANDBOX_POLICY}">'
    # Not a module: in WebKit, that would miss the message that is sent on the frame's load.
    return f"<!doctype html>{policy}<script>{standalone_module('site/sandbox_frame.js')}</script>"


def redirect_page(page: str) -> str:
    """Return a page that redirects a link from the app, which names its page in the path."""
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<link rel="icon" href="data:,">
<title>{COURSE_PAGES[page]}</title>
<script>
const root = location.pathname.replace(/{page}(\\/(index\\.html)?)?$/, "");
location.replace(`${{root}}index.html?page={page}${{location.search.replace("?", "&")}}`);
</script>
</html>
"""


def _font_faces(font: Files) -> str:
    ranges = json.loads(font["unicode.json"])
    faces = []
    for alphabet in _ALPHABETS:
        data = b64encode(font[f"files/source-sans-3-{alphabet}-wght-normal.woff2"]).decode()
        faces.append(
            '@font-face { font-family: "Source Sans 3"; font-weight: 200 900; '
            f"unicode-range: {ranges[alphabet]}; src: url(data:font/woff2;base64,{data}); }}\n"
        )
    return "".join(faces)
