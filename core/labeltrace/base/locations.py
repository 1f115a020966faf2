"""Where the app and its sample data live."""

from pathlib import Path

PACKAGE_DIR = Path(__file__).resolve().parents[1]

APP_DIR = PACKAGE_DIR / "_app" if (PACKAGE_DIR / "_app").is_dir() else PACKAGE_DIR.parents[1]
"""A wheel carries the app inside the package; a checkout has it at the top."""

SAMPLE_DIR = APP_DIR / "sample_data"
