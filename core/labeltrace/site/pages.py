"""A site's HTML. The first picture needs no other file."""

import json
from base64 import b64encode
from html import escape
from typing import Any

from labeltrace.display.assets import STYLE_SHEETS, inline_json, script, styles
from labeltrace.screens.dispatch.answer import PAGE_TITLES
from labeltrace.site.archives import Files

_ALPHABETS = ("latin", "latin-ext", "greek")
_ICON = (
    "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'>"
    "<text y='8' font-size='8'>🌳</text></svg>"
)


def index_page(title: str, font: Files, settings: dict[str, Any]) -> str:
    """`settings` are part of `SiteSettings` in `web/site/site_types.js`."""
    sheets = {name: styles(*files) for name, files in STYLE_SHEETS.items()}
    whole = settings | {"title": title, "pages": PAGE_TITLES, "styles": sheets}
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="{_ICON}">
<title>{escape(title)}</title>
<style>{_font_faces(font)}{styles("site/site")}</style>
<body>
<noscript>This course needs JavaScript.</noscript>
<script type="application/json" id="settings">{inline_json(whole)}</script>
<script type="module">{script("site/page.js")}</script>
</html>
"""


def forwarding_page(page: str) -> str:
    """For a link from the app, which names its page in the path."""
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<link rel="icon" href="data:,">
<title>{PAGE_TITLES[page]}</title>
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
