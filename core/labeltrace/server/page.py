"""What a page needs to start the shell, and a classroom's own pages, which are light."""

from functools import cache
from html import escape

from labeltrace.display.assets import PAGE_HEAD, imported_modules, inline_json, styles
from labeltrace.screens.pages import APP_PAGES, CLASSROOM_PAGES
from labeltrace.server.web_files import version
from labeltrace.sharing.class_codes import LENGTH

OUR_PATH = "labeltrace"
"""Our routes are under this, and it is under the app's own address."""


def files_path() -> str:
    return f"{OUR_PATH}/files/{version()}/"


def frame_settings() -> dict[str, object]:
    """Return what `web/hosts/streamlit_loader.js` needs."""
    modules = imported_modules("hosts/streamlit_frame.js")
    return {"pages": list(APP_PAGES), "files": files_path(), "modules": modules}


@cache
def light_page() -> str:
    data = f'<script type="application/json" id="pages">{inline_json(CLASSROOM_PAGES)}</script>'
    return _page("hosts/light_page.js", styles("shell/frame", "shell/charts"), data)


@cache
def phone_page() -> str:
    return _page("hosts/phone.js", styles("live/phone"))


def code_page(is_mistyped: bool, prefix: str) -> str:
    """Return the page that asks for a class's code."""
    fault = f"That is no class's code. A code has {LENGTH} letters and digits." * is_mistyped
    return f"""{PAGE_HEAD}
<title>Join a class · labeltrace</title>
<style>{styles("live/phone")}</style>
<form action="{escape(prefix)}class">
<p class="trouble" role="alert">{fault}</p>
<label for="code">The code on the lecturer's screen</label>
<input id="code" name="code" required autofocus autocomplete="off" autocapitalize="characters">
<button>Join the class</button>
<a href="{escape(prefix)}">Explore the app</a>
</form>
</html>
"""


def _page(entry: str, css: str, body: str = "") -> str:
    """Return a page that runs a module. Its addresses are relative, so it suits any proxy."""
    files = files_path()
    preloads = [
        f'<link rel="modulepreload" href="{files}{name}">' for name in imported_modules(entry)
    ]
    return f"""{PAGE_HEAD}
<title>labeltrace</title>
<style>{css}</style>
<link rel="preload" as="fetch" crossorigin href="{files}styles.json">
{"".join(preloads)}
<body>
<noscript>labeltrace needs JavaScript.</noscript>
{body}
<script type="module" src="{files}{entry}"></script>
</html>
"""
