"""The browser's code as files: compressed once, and cached for as long as they are unchanged."""

import gzip
import hashlib
import json
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from labeltrace.display.assets import STYLE_SHEETS, WEB_DIR, styles

_PLOTLY = "plotly.js"
_TYPES = {".js": "text/javascript", ".json": "application/json"}


@cache
def version() -> str:
    """Return a name for the present content of all the files, which is part of their addresses."""
    digest = hashlib.sha256(distribution("plotly").version.encode())
    for name, content in sorted(_own_files().items()):
        digest.update(name.encode() + content)
    return digest.hexdigest()[:12]


def web_file(request: Request) -> Response:
    name = request.path_params["name"]
    if name != _PLOTLY and name not in _own_files():
        raise HTTPException(404)
    # A page from before an upgrade may ask for more files. It gets today's, but must not keep them.
    is_current = request.path_params["version"] == version()
    caching = "public, max-age=31536000, immutable" if is_current else "no-store"
    return gzip_response(request, _gzipped(name), _TYPES[Path(name).suffix], caching)


def gzip_response(request: Request, gzipped: bytes, media_type: str, caching: str) -> Response:
    """Return compressed content as it is, or unpacked for a client that cannot take it."""
    headers = {"Cache-Control": caching, "Vary": "Accept-Encoding"}
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(gzip.decompress(gzipped), 200, headers, media_type)
    return Response(gzipped, 200, headers | {"Content-Encoding": "gzip"}, media_type)


@cache
def _own_files() -> dict[str, bytes]:
    paths = WEB_DIR.rglob("*.js")
    scripts = {path.relative_to(WEB_DIR).as_posix(): path.read_bytes() for path in paths}
    sheets = {name: styles(*files) for name, files in STYLE_SHEETS.items()}
    return scripts | {"styles.json": json.dumps(sheets).encode()}


@cache
def _gzipped(name: str) -> bytes:
    if name != _PLOTLY:
        return gzip.compress(_own_files()[name])
    plotly = distribution("plotly").locate_file("plotly/package_data/plotly.min.js")
    return gzip.compress(Path(str(plotly)).read_bytes(), 6)
