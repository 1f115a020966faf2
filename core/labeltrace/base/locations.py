"""Where the app and its sample data live."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]

APP_DIR = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parents[1]
"""A wheel carries the app inside the package; a checkout has it at the top."""

SAMPLE_DIR = APP_DIR / "sample_data"
