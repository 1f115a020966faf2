"""Starlette, under Streamlit, spools any upload over 1 MB to a temporary file. Users' data must
not touch the disk."""

from starlette.formparsers import MultiPartParser


def keep_uploads_in_memory() -> None:
    MultiPartParser.spool_max_size = 0  # never; Streamlit has its own limit on the size
