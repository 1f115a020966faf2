"""What a page needs to start the shell, and a classroom's light page, which has nothing else."""

from functools import cache

from labeltrace.display.assets import PAGE_HEAD, imported_modules, inline_json, styles
from labeltrace.screens.pages import APP_PAGES, CLASSROOM_PAGES
from labeltrace.server.web_files import version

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
    """Return the page's HTML. Its addresses are relative, so it suits any page and any proxy."""
    files, entry = files_path(), "hosts/light_page.js"
    preloads = [
        f'<link rel="modulepreload" href="{files}{name}">' for name in imported_modules(entry)
    ]
    return f"""{PAGE_HEAD}
<title>labeltrace</title>
<style>{styles("shell/frame", "shell/charts")}</style>
<link rel="preload" as="fetch" crossorigin href="{files}styles.json">
{"".join(preloads)}
<body>
<noscript>labeltrace needs JavaScript.</noscript>
<script type="application/json" id="pages">{inline_json(CLASSROOM_PAGES)}</script>
<script type="module" src="{files}{entry}"></script>
</html>
"""
